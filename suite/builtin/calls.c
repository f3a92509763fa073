#include "suite/builtin/calls.h"

#include "suite/builtin/kernel.h"
#include "suite/builtin/operands.h"
#include "suite/case/describe.h"

/* A sample has many overloads, and each of the others only one. */
enum { ITEMS_OF_A_SAMPLE = 96, ITEMS_OF_A_TEAM = 256, ITEMS_OF_POINTERS = 32, ITEMS_OF_ONE = 2048 };

static size_t most_items(const struct pack *pack)
{
    const struct builtin *f = pack->overloads->function;

    return f->across         ? ITEMS_OF_A_TEAM
           : takes_memory(f) ? ITEMS_OF_POINTERS
           : pack->is_sample ? ITEMS_OF_A_SAMPLE
                             : ITEMS_OF_ONE;
}

/* Of the elements that one item has in local memory, or in `spare`. */
static size_t cell_bytes(const struct pack *pack)
{
    const struct builtin_overload *widest = pack->overloads;

    return (widest->function->form == FORM_COPY ? widest->lanes + 1 : 2 * widest->lanes + 2) *
           type_size(widest->type);
}

/* The first groups of the test's shape. They are smaller if the device's local memory demands it.
 */
static struct shape shape_for(struct trial *t, const struct pack *pack)
{
    size_t local = t->shape.group_items;

    if (takes_memory(pack->overloads->function) && local * cell_bytes(pack) > 512)
        local = MIN(local, MAX(trial_limit(t, TRIAL_LOCAL_BYTES) / 2 / cell_bytes(pack), 1));
    return shape_1d(local, local * MIN(t->shape.groups, MAX(most_items(pack) / local, 1)));
}

static void add_operands(struct trial *t, struct calls *calls)
{
    static const char *const names[MOST_OPERANDS] = { "x", "y", "z", "w" };
    const struct pack *pack = calls->pack;

    for (size_t k = 0; k < MOST_OPERANDS; k++) {
        const bool is_used = k < operand_count(pack->overloads->function);
        const enum type type = is_used ? vector_of(pack->overloads, k).type : U8;
        /* A load without gaps begins one element late. */
        const size_t count = is_used ? start_in(pack, pack->count, k) * calls->stride + 1 : 1;

        calls->operands[k] = input_copy(t, names[k], type, count,
                                        is_used ? draw_bits(t, names[k], type, count) : NULL);
    }
    shape_operands(calls);
}

/* Such as ", lane 2 of rotate(char3, char3) in item 5, with 1, -7". */
static void explain_result(struct text *text, const void *data, size_t element)
{
    const struct calls *calls = data;
    size_t index = 0;

    while (index + 1 < calls->pack->count && element >= element_of(calls, index + 1, THE_RESULT, 0))
        index++;

    const struct builtin_overload *o = &calls->pack->overloads[index];
    const struct vector result = vector_of(o, THE_RESULT);
    const size_t place = element - element_of(calls, index, THE_RESULT, 0),
                 item = place / result.room, lane = place % result.room,
                 operands = operand_count(o->function);
    char *called AUTO_FREE = called_name(o);

    text_printf(text, ", lane %zu of %s(", lane, called);
    for (size_t k = 0; k < operands; k++) {
        const struct vector v = vector_of(o, k);

        text_printf(text, "%s%s", k ? ", " : "", vector_name(v.type, v.lanes).text);
    }
    text_printf(text, ")%s%s%s%s", o->function->spaces ? " in " : "",
                o->function->spaces ? space_name(MIN(o->space, GENERIC)) : "",
                o->function->detail ? ", " : "", o->function->detail ? o->function->detail : "");
    if (item >= calls->items || (o->lanes > 1 && result.lanes != o->lanes) || o->other_lanes)
        return;
    const struct lanes call = call_of(calls, index, item);
    for (size_t k = 0; k < operands; k++)
        text_printf(text, "%s %s", k ? "," : ", with",
                    value_show(vector_of(o, k).type, call.operands[k][lane % o->lanes]).text);
}

static void expect_results(struct trial *t, const struct calls *calls)
{
    const struct pack *pack = calls->pack;
    const enum type type = vector_of(pack->overloads, THE_RESULT).type;
    void *out = output(t, "out", type, start_in(pack, pack->count, THE_RESULT) * calls->stride);

    explain_elements(t, "out", explain_result, keep_copy(t, calls, sizeof *calls));
    for (size_t index = 0; index < pack->count; index++) {
        const struct builtin_overload *o = &pack->overloads[index];
        const struct vector result = vector_of(o, THE_RESULT);
        const size_t start = element_of(calls, index, THE_RESULT, 0);

        for (size_t item = 0; item < calls->items; item++) {
            const struct lanes call = call_of(calls, index, item);
            uint64_t results[MOST_LANES + 2];

            o->function->reference(&call, results);
            for (unsigned l = 0; l < result.lanes; l++)
                value_store(type, out, start + item * result.room + l, results[l]);
            if (result.lanes == 3 && result.room > 3)
                expect_set(t, "out", start + item * result.room + 3, set_of_all(type));
        }
    }
}

static void add_memory(struct trial *t, const struct calls *calls)
{
    const struct pack *pack = calls->pack;
    const struct buffer *x = find_buffer(t, "x");
    const bool is_read = pack->overloads[pack->count - 1].space == CONSTANT;
    const size_t bytes = is_read ? buffer_bytes(x) : 1;

    scratch(t, "spare", U8, calls->items * cell_bytes(pack));
    local_memory(t, calls->group_items * cell_bytes(pack));
    if (bytes > 1024 && bytes > trial_limit(t, TRIAL_CONSTANT_BYTES))
        skip_case(t, "needs more constant memory");
    input_copy(t, "table", U8, bytes, calls->operands[0]);
}

static void check_teams(struct trial *t, const struct calls *calls)
{
    const struct pack *pack = calls->pack;
    const struct builtin *f = pack->overloads->function;
    uint32_t *overloads = trial_memory(t, pack->count * ACROSS_FACTS, sizeof *overloads);

    scratch(t, "out", vector_of(pack->overloads, THE_RESULT).type,
            start_in(pack, pack->count, THE_RESULT) * calls->stride);
    input_copy(t, "picks", U32, calls->items, draw_bits(t, "picks", U32, calls->items));
    argument_u32(t, "chosen",
                 4 * draw_from(t, "chosen", 0, 1, 999) + draw_from(t, "turn", 0, 1, 3));
    scratch(t, "map", U32, 3 * calls->items);
    for (size_t i = 0; i < pack->count; i++) {
        overloads[i * ACROSS_FACTS + ACROSS_LANES] = pack->overloads[i].lanes;
        overloads[i * ACROSS_FACTS + ACROSS_OPERAND_START] = (uint32_t)element_of(calls, i, 0, 0);
        overloads[i * ACROSS_FACTS + ACROSS_RESULT_START] =
            (uint32_t)element_of(calls, i, THE_RESULT, 0);
    }
    facts(t, "overloads", U32, pack->count * ACROSS_FACTS, overloads);
    fact(t, "meaning", f->across);
    fact(t, "op", (uint64_t)f->operation);
    fact(t, "logical", f->is_logical);
    fact(t, "group size", calls->group_items);
    CHECK_WITH(t, "reference/builtin/across.c", check_across);
}

void describe_overloads(struct trial *t, const struct pack *pack, size_t number)
{
    const struct builtin *f = pack->overloads->function;
    const struct shape shape = shape_for(t, pack);
    struct calls calls = { pack, shape.items, shape.group_items,
                           .stride = (shape.items + MOST_LANES - 1) / MOST_LANES * MOST_LANES };

    next_launch(t, BUILTIN_KERNEL, shape);
    argument_u32(t, "which", (uint32_t)number);
    argument_u32(t, "count", (uint32_t)calls.items);
    argument_u32(t, "stride", (uint32_t)calls.stride);
    add_operands(t, &calls);
    if (f->across)
        check_teams(t, &calls);
    else
        expect_results(t, &calls);
    if (takes_memory(f))
        add_memory(t, &calls);
}
