#include "suite/plan/known_entry.h"

#include "suite/base/record.h"
#include "suite/result/likely_cause.h"

static const char *const states[FINDING_STATES] = { "new", "known", "repaired" };

static const struct field fields[] = {
    KEYED_FIELD("test", struct known_entry, name, LINE),
    FIELD(struct known_entry, reason, LINE),
    FIELD(struct known_entry, flaky, MARK),
    FIELD(struct known_entry, hangs, MARK),
    FIELD(struct known_entry, says, LINE),
    FIELD(struct known_entry, witness, TEXT),
    FIELD(struct known_entry, built_in, MARK),
    FIELD(struct known_entry, unproven, MARK),
    KEYED_FIELD("old", struct known_entry, is_old, MARK),
    { 0 },
};

bool known_is_for(const struct known_entry *entry, const char *test, enum route route)
{
    return (entry->routes & ROUTE_BIT(route)) && pattern_matches(entry->name, test);
}

static bool covers_size(const struct known_entry *entry, const struct result *result)
{
    const struct shape *shape = &result->shape;

    for (size_t i = 0; i < entry->sizes.count; i++) {
        const struct size_range *range = &entry->sizes.ranges[i];
        struct spelling spelled = spell_local_size(&range->size);

        if (range->last
                ? shape->dims == 1 && !shape->automatic &&
                      shape->local[0] >= range->size.exact.at[0] && shape->local[0] <= range->last
                : strcmp(spelled.text, result->size) == 0 ||
                      strcmp(spelled.text, result_local(result).text) == 0)
            return true;
    }
    return entry->sizes.count == 0;
}

bool known_covers_job(const struct known_entry *entry, const struct job *job)
{
    struct result result AUTO(result_free) = job_result(job);
    return covers_size(entry, &result);
}

bool known_covers_way(const struct known_entry *entry, const struct result *result)
{
    if (entry->edges && fails_beyond_edges(result))
        return false;
    return (entry->statuses & 1U << result->status) ||
           (entry->stray && result->status == STATUS_CRASH &&
            (died_in_kernel(result) || died_in_allocator(result)));
}

bool known_covers(const struct known_entry *entry, const struct result *result)
{
    if (!entry->is_finding)
        return known_is_for(entry, result->test, result->route) && covers_size(entry, result) &&
               known_covers_way(entry, result);
    if (!(entry->routes & ROUTE_BIT(result->route)) || !(entry->statuses & 1U << result->status))
        return false;
    char *words AUTO_FREE = symptom_of(result).words;
    return same_string(entry->says, words);
}

enum status entry_status(const struct known_entry *entry)
{
    enum status status = entry->hangs ? STATUS_TIMEOUT : STATUS_FAIL;

    while (!(entry->statuses & 1U << status) && status < STATUS_TIMEOUT)
        status++;
    return status;
}

enum route entry_route(const struct known_entry *entry)
{
    return (enum route)__builtin_ctz(entry->routes);
}

struct known_entry entry_copy(const struct known_entry *entry)
{
    struct known_entry copy = *entry;

    record_copy_strings(fields, &copy);
    copy.where = copy_string(entry->where);
    copy.option = entry->option ? copy_string(entry->option) : NULL;
    return copy;
}

void entry_free(struct known_entry *entry)
{
    record_free(fields, entry);
    free(entry->where);
    free(entry->sizes.ranges);
    free(entry->witness_test);
    free(entry->option);
    spelled_cases_free(&entry->witnesses);
}

/* A finding says "any" in place of a list, since to name a timeout is to say that its witness has
 * one. */
void print_entry(const struct known_entry *entry, enum status first, const char *sizes,
                 const char *witness)
{
    const bool any = entry->is_finding && entry->statuses == FAILURE_BITS;

    fputs(entry->name, stdout);
    if (entry_route(entry) != ROUTE_SOURCE)
        printf("@%s", route_names[entry_route(entry)]);
    printf("  %s%s", status_names[first], any ? ",any" : "");
    for (enum status s = STATUS_FAIL; !any && s <= STATUS_TIMEOUT; s++)
        if (s != first && (entry->statuses & 1U << s))
            printf(",%s", status_names[s]);
    printf("%s%s%s%s  %s  %s%s  %s\n", entry->stray ? ",stray" : "", entry->edges ? ",edges" : "",
           entry->flaky ? ",flaky" : "", entry->per_machine ? ",per-machine" : "", sizes,
           entry->is_finding ? "needs=" : "", witness, entry->reason);
}

void print_finding(const struct known_entry *entry)
{
    char *needs AUTO_FREE = constructs_spell(&entry->needs),
                *witness AUTO_FREE = copy_string(entry->witness), *cursor = trim(witness);

    print_entry(entry, entry_status(entry), "all", needs);
    if (entry->says)
        printf("says: %s\n", entry->says);
    for (const char *line; (line = next_field(&cursor, '\n'));)
        printf("|%s%s\n", *line ? " " : "", line);
}

json_t *entry_to_json(const struct known_entry *entry)
{
    char *needs AUTO_FREE = constructs_spell(&entry->needs);
    json_t *statuses = json_array(),
           *line = json_pack("{ss ss ss so ss}", "type", "finding", "test", entry->name, "state",
                             states[entry->state], "statuses", statuses, "needs", needs);

    for (enum status s = STATUS_FAIL; s <= STATUS_TIMEOUT; s++)
        if (entry->statuses & 1U << s)
            json_array_append_new(statuses, json_string(status_names[s]));
    json_set_route(line, entry_route(entry));
    return record_write(line, fields, entry);
}

const char *entry_from_json(const json_t *line, struct known_entry *entry)
{
    const int state = find_name(states, FINDING_STATES, json_get_string(line, "state"));
    const char *needs = json_get_string(line, "needs");

    *entry = (struct known_entry){ .is_finding = true };
    record_read(line, fields, entry);
    if (!entry->name || !entry->reason || !entry->witness || !needs || state < 0 ||
        json_get_route(line) < 0)
        return "a finding has \"test\", \"state\", \"statuses\", \"needs\", \"reason\" and "
               "\"witness\"";
    entry->state = (enum finding_state)state;
    entry->routes = ROUTE_BIT(json_get_route(line));
    FOR_EACH_ELEMENT(i, word, json_object_get(line, "statuses")) {
        int status = find_name(status_names, STATUS_COUNT, json_string_value(word));
        entry->statuses |= status < 0 ? 0 : 1U << status & FAILURE_BITS;
    }
    if (!entry->statuses)
        return "a finding's \"statuses\" must name a failure";
    return constructs_parse(needs, &entry->needs)
               ? NULL
               : "a finding needs a construct that this release does not know";
}
