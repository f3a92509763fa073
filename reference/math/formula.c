/* Carries a formula out on sets: each step is done for every value that its operands may have. */
#include "reference/math/formula.h"

#include "reference/conversions.h"
#include "reference/math/allowed.h"

/* Of a variable that a step reads. With more, nothing is judged. */
#define MOST_VALUES 8
/* Whole numbers up to this give the same result in any order. */
#define SMALL 32

struct variable {
    struct allowed value;
    bool is_product;
    struct allowed factors[2];
};

struct machine {
    enum type type;
    const struct float_rules *rules;
    struct variable variables['z' - 'a' + 1];
    bool is_open;
};

uint64_t formula_term(enum type type, unsigned index)
{
    const double turns = (index + 1) * 0.6180339887498949;

    return value_from_real(type, 0.5 + 1.125 * (turns - floor(turns)));
}

/* The nearest comes first. Returns 0 if there are too many. */
static unsigned list_values(enum type type, struct allowed all, uint64_t *values)
{
    unsigned count = 1;

    values[0] = all.nearest;
    if (all.set.nan && !value_is_nan(type, all.nearest))
        values[count++] = quiet_nan(type);
    for (unsigned p = 0; p < all.set.parts && p < SET_PARTS; p++) {
        for (uint64_t rank = value_rank(type, all.set.low[p]);
             rank <= value_rank(type, all.set.high[p]); rank++) {
            if (count == MOST_VALUES)
                return 0;
            values[count] = value_of_rank(type, rank);
            count += values[count] != all.nearest;
        }
    }
    return count;
}

static struct allowed either(enum type type, struct allowed a, struct allowed b)
{
    return (struct allowed){ set_union(type, a.set, b.set), a.nearest };
}

static struct allowed call(struct machine *m, const struct math_function *f,
                           const struct allowed *operands)
{
    const struct overload o = { f, m->type, 1 };
    const struct signature s = signature_of(o);
    uint64_t values[3][MOST_VALUES], chosen[3] = { 0 };
    unsigned counts[3], combinations = 1;
    struct allowed all = allow_anything(s.results[0]);

    for (unsigned i = 0; i < s.operand_count && i < 3; i++)
        combinations *= counts[i] = list_values(m->type, operands[i], values[i]);
    for (unsigned c = 0; c < combinations; c++) {
        for (unsigned i = 0, rest = c; i < s.operand_count && i < 3; rest /= counts[i++]) {
            chosen[i] = values[i][rest % counts[i]];
            if (s.operands[i] == I32)
                chosen[i] = ref_convert(I32, m->type, chosen[i], TOWARD_ZERO);
        }
        const struct allowed one = math_allowed(o, m->rules, chosen, 0);
        all = c ? either(s.results[0], all, one) : one;
    }
    m->is_open |= set_is_open(s.results[0], all.set);
    return all;
}

static struct allowed negated(struct machine *m, struct allowed value, bool wanted)
{
    return wanted ? call(m, math_function_named("negate"), &value) : value;
}

/* A sum or a difference of which operand `k` is a product, done by `fused`. */
static struct allowed contracted(struct machine *m, const char *fused,
                                 const struct math_function *f, const struct variable *operands,
                                 unsigned k)
{
    const bool subtracts = f == math_function_named("subtract");

    return call(m, math_function_named(fused),
                (struct allowed[]){ negated(m, operands[k].factors[0], subtracts && k == 1),
                                    operands[k].factors[1],
                                    negated(m, operands[1 - k].value, subtracts && k == 0) });
}

static struct variable apply(struct machine *m, const struct math_function *f,
                             const struct variable *operands)
{
    const bool sums = f->chapter == OF_OPERATORS && strpbrk(f->spelling + 1, "+-");
    const struct allowed values[] = { operands[0].value, operands[1].value, operands[2].value };
    struct variable result = { call(m, f, values),
                               f->spelling && strchr(f->spelling, '*'),
                               { values[0], values[1] } };

    for (unsigned k = 0; sums && m->rules->mad && k < 2; k++)
        if (operands[k].is_product)
            result.value = either(m->type, result.value, contracted(m, "mad", f, operands, k));
    return result;
}

/* Halves may be computed as floats and rounded twice, which can be one value off. */
static struct allowed with_neighbours(enum type type, struct allowed all)
{
    for (unsigned p = 0; p < all.set.parts && p < SET_PARTS; p++) {
        if (value_is_finite(type, all.set.low[p]))
            all.set.low[p] = value_of_rank(type, value_rank(type, all.set.low[p]) - 1);
        if (value_is_finite(type, all.set.high[p]))
            all.set.high[p] = value_of_rank(type, value_rank(type, all.set.high[p]) + 1);
    }
    return all;
}

static struct variable multiply_add(struct machine *m, const struct math_function *f,
                                    const struct variable *operands, bool contracts)
{
    const struct variable terms[3] = { apply(m, math_function_named("multiply"), operands),
                                       operands[2] };
    struct allowed result = apply(m, f, terms).value;

    if (m->type == F16)
        result = either(F16, result, with_neighbours(F16, contracted(m, "fma", f, terms, 0)));
    else if (contracts)
        result = either(m->type, result, contracted(m, "fma", f, terms, 0));
    return (struct variable){ .value = result };
}

static struct allowed moved(const struct machine *m, struct allowed value)
{
    value.set = with_liberties(m->rules, m->type, value.set, false);
    return value;
}

static struct variable choose(struct machine *m, const struct formula_step *step,
                              const struct variable *operands)
{
    const struct allowed truth =
        call(m, step->function,
             (struct allowed[]){ operands[0].value, operands[1].value, operands[2].value });
    const struct allowed yes = moved(m, operands[step->value_count - 2].value),
                         no = moved(m, operands[step->value_count - 1].value);
    const struct allowed taken = truth.nearest ? yes : no, other = truth.nearest ? no : yes;

    return (struct variable){ .value = set_contains(I32, truth.set, !truth.nearest)
                                           ? either(m->type, taken, other)
                                           : taken };
}

static bool is_small_and_whole(enum type type, struct allowed all)
{
    const double x = value_real(type, all.nearest);

    return x == floor(x) && fabs(x) <= SMALL && all.set.parts == 1 &&
           value_equal(type, all.set.low[0], all.set.high[0]);
}

static void do_step(struct machine *m, const struct formula_step *step, bool contracts)
{
    struct variable operands[4] = { 0 }, *target = &m->variables[step->target - 'a'];

    for (unsigned i = 0; i < step->value_count; i++) {
        const struct formula_value v = step->values[i];

        if (v.variable)
            operands[i] = m->variables[v.variable - 'a'];
        else
            operands[i].value = allow_only(m->type, value_from_real(m->type, v.number));
        m->is_open |= operand_is_invalid(m->rules, m->type, operands[i].value.nearest) ||
                      (m->rules->unsafe && !is_small_and_whole(m->type, operands[i].value));
    }
    *target = step->kind == DO_COPY     ? (struct variable){ .value = moved(m, operands[0].value) }
              : step->kind == DO_CALL   ? apply(m, step->function, operands)
              : step->kind == DO_CHOOSE ? choose(m, step, operands)
                                        : multiply_add(m, step->function, operands, contracts);
    m->is_open |= m->rules->unsafe && !is_small_and_whole(m->type, target->value);
}

struct allowed formula_allowed(const struct formula *formula, enum type type,
                               const struct float_rules *rules, const uint64_t *operands)
{
    struct machine m = { .type = type, .rules = rules };
    unsigned loop = 0, term = 0;

    for (unsigned i = 0; i < 3; i++)
        m.variables['x' - 'a' + i].value = allow_only(type, operands[i]);
    for (unsigned at = 0; at < formula->count && !m.is_open; at++) {
        const struct formula_step *step = &formula->steps[at];

        if (step->kind == DO_LOOP) {
            loop = at;
            m.variables['t' - 'a'].value = allow_only(type, formula_term(type, term));
        } else if (step->kind == DO_END) {
            term = (term + 1) % TERM_COUNT;
            at = term ? loop - 1 : at;
        } else if (step->kind != DO_BARRIER) {
            do_step(&m, step, formula->contracts);
        }
    }
    return m.is_open ? allow_anything(type) : m.variables['r' - 'a'].value;
}
