/* Four private counts live across barriers, each time in another kind of variable. Count k starts
 * at byte k of x. After each of a + 1 exchanges, the count that x picks grows by x's top four bits.
 * All stay below 1024, so that every type here holds them exactly. */
#include "exchange.h"
#include "types.h"

#define START(k) (x >> 8 * (k)&255)
#define ROUNDS for (uint i = 0; i <= a; i++)
#define PICK (x >> 4 & 3)
#define GROWTH (x >> 28)
#define FINISH(p, q, r, u)                                                                         \
    out[at] = x + (uint)(p) + ((uint)(q) << 7) + ((uint)(r) << 14) + ((uint)(u) << 21)

/* The second form has no choice among four, which is a subject of its own. */
#ifdef BY_SUMS
#define GROW(p, q, r, u)                                                                           \
    p += (PICK == 0) * GROWTH, q += (PICK == 1) * GROWTH, r += (PICK == 2) * GROWTH,               \
        u += (PICK == 3) * GROWTH
#else
#define GROW(p, q, r, u)                                                                           \
    if (PICK == 0)                                                                                 \
        p += GROWTH;                                                                               \
    else if (PICK == 1)                                                                            \
        q += GROWTH;                                                                               \
    else if (PICK == 2)                                                                            \
        r += GROWTH;                                                                               \
    else                                                                                           \
        u += GROWTH
#endif

#define WITH_PLACES(p, q, r, u)                                                                    \
    p = START(0), q = START(1), r = START(2), u = START(3);                                        \
    ROUNDS                                                                                         \
    {                                                                                              \
        EXCHANGE(i);                                                                               \
        GROW(p, q, r, u);                                                                          \
    }                                                                                              \
    FINISH(p, q, r, u)

kernel void integers(PARAMETERS)
{
    BEGIN;
    short p;
    ushort q;
    int r;
    size_t u;
    WITH_PLACES(p, q, r, u);
}

kernel void floats(PARAMETERS)
{
    BEGIN;
    float p, q, r, u;
    WITH_PLACES(p, q, r, u);
}

kernel void volatiles(PARAMETERS)
{
    BEGIN;
    volatile uint p, q;
    volatile float r;
    volatile short u;
    WITH_PLACES(p, q, r, u);
}

kernel void vectors(PARAMETERS)
{
    BEGIN;
    uint3 three = 0;
    float16 sixteen = 0;
    short4 four = 0;
    WITH_PLACES(three.z, sixteen.sd, four.y, three.x);
}

kernel void in_struct(PARAMETERS)
{
    BEGIN;
    struct {
        uchar tag;
        float p;
        struct {
            short q, r[3];
        } inner;
        uint4 u;
    } all = { 0 };
    WITH_PLACES(all.p, all.inner.q, all.inner.r[a % 3], all.u.w);
}

/* The compiler cannot tell that both names mean the same element. */
kernel void in_array(PARAMETERS)
{
    BEGIN;
    uint counts[4] = { START(0), START(1), START(2), START(3) };
    ROUNDS
    {
        EXCHANGE(i);
        counts[PICK] += GROWTH;
    }
    FINISH(counts[zero], counts[1], counts[2], counts[3]);
}

kernel void large_array(PARAMETERS)
{
    BEGIN;
    ushort table[5][13];
    for (uint k = 0; k < 65; k++)
        table[k / 13][k % 13] = START(k / 13 % 4);
    ROUNDS
    {
        EXCHANGE(i);
        table[PICK][l % 13] += GROWTH;
    }
    FINISH(table[0][l % 13], table[1][l % 13], table[2][l % 13], table[3][l % 13]);
}

/* Written as one member and read as another, which OpenCL C defines. */
kernel void in_union(PARAMETERS)
{
    BEGIN;
    union {
        uint4 vector;
        int each[4];
    } counts = { (uint4)(START(0), START(1), START(2), START(3)) };
    ROUNDS
    {
        EXCHANGE(i);
        counts.each[PICK] += GROWTH;
    }
    FINISH(counts.vector.x, counts.vector.y, counts.vector.z, counts.vector.w);
}

kernel void private_pointers(PARAMETERS)
{
    BEGIN;
    uint p = START(0), q = START(1), pair[2] = { START(2), START(3) };
  private
    uint *places[4] = { &p, &q, pair, pair + 1 };
    ROUNDS
    {
        EXCHANGE(i);
        *places[PICK] += GROWTH;
    }
    FINISH(p, q, pair[0], pair[1]);
}

/* The pointer is chosen before a barrier, and used after it. */
kernel void chosen_pointer(PARAMETERS)
{
    BEGIN;
    uint p = START(0), q = START(1), r = START(2), u = START(3);
    ROUNDS
    {
        s[l] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        x = 3 * x + s[n - 1 - l] + i;
      private
        uint *place = PICK < 2 ? (PICK == 0 ? &p : &q) : (PICK == 2 ? &r : &u);
        barrier(CLK_LOCAL_MEM_FENCE);
        *place += GROWTH;
    }
    FINISH(p, q, r, u);
}

kernel void outer_pointers(PARAMETERS)
{
    BEGIN;
    local uint *near = s + n + l;
    global uint *far = out + at;
    uint r, u;
    WITH_PLACES(*near, *far, r, u);
}

typedef struct {
    uint each[4];
} four;

NOT_INLINED four grown(four counts, uint x)
{
    counts.each[PICK] += GROWTH;
    return counts;
}

kernel void by_value(PARAMETERS)
{
    BEGIN;
    four counts = { { START(0), START(1), START(2), START(3) } };
    ROUNDS
    {
        EXCHANGE(i);
        counts = grown(counts, x);
    }
    FINISH(counts.each[0], counts.each[1], counts.each[2], counts.each[3]);
}

/* Truth values, and values that only some items ever assign. */
kernel void conditions(PARAMETERS)
{
    BEGIN;
    bool odd = x % 2, low = l < b;
    uint kept = 5, steps = 0;
    if (low)
        kept = x;
    while (steps < x % 7)
        steps++;
    EXCHANGE(1);
    if (odd)
        x += steps;
    EXCHANGE(2);
    out[at] = low != odd ? x + kept : x - kept;
}

/* An argument is a private variable too. */
kernel void changed_argument(PARAMETERS)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS;
    in += SLOT;
    out += SLOT;
    uint x = *in;
    b += l;
    for (zero = 0; zero < a; zero++) {
        EXCHANGE(zero);
        b += x;
    }
    *out = b;
}

/* For a 64-bit type T. */
kernel void wide(PARAMETERS)
{
    BEGIN;
    T p, q[2];
    JOIN(T, 3) r = 0;
    WITH_PLACES(p, q[zero], r.z, r.x);
}
