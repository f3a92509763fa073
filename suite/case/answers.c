#include "suite/case/answers.h"

#include <float.h>

/* Programs use such values to say "none". */
#define LEAST_SENTINEL 1e30
#define SAMPLES 1024
#define LARGEST_SMALL_INTEGER (INT64_C(1) << 23)

bool output_is_open(const struct test_case *c, const struct buffer *b)
{
    return b->role == ROLE_FREE && !c->oracle.checker;
}

bool case_has_open_outputs(const struct test_case *c)
{
    for (size_t i = 0; i < c->buffer_count; i++)
        if (output_is_open(c, &c->buffers[i]))
            return true;
    return false;
}

/* ---- Buffers of a type that is not known ---- */

static bool is_small_integer(enum type type, uint64_t bits)
{
    const int64_t integer = value_signed(type, bits);
    return integer > -LARGEST_SMALL_INTEGER && integer < LARGEST_SMALL_INTEGER;
}

/* A struct mixes floats with counts and indices, so small integers say nothing either way. Of
 * random bits, only two words in five lie in the range of everyday floats. */
static bool looks_like(enum type type, const struct buffer *b, const void *answer)
{
    size_t everyday = 0, others = 0;

    for (size_t i = 0; i < buffer_bytes(b) / type_size(type); i++) {
        const uint64_t bits = value_load(type, answer, i);
        const double size = fabs(value_real(type, bits));

        if (bits == value_load(type, b->initial, i) || size == 0 || is_small_integer(type, bits))
            continue;
        if (size > 1e-15 && size < 1e15)
            everyday++;
        else
            others++;
    }
    return everyday > 9 * others && buffer_bytes(b) % type_size(type) == 0;
}

/* Round doubles look like floats with a zero before each. */
static bool has_only_high_words(const struct buffer *b, const void *answer)
{
    for (size_t i = 0; i + 1 < b->count; i += 2)
        if (value_load(U32, answer, i) &&
            value_load(U32, answer, i) != value_load(U32, b->initial, i))
            return false;
    return true;
}

static void guess_type(struct test_case *c, struct buffer *b, const void *answer)
{
    const bool floats = looks_like(F32, b, answer), doubles = looks_like(F64, b, answer);
    const double *earlier = b->tolerance;

    if (!doubles || (floats && !(b->may_be_double && has_only_high_words(b, answer)))) {
        b->type = floats ? F32 : b->type;
        return;
    }
    b->type = F64;
    b->count /= 2;
    b->tolerance = earlier ? case_keep(c, allocate(b->count, sizeof *earlier)) : NULL;
    for (size_t i = 0; earlier && i < b->count; i++)
        b->tolerance[i] = MAX(earlier[2 * i], earlier[2 * i + 1]);
}

/* ---- Tolerances ---- */

/* The root of the mean square of what was written. The error of a sum goes by the size of its
 * terms, and so a result that is near zero is no more exact than its neighbours. */
static double typical_size(const struct buffer *b)
{
    double squares = 0, count = 0;

    for (size_t i = 0; i < b->count; i++) {
        const uint64_t bits = value_load(b->type, b->want, i);
        const double real = value_real(b->type, bits);

        if (bits != value_load(b->type, b->initial, i) && fabs(real) < LEAST_SENTINEL) {
            squares += real * real;
            count++;
        }
    }
    return count > 0 ? sqrt(squares / count) : 0;
}

static int compare_reals(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Of a sample of what was written. */
static double median_size(const struct buffer *b)
{
    double sizes[SAMPLES];
    size_t count = 0;

    for (size_t i = 0; i < b->count && count < SAMPLES; i += b->count / SAMPLES | 1) {
        const uint64_t bits = value_load(b->type, b->want, i);
        const double size = fabs(value_real(b->type, bits));

        if (bits != value_load(b->type, b->initial, i) && size > 0 && size < LEAST_SENTINEL)
            sizes[count++] = size;
    }
    qsort(sizes, count, sizeof *sizes, compare_reals);
    return count ? sizes[(count - 1) / 2] : 0;
}

static void allow_rounding(struct test_case *c, struct buffer *b,
                           const struct case_options *options)
{
    const double usual = b->type == F64 ? 1e-12 : b->type == F32 ? 1e-5 : 4e-3;
    /* A device may flush denormals to zero. */
    const double least = b->type == F64 ? DBL_MIN : b->type == F32 ? (double)FLT_MIN : 0x1p-14;
    const double share = options->tolerance.given ? options->tolerance.share : usual,
                 typical = typical_size(b), *earlier = b->tolerance;

    b->tolerance = case_keep(c, allocate(b->count, sizeof *b->tolerance));
    for (size_t i = 0; i < b->count; i++) {
        const uint64_t bits = value_load(b->type, b->want, i);
        const double size = fabs(value_real(b->type, bits));

        if (share > 0 && isfinite(size) && !(b->untyped && bits && is_small_integer(b->type, bits)))
            b->tolerance[i] = MAX(share * MAX(size, typical), least);
        if (earlier)
            b->tolerance[i] = MAX(b->tolerance[i], earlier[i]);
    }
    b->median = share < GROSS_SHARE ? median_size(b) : 0;
}

void expect_answer(struct test_case *c, struct buffer *b, const void *answer,
                   const struct case_options *options)
{
    const size_t bytes = buffer_bytes(b);

    if (b->untyped && b->type == U32)
        guess_type(c, b, answer);
    b->role = ROLE_RESULT;
    b->want = memcpy(case_keep(c, allocate(bytes, 1)), answer, bytes);
    if (type_is_float(b->type))
        allow_rounding(c, b, options);
}

/* ---- Between processes ---- */

/* An entry is false for a buffer that is not open, and true for one that is unchanged. */
json_t *outputs_to_json(const struct test_case *c)
{
    json_t *outputs = json_array();

    for (const struct buffer *b = c->buffers; b < c->buffers + c->buffer_count; b++)
        json_array_append_new(outputs, !b->got || !output_is_open(c, b) ? json_false()
                                       : memcmp(b->got, b->initial, buffer_bytes(b)) == 0
                                           ? json_true()
                                           : json_of_bytes(b->got, buffer_bytes(b)));
    return outputs;
}

void outputs_from_json(struct test_case *c, const json_t *outputs)
{
    for (size_t i = 0; i < c->buffer_count; i++) {
        struct buffer *b = &c->buffers[i];
        const json_t *entry = json_array_get(outputs, i);
        const struct text bytes = bytes_of_json(entry);

        if (bytes.data && bytes.length != buffer_bytes(b))
            fatal("%s: its body gives another case each time", c->name);
        b->got = bytes.data ? case_keep(c, bytes.data) : json_is_true(entry) ? b->initial : NULL;
    }
}
