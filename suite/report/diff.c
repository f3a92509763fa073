#include "suite/report/diff.h"

#include <ctype.h>

#define SAME CHANGE_COUNT
#define SIZES_SHOWN 12

static bool fails(const struct tally *tally)
{
    return tally->verdict >= VERDICT_KNOWN;
}

/* Whether a local size at which all cases passed now has one of these statuses, and no pass unless
 * `despite_a_pass`. */
static bool a_passing_size_now_has(const struct tally *old, const struct tally *new,
                                   unsigned statuses, bool despite_a_pass)
{
    for (size_t o = 0, n = 0; o < old->size_count && n < new->size_count;) {
        int order = compare_size_tallies(&old->sizes[o], &new->sizes[n]);
        if (order == 0 && old->sizes[o].statuses == 1U << STATUS_PASS &&
            (new->sizes[n].statuses &statuses) &&
            (despite_a_pass || !(new->sizes[n].statuses & 1U << STATUS_PASS)))
            return true;
        o += order <= 0;
        n += order >= 0;
    }
    return false;
}

static bool runs_less(const struct tally *old, const struct tally *new)
{
    return (old->cases == new->cases &&new->statuses[STATUS_SKIP] > old->statuses[STATUS_SKIP]) ||
           a_passing_size_now_has(old, new, 1U << STATUS_SKIP, false);
}

/* Of a known hang only the witness runs, on purpose. */
static char *lost_sizes(struct side old, struct side new)
{
    const struct tally *now = &new.row->tally;
    return now->verdict == VERDICT_KNOWN && now->statuses[STATUS_TIMEOUT] && has_witness(new)
               ? NULL
               : dropped_sizes(old, new);
}

/* Under another seed, a test that already failed may fail at other sizes by chance. */
static enum change_kind classify(struct side before, struct side after, bool same_seed)
{
    const struct tally *old = before.row && before.row->tally.cases ? &before.row->tally : NULL;
    const struct tally *new = after.row &&after.row->tally.cases ? &after.row->tally : NULL;

    if (!old || !new)
        return old && old->verdict != VERDICT_SKIP  ? LOST
               : new &&new->verdict != VERDICT_SKIP ? NEW
                                                    : SAME;
    if ((old->verdict == VERDICT_SKIP) != (new->verdict == VERDICT_SKIP))
        return new->verdict == VERDICT_SKIP ? NOW_SKIPPED : NOW_RUNS;
    if (fails(new) &&
        (!fails(old) || (same_seed && a_passing_size_now_has(old, new, tally_failures(new), true))))
        return REGRESSION;
    char *lost = lost_sizes(before, after);
    bool has_lost = lost || (old->verdict == VERDICT_PASS && !new->statuses[STATUS_PASS]) ||
                    (!fails(new) && after.row->progress.count < after.row->planned);
    free(lost);
    if (has_lost)
        return LOST;
    /* A test that dies is given up, and its other cases are skipped. */
    if (!fails(new) ? runs_less(old, new)
                    : !new->statuses[STATUS_CRASH] && !new->statuses[STATUS_TIMEOUT] &&
                          a_passing_size_now_has(old, new, 1U << STATUS_SKIP, false))
        return NOW_SKIPPED;
    if (fails(old) && !fails(new))
        return failures_ran_again(before, after) ? FIXED : LOST;
    return tally_failures(old) != tally_failures(new) ? FAILS_OTHERWISE : SAME;
}

static const char *state_of(const struct row *row)
{
    if (!row || !row->tally.cases)
        return "absent";
    if (!fails(&row->tally) && row->progress.count < row->planned)
        return "incomplete";
    return status_names[row->tally.example.status];
}

static void add_loss(struct text *states, struct side old, struct side new)
{
    if (!new.row || !new.row->tally.cases || new.row->progress.count < new.row->planned)
        return;
    char *sizes = lost_sizes(old, new);
    if (sizes)
        text_printf(states, "; no longer run at local %s", sizes);
    else
        text_add(states, "; the shapes that failed were not run again");
    free(sizes);
}

static bool is_red(const struct row *row)
{
    return row && row->tally.verdict == VERDICT_FAIL;
}

static struct change describe_change(enum change_kind kind, struct side old, struct side new)
{
    /* The case to replay is the one that failed, or else one that ran. */
    struct side shown = kind == LOST || kind == NOW_SKIPPED || kind == FIXED ? old : new;
    const struct tally *tally = kind == NOW_SKIPPED ? &new.row->tally : &shown.row->tally;
    const char *message = kind == FIXED ? NULL : tally->example.message;
    struct text sizes = { 0 }, states = { 0 };

    text_printf(&states, "%s -> %s", state_of(old.row), state_of(new.row));
    if (fails(tally) && kind != NOW_SKIPPED)
        add_sizes(&sizes, tally, tally->verdict, ", ", SIZES_SHOWN);
    if (kind == NOW_SKIPPED && tally->verdict != VERDICT_SKIP)
        text_printf(&states, ", but %zu of %zu cases are skipped", tally->statuses[STATUS_SKIP],
                    tally->cases);
    text_printf(&states, "%s%s", sizes.length ? ", at local " : "", text_string(&sizes));
    if (kind == LOST)
        add_loss(&states, old, new);
    text_free(&sizes);
    return (struct change){ kind,
                            shown.row->name,
                            text_take(&states),
                            message ? format_string("%.*s", (int)strcspn(message, "\n"), message)
                                    : NULL,
                            case_replay(shown.column, &shown.row->tally.example),
                            is_red(new.row) && !is_red(old.row) };
}

static const char *seed_of(const struct results *results, const struct column *column)
{
    const char *own = json_get_string(column->record, "seed");
    return own ? own : json_get_string(results->head, "seed");
}

static void find_changes(struct pairing *p, const struct compared_run *old,
                         const struct compared_run *new)
{
    bool same_seed = same_string(seed_of(&old->results, p->old), seed_of(&new->results, p->new));
    struct change *found = NULL;
    const bool hunts = column_is_of_fuzz(p->new);
    size_t count = hunts ? hunt_changes(p->old, p->new, &found) : 0;

    for (size_t i = 0; !hunts && i < p->old->row_count + p->new->row_count; i++) {
        bool of_old = i < p->old->row_count;
        const struct row *row = of_old ? &p->old->rows[i] : &p->new->rows[i - p->old->row_count];
        struct side before = { &old->reach, p->old, column_find(p->old, row) },
                    after = { &new->reach, p->new, column_find(p->new, row) };
        enum change_kind kind = of_old || !before.row ? classify(before, after, same_seed) : SAME;

        if (kind != SAME)
            APPEND(found, count, describe_change(kind, before, after));
    }
    for (enum change_kind kind = 0; kind < CHANGE_COUNT; kind++)
        for (size_t i = 0; i < count; i++)
            if (found[i].kind == kind)
                APPEND(p->changes, p->count, found[i]);
    free(found);
}

static bool has_one_label(const struct results *results)
{
    for (size_t c = 1; c < results->column_count; c++)
        if (!same_string(results->columns[c].device.label, results->columns[0].device.label))
            return false;
    return true;
}

/* 0 for devices that are not the same one. */
static int likeness(const struct column *a, const struct column *b, bool only_ones, bool by_label)
{
    if (column_is_of_fuzz(a) != column_is_of_fuzz(b))
        return 0;
    if (strcmp(a->device.platform, b->device.platform) != 0 || a->device.gpu != b->device.gpu ||
        (by_label && !same_string(a->device.label, b->device.label)))
        return only_ones;
    return 1 + 8 * (strcmp(a->device.name, b->device.name) == 0) +
           4 * (strcmp(a->device.driver, b->device.driver) == 0) +
           2 * same_string(json_get_string(a->record, "host"), json_get_string(b->record, "host")) +
           (strcmp(a->device.id, b->device.id) == 0);
}

/* The most alike are paired first. Two runs of one label each are there to be compared. */
static void pair_devices(struct diff *d)
{
    const struct results *old = d->old, *new = d->new;
    bool *taken = allocate(new->column_count, sizeof *taken);
    bool only_ones = old->column_count == 1 && new->column_count == 1,
         by_label = !has_one_label(old) || !has_one_label(new);

    for (size_t o = 0; o < old->column_count; o++)
        APPEND(d->pairings, d->pairing_count, (struct pairing){ .old = &old->columns[o] });
    for (int wanted = 16; wanted > 0; wanted--) {
        for (struct pairing *p = d->pairings; p < d->pairings + d->pairing_count; p++) {
            for (size_t n = 0; !p->new &&n < new->column_count; n++) {
                if (!taken[n] &&
                    likeness(p->old, &new->columns[n], only_ones, by_label) == wanted) {
                    p->new = &new->columns[n];
                    taken[n] = true;
                }
            }
        }
    }
    for (size_t n = 0; n < new->column_count; n++)
        if (!taken[n])
            APPEND(d->pairings, d->pairing_count, (struct pairing){ .new = &new->columns[n] });
    free(taken);
}

/* Numbers, such as that of a device, may differ between two runs that have the same problem. */
static bool read_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (isdigit((unsigned char)*a))
            a++;
        while (isdigit((unsigned char)*b))
            b++;
        if (!*a || *a == '\n' || *a != *b)
            return (!*a || *a == '\n') && (!*b || *b == '\n');
    }
}

/* How many of the run's problems read like this one. Several workers of a device may each have it.
 */
static size_t count_alike(const struct results *results, const char *problem)
{
    struct string_list alike = { 0 };
    json_t *notice;
    size_t i;

    json_array_foreach(results->notices, i, notice)
        if (problem_in(notice) && read_alike(problem_in(notice), problem))
            list_add_once(&alike, problem_in(notice));
    free(alike.strings);
    return alike.count;
}

struct diff diff_runs(const struct compared_run *old, const struct compared_run *new)
{
    struct diff d = { .old = &old->results, .new = &new->results };
    bool worse = !d.new->complete;
    size_t i;
    json_t *notice;

    pair_devices(&d);
    for (struct pairing *p = d.pairings; p < d.pairings + d.pairing_count; p++) {
        if (p->old && p->new)
            find_changes(p, old, new);
        worse |= !p->new;
        for (size_t k = 0; k < p->count; k++)
            worse |= p->changes[k].kind < FIXED || p->changes[k].turns_red;
        for (i = 0; i < p->count; i++)
            d.counts[p->changes[i].kind]++;
    }
    json_array_foreach(d.new->notices, i, notice)
        if (problem_in(notice) &&
            count_alike(d.new, problem_in(notice)) > count_alike(d.old, problem_in(notice)))
            list_add_once(&d.problems, problem_in(notice));
    d.status = worse || d.problems.count ? EXIT_UNEXPECTED
               : results_ran(d.new)      ? EXIT_EXPECTED
                                         : EXIT_USAGE;
    return d;
}

void diff_free(struct diff *diff)
{
    for (struct pairing *p = diff->pairings; p < diff->pairings + diff->pairing_count; p++) {
        for (size_t i = 0; i < p->count; i++) {
            free(p->changes[i].states);
            free(p->changes[i].message);
            free(p->changes[i].replay);
        }
        free(p->changes);
    }
    free(diff->pairings);
    free(diff->problems.strings);
}

struct compared_run read_for_diff(const char *directory)
{
    struct compared_run run = { 0 };
    const struct case_visitor visitor = reach_visitor(&run.reach);

    run.results = results_read(directory, false, &visitor);
    reach_finish(&run.reach);
    return run;
}

void compared_run_free(struct compared_run *run)
{
    results_free(&run->results);
    free(run->reach.all);
}
