/* The side that calls the driver. It runs each case as a Check test, unforked, and takes the
 * result from Check. */
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "suite/toolchain/offline.h"

/* All that it points to must outlive the worker. */
struct worker_setup {
    const struct device *device;
    const struct case_options *cases;
    const char *dump_directory;
    const char *scratch; /* the working directory while the driver has the word */
    /* Workers that start together each build a trivial kernel of their own, since two processes
     * that build one program at once can trip over each other in a driver's cache. */
    unsigned number;
    enum route first_route;      /* for that kernel, on a device with no compiler */
    int output;                  /* the file that takes what the driver prints */
    const char *cache_directory; /* for the driver's compiled kernels; NULL for its usual one */
};

/* The worker's way to its supervisor. */
struct worker_hooks {
    /* Before each phase, with the data of the compiler; may be NULL. */
    void (*journal)(void *data, enum phase phase, const struct shape *shape);
    struct compiler compiler;
};

/* The case with which every worker starts. It takes the other route on a device with no compiler.
 */
struct test trivial_test(const char *defines);
struct job trivial_job(const struct test *trivial, const struct device *device,
                       enum route otherwise);

struct worker;

/* Proves with a trivial kernel that the device works, or returns NULL with `result` saying why not.
 */
struct worker *worker_open(const struct worker_setup *setup, const struct worker_hooks *hooks,
                           struct result *result);
/* The job's test describes the case, unless that is `given`. Takes the case. The working directory
 * is the user's again afterwards. */
struct result worker_run(struct worker *w, const struct job *job, struct test_case *given);
void worker_close(struct worker *w);

#endif
