/* A case as data: buffers, launches and an oracle. A body writes it; the executor, the judge and
 * the reproducer read it. It owns all its memory. */
#ifndef CORE_DESCRIPTION_H
#define CORE_DESCRIPTION_H

#include "suite/core/shape.h"

#define POISON_BYTE 0xcd
#define GUARD_BYTE 0xa5
#define MAX_BUFFER_BYTES ((size_t)256 << 20)
#define MAX_DRAW_NAME 40

enum role {
    ROLE_INPUT,  /* must not change */
    ROLE_RESULT, /* must end as `want` */
    ROLE_FREE,   /* may end as anything that the checker accepts */
};

struct buffer {
    const char *name;
    enum type type;
    size_t count;
    enum role role;
    bool poisoned, mapped;
    bool per_item; /* element i belongs to the item in slot i modulo the item count */
    void *initial, *want, *got;
    double *tolerance;
    const char *row_labels;
    const char *const *counter_labels;
};

enum argument_kind { ARGUMENT_BUFFER, ARGUMENT_LOCAL, ARGUMENT_VALUE };

struct argument {
    enum argument_kind kind;
    size_t buffer;      /* an index */
    size_t bytes;       /* of local memory, or of the value */
    struct array value; /* in `before` */
};

struct launch {
    const char *entry;
    struct shape shape;
    struct argument *arguments;
    size_t argument_count;
    size_t least_local_memory; /* that the driver must report */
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

struct description {
    struct trial trial;
    uint64_t seed; /* mixed with the test's name and the shape */
    struct draw_list forced, drawn;

    struct buffer *buffers;
    size_t buffer_count;
    struct launch *launches;
    size_t launch_count;
    struct array *facts;
    size_t fact_count;

    checker_function *checker;
    const char *checker_name, *checker_file;
    bool depends_on_rounding;
    const char *skip;

    void **blocks;
    size_t block_count;
};

/* Calls the test's body. `forced` must outlive the description. */
struct description *describe(const struct test *test, const struct shape *shape, uint64_t seed,
                             const struct user_input *user, struct draw_list forced);
void description_free(struct description *d);

size_t buffer_bytes(const struct buffer *buffer);
/* `companions`, then the kernels of the launches, each once. The caller frees `strings`. */
struct string_list description_kernels(const struct description *d, struct string_list companions);
/* The test's file; a built-in one cut down to these kernels. To be freed. */
char *test_source(const struct test *test, struct string_list kernels);
/* The program of this test alone, for a reader. To be freed. */
char *source_alone(const struct test *test);
/* Adds a zeroed input as the next argument. The pointer is valid until the next one is added. */
struct buffer *add_buffer(struct trial *t, const char *name, enum type type, size_t count);

#endif
