#include "reference/interpreter/reals.h"

#include "reference/math/allowed.h"
#include "reference/math/convert.h"

#define MOST_SAMPLES 6
#define LARGEST_WHOLE 0x1p24

const char problem_of_uncertainty[] = "a float that has several right values decides an integer";

struct number real_of_set(enum type type, struct value_set set)
{
    if (!set.parts)
        return number_of(type, quiet_nan(type));
    return (struct number){ .type = type,
                            .bits = set.low[0],
                            .spread = value_rank(type, set.high[set.parts - 1]) -
                                      value_rank(type, set.low[0]),
                            .or_nan = set.nan };
}

struct value_set real_set(struct number n)
{
    struct value_set set = set_of_one(n.type, n.bits);

    set.high[0] = value_of_rank(n.type, value_rank(n.type, n.bits) + n.spread);
    set.nan |= n.or_nan;
    return set;
}

static struct float_rules rules_of(const struct alu *alu)
{
    return (struct float_rules){ .flushes = alu->dialect.flushes };
}

/* Whole numbers come out the same under any rounding and any build option. */
static struct number result_of(enum type type, struct value_set set, struct alu *alu)
{
    const struct float_rules rules = rules_of(alu);

    if (!type_is_float(type)) {
        if (set.parts != 1 || set.low[0] != set.high[0])
            refuse(alu, problem_of_uncertainty);
        return number_of_bits(type, set.low[0]);
    }
    const struct number n =
        real_of_set(type, with_liberties(&rules, type, real_set(real_of_set(type, set)), false));
    const double x = value_real(type, n.bits);
    if (!alu->dialect.reals && (n.spread || x != floor(x) || fabs(x) >= LARGEST_WHOLE))
        refuse(alu, "a float would be rounded");
    return n;
}

struct number real_moved(struct number n, struct alu *alu)
{
    struct number moved =
        alu->dialect.flushes & TYPE_BIT(n.type) ? result_of(n.type, real_set(n), alu) : n;

    moved.rounded = n.rounded;
    return moved;
}

/* Where contraction is on, some compilers fuse a product with a sum of a later statement. The
 * `math` tests judge that, and here it is let pass. */
struct number real_stored(struct number n, const struct alu *alu)
{
    if (!alu->dialect.contracts || n.rounded != ROUNDED_PRODUCT)
        n.rounded = NOT_ROUNDED;
    return n;
}

/* The ends of its values, the zeros between them, and a NaN of each sign. Returns how many. */
static unsigned sample(struct number n, uint64_t samples[MOST_SAMPLES])
{
    unsigned count = 0;

    samples[0] = n.bits & type_mask(n.type);
    if (!type_is_float(n.type))
        return 1;
    const struct value_set set = real_set(n);
    const uint64_t sign = sign_bit(n.type), nan = quiet_nan(n.type),
                   candidates[MOST_SAMPLES] = { n.bits, set.high[0], 0, sign, nan, sign | nan };
    for (unsigned i = 0; i < MOST_SAMPLES; i++) {
        bool is_new = set_contains(n.type, set, candidates[i]);

        for (unsigned k = 0; k < count; k++)
            is_new &= samples[k] != candidates[i];
        if (is_new)
            samples[count++] = candidates[i];
    }
    return count;
}

static bool is_exact(const struct math_function *f, enum type type, const uint64_t *operands,
                     uint64_t result)
{
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);

    mpfr_set_d(x, value_real(type, operands[0]), MPFR_RNDN);
    mpfr_set_d(y, value_real(type, operands[1]), MPFR_RNDN);
    return f->means.binary(x, x, y, MPFR_RNDN) == 0 &&
           (mpfr_nan_p(x) || mpfr_cmp_d(x, value_real(type, result)) == 0);
}

struct number real_call(const char *name, bool monotone, const struct number *operands,
                        struct alu *alu)
{
    const struct overload o = { math_function_named(name), operands->type, 1 };
    const struct signature s = signature_of(o);
    const struct float_rules rules = rules_of(alu);
    const enum type type = s.results[0];
    const bool is_operator = o.function->chapter == OF_OPERATORS && o.function->means.binary;
    uint64_t samples[MOST_ARGUMENTS][MOST_SAMPLES], chosen[MOST_OPERANDS] = { 0 };
    unsigned counts[MOST_ARGUMENTS], combinations = 1;
    struct value_set all = { 0 };
    bool rounds = false;

    for (unsigned i = 0; i < s.operand_count && i < MOST_ARGUMENTS; i++) {
        combinations *= counts[i] = sample(operands[i], samples[i]);
        if (!monotone && operands[i].spread > 1)
            return result_of(type, set_of_all(type), alu);
    }
    for (unsigned c = 0; c < combinations; c++) {
        for (unsigned i = 0, rest = c; i < s.operand_count && i < MOST_ARGUMENTS;
             rest /= counts[i++])
            chosen[i] = samples[i][rest % counts[i]];

        const struct allowed one = math_allowed(o, &rules, chosen, 0);
        all = set_union(type, all, one.set);
        rounds = rounds || (is_operator && !is_exact(o.function, type, chosen, one.nearest));
    }
    struct number result = result_of(type, all, alu);
    result.rounded = rounds ? ROUNDED : NOT_ROUNDED;
    return result;
}

/* The unrounded value lies between the neighbours of the rounded one. Within an expression, C lets
 * a compiler work on halves with more precision, also without contraction. */
static struct number with_unrounded(struct number n, const struct alu *alu)
{
    if (!n.rounded || !(alu->dialect.contracts || n.type == F16))
        return n;
    const struct value_set set = real_set(n), all = set_of_all(n.type);
    const unsigned below = set.low[0] != all.low[0], above = set.high[0] != all.high[0];

    n.bits = value_of_rank(n.type, value_rank(n.type, n.bits) - below);
    n.spread += below + above;
    return n;
}

struct number real_operate(enum operation op, struct number a, struct number b, struct alu *alu)
{
    static const char *const names[] = {
        [DO_ADD] = "add",         [DO_SUBTRACT] = "subtract", [DO_MULTIPLY] = "multiply",
        [DO_DIVIDE] = "divide",   [DO_LESS] = "less",         [DO_AT_LEAST] = "greater_equal",
        [DO_GREATER] = "greater", [DO_EQUAL] = "equal",       [DO_UNEQUAL] = "not_equal",
        [DO_NEGATE] = "negate",
    };
    const struct number operands[MOST_ARGUMENTS] = { op == DO_NEGATE ? a : with_unrounded(a, alu),
                                                     with_unrounded(b, alu) };
    struct number result = real_call(names[op], op != DO_EQUAL && op != DO_UNEQUAL, operands, alu);

    if (op == DO_NEGATE)
        result.rounded = a.rounded;
    else if (result.rounded && (op == DO_MULTIPLY || op == DO_DIVIDE))
        result.rounded = ROUNDED_PRODUCT;
    return result;
}

/* Neither the bits of a NaN are promised, nor what comes of one that signals. */
static struct number reinterpreted(struct number n, enum type to, struct alu *alu)
{
    const struct number result = number_of_bits(to, n.bits);

    if (n.spread || n.or_nan || value_is_nan(n.type, n.bits) || value_is_nan(to, result.bits))
        refuse(alu, problem_of_uncertainty);
    return type_is_float(to) ? real_moved(result, alu) : result;
}

struct number real_convert(struct number n, enum type to, enum converting how, uint64_t rounding,
                           struct alu *alu)
{
    const struct conversion c = { n.type,
                                  to,
                                  rounding > 0,
                                  rounding ? (enum rounding)(rounding - 1) : TO_NEAREST_EVEN,
                                  how == CONVERT_SATURATED,
                                  false };
    const struct float_rules rules = rules_of(alu);
    uint64_t samples[MOST_SAMPLES];
    struct value_set all = { 0 };

    if (n.type == to)
        return real_stored(n, alu);
    if (how == CONVERT_BITS)
        return reinterpreted(n, to, alu);
    n = with_unrounded(n, alu);
    for (unsigned i = sample(n, samples); i-- > 0;)
        all = set_union(to, all, conversion_allowed(c, &rules, samples[i]).set);
    return result_of(to, all, alu);
}
