#include "suite/case/shape.h"

#include "suite/base/random.h"

#include <errno.h>
#include <strings.h>

const char *extent_parse(const char *string, size_t lowest, size_t highest, struct extent *extent)
{
    *extent = (struct extent){ 0 };
    for (;;) {
        char *end;
        if (*string < '0' || *string > '9')
            return "expected a size such as 7 or 4x3x2";
        if (extent->dims == 3)
            return "there are at most three dimensions";
        errno = 0;
        unsigned long long number = strtoull(string, &end, 10);
        if (number < lowest)
            return "a size must be at least 1";
        if (number > highest || errno)
            return highest == SIZE_MAX     ? "it does not fit a size_t"
                   : highest == MAX_EXTENT ? "the limit is 2147483647 items in a dimension"
                                           : "the limit is 65536 items";
        extent->at[extent->dims++] = (size_t)number;
        if (!*end)
            return NULL;
        string = *end == 'x' || *end == 'X' ? end + 1 : "";
    }
}

size_t extent_items(const struct extent *extent)
{
    size_t items = 1;

    for (unsigned d = 0; d < extent->dims; d++)
        if (__builtin_mul_overflow(items, extent->at[d], &items))
            return SIZE_MAX;
    return items;
}

const char *global_size_parse(const char *string, struct extent *extent)
{
    const char *problem = extent_parse(string, 1, MAX_EXTENT, extent);
    return !problem && extent_items(extent) == SIZE_MAX ? "it does not fit a size_t" : problem;
}

static const struct {
    const char *name;
    enum size_kind kind;
    int adjust;
} symbols[] = {
    { "max", LOCAL_MAX, 0 },
    { "max-1", LOCAL_MAX, -1 },
    { "max+1", LOCAL_MAX, 1 },
    { "multiple", LOCAL_MULTIPLE, 0 },
    { "multiple-1", LOCAL_MULTIPLE, -1 },
    { "multiple+1", LOCAL_MULTIPLE, 1 },
    { "auto", LOCAL_AUTO, 0 },
};

const char *local_size_parse(const char *string, struct local_size *size)
{
    *size = (struct local_size){ .kind = LOCAL_EXACT };
    for (size_t i = 0; i < COUNT(symbols); i++) {
        if (strcasecmp(string, symbols[i].name) == 0) {
            size->kind = symbols[i].kind;
            size->adjust = symbols[i].adjust;
            return NULL;
        }
    }
    const char *problem = extent_parse(string, 1, MAX_GROUP_ITEMS, &size->exact);
    if (!problem && extent_items(&size->exact) > MAX_GROUP_ITEMS)
        return "the limit is 65536 items";
    return problem;
}

static const char *range_parse(char *string, struct size_range *range)
{
    char *dash = *string >= '0' && *string <= '9' ? strchr(string, '-') : NULL;
    struct extent last;

    if (strcasecmp(string, "all") == 0) {
        *range = (struct size_range){ .size.exact = { 1, { 1 } }, .last = MAX_GROUP_ITEMS };
        return NULL;
    }
    if (dash)
        *dash = '\0';
    const char *problem = local_size_parse(string, &range->size);
    if (problem || !dash)
        return problem;
    problem = extent_parse(dash + 1, 1, MAX_GROUP_ITEMS, &last);
    if (problem)
        return problem;
    if (last.dims != 1 || range->size.exact.dims != 1 || last.at[0] < range->size.exact.at[0])
        return "a range goes upward in one dimension, such as 1-64";
    range->last = last.at[0];
    return NULL;
}

const char *size_list_parse(const char *string, struct size_list *list)
{
    FOR_EACH_FIELD(field, string, ',') {
        struct size_range range = { 0 };
        const char *problem = range_parse(trim(field), &range);
        if (problem)
            return problem;
        APPEND(list->ranges, list->count, range);
    }
    return NULL;
}

struct spelling spell_sizes(unsigned dims, const size_t *sizes)
{
    struct spelling spelling = { "" };
    size_t at = 0;

    for (unsigned d = 0; d < dims; d++)
        at += (size_t)snprintf(spelling.text + at, sizeof spelling.text - at, "%s%zu", d ? "x" : "",
                               sizes[d]);
    return spelling;
}

struct spelling spell_local_size(const struct local_size *size)
{
    struct spelling spelling = spell_sizes(size->exact.dims, size->exact.at);

    for (size_t i = 0; i < COUNT(symbols); i++)
        if (symbols[i].kind == size->kind && symbols[i].adjust == size->adjust)
            snprintf(spelling.text, sizeof spelling.text, "%s", symbols[i].name);
    return spelling;
}

uint64_t hash_size_list(uint64_t hash, const struct size_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        hash = hash_number(hash_string(hash, spell_local_size(&list->ranges[i].size).text),
                           list->ranges[i].last);
    return hash;
}

struct spelling spell_local(const struct shape *shape)
{
    return shape->automatic ? (struct spelling){ "auto" } : spell_sizes(shape->dims, shape->local);
}

size_t shape_groups_along(const struct shape *shape, unsigned d)
{
    return (shape->global[d] + shape->local[d] - 1) / shape->local[d];
}

void shape_complete(struct shape *shape)
{
    shape->items = shape->groups = shape->group_items = 1;
    for (unsigned d = 0; d < 3; d++) {
        if (d >= shape->dims) {
            shape->global[d] = 1;
            shape->offset[d] = 0;
        }
        if (d >= shape->dims || shape->automatic)
            shape->local[d] = 1;
        shape->items *= shape->global[d];
        shape->group_items *= shape->local[d];
        shape->groups *= shape_groups_along(shape, d);
    }
}

struct shape shape_1d(size_t local, size_t global)
{
    struct shape shape = { .dims = 1, .local = { local }, .global = { global } };

    shape_complete(&shape);
    return shape;
}

bool shape_is_uniform(const struct shape *shape)
{
    return shape->groups * shape->group_items == shape->items;
}

bool shape_has_offset(const struct shape *shape)
{
    return shape->offset[0] || shape->offset[1] || shape->offset[2];
}

struct group shape_group(const struct shape *shape, size_t index)
{
    struct group g = { .index = index, .first = shape->items };
    size_t start[3];

    if (index >= shape->groups)
        return g;
    for (unsigned d = 0; d < 3; d++) {
        g.id[d] = index % shape_groups_along(shape, d);
        index /= shape_groups_along(shape, d);
        start[d] = g.id[d] * shape->local[d];
        g.size[d] = MIN(shape->local[d], shape->global[d] - start[d]);
    }
    g.items = g.size[0] * g.size[1] * g.size[2];
    g.first = (start[2] * shape->global[1] + start[1] * g.size[2]) * shape->global[0] +
              start[0] * g.size[1] * g.size[2];
    return g;
}

struct group shape_find_slot(const struct shape *shape, size_t slot)
{
    size_t low = 0, high = shape->groups;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (shape_group(shape, middle).first <= slot)
            low = middle;
        else
            high = middle;
    }
    return shape_group(shape, low);
}

bool request_is_symbolic(const struct shape_request *request)
{
    return request->local.kind == LOCAL_MAX || request->local.kind == LOCAL_MULTIPLE;
}

struct shape request_resolve(const struct shape_request *request, size_t items)
{
    struct shape shape = { .automatic = request->local.kind == LOCAL_AUTO, .local = { 1, 1, 1 } };

    shape.dims = MAX(MAX(request->local.exact.dims, request->global.dims), 1);
    if (request_is_symbolic(request))
        shape.local[0] = items;
    for (unsigned d = 0; d < shape.dims; d++) {
        if (d < request->local.exact.dims)
            shape.local[d] = request->local.exact.at[d];
        shape.global[d] = shape.local[d] * MAX(request->groups[d], 1);
        if (request->non_uniform)
            shape.global[d] -= shape.local[d] / 2;
        if (d < request->global.dims)
            shape.global[d] = request->global.at[d];
        shape.offset[d] = request->offset.at[d];
    }
    shape_complete(&shape);
    return shape;
}

struct shape_request request_for(const struct shape *shape)
{
    struct shape_request request = { .local.kind = shape->automatic ? LOCAL_AUTO : LOCAL_EXACT };

    request.local.exact.dims = shape->automatic ? 0 : shape->dims;
    request.global.dims = request.offset.dims = shape->dims;
    memcpy(request.local.exact.at, shape->local, sizeof shape->local);
    memcpy(request.global.at, shape->global, sizeof shape->global);
    memcpy(request.offset.at, shape->offset, sizeof shape->offset);
    return request;
}

const char *shape_refusal(const struct test *test, const struct shape *shape)
{
    size_t items = shape->group_items;

    if (shape->dims > 1 && !(test->shapes & SHAPE_DIMS))
        return "the test takes only one dimension";
    if (shape_has_offset(shape) && !(test->shapes & SHAPE_OFFSET))
        return "the test takes no global offset";
    if (shape->automatic)
        return test->shapes & SHAPE_AUTO ? NULL : "the test must know its local size";
    if (!shape_is_uniform(shape) && !(test->shapes & SHAPE_NON_UNIFORM))
        return "the test needs a global size that is a multiple of the local size";
    if (shape->groups > 1 && (test->shapes & SHAPE_ONE_GROUP))
        return "the test takes only one group";
    if ((items & (items - 1)) && (test->shapes & SHAPE_POWER_OF_TWO))
        return "the test takes only groups of 2^n items";
    if (items < test->min_items)
        return "the group is below the test's smallest size";
    if (test->max_items && items > test->max_items)
        return "the group is above the test's largest size";
    return NULL;
}

size_t accepted_below(const struct test *test, size_t items)
{
    while ((test->shapes & SHAPE_POWER_OF_TWO) && (items & (items - 1)))
        items &= items - 1;
    return MAX(items, 1);
}

uint64_t hash_shape(uint64_t hash, const struct shape *shape)
{
    hash = hash_number(hash, shape->dims);
    for (unsigned d = 0; d < shape->dims; d++)
        hash = hash_number(hash_number(hash_number(hash, shape->local[d]), shape->global[d]),
                           shape->offset[d]);
    return hash;
}

/* An offset can be too large for a number of JSON, and is then a string. */
static void set_sizes(json_t *object, const char *key, const size_t *sizes, unsigned dims)
{
    json_t *array = json_array();

    for (unsigned d = 0; d < dims; d++)
        json_array_append_new(array, (uint64_t)sizes[d] >> 53
                                         ? json_string(spell_sizes(1, &sizes[d]).text)
                                         : json_integer((json_int_t)sizes[d]));
    json_object_set_new(object, key, array);
}

static bool get_sizes(const json_t *array, size_t *sizes, unsigned dims, size_t lowest,
                      size_t highest)
{
    for (unsigned d = 0; d < dims; d++) {
        const json_t *number = json_array_get(array, d);
        uint64_t size = (uint64_t)json_integer_value(number);

        if (json_is_string(number) ? !parse_u64(json_string_value(number), &size)
                                   : !json_is_integer(number) || json_integer_value(number) < 0)
            return false;
        if (size < lowest || size > highest)
            return false;
        sizes[d] = (size_t)size;
    }
    return json_is_array(array) && json_array_size(array) == dims;
}

void shape_to_json(const struct shape *shape, json_t *object)
{
    set_sizes(object, "local", shape->local, shape->automatic ? 0 : shape->dims);
    set_sizes(object, "global", shape->global, shape->dims);
    set_sizes(object, "offset", shape->offset, shape->dims);
}

const char *shape_from_json(const json_t *object, struct shape *shape)
{
    const json_t *local = json_object_get(object, "local");
    const json_t *global = json_object_get(object, "global");

    *shape = (struct shape){ .dims = (unsigned)MIN(json_array_size(global), 3) };
    shape->automatic = shape->dims && json_array_size(local) == 0;
    if (!get_sizes(global, shape->global, shape->dims, 1, INT32_MAX) ||
        !get_sizes(local, shape->local, shape->automatic ? 0 : shape->dims, 1, INT32_MAX) ||
        !get_sizes(json_object_get(object, "offset"), shape->offset, shape->dims, 0, SIZE_MAX))
        return "\"local\", \"global\" and \"offset\" must be lists of up to three sizes";
    shape_complete(shape);
    return NULL;
}
