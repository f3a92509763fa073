/* atomic/float: the arithmetic atomics of cl_ext_float_atomics. */
#include "reference/atomic.h"
#include "suite/tests/families.h"

static void *operands(struct trial *t, const char *name, size_t count, bool extremes)
{
    enum type type = t->test->type;

    if (extremes)
        return input_fractions(t, name, type, count);
    /* Sums of eighths are as exact as those of whole numbers. */
    void *values = input_summands(t, name, type, count, t->shape.group_items + 1);
    for (size_t i = 0; i < count; i++)
        value_store(type, values, i,
                    value_from_real(type, value_real(type, value_load(type, values, i)) / 8));
    return values;
}

static void on_pairs(struct trial *t, bool extremes)
{
    enum type type = t->test->type;
    size_t n = t->shape.items;
    const void *in = operands(t, "in", n, extremes);

    operands(t, "own", 2 * n, extremes);
    operands(t, "shared", 2 * t->shape.groups, extremes);
    void *own = updated(t, "own"), *shared = updated(t, "shared"),
         *olds = output_rows(t, "olds", type, extremes ? "min,max" : "add,sub");
    FOR_EACH_GROUP(g, t) {
        for (size_t i = g.first; i < g.first + g.items; i++) {
            value_store(type, olds, i, value_load(type, own, 2 * i));
            value_store(type, olds, n + i, value_load(type, own, 2 * i + 1));
            ref_float_pair(type, own, 2 * i, value_load(type, in, i), extremes);
            ref_float_pair(type, shared, 2 * g.index, value_load(type, in, i), extremes);
        }
    }
}

static void sums(struct trial *t)
{
    on_pairs(t, false);
}

static void extremes(struct trial *t)
{
    on_pairs(t, true);
}

#define ROW(name_, entry_, body_, type_, needs_)                                                   \
    {                                                                                              \
        .name = name_, .kernel = "atomic/floats.cl", .entry = entry_, .body = body_,               \
        .type = type_, .spec = "OpenCL extension cl_ext_float_atomics", .needs = needs_,           \
        ONE_SMALL_SIZE                                                                             \
    }

static const struct test tests[] = {
    ROW("atomic/float/sums/global/f32", "global_sums", sums, F32, NEED(F32_ADD)),
    ROW("atomic/float/sums/local/f32", "local_sums", sums, F32, NEED(F32_ADD)),
    ROW("atomic/float/extremes/global/f32", "global_extremes", extremes, F32, NEED(F32_MIN_MAX)),
    ROW("atomic/float/extremes/local/f32", "local_extremes", extremes, F32, NEED(F32_MIN_MAX)),
    ROW("atomic/float/sums/global/f64", "global_sums", sums, F64, NEED(F64_ADD) | NEED(ATOM64)),
    ROW("atomic/float/sums/local/f64", "local_sums", sums, F64, NEED(F64_ADD) | NEED(ATOM64)),
    ROW("atomic/float/extremes/global/f64", "global_extremes", extremes, F64,
        NEED(F64_MIN_MAX) | NEED(ATOM64)),
    ROW("atomic/float/extremes/local/f64", "local_extremes", extremes, F64,
        NEED(F64_MIN_MAX) | NEED(ATOM64)),
    ROW("atomic/float/sums/global/f16", "global_sums", sums, F16, NEED(F16_ADD)),
    ROW("atomic/float/extremes/global/f16", "global_extremes", extremes, F16, NEED(F16_MIN_MAX)),
};

const struct family atomic_floats = { .tests = tests, .count = COUNT(tests) };
