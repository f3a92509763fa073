#include "reference/sequence.h"

#include "reference/checker.h"
#include "reference/steps.h"

#include <assert.h>

const struct object *object_at(const struct sequence *s, const struct side *side)
{
    return side->object ? &s->objects[side->object - 1] : NULL;
}

bool is_image_at(const struct sequence *s, const struct side *side)
{
    return side->object && s->objects[side->object - 1].form != OBJECT_BYTES;
}

struct trial_image image_of_object(const struct object *o)
{
    static const enum trial_image_type types[OBJECT_FORMS] = { [OBJECT_2D] = TRIAL_2D,
                                                               [OBJECT_1D] = TRIAL_1D,
                                                               [OBJECT_2D_ARRAY] = TRIAL_2D_ARRAY,
                                                               [OBJECT_3D] = TRIAL_3D };

    return (struct trial_image){ types[o->form],
                                 o->format == R8     ? TRIAL_R
                                 : o->format == RG16 ? TRIAL_RG
                                                     : TRIAL_RGBA,
                                 o->format <= R8       ? TRIAL_UNSIGNED_INT8
                                 : o->format <= RGBA16 ? TRIAL_UNSIGNED_INT16
                                                       : TRIAL_UNSIGNED_INT32,
                                 o->form == OBJECT_2D ? TRIAL_READ_OR_WRITE : TRIAL_READ_ONLY,
                                 .size = { o->size[0], o->size[1], o->size[2] } };
}

static size_t pixel_bytes(const struct object *o)
{
    const struct trial_image image = image_of_object(o);

    return o->form == OBJECT_BYTES ? 1 : image_pixel_bytes(&image);
}

size_t object_bytes(const struct object *o)
{
    return pixel_bytes(o) * o->size[0] * o->size[1] * o->size[2];
}

size_t unit_of(const struct sequence *s, const struct host_call *c)
{
    return is_image_at(s, &c->to)     ? pixel_bytes(object_at(s, &c->to))
           : is_image_at(s, &c->from) ? pixel_bytes(object_at(s, &c->from))
                                      : 1;
}

/* In bytes. A kernel has one byte for each item. */
static size_t width_of(const struct sequence *s, const struct host_call *c, const struct side *side)
{
    return c->size[0] * (c->verb == VERB_LAUNCH && !is_image_at(s, side) ? 1 : unit_of(s, c));
}

static struct strides strides_of(const struct sequence *s, const struct host_call *c,
                                 const struct side *side)
{
    const struct object *image = is_image_at(s, side) ? object_at(s, side) : NULL;
    const size_t unit = image ? pixel_bytes(image) : 1,
                 row = image             ? unit * image->size[0]
                       : side->row_pitch ? side->row_pitch
                                         : width_of(s, c, side),
                 slice = side->slice_pitch ? side->slice_pitch
                                           : row * (image ? image->size[1] : c->size[1]);

    return (struct strides){ side->at[2] * slice + side->at[1] * row + side->at[0] * unit, row,
                             slice };
}

size_t side_extent(const struct sequence *s, const struct host_call *c, const struct side *side)
{
    const struct strides at = strides_of(s, c, side);

    return at.first + (c->size[2] - 1) * at.slice + (c->size[1] - 1) * at.row +
           width_of(s, c, side);
}

uint8_t byte_of_value(uint32_t value, size_t index)
{
    return (uint8_t)((UINT64_C(977) * value + index + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 56);
}

static void store_pixel(const struct object *o, uint8_t *pixels, const int32_t place[3],
                        const uint8_t colour[4])
{
    const struct trial_image image = image_of_object(o);
    const enum type type = image_storage(&image);

    for (size_t lane = 0; lane < image_pixel_bytes(&image) / type_size(type); lane++)
        value_store(type, pixels, image_element(&image, place) + lane, colour[lane]);
}

/* Of the element with this number in the call's box, which begins at `origin`. */
static void place_in(const struct host_call *c, const uint32_t origin[3], size_t n,
                     int32_t place[3])
{
    for (unsigned d = 0; d < 3; n /= c->size[d++])
        place[d] = (int32_t)(origin[d] + n % c->size[d]);
}

static size_t count_of(const struct host_call *c)
{
    return (size_t)c->size[0] * c->size[1] * c->size[2];
}

static void fill(const struct sequence *s, const struct host_call *c, uint8_t *to)
{
    const uint8_t colour[4] = { byte_of_value(c->value, 0), byte_of_value(c->value, 1),
                                byte_of_value(c->value, 2), byte_of_value(c->value, 3) };
    int32_t place[3];

    for (size_t n = 0; n < count_of(c); n++) {
        place_in(c, c->to.at, n, place);
        if (is_image_at(s, &c->to))
            store_pixel(object_at(s, &c->to), to, place, colour);
        else
            to[place[0]] = byte_of_value(c->value, n % c->pattern);
    }
}

/* ---- Kernels ---- */

static uint32_t marked(const struct host_call *c, const int32_t place[3])
{
    uint32_t sum = 0;

    for (unsigned d = 0; d < 3; d++)
        sum = 5 * sum + (uint32_t)place[d] % c->local[d] + 3 * ((uint32_t)place[d] / c->local[d]) +
              7 * c->local[d] + c->offset[d];
    return c->value + c->dimensions + 5 * sum;
}

/* Of the byte that the item at the other end of the group had. */
static uint32_t shared(uint32_t words, uint8_t others)
{
    uint32_t sum = 0;

    for (uint32_t i = 0; i < words; i++)
        sum = 3 * sum + others + i;
    return sum + 7U * others + 1;
}

static uint32_t taken(uint32_t k)
{
    uint32_t sum = k + byte_of_value(k, 0) + byte_of_value(k, 1) + 3U * byte_of_value(k, 4) +
                   byte_of_value(k, 5);

    for (size_t i = 0; i < PARCEL_BYTES; i++)
        sum = 3 * sum + byte_of_value(k, i);
    return sum;
}

static uint32_t loaded(const struct object *o, const uint8_t *pixels, const int32_t place[3])
{
    const struct trial_image image = image_of_object(o);
    const struct colour colour = ref_pixel(&image, pixels, place, U32, false);

    return (uint32_t)colour.lanes[0].exact + 3 * (uint32_t)colour.lanes[1].exact;
}

static void launch(const struct sequence *s, const struct host_call *c, uint8_t *to,
                   const uint8_t *from)
{
    static const uint32_t corner[3];
    const uint32_t k = c->value;
    uint8_t *before = checker_memory(count_of(c), 1);
    int32_t place[3];

    assert(from || c->kernel != KERNEL_STORE);
    if (c->kernel != KERNEL_STORE)
        memcpy(before, to, count_of(c));
    for (size_t n = 0; n < count_of(c); n++) {
        const size_t item = n % c->local[0];

        place_in(c, corner, n, place);
        if (c->kernel == KERNEL_STORE) {
            const uint8_t red = (uint8_t)(from[n] + k);
            store_pixel(
                object_at(s, &c->to), to, place,
                (uint8_t[]){ red, (uint8_t)(red + 1), (uint8_t)(red + 2), (uint8_t)(red + 3) });
            continue;
        }
        const uint32_t term =
            c->kernel == KERNEL_ADVANCE ? k
            : c->kernel == KERNEL_MARK  ? marked(c, place)
            : c->kernel == KERNEL_SHARE ? shared(k, before[n - item + c->local[0] - 1 - item])
            : c->kernel == KERNEL_TAKE  ? taken(k)
            : c->kernel == KERNEL_LOAD  ? k + loaded(object_at(s, &c->from), from, place)
                                        : k + (from ? from[n] : 1);
        to[n] = (uint8_t)(3U * before[n] + term);
    }
    free(before);
}

void ref_call(const struct sequence *s, const struct host_call *c, uint8_t *to, const uint8_t *from)
{
    const uint32_t bytes[3] = { (uint32_t)width_of(s, c, &c->to), c->size[1], c->size[2] };

    if (c->verb == VERB_COPY)
        ref_copy_box(to, strides_of(s, c, &c->to), from, strides_of(s, c, &c->from), bytes);
    else if (c->verb == VERB_FILL)
        fill(s, c, to);
    else
        launch(s, c, to + c->to.at[0], from ? from + c->from.at[0] : NULL);
}
