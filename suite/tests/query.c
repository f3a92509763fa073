#include "reference/query.h"
#include "suite/tests/families.h"

struct parameters {
    unsigned arguments; /* of local memory */
    bool variable;      /* the kernel has a local array of its own */
    bool filling;       /* it takes all that the device has */
    bool reported;      /* the driver must say how much the kernel uses */
};

static void feature(struct trial *t)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n);
    uint32_t *out = output_rows(t, "out", U32, "the macro is defined,through the feature");

    input_copy(t, "cells", U64, n, NULL);
    updated_freely(t, "cells");
    for (size_t i = 0; i < n; i++) {
        out[i] = true;
        out[n + i] = in[i];
    }
}

#define VARIABLE_WORDS 1024
/* So many that local memory, and not the kernel's limit, decides what the size "max" is. */
#define FILLING_RUN 256

static void use_local_memory(struct trial *t)
{
    const struct parameters *p = PARAMETERS(t);
    size_t n = t->shape.items, group_items = t->shape.group_items;
    const uint32_t *in = input_u32(t, "in", n);
    uint32_t *out = output_u32(t, "out", n);
    uint32_t run = argument_u32(t, "run",
                                p->variable  ? (uint32_t)(VARIABLE_WORDS / group_items)
                                : p->filling ? FILLING_RUN
                                             : draw(t, "run", 1, 3));
    size_t bytes = group_items * run * sizeof *in;

    for (unsigned i = 0; i < p->arguments; i++)
        local_memory(t, bytes);
    if (p->reported)
        expect_local_memory(t, bytes * (p->arguments + p->variable));
    FOR_EACH_GROUP(g, t)
        ref_mirror_sums(out + g.first, in + g.first, g.items, run);
}

/* The launch must be refused, and so the output must stay as it was. */
static void too_large(struct trial *t)
{
    output_u32(t, "out", t->shape.items);
}

#define FEATURE(name_, entry_, ...)                                                                \
    {                                                                                              \
        .name = name_, .kernel = "query/features.cl", .entry = entry_, .body = feature,            \
        .spec = "OpenCL C 3.0, Optional functionality", .shapes = SHAPES_UNIFORM, .sizes = 1,      \
        __VA_ARGS__                                                                                \
    }
#define LIMIT(name_, entry_, body_, ...)                                                           \
    {                                                                                              \
        .name = name_, .kernel = "query/limits.cl", .entry = entry_, .body = body_, __VA_ARGS__    \
    }
#define REPORT(name, entry, ...)                                                                   \
    LIMIT(name, entry, use_local_memory, .spec = "OpenCL API 3.0, Kernel Object Queries",          \
          .shapes = SHAPES_UNIFORM, .sizes = 1, __VA_ARGS__)
/* The same launches without the query, so that a wrong answer to it does not hide them. */
#define UNASKED(name, entry, ...)                                                                  \
    LIMIT(name, entry, use_local_memory, .spec = "OpenCL API 3.0, Setting Kernel Arguments",       \
          .shapes = SHAPES_UNIFORM, .sizes = 1, __VA_ARGS__)
#define TOO_LARGE(name, entry)                                                                     \
    LIMIT(name, entry, too_large, .spec = "OpenCL API 3.0, Executing Kernels",                     \
          .shapes = SHAPE_ABOVE_MAX | SHAPE_ONE_GROUP, .flags = TEST_FROM_C30)

static const struct test tests[] = {
    FEATURE("query/feature/version", "with_version", .needs = NEED(C30)),
    FEATURE("query/feature/int64", "with_int64", .needs = NEED(C30) | NEED(INT64)),
    FEATURE("query/feature/fp64", "with_fp64", .needs = NEED(C20) | NEED(FP64)),
    FEATURE("query/feature/int64-atomics", "with_int64_atomics", .needs = NEED(ATOM64)),
    FEATURE("query/feature/acq-rel", "with_acq_rel", .needs = NEED(C30) | NEED(ACQ_REL)),
    FEATURE("query/feature/seq-cst", "with_seq_cst", .needs = NEED(C30) | NEED(SEQ_CST)),
    FEATURE("query/feature/scope-device", "with_scope_device",
            .needs = NEED(C30) | NEED(SCOPE_DEVICE)),
    FEATURE("query/feature/scope-all-devices", "with_scope_all",
            .needs = NEED(C30) | NEED(SCOPE_ALL_DEVICES),
            .defines = "-D SCOPE_ALL=memory_scope_all_devices"),
    FEATURE("query/feature/scope-all-svm-devices", "with_scope_all",
            .needs = NEED(C30) | NEED(SCOPE_ALL_DEVICES),
            .defines = "-D SCOPE_ALL=memory_scope_all_svm_devices"),
    FEATURE("query/feature/generic", "with_generic", .needs = NEED(C30) | NEED(GENERIC)),
    FEATURE("query/feature/collectives", "with_collectives",
            .needs = NEED(C30) | NEED(COLLECTIVES)),
    FEATURE("query/feature/sub-groups", "with_sub_groups", .needs = NEED(C30) | NEED(SUB_GROUPS)),
    FEATURE("query/feature/program-scope", "with_program_scope",
            .needs = NEED(C30) | NEED(PROGRAM_SCOPE)),
    REPORT("query/local-memory/argument", "one_argument", WITH(.arguments = 1, .reported = true),
           .flags = TEST_SMOKE),
    REPORT("query/local-memory/two-arguments", "two_arguments",
           WITH(.arguments = 2, .reported = true)),
    REPORT("query/local-memory/variable", "variable", WITH(.variable = true, .reported = true),
           .max_items = VARIABLE_WORDS, .needs = NEED(LOCAL_8K)),
    REPORT("query/local-memory/variable-and-argument", "variable_and_argument",
           WITH(.arguments = 1, .variable = true, .reported = true), .max_items = VARIABLE_WORDS,
           .needs = NEED(LOCAL_8K)),
    UNASKED("query/local-memory/unasked/two-arguments", "two_arguments", WITH(.arguments = 2)),
    UNASKED("query/local-memory/unasked/variable-and-argument", "variable_and_argument",
            WITH(.arguments = 1, .variable = true), .max_items = VARIABLE_WORDS,
            .needs = NEED(LOCAL_8K)),
    LIMIT("query/local-memory/filled", "one_argument", use_local_memory,
          .spec = "OpenCL API 3.0, Querying Devices", WITH(.arguments = 1, .filling = true),
          .shapes = SHAPES_UNIFORM, .sizes = EVERY_CLASS),
    TOO_LARGE("query/group-limit/plain", "plain"),
    TOO_LARGE("query/group-limit/with-barrier", "with_barrier"),
};

const struct family query_family = { .tests = tests, .count = COUNT(tests) };
