/* Runs cases on one device, one at a time, and survives whatever the driver does. It owns a worker,
 * which it starts when needed. It alone deals with dropped links, signals and hangs off the CPU. */
#ifndef EXEC_RUNNER_H
#define EXEC_RUNNER_H

#include "suite/exec/backend.h"
#include "suite/exec/request.h"

/* Only runner.c changes it. */
struct runner {
    const struct device *device;
    const struct settings *settings;
    struct settings auxiliary; /* what `settings` points to, in such a runner */
    const struct backend *backend;
    struct worker_setup setup; /* its scratch directory is made with the first worker */
    atomic_bool hung;          /* for requests that bring no flag */

    void *worker; /* NULL if there is none at present */
    const char *own_cache;
    bool may_be_damaged; /* a wrong kernel has run in the worker's own memory */
    /* The latest case joins the history only when the next begins. Its strings are not valid. */
    struct history history;
    const struct test *latest_test;
    struct result latest;
};

/* Both must outlive the runner. */
struct runner *runner_open(const struct device *device, const struct settings *settings);
/* For a device that is not under test, and only runs cases that are at hand. Of the settings it
 * takes the time limits, but not the user's wrapper or compiler. `wrapper` may be NULL, and is
 * copied. */
struct runner *runner_open_auxiliary(const struct device *device, const struct settings *settings,
                                     const char *wrapper);
struct answer runner_run(struct runner *runner, const struct request *request);
/* The job that stands for a case that is at hand. `name` gets the test that it points to.
 * `outputs`, unless it is NULL, gets the open outputs of a pass, to be released. */
struct job job_of_case(const struct test_case *c, json_t **outputs, struct test *name);
/* For a case that is at hand, as `result_or_skip` gives its answer. */
struct result runner_run_case(struct runner *runner, const struct test_case *c, json_t **outputs,
                              double launch_seconds);
/* For when the values that the worker took for wrong have turned out to be allowed. */
void runner_clear_of_damage(struct runner *runner);
/* Has the next case run in a new worker. */
void runner_renew(struct runner *runner);
/* With `problem`, the worker is asked to release everything and end. If that goes wrong, this
 * returns what happened, to be freed, and sets whether it should fail the run. Without, the worker
 * is killed. */
char *runner_close(struct runner *runner, bool *problem);

#endif
