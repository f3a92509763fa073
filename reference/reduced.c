#include "reference/reduced.h"

uint32_t ref_reduced(enum reduced which, uint32_t x, uint32_t l, uint32_t n, uint32_t a)
{
    const uint32_t k = l ? 1 + n : 1, values[4] = { 1, n - 1, l, k };

    switch (which) {
    case ADDS_A:
        return x + a;
    case ADDS_ID_AND_ONE:
        return x + l + 1;
    case FLIPS_BY_A_AND_ID:
        return x ^ a ^ l;
    case ADDS_CHOSEN:
        return x + ((l ? l % 4 : a) == 3 ? l : 1);
    case ADDS_INDEXED:
        return x + values[k % 4];
    case ADDS_COUNTS:
        return x + 1 + a * (a - 1) / 2;
    case TRIPLES_AND_ADDS_ONE:
        return 3 * x + 1;
    case FLIPS_EACH_ROUND:
        for (uint32_t step = 0; step < a * (l ? l : 1); step++)
            x = (x ^ 1) * 3;
        return x;
    case ADDS_TWO_OR_ID:
        return x + (l == 3 ? l : 2);
    case ADDS_TO_FIRST_TWO:
        return l < 2 ? x + 2 - l : x;
    case ADDS_LAST_ID:
        return x + n - 1;
    case ADDS_COMPLEMENT_OR_A:
        return x + (~x > a ? ~x : a);
    default:
        return x + 1;
    }
}
