#include "reference/barrier.h"

#include <stdlib.h>

static void exchange(const struct crew *c, uint32_t k)
{
    for (uint32_t l = 0; 2 * l < c->n; l++) {
        uint32_t mine = c->x[l], theirs = c->x[c->n - 1 - l];
        c->x[l] = 3 * mine + theirs + k;
        c->x[c->n - 1 - l] = 3 * theirs + mine + k;
    }
}

/* Adds `constant` to each item, and `per_item` times its local id. */
static void add(const struct crew *c, uint32_t constant, uint32_t per_item)
{
    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] += constant + per_item * l;
}

/* To be freed. */
static uint32_t *snapshot(const struct crew *c)
{
    uint32_t *copy = calloc(c->n, sizeof *copy);

    if (!copy)
        abort();
    return memcpy(copy, c->x, c->n * sizeof *copy);
}

static void exchanges(const struct crew *c, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        exchange(c, i);
}

static void loop(const struct crew *c)
{
    exchanges(c, c->a);
}

static void loop_by_choice(const struct crew *c)
{
    exchanges(c, c->choice);
}

static void do_while(const struct crew *c)
{
    exchanges(c, c->a ? c->a : 1);
    add(c, c->a ? c->a : 1, 0);
}

static void nested(const struct crew *c)
{
    for (uint32_t i = 0; i < c->a; i++) {
        for (uint32_t k = i; k < c->b; k++)
            exchange(c, k);
        add(c, i, 0);
    }
    exchange(c, 7);
}

static void with_break(const struct crew *c)
{
    for (uint32_t i = 0; i < c->a && i <= c->choice; i++) {
        exchange(c, i);
        if (i < c->choice)
            exchange(c, 7);
    }
}

static void with_continue(const struct crew *c)
{
    for (uint32_t i = 0; i < c->a; i++) {
        exchange(c, i);
        if (i % 2 != c->choice % 2)
            exchange(c, 7);
    }
}

static void item_loop(const struct crew *c)
{
    for (uint32_t i = 0; i < c->a; i++) {
        for (uint32_t l = 0; l < c->n; l++)
            for (uint32_t k = 0, count = c->x[l] % 5; k < count; k++)
                c->x[l] = 5 * c->x[l] + k;
        exchange(c, i);
    }
}

static void take_turns(const struct crew *c)
{
    uint32_t word = 0;

    for (uint32_t i = 0; i < c->n && i < 40; i++)
        word = 3 * word + c->x[c->n - 1 - i];
    add(c, word, 0);
}

static void straight(const struct crew *c)
{
    exchange(c, 1);
    exchange(c, 2);
}

static void by_argument(const struct crew *c)
{
    if (c->a % 2)
        exchange(c, 1);
    if (c->b % 2)
        exchange(c, 2);
}

static void by_group_id(const struct crew *c)
{
    if (c->id % 2) {
        exchange(c, 1);
        return;
    }
    add(c, 0, 1);
    exchange(c, 2);
    exchange(c, 3);
}

static void by_choice(const struct crew *c)
{
    if (c->choice % 2)
        exchange(c, 1);
    exchange(c, 2);
}

static void in_switch(const struct crew *c)
{
    for (uint32_t i = 0; i <= c->a; i++) {
        uint32_t way = (c->choice + i) % 4;
        if (way == 0)
            exchange(c, 1);
        if (way != 2)
            exchange(c, way == 3 ? 3 : 2);
        add(c, way != 2, way == 2);
    }
}

static void returns(const struct crew *c)
{
    for (uint32_t k = 1; k <= c->choice % 3; k++)
        exchange(c, k);
}

static void several_exits(const struct crew *c)
{
    for (uint32_t l = c->n - 1; c->a % 2 && l >= 1; l--)
        c->x[l] = c->x[l - 1] + c->x[l] % 2;
}

static void store_after(const struct crew *c)
{
    uint32_t first = c->x[0];

    for (uint32_t l = 1; l < c->n; l++)
        c->x[0] += c->x[l];
    c->x[c->n - 1] += first;
}

static void sum_of_first(const struct crew *c)
{
    uint32_t sum = 0;

    for (uint32_t l = 0; l < c->n && l < c->a; l++)
        sum += c->x[l];
    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] = sum + l;
}

static void guarded(const struct crew *c)
{
    uint32_t *in = snapshot(c);

    for (uint32_t l = 0; l < c->n; l++)
        for (uint32_t i = 0; i < c->a + l % 8; i++)
            c->x[l] += i < c->a ? in[c->n - 1 - l] : i;
    free(in);
}

static void held(const struct crew *c)
{
    uint32_t *in = snapshot(c);

    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] = 3 * in[c->n - 1 - l] + in[l];
    free(in);
}

static void held_word(const struct crew *c)
{
    uint32_t result = 3 * c->x[0] + c->x[c->n - 1];

    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] = result;
}

/* Count k weighs 2^(7k) in the result, so one sum for each item stands for all four. */
static void counts(const struct crew *c)
{
    uint32_t *sums = snapshot(c);

    for (uint32_t l = 0; l < c->n; l++) {
        sums[l] = 0;
        for (uint32_t k = 0; k < 4; k++)
            sums[l] += (c->x[l] >> 8 * k & 255) << 7 * k;
    }
    for (uint32_t i = 0; i <= c->a; i++) {
        exchange(c, i);
        for (uint32_t l = 0; l < c->n; l++)
            sums[l] += (c->x[l] >> 28) << 7 * (c->x[l] >> 4 & 3);
    }
    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] += sums[l];
    free(sums);
}

static void conditions(const struct crew *c)
{
    uint32_t *in = snapshot(c);

    exchange(c, 1);
    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] += in[l] % 2 ? in[l] % 7 : 0;
    exchange(c, 2);
    for (uint32_t l = 0; l < c->n; l++) {
        uint32_t kept = l < c->b ? in[l] : 5;
        c->x[l] += (l < c->b) != in[l] % 2 ? kept : 0 - kept;
    }
    free(in);
}

static void changed_argument(const struct crew *c)
{
    struct crew moving = *c;

    moving.x = snapshot(c);
    for (uint32_t l = 0; l < c->n; l++)
        c->x[l] = c->b + l;
    for (uint32_t i = 0; i < c->a; i++) {
        exchange(&moving, i);
        for (uint32_t l = 0; l < c->n; l++)
            c->x[l] += moving.x[l];
    }
    free(moving.x);
}

static void stir(const struct crew *c)
{
    for (uint32_t l = 0; l < c->n; l++)
        for (uint32_t i = 0; i < c->a; i++)
            c->x[l] = 5 * c->x[l] + i;
}

static void long_before(const struct crew *c)
{
    stir(c);
    exchange(c, 1);
}

static void long_after(const struct crew *c)
{
    exchange(c, 1);
    stir(c);
}

void ref_barrier(enum barrier_reference which, const struct crew *c)
{
#define AS_ELEMENT(name) name,
    static void (*const references[])(const struct crew *) = { BARRIER_REFERENCES(AS_ELEMENT) };

    references[which](c);
}

void ref_copy_strided(enum type type, size_t lanes, void *out, size_t out_first, size_t out_stride,
                      const void *in, size_t in_first, size_t in_stride, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t lane = 0; lane < lanes; lane++) {
            uint64_t x = value_load(type, in, (in_first + i * in_stride) * lanes + lane);
            x = value_combine(OP_ADD, type, x, value_from_integer(type, (int64_t)i));
            value_store(type, out, (out_first + i * out_stride) * lanes + lane, x);
        }
    }
}
