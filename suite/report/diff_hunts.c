/* What changed between two hunts. They ran other kernels, so only their findings can be compared,
 * and a finding that is not met again says nothing. */
#include "suite/plan/finding_entry.h"
#include "suite/report/diff.h"

/* One cause can come in a form that needs more than its first. */
static bool is_form_of(const json_t *line, const json_t *other)
{
    struct finding_entry a, b;

    entry_from_json(line, &a);
    entry_from_json(other, &b);
    const bool same = a.routes == b.routes && state_in(other) != FINDING_REPAIRED &&
                      (same_string(a.name, b.name) ||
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

    return (struct change){ kind, row->name,
                            format_string("absent -> %s", status_names[example->status]),
                            format_string("%.*s", (int)strcspn(message, "\n"), message),
                            case_replay(column, example) };
}

static struct change repair_of(const char *name, const struct column *old, const json_t *line)
{
    const json_t *at = json_object_get(old->index, name);
    struct finding_entry entry;

    entry_from_json(line, &entry);
    struct change change = { FIXED, name,
                             format_string("%s -> pass", status_names[entry_status(&entry)]), NULL,
                             at ? case_replay(old, &old->rows[json_integer_value(at)].tally.example)
                                : copy_string("clcheck try, on its witness") };
    entry_free(&entry);
    return change;
}

size_t hunt_changes(const struct column *old, const struct column *new, struct change **changes)
{
    size_t count = 0;
    const char *name;
    json_t *line;

    for (const struct row *row = new->rows; row < new->rows + new->row_count; row++) {
        const struct row *before = column_find(old, row);

        line = json_object_get(new->findings, row->name);
        if (row->tally.verdict >= VERDICT_KNOWN &&
            !(before && before->tally.verdict >= VERDICT_KNOWN) &&
            !(line && had_finding(old, line)))
            APPEND(*changes, count,
                   change_of_row(row->tally.verdict == VERDICT_FAIL ? REGRESSION : NEW, new, row));
    }
    json_object_foreach(new->findings, name, line)
        if (state_in(line) == FINDING_REPAIRED && had_finding(old, line))
            APPEND(*changes, count, repair_of(name, old, line));
    return count;
}
