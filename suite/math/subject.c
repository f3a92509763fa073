#include "suite/math/subject.h"

#include "suite/case/device.h"

/* A case asks for one several times for each element. */
static struct signature remembered_signature(struct overload o)
{
    static _Thread_local struct overload last;
    static _Thread_local struct signature signature;

    if (o.function != last.function || o.type != last.type || o.lanes != last.lanes)
        signature = signature_of(last = o);
    return signature;
}

struct signature subject_signature(const struct subject *s)
{
    const enum type type = s->overload.type;

    if (s->kind == IS_CONVERSION)
        return (struct signature){ 1, 1, { s->conversion.from }, { s->conversion.to } };
    return s->kind == IS_FUNCTION ? remembered_signature(s->overload)
                                  : (struct signature){ 3, 1, { type, type, type }, { type } };
}

struct allowed subject_allowed(const struct subject *s, const struct float_rules *rules,
                               const struct operands *operands, unsigned result)
{
    if (s->kind == IS_CONVERSION)
        return conversion_allowed(s->conversion, rules, operands->at[0]);
    return s->kind == IS_FUNCTION
               ? math_allowed(s->overload, rules, operands->at, result)
               : formula_allowed(&s->formula, s->overload.type, rules, operands->at);
}

void add_subject_name(struct text *text, const struct subject *s, unsigned width)
{
    static const char *const modes[] = { "_rte", "_rtz", "_rtp", "_rtn" };
    const struct conversion *c = &s->conversion;

    if (s->kind != IS_CONVERSION) {
        const struct math_function *f = s->overload.function;
        text_add(text, s->kind == IS_FORMULA ? s->text : f->spelling ? f->spelling : f->name);
    } else if (s->is_cast) {
        text_printf(text, "(%s)", type_name(c->to));
    } else {
        if (c->through_memory)
            text_printf(text, "%s%s", loads_halves(s) ? "vload" : "vstore",
                        s->is_aligned ? "a" : "");
        text_printf(text, "%s_%s%s%s", c->through_memory ? "" : "convert",
                    vector_name(c->through_memory ? F16 : c->to, width).text,
                    c->saturates ? "_sat" : "", c->names_rounding ? modes[c->rounding] : "");
    }
}

bool is_geometric(const struct subject *s)
{
    return s->kind == IS_FUNCTION && s->overload.function->chapter == OF_GEOMETRIC;
}

bool loads_halves(const struct subject *s)
{
    return s->conversion.through_memory && s->conversion.from == F16;
}

bool stores_halves(const struct subject *s)
{
    return s->conversion.through_memory && s->conversion.to == F16;
}

unsigned argument_count(const struct subject *s)
{
    return subject_signature(s).operand_count / (is_geometric(s) ? s->overload.lanes : 1);
}

unsigned output_count(const struct subject *s)
{
    return is_geometric(s) ? 1 : subject_signature(s).result_count;
}

bool gives_truth(const struct subject *s)
{
    return s->kind == IS_FUNCTION && ends_with(s->overload.function->signature, ":b");
}
