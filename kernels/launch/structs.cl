/* Structs and unions by value. Each item has a copy of its own, and writes only its own part of
 * `out`. The first kernels list the members, each as one word or as two. */
#include "items.h"
#include "types.h"

#define BEGIN out += words * SLOT
#define PUT(x) *out++ = (x)
#define PUT_WIDE(x) PUT((uint)(x)), PUT((uint)((ulong)(x) >> 32))

typedef struct {
    char a;
} one_byte;
typedef struct {
    uchar r, g, b;
} three_bytes;
typedef struct {
    short a;
    char b;
} short_and_char;
typedef struct {
    char a[7];
} seven_bytes;

/* A host's calling convention passes structs as small as these in registers. */
kernel void small(global uint *out, uint words, one_byte p, three_bytes q, short_and_char r,
                  seven_bytes s, char last)
{
    BEGIN;
    PUT(p.a), PUT(q.r), PUT(q.g), PUT(q.b), PUT(r.a), PUT(r.b);
    PUT(s.a[0]), PUT(s.a[1]), PUT(s.a[2]), PUT(s.a[3]), PUT(s.a[4]), PUT(s.a[5]), PUT(s.a[6]);
    PUT(last);
}

typedef struct {
    float x;
} one_float;
typedef struct {
    float x, y;
} two_floats;
typedef struct {
    float x, y, z;
} three_floats;
typedef struct {
    int a;
    float x;
    int b, c;
} ints_and_float;

kernel void of_floats(global uint *out, uint words, one_float p, two_floats q, three_floats r,
                      ints_and_float s, float last)
{
    BEGIN;
    PUT(as_uint(p.x)), PUT(as_uint(q.x)), PUT(as_uint(q.y));
    PUT(as_uint(r.x)), PUT(as_uint(r.y)), PUT(as_uint(r.z));
    PUT(s.a), PUT(as_uint(s.x)), PUT(s.b), PUT(s.c), PUT(as_uint(last));
}

typedef struct {
    char tag;
    struct {
        short a;
        int b[2];
        char c;
    } inner[2];
    uchar end;
} nest;

kernel void nested(global uint *out, uint words, char first, nest p, short last)
{
    BEGIN;
    PUT(first), PUT(p.tag);
    PUT(p.inner[0].a), PUT(p.inner[0].b[0]), PUT(p.inner[0].b[1]), PUT(p.inner[0].c);
    PUT(p.inner[1].a), PUT(p.inner[1].b[0]), PUT(p.inner[1].b[1]), PUT(p.inner[1].c);
    PUT(p.end), PUT(last);
}

typedef struct {
    char a;
    int3 b;
    uchar3 c;
    short2 d;
    uint16 e;
    char f;
} with_vectors;

kernel void of_vectors(global uint *out, uint words, char first, with_vectors p)
{
    BEGIN;
    PUT(first), PUT(p.a), PUT(p.b.x), PUT(p.b.y), PUT(p.b.z), PUT(p.c.x), PUT(p.c.y), PUT(p.c.z);
    PUT(p.d.x), PUT(p.d.y), PUT(p.f);
    vstore16(p.e, 0, out);
}

typedef struct __attribute__((packed)) {
    char a;
    int b;
    short c;
    uint d;
} tight;

kernel void packed(global uint *out, uint words, char first, tight p, tight q)
{
    BEGIN;
    PUT(first), PUT(p.a), PUT(p.b), PUT(p.c), PUT(p.d), PUT(q.a), PUT(q.b), PUT(q.c), PUT(q.d);
}

typedef struct {
    char a;
    int b __attribute__((aligned(16)));
} with_aligned_member;
typedef struct __attribute__((aligned(64))) {
    short a;
} spacious;

kernel void aligned(global uint *out, uint words, char first, with_aligned_member p, spacious q,
                    char last)
{
    BEGIN;
    PUT(first), PUT(p.a), PUT(p.b), PUT(q.a), PUT(last);
}

/* The first member is smaller than the one that is read, or has padding where that has none. */
typedef union {
    char a;
    uint b[3];
} small_first;
typedef union {
    short_and_char a[2];
    uchar b[8];
} padded_first;

kernel void unions(global uint *out, uint words, small_first p, padded_first q)
{
    BEGIN;
    PUT(p.b[0]), PUT(p.b[1]), PUT(p.b[2]);
    PUT(q.b[0]), PUT(q.b[1]), PUT(q.b[2]), PUT(q.b[3]), PUT(q.b[4]), PUT(q.b[5]), PUT(q.b[6]);
    PUT(q.b[7]);
}

#ifdef WIDE
typedef struct {
    char a;
    long b;
    int c;
    ulong2 d;
} with_longs;
typedef struct {
    long a;
    int b;
} long_and_int;
typedef struct {
    float a;
    double b;
} float_and_double;

kernel void of_wide_types(global uint *out, uint words, char first, with_longs p, long_and_int q,
                          float_and_double r)
{
    BEGIN;
    PUT(first), PUT(p.a), PUT_WIDE(p.b), PUT(p.c), PUT_WIDE(p.d.x), PUT_WIDE(p.d.y);
    PUT_WIDE(q.a), PUT(q.b), PUT(as_uint(r.a)), PUT_WIDE(as_ulong(r.b));
}
#endif

/* ---- An item changes its copy, which no other item and no later launch may see ---- */

typedef struct {
    uint words[8];
} eight_words;

#define CHANGING global const uint *in, global uint *out, eight_words s
#define FOUND_BY(x) (s.words[(x) % 8] + 3 * s.words[(x) / 8 % 8])

kernel void only_indexed(CHANGING)
{
    out[SLOT] = FOUND_BY(in[SLOT]);
}

kernel void one_member(CHANGING)
{
    s.words[1] += in[SLOT] + 1;
    out[SLOT] = s.words[1];
}

kernel void chosen_member(CHANGING)
{
    uint x = in[SLOT];
    s.words[x % 8] += x / 8 + 1;
    out[SLOT] = FOUND_BY(x);
}

kernel void across_barrier(CHANGING)
{
    uint x = in[SLOT];
    s.words[x % 8] += x / 8 + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[SLOT] = FOUND_BY(x);
}

NOT_INLINED void change_all(eight_words *s, uint x)
{
    for (uint i = 0; i < 8; i++)
        s->words[i] = 3 * s->words[i] + x;
}

kernel void through_pointer(CHANGING)
{
    change_all(&s, in[SLOT]);
    out[SLOT] = FOUND_BY(in[SLOT]);
}

NOT_INLINED eight_words changed_copy(eight_words s, uint x)
{
    s.words[1] += x + 1;
    return s;
}

kernel void passed_on(CHANGING)
{
    eight_words copy = changed_copy(s, in[SLOT]);
    out[SLOT] = copy.words[1] + s.words[1];
}

kernel void calls_kernel(CHANGING)
{
    one_member(in, out, s);
    out[SLOT] += s.words[1];
}

kernel void vector_member(global const uint *in, global uint *out, uint8 v)
{
    v.s1 += in[SLOT] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[SLOT] = v.s1;
}
