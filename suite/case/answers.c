#include "suite/case/answers.h"

/* This is less than the step between two halves, so they must be equal. Most are computed as floats
 * and rounded once, and a wrong rounding is off by only one step. */
#define USUAL_SHARE 1e-5
#define USUAL_SHARE_OF_DOUBLES 1e-12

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

/* ---- Tolerances ---- */

static bool gives_up_signed_zeros(const struct test_case *c)
{
    static const char *const options[] = { "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations",
                                           "-cl-fast-relaxed-math" };

    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        for (const struct unit *u = p->units; u < p->units + p->unit_count; u++)
            for (size_t i = 0; u->how.options && i < COUNT(options); i++)
                if (has_word(u->how.options, options[i]))
                    return true;
    return false;
}

/* Each value may be off by this share of its own size. That its neighbours are larger proves
 * nothing: they may be other quantities. The earlier list may belong to another case. */
static void widen_tolerance(struct test_case *c, struct buffer *b, double share)
{
    const double *earlier = b->tolerance, of_zero = gives_up_signed_zeros(c) ? EITHER_ZERO : 0;

    b->tolerance = case_keep(c, allocate(b->count, sizeof *b->tolerance));
    for (size_t i = 0; i < b->count; i++) {
        const double size = fabs(value_real(b->type, value_load(b->type, b->want, i))),
                     bound = size == 0        ? of_zero
                             : isfinite(size) ? share * size
                                              : 0;

        b->tolerance[i] = earlier ? MAX(earlier[i], bound) : bound;
    }
}

void allow_what_options_give_up(struct test_case *c)
{
    for (struct buffer *b = c->buffers; b < c->buffers + c->buffer_count; b++)
        if (b->role == ROLE_RESULT && type_is_float(b->type) && gives_up_signed_zeros(c))
            widen_tolerance(c, b, 0);
}

void expect_answer(struct test_case *c, struct buffer *b, const void *answer,
                   const struct case_options *options)
{
    const size_t bytes = buffer_bytes(b);
    const double usual = b->type == F64 ? USUAL_SHARE_OF_DOUBLES : USUAL_SHARE;

    b->role = ROLE_RESULT;
    b->want = memcpy(case_keep(c, allocate(bytes, 1)), answer, bytes);
    if (type_is_float(b->type))
        widen_tolerance(c, b, options->tolerance.given ? options->tolerance.share : usual);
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
