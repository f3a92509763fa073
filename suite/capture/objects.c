/* Records of the program's objects, by their addresses. None is ever removed: a driver uses an
 * address again, and its new object then replaces the record. */
#include "suite/capture/layer.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *table;

static void enter(void)
{
    pthread_mutex_lock(&lock);
    table = table ? table : json_object();
}

void remember(const void *handle, json_t *record)
{
    char key[32];

    snprintf(key, sizeof key, "%p", handle);
    enter();
    if (handle && record)
        json_object_set(table, key, record);
    else
        json_object_del(table, key);
    json_decref(record);
    pthread_mutex_unlock(&lock);
}

static json_t *look_up(const void *handle, bool copies)
{
    char key[32];

    snprintf(key, sizeof key, "%p", handle);
    enter();
    json_t *record = json_object_get(table, key);
    record = copies ? json_deep_copy(record) : record;
    pthread_mutex_unlock(&lock);
    return record;
}

json_t *recall(const void *handle)
{
    return look_up(handle, true);
}

json_t *borrow(const void *handle)
{
    return look_up(handle, false);
}

uint64_t add_to_count(const char *what, const char *name, uint64_t more)
{
    char *key AUTO_FREE = format_string("%s %s", what, name);

    enter();
    uint64_t count = json_get_count(table, key) + more;
    json_set_count(table, key, count);
    pthread_mutex_unlock(&lock);
    return count;
}

static char *device_text(cl_device_id device, cl_device_info what, size_t *size)
{
    if (next->clGetDeviceInfo(device, what, 0, NULL, size) != CL_SUCCESS)
        *size = 0;
    char *text = allocate(*size + 1, 1);
    if (*size)
        next->clGetDeviceInfo(device, what, *size, text, NULL);
    return text;
}

/* Takes the text. It is cleaned as a survey of devices cleans it. */
static void set_clean(json_t *line, const char *key, char *text)
{
    char *clean AUTO_FREE = clean_line(trim(text));

    json_set_string(line, key, clean);
    free(text);
}

static char *extensions_and_features(cl_device_id device)
{
    size_t size;
    char *extensions AUTO_FREE = device_text(device, CL_DEVICE_EXTENSIONS, &size);
    cl_name_version *features AUTO_FREE =
        (void *)device_text(device, CL_DEVICE_OPENCL_C_FEATURES, &size);
    struct text words = { 0 };

    text_add(&words, extensions);
    for (size_t i = 0; i < size / sizeof *features; i++)
        text_printf(&words, " %.*s", (int)sizeof features->name, features[i].name);
    return text_take(&words);
}

json_t *device_id(cl_device_id device)
{
    json_t *line AUTO_DECREF = recall(device);

    if (!same_string(json_get_string(line, "type"), "device")) {
        cl_platform_id platform = NULL;
        char name[1024] = "";
        size_t size;

        json_decref(line);
        line = json_pack("{ss}", "type", "device");
        next->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
        if (platform)
            next->clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
        set_clean(line, "platform", copy_string(name));
        set_clean(line, "name", device_text(device, CL_DEVICE_NAME, &size));
        set_clean(line, "driver", device_text(device, CL_DRIVER_VERSION, &size));
        set_clean(line, "extensions", extensions_and_features(device));
        json_object_set_new(line, "id", capture_id(line));
        store_remark(json_deep_copy(line));
        remember(device, json_deep_copy(line));
    }
    return json_incref(json_object_get(line, "id"));
}
