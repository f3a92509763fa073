/* The user's files and C code stay on the host. So a worker behind a link has the supervisor
 * describe their cases, and run their checkers. Both sides of that are here. */
#ifndef WORKER_PROXY_H
#define WORKER_PROXY_H

#include "suite/case/job.h"
#include "suite/worker/channel.h"

/* ---- The supervisor's side ---- */

struct proxy {
    const struct job *job;
    struct target target;
    struct test_case *c; /* the latest that was described; the holder frees it */
};

bool needs_proxy(const struct device *device, const struct case_options *options);
/* What a worker that has a proxy may know. */
struct case_options options_without_files(const struct case_options *options);
/* Adds what the worker must know of the test to the order to run it. */
void add_proxy_row(json_t *order, const struct test *test);
json_t *answer_describe(struct proxy *proxy, const json_t *message);
json_t *answer_check(struct proxy *proxy, const json_t *message);

/* ---- The worker's side ---- */

/* If the order has such a row, this fills the test in, and has the job ask through the channel. */
void use_proxy(const json_t *order, struct channel *channel, struct test *test, struct job *job);

#endif
