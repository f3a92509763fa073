/* Runs generated kernels on one device, by one route. Drivers keep memory and files for each
 * program that they build, so a fuzzer has a kernel cache of its own, and replaces that and its
 * worker now and then. */
#ifndef DIAGNOSE_FUZZER_H
#define DIAGNOSE_FUZZER_H

#include "suite/exec/session.h"
#include "suite/generate/generated.h"

#include <stdatomic.h>

struct fuzzer {
    const struct device *device;
    enum route route;
    const struct device *screen; /* if set, a kernel must first end on this device */
    struct settings settings;
    struct session *session, *screen_session; /* NULL until they are needed */
    void (*tick)(void *data);                 /* called before each kernel */
    void *data;
    unsigned builds;
    /* Shared by all fuzzers of a device that is not a CPU: a launch did not end, so it gets no
     * more.
     */
    atomic_bool *hung;
    char *hanger; /* the source of the kernel that did that in this fuzzer, until it is taken */
};

/* As session_run. On a device that has hung, the case is skipped. */
enum outcome fuzzer_run(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                        double launch_seconds, struct result *result);
struct session *fuzzer_session(struct fuzzer *fuzzer);
/* Releases all that the fuzzer holds. It can be used again. */
void fuzzer_reset(struct fuzzer *fuzzer);

#endif
