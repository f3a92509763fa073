/* Runs generated kernels on one device, by one route. Drivers keep memory and files for each
 * program that they build, so a fuzzer has a kernel cache of its own, and replaces that and its
 * worker now and then. */
#ifndef FUZZ_FUZZER_H
#define FUZZ_FUZZER_H

#include "suite/exec/rerun.h"
#include "suite/generate/generated.h"

/* A generated kernel runs for milliseconds. Nothing is called a hang in less time than this. */
#define FUZZ_TIMEOUT 20

enum timeout {
    LONG_TIMEOUT,           /* for a large kernel, whose compiler may only be slow */
    FULL_TIMEOUT,           /* a timeout is a verdict */
    SHORT_LAUNCH,           /* a launch is given up early, if the device may be hung again */
    SHORT_LAUNCH_AND_BUILD, /* so is a lone build, and the user's limit holds however short: for a
                               known hang */
};

struct fuzzer {
    const struct device *device;
    enum route route;
    const struct device *screen; /* if set, a kernel must first end on this device */
    const struct settings *given;
    struct settings settings;
    struct session *session, *screen_session; /* NULL until they are needed */
    void (*tick)(void *data);                 /* called before each kernel */
    void *data;
    size_t load;
    atomic_bool *hung; /* as in a request; all fuzzers of a device share it */
    char *hanger;      /* the source of the kernel that set it in this fuzzer, until it is taken */
};

/* Comes before the first job of a program with so many kernels. */
void fuzzer_begin_program(struct fuzzer *fuzzer, size_t kernels);
/* As run_again, for a kernel whose program has `batch` kernels. */
struct reruns fuzzer_repeat(struct fuzzer *fuzzer, struct request request, size_t batch,
                            enum timeout timeout, struct rerun how);
/* These run it once. */
struct answer fuzzer_run(struct fuzzer *fuzzer, const struct job *job, size_t batch,
                         enum timeout timeout);
struct answer fuzzer_try(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                         enum timeout timeout);
struct session *fuzzer_session(struct fuzzer *fuzzer);
/* Releases all that the fuzzer holds. It can be used again. */
void fuzzer_reset(struct fuzzer *fuzzer);

#endif
