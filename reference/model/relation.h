/* Sets of up to 64 events, and relations between them, with the operators of relational algebra. */
#ifndef REFERENCE_MODEL_RELATION_H
#define REFERENCE_MODEL_RELATION_H

#include "reference/model/program.h"

typedef uint64_t event_set;

#define EVENT(number) ((event_set)1 << (number))
#define FOR_EACH_EVENT(e, set)                                                                     \
    for (unsigned e = next_event(set, 0); (e) < LITMUS_EVENTS; (e) = next_event(set, (e) + 1))

/* The lowest from `first` on, or else LITMUS_EVENTS. */
static inline unsigned next_event(event_set set, unsigned first)
{
    return first < LITMUS_EVENTS && set >> first ? first + (unsigned)__builtin_ctzll(set >> first)
                                                 : LITMUS_EVENTS;
}

/* A is related to B if to[A] holds B. */
struct relation {
    event_set to[LITMUS_EVENTS];
};

static inline struct relation either(struct relation r, struct relation s)
{
    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        r.to[a] |= s.to[a];
    return r;
}

static inline struct relation both(struct relation r, struct relation s)
{
    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        r.to[a] &= s.to[a];
    return r;
}

static inline struct relation without(struct relation r, struct relation s)
{
    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        r.to[a] &= ~s.to[a];
    return r;
}

/* The pairs of r that lead from the one set to the other. */
static inline struct relation between(event_set from, struct relation r, event_set to)
{
    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        r.to[a] &= from & EVENT(a) ? to : 0;
    return r;
}

static inline struct relation identity(event_set set)
{
    struct relation r = { { 0 } };

    FOR_EACH_EVENT(a, set)
        r.to[a] = EVENT(a);
    return r;
}

/* A step of r, and then a step of s. */
static inline struct relation then(struct relation r, struct relation s)
{
    struct relation joined = { { 0 } };

    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        FOR_EACH_EVENT(b, r.to[a])
            joined.to[a] |= s.to[b];
    return joined;
}

static inline struct relation inverse(struct relation r)
{
    struct relation turned = { { 0 } };

    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        FOR_EACH_EVENT(b, r.to[a])
            turned.to[b] |= EVENT(a);
    return turned;
}

/* One or more steps of r. */
static inline struct relation closure(struct relation r)
{
    for (unsigned a = 0; a < LITMUS_EVENTS; a++) {
        event_set followed = 0;

        for (unsigned b; (b = next_event(r.to[a] & ~followed, 0)) < LITMUS_EVENTS;) {
            followed |= EVENT(b);
            r.to[a] |= r.to[b];
        }
    }
    return r;
}

static inline bool is_empty(struct relation r)
{
    event_set any = 0;

    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        any |= r.to[a];
    return !any;
}

static inline bool is_irreflexive(struct relation r)
{
    event_set loops = 0;

    for (unsigned a = 0; a < LITMUS_EVENTS; a++)
        loops |= r.to[a] & EVENT(a);
    return !loops;
}

static inline bool is_acyclic(struct relation r)
{
    return is_irreflexive(closure(r));
}

#endif
