#include "reference/builtin/lanes.h"

void ref_each_integer(const struct lanes *call, uint64_t *results)
{
    for (unsigned l = 0; l < call->count; l++)
        results[l] =
            ref_integer((enum integer_function)call->operation,
                        (struct operands){ call->type, call->operands[0][l], call->operands[1][l],
                                           call->operands[2][l], .in_vector = call->count > 1 });
}

void ref_each_combined(const struct lanes *call, uint64_t *results)
{
    for (unsigned l = 0; l < call->count; l++)
        results[l] = value_combine((enum op)call->operation, call->type, call->operands[0][l],
                                   call->operands[1][l]);
}

static unsigned negative_lanes(const struct lanes *call)
{
    unsigned count = 0;

    for (unsigned l = 0; l < call->count; l++)
        count += value_signed(call->type, call->operands[0][l]) < 0;
    return count;
}

void ref_any(const struct lanes *call, uint64_t *results)
{
    *results = negative_lanes(call) > 0;
}

void ref_all(const struct lanes *call, uint64_t *results)
{
    *results = negative_lanes(call) == call->count;
}

void ref_shuffle(const struct lanes *call, uint64_t *results)
{
    for (unsigned l = 0; l < call->result_count; l++)
        results[l] = call->operands[0][call->operands[1][l] % call->count];
}

void ref_shuffle2(const struct lanes *call, uint64_t *results)
{
    for (unsigned l = 0; l < call->result_count; l++)
        results[l] = call->operands[call->operands[2][l] / call->count % 2]
                                   [call->operands[2][l] % call->count];
}

void ref_insert(const struct lanes *call, uint64_t *results)
{
    const uint64_t offset = call->operands[2][0], count = call->operands[3][0];

    for (unsigned l = 0; l < call->count; l++) {
        results[l] = call->operands[0][l];
        for (uint64_t bit = 0; bit < count; bit++) {
            results[l] &= ~(UINT64_C(1) << (offset + bit));
            results[l] |= (call->operands[1][l] >> bit & 1) << (offset + bit);
        }
    }
}

static void extract(const struct lanes *call, bool extends_sign, uint64_t *results)
{
    const uint64_t offset = call->operands[1][0], count = call->operands[2][0];

    for (unsigned l = 0; l < call->count; l++) {
        results[l] = 0;
        for (uint64_t bit = 0; count && bit < (extends_sign ? 64 : count); bit++)
            results[l] |= (call->operands[0][l] >> (offset + (bit < count ? bit : count - 1)) & 1)
                          << bit;
    }
}

void ref_extract_signed(const struct lanes *call, uint64_t *results)
{
    extract(call, true, results);
}

void ref_extract_unsigned(const struct lanes *call, uint64_t *results)
{
    extract(call, false, results);
}

void ref_same(const struct lanes *call, uint64_t *results)
{
    memcpy(results, call->operands[0], call->count * sizeof *results);
}

void ref_one(const struct lanes *call, uint64_t *results)
{
    (void)call;
    *results = 1;
}

void ref_stored(const struct lanes *call, uint64_t *results)
{
    results[0] = results[call->count + 1] = value_from_integer(call->type, BESIDE_A_STORE);
    ref_same(call, results + 1);
}

void ref_fetch(const struct lanes *call, uint64_t *results)
{
    results[0] = call->operands[0][0];
    ref_each_combined(call, results + 1);
}

void ref_compare_exchange(const struct lanes *call, uint64_t *results)
{
    const bool is_equal = call->operands[0][0] == call->operands[1][0];

    results[0] = value_from_integer(call->type, is_equal);
    results[1] = call->operands[is_equal ? 2 : 0][0];
    results[2] = call->operands[0][0];
}

/* The kernel clears the flag, sets it twice, clears it, and sets it again. */
void ref_flag(const struct lanes *call, uint64_t *results)
{
    (void)call;
    results[0] = results[2] = 0;
    results[1] = 1;
}
