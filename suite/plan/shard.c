/* Divides the tests among machines. */
#include "suite/plan/plan.h"

/* Devices differ, so "every size" is weighed as on a typical one. */
#define TYPICAL_LARGEST 256
/* Beside that of a sweep of halves or doubles. */
#define WEIGHT_OF_ALL_FLOATS 100

/* Tests that stay together. */
struct parcel {
    size_t first, weight;
};

static int heaviest_first(const void *left, const void *right)
{
    const struct parcel *a = left, *b = right;

    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

/* Sets each test's `owner` to the first test of its parcel. The tests of one program stay together,
 * so that one shard builds it, unless they would be too large a part of a shard. */
static bool sweeps_floats(const struct test *test)
{
    return test_is_sweep(test) && !(test->needs & (NEED(FP16) | NEED(FP64)));
}

static struct parcel *pack(const struct test_list *tests, const struct plan_options *options,
                           size_t *owner)
{
    struct parcel *parcels = allocate(tests->count, sizeof *parcels);
    size_t total = 0;

    for (size_t i = 0; i < tests->count; i++) {
        struct request_list shapes AUTO_FREE =
            profile_shapes(tests->tests[i], &options->shapes, TYPICAL_LARGEST);
        parcels[i] =
            (struct parcel){ i, shapes.count + 1 +
                                    (sweeps_floats(tests->tests[i]) ? WEIGHT_OF_ALL_FLOATS : 0) };
        total += parcels[i].weight;
    }
    for (size_t i = 0; i < tests->count; i++) {
        owner[i] = i;
        for (size_t k = 0; k < i && owner[i] == i; k++) {
            if (owner[k] == k && share_program(tests->tests[k], tests->tests[i]) &&
                parcels[k].weight + parcels[i].weight <= total / options->shard_count / 2) {
                owner[i] = k;
                parcels[k].weight += parcels[i].weight;
                parcels[i].weight = 0;
            }
        }
    }
    return parcels;
}

void keep_shard(struct test_list *tests, const struct plan_options *options)
{
    size_t *owner AUTO_FREE = allocate(tests->count, sizeof *owner),
                  *shard_of AUTO_FREE = allocate(tests->count, sizeof *shard_of);
    size_t *load AUTO_FREE = allocate(options->shard_count, sizeof *load), kept = 0;
    struct parcel *parcels AUTO_FREE = pack(tests, options, owner);

    qsort(parcels, tests->count, sizeof *parcels, heaviest_first);
    for (size_t p = 0; p < tests->count; p++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < options->shard_count; shard++)
            lightest = load[shard] < load[lightest] ? shard : lightest;
        shard_of[parcels[p].first] = lightest + 1;
        load[lightest] += parcels[p].weight;
    }
    for (size_t i = 0; i < tests->count; i++)
        if (shard_of[owner[i]] == options->shard)
            tests->tests[kept++] = tests->tests[i];
    tests->count = kept;
}
