#include "suite/report/diff.h"

#include <ctype.h>

#define SAME CHANGE_COUNT
#define SIZES_SHOWN 12

static bool fails(const struct tally *tally)
{
    return tally->verdict >= VERDICT_KNOWN;
}

/* The shapes of a sweep stand for inputs, and which of them run depends on its time. */
static bool has_sizes(const struct row *row)
{
    return !starts_with(row->test, SWEEP_PREFIX);
}

/* Whether a local size at which all cases passed now has one of these statuses, and no pass unless
 * `despite_a_pass`. */
static bool a_passing_size_now_has(const struct tally *old, const struct tally *new,
                                   unsigned statuses, bool despite_a_pass)
{
    for (size_t o = 0, n = 0; o < old->size_count && n < new->size_count;) {
        int order = compare_size_tallies(&old->sizes[o], &new->sizes[n]);
        if (order == 0 && old->sizes[o].statuses == 1U << STATUS_PASS &&
            (statuses & new->sizes[n].statuses) &&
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
static char *lost_sizes(const struct row *old, const struct row *new)
{
    const struct tally *now = &new->tally;
    return !has_sizes(new) || (now->verdict == VERDICT_KNOWN && now->statuses[STATUS_TIMEOUT] &&
                               has_witness(new))
               ? NULL
               : dropped_sizes(old, new);
}

/* Under another seed, a test that already failed may fail at other sizes by chance. */
static enum change_kind classify(const struct row *before, const struct row *after, bool same_seed)
{
    if (!before || !after) {
        const struct row *only = before ? before : after;
        return !only || only->tally.verdict == VERDICT_SKIP ? SAME : before ? LOST : NEW;
    }
    const struct tally *old = &before->tally, *new = &after->tally;
    if ((old->verdict == VERDICT_SKIP) != (new->verdict == VERDICT_SKIP))
        return new->verdict == VERDICT_SKIP ? NOW_SKIPPED : NOW_RUNS;
    if (fails(new) &&
        (!fails(old) || (same_seed && has_sizes(after) &&
                         a_passing_size_now_has(old, new, tally_failures(new), true))))
        return REGRESSION;
    char *lost AUTO_FREE = lost_sizes(before, after);
    bool has_lost = lost || (old->verdict == VERDICT_PASS && !new->statuses[STATUS_PASS]) ||
                    (!fails(new) && after->progress.count < after->planned);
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
    if (!row)
        return "absent";
    if (!fails(&row->tally) && row->progress.count < row->planned)
        return "incomplete";
    return status_names[row->tally.example.status];
}

static void add_loss(struct text *states, const struct row *old, const struct row *new)
{
    if (!new || new->progress.count < new->planned)
        return;
    char *sizes AUTO_FREE = lost_sizes(old, new);
    if (sizes)
        text_printf(states, "; no longer run at local %s", sizes);
    else
        text_add(states, "; the shapes that failed were not run again");
}

static bool is_red(const struct row *row)
{
    return row && row->tally.verdict == VERDICT_FAIL;
}

static struct change describe_change(const struct pairing *p, enum change_kind kind,
                                     const struct row *old, const struct row *new)
{
    /* The case to replay is the one that failed, or else one that ran. */
    const bool of_old = kind == LOST || kind == NOW_SKIPPED || kind == FIXED;
    const struct row *shown = of_old ? old : new;
    const struct tally *tally = kind == NOW_SKIPPED ? &new->tally : &shown->tally;
    const char *message = kind == FIXED ? NULL : tally->example.message;
    struct text sizes AUTO(text_free) = { 0 }, states = { 0 };

    text_printf(&states, "%s -> %s", state_of(old), state_of(new));
    if (fails(tally) && kind != NOW_SKIPPED)
        add_sizes(&sizes, tally, tally->verdict, ", ", SIZES_SHOWN);
    if (kind == NOW_SKIPPED && tally->verdict != VERDICT_SKIP)
        text_printf(&states, ", but %zu of %zu cases are skipped", tally->statuses[STATUS_SKIP],
                    tally->cases);
    text_printf(&states, "%s%s", sizes.length ? ", at local " : "", text_string(&sizes));
    if (kind == LOST)
        add_loss(&states, old, new);
    return (struct change){ kind,
                            shown->name,
                            text_take(&states),
                            message ? first_line_of(message) : NULL,
                            stored_replay_line((of_old ? p->old : p->new)->record,
                                               &shown->tally.example),
                            is_red(new) && !is_red(old) };
}

static const char *seed_of(const struct results *results, const struct column *column)
{
    const char *own = json_get_string(column->record, "seed");
    return own ? own : json_get_string(results->head, "seed");
}

/* A row with no case counts as absent. */
static void compare_rows(struct pairing *p, const char *name, bool same_seed)
{
    const struct row *old = find_row(p->old, name), *new = find_row(p->new, name);

    old = old && old->tally.cases ? old : NULL;
    new = new &&new->tally.cases ? new : NULL;

    const enum change_kind kind = classify(old, new, same_seed);
    if (kind != SAME)
        APPEND(p->changes, p->count, describe_change(p, kind, old, new));
}

static void find_changes(struct diff *d, struct pairing *p)
{
    const bool same_seed = same_string(seed_of(&d->old, p->old), seed_of(&d->new, p->new));
    struct pairing found = *p;

    if (p->new->of_fuzz) {
        add_hunt_changes(&found);
    } else {
        FOR_EACH_ROW(row, p->old)
            compare_rows(&found, row->name, same_seed);
        FOR_EACH_ROW(row, p->new)
            if (!find_row(p->old, row->name))
                compare_rows(&found, row->name, same_seed);
    }
    for (enum change_kind kind = 0; kind < CHANGE_COUNT; kind++)
        for (size_t i = 0; i < found.count; i++)
            if (found.changes[i].kind == kind)
                APPEND(p->changes, p->count, found.changes[i]);
    free(found.changes);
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
    if (a->of_fuzz != b->of_fuzz)
        return 0;
    if (strcmp(a->device.platform, b->device.platform) != 0 || a->device.gpu != b->device.gpu ||
        (by_label && !same_string(a->device.label, b->device.label)))
        return only_ones;
    return 1 + 8 * (strcmp(a->device.name, b->device.name) == 0) +
           4 * (strcmp(a->device.driver, b->device.driver) == 0) +
           2 * same_string(a->host, b->host) + (strcmp(a->device.id, b->device.id) == 0);
}

/* The most alike are paired first. Two runs of one label each are there to be compared. */
static void pair_devices(struct diff *d)
{
    const struct results *old = &d->old, *new = &d->new;
    bool *taken AUTO_FREE = allocate(new->column_count, sizeof *taken);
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

/* How many of the run's problems read like this one; several workers may each have it. */
static size_t count_alike(const struct results *results, const char *problem)
{
    struct string_list alike AUTO_FREE = { 0 };

    FOR_EACH_NOTICE(n, results)
        if (n->counts && read_alike(n->message, problem))
            list_add_once(&alike, n->message);
    return alike.count;
}

struct diff diff_runs(const char *old, const char *new)
{
    struct diff d = { .old = results_read(old, false, &reach_visitor) };

    d.new = results_read(new, false, &reach_visitor);
    if (d.old.of_fuzz != d.new.of_fuzz)
        fatal("only one of %s and %s holds results of 'fuzz', so they cannot be compared", old,
              new);
    bool worse = !d.new.complete;
    pair_devices(&d);
    for (struct pairing *p = d.pairings; p < d.pairings + d.pairing_count; p++) {
        if (p->old && p->new) {
            find_changes(&d, p);
            find_moves(p);
        }
        FOR_EACH_MOVE(m, p) {
            d.errors_up += m->rose;
            d.errors_down += !m->rose;
        }
        worse |= !p->new;
        for (size_t i = 0; i < p->count; i++) {
            worse |= p->changes[i].kind < FIXED || p->changes[i].turns_red;
            d.counts[p->changes[i].kind]++;
        }
    }
    FOR_EACH_NOTICE(n, &d.new)
        if (n->counts && count_alike(&d.new, n->message) > count_alike(&d.old, n->message))
            list_add_once(&d.problems, n->message);
    d.status = worse || d.problems.count     ? EXIT_UNEXPECTED
               : totals_of(&d.new, NULL).ran ? EXIT_EXPECTED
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
        moves_free(p);
    }
    free(diff->pairings);
    free(diff->problems.strings);
    results_free(&diff->old);
    results_free(&diff->new);
}
