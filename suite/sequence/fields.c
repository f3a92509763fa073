#include "suite/sequence/fields.h"

#include "suite/sequence/rules.h"

/* Files hold all of these words, so none changes its meaning. */
static const char *const forms[] = { "memory", "image2d", "image1d", "image2d_array", "image3d" };
static const char *const formats[] = { "rgba8", "r8", "rg16", "rgba16", "rgba32" };
static const char *const kinds[] = {
#define MEMORY_KIND(name, ...) #name,
#include "suite/case/memory_kinds.h"
#undef MEMORY_KIND
};
static const char *const verbs[] = { "copy", "fill", "launch" };
static const char *const kernels[] = { "advance", "mark", "combine", "look_up",
                                       "share",   "take", "load",    "store" };
static const char *const queues[] = { "first", "second", "unordered", "second-unordered" };
static const char *const orderings[] = { "events", "barrier", "markers", "waiting", "finishing" };
static const char *const manners[] = { [TRIAL_PLAINLY] = "plainly",
                                       [TRIAL_BY_MAPPING] = "mapping",
                                       [TRIAL_CLONED] = "cloned",
                                       [TRIAL_FROM_SCRATCH] = "scratch" };
static const char *const truths[] = { "no", "yes" };

#define NUMBERS(name, member, count, least, most)                                                  \
    {                                                                                              \
        name, offsetof(RECORD, member), count, least, most, NULL                                   \
    }
#define WORD(name, member, words)                                                                  \
    {                                                                                              \
        name, offsetof(RECORD, member), 1, 0, COUNT(words) - 1, words                              \
    }
#define SIDE(side)                                                                                 \
    NUMBERS(#side, side.object, 1, 0, MOST_OBJECTS), WORD(#side "_part", side.is_part, truths),    \
        NUMBERS(#side "_at", side.at, 3, 0, LARGEST_OBJECT),                                       \
        NUMBERS(#side "_row", side.row_pitch, 1, 0, LARGEST_OBJECT),                               \
        NUMBERS(#side "_slice", side.slice_pitch, 1, 0, LARGEST_OBJECT)

#define RECORD struct object
const struct sequence_field object_fields[] = {
    WORD("form", form, forms),
    WORD("kind", kind, kinds),
    WORD("format", format, formats),
    NUMBERS("size", size, 3, 1, LARGEST_OBJECT),
    { 0 },
};
#undef RECORD

#define RECORD struct host_call
const struct sequence_field call_fields[] = {
    WORD("verb", verb, verbs),
    WORD("kernel", kernel, kernels),
    SIDE(to),
    SIDE(from),
    NUMBERS("size", size, 3, 1, LARGEST_OBJECT),
    WORD("rectangle", is_rectangle, truths),
    NUMBERS("value", value, 1, 0, UINT32_MAX),
    NUMBERS("pattern", pattern, 1, 1, LONGEST_PATTERN),
    NUMBERS("dimensions", dimensions, 1, 1, 3),
    NUMBERS("local", local, 3, 1, 256),
    NUMBERS("offset", offset, 3, 0, 1 << 30),
    WORD("automatic", is_automatic, truths),
    WORD("queue", queue, queues),
    WORD("ordering", ordering, orderings),
    NUMBERS("held_for", held_for, 1, 0, MOST_CALLS),
    WORD("keeps", keeps, truths),
    WORD("manner", manner, manners),
    NUMBERS("forms", forms, 1, 0, TRIAL_ALL_FORMS),
    { 0 },
};
#undef RECORD

uint32_t *numbers_of(void *record, const struct sequence_field *field)
{
    return (uint32_t *)record + field->offset / sizeof(uint32_t);
}

static void make_plain(void *record, const struct sequence_field *fields)
{
    for (const struct sequence_field *f = fields; f->name; f++)
        for (unsigned i = 0; i < f->count; i++)
            numbers_of(record, f)[i] = f->least;
}

struct object plain_object(void)
{
    struct object o = { 0 };

    make_plain(&o, object_fields);
    return o;
}

struct host_call plain_call(void)
{
    struct host_call c = { 0 };

    make_plain(&c, call_fields);
    return c;
}

const char *kernel_name(enum sequence_kernel kernel)
{
    return kernels[kernel];
}
