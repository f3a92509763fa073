/* One thread of a hunt, which runs generated kernels on one target. Drivers keep memory and files
 * for each program that they build, so a fuzzer has a kernel cache of its own, and replaces that
 * and its worker now and then. */
#ifndef FUZZ_FUZZER_H
#define FUZZ_FUZZER_H

#include "suite/exec/rerun.h"
#include "suite/fuzz/hunt.h"

/* A generated kernel runs for milliseconds. Nothing is called a hang in less time than this. */
#define FUZZ_TIMEOUT 20

enum timeout {
    LONG_TIMEOUT, /* for a large kernel, whose compiler may only be slow */
    FULL_TIMEOUT, /* a timeout is a verdict */
    SHORT_LAUNCH, /* a launch is given up early, if the device may be hung again */
    /* For a known hang: so is a lone build, and the user's limit holds however short it is. */
    SHORT_LAUNCH_AND_BUILD,
};

struct fuzzer {
    struct hunt *hunt;
    struct fuzz_target *target;
    const struct device *device;    /* the target's */
    double began, resizing_seconds; /* the second were spent on launches at further local sizes */
    struct settings settings;
    struct session *session, *screen_session; /* NULL until they are needed */
    size_t load;
    struct fuzzer *earlier; /* see fuzzer_of_earlier_build */
};

/* Whether the device has hung, and must not do so again. */
bool has_hung(const struct fuzzer *fuzzer);
/* Whether the target is to get further kernels. */
bool may_go_on(const struct hunt *hunt, const struct fuzz_target *target);
void tell_progress(const struct hunt *hunt);
/* Gives the target up if the answer shows it lost. Returns whether the answer is worth a line of
 * the results. */
bool check_answer(struct fuzzer *fuzzer, const struct answer *answer);

/* Comes before the first job of a program with so many kernels. */
void fuzzer_begin_program(struct fuzzer *fuzzer, size_t kernels);
/* As run_again, for a kernel whose batch has so many `kernels`. */
struct reruns fuzzer_repeat(struct fuzzer *fuzzer, struct request request, size_t kernels,
                            enum timeout timeout, struct rerun how);
/* Runs it so often, or until it fails. */
struct answer fuzzer_try(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                         enum timeout timeout, unsigned launches);
/* So that the next case is not blamed for what a wrong one did. */
void fuzzer_renew_if_damaged(struct fuzzer *fuzzer);
/* It has a worker and a cache of its own, and lasts until this one is closed. */
struct fuzzer *fuzzer_of_earlier_build(struct fuzzer *fuzzer);
struct session *fuzzer_session(struct fuzzer *fuzzer);
/* Ends its worker, and removes its cache. It can be used again. */
void fuzzer_reset(struct fuzzer *fuzzer);
/* The same, also for that of the earlier build. */
void fuzzer_close(struct fuzzer *fuzzer);

#endif
