/* The shapes at which each test of a run has cases, so that `diff` can tell a failure that is gone
 * from one that was not looked for. */
#include "suite/report/diff.h"

#include "suite/base/random.h"

#define SIZES_NAMED 12

/* A size such as "max" may stand for another number on another driver, so such a case has two
 * spellings. A witness comes and goes with its entry, and is not part of what was asked for. */
struct reached {
    uint64_t size[2], shape[2]; /* as it was planned, and as it ran */
    char spelled[24];
    bool ran, failed, witness;
};

static void note_case(void *data, const struct stored_case *c)
{
    const struct result *result = c->result;
    struct reached *all = c->row->notes;
    struct spelling local = result_local(result);
    struct reached r = { .ran = result->status != STATUS_SKIP,
                         .failed = status_is_failure(result->status),
                         .witness = result->witness };

    (void)data;
    snprintf(r.spelled, sizeof r.spelled, "%.23s", *result->size ? result->size : local.text);
    r.size[0] = hash_string(0, r.spelled);
    r.size[1] = hash_string(0, local.text);
    r.shape[1] = hash_shape(0, &result->shape);
    r.shape[0] = *result->size ? r.size[0] : r.shape[1];
    APPEND(all, c->row->note_count, r);
    c->row->notes = all;
}

const struct case_visitor reach_visitor = { note_case, NULL };

#define FOR_EACH_CASE(r, row)                                                                      \
    FOR_EACH_IN(const struct reached, r, (struct reached *)(row)->notes, (row)->note_count)

static int compare_spellings(const void *left, const void *right)
{
    const struct reached *a = left, *b = right;
    return compare_versions(a->spelled, b->spelled);
}

bool has_witness(const struct row *row)
{
    FOR_EACH_CASE(r, row)
        if (r->witness)
            return true;
    return false;
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

struct keys {
    uint64_t *all;
    size_t count;
};

/* Every size that has a case, or every shape that ran. */
static struct keys keys_of(const struct row *row, bool shapes)
{
    struct keys keys = { allocate(row->note_count, 2 * sizeof *keys.all), 0 };

    FOR_EACH_CASE(r, row)
        for (size_t i = 0; i < 2 && (r->ran || !shapes); i++)
            keys.all[keys.count++] = shapes ? r->shape[i] : r->size[i];
    qsort(keys.all, keys.count, sizeof *keys.all, compare_keys);
    return keys;
}

static bool has_either(struct keys keys, const uint64_t wanted[2])
{
    return bsearch(&wanted[0], keys.all, keys.count, sizeof *keys.all, compare_keys) ||
           bsearch(&wanted[1], keys.all, keys.count, sizeof *keys.all, compare_keys);
}

char *dropped_sizes(const struct row *old, const struct row *new)
{
    struct keys sizes AUTO_FREE = keys_of(new, false);
    struct text text = { 0 };
    const char *last = NULL;
    size_t count = 0;

    qsort(old->notes, old->note_count, sizeof(struct reached), compare_spellings);
    FOR_EACH_CASE(r, old) {
        if (count > SIZES_NAMED || !r->ran || r->witness || same_string(last, r->spelled) ||
            has_either(sizes, r->size))
            continue;
        text_printf(&text, "%s%s", count ? ", " : "", count < SIZES_NAMED ? r->spelled : "...");
        last = r->spelled;
        count++;
    }
    return text.data;
}

bool failures_ran_again(const struct row *old, const struct row *new)
{
    struct keys shapes AUTO_FREE = keys_of(new, true);
    bool any = false, all = true;

    FOR_EACH_CASE(r, old) {
        bool again = r->failed && has_either(shapes, r->shape);
        any |= again;
        all &= again || !r->failed || r->witness;
    }
    return any && all;
}
