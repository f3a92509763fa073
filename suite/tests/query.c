#include "reference/query.h"
#include "suite/tests/families.h"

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

/* The variant is the number of local arguments, and these. */
enum { ARGUMENTS = 3, VARIABLE = 4, REPORTED = 8 };

#define VARIABLE_WORDS 1024
/* So many that local memory, and not the kernel's limit, decides what the size "max" is. */
#define FILLING_RUN 256

static void use_local_memory(struct trial *t)
{
    unsigned variant = t->test->variant;
    size_t n = t->shape.items, group_items = t->shape.group_items;
    const uint32_t *in = input_u32(t, "in", n);
    uint32_t *out = output_u32(t, "out", n);
    uint32_t run = argument_u32(t, "run",
                                variant & VARIABLE   ? (uint32_t)(VARIABLE_WORDS / group_items)
                                : variant & REPORTED ? draw(t, "run", 1, 3)
                                                     : FILLING_RUN);
    size_t bytes = group_items * run * sizeof *in;

    for (unsigned i = 0; i < (variant & ARGUMENTS); i++)
        local_memory(t, bytes);
    if (variant & REPORTED)
        expect_local_memory(t, bytes * ((variant & ARGUMENTS) + !!(variant & VARIABLE)));
    FOR_EACH_GROUP(g, t)
        ref_mirror_sums(out + g.first, in + g.first, g.items, run);
}

/* The launch must be refused, and so the output must stay as it was. */
static void too_large(struct trial *t)
{
    output_u32(t, "out", t->shape.items);
}

#define FEATURE(name_, needs_, defines_)                                                           \
    {                                                                                              \
        .name = "query/feature/" name_, .kernel = "query/features.cl", .entry = "feature",         \
        .body = feature, .spec = "OpenCL C 3.0, Optional functionality", .needs = needs_,          \
        .defines = defines_, .shapes = SHAPES_UNIFORM, .sizes = 1                                  \
    }
#define LIMIT(name_, entry_, body_, ...)                                                           \
    {                                                                                              \
        .name = "query/" name_, .kernel = "query/limits.cl", .entry = entry_, .body = body_,       \
        __VA_ARGS__                                                                                \
    }
#define REPORT(name, entry, variant_, ...)                                                         \
    LIMIT("local-memory/" name, entry, use_local_memory,                                           \
          .spec = "OpenCL API 3.0, Kernel Object Queries", .variant = (variant_) | REPORTED,       \
          .shapes = SHAPES_UNIFORM, .sizes = 1, __VA_ARGS__)
#define TOO_LARGE(name, entry)                                                                     \
    LIMIT("group-limit/" name, entry, too_large, .spec = "OpenCL API 3.0, Executing Kernels",      \
          .shapes = SHAPE_ABOVE_MAX | SHAPE_ONE_GROUP, .flags = TEST_FROM_C30)

static const struct test tests[] = {
    FEATURE("version", NEED_C30, NULL),
    FEATURE("int64", NEED_C30 | NEED_INT64, "-DINT64"),
    FEATURE("fp64", NEED_C20 | NEED_FP64, "-DFP64"),
    FEATURE("int64-atomics", NEED_ATOM64, "-DATOM64"),
    FEATURE("acq-rel", NEED_C30 | NEED_ACQ_REL, "-DACQ_REL"),
    FEATURE("seq-cst", NEED_C30 | NEED_SEQ_CST, "-DSEQ_CST"),
    FEATURE("scope-device", NEED_C30 | NEED_SCOPE_DEVICE, "-DSCOPE_DEVICE"),
    FEATURE("scope-all-devices", NEED_C30 | NEED_SCOPE_ALL_DEVICES,
            "-DSCOPE_ALL=memory_scope_all_devices"),
    FEATURE("scope-all-svm-devices", NEED_C30 | NEED_SCOPE_ALL_DEVICES,
            "-DSCOPE_ALL=memory_scope_all_svm_devices"),
    FEATURE("generic", NEED_C30 | NEED_GENERIC, "-DGENERIC"),
    FEATURE("collectives", NEED_C30 | NEED_COLLECTIVES, "-DCOLLECTIVES"),
    FEATURE("sub-groups", NEED_C30 | NEED_SUB_GROUPS, "-DSUB_GROUPS"),
    FEATURE("program-scope", NEED_C30 | NEED_PROGRAM_SCOPE, "-DPROGRAM_SCOPE"),
    REPORT("argument", "one_argument", 1, .flags = TEST_SMOKE),
    REPORT("two-arguments", "two_arguments", 2, .flags = 0),
    REPORT("variable", "variable", VARIABLE, .max_items = VARIABLE_WORDS),
    REPORT("variable-and-argument", "variable_and_argument", 1 | VARIABLE,
           .max_items = VARIABLE_WORDS),
    LIMIT("local-memory/filled", "one_argument", use_local_memory,
          .spec = "OpenCL API 3.0, Querying Devices", .variant = 1, .shapes = SHAPES_UNIFORM,
          .sizes = EVERY_CLASS),
    TOO_LARGE("plain", "plain"),
    TOO_LARGE("with-barrier", "with_barrier"),
};

const struct family query_family = { tests, COUNT(tests) };
