#include "suite/report/diff.h"

enum change {
    REGRESSION,
    LOST,
    NOW_SKIPPED,
    FIXED,
    NEW,
    NOW_RUNS,
    FAILS_OTHERWISE,
    CHANGE_COUNT,
    SAME = CHANGE_COUNT
};

static const char *const labels[CHANGE_COUNT] = { "REGRESSION",     "LOST", "NOW SKIPPED",
                                                  "fixed",          "new",  "now runs",
                                                  "fails otherwise" };
static const char *const totals[CHANGE_COUNT] = {
    "regressed", "lost", "now skipped", "fixed", "new", "now running", "failing otherwise"
};

static bool fails(const struct tally *tally)
{
    return tally->verdict >= VERDICT_KNOWN;
}

static unsigned failing_statuses(const struct tally *tally)
{
    unsigned statuses = 0;

    for (enum status s = 0; s < STATUS_COUNT; s++)
        if (status_is_failure(s) && tally->statuses[s])
            statuses |= 1U << s;
    return statuses;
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

/* Under another seed, a test that already failed may fail at other sizes by chance. */
static enum change classify(const struct row *old_row, const struct row *new_row, bool same_seed)
{
    const struct tally *old = old_row && old_row->tally.cases ? &old_row->tally : NULL;
    const struct tally *new = new_row && new_row->tally.cases ? &new_row->tally : NULL;

    if (!old || !new)
        return old && old->verdict != VERDICT_SKIP  ? LOST
               : new &&new->verdict != VERDICT_SKIP ? NEW
                                                    : SAME;
    if ((old->verdict == VERDICT_SKIP) != (new->verdict == VERDICT_SKIP))
        return new->verdict == VERDICT_SKIP ? NOW_SKIPPED : NOW_RUNS;
    if (fails(new) && (!fails(old) || (same_seed && a_passing_size_now_has(
                                                        old, new, failing_statuses(new), true))))
        return REGRESSION;
    if (!fails(new) && new_row->progress.count < new_row->planned)
        return LOST;
    if (!fails(new) && runs_less(old, new))
        return NOW_SKIPPED;
    if (fails(old) && !fails(new))
        return FIXED;
    return failing_statuses(old) != failing_statuses(new) ? FAILS_OTHERWISE : SAME;
}

struct side {
    const struct column *column;
    const struct row *row;
};

static const char *state_of(const struct row *row)
{
    if (!row || !row->tally.cases)
        return "absent";
    if (!fails(&row->tally) && row->progress.count < row->planned)
        return "incomplete";
    return status_names[row->tally.example.status];
}

static void print_change(enum change change, struct side old, struct side new)
{
    /* The case to replay is the one that failed, or else one that ran. */
    struct side shown = change == LOST || change == NOW_SKIPPED || change == FIXED ? old : new;
    const struct tally *tally = change == NOW_SKIPPED ? &new.row->tally : &shown.row->tally;
    const char *message = tally->example.message;
    char *replay = row_replay(shown.column, shown.row);
    struct text sizes = { 0 };

    printf("%s %s: %s -> %s", labels[change], shown.row->name, state_of(old.row),
           state_of(new.row));
    if (fails(tally))
        add_sizes(&sizes, tally, tally->verdict, ", ", 12);
    if (change == NOW_SKIPPED && tally->verdict != VERDICT_SKIP)
        printf(", but %zu of %zu cases are skipped", tally->statuses[STATUS_SKIP], tally->cases);
    printf("%s%s\n", sizes.length ? ", at local " : "", text_string(&sizes));
    if (message && change != FIXED)
        printf("  %.*s\n", (int)strcspn(message, "\n"), message);
    printf("  replay: %s\n", replay);
    text_free(&sizes);
    free(replay);
}

static const char *seed_of(const struct results *results, const struct column *column)
{
    const char *own = json_get_string(column->record, "seed");
    return own ? own : json_get_string(results->head, "seed");
}

static void diff_columns(const struct column *old, const struct column *new, bool same_seed,
                         size_t *counts)
{
    for (enum change change = 0; change < CHANGE_COUNT; change++) {
        for (size_t i = 0; i < old->row_count + new->row_count; i++) {
            const struct row *row =
                i < old->row_count ? &old->rows[i] : &new->rows[i - old->row_count];
            struct side before = { old, column_find(old, row) },
                        after = { new, column_find(new, row) };

            if ((i < old->row_count || !before.row) &&
                classify(before.row, after.row, same_seed) == change) {
                print_change(change, before, after);
                counts[change]++;
            }
        }
    }
}

/* 0 for devices that are not the same one. */
static int likeness(const struct column *a, const struct column *b, bool only_ones)
{
    if (strcmp(a->device.platform, b->device.platform) != 0 || a->device.gpu != b->device.gpu)
        return only_ones;
    return 1 + 8 * (strcmp(a->device.name, b->device.name) == 0) +
           4 * (strcmp(a->device.driver, b->device.driver) == 0) +
           2 * same_string(json_get_string(a->record, "host"), json_get_string(b->record, "host")) +
           (strcmp(a->device.id, b->device.id) == 0);
}

/* For each old device its new one, or NULL. The most alike are paired first. */
static const struct column **pair_devices(const struct results *old, const struct results *new,
                                          bool *taken)
{
    const struct column **partners = allocate(old->column_count, sizeof *partners);
    bool only_ones = old->column_count == 1 && new->column_count == 1;

    for (int wanted = 16; wanted > 0; wanted--) {
        for (size_t o = 0; o < old->column_count; o++) {
            for (size_t n = 0; !partners[o] && n < new->column_count; n++) {
                if (!taken[n] &&
                    likeness(&old->columns[o], &new->columns[n], only_ones) == wanted) {
                    partners[o] = &new->columns[n];
                    taken[n] = true;
                }
            }
        }
    }
    return partners;
}

static void print_device(const char *before, const struct column *column, const char *after)
{
    char *label = device_label(&column->device);

    printf("%s%s%s", before, label, after);
    free(label);
}

bool print_diff(const struct results *old, const struct results *new)
{
    bool *taken = allocate(new->column_count, sizeof *taken), device_lost = false;
    const struct column **partners = pair_devices(old, new, taken);
    size_t counts[CHANGE_COUNT] = { 0 };

    for (size_t o = 0; o < old->column_count; o++) {
        print_device(partners[o] ? "device " : "LOST device ", &old->columns[o],
                     partners[o] ? " -> " : "\n");
        device_lost |= !partners[o];
        if (!partners[o])
            continue;
        print_device("", partners[o], "\n");
        diff_columns(&old->columns[o], partners[o],
                     same_string(seed_of(old, &old->columns[o]), seed_of(new, partners[o])),
                     counts);
    }
    for (size_t n = 0; n < new->column_count; n++)
        if (!taken[n])
            print_device("new device ", &new->columns[n], "\n");
    if (!old->complete)
        puts("the old run is incomplete");
    if (!new->complete)
        puts("LOST: the new run is incomplete");
    for (size_t c = 0; c < CHANGE_COUNT; c++)
        printf("%zu %s%s", counts[c], totals[c], c + 1 < CHANGE_COUNT ? ", " : "\n");
    free(partners);
    free(taken);
    return device_lost || !new->complete || counts[REGRESSION] || counts[LOST] ||
           counts[NOW_SKIPPED];
}
