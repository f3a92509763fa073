/* The table of each family, and what their rows have in common. */
#ifndef TESTS_FAMILIES_H
#define TESTS_FAMILIES_H

#include "suite/base/base.h"
#include "suite/case/provider.h"
#include "suite/case/route.h"

/* Another test's row, under a name of its own, at one size and by this route. */
struct sample {
    const char *name, *of;
    enum route route;
    bool in_default;  /* and not only in `full` */
    bool keeps_sizes; /* it has as many as the other test */
};

struct family {
    const struct test *tests;
    size_t count;
    const struct sample *samples;
    size_t sample_count;
    /* Patterns, up to a NULL, of rows that `default` leaves to `full`. Such a row is a further
     * combination of a kernel, a type and options that `default` has, each in other rows. */
    const char *const *only_in_full;
};

extern const struct family scan_family, count_family, decode_family, lock_family, generic_family,
    barrier_family, atomic_family, group_family, subgroup_family, query_family;
/* Their rows are generated. Call each once. */
struct family make_litmus_family(void);
struct family make_math_family(void);
struct family make_accuracy_family(void);
struct family make_image_family(void);
struct family make_builtin_family(void);
/* A large family comes in parts, which follow each other in the catalogue. */
extern const struct family atomic_floats, atomic_algorithms, launch_arguments, launch_structs,
    launch_grids, launch_memory, launch_buffers, launch_printf, launch_integers, launch_conversions,
    launch_reals, program_family, program_routes, order_family, order_svm, order_forms, order_pipes,
    order_updates, image_uses, spirv_family;

/* A family defines `struct parameters` for what its rows tell their bodies. A row sets them with
 * WITH(.field = value), and a body reads PARAMETERS(t)->field; those that are not set are 0. */
#define WITH(...) .parameters = (&(const struct parameters){ __VA_ARGS__ })
#define PARAMETERS(t)                                                                              \
    ((t)->test->parameters ? (const struct parameters *)(t)->test->parameters                      \
                           : &(const struct parameters){ 0 })

/* Sections of the Khronos specifications. */
#define SPEC_BARRIER "OpenCL C 3.0, Synchronization Functions"
#define SPEC_ATOMIC "OpenCL C 3.0, Atomic Functions"
#define SPEC_LEGACY_ATOMIC "OpenCL C 3.0, OpenCL C 1.x Legacy Atomics"
/* The 1.x text makes an operation atomic for the whole device; the unified one does not. */
#define SPEC_DEVICE_WIDE_ATOMIC "OpenCL 1.2, 6.12.11 Atomic Functions"
#define SPEC_ORDERING "OpenCL API 3.0, Memory Ordering Rules"
#define SPEC_SVM "OpenCL API 3.0, Shared Virtual Memory"
#define SPEC_USM "OpenCL extension cl_intel_unified_shared_memory"
#define SPEC_GENERIC "OpenCL C 3.0, The Generic Address Space"

/* Some drivers compile a kernel anew for each local size, so a test whose subject is not the shape
 * has one. Tests of one kernel that all have groups of six share that work too. */
#define ONE_SMALL_SIZE .max_items = 32, .sizes = 1
#define OF_SIX .min_items = 6, .max_items = 6, .sizes = 1

/* A name such as "out2", which lives as long as the trial. */
static inline const char *numbered(struct trial *t, const char *stem, size_t number)
{
    size_t size = strlen(stem) + 24;
    char *name = trial_memory(t, size, 1);

    snprintf(name, size, "%s%zu", stem, number);
    return name;
}

/* Each item has the row that the first has. */
static inline void repeat_for_items(const struct trial *t, void *rows, size_t row_bytes)
{
    for (size_t i = 1; i < t->shape.items; i++)
        memcpy((char *)rows + i * row_bytes, rows, row_bytes);
}

static inline struct shape one_group_of(const struct shape *shape)
{
    struct shape one = *shape;

    for (unsigned d = 0; d < 3; d++)
        one.global[d] = MIN(one.local[d], one.global[d]);
    return one;
}

/* The largest magnitude of which n values can be added in any order, exactly and without overflow.
 */
static inline int64_t largest_summand(enum type type, size_t n)
{
    uint64_t total = type == F16   ? UINT64_C(1) << 11
                     : type == F32 ? UINT64_C(1) << 24
                     : type == F64 ? UINT64_C(1) << 53
                                   : type_mask(type) / 2;
    return (int64_t)(total / MAX(n, 1));
}

/* Values of which any `n` have a sum that is defined and exact. Unsigned ones may wrap. */
static inline void *input_summands(struct trial *t, const char *name, enum type type, size_t count,
                                   size_t n)
{
    if (!type_is_float(type) && !type_is_signed(type))
        return input(t, name, type, count);
    return input_within(t, name, type, count, -largest_summand(type, n), largest_summand(type, n));
}

#endif
