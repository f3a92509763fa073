/* Patterns of accesses with one outcome that no interleaving gives. Most are made from cycles. */
#ifndef LITMUS_PATTERNS_H
#define LITMUS_PATTERNS_H

#include <stdbool.h>
#include <stddef.h>

enum { PATTERN_THREADS = 4 };

/* The least that forbids the outcome, and all that is stronger. */
enum {
    BY_COHERENCE = 1 << 0, /* nothing is needed */
    BY_ACQ_REL = 1 << 1,
    BY_BARRIER = 1 << 2,     /* one in place of the first link, and else acquire and release */
    BY_FENCES = 1 << 3,      /* of seq_cst, between relaxed accesses */
    BY_SOME_FENCES = 1 << 4, /* such fences in some threads, and seq_cst accesses in the others */
    BY_SEQ_CST = 1 << 5,
};

struct pattern_access {
    enum { NO_ACCESS, PATTERN_STORE, PATTERN_LOAD, PATTERN_INCREMENT } kind;
    unsigned location;
    int value;         /* that it stores, or that it loads in the outcome */
    bool synchronizes; /* it must release or acquire, if nothing stronger is used */
};

struct pattern {
    char name[32];
    struct pattern_access accesses[PATTERN_THREADS][2];
    unsigned threads;
    int finals[PATTERN_THREADS]; /* of each location in the outcome; 0 where it does not matter */
    unsigned forbidden_by;
    bool plain;         /* a location that does not synchronize is not atomic */
    bool starts_paired; /* only the first two threads use location 1, and through it they
                           synchronize */
};

/* They last as long as the process. Call it once. */
const struct pattern *make_patterns(size_t *count);

#endif
