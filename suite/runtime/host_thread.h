/* The host as one thread of a litmus test, beside a running kernel. A reproducer that needs it
 * holds a copy of this file. */
#ifndef RUNTIME_HOST_THREAD_H
#define RUNTIME_HOST_THREAD_H

#include "kernels/litmus/plan.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum host_kind { HOST_LOAD, HOST_STORE, HOST_EXCHANGE, HOST_ADD, HOST_OR, HOST_FENCE };
enum host_order { HOST_RELAXED, HOST_ACQUIRE, HOST_RELEASE, HOST_ACQ_REL, HOST_SEQ_CST };
enum { MOST_HOST_ACTIONS = 8 };

struct host_action {
    uint32_t kind, order, location;
    int32_t value, row; /* the row of `seen` for what it loads, or -1 */
};

/* It travels as an array of 32-bit numbers. The host has the team's last seat. */
struct host_script {
    struct litmus_plan plan;
    uint32_t first, seen_bytes; /* as for the kernel; and of one value in `seen` */
    uint32_t count;
    struct host_action actions[MOST_HOST_ACTIONS];
};

/* A compiler makes seq_cst of any order that is not a constant. */
#define ACT_WITH(loading, storing, updating)                                                       \
    (a->kind == HOST_LOAD       ? atomic_load_explicit(cell, loading)                              \
     : a->kind == HOST_EXCHANGE ? atomic_exchange_explicit(cell, a->value, updating)               \
     : a->kind == HOST_ADD      ? atomic_fetch_add_explicit(cell, a->value, updating)              \
     : a->kind == HOST_OR       ? atomic_fetch_or_explicit(cell, a->value, updating)               \
     : a->kind == HOST_STORE    ? (atomic_store_explicit(cell, a->value, storing), 0)              \
                                : (atomic_thread_fence(updating), 0))

static inline int32_t act_on_host(const struct host_action *a, _Atomic int32_t *cell)
{
    switch (a->order) {
    case HOST_RELAXED:
        return ACT_WITH(memory_order_relaxed, memory_order_relaxed, memory_order_relaxed);
    case HOST_SEQ_CST:
        return ACT_WITH(memory_order_seq_cst, memory_order_seq_cst, memory_order_seq_cst);
    case HOST_ACQUIRE:
        return ACT_WITH(memory_order_acquire, memory_order_relaxed, memory_order_acquire);
    case HOST_RELEASE:
        return ACT_WITH(memory_order_relaxed, memory_order_release, memory_order_release);
    default:
        return ACT_WITH(memory_order_acquire, memory_order_release, memory_order_acq_rel);
    }
}

static inline void play_on_host(void *shared_cells, void *seen, const void *numbers)
{
    struct host_script s;
    _Atomic int32_t *cells = shared_cells;

    memcpy(&s, numbers, sizeof s);
    const struct litmus_plan *p = &s.plan;
    _Atomic int32_t *own = &cells[(size_t)(p->seats - 1) * PACE_STRIDE];
    for (uint32_t i = 0, patience = p->patience; i < p->instances; i++) {
        int32_t loaded[MOST_HOST_ACTIONS];

        if (i % p->pace == 0) {
            atomic_store_explicit(own, (int32_t)i + 1, memory_order_relaxed);
            while (patience && atomic_load_explicit(cells, memory_order_relaxed) <= (int32_t)i)
                patience--;
        }
        for (uint32_t k = 0; k < s.count; k++)
            loaded[k] = act_on_host(&s.actions[k], &cells[CELL(p, s.actions[k].location, i)]);
        for (uint32_t k = 0; k < s.count; k++) {
            size_t at = s.first + (size_t)s.actions[k].row * p->instances + i;

            if (s.actions[k].row >= 0 && s.seen_bytes == 1)
                ((uint8_t *)seen)[at] = (uint32_t)loaded[k] < 255 ? (uint8_t)loaded[k] : 255;
            else if (s.actions[k].row >= 0)
                ((int32_t *)seen)[at] = loaded[k];
        }
    }
}

#endif
