/* Noise in the memory system, which makes a device show the weak behaviour that it has. It is
 * relaxed atomics on words that nothing else uses, so it has no race and orders nothing. */
#include "items.h"
#include "kernels/stress_plan.h"

#ifndef WIDEST
#define WIDEST memory_scope_device
#endif

#define JITTER ((GROUP_ID * 8 + LOCAL_ID / 32) * 2654435761u >> 16)

void make_noise(global const struct stress *s, global atomic_uint *noise, bool works)
{
    uint times = works ? s->before + JITTER % (s->skew + 1) : s->beside;

    for (uint i = 0, sum = 0; i < times; i++) {
        uint which = (JITTER + LOCAL_ID * s->lanes + i) & (s->words - 1);
        global atomic_uint *word = &noise[GROUP_ID * s->own + which * s->spacing];
        uint access = i % 2 ? s->pattern / 3 : s->pattern % 3;

        if (access == 0)
            sum += atomic_load_explicit(word, memory_order_relaxed, WIDEST);
        else if (access == 1)
            atomic_store_explicit(word, sum, memory_order_relaxed, WIDEST);
        else
            sum += atomic_fetch_add_explicit(word, 1u, memory_order_relaxed, WIDEST);
    }
}

/* For a kernel whose last two arguments are these, and whose further groups do nothing else. */
#define STRESS_PARAMETERS global const struct stress *stress, global atomic_uint *noise
#define WORKS_UNDER_STRESS                                                                         \
    (make_noise(stress, noise, GROUP_ID < stress->groups), GROUP_ID < stress->groups)
