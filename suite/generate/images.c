/* The generator's images: formats whose pixels a kernel gets as they are, at whole coordinates. */
#include "suite/generate/generator.h"

#define CANVAS_WIDTH 4

/* Every device with images has the first type and the first order, with each of the channel types.
 */
static struct trial_image draw_image(struct generator *g, const struct device *device,
                                     enum trial_access access)
{
    struct trial_image image = { TRIAL_2D, TRIAL_RGBA, pick(g, DIST_CHANNEL_TYPE), access,
                                 .size = { 1, 1, 1 } },
                       other = image;

    other.type = pick(g, DIST_IMAGE_TYPE);
    other.order = pick(g, DIST_CHANNEL_ORDER);
    return device_lists_format(device, &other) && caps_within(image_needs(&other), device->has)
               ? other
               : image;
}

void draw_images(struct generator *g, const struct device *device)
{
    struct trial_image *picture = &g->tree->picture, *canvas = &g->tree->canvas;
    struct variable *sampler = &g->tree->variables[OUTER_SAMPLER];

    *picture = draw_image(g, device, TRIAL_READ_ONLY);
    *canvas = draw_image(g, device, TRIAL_WRITE_ONLY);
    for (unsigned d = 0; d < 3; d++)
        picture->size[d] = image_has_dimension(picture, d) ? 1 + below(g, 7 - 2 * d) : 1;
    canvas->size[0] = coordinate_lanes(canvas) > 1 ? CANVAS_WIDTH : 1;
    canvas->size[1] = coordinate_lanes(canvas) > 2 ? 2 : 1;
    sampler->value = below(g, TRIAL_ADDRESS_CLAMP + 1);
    sampler->count = 1 + below(g, 2);
}

/* From an int for each dimension, with the layer last. */
static node_id coordinates_of(struct generator *g, const node_id *parts, unsigned lanes)
{
    const node_id vector =
        add_node(g->tree, (struct node){ .kind = NODE_VECTOR, .type = I32, .op = lanes }, 0, 0);

    if (lanes == 1)
        return *parts;
    for (unsigned i = 0; i < lanes; i++)
        append_child(g->tree, vector, i < 3 ? parts[i] : add_constant(g->tree, I32, 0));
    return vector;
}

node_id make_colour(struct generator *g, unsigned lanes, bool uniform)
{
    const struct trial_image *image = &g->tree->picture;
    const struct node read = { NODE_PIXEL, .op = chance(g, WITH_SAMPLER),
                               .variable = OUTER_PICTURE };
    /* A sampler that clamps is also given coordinates on either side of the image. */
    const unsigned margin = read.op && g->tree->variables[OUTER_SAMPLER].value ? 2 : 0;
    node_id parts[3] = { 0 };

    for (unsigned d = 0, count = 0; d < 3; d++) {
        if (!image_has_dimension(image, d))
            continue;
        const node_id at =
            add_cast(g->tree, I32, make_below(g, uniform, image->size[d] + 2 * margin));
        parts[count++] = margin ? with_constant(g, DO_SUBTRACT, at, margin) : at;
    }
    const node_id colour =
        add_node(g->tree, read, coordinates_of(g, parts, coordinate_lanes(image)), 0);
    return lanes == 4 && !chance(g, SOME_LANES) ? colour : make_swizzle(g, colour, 4, lanes);
}

/* A pixel may be written only once, so there is one such statement, and that outside of loops. */
void add_painting(struct generator *g, node_id block)
{
    const struct trial_image *image = &g->tree->canvas;
    const unsigned lanes = coordinate_lanes(image), count = MIN(lanes, 3);
    node_id parts[3] = { 0 };

    if (!has(g, WITH_IMAGES) || g->has_painted || !g->scope.in_kernel || g->scope.rounds > 1)
        return;
    g->has_painted = true;
    for (unsigned i = 0, stride = 1; i < count; stride *= image->size[i++]) {
        node_id at = make_id(g, ID_SLOT);

        at = i ? with_constant(g, DO_DIVIDE, at, stride) : at;
        at = i + 1 < count ? with_constant(g, DO_REMAINDER, at, image->size[i]) : at;
        parts[i] = add_cast(g->tree, I32, at);
    }
    const node_id coordinates = coordinates_of(g, parts, lanes);
    append_node(g->tree, block, (struct node){ .kind = NODE_PAINT, .variable = OUTER_CANVAS },
                coordinates,
                make_typed(g, (struct typing){ image_colour_type(image), 4 }, false, 1));
}
