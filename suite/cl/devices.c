#include "suite/cl/devices.h"

#define MAX_HANDLES 64
/* From cl_intel_required_subgroup_size; older headers lack it. */
#define DEVICE_SUB_GROUP_SIZES 0x4108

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
    return MIN(language, 300);
}

static uint64_t features_of_3_0(cl_device_id id)
{
    uint64_t memory = query_number(id, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
    uint64_t fence = query_number(id, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
    uint64_t has = NEED_C20 | NEED_C30;
    size_t size;
    cl_name_version *stated = query(id, CL_DEVICE_OPENCL_C_FEATURES, &size);

    for (size_t i = 0; i < size / sizeof *stated; i++) {
        stated[i].name[sizeof stated[i].name - 1] = '\0';
        has |= needs_stated_by(stated[i].name);
    }
    free(stated);
    has |= memory & CL_DEVICE_ATOMIC_ORDER_ACQ_REL ? NEED_ACQ_REL : 0;
    has |= memory & CL_DEVICE_ATOMIC_ORDER_SEQ_CST ? NEED_SEQ_CST : 0;
    has |= memory & CL_DEVICE_ATOMIC_SCOPE_DEVICE ? NEED_SCOPE_DEVICE : 0;
    has |= memory & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES ? NEED_SCOPE_ALL_DEVICES : 0;
    has |= fence & CL_DEVICE_ATOMIC_ORDER_SEQ_CST ? NEED_FENCE_SEQ_CST : 0;
    has |= fence & CL_DEVICE_ATOMIC_SCOPE_DEVICE ? NEED_FENCE_DEVICE : 0;
    has |= query_number(id, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) ? NEED_NON_UNIFORM : 0;
    return has;
}

static bool offers_sub_groups_of_8(cl_device_id id)
{
    size_t size;
    size_t *sizes = query(id, DEVICE_SUB_GROUP_SIZES, &size);
    bool found = false;

    for (size_t i = 0; i < size / sizeof *sizes; i++)
        found |= sizes[i] == 8;
    free(sizes);
    return found;
}

#define OF_SUB_GROUPS                                                                              \
    (NEED_BALLOT | NEED_SHUFFLE | NEED_SHUFFLE_RELATIVE | NEED_REQUIRED_SUB_GROUP_SIZE)

static uint64_t sub_group_features(cl_device_id id, const char *extensions)
{
    uint64_t has = needs_stated_by(extensions) & OF_SUB_GROUPS;

    if (query_number(id, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS))
        has |= NEED_SUB_GROUP_PROGRESS;
    return offers_sub_groups_of_8(id) ? has : has & ~NEED_REQUIRED_SUB_GROUP_SIZE;
}

static uint64_t query_capabilities(cl_device_id id, const struct device *device)
{
    const uint64_t ieee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    const char *e = device->extensions;
    char *profile = query_string(id, CL_DEVICE_PROFILE);
    uint64_t has = 0;

    if (query_number(id, CL_DEVICE_COMPILER_AVAILABLE) && device->language >= 110)
        has |= NEED_COMPILER;
    if (device->language >= 120)
        has |= NEED_C12;
    if (strcmp(profile, "FULL_PROFILE") == 0 || has_word(e, "cles_khr_int64"))
        has |= NEED_INT64;
    free(profile);
    has |= needs_stated_by(e) & (NEED_FP64 | NEED_ATOM32 | NEED_ATOM64);
    if ((query_number(id, CL_DEVICE_SINGLE_FP_CONFIG) & ieee) == ieee)
        has |= NEED_ROUND_TO_NEAREST;
    if (device->language == 300)
        has |= features_of_3_0(id);
    if (device->language == 200)
        has |= NEED_C20 | NEED_ACQ_REL | NEED_SEQ_CST | NEED_SCOPE_DEVICE | NEED_SCOPE_ALL_DEVICES |
               NEED_FENCE_SEQ_CST | NEED_FENCE_DEVICE | NEED_GENERIC | NEED_COLLECTIVES |
               NEED_NON_UNIFORM | NEED_PROGRAM_SCOPE;
    if (device->language >= 200 && has_word(e, "cl_khr_subgroups"))
        has |= NEED_SUB_GROUPS;
    if (has & NEED_SUB_GROUPS)
        has |= sub_group_features(id, e);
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
        .cpu = type & CL_DEVICE_TYPE_CPU,
        .gpu = type & CL_DEVICE_TYPE_GPU,
        .max_group_items = (size_t)query_number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .local_memory = (size_t)query_number(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer = (size_t)MIN(query_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX),
        .alignment = (size_t)query_number(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
    };
    size_t size;
    size_t *sizes = query(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);

    memcpy(device.max_sizes, sizes, sizeof device.max_sizes);
    free(sizes);
    device.language = query_language(id, version_in(device.version));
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
