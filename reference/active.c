#include "reference/active.h"

static uint32_t pick_of(const struct team *t, size_t lane)
{
    return t->picks[t->first + lane];
}

static bool is_active(const struct team *t, size_t lane)
{
    return lane < t->n && (pick_of(t, lane) + t->a) % 4 != 0;
}

static void give(const struct team *t, size_t row, size_t lane, uint64_t value)
{
    value_store(t->type, t->out, row * t->row_length + t->first + lane,
                is_active(t, lane) ? value : 0);
}

static size_t first_active(const struct team *t)
{
    size_t lane = 0;

    while (lane + 1 < t->n && !is_active(t, lane))
        lane++;
    return lane;
}

void active_ballot(const struct team *t)
{
    for (size_t row = 0; row < 4; row++) {
        uint64_t bits = 0;

        for (size_t lane = 32 * row; lane < 32 * row + 32; lane++)
            bits |= (uint64_t)(is_active(t, lane) && pick_of(t, lane) % 3) << lane % 32;
        for (size_t lane = 0; lane < t->n; lane++)
            give(t, row, lane, bits);
    }
}

void active_first(const struct team *t)
{
    for (size_t lane = 0; lane < t->n; lane++)
        give(t, 0, lane, value_load(t->type, t->in, t->first + first_active(t)));
}

/* One lane differs from the rest, which counts only if it is active. */
void active_vote(const struct team *t)
{
    bool differs = is_active(t, t->a % t->n);
    size_t active = 0;

    for (size_t lane = 0; lane < t->n; lane++)
        active += is_active(t, lane);
    for (size_t lane = 0; lane < t->n; lane++) {
        const bool answers[] = { lane == first_active(t), !differs, differs,
                                 !differs || active == 1, true };

        for (size_t row = 0; row < 5; row++)
            give(t, row, lane, value_from_integer(t->type, answers[row]));
    }
}

/* The factors are 1 and -1, doubled in the first four lanes, so that no product overflows. */
static uint64_t product_of(const struct team *t, size_t from, size_t to)
{
    int64_t product = 1;

    for (size_t lane = from; lane < to; lane++)
        if (is_active(t, lane))
            product *= (int64_t)(pick_of(t, lane) & 16 ? -1 : 1) * (lane < 4 ? 2 : 1);
    return value_from_integer(t->type, product);
}

/* Of the active lanes from `from` up to `to`. A logical operand is one bit of the lane's pick. */
static uint64_t fold(const struct team *t, enum op op, bool logical, size_t from, size_t to)
{
    uint64_t total = logical ? op == OP_AND : value_identity(op, t->type);

    if (op == OP_MUL)
        return product_of(t, from, to);
    for (size_t lane = from; lane < to; lane++)
        if (is_active(t, lane))
            total = value_combine(
                op, t->type, total,
                logical ? pick_of(t, lane) >> t->a % 32 & 1
                        : value_load(t->type, op == OP_ADD ? t->summands : t->in, t->first + lane));
    return total;
}

static void folds(const struct team *t, const enum op *ops, size_t count, bool logical)
{
    for (size_t k = 0; k < count; k++) {
        for (size_t lane = 0; lane < t->n; lane++) {
            give(t, 3 * k, lane, fold(t, ops[k], logical, 0, t->n));
            give(t, 3 * k + 1, lane, fold(t, ops[k], logical, 0, lane + 1));
            give(t, 3 * k + 2, lane, fold(t, ops[k], logical, 0, lane));
        }
    }
}

void active_arithmetic(const struct team *t)
{
    folds(t, (enum op[]){ OP_ADD, OP_MUL, OP_MIN, OP_MAX }, 4, false);
}

void active_bitwise(const struct team *t)
{
    folds(t, (enum op[]){ OP_AND, OP_OR, OP_XOR }, 3, false);
}

void active_logical(const struct team *t)
{
    folds(t, (enum op[]){ OP_AND, OP_OR, OP_XOR }, 3, true);
}

/* The kernel makes no call with a cluster that is larger than a sub-group can be. */
static void cluster(const struct team *t, size_t row, enum op op, bool logical, size_t size)
{
    for (size_t lane = 0; lane < t->n; lane++)
        give(t, row, lane,
             size > t->largest
                 ? 0
                 : fold(t, op, logical, lane / size * size, lane / size * size + size));
}

void clustered_arithmetic(const struct team *t)
{
    cluster(t, 0, OP_ADD, false, 1);
    cluster(t, 1, OP_ADD, false, 2);
    cluster(t, 2, OP_MUL, false, 4);
    cluster(t, 3, OP_MIN, false, 4);
    cluster(t, 4, OP_MAX, false, 8);
}

void clustered_bitwise(const struct team *t)
{
    cluster(t, 0, OP_AND, false, 2);
    cluster(t, 1, OP_OR, false, 4);
    cluster(t, 2, OP_XOR, false, 8);
    cluster(t, 3, OP_AND, true, 2);
    cluster(t, 4, OP_OR, true, 4);
    cluster(t, 5, OP_XOR, true, 4);
}
