#include "suite/plan/profile.h"

#include "suite/base/random.h"
#include "suite/case/provider.h"
#include "suite/case/quick.h"

const char *const profile_names[PROFILE_COUNT] = { "smoke", "quick", "default", "full" };

/* Some drivers compile a kernel again for each local size, so a test gets only a few. It takes them
 * from each stratum in turn, and its name picks the class within the stratum and the size within
 * the class. Every test thus meets a small, a large and a many-dimensional group, and the tests of
 * a family meet every class between them. */
enum { STRATA = 4, MOST_CLASSES = EVERY_CLASS / STRATA, USUAL_SIZES = 3 };

static const char *const strata[STRATA][MOST_CLASSES] = {
    { "5 7 11 13 19 23 29", "multiple+1", "multiple-1", "4 8 16 32", "3 6 10 12 24" },
    { "33 65 129 257 513", "max", "63 127 255 511", "max-1", "64 128 256 37 97 100 251" },
    { "4x3 3x5 1x7 8x4 2x2 5x6", "2x3x4 3x3x3 1x1x5 5x1x3 2x2x2 3x2x5", "16x16 7x9 33x2 3x40",
      "4x4x4 7x5x3 8x4x2 2x3x17" },
    { "1", "2", "3" },
};

/* Group counts, tried at each local size. They cost no compile. */
static const size_t group_counts[3][6][3] = {
    { { 1 }, { 2 }, { 3 }, { 5 }, { 8 }, { 67 } },
    { { 1, 1 }, { 2, 1 }, { 1, 3 }, { 3, 2 }, { 2, 4 }, { 5, 7 } },
    { { 1, 1, 1 }, { 1, 1, 2 }, { 3, 1, 1 }, { 1, 2, 3 }, { 2, 2, 2 }, { 3, 5, 3 } },
};
static const size_t contended_counts[3][3][3] = {
    { { 8 }, { 33 }, { 64 } },
    { { 4, 2 }, { 3, 11 }, { 8, 8 } },
    { { 2, 2, 2 }, { 3, 3, 5 }, { 4, 4, 4 } },
};
static const size_t offsets[][3] = { { 1, 2, 3 }, { 5, 0, 7 }, { 4099, 33, 1 }, { 70001, 3, 64 } };

/* Above this many items in all, more groups add time and little else. */
#define ENOUGH_ITEMS 4096
#define ONE_SHAPE_ITEMS 32

struct planner {
    const struct test *test;
    const struct shape_options *options;
    uint64_t hash;
    struct local_size *sizes;
    size_t size_count;
    struct request_list list;
};

static struct local_size exactly(size_t items)
{
    return (struct local_size){ .exact = { 1, { items } } };
}

static void add_size(struct planner *p, struct local_size size)
{
    APPEND(p->sizes, p->size_count, size);
}

/* Bends a size of the profile to what the test accepts. */
static struct local_size fit(const struct test *test, struct local_size size)
{
    bool powers = test->shapes & SHAPE_POWER_OF_TWO;

    /* The test has no room for one item more or less. */
    if (size.kind != LOCAL_EXACT && test->max_items && test->max_items == test->min_items)
        return exactly(test->max_items);
    if (size.kind != LOCAL_EXACT) {
        size.adjust = powers ? 0 : size.adjust;
        return size;
    }
    if (!(test->shapes & SHAPE_DIMS))
        size = exactly(extent_items(&size.exact));
    for (unsigned d = 0; powers && d < size.exact.dims; d++)
        while (size.exact.at[d] & (size.exact.at[d] - 1))
            size.exact.at[d]++;
    size_t items = extent_items(&size.exact);
    if (items < test->min_items)
        return exactly(test->min_items);
    if (test->max_items && items > test->max_items)
        return exactly(test->max_items -
                       (powers || test->max_items <= MAX(test->min_items, 1) ? 0 : items % 2));
    return size;
}

static void add_fitted(struct planner *p, const char *spelling)
{
    struct local_size size;

    local_size_parse(spelling, &size);
    size = fit(p->test, size);
    if ((p->test->shapes & SHAPE_COLUMN) && size.kind == LOCAL_EXACT)
        size.exact = (struct extent){ 2, { 1, extent_items(&size.exact) } };
    for (size_t i = 0; i < p->size_count; i++)
        if (strcmp(spell_local_size(&size).text, spell_local_size(&p->sizes[i]).text) == 0)
            return;
    add_size(p, size);
}

/* Adds one size of the class, or all of them. */
static void add_class(struct planner *p, const char *class, bool all)
{
    char *copy AUTO_FREE = copy_string(class), *cursor = copy, *words[8];
    size_t count = 0;

    for (char *word; (word = next_word(&cursor));)
        words[count++] = word;
    for (size_t i = 0; i < count; i++)
        if (all || i == hash_string(p->hash, class) % count)
            add_fitted(p, words[i]);
}

static void add_profile_sizes(struct planner *p)
{
    enum profile profile = p->options->profile;
    unsigned wanted = p->test->sizes ? p->test->sizes : USUAL_SIZES;

    if (p->test->flags & TEST_OF_ONE_SHAPE) {
        add_size(p, exactly(ONE_SHAPE_ITEMS));
        return;
    }
    if (profile == PROFILE_SMOKE || profile == PROFILE_FULL)
        wanted = profile == PROFILE_SMOKE ? 1 : EVERY_CLASS;
    for (unsigned k = 0; k < wanted; k++) {
        const char *const *classes = strata[k % STRATA];
        size_t count = 1;
        while (count < MOST_CLASSES && classes[count])
            count++;
        if (k / STRATA < count)
            add_class(p, classes[(hash_number(p->hash, k % STRATA) % count + k / STRATA) % count],
                      profile == PROFILE_FULL);
    }
    if (profile != PROFILE_SMOKE && (p->test->shapes & SHAPE_AUTO))
        add_size(p, (struct local_size){ .kind = LOCAL_AUTO });
}

static void add_request(struct planner *p, struct shape_request request, const size_t *groups)
{
    memcpy(request.groups, groups, sizeof request.groups);
    APPEND(p->list.requests, p->list.count, request);
}

static void add_group_counts(struct planner *p, struct shape_request request, size_t most)
{
    unsigned dims = MAX(request.local.exact.dims, 1);
    size_t items =
        request.local.kind == LOCAL_MAX ? ENOUGH_ITEMS / 3 : extent_items(&request.local.exact);

    if (request.global.dims || (p->test->shapes & SHAPE_ONE_GROUP)) {
        add_request(p, request, group_counts[dims - 1][0]);
    } else if (request.local.kind == LOCAL_AUTO) {
        add_request(p, request, (size_t[3]){ 97 });
        add_request(p, request, (size_t[3]){ 360 });
    } else if (p->test->flags & TEST_OF_ONE_SHAPE) {
        add_request(p, request, contended_counts[dims - 1][2]);
    } else if (p->test->flags & TEST_CONTENDED) {
        for (size_t i = 0; i < MIN(most, COUNT(contended_counts[0])); i++)
            add_request(p, request, contended_counts[dims - 1][i]);
    } else if (most == 1) {
        add_request(p, request, group_counts[dims - 1][items > ENOUGH_ITEMS / 3 ? 1 : 2]);
    } else {
        for (size_t i = 0; i < COUNT(group_counts[0]); i++) {
            const size_t *groups = group_counts[dims - 1][i];
            if (i < 3 || items * groups[0] * MAX(groups[1], 1) * MAX(groups[2], 1) <= ENOUGH_ITEMS)
                add_request(p, request, groups);
        }
    }
}

/* They need OpenCL C 2.0, and so may cost a second build. A test of one size is not about shapes.
 */
static bool has_partial_groups(const struct planner *p)
{
    const enum profile profile = p->options->profile;

    return (p->test->shapes & SHAPE_NON_UNIFORM) && profile != PROFILE_SMOKE &&
           (profile == PROFILE_FULL || p->test->sizes != 1 || test_is_modern(p->test));
}

/* An offset costs a compile too, so one size has it in all its cases. */
static void add_profile_requests(struct planner *p, size_t index)
{
    struct shape_request request = { .local = p->sizes[index],
                                     .global = p->options->global,
                                     .offset = p->options->offset };
    unsigned dims = MAX(request.local.exact.dims, 1);
    bool pinned = request.global.dims || request.offset.dims;

    if (!pinned && (p->test->shapes & SHAPE_OFFSET) && (p->hash + index) % 3 == 0) {
        request.offset.dims = dims;
        memcpy(request.offset.at, offsets[hash_number(p->hash, index) % COUNT(offsets)],
               dims * sizeof(size_t));
    }
    add_group_counts(p, request, SIZE_MAX);
    if (!pinned && index < 3 && has_partial_groups(p)) {
        request.non_uniform = true;
        add_request(p, request, group_counts[dims - 1][dims == 1 ? 2 : 4]);
    }
}

static void add_range(struct planner *p, struct size_range range, size_t largest)
{
    struct shape_request request = { .local = range.size,
                                     .global = p->options->global,
                                     .offset = p->options->offset };

    if (!range.last) {
        add_group_counts(p, request, SIZE_MAX);
        return;
    }
    bool all = range.last == MAX_GROUP_ITEMS;
    for (size_t items = range.size.exact.at[0]; items <= (all ? largest : range.last); items++) {
        struct shape shape = shape_1d(items, items);
        request.local = exactly(items);
        if (!all || !shape_refusal(p->test, &shape))
            add_group_counts(p, request, 1);
    }
}

/* With a pinned global size or offset, only local sizes that go with it are of use. */
static void keep_fitting_sizes(struct planner *p)
{
    const struct extent *global = &p->options->global;
    unsigned dims = MAX(global->dims, p->options->offset.dims);
    size_t kept = 0;

    for (size_t i = 0; dims && i < p->size_count; i++) {
        struct shape_request request = { .local = p->sizes[i], .global = *global };
        struct shape shape = request_resolve(&request, 1);
        bool known = !global->dims || !request_is_symbolic(&request);
        if (known && MAX(request.local.exact.dims, 1) == dims && shape_is_uniform(&shape))
            p->sizes[kept++] = p->sizes[i];
    }
    if (dims && !kept)
        p->sizes[kept++] = (struct local_size){ .exact = { dims, { 1, 1, 1 } } };
    if (dims)
        p->size_count = kept;
}

static void keep_quick_shapes(struct planner *p)
{
    size_t kept = 0;

    for (size_t i = 0; i < p->list.count; i++)
        if (is_quick_shape(p->test, &p->list.requests[i], p->options->only_uniform))
            p->list.requests[kept++] = p->list.requests[i];
    p->list.count = kept;
}

/* Expected values hold for one shape. It is run as it is, but for what the user pins. */
static struct request_list own_shape(struct planner *p, size_t largest)
{
    const struct shape shape = p->test->provider->only_shape(p->test);
    struct shape_request own = request_for(&shape);
    struct shape_options options = *p->options;
    struct planner pinned = { .test = p->test, .options = &options };

    options.global = options.global.dims ? options.global : own.global;
    options.offset = options.offset.dims ? options.offset : own.offset;
    for (size_t i = 0; i < options.local.count; i++)
        add_range(&pinned, options.local.ranges[i], MIN(largest, options.global.at[0]));
    if (!options.local.count)
        add_range(&pinned, (struct size_range){ .size = own.local }, largest);
    return pinned.list;
}

struct request_list profile_shapes(const struct test *test, const struct shape_options *options,
                                   size_t largest)
{
    struct planner p = { .test = test, .options = options, .hash = hash_string(0, test->name) };

    if (test->provider->only_shape)
        return own_shape(&p, largest);
    for (size_t i = 0; i < options->local.count; i++)
        add_range(&p, options->local.ranges[i], largest);
    if (options->local.count)
        return p.list;
    if (test->shapes & SHAPE_ABOVE_MAX) {
        add_range(&p, (struct size_range){ .size = { LOCAL_MAX, .adjust = 1 } }, largest);
        return p.list;
    }
    add_profile_sizes(&p);
    keep_fitting_sizes(&p);
    for (size_t i = 0; i < p.size_count; i++)
        add_profile_requests(&p, i);
    if (options->profile == PROFILE_FULL && !options->global.dims && options->offset.dims < 2 &&
        !(test->flags & TEST_OF_ONE_SHAPE))
        add_range(&p, (struct size_range){ exactly(1), MAX_GROUP_ITEMS }, largest);
    if (options->profile == PROFILE_QUICK && !options->global.dims && !options->offset.dims)
        keep_quick_shapes(&p);
    free(p.sizes);
    return p.list;
}
