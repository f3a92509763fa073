/* Each item writes what it finds in the arguments to a row of `out` that is its own. */
#include "items.h"
#include "types.h"

/* The two chars put the vectors out of step, where a driver packs the arguments. */
#define EVERY_WIDTH(type_)                                                                         \
    global type_ *out, type_ one, char gap, type_##2 two, type_##3 three, type_##16 sixteen,       \
        char other_gap, type_##4 four, type_##8 eight
#define ECHO                                                                                       \
    out += 36 * SLOT;                                                                              \
    out[0] = one;                                                                                  \
    out[1] = gap;                                                                                  \
    vstore2(two, 0, out + 2);                                                                      \
    vstore3(three, 0, out + 4);                                                                    \
    vstore16(sixteen, 0, out + 7);                                                                 \
    out[23] = other_gap;                                                                           \
    vstore4(four, 0, out + 24);                                                                    \
    vstore8(eight, 0, out + 28)

kernel void echo_i8(EVERY_WIDTH(char))
{
    ECHO;
}

kernel void echo_u8(EVERY_WIDTH(uchar))
{
    ECHO;
}

kernel void echo_i16(EVERY_WIDTH(short))
{
    ECHO;
}

kernel void echo_u16(EVERY_WIDTH(ushort))
{
    ECHO;
}

kernel void echo_i32(EVERY_WIDTH(int))
{
    ECHO;
}

kernel void echo_u32(EVERY_WIDTH(uint))
{
    ECHO;
}

kernel void echo_i64(EVERY_WIDTH(long))
{
    ECHO;
}

kernel void echo_u64(EVERY_WIDTH(ulong))
{
    ECHO;
}

kernel void echo_f16(EVERY_WIDTH(half))
{
    ECHO;
}

kernel void echo_f32(EVERY_WIDTH(float))
{
    ECHO;
}

kernel void echo_f64(EVERY_WIDTH(double))
{
    ECHO;
}

/* Each must be extended by its own sign, whatever lies beside it. */
kernel void widened(global int *out, char a, uchar b, short c, char d, int e, ushort f, uchar g,
                    char3 h, short i, ushort3 j, char k)
{
    vstore16((int16)(a, b, c, d, e, f, g, h.x, h.y, h.z, i, j.x, j.y, j.z, k, a < b), SLOT, out);
}

#define SIX(F, stem_) F(stem_##0) F(stem_##1) F(stem_##2) F(stem_##3) F(stem_##4) F(stem_##5)
#define EIGHTEEN(F, stem_) SIX(F, stem_##0) SIX(F, stem_##1) SIX(F, stem_##2)
#define ALL_126(F)                                                                                 \
    EIGHTEEN(F, a)                                                                                 \
    EIGHTEEN(F, b) EIGHTEEN(F, c) EIGHTEEN(F, d) EIGHTEEN(F, e) EIGHTEEN(F, f) EIGHTEEN(F, g)
#define AS_PARAMETER(name) uint name,
#define AS_STORE(name) *out++ = name;

/* C99 promises 127 parameters. */
kernel void many_values(ALL_126(AS_PARAMETER) global uint *out)
{
    out += 126 * SLOT;
    ALL_126(AS_STORE)
}

#define AS_BUFFER(name) global const uint *name,
#define AS_LOAD(name) *out++ = name[1];

kernel void many_buffers(EIGHTEEN(AS_BUFFER, a) EIGHTEEN(AS_BUFFER, b) global uint *out)
{
    out += 36 * SLOT;
    EIGHTEEN(AS_LOAD, a) EIGHTEEN(AS_LOAD, b)
}

#define AS_CONSTANT(name) constant uint *name,

kernel void many_constants(SIX(AS_CONSTANT, a) constant uint *b, constant uint *c, global uint *out)
{
    out += 8 * SLOT;
    SIX(AS_LOAD, a) AS_LOAD(b) AS_LOAD(c)
}

/* Items spread their reads from the last word to the first. */
kernel void large_constant(constant uint *table, uint words, uint stride, global uint *out)
{
    out[SLOT] = table[words - 1 - SLOT * stride];
}

kernel void maybe_null(global uint *out, global const uint *a, constant uint *b,
                       global const uint *c, uint last)
{
    vstore4((uint4)(a ? a[SLOT] : 1, b != 0 ? *b : 2, !c ? 3 : c[SLOT], last), SLOT, out);
}

/* A compiler may drop the arguments that are not used, and the others then have new places. */
kernel void some_unused(uint4 a, global uint *b, uint first, local uint *c, char d,
                        global uint *out, constant uint *e, ushort second, float f,
                        global const uint *in, uint8 g)
{
    vstore3((uint3)(first, second, in[SLOT]), SLOT, out);
}

/* Each item fills `run` elements of each array, and reads its mirror's after the barrier. */
kernel void several_locals(global const uint *in, global uint *out, uint run, local uchar *bytes,
                           local uint4 *vectors, local ushort *shorts, local uint16 *large)
{
    local uchar own[3];
    uint x = in[SLOT], sum = 0;

    for (uint i = LOCAL_ID * run; i < (LOCAL_ID + 1) * run; i++) {
        bytes[i] = x;
        vectors[i] = x + 1;
        shorts[i] = x + 2;
        large[i] = x + 3;
    }
    if (LOCAL_ID == 0)
        own[0] = own[1] = own[2] = 5;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = (GROUP_ITEMS - 1 - LOCAL_ID) * run; i < (GROUP_ITEMS - LOCAL_ID) * run; i++)
        sum += bytes[i] + vectors[i].x + vectors[i].w + shorts[i] + large[i].s0 + large[i].sf +
               own[i % 3];
    out[SLOT] = sum;
}

typedef struct {
    uint words[5];
} five_words;

/* One argument of each kind, for launches that change some and keep the others. */
kernel void one_of_each(global uint *x, uint scalar, uint4 vector, five_words record,
                        global const uint *in, local uint *s)
{
    s[LOCAL_ID] = in[SLOT];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[SLOT] = 3 * x[SLOT] + scalar + vector.x + 5 * vector.w + record.words[0] +
              7 * record.words[4] + s[GROUP_ITEMS - 1 - LOCAL_ID];
}
