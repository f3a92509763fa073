/* The user's files and C code stay on the host. So a worker behind a link has the supervisor
 * describe their cases, and run their checkers. It does the same for a test that it lacks. Both
 * sides of that are here. */
#ifndef WORKER_PROXY_H
#define WORKER_PROXY_H

#include "suite/case/job.h"

/* ---- The supervisor's side ---- */

/* As job_case, from any thread. The case owns its copy of --text and --words. */
struct test_case *describe_in_supervisor(const struct job *job, const struct shape *shape,
                                         const struct device *device,
                                         const struct case_options *options);

struct proxy {
    const struct device *device;
    const struct case_options *options;
    const struct job *job; /* NULL unless the worker may ask about it */
    struct test_case *c;   /* the latest that was described */
};

/* If the worker cannot describe the job itself, this says so in the `run` message. */
void proxy_begin(struct proxy *proxy, const struct job *job, json_t *request);
json_t *answer_describe(struct proxy *proxy, const json_t *question);
json_t *answer_check(struct proxy *proxy, const json_t *question);
void proxy_end(struct proxy *proxy);

/* ---- The worker's side ---- */

/* If the `run` message says so, this fills the test in, and has the job ask the supervisor. */
void use_proxy(const json_t *request, struct test *test, struct job *job);

#endif
