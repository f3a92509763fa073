/* A sequence of host calls as plain data, and its serial model: what each call does to memory when
 * all that it depends on is over. */
#ifndef REFERENCE_SEQUENCE_H
#define REFERENCE_SEQUENCE_H

#include "reference/image.h"

#define MOST_OBJECTS 6
#define MOST_CALLS 48
#define LARGEST_OBJECT 65536
#define PARCEL_BYTES 11

/* Every field of these structs is a uint32_t, and the lowest value is the plainest. */

enum pixel_format { RGBA8, R8, RG16, RGBA16, RGBA32, PIXEL_FORMAT_COUNT };
enum object_form { OBJECT_BYTES, OBJECT_2D, OBJECT_1D, OBJECT_2D_ARRAY, OBJECT_3D, OBJECT_FORMS };

struct object {
    uint32_t form, format;
    uint32_t kind;    /* an enum trial_memory_kind */
    uint32_t size[3]; /* in bytes or in pixels */
};

enum verb { VERB_COPY, VERB_FILL, VERB_LAUNCH, VERB_COUNT };

/* Those of kernels/sequence/kernels.cl. */
enum sequence_kernel {
    KERNEL_ADVANCE,
    KERNEL_MARK,
    KERNEL_COMBINE,
    KERNEL_LOOK_UP,
    KERNEL_SHARE,
    KERNEL_TAKE,
    KERNEL_LOAD,
    KERNEL_STORE,
    KERNEL_COUNT
};

enum queue_name { QUEUE_FIRST, QUEUE_SECOND, QUEUE_UNORDERED, QUEUE_SECOND_UNORDERED, QUEUE_COUNT };

/* How a call comes to follow the earlier ones that it depends on, where its queue does not see to
 * that. */
enum ordering { BY_EVENTS, BY_BARRIER, BY_MARKERS, BY_WAITING, BY_FINISHING, ORDERING_COUNT };

struct side {
    uint32_t object; /* counted from 1; with 0 it is the host's own memory, or none */
    uint32_t at[3];
    uint32_t row_pitch, slice_pitch; /* of a rectangle of bytes; with 0 it has no gaps */
    uint32_t is_part; /* a kernel is given a sub-buffer, or a pointer, from `at` on */
};

struct host_call {
    uint32_t verb, kernel;
    struct side to, from;
    uint32_t size[3]; /* in bytes, pixels or items */
    uint32_t is_rectangle;
    uint32_t value;   /* decides what is written, filled in, or given to the kernel */
    uint32_t pattern; /* of a fill, in bytes */
    uint32_t dimensions, local[3], offset[3];
    uint32_t is_automatic; /* the driver chooses the local size */

    /* The rest changes no result. */
    uint32_t queue, ordering;
    uint32_t
        held_for;    /* a user event holds it back until so many calls are made, itself included */
    uint32_t keeps;  /* an argument is not set again if it has that value already */
    uint32_t manner; /* an enum trial_manner */
    uint32_t forms;  /* as for trial_set_forms */
};

struct sequence {
    uint32_t object_count, call_count;
    struct object objects[MOST_OBJECTS];
    struct host_call calls[MOST_CALLS];
};

/* NULL for the host's own memory. */
const struct object *object_at(const struct sequence *s, const struct side *side);
bool is_image_at(const struct sequence *s, const struct side *side);
struct trial_image image_of_object(const struct object *o);
size_t object_bytes(const struct object *o);
/* Of a copy: the bytes of a pixel, if either side is an image; or else 1. */
size_t unit_of(const struct sequence *s, const struct host_call *c);
/* How many bytes a side must have, to hold all that the call reaches there. */
size_t side_extent(const struct sequence *s, const struct host_call *c, const struct side *side);
/* Of the pattern, the colour, the written bytes or the arguments that a value stands for. */
uint8_t byte_of_value(uint32_t value, size_t index);

/* `to` and `from` are the whole of each side's memory; `from` is NULL if there is none. */
void ref_call(const struct sequence *s, const struct host_call *c, uint8_t *to,
              const uint8_t *from);

#endif
