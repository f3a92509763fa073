/* Runs cases on one device, one at a time, and survives whatever the driver does. It owns a worker,
 * which it starts when needed. It alone deals with dropped links, signals and hangs off the CPU. */
#ifndef EXEC_RUNNER_H
#define EXEC_RUNNER_H

#include "suite/exec/request.h"
#include "suite/plan/settings.h"

struct runner;

/* Both must outlive the runner. */
struct runner *runner_open(const struct device *device, const struct settings *settings);
struct answer runner_run(struct runner *runner, const struct request *request);
/* The job that stands for a case that is at hand. `name` gets the test that it points to.
 * `outputs`, unless it is NULL, gets the open outputs of a pass, to be released. */
struct job job_of_case(const struct test_case *c, json_t **outputs, struct test *name);
/* For a case that is at hand, as `result_or_skip` gives its answer. */
struct result runner_carry_out(struct runner *runner, const struct test_case *c, json_t **outputs,
                               double launch_seconds);
/* What the worker of the latest case had run before that one. */
const struct history *runner_history(const struct runner *runner);
bool runner_has_worker(const struct runner *runner);
/* Whether a wrong kernel has run in the present worker's own memory. */
bool runner_may_be_damaged(const struct runner *runner);
/* Has the next case run in a new worker. */
void runner_renew(struct runner *runner);
/* With `problem`, the worker is asked to release everything and end. If that goes wrong, this
 * returns what happened, to be freed, and sets whether it should fail the run. Without, the worker
 * is killed. */
char *runner_close(struct runner *runner, bool *problem);

/* For a device that is not under test, and only carries out cases that are at hand. The user's
 * wrapper and offline compiler are not for it. */
struct settings helper_settings(const struct settings *settings, const char *wrapper);

#endif
