/* Asks the earlier build whether a failure is new. */
#ifndef FUZZ_SINCE_H
#define FUZZ_SINCE_H

#include "suite/fuzz/batch.h"

/* That a failure which passes `prove_regression` is rarer on the earlier build. */
#define CONFIDENCE "99.9%"

enum age {
    AGE_OLD,       /* the earlier build fails too */
    AGE_NEW,       /* it is right */
    AGE_UNDECIDED, /* this build fails too seldom to tell */
    AGE_UNKNOWN,   /* one of the two could not run it */
};

/* Of the trials of both builds. Each is a new worker with an empty cache. */
struct trials {
    unsigned count, failures; /* the second are of this build */
    bool flaky;               /* it has been right, too */
};

/* By one look, at up to so many launches. With AGE_UNKNOWN, `why` gets the reason, to be freed. */
enum age ask_earlier_build(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                           unsigned launches, char **why);
/* Gives it a case that this build has passed, until it has passed a few of that kind too. A build
 * that fails everything would make every failure old. */
void sound_earlier_build(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed);
/* Each trial has the batch's launches that came before. */
enum age prove_regression(struct fuzzer *fuzzer, const struct batch *batch,
                          const struct result *like, struct trials *trials, char **why);
/* A sentence. To be freed. */
char *regression_account(const struct fuzzer *fuzzer, struct trials trials);

#endif
