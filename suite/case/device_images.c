/* The images that a device can make. */
#include "suite/case/device.h"

#include "reference/image.h"

static char *format_name(const struct trial_image *image)
{
    return format_string("%s/%s=", channel_orders[image->order].constant.spelling,
                         channel_types[image->channel_type].constant.spelling);
}

char *formats_word(const struct trial_image *image, const unsigned accesses[TRIAL_IMAGE_TYPE_COUNT])
{
    char *name AUTO_FREE = format_name(image);
    struct text word = { 0 };

    text_add(&word, name);
    for (size_t type = 0; type < TRIAL_IMAGE_TYPE_COUNT; type++)
        text_printf(&word, "%x", accesses[type]);
    return text_take(&word);
}

bool device_lists_format(const struct device *device, const struct trial_image *image)
{
    char *name AUTO_FREE = format_name(image);

    if (device->image_formats && channel_orders[image->order].srgb &&
        image->access != TRIAL_READ_ONLY && !caps_within(caps_named("srgb-writes"), device->has))
        return false;
    for (const char *at = device->image_formats; at && (at = strstr(at, name)); at++) {
        if (at != device->image_formats && at[-1] != ' ')
            continue;
        const unsigned long digits = strtoul(at + strlen(name), NULL, 16);
        return digits >> 4 * (TRIAL_IMAGE_TYPE_COUNT - 1 - image->type) >> image->access & 1;
    }
    return !device->image_formats;
}

/* It is the same for all formats, so that a summary can count such skips. */
char *format_refusal(const struct device *device, const struct trial_image *image)
{
    return device_lists_format(device, image)
               ? NULL
               : copy_string("needs its image format, which the device does not list for this use");
}

bool image_has_dimension(const struct trial_image *image, unsigned dimension)
{
    return dimension < image_types[image->type].dims ||
           (dimension == 2 && image_types[image->type].layered);
}

enum trial_limit image_limit(const struct trial_image *image, unsigned dimension)
{
    static const enum trial_limit flat[] = { TRIAL_IMAGE_WIDTH, TRIAL_IMAGE_HEIGHT,
                                             TRIAL_IMAGE_LAYERS },
                                  deep[] = { TRIAL_3D_WIDTH, TRIAL_3D_HEIGHT, TRIAL_3D_DEPTH };

    return image->type == TRIAL_1D_BUFFER ? TRIAL_1D_BUFFER_WIDTH
                                          : (image->type == TRIAL_3D ? deep : flat)[dimension];
}

struct caps image_needs(const struct trial_image *image)
{
    const bool is_written = image->access != TRIAL_READ_ONLY;
    const char *const ids[] = {
        "images",
        image->type == TRIAL_3D && is_written ? "3d-writes" : NULL,
        image->type == TRIAL_2D_ARRAY && is_written ? "2d-array-writes" : NULL,
        image->access == TRIAL_READ_AND_WRITE ? "read-write-images" : NULL,
        image->order == TRIAL_DEPTH ? "depth-images" : NULL,
        image->channel_type == TRIAL_UNORM_INT_2_101010_EXT ? "2-101010" : NULL,
    };
    struct caps needs = { 0 };

    for (size_t i = 0; i < COUNT(ids); i++)
        needs = caps_or(needs, caps_named(ids[i]));
    return needs;
}
