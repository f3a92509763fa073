/* The side that calls the driver. It runs each case as a Check test, unforked, and takes the
 * result from Check. */
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "suite/runtime/runtime.h"
#include "suite/toolchain/offline.h"

/* All that it points to must outlive the worker. */
struct worker_setup {
    const struct device *device;
    const struct case_options *cases;
    const char *dump_directory;
    const char *scratch; /* the working directory during calls of the driver */
    /* Workers that start together each build a trivial kernel of their own, since two processes
     * that build one program at once can trip over each other in a driver's cache. */
    unsigned number;
    enum route first_route;      /* for that kernel, on a device with no compiler */
    int output;                  /* the file that takes what the driver prints */
    const char *cache_directory; /* for the driver's compiled kernels; NULL for its usual one */
    /* NULL in a worker process, which has the supervisor run offline compilers. */
    const struct settings *in_process;
};

/* The case with which every worker starts. It takes the other route on a device with no compiler.
 */
struct test trivial_test(const char *defines);
struct job trivial_job(const struct test *trivial, const struct device *device,
                       enum route otherwise);

struct worker;

/* Runs a trivial kernel first. If that fails, it returns NULL, and `result` says why. */
struct worker *worker_open(const struct worker_setup *setup, struct result *result);
/* The job's test describes the case, unless that is `given`. Takes the case. The working directory
 * is the user's again afterwards. */
struct result worker_run(struct worker *w, const struct job *job, struct test_case *given);
void worker_close(struct worker *w);

/* The tests that a worker can find by name. They last as long as the process. */
typedef const struct catalogue *catalogue_finder(struct case_options *cases);
/* The whole life of a worker process. */
int worker_main(catalogue_finder *catalogue_for);

/* ---- admission.c ---- */
/* NULL if the result is final already. */
struct test_case *describe_job(struct runtime *rt, const struct job *job,
                               const struct target *target, struct result *result);
/* Builds the case, unless it is to be skipped. */
bool admit_and_build(struct runtime *rt, struct test_case *c, const struct target *target,
                     struct result *result);
/* Whether the kernels that were built can take the case's launches. */
bool admit_launches(const struct runtime *rt, const struct test_case *c,
                    const struct device *device, bool beyond_limit, struct result *result);

#endif
