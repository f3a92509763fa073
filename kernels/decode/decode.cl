/* Item g advances character g of a repeating code by its key, one step at a time. Characters with a
 * key above 0 are counted, in a local atomic and then in a global one. One item sets the local
 * counter up before a barrier, and one reads it after another. */
#include "items.h"

#if defined(PLAIN)
typedef atomic_uint counter;
#define SET_UP(p) atomic_init(p, 0u)
#define ADD_LOCAL(p, n) atomic_fetch_add(p, n)
#define READ_LOCAL(p) atomic_load(p)
#define ADD_GLOBAL(p, n) atomic_fetch_add(p, n)
#elif defined(EXPLICIT)
typedef atomic_uint counter;
#define SET_UP(p) atomic_init(p, 0u)
#define ADD_LOCAL(p, n)                                                                            \
    atomic_fetch_add_explicit(p, n, memory_order_relaxed, memory_scope_work_group)
#define READ_LOCAL(p) atomic_load_explicit(p, memory_order_relaxed, memory_scope_work_group)
#define ADD_GLOBAL(p, n) atomic_fetch_add_explicit(p, n, memory_order_relaxed, EXPLICIT)
#else
typedef uint counter;
#define SET_UP(p) (*(p) = 0)
#define ADD_LOCAL(p, n) atomic_add(p, n)
#define READ_LOCAL(p) (*(p))
#define ADD_GLOBAL(p, n) atomic_add(p, n)
#endif

/* With a `stride` of 1, each group has a global counter of its own; with 0, all share one. */
kernel void decode(global const uchar *code, uint code_length, global const uchar *keys,
                   global uchar *message, global counter *changed, uint stride)
{
    local counter count;
    uint g = SLOT;

    if (LOCAL_ID == 0)
        SET_UP(&count);
    barrier(CLK_LOCAL_MEM_FENCE);

    uchar c = code[g % code_length];
    for (uint step = 0; step < keys[g]; step++)
        c++;
    message[g] = c;
    if (keys[g] != 0)
        ADD_LOCAL(&count, 1u);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (LOCAL_ID == 0)
        ADD_GLOBAL(&changed[stride * GROUP_ID], READ_LOCAL(&count));
}
