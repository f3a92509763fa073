/* What changed between two hunts. They ran other kernels, so only their findings can be compared,
 * and a finding that is not met again says nothing. */
#include "suite/plan/known_entry.h"
#include "suite/report/diff.h"

/* One cause can come in a form that needs more than its first. A built-in finding stands only for
 * itself. */
static bool is_form_of(const json_t *line, const json_t *other)
{
    struct finding_entry a, b;

    entry_from_json(line, &a);
    entry_from_json(other, &b);
    const bool same =
        a.routes == b.routes && state_in(other) != FINDING_REPAIRED &&
        (json_get_flag(other, "built_in")
             ? same_string(a.name, b.name) && state_in(line) != FINDING_NEW
             : same_string(a.name, b.name) ||
                   (same_string(a.says, b.says) && constructs_are_among(&b.needs, &a.needs)));
    entry_free(&a);
    entry_free(&b);
    return same;
}

static bool had_finding(const struct column *column, const json_t *line)
{
    const char *name;
    json_t *other;

    json_object_foreach(column->findings, name, other)
        if (is_form_of(line, other))
            return true;
    return false;
}

static struct change change_of_row(enum change_kind kind, const struct column *column,
                                   const struct row *row)
{
    const struct result *example = &row->tally.example;
    const char *message = example->message ? example->message : "";

    return (struct change){ kind,
                            row->name,
                            format_string("absent -> %s", status_names[example->status]),
                            format_string("%.*s", (int)strcspn(message, "\n"), message),
                            case_replay(column, example),
                            kind == REGRESSION };
}

/* Of a finding whose witness has changed. `met` is the hunt in which a kernel may have met it. */
static struct change change_of_witness(enum change_kind kind, const char *name,
                                       const struct column *met, const json_t *line)
{
    const json_t *at = json_object_get(met->index, name);
    struct finding_entry entry;

    entry_from_json(line, &entry);
    const char *status = status_names[entry_status(&entry)];
    const struct change change = {
        kind,
        name,
        kind == FIXED ? format_string("%s -> pass", status) : format_string("pass -> %s", status),
        NULL,
        at ? case_replay(met, &met->rows[json_integer_value(at)].tally.example)
           : copy_string("clcheck try, on its witness"),
        kind == REGRESSION
    };
    entry_free(&entry);
    return change;
}

static bool has_come_back(const struct column *old, const char *name, const json_t *line)
{
    return line && state_in(json_object_get(old->findings, name)) == FINDING_REPAIRED &&
           state_in(line) != FINDING_REPAIRED && !json_get_flag(line, "unproven");
}

size_t hunt_changes(const struct column *old, const struct column *new, struct change **changes)
{
    size_t count = 0;
    const char *name;
    json_t *line;

    for (const struct row *row = new->rows; row < new->rows + new->row_count; row++) {
        const struct row *before = column_find(old, row);

        line = json_object_get(new->findings, row->name);
        if (row->tally.verdict >= VERDICT_KNOWN && !has_come_back(old, row->name, line) &&
            !(before && before->tally.verdict >= VERDICT_KNOWN) &&
            !(line && had_finding(old, line)))
            APPEND(*changes, count,
                   change_of_row(row->tally.verdict == VERDICT_FAIL ? REGRESSION : NEW, new, row));
    }
    json_object_foreach(new->findings, name, line) {
        if (has_come_back(old, name, line))
            APPEND(*changes, count, change_of_witness(REGRESSION, name, new, line));
        else if (state_in(line) == FINDING_REPAIRED && had_finding(old, line))
            APPEND(*changes, count, change_of_witness(FIXED, name, old, line));
    }
    return count;
}
