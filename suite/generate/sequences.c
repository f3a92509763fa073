/* A call is drawn so that it is likely to be valid, and drawn again if it is not. */
#include "suite/generate/sequences.h"

#include "suite/base/random.h"
#include "suite/sequence/fields.h"
#include "suite/sequence/rules.h"

/* So that a finding's sub-buffers suit other devices too. */
#define USUAL_ALIGNMENT 512

/* Each sequence has its own habits, so that what is rare on the whole is common in some. A habit is
 * the percentage of the calls that have it. */
enum habit {
    OTHER_QUEUE,
    OTHER_ORDERING,
    GATE,
    OTHER_KIND,
    IMAGE,
    LAUNCH,
    REPEAT,
    PART,
    MANNER,
    FORMS,
    RECTANGLE,
    HABIT_COUNT
};

struct drawer {
    struct random random;
    const struct device *device;
    struct sequence s;
    unsigned habits[HABIT_COUNT];
};

static uint32_t below(struct drawer *d, size_t count)
{
    return (uint32_t)random_upto(&d->random, MAX(count, 1) - 1);
}

static bool out_of(struct drawer *d, enum habit habit)
{
    return below(d, 100) < d->habits[habit];
}

#define ONE_OF(d, ...)                                                                             \
    one_of(d, (const uint32_t[]){ __VA_ARGS__ }, COUNT(((const uint32_t[]){ __VA_ARGS__ })))

static uint32_t one_of(struct drawer *d, const uint32_t *values, size_t count)
{
    return values[below(d, count)];
}

/* From 1 to `most`, and often all of that. */
static uint32_t draw_length(struct drawer *d, size_t most)
{
    return below(d, 3) ? 1 + below(d, most) : (uint32_t)MAX(most, 1);
}

static struct object draw_object(struct drawer *d)
{
    struct object o = plain_object();

    if (d->s.object_count && out_of(d, IMAGE)) {
        o.form = below(d, 2) ? OBJECT_2D : 1 + below(d, OBJECT_FORMS - 1);
        o.format =
            below(d, 2) ? d->s.objects[d->s.object_count - 1].format : below(d, PIXEL_FORMAT_COUNT);
        o.kind = out_of(d, OTHER_KIND) ? below(d, TRIAL_MEMORY_KIND_COUNT) : TRIAL_IMAGE;
        o.size[0] = 1 + below(d, 20);
        o.size[1] = o.form == OBJECT_1D ? 1 : 1 + below(d, 9);
        o.size[2] = o.form >= OBJECT_2D_ARRAY ? 1 + below(d, 4) : 1;
        return o;
    }
    o.kind = out_of(d, OTHER_KIND) ? below(d, TRIAL_MEMORY_KIND_COUNT)
                                   : ONE_OF(d, TRIAL_BUFFER, TRIAL_WHOLE_BUFFER);
    o.size[0] = ONE_OF(d, 16, 64, 64, 256, 1024, 1024, 4096);
    o.size[0] += below(d, 2) ? below(d, o.size[0]) : 0;
    return o;
}

static bool can_have(const struct drawer *d, const struct object *o)
{
    const struct trial_image image = image_of_object(o);

    return !object_problem(o) && caps_within(object_needs(o), d->device->has) &&
           (o->form == OBJECT_BYTES || device_lists_format(d->device, &image));
}

/* ---- Copies and fills ---- */

static void draw_box_size(struct drawer *d, struct host_call *c)
{
    const struct object *sides[] = { object_at(&d->s, &c->to), object_at(&d->s, &c->from) };
    const bool of_pixels = is_image_at(&d->s, &c->to) || is_image_at(&d->s, &c->from);

    for (unsigned k = 0; k < (of_pixels || c->is_rectangle ? 3 : 1); k++) {
        size_t most = c->is_rectangle ? 12U >> k : LARGEST_OBJECT;

        for (size_t i = 0; i < COUNT(sides); i++)
            if (sides[i] && (sides[i]->form != OBJECT_BYTES || !k))
                most = MIN(most, sides[i]->size[k]);
        c->size[k] = draw_length(d, most);
    }
}

static void draw_origin(struct drawer *d, struct host_call *c, struct side *side)
{
    const struct object *o = object_at(&d->s, side);
    const uint32_t unit = (uint32_t)unit_of(&d->s, c), step = unit * c->pattern;
    const bool has_rows =
        c->is_rectangle || (!o && (is_image_at(&d->s, &c->to) || is_image_at(&d->s, &c->from)));

    if (o && o->form != OBJECT_BYTES) {
        for (unsigned k = 0; k < 3; k++)
            side->at[k] = below(d, o->size[k] - c->size[k] + 1);
        return;
    }
    if (has_rows && below(d, 3)) {
        side->row_pitch = unit * (c->size[0] + below(d, 5));
        side->slice_pitch = below(d, 2) ? side->row_pitch * (c->size[1] + below(d, 3)) : 0;
    }
    for (unsigned k = 1; c->is_rectangle && k < 3; k++)
        side->at[k] = below(d, 2);
    const size_t needed = side_extent(&d->s, c, side), room = o ? object_bytes(o) : needed + 8;
    side->at[0] = room < needed ? 0 : step * (draw_length(d, (room - needed) / step + 1) - 1);
    side->at[0] = c->is_rectangle ? side->at[0] % 4 : below(d, 4) ? side->at[0] : 0;
}

static void draw_transfer(struct drawer *d, struct host_call *c)
{
    c->verb = below(d, 4) ? VERB_COPY : VERB_FILL;
    c->to.object = c->verb == VERB_FILL || below(d, 3) ? 1 + below(d, d->s.object_count) : 0;
    c->from.object = c->verb == VERB_COPY && (!c->to.object || below(d, 2))
                         ? 1 + below(d, d->s.object_count)
                         : 0;
    c->is_rectangle = c->verb == VERB_COPY && out_of(d, RECTANGLE);
    c->manner = c->verb == VERB_COPY && out_of(d, MANNER) ? TRIAL_BY_MAPPING : TRIAL_PLAINLY;
    draw_box_size(d, c);
    if (c->verb == VERB_FILL && !is_image_at(&d->s, &c->to)) {
        c->pattern = 1U << below(d, 8);
        c->size[0] = MAX(c->size[0] / c->pattern, 1) * c->pattern;
    }
    draw_origin(d, c, &c->to);
    if (c->verb == VERB_COPY)
        draw_origin(d, c, &c->from);
}

/* ---- Launches ---- */

/* Returns how many bytes the kernel then has. */
static size_t draw_part(struct drawer *d, struct side *side)
{
    const struct object *o = object_at(&d->s, side);

    if (!o || o->form != OBJECT_BYTES)
        return LARGEST_OBJECT;
    const size_t alignment = MAX(d->device->alignment, 1),
                 step = kind_of_object(o)->handle == HANDLE_POINTER ? 1
                        : USUAL_ALIGNMENT % alignment               ? alignment
                                                                    : USUAL_ALIGNMENT;
    side->is_part = out_of(d, PART);
    side->at[0] = side->is_part ? (uint32_t)step * below(d, (o->size[0] + step - 1) / step) : 0;
    return o->size[0] - side->at[0];
}

/* Some drivers compile again for each local size, so there are few. */
static void draw_range(struct drawer *d, struct host_call *c, size_t bytes)
{
    const struct object *image = c->kernel == KERNEL_LOAD    ? object_at(&d->s, &c->from)
                                 : c->kernel == KERNEL_STORE ? object_at(&d->s, &c->to)
                                                             : NULL;
    const bool marks = c->kernel == KERNEL_MARK;

    c->dimensions = image ? 2 : marks ? 1 + below(d, 3) : 1;
    c->is_automatic = below(d, 40) == 0;
    for (unsigned k = 0; k < 3; k++) {
        const bool used = k < c->dimensions;

        c->local[k] = !used || c->is_automatic || image ? 1
                      : c->dimensions > 1               ? 1 + below(d, 2)
                                                        : ONE_OF(d, 1, 4, 16);
        const size_t most = !used ? 1 : image ? image->size[k] : c->dimensions > 1 ? 6 : bytes;
        c->size[k] = c->local[k] * draw_length(d, most / c->local[k]);
        c->offset[k] = used && marks && below(d, 2) ? below(d, 100) : 0;
    }
}

/* It may be like the latest launch, so that some arguments stay and others change. */
static void draw_launch(struct drawer *d, struct host_call *c)
{
    const struct host_call *last = NULL;

    for (const struct host_call *earlier = d->s.calls; earlier < d->s.calls + d->s.call_count;
         earlier++)
        last = earlier->verb == VERB_LAUNCH ? earlier : last;
    last = out_of(d, REPEAT) ? last : NULL;
    c->verb = VERB_LAUNCH;
    c->kernel = last ? last->kernel : below(d, KERNEL_COUNT);
    c->to.object = last && below(d, 2) ? last->to.object : 1 + below(d, d->s.object_count);
    if (takes_source(c->kernel))
        c->from.object = last && below(d, 2) ? last->from.object : below(d, d->s.object_count + 1);
    if (c->kernel == KERNEL_SHARE)
        c->value = ONE_OF(d, 1, 2, 5, 32, 100, MOST_SHARED_WORDS);
    c->value = last && below(d, 3) == 0 ? last->value : c->value;
    c->keeps = last && below(d, 4);
    c->manner = out_of(d, MANNER) ? ONE_OF(d, TRIAL_CLONED, TRIAL_FROM_SCRATCH) : TRIAL_PLAINLY;

    const size_t to = draw_part(d, &c->to), from = draw_part(d, &c->from);
    draw_range(d, c, MIN(to, from));
}

static bool can_make(const struct drawer *d, const struct host_call *c)
{
    const struct device *device = d->device;
    const size_t items = (size_t)c->local[0] * c->local[1] * c->local[2];
    bool fits = items <= device->max_group_items &&
                (c->kernel != KERNEL_SHARE || items * (c->value + 1) * 8 <= device->local_memory) &&
                (c->kernel != KERNEL_LOOK_UP || !c->from.object ||
                 object_bytes(object_at(&d->s, &c->from)) <= device->constant_bytes);

    for (unsigned k = 0; k < 3; k++)
        fits &= c->local[k] <= device->max_sizes[k];
    return fits && !call_problem(&d->s, c) && caps_within(call_needs(c), device->has);
}

static struct host_call draw_call(struct drawer *d, bool launches)
{
    struct host_call c = plain_call();

    c.value = below(d, 1000);
    (launches ? draw_launch : draw_transfer)(d, &c);
    c.queue = out_of(d, OTHER_QUEUE) ? below(d, QUEUE_COUNT) : QUEUE_FIRST;
    c.ordering = out_of(d, OTHER_ORDERING) ? below(d, ORDERING_COUNT) : BY_EVENTS;
    c.held_for = out_of(d, GATE) ? 2 + below(d, 6) : 0;
    c.forms = out_of(d, FORMS) ? below(d, TRIAL_ALL_FORMS + 1) : 0;
    c.forms &= launches ? TRIAL_WITH_EVENT : TRIAL_ALL_FORMS;
    return c;
}

struct sequence generate_sequence(uint64_t seed, const struct device *device)
{
    static const unsigned usual[HABIT_COUNT] = {
        [OTHER_QUEUE] = 45, [OTHER_ORDERING] = 30, [GATE] = 20,     [OTHER_KIND] = 45,
        [IMAGE] = 25,       [LAUNCH] = 40,         [REPEAT] = 40,   [PART] = 25,
        [MANNER] = 20,      [FORMS] = 25,          [RECTANGLE] = 20
    };
    struct drawer d = { .random = { hash_number(hash_string(0, "sequence"), seed) },
                        .device = device };

    for (enum habit h = 0; h < HABIT_COUNT; h++)
        d.habits[h] = usual[h] * ONE_OF(&d, 0, 1, 1, 2);
    for (const uint32_t count = 2 + below(&d, MOST_OBJECTS - 1); d.s.object_count < count;) {
        d.s.objects[d.s.object_count] = draw_object(&d);
        d.s.object_count += can_have(&d, &d.s.objects[d.s.object_count]);
    }
    for (const uint32_t count = 6 + below(&d, MOST_CALLS - 5); d.s.call_count < count;
         d.s.call_count++) {
        const bool launches = out_of(&d, LAUNCH);

        do
            d.s.calls[d.s.call_count] = draw_call(&d, launches);
        while (!can_make(&d, &d.s.calls[d.s.call_count]));
    }
    return d.s;
}
