/* What the user asked for, by the layer that uses it. The strings belong to the caller. */
#ifndef PLAN_SETTINGS_H
#define PLAN_SETTINGS_H

#include "suite/plan/options.h"

#define DEFAULT_TIMEOUT 60

struct settings {
    struct case_options cases;
    struct plan_options plan;

    struct string_list selectors, icds;
    uint64_t jobs, gpu_jobs; /* the second is for a device that is no CPU; 0 if it is the same */
    double timeout, build_timeout; /* 0 for none */
    double start, seconds;         /* that sweeps keep to; 0 seconds for no limit */
    bool fail_fast;
    bool in_process;                /* CK_FORK=no */
    const struct backend *scripted; /* set only by self-tests */
    const char *wrapper, *dump_directory, *label;
    const char *since, *only;      /* of a hunt */
    const char *remote;            /* the command that runs clcheck where the devices are */
    struct link_pool *links;       /* to that machine */
    const char *cache_directory;   /* if set, drivers keep compiled kernels there */
    const struct device *peer;     /* the one that --against selects */
    const struct device *oclgrind; /* for the user's own kernels, where it is installed */
    const struct second_opinions *second_opinions; /* how a session uses these two; or NULL */
};

static inline double limit_of_at_least(double limit, double least)
{
    return limit > 0 ? MAX(limit, least) : 0;
}

#endif
