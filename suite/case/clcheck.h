/* The interface for writing a test.
 *
 * A test is a kernel, a table row and a body. The body describes one case: it declares buffers and
 * arguments in the kernel's order, and fills in the right answers. It never runs anything, and it
 * depends only on t->shape, on `trial_limit` and on what it draws here, so that a case can be
 * replayed and shrunk. All memory that these functions return belongs to the trial. Names must
 * outlive the trial. */
#ifndef CLCHECK_H
#define CLCHECK_H

#include "reference/checker.h"
#include "reference/image_format.h"
#include "reference/value_set.h"

/* ---- Shapes ---- */

/* Dimensions that are not in use have size 1 and offset 0. */
struct shape { /* NOLINT(clang-analyzer-optin.performance.Padding): the order is public */
    unsigned dims;
    size_t local[3], global[3], offset[3];
    bool automatic; /* the driver picks the local size; `local` is all ones */
    size_t items, groups;
    size_t group_items; /* in a full group */
};

/* Items are numbered group by group, and within a group by linear local id. That number is the
 * item's slot. In one dimension it is the global id less the offset. */
struct group {
    size_t index, first, items;
    size_t id[3], size[3];
};

/* Past the last group, `items` is 0. */
struct group shape_group(const struct shape *shape, size_t index);
struct shape shape_1d(size_t local, size_t global);

#define FOR_EACH_GROUP(g, t)                                                                       \
    for (struct group g = shape_group(&(t)->shape, 0); (g).items > 0;                              \
         (g) = shape_group(&(t)->shape, (g).index + 1))

/* ---- The table row ---- */

/* What a test accepts beyond one dimension, whole groups and no offset; and what it refuses. */
enum {
    SHAPE_DIMS = 1 << 0,
    SHAPE_OFFSET = 1 << 1,
    SHAPE_NON_UNIFORM = 1 << 2, /* such a case is built as OpenCL C 2.0 or later */
    SHAPE_AUTO = 1 << 3,
    SHAPE_ONE_GROUP = 1 << 4,
    SHAPE_POWER_OF_TWO = 1 << 5,
    SHAPE_ABOVE_MAX = 1 << 6, /* only a group that is one item larger than the kernel's limit */
    SHAPE_COLUMN = 1 << 7,    /* with SHAPE_DIMS: a profile's sizes become 1 by n */
    SHAPES_UNIFORM = SHAPE_DIMS | SHAPE_OFFSET,
    SHAPES_ALL = SHAPES_UNIFORM | SHAPE_NON_UNIFORM,
};

/* What a test requires of a device: NEED(GENERIC) | NEED(ATOM64), by the rows of capabilities.h. A
 * test is built as OpenCL C 1.2 unless a need asks for more. A row's type implies what it needs. */
enum capability_index {
#define CAPABILITY(name, ...) CAPABILITY_##name,
#include "capabilities.h"
#undef CAPABILITY
    CAPABILITY_COUNT
};
/* It has bits for the first 64 rows. A test names any later row by its id, in `also_needs`. */
#define NEED(name)                                                                                 \
    (UINT64_C(1) << CAPABILITY_##name * sizeof(struct {                                            \
                        _Static_assert(CAPABILITY_##name < 64,                                     \
                                       "give its id in .also_needs instead");                      \
                        char one;                                                                  \
                    }))

enum {
    TEST_SMOKE = 1 << 0,     /* in the smoke profile when no test is named */
    TEST_CONTENDED = 1 << 1, /* runs again, alone, until its checker sees interleaving */
    TEST_WAITS = 1 << 2,     /* items wait for others; UNBOUNDED is defined on CPU devices only */
    TEST_MAY_BLOCK = 1 << 3, /* runs only when named in full, and a lack of progress is a note */
    TEST_FROM_C30 =
        1 << 4, /* a verdict as OpenCL C 3.0; before that, what its launch does is a note */
    TEST_OF_FRONT_END = 1 << 5,   /* skipped by the SPIR-V routes, unless --compiler is given */
    TEST_ON_REQUEST = 1 << 6,     /* runs only when named in full */
    TEST_MAY_BE_REFUSED = 1 << 7, /* a refusal for lack of resources is a note */
    TEST_LEFT_OPEN = 1 << 8,      /* the spec allows other values: they are a note */
    TEST_SIZE_LEFT_OPEN = 1 << 9, /* an argument may have another size: its refusal is a note */
    TEST_MAY_NOT_BUILD = 1 << 10, /* a compiler need not take its source: a refusal is a note */
};

/* As `sizes`: one local size of every class. */
#define EVERY_CLASS 20

struct trial;
struct provider;

struct test {
    const char *name;
    const char *kernel;  /* the file, under kernels/ */
    const char *entry;   /* the kernel of the first launch */
    const char *defines; /* build options */
    const char *spec;    /* the section that the verdict relies on */
    void (*body)(struct trial *t);
    enum type type; /* if set, the kernel is built with T defined as this type */
    uint64_t needs;
    const char *also_needs; /* ids of capabilities, with blanks between */
    unsigned shapes, flags;
    size_t min_items, max_items; /* of a group; 0 for no limit */
    unsigned sizes;              /* local sizes in the default profile; 0 for the usual number */
    unsigned own_route;          /* the harness's own */
    const void *parameters;      /* for the body */
    const struct provider *provider;  /* the harness's own */
    const char *const *later_entries; /* the harness's own: more kernels to build, up to a NULL */
};

/* In a file for `clcheck try`: the table, whose rows need only `name`, `entry` and `body`. */
#define CLCHECK_TESTS(...) const struct test clcheck_tests[] = { __VA_ARGS__, { .name = NULL } }
extern const struct test clcheck_tests[];

/* ---- The body ---- */

/* What --text, --words and --build-options gave. Each is NULL or 0 where it was not given. */
#define MAX_WORDS 16
#define MAX_WORD_LENGTH 16

struct user_input {
    const uint8_t *text;
    size_t text_length;
    char words[MAX_WORDS][MAX_WORD_LENGTH + 1];
    size_t word_count;
    const char *build_options;
};

struct draft;

struct trial {
    const struct test *test;
    struct shape shape;
    const struct user_input *user;
    struct draft *draft; /* the harness's own */
};

/* A number from low to high inclusive, leaning to both ends. Lower must mean simpler. */
uint32_t draw(struct trial *t, const char *name, uint32_t low, uint32_t high);
/* Numbers from low to high inclusive, for the body's own use. */
uint32_t *draw_many(struct trial *t, const char *name, size_t count, uint32_t low, uint32_t high);
/* Zeroed memory for the body's own use. */
void *trial_memory(struct trial *t, size_t count, size_t size);

/* Each of the following adds the next argument of the current launch.
 *
 * An input is checked to be unchanged. The body may edit the values that it gets back. */

/* Any value of an integer type; any number, infinities too, of a floating type. */
void *input(struct trial *t, const char *name, enum type type, size_t count);
/* Whole numbers from low to high inclusive, in any type. */
void *input_within(struct trial *t, const char *name, enum type type, size_t count, int64_t low,
                   int64_t high);
/* Fractions of mixed size whose sums, in any order, neither overflow nor become denormal. */
void *input_fractions(struct trial *t, const char *name, enum type type, size_t count);
/* A copy of `values`, or zeros if that is NULL. */
void *input_copy(struct trial *t, const char *name, enum type type, size_t count,
                 const void *values);
uint32_t *input_u32(struct trial *t, const char *name, size_t count);

/* An output starts poisoned. The body stores the right answer in what it gets back; an element that
 * it leaves alone must be left alone by the device too. */
void *output(struct trial *t, const char *name, enum type type, size_t count);
uint32_t *output_u32(struct trial *t, const char *name, size_t count);
/* One row of t->shape.items values for each of the comma-separated labels. */
void *output_rows(struct trial *t, const char *name, enum type type, const char *labels);
/* Counters start at non-zero values. The body adds to what it gets back. */
void *counters(struct trial *t, const char *name, enum type type, size_t count);
/* A poisoned buffer that only a checker judges, if anything does. */
void scratch(struct trial *t, const char *name, enum type type, size_t count);
/* A buffer that was declared for an earlier launch. */
void pass_buffer(struct trial *t, const char *name);
/* The first `count` arguments of an earlier launch, counted from 0. */
void repeat_arguments(struct trial *t, size_t launch, size_t count);

void local_memory(struct trial *t, size_t bytes);
void argument(struct trial *t, const char *name, enum type type, size_t count, const void *values);
/* Returns `value`. */
uint32_t argument_u32(struct trial *t, const char *name, uint32_t value);

/* Ends the current launch and begins another, of a kernel in the same file. */
void next_launch(struct trial *t, const char *entry, struct shape shape);

/* These change how the buffer of that name is treated. */

/* The kernel updates this input. Returns the right answer, which starts as a copy of the input. */
void *updated(struct trial *t, const char *name);
/* The kernel updates this input, and only a checker judges the result, if anything does. */
void updated_freely(struct trial *t, const char *name);
/* Returns, for the body to fill, how far each element may be from the right answer. At 0, a zero
 * must have the right sign too. */
double *tolerance(struct trial *t, const char *name);
/* Any value of the set is right for that element, and no other. The body need not store one. */
void expect_set(struct trial *t, const char *name, size_t element, struct value_set set);
/* Read back with clEnqueueMapBuffer. */
void read_by_mapping(struct trial *t, const char *name);
/* Print for the user how much each of these counters grew, under the given labels. */
void show_counters(struct trial *t, const char *name, const char *const *labels);

/* Judge with `function`, which the self-contained `file` defines. */
#define CHECK_WITH(t, file, function) check_with(t, file, #function, function)
void check_with(struct trial *t, const char *file, const char *name, checker_function *function);
/* A value for the checker that the kernel does not get. */
void fact(struct trial *t, const char *name, uint64_t value);

/* The oracle holds only for IEEE rounding to nearest: skip under relaxed maths. */
void depends_on_rounding(struct trial *t);
/* The driver must report at least this much local memory for the current launch. */
void expect_local_memory(struct trial *t, size_t bytes);
/* The case cannot run, for this reason. The body should return. */
void skip_case(struct trial *t, const char *reason);

/* ---- More kinds of values, arguments and memory ---- */

/* Adds to what the row needs, for this case alone. */
void trial_need(struct trial *t, uint64_t needs);
/* Values as `input` draws them, for the body's own use. */
void *draw_values(struct trial *t, const char *name, enum type type, size_t count);
/* As `output_rows`, with rows of any length. */
void *output_table(struct trial *t, const char *name, enum type type, size_t row_length,
                   const char *labels);
/* Values for the checker that the kernel does not get. */
void facts(struct trial *t, const char *name, enum type type, size_t count, const void *values);

enum trial_limit {
    TRIAL_PARAMETER_BYTES, /* of all arguments of a kernel */
    TRIAL_CONSTANT_ARGUMENTS,
    TRIAL_CONSTANT_BYTES,
    TRIAL_LOCAL_BYTES,
    TRIAL_ALIGNMENT, /* of a sub-buffer, in bytes */
    TRIAL_ADDRESS_BITS,
    TRIAL_GROUP_ITEMS, /* in the first dimension */
    TRIAL_COMPUTE_UNITS,
    TRIAL_IS_CPU,  /* 1 or 0 */
    TRIAL_HAS_3_1, /* the same: whether the rules of OpenCL 3.1 hold */
    /* Of images, in pixels. */
    TRIAL_IMAGE_WIDTH,
    TRIAL_IMAGE_HEIGHT,
    TRIAL_3D_WIDTH,
    TRIAL_3D_HEIGHT,
    TRIAL_3D_DEPTH,
    TRIAL_1D_BUFFER_WIDTH,
    TRIAL_IMAGE_LAYERS,
    TRIAL_PITCH_ALIGNMENT, /* of a 2-D image that is made from a buffer */
    TRIAL_BASE_ALIGNMENT,  /* of that buffer's host pointer */
    TRIAL_READ_IMAGES,     /* among a kernel's arguments */
    TRIAL_WRITTEN_IMAGES,
    TRIAL_PRINTF_BYTES,
    TRIAL_LIMIT_COUNT
};

/* What the device states. It is all that a body may know of it. */
size_t trial_limit(const struct trial *t, enum trial_limit limit);

/* Each of these adds the next argument of the current launch. */

/* A null pointer: given as no value at all, or as a cl_mem that is NULL. */
void pass_null(struct trial *t, bool as_object);
/* A sub-buffer, whose start must be a multiple of TRIAL_ALIGNMENT; or a pointer into memory that
 * has an address. */
void pass_part(struct trial *t, const char *name, size_t first, size_t count);
/* A new pipe, of which the host sees nothing. `pass_buffer` gives it to later launches. */
void trial_pipe(struct trial *t, const char *name, size_t packet_bytes, size_t packets);
/* The next `count` are not set, and so stay as the kernel's latest launch had them. */
void keep_arguments(struct trial *t, size_t count);

/* Takes the latest argument back. Its buffer stays, for other steps. */
void drop_argument(struct trial *t);
/* The current launch reaches this memory through a stored pointer. All must be of one family. */
void trial_reach(struct trial *t, const char *name);

/* TRIAL_BUFFER, TRIAL_SVM_FINE and so on, by the rows of memory_kinds.h. */
enum trial_memory_kind {
#define MEMORY_KIND(name, ...) TRIAL_##name,
#include "memory_kinds.h"
#undef MEMORY_KIND
    TRIAL_MEMORY_KIND_COUNT
};

/* Puts the buffer of that name in another kind of memory. */
void trial_place(struct trial *t, const char *name, enum trial_memory_kind kind);
/* The kernels must print this line once, given without its newline. Lines come in any order, and
 * count only if their first word is that of an expected one. If none comes, the case is a note. */
void trial_expect_line(struct trial *t, const char *line);

/* ---- Images and samplers ----
 *
 * An image is a buffer of pixels, so all that takes a buffer's name takes an image's. Its elements
 * are channels, or whole pixels if its format is packed. reference/image.h has the right answers of
 * reads and writes. `trial_place` chooses how it is made: in a kind of buffer, it is made from that
 * buffer. A case is skipped if the device does not list an image's format. */

/* Each of these adds the next argument of the current launch. */

/* Its pixels have any bits. The body may edit them. */
void *trial_input_image(struct trial *t, const char *name, struct trial_image image);
/* As `output`. If its access is TRIAL_READ_ONLY, that becomes TRIAL_WRITE_ONLY. */
void *trial_output_image(struct trial *t, const char *name, struct trial_image image);
/* The buffer that an image is made from. */
void trial_pass_store(struct trial *t, const char *name);
void trial_pass_sampler(struct trial *t, struct trial_sampler sampler);

/* Whether the device lists its format, for its type and its access. */
bool trial_lists_format(const struct trial *t, struct trial_image image);

/* ---- Several programs, and programs of several units ---- */

#define TRIAL_MOST_PROGRAMS 4

/* How a unit reaches the driver. All is 0 at first. */
struct trial_unit {
    const char *options;        /* after those of its program */
    const char *replace, *with; /* the first is replaced by the second, all through its source */
    const char *header_name;    /* it is no object, but a header that the others include so */
    bool in_library;            /* all such are first linked into a library */
    bool saved;                 /* its object goes through a binary before it is linked */
    bool in_pieces; /* its source is several strings, of which only the last has a NUL */
};

/* Adds a program and returns its number; the row's own is 0. Built-in tests name a file from
 * kernels/, and others from the directory of their kernel file. `options` may be NULL. */
size_t trial_add_program(struct trial *t, const char *file, const char *options);
/* Adds a program that is this SPIR-V module and has no source, and returns its number. */
size_t trial_add_module(struct trial *t, const void *module, size_t bytes, const char *options);
/* Adds a file that is compiled apart, and linked into that program. */
void trial_add_unit(struct trial *t, size_t program, const char *file);
/* Is about the unit that was added to the program last. */
void trial_set_unit(struct trial *t, size_t program, struct trial_unit how);
/* A program of one unit is first built with these further options, and then again without them. */
void trial_build_twice(struct trial *t, size_t program, const char *first_options);
/* Sets a specialisation constant of a module; a bool is a U8. Those that are set after
 * `trial_build_twice` come between the two builds. */
void trial_specialise(struct trial *t, size_t program, uint32_t id, enum type type, uint64_t bits);

/* ---- Steps and queues ----
 *
 * A case is a list of steps, numbered from 0: its launches, and the steps that are added here. Step
 * 0 is the launch of the row's `entry`. A new step has the program and the queue of the one before.
 */

#define TRIAL_MOST_STATUSES 4

/* Adds a queue and returns its number; queue 0 is there already, and is in order. */
size_t trial_add_queue(struct trial *t, bool out_of_order);

/* Each of these adds a step, and returns its number. Buffers are named, and counted in elements. */

size_t trial_write(struct trial *t, const char *to, size_t first, size_t count, const void *values);
/* Repeats a pattern, whose bytes must be a power of two up to 128 and divide the range's start and
 * size. */
size_t trial_fill(struct trial *t, const char *to, size_t first, size_t count, const void *pattern,
                  size_t pattern_count);
/* Shared virtual memory cannot be copied to or from a buffer. */
size_t trial_copy(struct trial *t, const char *to, size_t to_first, const char *from,
                  size_t from_first, size_t count);
/* In bytes. A pitch of 0 is that of the box itself. */
struct trial_box_side {
    uint32_t origin[3], row_pitch, slice_pitch;
};
struct trial_box {
    uint32_t size[3];
    struct trial_box_side to, from;
};
/* Between two buffers, or a buffer and the host's own memory. */
size_t trial_copy_box(struct trial *t, const char *to, const char *from,
                      const struct trial_box *box);
/* Between two images of one format, or an image and a buffer or the host's own memory. The size,
 * and an image's origin, are in pixels, with the layer third. The other side begins at the byte
 * origin[0], and has pitches only on the host. */
size_t trial_copy_pixels(struct trial *t, const char *to, const char *from,
                         const struct trial_box *box);
/* The colour has the type that a kernel would write, and 4 lanes; a depth needs only one. Only the
 * box's `to` counts. */
size_t trial_fill_pixels(struct trial *t, const char *to, const struct trial_box *box,
                         const void *colour, size_t lanes);
/* The host copies at once, between two buffers that are TRIAL_HOST_ONLY and of one size. */
size_t trial_copy_on_host(struct trial *t, const char *to, const char *from);
/* Stores the address of an element at the start of an element of U64. */
size_t trial_write_address(struct trial *t, const char *to, size_t to_first, const char *of,
                           size_t of_first);
size_t trial_marker(struct trial *t);
size_t trial_barrier(struct trial *t);
/* Enqueues the case's command buffer, to which nothing can be added from then on. */
size_t trial_replay(struct trial *t);
/* A user event: it holds back the steps that wait for it, until the host opens it. */
size_t trial_gate(struct trial *t);
/* The host submits all queues, gives what is not held back a moment to run, and opens the gate.
 * Every gate must be opened once, and before the host waits for anything. */
size_t trial_open_gate(struct trial *t, size_t gate);
/* The host waits for the steps that are then named with `trial_wait_for`, or else for the queue. */
size_t trial_host_wait(struct trial *t);

enum trial_query {
    TRIAL_LARGEST_SUB_GROUP,
    TRIAL_SUB_GROUP_COUNT,
    TRIAL_REQUIRED_GROUP_SIZE,  /* three numbers */
    TRIAL_SUGGESTED_GROUP_SIZE, /* a number for each dimension */
};
#define TRIAL_SIZE_TYPE (sizeof(size_t) == 8 ? U64 : U32)

/* Asks about the kernel and the shape of the latest launch. The answer goes to a buffer of
 * TRIAL_SIZE_TYPE that is TRIAL_HOST_ONLY. */
size_t trial_query(struct trial *t, enum trial_query query, const char *to, size_t first);

/* These are about the latest step. */

enum trial_manner {
    TRIAL_PLAINLY,
    /* A write, a copy to the host, or a copy of pixels from it: the host waits for a mapping, and
     * moves the bytes itself. */
    TRIAL_BY_MAPPING,
    /* The rest are for a launch. */
    TRIAL_CLONED,       /* it takes a clone of the kernel, and leaves the kernel as it was */
    TRIAL_FROM_SCRATCH, /* its values are set from memory that is overwritten at once */
    TRIAL_RECORDED,     /* it is only added to the command buffer, behind what that holds */
    /* See TRIAL_THREAD_LAUNCHES. It also suits `trial_open_gate`: another thread then opens the
     * gate a moment later, so that the host can wait for what it holds back. */
    TRIAL_IN_OWN_THREAD,
    /* It is not enqueued. Its shape, and the arguments that it does not keep, replace those of the
     * kernel's recorded launch. The command buffer must have been replayed, and be over. */
    TRIAL_UPDATING,
};

/* What the specification leaves to the caller of a command. Those that do not fit it do nothing. */
enum {
    TRIAL_BLOCKING = 1 << 0,       /* a transfer from or to the host's memory */
    TRIAL_WITH_EVENT = 1 << 1,     /* although no step waits for it */
    TRIAL_MAP_WITH_EVENT = 1 << 2, /* a mapping's own event is that of its end */
    TRIAL_MAP_NOT_BLOCKING = 1 << 3,
    TRIAL_MAP_BOTH_WAYS = 1 << 4, /* to read and to write */
    TRIAL_ALL_FORMS = (1 << 5) - 1,
    /* A launch is given no list, but may reach all unified shared memory of the kinds that
       `trial_reach` names. Its kernel stays so. */
    TRIAL_REACHING_ALL = 1 << 5,
};

/* Such launches that follow each other start together. Each thread makes a kernel of its own, sets
 * its arguments and launches it this many times, and waits for its queue. */
#define TRIAL_THREAD_LAUNCHES 20

size_t trial_step(const struct trial *t);
void trial_use_program(struct trial *t, size_t program);
void trial_use_queue(struct trial *t, size_t queue);
void trial_set_manner(struct trial *t, enum trial_manner manner);
void trial_set_forms(struct trial *t, unsigned forms);
void trial_wait_for(struct trial *t, size_t earlier_step);
/* Its call must return this error code of OpenCL, or another that was given so. */
void trial_expect_status(struct trial *t, int32_t status);

#endif
