/* Only the first item prints, so lines cannot mix. Each line takes its values from the start of
 * `in`, one word for each. Floating values are quarters below 256, which every format here shows
 * without rounding. */
#include "items.h"
#include "types.h"

#define PARAMETERS global const uint *in, global uint *out
/* The first line shows that output arrives, so one that is then lost or garbled is a failure. */
#define FIRST_ITEM_ONLY                                                                            \
    out[SLOT] = 1;                                                                                 \
    if (SLOT)                                                                                      \
        return;                                                                                    \
    printf("begun %u\n", in[0])

#define I(k) as_int(in[k])
#define U(k) in[k]
#define F(k) (((int)(in[k] % 2000) - 1000) * 0.25f)
#define C(k) (int)('a' + in[k] % 26)
#define UL(k) (in[k] * 0x100000001UL)
#define WORDS(n, k) vload##n(0, in + k)
#define UCHARS(n, k) convert_uchar##n(WORDS(n, k))
#define USHORTS(n, k) convert_ushort##n(WORDS(n, k))
#define ULONGS(n, k) (convert_ulong##n(WORDS(n, k)) * 0x100000001UL)
#define FLOATS(n, k) ((convert_float##n(WORDS(n, k) % 2000) - 1000) * 0.25f)

kernel void integers(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("plain %d %i %u %o %x %X\n", I(0), I(1), U(2), U(3), U(4), U(5));
    printf("flags %+d % d %#o %#x %#X\n", I(0), I(1), U(2), U(3), U(4));
    printf("widths [%13d] [%-13d] [%013d] [%1u] [%#012x]\n", I(0), I(1), I(2), U(3), U(4));
    printf("precisions [%.12d] [%15.12d] [%#.10x] [%.1u] [%-14.11o]\n", I(0), I(1), U(2), U(3),
           U(4));
    printf("lengths %hhd %hhu %hhx %hd %hu %hX\n", as_char((uchar)U(0)), (uchar)U(1), (uchar)U(2),
           as_short((ushort)U(3)), (ushort)U(4), (ushort)U(5));
}

/* One flag gives way to another, or to a precision. */
kernel void rival_flags(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("rivals [%+ d] [%-013d] [%014.11u]\n", I(0), I(1), U(2));
}

/* These have a rule of their own for a value of 0. */
kernel void zeros(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("zeros [%.0d] [%3.0u] [%#x] [%#o] [%#.0o] [%+d]\n", I(0), U(1), U(2), U(3), U(4), I(5));
}

kernel void longs(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("long %ld %lu %lx %#lo [%24ld]\n", as_long(UL(0)), UL(1), UL(2), UL(3), as_long(UL(4)));
    printf("between %d %lx %d %d %ld\n", I(0), UL(1), I(2), I(3), as_long(UL(4)));
}

kernel void long_vectors(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("longs %v2lx %v4ld %v8lu %u\n", ULONGS(2, 0), as_long4(ULONGS(4, 2)), ULONGS(8, 6),
           U(14));
    printf("sixteen %v16lx\n", ULONGS(16, 0));
}

kernel void floats(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("plain %f %F %e %E %g %G\n", F(0), F(1), F(2), F(3), F(4), F(5));
    printf("widths [%12.2f] [%-12.3f] [%+012.2f] [% .4e] [%10g]\n", F(0), F(1), F(2), F(3), F(4));
    printf("between %d %.2f %u %.2f\n", I(0), F(1), U(2), F(3));
}

kernel void text(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("bare\n");
    printf("percent 100%% \"\t\\ %%d %u%%\n", U(0));
    printf("characters %c [%3c] [%-3c]%c\n", C(0), C(1), C(2), C(3));
    printf("strings %s [%8s] [%-8s] [%.2s] %u\n", "te%dxt", "te%dxt", "te%dxt", "te%dxt", U(0));
    printf("in");
    printf(" %u", U(0));
    printf(" pieces\n");
}

kernel void vectors(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("chars %v2hho %v4hhu %v8hhx %u\n", UCHARS(2, 0), UCHARS(4, 2), UCHARS(8, 6), U(14));
    printf("shorts %v2hu %v4ho %v8hX %u\n", USHORTS(2, 0), USHORTS(4, 2), USHORTS(8, 6), U(14));
    printf("ints %v2hlu %#v4hlx %+12v8hld %u\n", WORDS(2, 0), WORDS(4, 2), as_int8(WORDS(8, 6)),
           U(14));
    printf("floats %v2hlf %.2v4hlf %v8hlg %u\n", FLOATS(2, 0), FLOATS(4, 2), FLOATS(8, 6), U(14));
}

kernel void signed_vectors(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("signed %v8hhd %v8hi\n", as_char8(UCHARS(8, 0)), as_short8(USHORTS(8, 8)));
}

kernel void sixteen_lanes(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("chars %u %v16hhu %u\n", U(0), UCHARS(16, 1), U(17));
    printf("shorts %u %v16hu %u\n", U(0), USHORTS(16, 1), U(17));
    printf("ints %u %v16hlx %u\n", U(0), WORDS(16, 1), U(17));
    printf("floats %u %.2v16hlf %u\n", U(0), FLOATS(16, 1), U(17));
}

kernel void three_lanes_last(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("chars %u %v3hhu\n", U(0), UCHARS(3, 1));
    printf("shorts %u %v3hu\n", U(0), USHORTS(3, 1));
    printf("ints %u %v3hlu\n", U(0), WORDS(3, 1));
    printf("floats %u %.2v3hlf\n", U(0), FLOATS(3, 1));
}

kernel void three_lanes_first(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("chars %v3hhu %u %u\n", UCHARS(3, 0), U(3), U(4));
    printf("shorts %v3hu %v3hu %u\n", USHORTS(3, 0), USHORTS(3, 3), U(6));
    printf("ints %v3hlu %u %u\n", WORDS(3, 0), U(3), U(4));
    printf("floats %.2v3hlf %.2f\n", FLOATS(3, 0), F(3));
}

kernel void doubles(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("doubles %f %u %.2v2lf %v4lg %u\n", (double)F(0), U(1), convert_double2(FLOATS(2, 2)),
           convert_double4(FLOATS(4, 4)), U(8));
}

kernel void halves(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("halves %.2v2hf %v8hg %u\n", convert_half2(FLOATS(2, 0)), convert_half8(FLOATS(8, 2)),
           U(10));
}

kernel void many_arguments(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("many %x %x %x %x %x %x %x %x %x %x %g %g %g %g %g %g %g %g %g %g\n", U(0), U(1), U(2),
           U(3), U(4), U(5), U(6), U(7), U(8), U(9), F(10), F(11), F(12), F(13), F(14), F(15),
           F(16), F(17), F(18), F(19));
}

kernel void excess_argument(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("first %u\n", U(0), U(1));
    printf("second %u\n", U(0));
}

NOT_INLINED void print_round(uint round, uint value)
{
    if (round % 2)
        printf("odd %u\n", value);
    else
        printf("even %u\n", value);
}

kernel void in_function(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    for (uint round = 0; round < 3; round++)
        print_round(round, U(0));
}

/* It may fail, but gives no count. */
kernel void result(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    int code = printf("result %u %u\n", U(0), U(1));
    out[0] = code == 0 || code == -1;
}

kernel void sizes(PARAMETERS)
{
    FIRST_ITEM_ONLY;
    printf("sizes %zu %zx %tu %u\n", (size_t)U(0), (size_t)U(1), (ptrdiff_t)U(2), U(3));
}
