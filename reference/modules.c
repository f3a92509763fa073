#include "reference/modules.h"

#include "reference/value.h"

static uint32_t mixed(const uint32_t *words, size_t count)
{
    uint32_t sum = 0;

    for (size_t i = 0; i < count; i++)
        sum = 31 * sum + words[i];
    return sum;
}

#define MIX(...)                                                                                   \
    mixed((const uint32_t[]){ __VA_ARGS__ }, sizeof((uint32_t[]){ __VA_ARGS__ }) / sizeof(uint32_t))

static int64_t as_signed(enum type type, uint64_t bits)
{
    return value_signed(type, bits & type_mask(type));
}

/* Rounded down, as an arithmetic shift does. */
static int64_t floor_quotient(int64_t x, int64_t by)
{
    return x / by - (x % by != 0 && (x < 0) != (by < 0));
}

static uint32_t modulo(int64_t x, int64_t by)
{
    return (uint32_t)(x - floor_quotient(x, by) * by);
}

/* ---- Control flow ---- */

uint32_t ref_phi_cycle(const struct module_input *in)
{
    const uint32_t ring[] = { in->x, in->y, 5 }, n = in->y % 8;

    return MIX(ring[n % 3], ring[(n + 1) % 3], ring[(n + 2) % 3], n);
}

uint32_t ref_phi_edges(const struct module_input *in)
{
    const uint32_t choice = in->x % 8;

    return MIX(choice == 1 || choice == 3 ? in->y : choice == 4 ? 9 : in->x, choice);
}

uint32_t ref_switch_narrow(const struct module_input *in)
{
    const uint32_t byte = in->x & 131, half = (in->y | 32764) & 0xffff;

    return MIX(byte == 131   ? 10
               : byte == 128 ? 20
               : byte == 0   ? 30
                             : 1,
               half == 65535                    ? 3
               : half == 32764 || half == 32767 ? 2
                                                : 4);
}

uint32_t ref_switch_wide(const struct module_input *in)
{
    const uint32_t high = in->y & 0x80000001;

    if (in->x % 2)
        return high == 1 ? 2 : high == 0 ? 3 : high == 0x80000000 ? 5 : 1;
    return high == 1 ? 4 : 1;
}

uint32_t ref_structured(const struct module_input *in)
{
    uint32_t sum = in->x;

    for (uint32_t n = 0; n < in->y % 8; n++) {
        if (sum % 4 >= 2 && n == 5)
            return n;
        sum = (sum % 4 >= 2 ? 3 * sum : sum) + 1;
    }
    return sum;
}

/* ---- Composites and arithmetic ---- */

uint32_t ref_composites(const struct module_input *in)
{
    return in->x < in->y ? MIX(200, in->y, 0, in->x, 8, 7, 9)
                         : MIX(3, 0, in->x, in->x, 8, 7, in->y);
}

uint32_t ref_shuffles(const struct module_input *in)
{
    const uint32_t x = in->x, y = in->y, joined[] = { 1, x, y, 2 }, shuffled[] = { 30, y, 10, x },
                   lane = y % 4;

    return MIX(x % 4 == lane ? 77 : shuffled[x % 4], y, 1,
               joined[lane] < shuffled[lane] ? joined[lane] : shuffled[lane],
               x >> 24 | (x >> 8 & 0xff00) | (x & 0xff00) << 8 | x << 24, (x & y & 2) != 0);
}

uint32_t ref_joined_vectors(const struct module_input *in)
{
    return MIX(in->y, 2);
}

uint32_t ref_remainders(const struct module_input *in)
{
    const int64_t x = as_signed(I32, in->x), near = (int64_t)(in->y % 32) - 16,
                  divisor = near == 0 || near == -1 ? 7 : near;

    return MIX(modulo(x, divisor), (uint32_t)(x % divisor), in->x % (uint32_t)divisor,
               modulo(x, -8), modulo(x, 4));
}

uint32_t ref_shifts(const struct module_input *in)
{
    return MIX((uint32_t)floor_quotient(as_signed(I32, in->x), INT64_C(1) << in->y % 32),
               (uint32_t)floor_quotient(as_signed(I8, in->x), 8));
}

uint32_t ref_carries(const struct module_input *in)
{
    return MIX(in->x + in->y, in->y > UINT32_MAX - in->x, in->x - in->y, in->x < in->y);
}

uint32_t ref_wide_products(const struct module_input *in)
{
    return MIX(
        in->x * in->y, (uint32_t)((uint64_t)in->x * in->y >> 32),
        (uint32_t)floor_quotient(as_signed(I32, in->x) * as_signed(I32, in->y), INT64_C(1) << 32));
}

static uint32_t byte_within(int64_t x, int64_t low, int64_t high)
{
    return (uint8_t)(x < low ? low : x > high ? high : x);
}

uint32_t ref_decorated_conversions(const struct module_input *in)
{
    const int64_t small = floor_quotient(as_signed(I32, in->x), 1 << 22), bits = (uint32_t)small;
    const double quarters = (double)small / 4;

    return MIX(byte_within(small, -128, 127), byte_within(bits, 0, 255), byte_within(small, 0, 255),
               byte_within(bits, 0, 127), (uint32_t)(int64_t)ceil(quarters),
               (uint32_t)(int64_t)floor(quarters), (uint32_t)(int64_t)rint(quarters));
}

/* ---- Pointers ---- */

uint32_t ref_access_chains(const struct module_input *in)
{
    uint32_t rows[2][4] = { { 1, 2, in->y, 4 }, { 5, 6, 7, 8 } };
    uint32_t *counted = &rows[1][3 - in->x % 4], *in_first = &rows[0][in->x % 4];

    if (in->x >= in->y)
        return MIX(*in_first, *counted, rows[1][3]);
    *counted = in->x;
    return MIX(*counted, *in_first, rows[1][3]);
}

uint32_t ref_initialiser(const struct module_input *in)
{
    return MIX(5 + (in->x % 2 ? 0 : in->y), 5 + (in->y % 2 ? 0 : in->x));
}

uint32_t ref_copies(const struct module_input *in)
{
    return MIX(0, 11, in->y % 3 > 0 ? in->x : 0, in->y % 3 > 1 ? 33 : 0);
}

uint32_t ref_pointer_comparisons(const struct module_input *in)
{
    const uint32_t distance = in->x % 4 - in->y % 4;

    return MIX(distance, distance != 0, distance ? in->y : 6);
}

uint32_t ref_pointer_difference(const struct module_input *in)
{
    return in->x % 4 - in->y % 4;
}

uint32_t ref_pointer_numbers(const struct module_input *in)
{
    return MIX(7 * (in->x % 2) + 1, 4, in->y);
}

uint32_t ref_generic_casts(const struct module_input *in)
{
    return MIX(in->x, in->x < in->y ? in->x : 1);
}

uint32_t ref_first_word(const struct module_input *in)
{
    return in->x;
}

/* ---- Decorations ---- */

uint32_t ref_parameters(const struct module_input *in)
{
    return MIX(in->x, (uint32_t)as_signed(I8, in->x) + (in->y & 0xffff), in->y);
}

uint32_t ref_no_wrap(const struct module_input *in)
{
    const uint32_t small = (uint32_t)floor_quotient(as_signed(I32, in->x), 4), large = in->y / 2;

    return MIX(small >= 1000, large < 1U << 30, as_signed(I32, in->x) < 1 << 30);
}

uint32_t ref_expect_assume(const struct module_input *in)
{
    return MIX(in->x, in->x < in->y ? in->x : in->y);
}

uint32_t ref_round_trip(const struct module_input *in)
{
    return MIX(in->x, in->y);
}

/* After the kernel and the two further ones. */
uint32_t ref_entry_points(const struct module_input *in)
{
    return MIX(in->x, in->y, 2, 3);
}

/* ---- Specialisation ---- */

uint32_t ref_constants(const struct module_input *in)
{
    const uint64_t *c = in->constants;

    return MIX((uint32_t)c[0], (uint32_t)as_signed(I8, c[1]), (uint32_t)c[2], (uint32_t)c[3],
               c[4] ? in->x : in->y, c[5] ? 1 : 2);
}

uint32_t ref_wide_constant(const struct module_input *in)
{
    return MIX(in->x, (uint32_t)(*in->constants >> 32), (uint32_t)*in->constants);
}

uint32_t ref_constant_operations(const struct module_input *in)
{
    const uint32_t first = (uint32_t)in->constants[0], second = (uint32_t)in->constants[1],
                   shifted = (uint32_t)floor_quotient(as_signed(I32, second), 8);

    return MIX(first * second, as_signed(I32, first) < 1 ? first : first * second, shifted,
               in->x % 2 ? shifted : second);
}

uint32_t ref_constant_length(const struct module_input *in)
{
    const uint32_t place = in->x % (uint32_t)*in->constants;

    return MIX(in->y + place, place);
}

/* ---- Linked modules ---- */

uint32_t ref_importer(const struct module_input *in)
{
    return MIX(19 * in->x - in->y, 19);
}

uint32_t ref_once(const struct module_input *in)
{
    return MIX(2 * in->x, 2 * in->y + 1);
}

uint32_t ref_mirrored(const struct module_input *in)
{
    return in->mirrors_x;
}
