#include "reference/team.h"

#include "reference/active.h"
#include "reference/scan.h"

static void *row_of(const struct team *t, size_t row)
{
    return (char *)t->out + row * t->row_length * type_size(t->type);
}

static uint64_t given(const struct team *t, size_t lane)
{
    return value_load(t->type, t->in, t->first + lane);
}

static uint64_t result(const struct team *t, size_t lane)
{
    return value_load(t->type, t->out, t->first + lane);
}

static void put(const struct team *t, size_t row, size_t lane, uint64_t value)
{
    value_store(t->type, row_of(t, row), t->first + lane, value);
}

static void put_all(const struct team *t, size_t row, uint64_t value)
{
    for (size_t lane = 0; lane < t->n; lane++)
        put(t, row, lane, value);
}

static void arithmetic(const struct team *t)
{
    static const enum op ops[] = { OP_ADD, OP_MIN, OP_MAX };

    for (size_t k = 0; k < 3; k++) {
        const void *in = ops[k] == OP_ADD ? t->summands : t->in;
        put_all(t, 3 * k, ref_reduce(ops[k], t->type, in, t->first, t->n));
        ref_scan_inclusive(ops[k], t->type, row_of(t, 3 * k + 1), in, t->first, t->n);
        ref_scan_exclusive(ops[k], t->type, row_of(t, 3 * k + 2), in, t->first, t->n);
    }
}

static void broadcast(const struct team *t)
{
    put_all(t, 0, given(t, t->n - 1));
    put_all(t, 1, given(t, (t->a * 2654435761U >> 8) % t->n));
}

static void vote(const struct team *t)
{
    size_t ayes = 0;

    for (size_t lane = 0; lane < t->n; lane++)
        ayes += t->picks[t->first + lane] != 0;
    put_all(t, 0, ayes == t->n);
    put_all(t, 1, ayes > 0);
    for (size_t k = 0; k < 3; k++) {
        put_all(t, 2 + 2 * k, (t->a + k) % 4 == 0);
        put_all(t, 3 + 2 * k, (t->a + k) % 4 != 0);
    }
}

static void unchanged(const struct team *t)
{
    for (size_t lane = 0; lane < t->n; lane++)
        put(t, 0, lane, given(t, lane));
}

static void back_to_back(const struct team *t)
{
    uint64_t total = ref_reduce(OP_ADD, t->type, t->in, t->first, t->n), sum = 0;

    for (size_t lane = 0; lane < t->n; lane++) {
        sum += given(t, lane) + total;
        put(t, 0, lane, sum + given(t, lane));
    }
    put_all(t, 0, ref_reduce(OP_MAX, t->type, t->out, t->first, t->n));
}

static void add_scans(const struct team *t, uint32_t count)
{
    unchanged(t);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t sum = 0;
        for (size_t lane = 0; lane < t->n; lane++) {
            sum += result(t, lane);
            put(t, 0, lane, result(t, lane) + sum + i);
        }
    }
}

static void in_loop(const struct team *t)
{
    add_scans(t, t->a);
}

static void loop_by_team(const struct team *t)
{
    add_scans(t, (t->a + t->id) % 4);
}

static void in_branch(const struct team *t)
{
    if ((t->id + t->a) % 2)
        put_all(t, 0, ref_reduce(OP_ADD, t->type, t->in, t->first, t->n));
    else
        unchanged(t);
}

static void either_way(const struct team *t)
{
    if (ref_reduce(OP_ADD, t->type, t->in, t->first, t->n) % 2)
        ref_scan_inclusive(OP_MAX, t->type, t->out, t->in, t->first, t->n);
    else
        ref_scan_exclusive(OP_ADD, t->type, t->out, t->in, t->first, t->n);
}

static void mix_with_mirror(const struct team *t, uint32_t count)
{
    unchanged(t);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t lane = 0; 2 * lane < t->n; lane++) {
            uint64_t mine = result(t, lane), theirs = result(t, t->n - 1 - lane);
            put(t, 0, lane, 3 * mine + theirs);
            put(t, 0, t->n - 1 - lane, 3 * theirs + mine);
        }
    }
}

static void exchange(const struct team *t)
{
    mix_with_mirror(t, t->a % 4);
}

static void exchange_by_team(const struct team *t)
{
    mix_with_mirror(t, (t->a + t->id) % 4);
}

static void shuffles(const struct team *t)
{
    for (size_t row = 0; row < 2; row++)
        for (size_t lane = 0; lane < t->n; lane++)
            put(t, row, lane, given(t, t->picks[t->first + lane] % t->n));
}

static void shifts(const struct team *t)
{
    for (size_t lane = 0; lane < t->n; lane++) {
        put(t, 0, lane, given(t, lane - t->picks[t->first + lane] % (lane + 1)));
        put(t, 1, lane, given(t, lane + t->picks[t->first + lane] % (t->n - lane)));
    }
}

static void ballot(const struct team *t)
{
    for (size_t row = 0; row < 4; row++) {
        uint64_t bits = 0;
        for (size_t lane = 32 * row; lane < t->n && lane < 32 * row + 32; lane++)
            bits |= (uint64_t)(t->picks[t->first + lane] % 2) << lane % 32;
        put_all(t, row, bits);
    }
}

static bool says_aye(const struct team *t, size_t lane)
{
    return t->picks[t->first + lane] % 2 || lane == t->a % t->n;
}

static void ballot_queries(const struct team *t)
{
    size_t ayes = 0, lowest = 0, highest = 0;

    put_all(t, 7, given(t, 0));
    put_all(t, 8, given(t, t->a % t->n));
    for (size_t lane = 0; lane < t->n; lane++) {
        put(t, 2, lane, ayes);
        if (says_aye(t, lane)) {
            lowest = ayes++ ? lowest : lane;
            highest = lane;
        }
        put(t, 1, lane, ayes);
        put(t, 5, lane, says_aye(t, lane));
        put(t, 6, lane, says_aye(t, t->n - 1 - lane));
    }
    put_all(t, 0, ayes);
    put_all(t, 3, lowest);
    put_all(t, 4, highest);
}

static void count_of_first(const struct team *t)
{
    put_all(t, 0, 1);
}

static void vector_broadcast(const struct team *t)
{
    put_all(t, 0, given(t, t->a % t->n));
    put_all(t, 1, given(t, t->n - 1));
}

/* First the word of each mask that has the item's own bit, and then how many bits each has. */
static void masks(const struct team *t)
{
    for (size_t lane = 0; lane < t->n; lane++) {
        const size_t from[] = { lane, lane, lane + 1, 0, 0 },
                     to[] = { lane + 1, t->largest, t->largest, lane + 1, lane };

        for (size_t mask = 0; mask < 5; mask++) {
            uint64_t word = 0;
            for (size_t bit = from[mask]; bit < to[mask]; bit++)
                word |= (uint64_t)(bit / 32 == lane / 32) << bit % 32;
            put(t, mask, lane, word);
            put(t, 5 + mask, lane, to[mask] - from[mask]);
        }
    }
}

/* The kernel gives 0 where the lane that is read from is not there. */
static void rotations(const struct team *t)
{
    for (size_t lane = 0; lane < t->n; lane++) {
        size_t far = (lane + t->a) % t->largest, near = lane / 4 * 4 + (lane + t->a) % 4;

        put(t, 0, lane, far < t->n ? given(t, far) : 0);
        put(t, 1, lane, near < t->n && t->largest >= 4 ? given(t, near) : 0);
    }
}

/* Past either end of the sub-group, the values are those of `summands`. */
static void intel_shuffles(const struct team *t)
{
    shuffles(t);
    for (size_t lane = 0; lane < t->n; lane++) {
        size_t from = t->picks[t->first + lane] % t->n;
        uint64_t other = value_load(t->type, t->summands, t->first + from);

        put(t, 2, lane, from < lane ? other : given(t, from));
        put(t, 3, lane, from > lane ? other : given(t, from));
    }
}

#define AS_ROW(name, labels) { name, labels },
static const struct {
    void (*compute)(const struct team *t);
    const char *labels;
} team_table[] = { TEAM_REFERENCES(AS_ROW) };

const char *team_labels(enum team_reference which)
{
    return team_table[which].labels;
}

size_t team_rows(enum team_reference which)
{
    size_t rows = 1;

    for (const char *c = team_labels(which); *c; c++)
        rows += *c == ',';
    return rows;
}

void ref_team(enum team_reference which, const struct team *t)
{
    team_table[which].compute(t);
}
