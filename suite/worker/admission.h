/* Takes a job to a case that is built and may run: it resolves a symbolic size, and holds the case
 * to the limits of the device and of its kernels. */
#ifndef WORKER_ADMISSION_H
#define WORKER_ADMISSION_H

#include "suite/case/job.h"
#include "suite/runtime/runtime.h"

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
