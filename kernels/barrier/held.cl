/* A value that was loaded before a barrier must be kept, since its source changes afterwards. Each
 * item reads its mirror's place, waits, and only then stores that in its own. The result is 3 times
 * what it read plus what its mirror read. */
#include "exchange.h"

kernel void from_local(PARAMETERS)
{
    BEGIN_1D;
    s[l] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint theirs = s[n - 1 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = theirs;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = 3 * s[l] + s[n - 1 - l];
}

/* For groups of at most 256 items. */
kernel void from_variable(PARAMETERS)
{
    BEGIN_1D;
    local uint own[256];
    own[l] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint theirs = own[n - 1 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[l] = theirs;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = 3 * own[l] + own[n - 1 - l];
}

kernel void as_vector(PARAMETERS)
{
    BEGIN;
    local float2 own[256];
    own[l] = (float2)(x & 0xffff, x >> 16);
    barrier(CLK_LOCAL_MEM_FENCE);
    float2 theirs = own[n - 1 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[l] = theirs;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint2 parts = convert_uint2(3 * own[l] + own[n - 1 - l]);
    out[at] = parts.x + (parts.y << 16);
}

kernel void from_global(PARAMETERS)
{
    BEGIN;
    global uint *own = out + at - l;
    own[l] = x;
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint theirs = own[n - 1 - l];
    barrier(CLK_GLOBAL_MEM_FENCE);
    own[l] = theirs;
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint sum = 3 * own[l] + own[n - 1 - l];
    barrier(CLK_GLOBAL_MEM_FENCE);
    own[l] = sum;
}

/* One word, at a fixed address, is read by all and then overwritten. */
kernel void one_word(PARAMETERS)
{
    BEGIN;
    local uint word;
    if (l == 0)
        word = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint first = word;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == n - 1)
        word = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = 3 * first + word;
}
