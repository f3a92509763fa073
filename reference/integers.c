#include "reference/integers.h"

/* A number of 128 bits in two's complement, which holds every sum and product here. An unsigned
 * product may reach the sign bit, so the type says how to read it. */
struct wide {
    uint64_t high, low;
};

static struct wide widen(enum type type, uint64_t bits)
{
    bool negative = type_is_signed(type) && value_signed(type, bits) < 0;
    return (struct wide){ negative ? UINT64_MAX : 0, negative ? bits | ~type_mask(type) : bits };
}

static struct wide sum(struct wide a, struct wide b)
{
    return (struct wide){ a.high + b.high + (a.low + b.low < a.low), a.low + b.low };
}

static bool bit_of(struct wide a, unsigned bit)
{
    return (bit < 64 ? a.low >> bit : a.high >> (bit - 64)) & 1;
}

static struct wide product(struct wide a, struct wide b)
{
    struct wide total = { 0, 0 };

    for (; b.low || b.high;
         a = sum(a, a), b = (struct wide){ b.high / 2, b.high << 63 | b.low / 2 })
        if (b.low % 2)
            total = sum(total, a);
    return total;
}

/* The 64 bits from this one upwards; `bit` is from 1 to 64. */
static uint64_t above(struct wide a, unsigned bit)
{
    return bit == 64 ? a.high : a.high << (64 - bit) | a.low >> bit;
}

static unsigned width_of(enum type type)
{
    return 8 * (unsigned)type_size(type);
}

static uint64_t lowest(enum type type)
{
    return value_identity(OP_MAX, type);
}

static uint64_t highest(enum type type)
{
    return value_identity(OP_MIN, type);
}

static uint64_t saturated(enum type type, struct wide a)
{
    struct wide back = widen(type, a.low & type_mask(type));

    if (back.high == a.high && back.low == a.low)
        return a.low;
    return type_is_signed(type) && bit_of(a, 127) ? lowest(type) : highest(type);
}

static uint64_t sub_sat(enum type type, uint64_t x, uint64_t y)
{
    if (!type_is_signed(type))
        return x < y ? 0 : x - y;
    return saturated(type, sum(widen(type, x), product(widen(type, y), widen(I8, 255))));
}

static uint64_t abs_diff(enum type type, uint64_t x, uint64_t y)
{
    return value_less(type, x, y) ? y - x : x - y;
}

static uint64_t half_sum(enum type type, uint64_t x, uint64_t y, uint64_t carry)
{
    return above(sum(sum(widen(type, x), widen(type, y)), widen(U8, carry)), 1);
}

static uint64_t mul_hi(enum type type, uint64_t x, uint64_t y)
{
    return above(product(widen(type, x), widen(type, y)), width_of(type));
}

static uint64_t mad_sat(enum type type, uint64_t x, uint64_t y, uint64_t z)
{
    return saturated(type, sum(product(widen(type, x), widen(type, y)), widen(type, z)));
}

static uint64_t rotated(enum type type, uint64_t x, uint64_t count)
{
    for (count %= width_of(type); count; count--)
        x = (x << 1 | x >> (width_of(type) - 1)) & type_mask(type);
    return x;
}

static uint64_t shifted_right(enum type type, uint64_t x, unsigned count)
{
    return count ? above(widen(type, x), count) & type_mask(type) : x;
}

static void count_bits(enum type type, uint64_t x, uint64_t *leading_zeros, uint64_t *ones)
{
    *leading_zeros = width_of(type);
    for (*ones = 0; x; x /= 2) {
        *ones += x % 2;
        --*leading_zeros;
    }
}

static uint64_t quotient(enum type type, uint64_t x, uint64_t y)
{
    return type_is_signed(type) ? (uint64_t)(value_signed(type, x) / value_signed(type, y)) : x / y;
}

uint64_t ref_integer(enum integer_function function, struct operands o)
{
    enum type type = o.type;
    uint64_t x = o.x, y = o.y, z = o.z, results[4];

    switch (function) {
    case INTEGER_ABS:
        return abs_diff(type, x, 0);
    case INTEGER_ABS_DIFF:
        return abs_diff(type, x, y);
    case INTEGER_ADD_SAT:
        return mad_sat(type, x, 1, y);
    case INTEGER_SUB_SAT:
        return sub_sat(type, x, y);
    case INTEGER_HADD:
    case INTEGER_RHADD:
        return half_sum(type, x, y, function == INTEGER_RHADD);
    case INTEGER_CLAMP:
        return value_combine(OP_MIN, type, value_combine(OP_MAX, type, x, y), z);
    case INTEGER_CLZ:
    case INTEGER_POPCOUNT:
        count_bits(type, x, &results[0], &results[1]);
        return results[function == INTEGER_POPCOUNT];
    case INTEGER_CTZ:
        ref_ctz(o, results);
        return results[0];
    case INTEGER_MUL_HI:
        return mul_hi(type, x, y);
    case INTEGER_MAD_HI:
        return mul_hi(type, x, y) + z;
    case INTEGER_MAD_SAT:
        return mad_sat(type, x, y, z);
    case INTEGER_MUL24:
        return x * y;
    case INTEGER_MAD24:
        return x * y + z;
    case INTEGER_ROTATE:
        return rotated(type, x, y);
    case INTEGER_BITSELECT:
        return (x & ~z) | (y & z);
    case INTEGER_SELECT:
        return (o.in_vector ? z > type_mask(type) / 2 : z != 0) ? y : x;
    case INTEGER_UPSAMPLE:
        return x << width_of(type) | y;
    default:
        ref_bit_fields(o, results);
        return results[3];
    }
}

void ref_built_ins(struct operands o, uint64_t *results)
{
    enum type type = o.type;
    uint64_t x = o.x, y = o.y, z = o.z;
    /* A scalar is promoted to int before it is shifted. */
    unsigned count = (unsigned)(y % (o.in_vector || width_of(type) > 32 ? width_of(type) : 32));

    for (enum integer_function f = INTEGER_ABS; f <= INTEGER_RHADD; f++)
        results[f] = ref_integer(f, o);
    results[6] =
        ref_integer(INTEGER_CLAMP, (struct operands){ .type = type,
                                                      .x = x,
                                                      .y = value_combine(OP_MIN, type, y, z),
                                                      .z = value_combine(OP_MAX, type, y, z) });
    count_bits(type, x, &results[7], &results[8]);
    results[9] = mul_hi(type, x, y);
    results[10] = results[9] + shifted_right(type, z, 2);
    results[11] = value_combine(OP_MIN, type, x, y);
    results[12] = value_combine(OP_MAX, type, x, y);
    results[13] = rotated(type, x, y);
    results[14] = ref_integer(INTEGER_BITSELECT, o);
    results[15] = ref_integer(INTEGER_SELECT, o);
    results[16] = x << count;
    results[17] = shifted_right(type, x, count);
    results[18] = !value_less(type, x, y) ? 0 : o.in_vector ? UINT64_MAX : 1;
    results[19] = quotient(type, x, (y & ~UINT64_C(2)) | 1);
    y = (y & ~UINT64_C(1)) | 2;
    results[20] = x - quotient(type, x, y) * y;
}

void ref_mad_sat(struct operands o, uint64_t *results)
{
    *results = mad_sat(o.type, o.x, o.y, o.z);
}

void ref_literals(struct operands o, uint64_t *results)
{
    enum type type = o.type;
    uint64_t low = lowest(type), high = highest(type);

    results[0] = o.x;
    results[1] = rotated(type, o.x, 1);
    results[2] = rotated(type, o.x, width_of(type) - 1);
    results[3] = mul_hi(type, o.x, low);
    results[4] = mul_hi(type, o.x, 4);
    results[5] = mad_sat(type, o.x, 1, high);
    results[6] = sub_sat(type, 0, o.x);
    results[7] = half_sum(type, o.x, low, 0);
    results[8] = half_sum(type, o.x, high, 1);
    results[9] = results[12] = width_of(type);
    results[10] = mul_hi(type, low, high);
    results[11] = high;
    results[13] = rotated(type, 0x65, o.x);
    results[14] = rotated(type, type_mask(type) - 1, o.x);
    results[15] = mul_hi(type, 3, o.x);
    results[16] = mad_sat(type, o.x, 1, 1);
    results[17] = (0x65 & ~o.x) | (o.x & ~UINT64_C(1));
    results[18] = value_less(type, o.x, 1) ? 1 : value_less(type, 0x65, o.x) ? 0x65 : o.x;
}

void ref_of_lowest(struct operands o, uint64_t *results)
{
    results[0] = abs_diff(o.type, o.x, lowest(o.type));
    results[1] = lowest(o.type);
}

void ref_literal_masks(struct operands o, uint64_t *results)
{
    results[0] = results[3] = o.y;
    results[1] = results[2] = o.z;
}

void ref_of_words(struct operands o, uint64_t *results)
{
    const uint64_t lanes[] = { o.x, o.y, o.z, 7 };

    results[0] = o.x / 256 * (o.y / 256);
    results[1] = results[0] + o.z;
    results[2] = shifted_right(I32, o.x, 8) * shifted_right(I32, o.y, 25);
    results[3] = results[2] + shifted_right(I32, o.z, 2);
    results[4] = results[5] = o.x * 65536 + o.y % 65536;
    results[6] = (uint64_t)value_signed(I8, o.x % 256) * 256 + o.y % 256;
    results[7] = (o.x | o.y | o.z) >> 31;
    results[8] = (o.x & o.y & o.z) >> 31;
    results[9] = results[10] = lanes[o.z % 4];
}

void ref_ctz(struct operands o, uint64_t *results)
{
    for (*results = 0; *results < width_of(o.type) && !(o.x >> *results & 1);)
        ++*results;
}

void ref_bit_fields(struct operands o, uint64_t *results)
{
    size_t bits = width_of(o.type), offset = o.item % (bits + 1);
    size_t count = o.item / (bits + 1) % 2 ? bits - offset : o.item / 7 % (bits - offset + 1);

    memset(results, 0, 4 * sizeof *results);
    for (size_t bit = 0; bit < bits; bit++) {
        bool inside = bit >= offset && bit < offset + count;

        results[0] |= ((inside ? o.y >> (bit - offset) : o.x >> bit) & 1) << bit;
        if (count)
            results[1] |= (o.x >> (offset + (bit < count ? bit : count - 1)) & 1) << bit;
        if (bit < count)
            results[2] |= (o.z >> (offset + bit) & 1) << bit;
        results[3] |= (o.x >> (bits - 1 - bit) & 1) << bit;
    }
}

void ref_dot_products(struct operands o, uint64_t *results)
{
    static const enum type first[] = { U8, I8, U8, I8 }, second[] = { U8, I8, I8, U8 };

    for (size_t form = 0; form < 4; form++) {
        uint64_t total = 0;

        for (unsigned shift = 0; shift < 32; shift += 8)
            total += widen(first[form], o.x >> shift & 255).low *
                     widen(second[form], o.y >> shift & 255).low;
        results[form] = total & UINT32_MAX;
        results[4 + form] = mad_sat(form ? I32 : U32, results[form], 1, o.z);
    }
}
