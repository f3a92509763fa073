#include "suite/accuracy/host_screen.h"

#define SCREEN static inline
#define TABLE static const
#define V double
#define BITS_OF(x)                                                                                 \
    ((union {                                                                                      \
         double real;                                                                              \
         uint64_t bits;                                                                            \
     }){ .real = (x) }                                                                             \
         .bits)
#define OF_BITS(x)                                                                                 \
    ((union {                                                                                      \
         double real;                                                                              \
         uint64_t bits;                                                                            \
     }){ .bits = (x) }                                                                             \
         .real)
#include "kernels/math/screen.h"

_Static_assert(sizeof(struct screen_terms) == TERMS_OF_RESULT * sizeof(double),
               "a kernel reads them as doubles");

#define SCREENED(name, ...)                                                                        \
    static double value_of_##name(double x, double y, int binade)                                  \
    {                                                                                              \
        (void)x, (void)y, (void)binade;                                                            \
        return __VA_ARGS__;                                                                        \
    }
#include "suite/accuracy/screens.h"
#undef SCREENED

static const struct screen screens[] = {
#define SCREENED(name, ...) { #name, #__VA_ARGS__, value_of_##name },
#include "suite/accuracy/screens.h"
#undef SCREENED
};

const struct screen *screen_of(const struct math_function *f, unsigned result)
{
    const bool has_prefix = starts_with(f->name, "half_") || starts_with(f->name, "native_");
    char name[40];

    snprintf(name, sizeof name, "%s%s", result ? "second_of_" : "",
             has_prefix ? strchr(f->name, '_') + 1 : f->name);
    for (size_t i = 0; i < COUNT(screens); i++)
        if (strcmp(screens[i].name, name) == 0)
            return &screens[i];
    return NULL;
}

/* ---- What the reference says of a function ---- */

static double exact_at(const struct space *s, uint64_t x, unsigned result)
{
    const struct overload o = s->subject.overload;
    const enum type type = signature_of(o).results[result];
    const uint64_t operands[MOST_OPERANDS] = { x };
    const double exact = math_value(o, operands, result);

    if (set_is_open(type, math_allowed(o, &s->rules, operands, result).set) ||
        (isnan(exact) && !type_is_float(type)))
        return SCREEN_ANY;
    return gives_truth(&s->subject) && s->width > 1 ? -exact : exact;
}

/* Whether its zeros are exact, and have a sign. If any has, then that at 1 or that at 1/2 has. */
static bool has_signed_zeros(const struct space *s, unsigned result)
{
    const struct overload o = s->subject.overload;
    static const double places[] = { 1, 0.5, -1 };

    for (size_t i = 0; signature_of(o).results[result] == F32 && i < COUNT(places); i++) {
        const uint64_t operands[MOST_OPERANDS] = { value_from_real(F32, places[i]),
                                                   value_from_real(F32, 1) };
        const struct value_set set = math_allowed(o, &s->rules, operands, result).set;

        if (set_contains(F32, set, 0) != set_contains(F32, set, sign_bit(F32)))
            return true;
        if (set_contains(F32, set, 0))
            return false;
    }
    return false;
}

void screen_terms_of(const struct space *s, double terms[2 * TERMS_OF_RESULT])
{
    const bool flushes =
        (s->rules.flushes & TYPE_BIT(F32)) || (s->subject.overload.function->flags & MAY_FLUSH);

    for (unsigned k = 0; k < output_count(&s->subject); k++) {
        const struct screen_terms own = {
            (flushes ? SCREEN_FLUSHES : 0) | (has_signed_zeros(s, k) ? SCREEN_SIGNED_ZERO : 0) |
                (s->rules.finite & TYPE_BIT(F32) ? SCREEN_FINITE : 0),
            { exact_at(s, 0, k), exact_at(s, sign_bit(F32), k) },
            { exact_at(s, quiet_nan(F32), k), exact_at(s, quiet_nan(F32) | sign_bit(F32), k) }
        };
        memcpy(terms + (size_t)k * TERMS_OF_RESULT, &own, sizeof own);
    }
}

static struct leeway leeway_of(const struct space *s, struct operands operands)
{
    const struct overload o = s->subject.overload;
    const struct leeway leeway = math_leeway(o, &s->rules, operands.at);

    return !isinf(leeway.ulps) ? leeway
                               : (struct leeway){ isinf(math_bound(o, &s->rules)) ? 1 : -1, 0 };
}

float bound_of_run(const struct space *s, struct run run)
{
    return (float)leeway_of(s, operands_in(run, RUN_INPUTS - 1)).ulps;
}

/* ---- One run ---- */

struct finding screen_run(const struct space *s, const double *terms, struct run run,
                          const double (*results)[2])
{
    const struct math_function *f = s->subject.overload.function;
    const struct screen *screens_of[2] = { screen_of(f, 0), screen_of(f, 1) };
    const int binade = (int)(run.first >> 23 & 255) - 127;
    const double y = subject_signature(&s->subject).operands[1] == I32
                         ? (double)value_signed(I32, run.y)
                         : value_real(F32, run.y),
                 truth = gives_truth(&s->subject) && s->width > 1 ? -1 : 1;
    struct leeway leeway = { (double)bound_of_run(s, run), 0 };
    struct screen_terms own[2];
    struct finding worst = { .share = -1 };

    memcpy(own, terms, sizeof own);
    for (size_t step = 0; step < RUN_INPUTS; step++) {
        const uint64_t bits = run.first + (step << run.shift);
        const double x = value_real(F32, bits);
        double share = 0;

        leeway = s->rules.unsafe ? leeway_of(s, operands_in(run, step)) : leeway;
        for (unsigned k = 0; k < 2 && screens_of[k] && leeway.ulps >= 0 && x != 0 && !isinf(x) &&
                             !value_is_signalling(F32, bits);
             k++) {
            const bool is_rounded = k ? f->second.unary != NULL : !f->means.discrete;

            share =
                at_least(share_at(results[step][k], truth * screens_of[k]->value(x, y, binade),
                                  is_rounded ? leeway.ulps : 0, is_rounded ? leeway.absolute : 0,
                                  own[k], binade, run.first >> 31),
                         share);
        }
        if (share > worst.share)
            worst = (struct finding){ share, (double)step, { results[step][0], results[step][1] } };
    }
    return worst;
}
