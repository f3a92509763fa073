#include "suite/case/device.h"

#include "suite/base/record.h"

const char *type_name(enum type type)
{
    static const char *const names[] = { "void", "char", "uchar", "short", "ushort", "int",
                                         "uint", "long", "ulong", "float", "double", "half" };
    return names[type];
}

struct type_spelling vector_name(enum type type, unsigned width)
{
    struct type_spelling name;

    snprintf(name.text, sizeof name.text, "%s%.0u", type_name(type), width > 1 ? width : 0);
    return name;
}

const char *short_type_name(enum type type)
{
    static const char *const names[] = { "",    "i8",  "u8",  "i16", "u16", "i32",
                                         "u32", "i64", "u64", "f32", "f64", "f16" };
    return names[type];
}

char *missing_needs(const struct device *device, struct caps needs)
{
    if (device->unavailable)
        return copy_string("the driver says that the device is not available");
    if (device->other_byte_order)
        return copy_string(
            "the device has the other byte order than the host, which clcheck does not convert");
    return spell_needs(caps_minus(needs, device->has));
}

bool may_launch(const struct device *device, bool may_hang)
{
    return device->cpu || !may_hang;
}

bool device_has(const struct device *device, uint64_t needs)
{
    return caps_have(device->has, needs);
}

bool device_advertises(const struct device *device, uint64_t needs)
{
    return caps_have(caps_minus(device->has, device->assumed), needs);
}

void device_assume(struct device *device, struct caps asked)
{
    struct caps assumed = with_foundations(asked);

    FOR_EACH_CAPABILITY(c, caps_minus(asked, device->has)) {
        /* What 2.0 has without asking is optional in 3.0, where it can be had alone. */
        if (c->language > device->language)
            device->language =
                c->language != 200 || caps_within(assumed, CAPS(C20)) ? c->language : 300;
    }
    FOR_EACH_CAPABILITY(c, caps_of(NEED(C12) | NEED(C20) | NEED(C30) | NEED(C31)))
        if (c->language <= device->language)
            caps_add(&assumed, c);
    device->assumed = caps_minus(assumed, device->has);
    device->has = caps_or(device->has, assumed);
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

#define OWN(member, kind) FIELD(struct device, member, kind)
static const struct field fields[] = { OWN(platform, NAME),
                                       OWN(name, NAME),
                                       OWN(driver, NAME),
                                       OWN(version, NAME),
                                       OWN(build, NAME),
                                       OWN(label, LINE),
                                       OWN(unanswered, LINE),
                                       OWN(extensions, NAME),
                                       OWN(features, NAME),
                                       OWN(il_versions, NAME),
                                       OWN(platform_index, NUMBER),
                                       OWN(device_index, NUMBER),
                                       OWN(language, NUMBER),
                                       OWN(max_group_items, NUMBER),
                                       OWN(local_memory, NUMBER),
                                       OWN(max_buffer, NUMBER),
                                       OWN(alignment, NUMBER),
                                       OWN(parameter_bytes, NUMBER),
                                       OWN(constant_arguments, NUMBER),
                                       OWN(constant_bytes, NUMBER),
                                       OWN(printf_bytes, NUMBER),
#define IMAGE_LIMIT(name, member, query, least, ...) OWN(member, NUMBER),
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
                                       OWN(image_formats, LINE),
                                       OWN(address_bits, NUMBER),
                                       OWN(compute_units, NUMBER),
                                       OWN(cpu, FLAG),
                                       OWN(gpu, FLAG),
                                       OWN(images, FLAG),
                                       OWN(unavailable, FLAG),
                                       OWN(other_byte_order, FLAG),
                                       { 0 } };

json_t *device_to_json(const struct device *device)
{
    const struct caps advertised = caps_minus(device->has, device->assumed);
    const size_t *sizes = device->max_sizes;
    json_t *object = record_write(json_pack("{ss}", "id", device->id), fields, device);

    json_object_set_new(
        object, "max_sizes",
        json_pack("[III]", (json_int_t)sizes[0], (json_int_t)sizes[1], (json_int_t)sizes[2]));
    json_object_set_new(object, "capabilities", words_to_json(advertised));
    json_object_set_new(object, "has", ids_to_json(advertised));
    if (!caps_empty(device->assumed))
        json_object_set_new(object, "assumed", ids_to_json(device->assumed));
    return object;
}

struct device device_from_json(const json_t *object)
{
    const json_t *sizes = json_object_get(object, "max_sizes");
    const char *id = json_get_string(object, "id");
    struct device device = { .assumed = ids_from_json(json_object_get(object, "assumed")) };

    record_read(object, fields, &device);
    if (id)
        snprintf(device.id, sizeof device.id, "%.*s", (int)strspn(id, "0123456789:"), id);
    for (unsigned d = 0; d < 3; d++)
        device.max_sizes[d] = (size_t)json_integer_value(json_array_get(sizes, d));
    device.has = caps_or(ids_from_json(json_object_get(object, "has")), device.assumed);
    return device;
}

void device_free(struct device *device)
{
    record_free(fields, device);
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
    char *assumed AUTO_FREE = capability_ids(device->assumed, ", ");
    struct text label = { 0 };

    text_printf(&label, "%s (%s ", device->id, device->name);
    add_version(&label, device);
    text_printf(&label, "%s%s)", *assumed ? "; assumed: " : "", assumed);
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
