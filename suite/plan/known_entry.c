#include "suite/plan/known_entry.h"

#include "suite/result/likely_cause.h"

static const char *const states[FINDING_STATES] = { "new", "known", "repaired" };

bool entry_covers(const struct finding_entry *entry, const struct result *failure)
{
    if (!(entry->statuses & 1U << failure->status) || !(entry->routes & ROUTE_BIT(failure->route)))
        return false;
    struct symptom symptom = symptom_of(failure);
    bool covers = same_string(entry->says, symptom.words);

    free(symptom.words);
    return covers;
}

enum status entry_status(const struct finding_entry *entry)
{
    enum status status = entry->hangs ? STATUS_TIMEOUT : STATUS_FAIL;

    while (!(entry->statuses & 1U << status) && status < STATUS_TIMEOUT)
        status++;
    return status;
}

struct finding_entry entry_copy(const struct finding_entry *entry)
{
    struct finding_entry copy = *entry;

    copy.name = copy_string(entry->name);
    copy.reason = copy_string(entry->reason);
    copy.where = copy_string(entry->where);
    copy.says = copy_string(entry->says);
    copy.witness = copy_string(entry->witness);
    return copy;
}

void entry_free(struct finding_entry *entry)
{
    free(entry->name);
    free(entry->reason);
    free(entry->where);
    free(entry->says);
    free(entry->witness);
}

/* To name a timeout is to say that the witness has one. */
static void add_statuses(struct text *text, const struct finding_entry *entry)
{
    text_add(text, status_names[entry_status(entry)]);
    if (entry->statuses == FAILURE_BITS)
        text_add(text, ",any");
    for (enum status s = STATUS_FAIL; entry->statuses != FAILURE_BITS && s <= STATUS_TIMEOUT; s++)
        if (s != entry_status(entry) && (entry->statuses & 1U << s))
            text_printf(text, ",%s", status_names[s]);
    text_add(text, entry->flaky ? ",flaky" : "");
}

char *entry_text(const struct finding_entry *entry, enum route route)
{
    char *needs = constructs_spell(&entry->needs), *witness = copy_string(entry->witness),
         *cursor = trim(witness);
    struct text text = { 0 };

    text_printf(&text, "%s%s%s  ", entry->name, route == ROUTE_SOURCE ? "" : "@",
                route == ROUTE_SOURCE ? "" : route_names[route]);
    add_statuses(&text, entry);
    text_printf(&text, "  all  needs=%s  %s\n", needs, entry->reason);
    if (entry->says)
        text_printf(&text, "says: %s\n", entry->says);
    for (const char *line; (line = next_field(&cursor, '\n'));)
        text_printf(&text, "|%s%s\n", *line ? " " : "", line);
    free(witness);
    free(needs);
    return text_take(&text);
}

json_t *entry_to_json(const struct finding_entry *entry, enum route route, enum finding_state state)
{
    char *needs = constructs_spell(&entry->needs);
    json_t *statuses = json_array(),
           *line = json_pack("{ss ss ss so ss ss}", "type", "finding", "test", entry->name, "state",
                             states[state], "statuses", statuses, "needs", needs, "reason",
                             entry->reason);

    for (enum status s = STATUS_FAIL; s <= STATUS_TIMEOUT; s++)
        if (entry->statuses & 1U << s)
            json_array_append_new(statuses, json_string(status_names[s]));
    json_set_route(line, route);
    if (entry->flaky)
        json_object_set_new(line, "flaky", json_true());
    if (entry->hangs)
        json_object_set_new(line, "hangs", json_true());
    json_set_string(line, "says", entry->says);
    json_set_string(line, "witness", entry->witness);
    free(needs);
    return line;
}

int state_in(const json_t *line)
{
    return find_name(states, FINDING_STATES, json_get_string(line, "state"));
}

const char *entry_from_json(const json_t *line, struct finding_entry *entry)
{
    const char *name = json_get_string(line, "test"), *reason = json_get_string(line, "reason"),
               *needs = json_get_string(line, "needs"), *says = json_get_string(line, "says"),
               *witness = json_get_string(line, "witness");
    json_t *word;
    size_t i;

    *entry = (struct finding_entry){ .flaky = json_get_flag(line, "flaky"),
                                     .hangs = json_get_flag(line, "hangs") };
    if (!name || !reason || !needs || !witness || state_in(line) < 0 || json_get_route(line) < 0)
        return "a finding has \"test\", \"state\", \"statuses\", \"needs\", \"reason\" and "
               "\"witness\"";
    entry->name = clean_line(name);
    entry->reason = clean_line(reason);
    entry->says = says ? clean_line(says) : NULL;
    entry->witness = clean_text(witness, strlen(witness));
    entry->routes = ROUTE_BIT(json_get_route(line));
    json_array_foreach(json_object_get(line, "statuses"), i, word) {
        int status = find_name(status_names, STATUS_COUNT, json_string_value(word));
        entry->statuses |= status < 0 ? 0 : 1U << status & FAILURE_BITS;
    }
    if (!entry->statuses)
        return "a finding's \"statuses\" must name a failure";
    return constructs_parse(needs, &entry->needs)
               ? NULL
               : "a finding needs a construct that this release does not know";
}
