/* The properties of an image or a sampler in a header: pairs of a name and a value. */
#include "reference/image.h"
#include "suite/case/device.h"
#include "suite/user/header.h"

#include <ctype.h>
#include <strings.h>

/* With or without CL_, in any letter case, and with - or _ between its parts. */
static bool spells(const char *word, const char *name)
{
    word += strncasecmp(word, "CL_", 3) == 0 ? 3 : 0;
    for (; *word && *name; word++, name++)
        if (tolower((unsigned char)*word) != tolower((unsigned char)*name) &&
            !(strchr("-_", *word) && strchr("-_", *name)))
            return false;
    return *word == *name;
}

/* Sets `found` to the number of the row of which `name` is the spelling, and says if there is one.
 */
#define FIND_ROW(found, value, rows, name)                                                         \
    for ((found) = 0; (found) < COUNT(rows) && !spells(value, (rows)[found] name); (found)++)      \
        continue;                                                                                  \
    is_known = (found) < COUNT(rows)

enum { TYPE, WIDTH, HEIGHT, DEPTH, LAYERS, ORDER, CHANNEL_TYPE, PROPERTIES };

static const char *const properties[PROPERTIES] = {
    "image_type",       "image_width",         "image_height",           "image_depth",
    "image_array_size", "image_channel_order", "image_channel_data_type"
};

static bool set_property(struct trial_image *image, uint32_t sizes[PROPERTIES], int property,
                         const char *value)
{
    uint64_t number = 0;
    bool is_known;

    if (property == TYPE) {
        FIND_ROW(image->type, value, image_types, .name);
    } else if (property == ORDER) {
        FIND_ROW(image->order, value, channel_orders, .constant.spelling);
    } else if (property == CHANNEL_TYPE) {
        FIND_ROW(image->channel_type, value, channel_types, .constant.spelling);
    } else {
        is_known = parse_u64(value, &number) && number >= 1 && number <= MAX_HEADER_BUFFER_BYTES;
        sizes[property] = (uint32_t)number;
    }
    return is_known;
}

static char *complete_image(struct trial_image *image, const uint32_t sizes[PROPERTIES],
                            unsigned given)
{
    const unsigned always = 1U << TYPE | 1U << WIDTH | 1U << ORDER | 1U << CHANNEL_TYPE;

    for (int p = 0; p < PROPERTIES; p++)
        if (always & ~given & 1U << p)
            return format_string("the image has no %s", properties[p]);
    const struct image_type_row *type = &image_types[image->type];
    for (int p = HEIGHT; p <= LAYERS; p++)
        if (sizes[p] > 1 && (p == LAYERS ? !type->layered : (int)type->dims <= p - WIDTH))
            return format_string("an image of type %s has no %s", type->name, properties[p]);
    image->size[0] = sizes[WIDTH];
    image->size[1] = sizes[HEIGHT];
    image->size[2] = sizes[type->layered ? LAYERS : DEPTH];
    if (!image_is_possible(image))
        return copy_string("OpenCL has no image of this type, channel order and data type");
    return (double)image->size[0] * image->size[1] * image->size[2] *
                       (double)image_pixel_bytes(image) >
                   (double)MAX_HEADER_BUFFER_BYTES
               ? copy_string("the image is larger than the limit of 64 MiB")
               : NULL;
}

char *header_image_parse(char *line, struct trial_image *image)
{
    char *rest = line;
    unsigned given = 0;
    uint32_t sizes[PROPERTIES] = { [WIDTH] = 1, [HEIGHT] = 1, [DEPTH] = 1, [LAYERS] = 1 };

    /* The name of a file may hold anything. */
    for (bool quoted = false; *rest && (quoted || !isspace((unsigned char)*rest) ||
                                        strncasecmp(rest + 1, "image_", strlen("image_")) != 0);
         rest++)
        quoted ^= *rest == '"';
    if (*rest)
        *rest++ = '\0';
    *image = (struct trial_image){ 0 };
    for (const char *name; (name = next_word(&rest));) {
        const int property = find_name(properties, PROPERTIES, name);
        const char *value = next_word(&rest);

        if (property < 0)
            return format_string("'%s' is no property of an image", name);
        if (!value || !set_property(image, sizes, property, value))
            return format_string("'%s' is no value for %s", value ? value : "", name);
        given |= 1U << property;
    }
    return complete_image(image, sizes, given);
}

char *header_sampler_parse(char *line, struct trial_sampler *sampler)
{
    static const char *const flags[] = { "false", "true", "0", "1" }, *const filters[] = {
        "nearest", "linear"
    };

    *sampler = (struct trial_sampler){ 0 };
    for (const char *name; (name = next_word(&line));) {
        const char *given = next_word(&line), *value = given ? given : "";
        bool is_known;

        if (spells(name, "normalized_coords")) {
            is_known = find_name(flags, COUNT(flags), value) >= 0;
            sampler->normalized = find_name(flags, COUNT(flags), value) % 2 == 1;
        } else if (spells(name, "filter_mode")) {
            is_known = find_name(filters, COUNT(filters), value) >= 0;
            sampler->linear = spells(value, "linear");
        } else if (spells(name, "addressing_mode")) {
            FIND_ROW(sampler->addressing, value, addressing_modes, .spelling + strlen("ADDRESS_"));
        } else {
            return format_string("'%s' is no property of a sampler", name);
        }
        if (!is_known)
            return format_string("'%s' is no value for %s", value, name);
    }
    return sampler->addressing >= TRIAL_ADDRESS_REPEAT && !sampler->normalized
               ? copy_string("a sampler that repeats needs normalized_coords 1")
               : NULL;
}
