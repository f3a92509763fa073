/* The devices that the loader shows to this process. */
#include "reference/image.h"
#include "suite/runtime/api.h"

#define MAX_HANDLES 64

/* A device while it is asked about itself. */
struct asking {
    cl_device_id id;
    unsigned version;
    bool has_compiler;
    struct text failures;
};

/* Any other query may be one that this version of OpenCL, or this driver, does not know. */
static bool must_answer(const struct asking *a, cl_device_info what)
{
    switch (what) {
    case CL_DEVICE_OPENCL_C_VERSION:
        return a->has_compiler && a->version >= 110;
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    case CL_DEVICE_OPENCL_C_FEATURES:
        return a->has_compiler && a->version >= 300;
    case CL_DEVICE_LINKER_AVAILABLE:
        return a->version >= 120;
    case CL_DEVICE_SVM_CAPABILITIES:
        return a->version >= 200;
    case CL_DEVICE_IL_VERSION:
        return a->version >= 210;
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
        return a->version >= 300;
    default: /* those of OpenCL 1.0 */
        return what >= CL_DEVICE_TYPE && what <= CL_DEVICE_PLATFORM;
    }
}

static void note_failure(struct asking *a, const char *call, const char *name, cl_int code)
{
    char *failure AUTO_FREE =
        format_string("%s for %s returned %s (%d)", call, name, cl_error_name(code), code);

    if (!strstr(text_string(&a->failures), failure))
        text_printf(&a->failures, "%s%s", a->failures.length ? "; " : "", failure);
}

/* Zeroed past its end, and empty if there is no answer. To be freed. */
static void *query(struct asking *a, cl_device_info what, const char *name, size_t *size)
{
    cl_int code = clGetDeviceInfo(a->id, what, 0, NULL, size);

    *size = code == CL_SUCCESS ? *size : 0;
    void *value = allocate(*size + 3 * sizeof(cl_ulong), 1);
    if (*size && (code = clGetDeviceInfo(a->id, what, *size, value, NULL)) != CL_SUCCESS) {
        memset(value, 0, *size);
        *size = 0;
    }
    if (code != CL_SUCCESS &&
        (must_answer(a, what) || code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES))
        note_failure(a, "clGetDeviceInfo", name, code);
    return value;
}

static uint64_t query_number(struct asking *a, cl_device_info what, const char *name)
{
    size_t size;
    void *value AUTO_FREE = query(a, what, name, &size);
    return value_load(size == 4 ? U32 : U64, value, 0);
}

static char *query_string(struct asking *a, cl_device_info what, const char *name)
{
    size_t size;
    char *raw AUTO_FREE = query(a, what, name, &size);

    return clean_line(trim(raw));
}

#define QUERY(a, what, size) query(a, what, #what, size)
#define NUMBER(a, what) query_number(a, what, #what)
#define STRING(a, what) query_string(a, what, #what)

static char *platform_name(struct asking *a, cl_platform_id id)
{
    char name[1024] = "";
    cl_int code = clGetPlatformInfo(id, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);

    if (code != CL_SUCCESS)
        note_failure(a, "clGetPlatformInfo", "CL_PLATFORM_NAME", code);
    return clean_line(trim(name));
}

/* 120 for "OpenCL C 1.2 ...". */
static unsigned version_in(const char *string)
{
    char *end;
    unsigned long major = strtoul(string + strcspn(string, "0123456789"), &end, 10);

    return (unsigned)(100 * major + (*end == '.' ? 10 * strtoul(end + 1, NULL, 10) : 0));
}

static unsigned query_language(struct asking *a)
{
    const unsigned version = a->version;
    char *stated AUTO_FREE = STRING(a, CL_DEVICE_OPENCL_C_VERSION);
    unsigned language = version_in(stated);
    size_t size = 0;
    cl_name_version *all AUTO_FREE =
        version >= 300 ? QUERY(a, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size) : NULL;

    for (size_t i = 0; i < size / sizeof *all; i++)
        language = MAX(language, 100 * CL_VERSION_MAJOR(all[i].version) +
                                     10 * CL_VERSION_MINOR(all[i].version));
    /* A device with no compiler need state none, and takes what its version of OpenCL has. */
    if (!language)
        language = version / 100 == 2 ? 200 : version;
    return MIN(language, 310);
}

/* What a device says of itself, for the table of capabilities. */
struct claims {
    struct asking *asking;
    const struct device *device;
    bool full_profile;
};

static char *query_features(struct asking *a, unsigned language)
{
    size_t size = 0;
    cl_name_version *stated AUTO_FREE =
        language >= 300 ? QUERY(a, CL_DEVICE_OPENCL_C_FEATURES, &size) : NULL;
    struct text names AUTO(text_free) = { 0 };

    for (size_t i = 0; i < size / sizeof *stated; i++)
        text_printf(&names, "%s%.*s", i ? " " : "", (int)sizeof stated[i].name, stated[i].name);
    return clean_line(text_string(&names));
}

static bool answers(struct asking *a, const struct device_query *q)
{
    size_t size, *answer AUTO_FREE = query(a, q->name, q->spelling, &size);
    const uint64_t number = value_load(size == 4 ? U32 : U64, answer, 0);
    const cl_name_version *versions = (const void *)answer;

    for (size_t i = 0; q->form == QUERY_LISTS && i < size / sizeof *answer; i++)
        if (answer[i] == q->value)
            return true;
    for (size_t i = 0; q->form == QUERY_VERSION && i < size / sizeof *versions; i++)
        if (strncmp(versions[i].name, q->text, sizeof versions[i].name) == 0)
            return versions[i].version >= q->value;
    return q->form == QUERY_BITS       ? (number & q->value) == q->value
           : q->form == QUERY_AT_LEAST ? number >= q->value
           : q->form == QUERY_AT_MOST
               ? number <= q->value
               : q->form == QUERY_SAYS && strstr((const char *)answer, q->text);
}

static bool has_all_words(const char *listed, const char *wanted)
{
    FOR_EACH_WORD(word, wanted)
        if (!has_word(listed, word))
            return false;
    return true;
}

static bool advertises(const struct claims *claims, const struct capability *c)
{
    unsigned language = claims->device->language;

    if (c->core_in && claims->asking->version >= c->core_in && (!c->language || language >= 300))
        return true;
    if (language < c->language || claims->asking->version < c->version)
        return false;
    if ((c->in_2_0 && language == 200) || (c->in_full_profile && claims->full_profile))
        return true;
    bool named = (c->extensions && has_all_words(claims->device->extensions, c->extensions)) ||
                 (c->feature && has_word(claims->device->features, c->feature));
    return (named || (!c->extensions && !c->feature)) &&
           (c->query.form == QUERY_NONE || answers(claims->asking, &c->query));
}

static struct caps query_capabilities(struct asking *a, const struct device *device)
{
    char *profile AUTO_FREE = STRING(a, CL_DEVICE_PROFILE);
    const struct claims claims = { a, device, strcmp(profile, "FULL_PROFILE") == 0 };
    struct caps has = { 0 };

    FOR_EACH_CAPABILITY(c, all_caps())
        if (caps_within(caps_named(c->within), has) && advertises(&claims, c))
            caps_add(&has, c);

    return has;
}

/* ---- Images ---- */

/* For each format and type of image, a bit for each access. */
typedef unsigned format_table[TRIAL_CHANNEL_ORDER_COUNT][TRIAL_CHANNEL_TYPE_COUNT]
                             [TRIAL_IMAGE_TYPE_COUNT];

static void mark_formats(struct asking *a, cl_context context, enum trial_image_type type,
                         enum trial_access access, format_table listed)
{
    static const cl_mem_flags flags[] = { CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE,
                                          CL_MEM_KERNEL_READ_AND_WRITE };
    const cl_uint its_type = image_types[type].constant.value;
    cl_uint count = 0;
    cl_int code = clGetSupportedImageFormats(context, flags[access], its_type, 0, NULL, &count);
    cl_image_format *formats AUTO_FREE = allocate(code ? 0 : count, sizeof *formats);

    if (!code && count)
        code = clGetSupportedImageFormats(context, flags[access], its_type, count, formats, NULL);
    if (code)
        note_failure(a, "clGetSupportedImageFormats", image_types[type].name, code);
    for (const cl_image_format *f = formats; !code && f < formats + count; f++)
        for (size_t o = 0; o < TRIAL_CHANNEL_ORDER_COUNT; o++)
            for (size_t c = 0; c < TRIAL_CHANNEL_TYPE_COUNT; c++)
                if (channel_orders[o].constant.value == f->image_channel_order &&
                    channel_types[c].constant.value == f->image_channel_data_type)
                    listed[o][c][type] |= 1U << access;
}

/* NULL if there is no context to ask. A worker then says why it has none. */
static char *query_formats(struct asking *a, cl_platform_id platform, const struct device *device)
{
    static const unsigned none[TRIAL_IMAGE_TYPE_COUNT];
    const cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                                 (cl_context_properties)platform, 0 };
    const enum trial_access accesses = caps_within(caps_named("read-write-images"), device->has)
                                           ? TRIAL_ACCESS_COUNT
                                           : TRIAL_READ_AND_WRITE;
    cl_context context = clCreateContext(properties, 1, &a->id, NULL, NULL, NULL);
    format_table listed = { { { 0 } } };
    struct text words = { 0 };

    if (!context)
        return NULL;
    for (enum trial_image_type type = 0; type < TRIAL_IMAGE_TYPE_COUNT; type++)
        for (enum trial_access access = 0; access < accesses; access++)
            mark_formats(a, context, type, access, listed);
    clReleaseContext(context);
    for (struct trial_image i = { 0 }; i.order < TRIAL_CHANNEL_ORDER_COUNT; i.order++) {
        for (i.channel_type = 0; i.channel_type < TRIAL_CHANNEL_TYPE_COUNT; i.channel_type++) {
            if (memcmp(listed[i.order][i.channel_type], none, sizeof none) == 0)
                continue;
            char *word AUTO_FREE = formats_word(&i, listed[i.order][i.channel_type]);
            text_printf(&words, "%s%s", words.length ? " " : "", word);
        }
    }
    return text_take(&words);
}

static void query_images(struct asking *a, cl_platform_id platform, struct device *device)
{
#define IMAGE_LIMIT(name, member, query, ...)                                                      \
    device->member = (size_t)MIN(NUMBER(a, CL_DEVICE_##query), INT32_MAX);
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
    device->image_formats = query_formats(a, platform, device);
}

/* ---- Devices ---- */

static struct device query_device(cl_platform_id platform, cl_device_id id)
{
    struct asking asking = { .id = id }, *a = &asking;
    char *version = STRING(a, CL_DEVICE_VERSION);

    a->version = version_in(version);
    a->has_compiler = NUMBER(a, CL_DEVICE_COMPILER_AVAILABLE);
    uint64_t type = NUMBER(a, CL_DEVICE_TYPE);
    struct device device = {
        .platform = platform_name(a, platform),
        .name = STRING(a, CL_DEVICE_NAME),
        .driver = STRING(a, CL_DRIVER_VERSION),
        .version = version,
        .extensions = STRING(a, CL_DEVICE_EXTENSIONS),
        .il_versions = STRING(a, CL_DEVICE_IL_VERSION),
        .address_bits = (unsigned)NUMBER(a, CL_DEVICE_ADDRESS_BITS),
        .compute_units = (unsigned)NUMBER(a, CL_DEVICE_MAX_COMPUTE_UNITS),
        .images = NUMBER(a, CL_DEVICE_IMAGE_SUPPORT),
        .cpu = type & CL_DEVICE_TYPE_CPU,
        .gpu = type & CL_DEVICE_TYPE_GPU,
        .max_group_items = (size_t)NUMBER(a, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .local_memory = (size_t)NUMBER(a, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer = (size_t)MIN(NUMBER(a, CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX),
        .alignment = (size_t)NUMBER(a, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
        .parameter_bytes = (size_t)NUMBER(a, CL_DEVICE_MAX_PARAMETER_SIZE),
        .constant_arguments = (size_t)NUMBER(a, CL_DEVICE_MAX_CONSTANT_ARGS),
        .constant_bytes = (size_t)MIN(NUMBER(a, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), INT32_MAX),
        /* No test needs more than the full profile has. */
        .printf_bytes = (size_t)MIN(NUMBER(a, CL_DEVICE_PRINTF_BUFFER_SIZE), 4096),
        .unavailable = !NUMBER(a, CL_DEVICE_AVAILABLE),
        .other_byte_order =
            !NUMBER(a, CL_DEVICE_ENDIAN_LITTLE) != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__),
    };
    size_t size;
    size_t *sizes AUTO_FREE = QUERY(a, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);

    memcpy(device.max_sizes, sizes, sizeof device.max_sizes);
    device.language = query_language(a);
    device.features = query_features(a, device.language);
    device.has = query_capabilities(a, &device);
    if (caps_within(caps_named("images"), device.has) && !device.unavailable)
        query_images(a, platform, &device);
    device.unanswered = a->failures.data;
    return device;
}

static bool get_platforms(cl_platform_id *ids, cl_uint *count, struct result *result)
{
    *count = 0;
    cl_int code = clGetPlatformIDs(MAX_HANDLES, ids, count);
    *count = code == CL_SUCCESS ? MIN(*count, MAX_HANDLES) : 0;
    return code == CL_PLATFORM_NOT_FOUND_KHR || cl_ok(code, "clGetPlatformIDs", result);
}

static bool get_devices(cl_platform_id platform, cl_device_id *ids, cl_uint *count,
                        struct result *result)
{
    *count = 0;
    cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_HANDLES, ids, count);
    *count = code == CL_SUCCESS ? MIN(*count, MAX_HANDLES) : 0;
    return code == CL_DEVICE_NOT_FOUND || cl_ok(code, "clGetDeviceIDs", result);
}

bool list_devices(json_t *listing, struct result *result)
{
    cl_platform_id platforms[MAX_HANDLES];
    cl_device_id ids[MAX_HANDLES];
    cl_uint platform_count, count;
    json_t *devices = json_array();

    json_object_set_new(listing, "devices", devices);
    if (!get_platforms(platforms, &platform_count, result))
        return false;
    json_set_count(listing, "platforms", platform_count);
    for (cl_uint p = 0; p < platform_count; p++) {
        if (!get_devices(platforms[p], ids, &count, result))
            return false;
        for (cl_uint d = 0; d < count; d++) {
            struct device device AUTO(device_free) = query_device(platforms[p], ids[d]);
            device.platform_index = p;
            device.device_index = d;
            json_array_append_new(devices, device_to_json(&device));
        }
    }
    return true;
}

bool find_device(const struct device *device, cl_platform_id *platform, cl_device_id *id,
                 struct result *result)
{
    cl_platform_id platforms[MAX_HANDLES];
    cl_device_id ids[MAX_HANDLES];
    cl_uint count;

    if (!get_platforms(platforms, &count, result))
        return false;
    if (device->platform_index >= count)
        return cl_ok(CL_DEVICE_NOT_FOUND, "clGetPlatformIDs", result);
    *platform = platforms[device->platform_index];
    if (!get_devices(*platform, ids, &count, result))
        return false;
    if (device->device_index >= count)
        return cl_ok(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs", result);
    *id = ids[device->device_index];
    return true;
}
