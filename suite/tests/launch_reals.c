/* launch/real: special values, and other floats whose answer is exact. */
#include "reference/reals.h"
#include "suite/tests/families.h"

struct parameters {
    real_reference *reference;
    int64_t low, high, step; /* with a step, an operand is one more than that multiple */
};

/* The first two operands are the ends of the range. */
static void each(struct trial *t)
{
    const struct parameters *p = t->test->parameters;
    float *in = input_within(t, "in", F32, t->shape.items, p->low, p->high),
          *out = output(t, "out", F32, t->shape.items);

    in[0] = (float)p->low;
    in[1] = (float)p->high;
    for (size_t i = 0; i < t->shape.items; i++) {
        in[i] = p->step ? (float)p->step * in[i] + 1 : in[i];
        out[i] = p->reference(in[i]);
    }
}

static void strided_updates(struct trial *t)
{
    input_within(t, "x", F32, 8 * t->shape.items, -99, 99);

    float *x = updated(t, "x");
    for (size_t i = 0; i < t->shape.items; i++)
        ref_strided_updates(x + 8 * i);
}

/* The embedded profile need have no infinity or NaN, and may round toward zero. */
#define ROW(name_, entry_, body_, spec_, needs_, ...)                                              \
    {                                                                                              \
        .name = "launch/real/" name_, .kernel = "launch/reals.cl", .entry = entry_, .body = body_, \
        .spec = spec_, .needs = NEED(C12) | NEED(FULL_PROFILE) | (needs_), .sizes = 1, __VA_ARGS__ \
    }
#define EACH(name, entry, spec, needs, ...)                                                        \
    ROW(name, #entry, each, spec, needs, WITH(ref_##entry, __VA_ARGS__), .min_items = 2,           \
        .max_items = 32)
#define TABLE(name, reference, special)                                                            \
    ROW(name, "from_table", each, "OpenCL C 3.0, Math Functions", 0, WITH(reference, 0, 1, 0),     \
        .defines = "-D SPECIAL=" special, .min_items = 2, .max_items = 32)

static const struct test tests[] = {
    TABLE("constant-nan", ref_nan_from_table, "NAN"),
    TABLE("constant-infinity", ref_infinity_from_table, "-INFINITY"),
    /* No operand is 0, since either zero could then be the greatest. */
    EACH("greatest-with-negative-zero", greatest_with_negative_zero, "OpenCL C 3.0, Math Functions",
         0, -4, 3, 2),
    EACH("zero-over-zero", zero_over, "OpenCL C 3.0, Edge Case Behavior", 0, 0, 1, 0),
    EACH("chosen-negative-zero", chosen_negative_zero, "OpenCL C 3.0, Optimization Options",
         NEED(FP64), 0, 3, 0),
    EACH("through-half", through_half, "OpenCL C 3.0, Conversions and Type Casting", NEED(FP16),
         512, 1023, 4),
    ROW("strided-updates", "strided_updates", strided_updates, "OpenCL C 3.0, Operators", 0,
        .shapes = SHAPE_ONE_GROUP, .min_items = 4, .max_items = 4),
};

const struct family launch_reals = { .tests = tests, .count = COUNT(tests) };
