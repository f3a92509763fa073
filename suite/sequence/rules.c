#include "suite/sequence/rules.h"

#include "suite/case/device.h"

#define MOST_ITEMS_A_GROUP 256

const struct memory_kind *kind_of_object(const struct object *o)
{
    return memory_kind_of(&(struct buffer){ .kind = o->kind });
}

bool takes_source(enum sequence_kernel kernel)
{
    return kernel == KERNEL_COMBINE || kernel == KERNEL_LOOK_UP || kernel >= KERNEL_LOAD;
}

static bool is_usm(const struct object *o)
{
    return kind_of_object(o)->needs && starts_with(kind_of_object(o)->needs, "usm");
}

static bool is_pointer(const struct object *o)
{
    return o && kind_of_object(o)->handle == HANDLE_POINTER;
}

const char *object_problem(const struct object *o)
{
    const struct memory_kind *kind = kind_of_object(o);
    const struct trial_image image = image_of_object(o);
    const bool is_image = o->form != OBJECT_BYTES;

    if (is_image ? kind->handle != HANDLE_IMAGE
                 : o->format ||
                       !(kind->like_a_buffer || (kind->handle == HANDLE_OBJECT && !kind->needs)))
        return "its kind of memory does not suit it";
    for (unsigned d = 1; d < 3; d++)
        if (o->size[d] > 1 && !(is_image && image_has_dimension(&image, d)))
            return "it has a size in a dimension that it lacks";
    if (o->form == OBJECT_3D && o->size[2] < 2)
        return "a 3-D image needs a depth of 2 or more";
    return (double)o->size[0] * o->size[1] * o->size[2] > LARGEST_OBJECT ||
                   object_bytes(o) > LARGEST_OBJECT
               ? "it has more than the limit of 65536 bytes"
               : NULL;
}

static bool has_pitches(const struct side *side)
{
    return side->row_pitch || side->slice_pitch;
}

/* The bytes of a pixel are not split between rows, nor begun in the middle. */
static bool has_fit_pitches(const struct sequence *s, const struct host_call *c,
                            const struct side *side)
{
    const size_t unit = unit_of(s, c), width = c->size[0] * unit,
                 row = side->row_pitch ? side->row_pitch : width;

    return row >= width && row % unit == 0 && side->at[0] % unit == 0 &&
           side->slice_pitch % row == 0 &&
           (!side->slice_pitch || side->slice_pitch >= row * c->size[1]);
}

static const char *side_problem(const struct sequence *s, const struct host_call *c,
                                const struct side *side)
{
    const struct object *o = object_at(s, side);
    const bool is_launch = c->verb == VERB_LAUNCH,
               of_pixels = !is_launch && (is_image_at(s, &c->to) || is_image_at(s, &c->from));

    if (is_image_at(s, side)) {
        for (unsigned d = 0; d < 3; d++)
            if (side->at[d] + c->size[d] > o->size[d] || (is_launch && side->at[d]))
                return "it goes beyond an image";
        return has_pitches(side) || side->is_part ? "an image has no pitches and no parts" : NULL;
    }
    if ((!c->is_rectangle && (side->at[1] || side->at[2])) ||
        (has_pitches(side) && !c->is_rectangle && (o || !of_pixels)) ||
        (!is_launch && !has_fit_pitches(s, c, side)) ||
        (of_pixels && side->slice_pitch && c->size[2] == 1))
        return "an origin or a pitch does not suit it";
    if (is_launch ? (side->at[0] && !side->is_part) || (side->is_part && !o) : side->is_part)
        return "only a part that a kernel is given begins further on";
    if ((of_pixels || c->is_rectangle) && is_pointer(o))
        return "pixels and rectangles do not go with shared memory";
    return side_extent(s, c, side) > (o ? object_bytes(o) : LARGEST_OBJECT)
               ? "it goes beyond its memory"
               : NULL;
}

static const char *copy_problem(const struct sequence *s, const struct host_call *c)
{
    const struct object *to = object_at(s, &c->to), *from = object_at(s, &c->from);
    const bool of_pixels = is_image_at(s, &c->to) || is_image_at(s, &c->from);

    if ((!to && !from) || (of_pixels && c->is_rectangle) ||
        (!of_pixels && !c->is_rectangle && c->size[1] * c->size[2] > 1))
        return "there is no such copy";
    if (to && from &&
        (is_pointer(to) != is_pointer(from) || is_usm(to) != is_usm(from) ||
         (to->form && from->form && to->format != from->format)))
        return "no copy goes between these two";
    if (to == from &&
        (of_pixels || c->is_rectangle ||
         MAX(c->to.at[0], c->from.at[0]) - MIN(c->to.at[0], c->from.at[0]) < c->size[0]))
        return "a copy may overlap itself";
    if (c->manner == TRIAL_PLAINLY)
        return NULL;
    return c->manner != TRIAL_BY_MAPPING || (to && from) || c->is_rectangle ||
                   kind_of_object(to ? to : from)->unmapped
               ? "it cannot be done in that manner"
               : NULL;
}

static const char *fill_problem(const struct sequence *s, const struct host_call *c)
{
    if (!c->to.object || c->from.object || c->is_rectangle || c->manner != TRIAL_PLAINLY)
        return "there is no such fill";
    if (is_image_at(s, &c->to))
        return NULL;
    return LONGEST_PATTERN % c->pattern || c->to.at[0] % c->pattern || c->size[0] % c->pattern ||
                   c->size[1] * c->size[2] > 1
               ? "the pattern is no power of two, or does not divide what it fills"
               : NULL;
}

static const char *launch_problem(const struct sequence *s, const struct host_call *c)
{
    const struct object *to = object_at(s, &c->to), *from = object_at(s, &c->from);

    if (!to || to == from || c->is_rectangle || c->manner == TRIAL_BY_MAPPING ||
        to->form != (c->kernel == KERNEL_STORE ? OBJECT_2D : OBJECT_BYTES) ||
        (from ? !takes_source(c->kernel) ||
                    from->form != (c->kernel == KERNEL_LOAD ? OBJECT_2D : OBJECT_BYTES)
              : takes_source(c->kernel) && c->kernel != KERNEL_COMBINE))
        return "the kernel does not take this memory, or not in that manner";
    for (unsigned d = 0; d < 3; d++)
        if (c->size[d] % c->local[d] || (d >= c->dimensions && (c->size[d] > 1 || c->offset[d])) ||
            (c->is_automatic && c->local[d] > 1))
            return "its sizes do not fit each other";
    if (c->local[0] * c->local[1] * c->local[2] > MOST_ITEMS_A_GROUP)
        return "a group has more than the limit of 256 items";
    if (c->is_automatic && (c->kernel == KERNEL_MARK || c->kernel == KERNEL_SHARE))
        return "the kernel needs a local size";
    return c->kernel == KERNEL_SHARE &&
                   (c->dimensions > 1 || !c->value || c->value > MOST_SHARED_WORDS)
               ? "the kernel takes one dimension, and a value from 1 to 256"
               : NULL;
}

const char *call_problem(const struct sequence *s, const struct host_call *c)
{
    if (c->to.object > s->object_count || c->from.object > s->object_count)
        return "it names memory that is not there";
    if ((double)c->size[0] * c->size[1] * c->size[2] > LARGEST_OBJECT)
        return "it goes beyond its memory";
    const char *problem = c->verb == VERB_COPY   ? copy_problem(s, c)
                          : c->verb == VERB_FILL ? fill_problem(s, c)
                                                 : launch_problem(s, c);

    problem = problem ? problem : side_problem(s, c, &c->to);
    return problem ? problem : side_problem(s, c, &c->from);
}

const char *sequence_problem(const struct sequence *s)
{
    const char *problem = s->call_count ? NULL : "it has no call";

    for (size_t i = 0; !problem && i < s->object_count; i++)
        problem = object_problem(&s->objects[i]);
    for (size_t i = 0; !problem && i < s->call_count; i++)
        problem = call_problem(s, &s->calls[i]);
    return problem;
}

struct caps object_needs(const struct object *o)
{
    const struct trial_image image = image_of_object(o);

    return o->form == OBJECT_BYTES ? caps_named(kind_of_object(o)->needs) : image_needs(&image);
}

struct caps call_needs(const struct host_call *c)
{
    return caps_of((c->queue >= QUEUE_UNORDERED ? NEED(OUT_OF_ORDER) : 0) |
                   (c->manner == TRIAL_CLONED ? NEED(API_2_1) : 0) |
                   (c->pattern == LONGEST_PATTERN ? NEED(INT64) : 0) |
                   (c->verb == VERB_FILL || c->ordering == BY_BARRIER ||
                            c->ordering == BY_MARKERS || c->manner == TRIAL_BY_MAPPING
                        ? NEED(C12)
                        : 0));
}
