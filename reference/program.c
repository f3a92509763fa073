#include "reference/program.h"

#include "reference/value.h"

#include <stdbool.h>

void ref_formula(uint32_t *out, const uint32_t *in, size_t n, struct formula formula)
{
    for (size_t i = 0; i < n; i++)
        out[i] = formula.factor * in[i] + formula.term;
}

uint32_t ref_neighbour(enum neighbour which, uint32_t x, size_t local_id, size_t global_id,
                       size_t n)
{
    const bool steps[] = {
        [BEFORE_N] = local_id + 1 == n,
        [OTHER_THAN_N] = local_id != n,
        [BELOW_N] = local_id < n,
        [FROM_N] = local_id >= n,
        [TWICE_IS_N] = 2 * local_id == n,
        [BETWEEN] = local_id >= 2 && local_id < n,
        [RETURNS_EARLY] = global_id < 3 * n,
        [UNSIGNED_WRAPS] = local_id == n || local_id == n + 1,
        [SMALL_ARRAY] = true,
        [TWO_ARRAYS] = true,
    };

    if (which == CALLS_NEIGHBOURS)
        which = local_id < n ? BELOW_N : FROM_N;
    return steps[which] ? 3 * x + which + 1 : x;
}

void ref_far_case(void *out, const uint64_t *in, size_t lanes, uint32_t which)
{
    for (size_t i = 0; i < lanes; i++) {
        const uint64_t own = value_load(U16, in, i);

        if (which == 1827)
            value_store(U64, out, i, in[i - i % 16 + in[i + 32] % 32]);
        else
            value_store(U16, out, i,
                        which == 1598   ? own + value_load(U16, in, i + 16)
                        : which == 1778 ? own - value_load(U16, in, i + 32)
                                        : own);
    }
}
