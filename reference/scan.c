#include "reference/scan.h"

#include <float.h>

void ref_scan_inclusive(enum op op, enum type type, void *out, const void *in, size_t first,
                        size_t n)
{
    uint64_t so_far = value_identity(op, type);

    for (size_t i = first; i < first + n; i++) {
        so_far = value_combine(op, type, so_far, value_load(type, in, i));
        value_store(type, out, i, so_far);
    }
}

void ref_scan_exclusive(enum op op, enum type type, void *out, const void *in, size_t first,
                        size_t n)
{
    uint64_t so_far = value_identity(op, type);

    for (size_t i = first; i < first + n; i++) {
        value_store(type, out, i, so_far);
        so_far = value_combine(op, type, so_far, value_load(type, in, i));
    }
}

uint64_t ref_reduce(enum op op, enum type type, const void *in, size_t first, size_t n)
{
    uint64_t so_far = value_identity(op, type);

    for (size_t i = first; i < first + n; i++)
        so_far = value_combine(op, type, so_far, value_load(type, in, i));
    return so_far;
}

void ref_scan_bounded(enum type type, void *out, double *bound, const void *in, size_t first,
                      size_t n, size_t depth)
{
    long double unit = type == F32 ? FLT_EPSILON / 2 : DBL_EPSILON / 2;
    /* Two more roundings take our own sum to double, and to the type. */
    long double ku = (long double)(depth + 2) * unit + (long double)n * LDBL_EPSILON;
    long double sum = 0, magnitudes = 0;

    for (size_t i = first; i < first + n; i++) {
        long double x = value_real(type, value_load(type, in, i));
        sum += x;
        magnitudes += x < 0 ? -x : x;
        value_store(type, out, i, value_from_real(type, (double)sum));
        bound[i] = (double)(ku / (1 - ku) * magnitudes);
    }
}
