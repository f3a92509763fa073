/* What changed between two hunts. They ran other kernels, so only their findings can be compared,
 * and a finding that is not met again says nothing. */
#include "suite/report/diff.h"

/* One cause can come in a form that needs more than its first. A built-in finding stands only for
 * itself. */
static bool is_form_of(const struct known_entry *a, const struct known_entry *b)
{
    if (a->routes != b->routes || b->state == FINDING_REPAIRED)
        return false;
    if (b->built_in)
        return same_string(a->name, b->name) && a->state != FINDING_NEW;
    return same_string(a->name, b->name) ||
           (same_string(a->says, b->says) && constructs_are_among(&b->needs, &a->needs));
}

static bool had_finding(const struct column *column, const struct stored_finding *finding)
{
    FOR_EACH_FINDING(other, column)
        if (is_form_of(&finding->entry, &other->entry))
            return true;
    return false;
}

static struct change change_of_row(const struct column *column, const struct row *row)
{
    const struct result *example = &row->tally.example;
    const bool is_red = row->tally.verdict == VERDICT_FAIL;

    return (struct change){ is_red ? REGRESSION : NEW,
                            row->name,
                            format_string("absent -> %s", status_names[example->status]),
                            first_line_of(example->message),
                            stored_replay_line(column->record, example),
                            is_red };
}

/* Of a finding whose witness has changed. `met` is the hunt in which a kernel may have met it. */
static struct change change_of_witness(enum change_kind kind, const struct stored_finding *f,
                                       const struct column *met)
{
    const struct row *row = find_row(met, f->name);
    char *states = format_string(kind == FIXED ? "%s -> pass" : "pass -> %s",
                                 status_names[entry_status(&f->entry)]),
         *replay = row ? stored_replay_line(met->record, &row->tally.example)
                       : copy_string("clcheck try, on its witness");

    return (struct change){ kind, f->name, states, NULL, replay, kind == REGRESSION };
}

static bool has_come_back(const struct column *old, const struct stored_finding *f)
{
    const struct stored_finding *before = find_finding(old, f->name);

    return before && before->entry.state == FINDING_REPAIRED &&
           f->entry.state != FINDING_REPAIRED && !f->entry.unproven;
}

void add_hunt_changes(struct pairing *p)
{
    FOR_EACH_ROW(row, p->new) {
        const struct row *before = find_row(p->old, row->name);
        const struct stored_finding *f = find_finding(p->new, row->name);

        if (row->tally.verdict >= VERDICT_KNOWN &&
            !(before && before->tally.verdict >= VERDICT_KNOWN) &&
            !(f && (has_come_back(p->old, f) || had_finding(p->old, f))))
            APPEND(p->changes, p->count, change_of_row(p->new, row));
    }
    FOR_EACH_FINDING(f, p->new) {
        if (has_come_back(p->old, f))
            APPEND(p->changes, p->count, change_of_witness(REGRESSION, f, p->new));
        else if (f->entry.state == FINDING_REPAIRED && had_finding(p->old, f))
            APPEND(p->changes, p->count, change_of_witness(FIXED, f, p->old));
    }
}
