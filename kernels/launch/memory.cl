/* Private, local and global memory as C promises it. Each item writes only places of its own, and
 * reads another's only after a barrier. */
#include "items.h"
#include "types.h"

#define PARAMETERS global const uint *in, global uint *out

/* 4 KiB an item, a whole page of a stack. The launch has one dimension, but the compiler cannot
 * know that, and so does not spend its time on unrolling. */
kernel void much_private(PARAMETERS)
{
    uint words[1024], x = in[SLOT], sum = 0, count = 1024 * get_work_dim();

    for (uint i = 0; i < count; i++)
        words[(5 * i + x) % 1024] = x + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < count; i += 31)
        sum = 3 * sum + words[i];
    out[SLOT] = sum;
}

/* ---- Alignment ---- */

/* Through a volatile, since a compiler may take the rule for granted. */
uint remainder_of(size_t address, size_t alignment)
{
    volatile size_t hidden = address;
    return hidden % alignment;
}

/* A char before each variable leaves it at an odd address, unless the compiler moves it. */
#define VARIABLES(space, initial)                                                                  \
    space char a initial;                                                                          \
    space short b initial;                                                                         \
    space char c initial;                                                                          \
    space int3 d initial;                                                                          \
    space char e initial;                                                                          \
    space float8 f initial;                                                                        \
    space char g initial;                                                                          \
    space uint16 h initial
#define MISALIGNMENTS                                                                              \
    vstore4((uint4)(remainder_of((size_t)&b, 2), remainder_of((size_t)&d, 16),                     \
                    remainder_of((size_t)&f, 32), remainder_of((size_t)&h, 64)) +                  \
                remainder_of((size_t)&a | (size_t)&c | (size_t)&e | (size_t)&g, 1),                \
            SLOT, out)
#define NOT_SET

kernel void aligned_private(global uint *out)
{
    VARIABLES(private, = 1);
    MISALIGNMENTS;
}

/* The variables are now kept for each item of the group. */
kernel void aligned_across_barrier(global uint *out)
{
    VARIABLES(private, = 1);
    MISALIGNMENTS;
    barrier(CLK_LOCAL_MEM_FENCE);
    MISALIGNMENTS;
}

kernel void aligned_local(global uint *out)
{
    VARIABLES(local, NOT_SET);
    MISALIGNMENTS;
}

/* Each of these may count as one of the program's eight constant arguments. */
kernel void aligned_constant(global uint *out)
{
    constant char a = 1;
    constant int3 b = 1;
    constant char c = 1;
    constant uint16 d = 1;

    vstore4((uint4)(remainder_of((size_t)&a, 1), remainder_of((size_t)&b, 16),
                    remainder_of((size_t)&c, 1), remainder_of((size_t)&d, 64)),
            SLOT, out);
}

kernel void aligned_arguments(global uint *out, local char *a, local uint16 *b, local char *c,
                              local int3 *d, global uint16 *e, constant uint16 *f)
{
    vstore4((uint4)(remainder_of((size_t)b, 64), remainder_of((size_t)d, 16),
                    remainder_of((size_t)e, 64), remainder_of((size_t)f, 64)) +
                remainder_of((size_t)a | (size_t)c, 1),
            SLOT, out);
}

#define BY_ATTRIBUTE(space)                                                                        \
    space char a, b[3] __attribute__((aligned(32))), c;                                            \
    space short d __attribute__((aligned(128)));                                                   \
    vstore4((uint4)(remainder_of((size_t)&a, 1), remainder_of((size_t)b, 32),                      \
                    remainder_of((size_t)&c, 1), remainder_of((size_t)&d, 128)),                   \
            SLOT, out)

kernel void private_by_attribute(global uint *out)
{
    BY_ATTRIBUTE(private);
}

kernel void local_by_attribute(global uint *out)
{
    BY_ATTRIBUTE(local);
}

/* A type's alignment shows in the size of a struct that has it after a char. */
#define PADDED(type)                                                                               \
    (uint)(sizeof(struct {                                                                         \
               char a;                                                                             \
               type b;                                                                             \
           }) -                                                                                    \
           sizeof(type))
#define PADDINGS(type_)                                                                            \
    (uint8)(sizeof(type_), sizeof(type_##3), PADDED(type_), PADDED(type_##2), PADDED(type_##3),    \
            PADDED(type_##4), PADDED(type_##8), PADDED(type_##16))

kernel void sizes_of_types(global uint *out)
{
    vstore16((uint16)(PADDINGS(char), PADDINGS(ushort)), 2 * SLOT, out);
    vstore16((uint16)(PADDINGS(float), PADDINGS(long)), 2 * SLOT + 1, out);
}

/* ---- Narrow and unaligned accesses. Each item moves its own 19 elements of `in` to `out`. ---- */

#define MOVE_19(to, from) vstore3(vload3(0, from), 0, to), vstore16(vload16(0, from + 3), 0, to + 3)

/* For at most 8 items. */
#define THROUGH_EVERY_SPACE(type)                                                                  \
    local type s[8 * 19];                                                                          \
    type own[20];                                                                                  \
    MOVE_19(own + 1, in + 19 * SLOT);                                                              \
    MOVE_19(s + 19 * LOCAL_ID, own + 1);                                                           \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    vstore8(vload8(0, s + 19 * LOCAL_ID), 0, out + 19 * SLOT);                                     \
    vstore3(vload3(2, s + 19 * LOCAL_ID + 2), 0, out + 19 * SLOT + 8);                             \
    vstore4(vload4(0, s + 19 * LOCAL_ID + 11), 0, out + 19 * SLOT + 11);                           \
    vstore2(vload2(1, s + 19 * LOCAL_ID + 13), 0, out + 19 * SLOT + 15);                           \
    vstore2(vload2(0, s + 19 * LOCAL_ID + 17), 1, out + 19 * SLOT + 15)

kernel void unaligned_bytes(constant uchar *in, global uchar *out)
{
    THROUGH_EVERY_SPACE(uchar);
}

kernel void unaligned_shorts(global const ushort *in, global ushort *out)
{
    THROUGH_EVERY_SPACE(ushort);
}

kernel void unaligned_words(global const uint *in, global uint *out)
{
    THROUGH_EVERY_SPACE(uint);
}

typedef struct {
    uchar bytes[19];
} nineteen;

kernel void odd_struct(global const nineteen *in, global nineteen *out)
{
    local nineteen s[8];
    nineteen own = in[SLOT];

    s[LOCAL_ID] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[SLOT] = s[LOCAL_ID];
}

typedef struct __attribute__((packed)) {
    uchar a;
    uint b;
    ushort c;
    uint2 d;
    uint e;
} packed_nineteen;

kernel void packed_members(global const packed_nineteen *in, global packed_nineteen *out)
{
    out[SLOT].e = in[SLOT].e;
    out[SLOT].a = in[SLOT].a;
    out[SLOT].d = in[SLOT].d;
    out[SLOT].b = in[SLOT].b;
    out[SLOT].c = in[SLOT].c;
}

/* ---- Aliasing. Each kernel makes 3 * x + 3 * (x + 1) of x, if each read sees the write before. */

#define THROUGH(written, read)                                                                     \
    uint before = read;                                                                            \
    written = before + 1;                                                                          \
    out[SLOT] = 3 * before + 3 * read

/* All but the last argument are one buffer. */
kernel void same_buffer(global uint *x, global uint *same, global uint *out)
{
    THROUGH(x[SLOT], same[SLOT]);
}

kernel void same_buffer_as_const(global uint *x, global const uint *same, global uint *out)
{
    THROUGH(x[SLOT], same[SLOT]);
}

#ifdef __ENDIAN_LITTLE__
#define JOINED(first, second) upsample(second, first)
#else
#define JOINED(first, second) upsample(first, second)
#endif

uint word_of(global const uchar *bytes)
{
    return JOINED(JOINED(bytes[0], bytes[1]), JOINED(bytes[2], bytes[3]));
}

kernel void same_buffer_as_bytes(global uint *x, global const uchar *same, global uint *out)
{
    THROUGH(x[SLOT], word_of(same + 4 * SLOT));
}

/* The second pointer is based on the first, so restrict allows it. */
kernel void based_on_restrict(global uint *restrict x, uint zero, global uint *restrict out)
{
    global uint *same = x + zero;
    THROUGH(x[SLOT], same[SLOT]);
}

/* For at most 8 items. */
kernel void local_and_volatile(global uint *x, uint zero, global uint *out)
{
    local uint s[8];
    volatile local uint *same = s + zero;

    s[LOCAL_ID] = x[SLOT]++;
    THROUGH(s[LOCAL_ID], same[LOCAL_ID]);
}

kernel void private_union(volatile global uint *x, uint zero, global uint *out)
{
    union {
        uint words[2];
        ushort halves[4];
    } u = { { x[SLOT]++, 0 } };

    THROUGH(u.words[zero], JOINED(u.halves[0], u.halves[1]));
}
