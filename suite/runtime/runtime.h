/* Carries a case out on a device, or lists the calls that would. It owns a context and the latest
 * programs built in it, and leaves nothing else behind a case. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include "suite/result/result.h"
#include "suite/runtime/listing.h"

struct runtime_hooks {
    /* Called before the phase begins, with `result` holding the phase and the shape so far. */
    void (*phase)(void *data, const struct result *result);
    /* Called as the build phase begins. */
    void (*building)(void *data, const struct test_case *c);
    /* Sets the module of a unit that goes by an offline route, or the result's cause. */
    void (*compile)(void *data, struct test_case *c, struct unit *unit, struct result *result);
    void *data;
};

struct kernel_limits {
    size_t max_items, multiple;
    size_t own_local_memory; /* all that it has been said to use beyond its arguments */
};

struct runtime;

/* Each function that takes a result does nothing more once that has a cause.
 *
 * A runtime is to be closed even if it did not open. The device must outlive it. */
struct runtime *runtime_open(const struct device *device, const struct runtime_hooks *hooks,
                             struct result *result);
/* One that makes no call, but adds each to the listing. Its cases must have their modules. */
struct runtime *runtime_open_listing(const struct device *device, struct listing *listing,
                                     struct result *result);
void runtime_close(struct runtime *rt);

/* From now on, each program's source, options, build log and binary are saved there. */
void runtime_dump_to(struct runtime *rt, const char *directory);
void enter_phase(const struct runtime *rt, struct result *result, enum phase phase);
/* Whether outputs start poisoned, between guard zones. */
bool device_is_guarded(const struct device *device);
/* The bytes of each guard zone; a device must not ask for a larger alignment. */
size_t guard_bytes(const struct device *device);

/* Builds the case's programs, unless they are at hand, and creates its kernels. */
bool runtime_build(struct runtime *rt, struct test_case *c, struct result *result);
/* These are for the case that was built last. */
struct kernel_limits runtime_limits(const struct runtime *rt, const struct step *launch);
/* For the first program: a list of its kernels, as programs.h describes it. */
json_t *runtime_signatures(const struct runtime *rt);
/* Runs the steps once, and fills each buffer's `got`. */
bool runtime_run(struct runtime *rt, struct test_case *c, struct result *result);

#endif
