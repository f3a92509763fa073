#include "suite/runtime/devices.h"

#define MAX_HANDLES 64

/* Zeroed past its end, and empty if the device does not know the query. To be freed. */
static void *query(cl_device_id id, cl_device_info what, size_t *size)
{
    if (clGetDeviceInfo(id, what, 0, NULL, size) != CL_SUCCESS)
        *size = 0;
    void *value = allocate(*size + 3 * sizeof(cl_ulong), 1);
    if (*size && clGetDeviceInfo(id, what, *size, value, NULL) != CL_SUCCESS)
        *size = 0;
    return value;
}

static uint64_t query_number(cl_device_id id, cl_device_info what)
{
    size_t size;
    void *value = query(id, what, &size);
    uint64_t number = value_load(size == 4 ? U32 : U64, value, 0);

    free(value);
    return number;
}

static char *query_string(cl_device_id id, cl_device_info what)
{
    size_t size;
    char *raw = query(id, what, &size), *string = clean_line(trim(raw));

    free(raw);
    return string;
}

static char *platform_name(cl_platform_id id)
{
    char name[1024] = "";

    clGetPlatformInfo(id, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
    return clean_line(trim(name));
}

/* 120 for "OpenCL C 1.2 ...". */
static unsigned version_in(const char *string)
{
    char *end;
    unsigned long major = strtoul(string + strcspn(string, "0123456789"), &end, 10);

    return (unsigned)(100 * major + (*end == '.' ? 10 * strtoul(end + 1, NULL, 10) : 0));
}

static unsigned query_language(cl_device_id id, unsigned version)
{
    char *stated = query_string(id, CL_DEVICE_OPENCL_C_VERSION);
    unsigned language = version_in(stated);
    size_t size = 0;
    cl_name_version *all =
        version >= 300 ? query(id, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size) : NULL;

    for (size_t i = 0; i < size / sizeof *all; i++)
        language = MAX(language, 100 * CL_VERSION_MAJOR(all[i].version) +
                                     10 * CL_VERSION_MINOR(all[i].version));
    free(all);
    free(stated);
    /* A device with no compiler need state none, and takes what its version of OpenCL has. */
    if (!language)
        language = version / 100 == 2 ? 200 : version;
    return MIN(language, 310);
}

/* What a device says of itself, for the table of capabilities. */
struct claims {
    cl_device_id id;
    const struct device *device;
    unsigned version;
    bool full_profile;
};

static char *query_features(cl_device_id id, unsigned language)
{
    size_t size = 0;
    cl_name_version *stated =
        language >= 300 ? query(id, CL_DEVICE_OPENCL_C_FEATURES, &size) : NULL;
    struct text names = { 0 };

    for (size_t i = 0; i < size / sizeof *stated; i++)
        text_printf(&names, "%s%.*s", i ? " " : "", (int)sizeof stated[i].name, stated[i].name);
    char *line = clean_line(text_string(&names));
    text_free(&names);
    free(stated);
    return line;
}

static bool answers(cl_device_id id, const struct device_query *q)
{
    size_t size;
    bool found = false;

    if (q->form == QUERY_AT_LEAST || q->form == QUERY_AT_MOST)
        return q->form == QUERY_AT_LEAST ? query_number(id, q->name) >= q->value
                                         : query_number(id, q->name) <= q->value;
    if (q->form == QUERY_NONE || q->form == QUERY_BITS)
        return q->form == QUERY_NONE || (query_number(id, q->name) & q->value) == q->value;
    size_t *answer = query(id, q->name, &size);
    for (size_t i = 0; q->form == QUERY_LISTS && i < size / sizeof *answer; i++)
        found |= answer[i] == q->value;
    found |= q->form == QUERY_SAYS && strstr((const char *)answer, q->text);
    free(answer);
    return found;
}

static bool has_all_words(const char *listed, const char *wanted)
{
    char *copy = copy_string(wanted), *cursor = copy;
    bool all = true;

    for (const char *word; (word = next_word(&cursor));)
        all &= has_word(listed, word);
    free(copy);
    return all;
}

static bool advertises(const struct claims *claims, const struct capability *c)
{
    unsigned language = claims->device->language;

    if (c->core_in && claims->version >= c->core_in && (!c->language || language >= 300))
        return true;
    if (language < c->language || claims->version < c->version)
        return false;
    if ((c->in_2_0 && language == 200) || (c->in_full_profile && claims->full_profile))
        return true;
    bool named = (c->extensions && has_all_words(claims->device->extensions, c->extensions)) ||
                 (c->feature && has_word(claims->device->features, c->feature));
    return (named || (!c->extensions && !c->feature)) && answers(claims->id, &c->query);
}

static uint64_t query_capabilities(cl_device_id id, const struct device *device)
{
    char *profile = query_string(id, CL_DEVICE_PROFILE);
    const struct claims claims = { id, device, version_in(device->version),
                                   strcmp(profile, "FULL_PROFILE") == 0 };
    uint64_t has = 0;

    FOR_EACH_CAPABILITY(c, ALL_CAPABILITIES)
        if (!(c->within & ~has) && advertises(&claims, c))
            has |= capability_bit(c);

    free(profile);
    return has;
}

static struct device query_device(cl_platform_id platform, cl_device_id id)
{
    uint64_t type = query_number(id, CL_DEVICE_TYPE);
    struct device device = {
        .platform = platform_name(platform),
        .name = query_string(id, CL_DEVICE_NAME),
        .driver = query_string(id, CL_DRIVER_VERSION),
        .version = query_string(id, CL_DEVICE_VERSION),
        .extensions = query_string(id, CL_DEVICE_EXTENSIONS),
        .il_versions = query_string(id, CL_DEVICE_IL_VERSION),
        .address_bits = (unsigned)query_number(id, CL_DEVICE_ADDRESS_BITS),
        .images = query_number(id, CL_DEVICE_IMAGE_SUPPORT),
        .cpu = type & CL_DEVICE_TYPE_CPU,
        .gpu = type & CL_DEVICE_TYPE_GPU,
        .max_group_items = (size_t)query_number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .local_memory = (size_t)query_number(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer = (size_t)MIN(query_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX),
        .alignment = (size_t)query_number(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
        .parameter_bytes = (size_t)query_number(id, CL_DEVICE_MAX_PARAMETER_SIZE),
        .constant_arguments = (size_t)query_number(id, CL_DEVICE_MAX_CONSTANT_ARGS),
        .constant_bytes =
            (size_t)MIN(query_number(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), INT32_MAX),
        .unavailable = !query_number(id, CL_DEVICE_AVAILABLE),
        .other_byte_order =
            !query_number(id, CL_DEVICE_ENDIAN_LITTLE) != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__),
    };
    size_t size;
    size_t *sizes = query(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);

    memcpy(device.max_sizes, sizes, sizeof device.max_sizes);
    free(sizes);
    device.language = query_language(id, version_in(device.version));
    device.features = query_features(id, device.language);
    device.has = query_capabilities(id, &device);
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
            struct device device = query_device(platforms[p], ids[d]);
            device.platform_index = p;
            device.device_index = d;
            json_array_append_new(devices, device_to_json(&device));
            device_free(&device);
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
