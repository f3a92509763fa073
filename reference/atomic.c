#include "reference/atomic.h"

/* Each operation is a step of one word from the value that it returned to the value that it stored.
 * A serial order is a walk from the word's first value to its last that takes every step once. By
 * Euler, there is one if, with a step back from the last value to the first, each value is left as
 * often as it is reached, and all are connected. */
struct state {
    uint64_t value;
    uint32_t word; /* plus 1; 0 for a free place in the table */
    uint32_t parent;
    int32_t surplus;
};

struct history {
    struct evidence *e;
    enum type type;
    size_t rows, steps;
    bool c11;
    const struct array *words;
    const void *operands, *compares, *olds;
    const uint32_t *successes;
    struct state *states;
    size_t mask;
};

static const char *row_name(const struct history *h, size_t row)
{
    static const char *const names[] = { "exchange", "add", "sub",
                                         "min",      "max", "and",
                                         "or",       "xor", "compare-exchange",
                                         "inc",      "dec", "weak compare-exchange",
                                         "load" };
    return names[h->c11 && row > ROW_STRONG ? row + 2 : row];
}

static uint32_t state_of(struct history *h, size_t word, uint64_t value)
{
    size_t at =
        (size_t)((value + word * UINT64_C(0x632be59bd9b4e019)) * UINT64_C(0x9e3779b97f4a7c15) >>
                 32) &
        h->mask;

    while (h->states[at].word && (h->states[at].word != word + 1 || h->states[at].value != value))
        at = (at + 1) & h->mask;
    if (!h->states[at].word)
        h->states[at] = (struct state){ value, (uint32_t)word + 1, (uint32_t)at, 0 };
    return (uint32_t)at;
}

static uint32_t root_of(struct history *h, uint32_t state)
{
    while (h->states[state].parent != state)
        state = h->states[state].parent = h->states[h->states[state].parent].parent;
    return state;
}

static void add_step(struct history *h, size_t word, uint64_t from, uint64_t to)
{
    uint32_t left = state_of(h, word, from), reached = state_of(h, word, to);

    h->states[left].surplus++;
    h->states[reached].surplus--;
    h->states[root_of(h, reached)].parent = root_of(h, left);
}

static bool add_operation(struct history *h, size_t row, size_t step, size_t word)
{
    static const enum op ops[] = {
        OP_REPLACE, OP_ADD, OP_SUB, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR
    };
    uint64_t old = value_load(h->type, h->olds, row * h->steps + step), stored = old;
    uint64_t operand = value_load(h->type, h->operands, row * h->steps + step);
    bool equal = old == value_load(h->type, h->compares, step);

    if (row < ROW_STRONG) {
        stored = value_combine(ops[row], h->type, old, operand);
    } else if (row > ROW_STRONG && !h->c11) {
        stored = value_combine(row == ROW_WEAK_OR_INC ? OP_ADD : OP_SUB, h->type, old, 1);
    } else if (row == ROW_LOAD_OR_DEC) {
        word--;
    } else {
        bool swapped = h->c11 ? h->successes[step] >> (row - ROW_STRONG) & 1 : equal;
        if (swapped ? !equal : equal && row == ROW_STRONG)
            return wrong(h->e, "%s %zu reports %s, but the word %s the expected value",
                         row_name(h, row), step, swapped ? "success" : "failure",
                         equal ? "had" : "did not have");
        stored = swapped ? operand : old;
    }
    add_step(h, word, old, stored);
    return true;
}

/* Judges the steps so far, which are all those of one word of each cell, and forgets them. So the
 * table stays in the processor's cache. */
static bool is_explained(struct history *h, size_t place)
{
    for (size_t word = place; word < h->words->count; word += h->rows)
        add_step(h, word, value_load(h->type, h->words->after, word),
                 value_load(h->type, h->words->before, word));
    for (uint32_t at = 0; at <= h->mask; at++) {
        const struct state *s = &h->states[at];
        if (!s->word)
            continue;
        size_t word = s->word - 1;
        uint64_t first = value_load(h->type, h->words->before, word);
        if (s->surplus > 0 ||
            (s->surplus == 0 && root_of(h, at) != root_of(h, state_of(h, word, first))))
            return wrong(h->e,
                         "%s on cell %zu, from %s to %s: no serial order explains it; the value %s "
                         "was seen more often than it was stored",
                         row_name(h, word % h->rows), word / h->rows,
                         value_show(h->type, first).text,
                         value_show(h->type, value_load(h->type, h->words->after, word)).text,
                         value_show(h->type, s->value).text);
    }
    memset(h->states, 0, (h->mask + 1) * sizeof *h->states);
    return true;
}

/* At most two rows share a word. */
static struct history begin_history(struct evidence *e)
{
    struct history h = { .e = e,
                         .words = evidence_array(e, "words"),
                         .c11 = evidence_value(e, "c11") };

    h.type = h.words->type;
    h.rows = type_is_float(h.type) ? 1 : ATOMIC_ROWS;
    h.steps = evidence_array(e, "compares")->count;
    h.operands = evidence_array(e, "operands")->after;
    h.compares = evidence_array(e, "compares")->after;
    h.olds = evidence_array(e, "olds")->after;
    h.successes = after_u32(e, "successes");
    for (h.mask = 1; h.mask < 2 * (2 * h.steps + h.words->count / h.rows);)
        h.mask = 2 * h.mask + 1;
    h.states = checker_memory(h.mask + 1, sizeof *h.states);
    return h;
}

static bool successes_are_bits(struct history *h, size_t step)
{
    return h->successes[step] <= 3 ||
           wrong(h->e, "successes[%zu]: expected two bits, got %" PRIu32, step, h->successes[step]);
}

bool check_atomic_cells(struct evidence *e)
{
    const uint32_t *start = before_u32(e, "group_start"), *targets = after_u32(e, "targets");
    size_t cells = (size_t)evidence_value(e, "cells"), stride = (size_t)evidence_value(e, "stride"),
           groups = evidence_groups(e);
    struct history h = begin_history(e);
    bool right = true;

    for (size_t i = 0; right && i < start[groups]; i++)
        right = successes_are_bits(&h, i);
    for (size_t row = 0; right && row < h.rows; row++) {
        for (size_t g = 0; g < groups; g++)
            for (size_t i = start[g]; right && i < start[g + 1]; i++)
                right = targets[i] >= cells ||
                        add_operation(&h, row, i, (g * stride + targets[i]) * h.rows + row);
        /* The load of C11 reads the word of the row before it. */
        if (!h.c11 || row != ROW_WEAK_OR_INC)
            right = right && (!h.c11 || row != ROW_LOAD_OR_DEC || is_explained(&h, row - 1)) &&
                    is_explained(&h, row);
    }
    free(h.states);
    return right;
}

static bool tickets_are_a_sequence(struct evidence *e)
{
    const uint32_t *tickets = after_u32(e, "tickets"), *start = before_u32(e, "group_start");
    size_t count = evidence_array(e, "tickets")->count, groups = evidence_groups(e), changes = 0;
    size_t per_group = start[1] * (size_t)evidence_value(e, "steps");
    size_t *holder = checker_memory(count, sizeof *holder);
    bool right = true;

    for (size_t i = 0; right && i < count; i++) {
        if (tickets[i] >= count || holder[tickets[i]])
            right = wrong(e, "add gave the ticket %" PRIu32 " of %zu twice, or out of range",
                          tickets[i], count);
        else
            holder[tickets[i]] = i / per_group + 1;
    }
    for (size_t ticket = 1; ticket < count; ticket++)
        changes += holder[ticket] != holder[ticket - 1];
    /* Groups that ran one after the other would explain one change each. */
    e->interleaving = changes >= groups ? changes - groups + 1 : 0;
    free(holder);
    return right;
}

bool check_atomic_contention(struct evidence *e)
{
    struct history h = begin_history(e);
    bool right = tickets_are_a_sequence(e);

    for (size_t step = 0; right && step < h.steps; step++)
        right = successes_are_bits(&h, step);
    for (size_t word = 0; right && word < h.rows; word++) {
        for (size_t row = 0; row < h.rows; row++) {
            size_t target = row == ROW_OR ? ROW_AND : row;
            bool shares = target - (h.c11 && row == ROW_LOAD_OR_DEC) == word;
            for (size_t step = 0; right && shares && step < h.steps; step++)
                right = add_operation(&h, row, step, target);
        }
        right = right && is_explained(&h, word);
    }
    free(h.states);
    return right;
}

void ref_atomic_fold(enum type type, void *words, size_t at, const void *operands, size_t first,
                     size_t n)
{
    static const enum op ops[] = { OP_ADD, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_SUB };

    for (size_t k = 0; k < 7; k++)
        for (size_t i = first; i < first + n; i++)
            value_store(type, words, at + k,
                        value_combine(ops[k], type, value_load(type, words, at + k),
                                      value_load(type, operands, i)));
}

void ref_float_pair(enum type type, void *words, size_t at, uint64_t x, bool extremes)
{
    uint64_t first = value_load(type, words, at), second = value_load(type, words, at + 1);

    value_store(type, words, at, value_combine(extremes ? OP_MIN : OP_ADD, type, first, x));
    value_store(type, words, at + 1,
                extremes ? value_combine(OP_MAX, type, second, x)
                         : value_from_real(type, value_real(type, second) - value_real(type, x)));
}
