/* Takes a planned case to its result: resolves the shape, builds, launches and judges. It owns a
 * context and the programs built in it, and leaves nothing else behind a case. */
#ifndef CL_EXECUTOR_H
#define CL_EXECUTOR_H

#include "suite/core/device.h"
#include "suite/core/job.h"

struct observer {
    /* Called before the phase begins, with `result` holding the phase and the shape so far. */
    void (*phase)(void *data, const struct result *result);
    /* What the process has printed during the case; valid until the next call. */
    const char *(*printed)(void *data);
    void *data;
};

static inline void enter_phase(const struct observer *observer, struct result *result,
                               enum phase phase)
{
    result->phase = phase;
    observer->phase(observer->data, result);
}

struct executor_options {
    const char *build_options, *dump_directory;
    const struct user_input *user;
    /* Workers that start together each build a trivial kernel of their own, since two processes
     * that build one program at once can trip over each other in a driver's cache. */
    unsigned worker_number;
};

struct executor;

/* Opens the device and proves with a trivial kernel that it works, or returns NULL with `result`
 * saying why not. The device and the options must outlive the executor. */
struct executor *executor_open(const struct device *device, const struct executor_options *options,
                               const struct observer *observer, struct result *result);
void executor_run(struct executor *x, const struct job *job, struct result *result);
void executor_close(struct executor *x);

#endif
