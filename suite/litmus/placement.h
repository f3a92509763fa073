/* The thread placement of a litmus test: which threads share a group, and how it uses memory. */
#ifndef LITMUS_PLACEMENT_H
#define LITMUS_PLACEMENT_H

#include "reference/model/program.h"

#define ALL_THREADS ((1U << LITMUS_THREADS) - 1)

struct placement {
    /* A part is the threads of one work-group, and each is one of its members. The host is none. */
    unsigned part[LITMUS_THREADS], member[LITMUS_THREADS];
    unsigned parts, most_members;
    const struct litmus_thread *host; /* or NULL */
    bool in_sub_groups;
    unsigned barriers;        /* the most that a thread has */
    unsigned plain, atomic;   /* a bit for each location that is accessed so */
    unsigned local;           /* the same, for those in local memory */
    unsigned ordered;         /* a bit for each thread that has something to weaken */
    enum litmus_scope widest; /* it holds all threads, and every scope that they name */
    uint64_t needs;
    const char *unfit; /* why no kernel can run it, or NULL */
};

struct placement placement_of(const struct litmus *p);

/* A bit for each location that it may access. */
unsigned locations_of(const struct litmus_operation *op);
/* The barrier that ends this phase of the thread, or NULL. */
const struct litmus_operation *barrier_after(const struct litmus_thread *t, unsigned phase);

/* An operation as a twin has it: an access is atomic and relaxed. Returns false for a fence or a
 * barrier, which a twin leaves out. */
bool weaken_operation(struct litmus_operation *op, const struct placement *s);
/* The twin in which these threads are weakened. To be freed. */
struct litmus *twin_of(const struct litmus *p, const struct placement *s, unsigned threads);
/* Where a register or a location stands among the observed values, or -1. */
int row_of_observed(const struct litmus *p, struct litmus_observed wanted);
int row_of_register(const struct litmus *p, const struct litmus_thread *thread, unsigned number);
int row_of_location(const struct litmus *p, unsigned location);

#endif
