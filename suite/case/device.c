#include "suite/case/device.h"

const char *type_name(enum type type)
{
    static const char *const names[] = { "void", "char", "uchar", "short", "ushort", "int",
                                         "uint", "long", "ulong", "float", "double", "half" };
    return names[type];
}

char *missing_needs(const struct device *device, uint64_t needs)
{
    if (device->unavailable)
        return copy_string("the driver says that the device is not available");
    if (device->other_byte_order)
        return copy_string(
            "the device has the other byte order than the host, which clcheck does not convert");
    return spell_needs(needs & ~device->has);
}

bool may_launch(const struct device *device, bool may_hang)
{
    return device->cpu || !may_hang;
}

void device_assume(struct device *device, uint64_t assumed)
{
    FOR_EACH_CAPABILITY(c, assumed & ~device->has) {
        assumed |= c->within;
        /* What 2.0 has without asking is optional in 3.0, where it can be had alone. */
        if (c->language > device->language)
            device->language = c->language != 200 || assumed == NEED(C20) ? c->language : 300;
    }
    FOR_EACH_CAPABILITY(c, NEED(C12) | NEED(C20) | NEED(C30) | NEED(C31))
        assumed |= c->language <= device->language ? capability_bit(c) : 0;
    device->assumed = assumed & ~device->has;
    device->has |= assumed;
}

char *device_refusal(const struct device *device, const struct shape *shape)
{
    if (shape->group_items > device->max_group_items)
        return format_string("the device's limit is %zu items a group", device->max_group_items);
    for (unsigned d = 0; d < shape->dims; d++) {
        const uint64_t largest = device->address_bits == 32 ? UINT32_MAX : SIZE_MAX;

        if (shape->local[d] > device->max_sizes[d])
            return format_string("the device's limit in dimension %u is %zu items", d,
                                 device->max_sizes[d]);
        if (shape->offset[d] > largest - shape->global[d])
            return copy_string(
                "the offset and the global size are too large for the device's size_t");
    }
    return NULL;
}

char *buffer_refusal(const struct device *device)
{
    return format_string("the device's limit for a buffer is %zu bytes", device->max_buffer);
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
    json_set_string(object, "label", device->label);
    json_set_string(object, "unanswered", device->unanswered);
    json_set_string(object, "extensions", device->extensions);
    json_set_count(object, "platform_index", device->platform_index);
    json_set_count(object, "device_index", device->device_index);
    json_object_set_new(object, "cpu", json_boolean(device->cpu));
    json_object_set_new(object, "gpu", json_boolean(device->gpu));
    json_set_count(object, "language", device->language);
    json_object_set_new(object, "capabilities", words_to_json(device->has & ~device->assumed));
    json_object_set_new(object, "has", ids_to_json(device->has & ~device->assumed));
    if (device->assumed)
        json_object_set_new(object, "assumed", ids_to_json(device->assumed));
    json_set_count(object, "max_group_items", device->max_group_items);
    for (unsigned d = 0; d < 3; d++)
        json_array_append_new(sizes, json_integer((json_int_t)device->max_sizes[d]));
    json_object_set_new(object, "max_sizes", sizes);
    json_set_count(object, "local_memory", device->local_memory);
    json_set_count(object, "max_buffer", device->max_buffer);
    json_set_count(object, "alignment", device->alignment);
    json_set_count(object, "parameter_bytes", device->parameter_bytes);
    json_set_count(object, "constant_arguments", device->constant_arguments);
    json_set_count(object, "constant_bytes", device->constant_bytes);
    json_object_set_new(object, "unavailable", json_boolean(device->unavailable));
    json_object_set_new(object, "other_byte_order", json_boolean(device->other_byte_order));
    json_set_count(object, "address_bits", device->address_bits);
    json_set_count(object, "compute_units", device->compute_units);
    json_set_string(object, "features", device->features);
    json_set_string(object, "il_versions", device->il_versions);
    json_object_set_new(object, "images", json_boolean(device->images));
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

    struct device device = {
        .platform = get_line(object, "platform"),
        .name = get_line(object, "name"),
        .driver = get_line(object, "driver"),
        .version = get_line(object, "version"),
        .build = get_line(object, "build"),
        .label = json_get_string(object, "label") ? get_line(object, "label") : NULL,
        .unanswered = json_get_string(object, "unanswered") ? get_line(object, "unanswered") : NULL,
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
        .parameter_bytes = (size_t)json_get_count(object, "parameter_bytes"),
        .constant_arguments = (size_t)json_get_count(object, "constant_arguments"),
        .constant_bytes = (size_t)json_get_count(object, "constant_bytes"),
        .unavailable = json_get_flag(object, "unavailable"),
        .other_byte_order = json_get_flag(object, "other_byte_order"),
        .address_bits = (unsigned)json_get_count(object, "address_bits"),
        .compute_units = (unsigned)json_get_count(object, "compute_units"),
        .features = get_line(object, "features"),
        .il_versions = get_line(object, "il_versions"),
        .images = json_get_flag(object, "images"),
        .assumed = ids_from_json(json_object_get(object, "assumed")),
    };
    const char *id = json_get_string(object, "id");

    if (id)
        snprintf(device.id, sizeof device.id, "%.*s", (int)strspn(id, "0123456789:"), id);
    for (unsigned d = 0; d < 3; d++)
        device.max_sizes[d] = (size_t)json_integer_value(json_array_get(sizes, d));
    device.has = ids_from_json(json_object_get(object, "has")) | device.assumed;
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
    free(device->label);
    free(device->unanswered);
    free(device->features);
    free(device->il_versions);
    free(device->library);
    *device = (struct device){ 0 };
}

static void add_version(struct text *text, const struct device *device)
{
    text_add(text, device->driver);
    if (device->label)
        text_printf(text, " [%s]", device->label);
}

bool is_same_device(const struct device *a, const struct device *b)
{
    return a->remote == b->remote && same_string(a->build, b->build) &&
           same_string(a->name, b->name) && a->platform_index == b->platform_index &&
           a->device_index == b->device_index;
}

char *device_label(const struct device *device)
{
    char *assumed = capability_ids(device->assumed, ", ");
    struct text label = { 0 };

    text_printf(&label, "%s (%s ", device->id, device->name);
    add_version(&label, device);
    text_printf(&label, "%s%s)", *assumed ? "; assumed: " : "", assumed);
    free(assumed);
    return text_take(&label);
}

char *driver_name(const struct device *device)
{
    struct text name = { 0 };

    text_printf(&name, "%s ", device->platform);
    add_version(&name, device);
    return text_take(&name);
}

bool same_driver(const struct device *a, const struct device *b)
{
    return same_string(a->platform, b->platform) && same_string(a->driver, b->driver) &&
           same_string(a->label, b->label);
}
