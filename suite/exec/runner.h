/* Runs cases on one device, one at a time, and survives whatever the driver does. It owns a worker,
 * which it starts when needed and replaces when that can no longer be trusted. */
#ifndef EXEC_RUNNER_H
#define EXEC_RUNNER_H

#include "suite/case/device.h"
#include "suite/exec/settings.h"

enum outcome {
    OUTCOME_RESULT,      /* the case has its status */
    OUTCOME_LOST,        /* the device cannot run a trivial kernel; the result's message says why */
    OUTCOME_INTERRUPTED, /* by a signal */
};

struct runner;

/* Both must outlive the runner. */
struct runner *runner_open(const struct device *device, const struct settings *settings);
/* `launch_seconds`, if above 0, shortens the time limit of the launch phase. The result is always
 * to be freed. */
enum outcome runner_run(struct runner *runner, const struct job *job, double launch_seconds,
                        struct result *result);
/* The same for a case that is at hand. If it could not be run, it is skipped. */
struct result runner_carry_out(struct runner *runner, const struct test_case *c, enum wish wish,
                               double launch_seconds);
/* Has the next case run in a new worker. */
void runner_renew(struct runner *runner);
/* A number that tells the present worker from all before it; 0 if there is none. */
unsigned runner_worker(const struct runner *runner);
/* With `problem`, the worker is asked to release everything and end. If that goes wrong, this
 * returns what happened, to be freed, and sets whether it should fail the run. Without, the worker
 * is killed. */
char *runner_close(struct runner *runner, bool *problem);

/* Makes a skip of a case that has no status, since that says nothing about it. */
void withhold_unless_result(enum outcome outcome, struct result *result);
/* For a device that is not under test, and only carries out cases that are at hand. The user's
 * wrapper and offline compiler are not for it. */
struct settings helper_settings(const struct settings *settings, const char *wrapper);

#endif
