/* A case as one closed value: programs, memory, steps, oracle and needs. A provider makes it, the
 * runtime carries it out, the judge reads what came back, and a reproducer prints it. None of them
 * knows where it came from. It owns all its memory, but may borrow strings from its test. */
#ifndef CASE_CASE_H
#define CASE_CASE_H

#include "suite/case/cause.h"
#include "suite/case/route.h"
#include "suite/case/shape.h"

#define POISON_BYTE 0xcd
#define GUARD_BYTE 0xa5
#define MAX_BUFFER_BYTES ((size_t)256 << 20)
#define MAX_DRAW_NAME 40

/* ---- Programs ---- */

/* It has source, or a module, or by an offline route both, once a compiler has made the module. */
struct unit {
    const char *file, *source;
    struct trial_unit how; /* with the source, `options` becomes all of them */
    const void
        *module; /* SPIR-V, unless the case takes binaries; the driver gets it if it is set */
    size_t module_size;
};

struct specialisation {
    uint32_t id;
    struct array value;
    bool after_first_build;
};

struct program {
    struct unit *units;
    size_t unit_count;
    const char *options;
    const char *first_options;              /* further ones, if it is built twice */
    const struct specialisation *constants; /* a view borrows them */
    size_t constant_count;
    bool keeps_state; /* in its variables, so each run of the case builds it anew */
};

/* ---- Memory ---- */

/* What a kernel is given for a buffer. */
enum handle {
    HANDLE_NONE,    /* no kernel can take it */
    HANDLE_OBJECT,  /* a cl_mem that is a buffer */
    HANDLE_POINTER, /* one that the host shares */
    HANDLE_IMAGE,
    HANDLE_PIPE,
};

/* In bytes, with a side's pitches of 0 made those of the box. `unit` is a pixel's size, or 1. */
struct pitches {
    uint64_t row, slice;
};
struct pitches pitches_of(const uint32_t size[3], struct trial_box_side side, size_t unit);

/* A row of memory_kinds.h. */
struct memory_kind {
    const char *needs; /* ids of capabilities */
    enum handle handle;
    bool unguarded;     /* it has no guard zones */
    bool packed;        /* buffers of this kind may share one allocation */
    bool like_a_buffer; /* on another device that lacks it, a plain buffer can stand in */
    bool unmapped;      /* the host can reach it only by commands */
    bool addressed;     /* it has an address, although it is an object */
};

enum role {
    ROLE_INPUT,  /* must not change */
    ROLE_RESULT, /* each element must end as in `want`, or in its further set */
    ROLE_FREE,   /* may end as anything that the checker accepts */
};

/* Adds what an element is the result of, after a comma. */
typedef void explanation(struct text *text, const void *data, size_t element);

struct buffer {
    const char *name;
    enum type type;
    size_t count;
    enum trial_memory_kind kind;
    enum role role;
    bool poisoned, mapped;
    bool untyped;           /* its type is not known, and `type` only says how to show its bits */
    bool per_item;          /* element i belongs to the item in slot i modulo the item count */
    bool is_of_device;      /* `want` is what some device gave, and no reference */
    struct records records; /* if they may come in any order; `want` then has them sorted */
    void *initial, *want;
    /* The further sets, as in `struct value_sets`. A view borrows them. */
    uint8_t *forms;
    void *low[SET_PARTS], *high[SET_PARTS];
    double *tolerance; /* only until `want` is final; it then becomes sets */
    const char *row_labels;
    size_t row_length;
    const char *const *counter_labels;
    const struct trial_image *image;   /* NULL, or the image that it is or that is made from it */
    const struct trial_image *picture; /* NULL, or how a report shows it */
    size_t packet_bytes;               /* of a pipe */
    /* The rest is not written out. */
    explanation *explain;
    const void *explained_by;
    void *got;     /* what the latest run left */
    size_t member; /* in a batch, the case that it belongs to */
};

/* ---- Steps ---- */

enum argument_kind {
    ARGUMENT_BUFFER,
    ARGUMENT_LOCAL,
    ARGUMENT_VALUE,
    ARGUMENT_NO_VALUE,
    ARGUMENT_NULL_OBJECT,
    ARGUMENT_SAMPLER
};

struct argument {
    enum argument_kind kind;
    size_t buffer;      /* an index */
    size_t offset;      /* of a part of that buffer */
    size_t bytes;       /* of that part, of local memory, or of the value; 0 for a whole buffer */
    struct array value; /* in `before` */
    bool kept;          /* an earlier launch has set it */
    bool is_store;      /* it is the buffer that an image is made from, and not the image */
    struct trial_sampler sampler;
};

struct launch {
    const char *entry;
    struct shape shape;
    struct argument *arguments;
    size_t argument_count;
    size_t *reached; /* buffers, through stored pointers */
    size_t reached_count;
    size_t least_local_memory; /* that the driver must report */
    bool above_limit;          /* the group is too large for the kernel, on purpose */
};

/* Offsets are in bytes. A write and a fill take `values`; a copy and an address the buffer `from`.
 */
struct transfer {
    size_t to, to_offset, from, from_offset, bytes;
    struct array values;
    const struct trial_box *box; /* of a step that has one, in place of offsets and bytes */
};

enum step_kind {
    STEP_LAUNCH,
    STEP_WRITE,
    STEP_FILL,
    STEP_COPY,
    STEP_FILL_PIXELS,
    STEP_COPY_PIXELS,
    STEP_WRITE_ADDRESS,
    STEP_MARKER,
    STEP_BARRIER,
    STEP_REPLAY,
    /* The rest are no commands of a queue. */
    STEP_GATE,
    STEP_OPEN_GATE,
    STEP_HOST_WAIT,
    STEP_QUERY,
    STEP_HOST_COPY,
    STEP_HOST_THREAD, /* the host plays the script in `values`, on the cells `from`, and reports
                         `to` */
};

struct step {
    enum step_kind kind;
    enum trial_manner manner;
    unsigned forms;
    size_t program, queue;
    size_t *waits; /* earlier steps */
    size_t wait_count;
    int32_t statuses[TRIAL_MOST_STATUSES]; /* that its call may return; with none, success */
    size_t status_count;
    struct launch launch;
    struct transfer transfer;
    size_t subject; /* the gate that it opens, or the launch that it asks about or updates */
    size_t member;  /* in a batch, the case that it belongs to; it is not written out */
    enum trial_query query; /* whose answer goes where `transfer` says */
};

/* ---- The oracle, beyond each buffer's own right answer ---- */

struct test_case;

/* What a part of a sweep has shown. Its strings and its object are to be freed. */
struct measurement {
    json_t *observations;
    char *failure;         /* NULL, or a wrong result */
    struct shape narrower; /* with that: a small case of the test that has the same call */
    char *doubt;           /* NULL, or why wrong results may have been missed */
    bool is_unbounded;     /* the specification has no bound to hold it to */
};

typedef struct measurement measure_function(const struct test_case *c, const void *data);

struct oracle {
    checker_function *checker;
    const char *checker_name;
    /* C that defines it, and may include files of reference/; NULL if its file cannot be read. */
    const char *checker_source;
    struct array *facts;
    size_t fact_count;
    const char *lines; /* that the kernels must print, each with its newline; or NULL */
    /* Of a litmus test, and else NULL: its text, and the names of the values of an outcome. */
    const char *litmus, *loads;
    const char *peer; /* the device whose answers the buffers must hold; NULL for a reference */
    /* It judges with MPFR, so neither a reproducer nor another process can have such a case. */
    measure_function *measure;
    const void *measure_data;
};

/* A draw that was made, or one to force. A forced value is held within the draw's range. */
struct draw {
    char name[MAX_DRAW_NAME];
    uint32_t value;
    uint32_t low; /* the shrinker goes no lower */
};

struct draw_list {
    struct draw *draws;
    size_t count;
    const struct array *inputs; /* of type I64: values to force on whole inputs, as examples do */
    size_t input_count;
};

struct test_case {
    const char *name, *spec;
    unsigned flags; /* of its test */
    struct shape shape;
    struct caps needs;
    unsigned limits_read; /* by its body: a bit for each trial_limit */

    enum route route;
    bool known_to_fail; /* so a refused build is not put down to chance */
    bool offline;       /* each unit that has source is compiled to a module for the driver */
    bool is_batch;      /* it is made of others, by runtime/batch.h; it is not written out */
    struct program *programs;
    size_t program_count;
    struct buffer *buffers;
    size_t buffer_count;
    bool *out_of_order; /* for each queue */
    size_t queue_count;
    struct step *steps;
    size_t step_count;
    struct oracle oracle;

    /* If set, the case cannot run, for this reason and of this cause. */
    const char *skip;
    enum cause skip_cause;
    struct draw_list drawn; /* for the shrinker; it is not written out */

    void **blocks;
    size_t block_count;
};

#define FOR_EACH_LAUNCH(step, c)                                                                   \
    for (const struct step *step = next_launch_step(c, NULL); step;                                \
         (step) = next_launch_step(c, step))
#define FOR_EACH_BUFFER(b, c)                                                                      \
    for (struct buffer *b = (c)->buffers; (b) < (c)->buffers + (c)->buffer_count; (b)++)
#define FOR_EACH_UNIT(u, c) for (struct unit *u = next_unit(c, NULL); u; (u) = next_unit(c, u))

struct unit *next_unit(const struct test_case *c, const struct unit *previous);
const struct step *next_launch_step(const struct test_case *c, const struct step *previous);

/* Makes the case own this allocation, and returns it. NULL stays NULL. */
void *case_keep(struct test_case *c, void *block);
/* Adds NEED() bits to its needs. */
void case_need(struct test_case *c, uint64_t needs);
void case_free(struct test_case *c);
#define AUTO_CASE AUTO(case_free_at)
void case_free_at(struct test_case **c);

size_t buffer_bytes(const struct buffer *buffer);
const struct memory_kind *memory_kind_of(const struct buffer *buffer);
/* Adds what the kind needs too. */
void place_buffer(struct test_case *c, struct buffer *buffer, enum trial_memory_kind kind);
bool buffer_is_shared(const struct buffer *buffer);
/* Whether it is a buffer object, and no pointer, image or pipe. */
bool buffer_is_object(const struct buffer *buffer);
/* Whether a pointer to it can be stored. */
bool buffer_has_address(const struct buffer *buffer);
bool buffer_is_hosts_own(const struct buffer *buffer);
/* Whether a queue gets it from the case's own thread. */
bool step_is_command(const struct step *step);
bool step_is_transfer(const struct step *step);
/* Whether every unit has. */
bool case_has_source(const struct test_case *c);
/* Whether its modules are binaries for one device, and not SPIR-V. */
bool case_takes_binaries(const struct test_case *c);
/* The unit's source, or a comment that stands for its module. To be freed. */
char *unit_text(const struct test_case *c, const struct unit *unit);
bool case_has_manner(const struct test_case *c, enum trial_manner manner);
/* Adds the kernels that are launched from this program, each once. */
void add_launched_kernels(const struct test_case *c, size_t program, struct string_list *kernels);
/* Whether an -I names a directory from the working directory, where the case must then be built. */
bool case_includes_relatively(const struct test_case *c);

/* ---- case_json.c ---- */
/* A case, written out and read back. Both ends are the same release of clcheck. With
 * `names_files` they are on one machine too, and bytes that are mapped go by their file's name. */
json_t *case_to_json(const struct test_case *c, bool names_files);
/* The checker is found by its name among the functions of this process. */
struct test_case *case_from_json(const json_t *object);

#endif
