/* The options that decide which cases a run has. The strings belong to the caller. */
#ifndef PLAN_OPTIONS_H
#define PLAN_OPTIONS_H

#include "suite/plan/profile.h"
#include "suite/result/history.h"

#define MOST_SHARDS 1000

struct plan_options {
    const struct catalogue *catalogue;
    struct string_list patterns, excluded;
    struct shape_options shapes;
    bool sweeps; /* a sweep has all its parts as cases, and not one run */
    unsigned routes;
    uint64_t seed, repeat;
    size_t shard, shard_count;  /* from 1; the count is 0 without --shard */
    const char *expected;       /* a file, "none", or NULL for the built-in ones */
    struct spelled_cases after; /* to run before each case, in a new worker */
    double hang_seconds; /* for the launch of a known hang's witness; 0 for the usual limit */
};

#endif
