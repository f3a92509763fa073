#include "suite/report/reach.h"

#include "suite/base/random.h"

#define SIZES_NAMED 12

/* A size such as "max" may stand for another number on another driver, so such a case has two
 * spellings. A witness comes and goes with its entry, and is not part of what was asked for. */
struct reached {
    uint64_t row;
    uint64_t size[2], shape[2]; /* as it was planned, and as it ran */
    char spelled[24];
    bool ran, failed, witness;
};

static uint64_t row_key(const struct column *column, const struct row *row)
{
    return hash_string(hash_string(0, column->device.id), row->name);
}

static void note_case(void *data, struct column *column, struct row *row,
                      const struct result *result, const char *line, bool again)
{
    struct reach *reach = data;
    struct spelling local = result_local(result);
    struct reached r = { .row = row_key(column, row),
                         .ran = result->status != STATUS_SKIP,
                         .failed = status_is_failure(result->status),
                         .witness = result->witness };

    (void)line, (void)again;
    snprintf(r.spelled, sizeof r.spelled, "%.23s", *result->size ? result->size : local.text);
    r.size[0] = hash_string(0, r.spelled);
    r.size[1] = hash_string(0, local.text);
    r.shape[1] = hash_shape(0, &result->shape);
    r.shape[0] = *result->size ? r.size[0] : r.shape[1];
    APPEND(reach->all, reach->count, r);
}

struct case_visitor reach_visitor(struct reach *reach)
{
    return (struct case_visitor){ note_case, reach };
}

static int compare_reached(const void *left, const void *right)
{
    const struct reached *a = left, *b = right;
    return a->row != b->row ? (a->row < b->row ? -1 : 1) : strverscmp(a->spelled, b->spelled);
}

void reach_finish(struct reach *reach)
{
    if (reach->count)
        qsort(reach->all, reach->count, sizeof *reach->all, compare_reached);
}

static struct reach cases_of(struct side side)
{
    uint64_t key = row_key(side.column, side.row);
    size_t first = 0, end = side.reach->count;

    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (side.reach->all[middle].row < key)
            first = middle + 1;
        else
            end = middle;
    }
    while (end < side.reach->count && side.reach->all[end].row == key)
        end++;
    return (struct reach){ side.reach->all + first, end - first };
}

bool has_witness(struct side side)
{
    struct reach cases = cases_of(side);
    bool found = false;

    for (size_t i = 0; i < cases.count; i++)
        found |= cases.all[i].witness;
    return found;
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
static struct keys keys_of(struct side side, bool shapes)
{
    struct reach cases = cases_of(side);
    struct keys keys = { allocate(cases.count, 2 * sizeof *keys.all), 0 };

    for (const struct reached *r = cases.all; r < cases.all + cases.count; r++)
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

char *dropped_sizes(struct side old, struct side new)
{
    struct reach cases = cases_of(old);
    struct keys sizes = keys_of(new, false);
    struct text text = { 0 };
    const char *last = NULL;
    size_t count = 0;

    for (const struct reached *r = cases.all; r < cases.all + cases.count && count <= SIZES_NAMED;
         r++) {
        if (!r->ran || r->witness || same_string(last, r->spelled) || has_either(sizes, r->size))
            continue;
        text_printf(&text, "%s%s", count ? ", " : "", count < SIZES_NAMED ? r->spelled : "...");
        last = r->spelled;
        count++;
    }
    free(sizes.all);
    return text.data;
}

bool failures_ran_again(struct side old, struct side new)
{
    struct reach cases = cases_of(old);
    struct keys shapes = keys_of(new, true);
    bool any = false, all = true;

    for (const struct reached *r = cases.all; r < cases.all + cases.count; r++) {
        bool again = r->failed && has_either(shapes, r->shape);
        any |= again;
        all &= again || !r->failed || r->witness;
    }
    free(shapes.all);
    return any && all;
}
