#include "suite/sequence/test.h"

#include "suite/case/describe.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/sequence/fields.h"
#include "suite/sequence/order.h"
#include "suite/sequence/rules.h"

#define KERNEL_FILE "sequence/kernels.cl"

/* A buffer of the case, and what the model says that it holds. */
struct memory {
    const char *name;
    uint8_t *bytes;
};

struct player {
    struct trial *t;
    const struct sequence *s;
    struct memory objects[MOST_OBJECTS], of_host[MOST_CALLS];
    const struct host_call *last_set[KERNEL_COUNT]; /* the launch whose arguments a kernel has */
};

static const char *name_with(struct trial *t, const char *word, size_t index)
{
    return case_keep(t->draft->c, format_string("%s%zu", word, index + 1));
}

static void *bytes_of(struct trial *t, uint32_t value, size_t count)
{
    uint8_t *bytes = trial_memory(t, count, 1);

    for (size_t i = 0; i < count; i++)
        bytes[i] = byte_of_value(value, i);
    return bytes;
}

static struct memory declare_object(struct trial *t, const struct object *o, size_t index)
{
    const struct trial_image image = image_of_object(o);
    const enum type type = o->form == OBJECT_BYTES ? U8 : image_storage(&image);
    const char *name = name_with(t, "object", index);

    input_copy(t, name, type, object_bytes(o) / type_size(type),
               bytes_of(t, (uint32_t)(UINT32_MAX - index), object_bytes(o)));
    if (o->form != OBJECT_BYTES)
        make_image(t, name, image);
    trial_place(t, name, o->kind);
    return (struct memory){ name, updated(t, name) };
}

/* A plain write takes its bytes along, and needs no buffer. */
static struct memory declare_host_side(const struct player *p, size_t index)
{
    const struct host_call *c = &p->s->calls[index];
    const bool reads = !c->to.object;
    const size_t count = side_extent(p->s, c, reads ? &c->to : &c->from);
    struct memory m = { name_with(p->t, reads ? "read_by_call" : "written_by_call", index),
                        bytes_of(p->t, c->value, count) };

    if (!reads && !c->is_rectangle && !is_image_at(p->s, &c->to))
        return m;
    input_copy(p->t, m.name, U8, count, m.bytes);
    trial_place(p->t, m.name, TRIAL_HOST_ONLY);
    m.bytes = reads ? updated(p->t, m.name) : m.bytes;
    return m;
}

static struct trial_box_side box_side(const struct side *side)
{
    return (struct trial_box_side){ { side->at[0], side->at[1], side->at[2] },
                                    side->row_pitch,
                                    side->slice_pitch };
}

static void add_transfer(const struct player *p, const struct host_call *c, struct memory to,
                         struct memory from)
{
    const struct trial_box box = { { c->size[0], c->size[1], c->size[2] },
                                   box_side(&c->to),
                                   box_side(&c->from) };
    const bool of_pixels = is_image_at(p->s, &c->to) || is_image_at(p->s, &c->from);
    const uint8_t *values = bytes_of(p->t, c->value, LONGEST_PATTERN);

    if (c->verb == VERB_FILL && of_pixels)
        trial_fill_pixels(p->t, to.name, &box,
                          (uint32_t[]){ values[0], values[1], values[2], values[3] }, 4);
    else if (c->verb == VERB_FILL)
        trial_fill(p->t, to.name, c->to.at[0], c->size[0], values, c->pattern);
    else if (of_pixels)
        trial_copy_pixels(p->t, to.name, from.name, &box);
    else if (c->is_rectangle)
        trial_copy_box(p->t, to.name, from.name, &box);
    else if (c->from.object)
        trial_copy(p->t, to.name, c->to.at[0], from.name, c->from.at[0], c->size[0]);
    else
        trial_write(p->t, to.name, c->to.at[0], c->size[0], from.bytes + c->from.at[0]);
}

/* ---- Launches ---- */

/* `before` is that side of the launch whose arguments may be kept, or NULL. */
static void pass_side(const struct player *p, const struct host_call *c, const struct side *side,
                      const struct side *before)
{
    if (before && before->object == side->object && !before->is_part && !side->is_part)
        keep_arguments(p->t, 1);
    else if (!side->object)
        pass_null(p->t, c->value % 2);
    else if (side->is_part)
        pass_part(p->t, p->objects[side->object - 1].name, side->at[0],
                  side_extent(p->s, c, side) - side->at[0]);
    else
        pass_buffer(p->t, p->objects[side->object - 1].name);
}

static void pass_values(struct trial *t, uint32_t value, size_t index)
{
    const uint8_t *bytes = bytes_of(t, value, PARCEL_BYTES);

    argument(t, name_with(t, "a", index), U8, 1, bytes);
    argument(t, name_with(t, "b", index), U32, 4,
             (uint32_t[]){ bytes[1], bytes[2], bytes[3], bytes[4] });
    argument(t, name_with(t, "c", index), U16, 1, &(uint16_t){ (uint16_t)(bytes[5] << 8) });
    argument(t, name_with(t, "d", index), U8, PARCEL_BYTES, bytes);
}

static void add_launch(struct player *p, size_t index)
{
    const struct host_call *c = &p->s->calls[index],
                           *last = c->keeps ? p->last_set[c->kernel] : NULL;
    const bool same_value = last && last->value == c->value;
    struct shape shape = { .dims = c->dimensions, .automatic = c->is_automatic };

    for (unsigned d = 0; d < 3; d++) {
        shape.local[d] = c->local[d];
        shape.global[d] = c->size[d];
        shape.offset[d] = c->offset[d];
    }
    next_launch(p->t, kernel_name(c->kernel), shape);
    pass_side(p, c, &c->to, last ? &last->to : NULL);
    if (same_value)
        keep_arguments(p->t, c->kernel == KERNEL_TAKE ? 5 : 1);
    else
        argument_u32(p->t, name_with(p->t, "k", index), c->value);
    if (takes_source(c->kernel))
        pass_side(p, c, &c->from, last ? &last->from : NULL);
    if (c->kernel == KERNEL_TAKE && !same_value)
        pass_values(p->t, c->value, index);
    if (c->kernel == KERNEL_SHARE && same_value && last->local[0] == c->local[0]) {
        keep_arguments(p->t, 2);
    } else if (c->kernel == KERNEL_SHARE) {
        local_memory(p->t, sizeof(uint32_t) * c->local[0] * c->value);
        local_memory(p->t, sizeof(uint32_t) * c->local[0]);
    }
    if (c->manner != TRIAL_CLONED)
        p->last_set[c->kernel] = c;
}

/* ---- The test ---- */

static struct memory memory_of(const struct player *p, size_t call, const struct side *side)
{
    return side->object ? p->objects[side->object - 1] : p->of_host[call];
}

static void body(struct trial *t)
{
    const struct sequence *s = &((const struct sequence_test *)t->test->parameters)->sequence;
    struct player p = { .t = t, .s = s };
    struct order order = { .t = t, .s = s };

    /* What a driver keeps from a kernel's earlier launches then comes from this sequence alone. */
    t->draft->c->programs->keeps_state = true;
    for (size_t i = 0; i < s->object_count; i++)
        p.objects[i] = declare_object(t, &s->objects[i], i);
    for (size_t i = 0; i < s->call_count; i++)
        if (s->calls[i].verb == VERB_COPY && !(s->calls[i].to.object && s->calls[i].from.object))
            p.of_host[i] = declare_host_side(&p, i);
    for (size_t i = 0; i < s->call_count; i++) {
        const struct host_call *c = &s->calls[i];
        const struct memory to = memory_of(&p, i, &c->to), from = memory_of(&p, i, &c->from);

        order_before(&order, i);
        if (c->verb == VERB_LAUNCH)
            add_launch(&p, i);
        else
            add_transfer(&p, c, to, from);
        trial_set_manner(t, c->manner);
        trial_set_forms(t, c->forms);
        order_after(&order, i);
        trial_need(t, call_needs(c).words[0]);
        ref_call(s, c, to.bytes, from.bytes);
    }
}

static char *show(const struct test *test)
{
    return copy_string(((const struct sequence_test *)test->parameters)->source);
}

static struct shape only_shape(const struct test *test)
{
    (void)test;
    return shape_1d(1, 1);
}

static bool launches_on_images(const struct sequence *s)
{
    for (const struct host_call *c = s->calls; c < s->calls + s->call_count; c++)
        if (c->verb == VERB_LAUNCH && c->kernel >= KERNEL_LOAD)
            return true;
    return false;
}

/* Some drivers have the functions of images only in their newest OpenCL C. */
struct test sequence_row(const struct sequence_test *parameters)
{
    static const struct provider provider = { .show = show, .only_shape = only_shape };

    return (struct test){ .kernel = KERNEL_FILE,
                          .spec =
                              "OpenCL API 3.0, Execution Model: Synchronization; Setting Kernel "
                              "Arguments; and the section of each call",
                          .body = body,
                          .flags = launches_on_images(&parameters->sequence) ? TEST_IN_NEWEST_C : 0,
                          .parameters = parameters,
                          .provider = &provider };
}

char *sequence_source(const struct sequence *s, bool trimmed)
{
    struct string_list entries AUTO_FREE = { 0 };
    const char *all = embedded_text("kernels/" KERNEL_FILE);

    for (size_t i = 0; i < s->call_count; i++)
        if (s->calls[i].verb == VERB_LAUNCH)
            list_add_once(&entries, kernel_name(s->calls[i].kernel));
    const enum sequence_kernel end = trimmed                 ? !entries.count
                                     : launches_on_images(s) ? KERNEL_COUNT
                                                             : KERNEL_LOAD;

    for (enum sequence_kernel k = 0; k < end; k++)
        list_add_once(&entries, kernel_name(k));
    return source_only(strchr(all, '#'), entries.strings, entries.count);
}
