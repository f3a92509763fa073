#include "suite/core/device.h"

#include "suite/core/outside.h"

static const struct {
    uint64_t bit;
    const char *name;
    bool modern; /* OpenCL C 1.2 has no words for it */
} need_table[] = {
    { NEED_COMPILER, "an online compiler for OpenCL C 1.1 or later", false },
    { NEED_C12, "OpenCL C 1.2", false },
    { NEED_C20, "OpenCL C 2.0 or later", true },
    { NEED_C30, "OpenCL C 3.0", true },
    { NEED_INT64, "64-bit integers", false },
    { NEED_FP64, "double precision", false },
    { NEED_ROUND_TO_NEAREST, "rounding to nearest and infinities", false },
    { NEED_ATOM32, "cl_khr_*_int32_*_atomics", false },
    { NEED_ATOM64, "cl_khr_int64_*_atomics", false },
    { NEED_ACQ_REL, "acquire and release atomics", true },
    { NEED_SEQ_CST, "sequentially consistent atomics", true },
    { NEED_SCOPE_DEVICE, "atomics at device scope", true },
    { NEED_SCOPE_ALL_DEVICES, "atomics at all-devices scope", true },
    { NEED_FENCE_SEQ_CST, "sequentially consistent fences", true },
    { NEED_FENCE_DEVICE, "fences at device scope", true },
    { NEED_GENERIC, "the generic address space", true },
    { NEED_COLLECTIVES, "work-group collective functions", true },
    { NEED_NON_UNIFORM, "non-uniform work-groups", true },
    { NEED_PROGRAM_SCOPE, "program-scope global variables", true },
    { NEED_SUB_GROUPS, "sub-groups", true },
    { NEED_SUB_GROUP_PROGRESS, "independent forward progress of sub-groups", true },
    { NEED_BALLOT, "cl_khr_subgroup_ballot", true },
    { NEED_SHUFFLE, "cl_khr_subgroup_shuffle", true },
    { NEED_SHUFFLE_RELATIVE, "cl_khr_subgroup_shuffle_relative", true },
    { NEED_REQUIRED_SUB_GROUP_SIZE, "a required sub-group size of 8", true },
};

static const struct stated_need {
    uint64_t need;
    const char *name;
} stated_needs[] = {
    { NEED_FP64, "cl_khr_fp64" },
    { NEED_ATOM32, "cl_khr_global_int32_base_atomics" },
    { NEED_ATOM32, "cl_khr_global_int32_extended_atomics" },
    { NEED_ATOM32, "cl_khr_local_int32_base_atomics" },
    { NEED_ATOM32, "cl_khr_local_int32_extended_atomics" },
    { NEED_ATOM64, "cl_khr_int64_base_atomics" },
    { NEED_ATOM64, "cl_khr_int64_extended_atomics" },
    { NEED_BALLOT, "cl_khr_subgroup_ballot" },
    { NEED_SHUFFLE, "cl_khr_subgroup_shuffle" },
    { NEED_SHUFFLE_RELATIVE, "cl_khr_subgroup_shuffle_relative" },
    { NEED_REQUIRED_SUB_GROUP_SIZE, "cl_intel_required_subgroup_size" },
    { NEED_GENERIC, "__opencl_c_generic_address_space" },
    { NEED_COLLECTIVES, "__opencl_c_work_group_collective_functions" },
    { NEED_PROGRAM_SCOPE, "__opencl_c_program_scope_global_variables" },
    { NEED_SUB_GROUPS, "__opencl_c_subgroups" },
};

uint64_t needs_stated_by(const char *words)
{
    uint64_t named = 0, missing = 0;

    for (const struct stated_need *s = stated_needs; s < stated_needs + COUNT(stated_needs); s++)
        *(has_word(words, s->name) ? &named : &missing) |= s->need;
    return named & ~missing;
}

char *words_stating(uint64_t needs)
{
    struct text text = { 0 };

    for (const struct stated_need *s = stated_needs; s < stated_needs + COUNT(stated_needs); s++)
        if (needs & s->need)
            text_printf(&text, " %s", s->name);
    return text_take(&text);
}

const char *type_name(enum type type)
{
    static const char *const names[] = { "void", "char", "uchar", "short", "ushort", "int",
                                         "uint", "long", "ulong", "float", "double", "half" };
    return names[type];
}

uint64_t test_needs(const struct test *test)
{
    uint64_t needs = test->needs | NEED_COMPILER;

    if (test->type == I64 || test->type == U64)
        needs |= NEED_INT64;
    if (test->type == F64)
        needs |= NEED_FP64;
    return needs;
}

json_t *needs_to_json(uint64_t needs)
{
    json_t *names = json_array();

    for (size_t i = 0; i < COUNT(need_table); i++)
        if (needs & need_table[i].bit)
            json_array_append_new(names, json_string(need_table[i].name));
    return names;
}

char *missing_needs(const struct device *device, uint64_t needs)
{
    struct text text = { 0 };

    for (size_t i = 0; i < COUNT(need_table); i++)
        if (needs & ~device->has & need_table[i].bit)
            text_printf(&text, "%s%s", text.length ? ", " : "needs ", need_table[i].name);
    return text.data;
}

char *test_refusal(const struct test *test, const struct device *device)
{
    char *missing = missing_needs(device, test_needs(test));

    if (missing || !test->outside || !test->outside->refusal)
        return missing;
    return test->outside->refusal(test, device);
}

char *device_refusal(const struct device *device, const struct shape *shape)
{
    if (shape->group_items > device->max_group_items)
        return format_string("the device's limit is %zu items a group", device->max_group_items);
    for (unsigned d = 0; d < shape->dims; d++)
        if (shape->local[d] > device->max_sizes[d])
            return format_string("the device's limit in dimension %u is %zu items", d,
                                 device->max_sizes[d]);
    return missing_needs(device, shape_is_uniform(shape) ? 0 : NEED_NON_UNIFORM);
}

bool test_is_modern(const struct test *test)
{
    for (size_t i = 0; i < COUNT(need_table); i++)
        if (need_table[i].modern && (test->needs & need_table[i].bit))
            return true;
    return test->flags & TEST_FROM_C30;
}

char *build_options(const struct test *test, const struct device *device, const struct shape *shape,
                    const char *extra)
{
    unsigned language = test_is_modern(test) || !shape_is_uniform(shape)
                            ? device->language
                            : MIN(device->language, 120);
    bool chosen = (test->defines && strstr(test->defines, "-cl-std=")) ||
                  (extra && strstr(extra, "-cl-std="));
    struct text text = { 0 };

    if (!chosen)
        text_printf(&text, " -cl-std=CL%u.%u", language / 100, language / 10 % 10);
    if (test->type != NO_TYPE)
        text_printf(&text, " -DT=%s", type_name(test->type));
    if ((test->flags & TEST_WAITS) && device->cpu && !device->gpu)
        text_add(&text, " -DUNBOUNDED");
    if (test->defines && *test->defines)
        text_printf(&text, " %s", test->defines);
    if (extra && *extra)
        text_printf(&text, " %s", extra);
    char *options = copy_string(text_string(&text) + 1);
    text_free(&text);
    return options;
}

json_t *device_to_json(const struct device *device)
{
    json_t *object = json_object(), *sizes = json_array();

    json_set_string(object, "id", device->id);
    json_set_string(object, "platform", device->platform);
    json_set_string(object, "name", device->name);
    json_set_string(object, "driver", device->driver);
    json_set_string(object, "version", device->version);
    json_set_string(object, "build", device->build);
    json_set_string(object, "extensions", device->extensions);
    json_set_count(object, "platform_index", device->platform_index);
    json_set_count(object, "device_index", device->device_index);
    json_object_set_new(object, "cpu", json_boolean(device->cpu));
    json_object_set_new(object, "gpu", json_boolean(device->gpu));
    json_set_count(object, "language", device->language);
    json_object_set_new(object, "capabilities", needs_to_json(device->has));
    json_set_count(object, "max_group_items", device->max_group_items);
    for (unsigned d = 0; d < 3; d++)
        json_array_append_new(sizes, json_integer((json_int_t)device->max_sizes[d]));
    json_object_set_new(object, "max_sizes", sizes);
    json_set_count(object, "local_memory", device->local_memory);
    json_set_count(object, "max_buffer", device->max_buffer);
    json_set_count(object, "alignment", device->alignment);
    return object;
}

static char *get_line(const json_t *object, const char *key)
{
    const char *string = json_get_string(object, key);
    return clean_line(string ? string : "");
}

struct device device_from_json(const json_t *object)
{
    const json_t *sizes = json_object_get(object, "max_sizes");
    const json_t *capabilities = json_object_get(object, "capabilities");
    struct device device = {
        .platform = get_line(object, "platform"),
        .name = get_line(object, "name"),
        .driver = get_line(object, "driver"),
        .version = get_line(object, "version"),
        .build = get_line(object, "build"),
        .extensions = get_line(object, "extensions"),
        .platform_index = (unsigned)json_get_count(object, "platform_index"),
        .device_index = (unsigned)json_get_count(object, "device_index"),
        .cpu = json_is_true(json_object_get(object, "cpu")),
        .gpu = json_is_true(json_object_get(object, "gpu")),
        .language = (unsigned)json_get_count(object, "language"),
        .max_group_items = (size_t)json_get_count(object, "max_group_items"),
        .local_memory = (size_t)json_get_count(object, "local_memory"),
        .max_buffer = (size_t)json_get_count(object, "max_buffer"),
        .alignment = (size_t)json_get_count(object, "alignment"),
    };
    const char *id = json_get_string(object, "id");

    if (id)
        snprintf(device.id, sizeof device.id, "%.*s", (int)strspn(id, "0123456789:"), id);
    for (unsigned d = 0; d < 3; d++)
        device.max_sizes[d] = (size_t)json_integer_value(json_array_get(sizes, d));
    for (size_t i = 0; i < json_array_size(capabilities); i++)
        for (size_t n = 0; n < COUNT(need_table); n++)
            if (same_string(json_string_value(json_array_get(capabilities, i)), need_table[n].name))
                device.has |= need_table[n].bit;
    return device;
}

void device_free(struct device *device)
{
    free(device->platform);
    free(device->name);
    free(device->driver);
    free(device->version);
    free(device->extensions);
    free(device->build);
    free(device->library);
    *device = (struct device){ 0 };
}

char *device_label(const struct device *device)
{
    return format_string("%s (%s %s)", device->id, device->name, device->driver);
}
