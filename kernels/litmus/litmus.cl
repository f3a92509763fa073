/* Litmus tests of two sides, many instances a launch. Each instance has its own x and y, which
 * start at 0, and reports two loaded values.
 *
 * Items draw tickets, and a ticket names an instance and a side. So the two sides go to whichever
 * items run at the time. The first to come waits a bounded while for the other, to make them
 * overlap; no result depends on that wait. Instances are shared within SCOPE only. */
#include "items.h"

#ifdef IN_LOCAL
#define SPACE local
#define FLAGS CLK_LOCAL_MEM_FENCE
#else
#define SPACE global
#define FLAGS CLK_GLOBAL_MEM_FENCE
#endif

#define STORE(p, v) atomic_store_explicit(p, v, STORE_ORDER, SCOPE)
#define LOAD(p) atomic_load_explicit(p, LOAD_ORDER, SCOPE)
#define RELAXED memory_order_relaxed, SCOPE
#ifdef FENCE_ORDER
#define FENCE atomic_work_item_fence(FLAGS, FENCE_ORDER, SCOPE)
#else
#define FENCE (void)0
#endif

/* With `shared`, all groups have one set of `instances`; otherwise each has its own. Tickets that
 * are `stride` apart pair up. */
#define PARAMETERS                                                                                 \
    global atomic_uint *counters, global uint *loaded, global uint *met, uint instances,           \
        uint visits, uint stride, uint shared, SPACE atomic_uint *cells, SPACE uint *messages

#ifdef IN_LOCAL
#define FIND_CELLS                                                                                 \
    for (uint i = LOCAL_ID; i < 2 * instances; i += GROUP_ITEMS)                                   \
        atomic_init(&cells[i], 0u), messages[i] = 0;                                               \
    barrier(FLAGS)
#else
#define FIND_CELLS cells += 2 * instances * set, messages += 2 * instances * set
#endif

#define RUN(first_side, second_side)                                                               \
    uint set = shared ? 0 : GROUP_ID;                                                              \
    FIND_CELLS;                                                                                    \
    for (uint visit = 0; visit < visits; visit++) {                                                \
        uint ticket = atomic_fetch_add_explicit(&counters[set], 1u, RELAXED);                      \
        uint i = ticket / (2 * stride) * stride + ticket % stride, spins = 0;                      \
        if (i >= instances)                                                                        \
            continue;                                                                              \
        SPACE atomic_uint *x = &cells[i], *y = &cells[instances + i];                              \
        global uint *r = &loaded[2 * (set * instances + i)];                                       \
        if (ticket / stride % 2 == 0) {                                                            \
            while (spins < 100 &&                                                                  \
                   atomic_load_explicit(&counters[set], RELAXED) <= ticket + stride)               \
                spins++;                                                                           \
            for (uint pause = i % 16; pause > 0; pause--)                                          \
                atomic_load_explicit(&counters[set], RELAXED);                                     \
            first_side;                                                                            \
            met[set * instances + i] = spins < 100;                                                \
        } else {                                                                                   \
            second_side;                                                                           \
        }                                                                                          \
    }

kernel void message_passing(PARAMETERS)
{
    RUN((atomic_store_explicit(x, 1u, RELAXED), FENCE, STORE(y, 1u)),
        (r[0] = LOAD(y), FENCE, r[1] = atomic_load_explicit(x, RELAXED)));
}

/* The message is plain data, and is read only once the flag has been seen. */
kernel void plain_message(PARAMETERS)
{
    RUN((messages[i] = 1, FENCE, STORE(y, 1u)),
        (r[0] = LOAD(y), FENCE, r[1] = r[0] ? messages[i] : 0));
}

kernel void store_buffering(PARAMETERS)
{
    RUN((STORE(x, 1u), FENCE, r[0] = LOAD(y)), (STORE(y, 1u), FENCE, r[1] = LOAD(x)));
}

kernel void load_buffering(PARAMETERS)
{
    RUN((r[0] = LOAD(x), FENCE, STORE(y, 1u)), (r[1] = LOAD(y), FENCE, STORE(x, 1u)));
}

kernel void read_coherence(PARAMETERS)
{
    RUN((STORE(x, 1u), STORE(x, 2u)), (r[0] = LOAD(x), r[1] = LOAD(x)));
}

kernel void write_coherence(PARAMETERS)
{
    RUN((STORE(x, 1u), r[0] = LOAD(x)), (STORE(x, 2u), r[1] = LOAD(x)));
}
