#include "reference/model/values.h"

/* Sums and products wrap. */
static int32_t apply(enum litmus_operator combine, int32_t a, int32_t b)
{
    const uint32_t x = (uint32_t)a, y = (uint32_t)b;
    const uint32_t results[LITMUS_OPERATOR_COUNT] = {
        [LITMUS_SECOND] = y,        [LITMUS_ADD] = x + y,         [LITMUS_SUB] = x - y,
        [LITMUS_MUL] = x * y,       [LITMUS_AND] = x & y,         [LITMUS_OR] = x | y,
        [LITMUS_XOR] = x ^ y,       [LITMUS_MIN] = a < b ? x : y, [LITMUS_MAX] = a < b ? y : x,
        [LITMUS_EQUAL] = a == b,    [LITMUS_UNEQUAL] = a != b,    [LITMUS_LESS] = a < b,
        [LITMUS_NOT_LESS] = a >= b,
    };

    return (int32_t)results[combine];
}

static struct model_value constant(int32_t value)
{
    return (struct model_value){ .known = true, .value = value };
}

static struct model_value combined(enum litmus_operator combine, struct model_value a,
                                   struct model_value b)
{
    if (!b.known || combine == LITMUS_SECOND)
        return b;
    return a.known ? constant(apply(combine, a.value, b.value)) : a;
}

static struct model_value term(const struct model_value *registers, struct litmus_term t)
{
    return t.is_register ? registers[t.value] : constant(t.value);
}

static bool may_be(struct model_value condition, bool truth)
{
    return !condition.known || (condition.value != 0) == truth;
}

/* Each of these returns whether what is assumed of the step can still be true. */

static bool run_access(const struct path_step *step, struct model_value *registers,
                       struct valuation *v)
{
    const struct litmus_operation *op = step->operation;
    const struct model_value a = term(registers, op->a), b = term(registers, op->b),
                             index = term(registers, op->index);

    if (step->element == op->span)
        return !index.known || (uint32_t)index.value >= op->span;
    if (!may_be(combined(LITMUS_EQUAL, index, constant((int32_t)step->element)), true))
        return false;
    struct model_value old = v->loaded[step->event];
    old.awaits = step->event;
    v->stored[step->event] = combined(op->combine, old, b);
    if (op->kind != LITMUS_STORE)
        registers[op->result] = old;
    if (op->kind != LITMUS_COMPARE)
        return true;
    registers[op->success] = constant(step->taken);
    return (op->weak && !step->taken) || may_be(combined(LITMUS_EQUAL, old, a), step->taken);
}

static bool run_thread(const struct litmus *p, const struct path *path, unsigned thread,
                       struct valuation *v)
{
    struct model_value registers[LITMUS_OPERATIONS];

    for (unsigned r = 0; r < LITMUS_OPERATIONS; r++)
        registers[r] = constant(0);
    for (const struct path_step *step = path->steps; step < path->steps + path->count; step++) {
        const struct litmus_operation *op = step->operation;

        if (step->thread != thread)
            continue;
        if (op->kind == LITMUS_COMPUTE)
            registers[op->result] =
                combined(op->combine, term(registers, op->a), term(registers, op->b));
        if (op->kind == LITMUS_IF && !may_be(term(registers, op->a), step->taken))
            return false;
        if (litmus_is_access(op) && !run_access(step, registers, v))
            return false;
    }
    for (unsigned i = 0; i < p->observed_count; i++)
        if (p->observed[i].is_register && p->observed[i].thread == thread)
            v->observed[i] = registers[p->observed[i].number].value;
    return true;
}

enum settling settle_values(const struct litmus *p, const struct execution *x,
                            const struct path *path, struct valuation *v, unsigned *circular)
{
    event_set unknown = 0;

    for (unsigned i = 0; i < p->location_count; i++)
        v->stored[i] = constant(p->locations[i].initial);
    for (bool learnt = true; learnt;) {
        learnt = false;
        unknown = 0;
        for (unsigned thread = 0; thread < p->thread_count; thread++)
            if (!run_thread(p, path, thread, v))
                return CONTRADICTED;
        FOR_EACH_EVENT(read, x->reads) {
            const struct model_value source = v->stored[path->source[read]];

            if (v->loaded[read].known && source.known && source.value != v->loaded[read].value)
                return CONTRADICTED;
            if (v->loaded[read].known)
                continue;
            v->loaded[read] = source;
            learnt |= source.known;
            unknown |= EVENT(read);
        }
    }
    if (!unknown)
        return SETTLED;
    /* A chain that is longer than there are events has entered its cycle. */
    *circular = next_event(unknown, 0);
    for (unsigned i = 0; i < LITMUS_EVENTS; i++)
        *circular = v->loaded[*circular].awaits;
    return CIRCULAR;
}
