/* OpenCL's memory model: whether one execution is allowed, and whether it has a data race. */
#ifndef REFERENCE_MODEL_RULES_H
#define REFERENCE_MODEL_RULES_H

#include "reference/model/axiom.h"
#include "reference/model/relation.h"

enum model_rules { RULES_3_0, RULES_3_1 };

/* One action of one thread, or the initialisation of a location. */
struct event {
    const struct litmus_thread *thread;       /* NULL for an initialisation */
    const struct litmus_operation *operation; /* the same */
    bool reads, writes;                       /* a fence does neither */
    unsigned location, regions;
    enum litmus_order order;
    unsigned barrier; /* for its entry or exit fence: which of its thread's it is, from 1 */
};

/* The events of a thread stand together and in its order, after those that initialise. */
struct execution {
    struct event events[LITMUS_EVENTS];
    unsigned count;

    /* What `relate_events` derives from the events. */
    event_set initial, reads, writes, fences, atomic, releases, acquires, sequential;
    event_set actions[REGION_COUNT];
    struct relation same_thread, other_thread, same_location, sequenced_before, inclusive;
    struct relation barriers; /* from each entry fence to the exit fences of the group's others */

    /* What is chosen. */
    struct relation reads_from; /* from a write to the reads that take its value */
    struct relation modification_order;
};

void relate_events(struct execution *x, enum model_rules rules);

struct judgement {
    enum axiom broken; /* the first */
    /* The rest is about an execution that breaks none. */
    bool races;
    unsigned racing[2];
    bool interleaves; /* some interleaving of the threads gives it */
    bool is_serial;   /* running them one after the other does */
};

struct judgement judge_execution(const struct execution *x);

#endif
