/* Takes a generated kernel that failed to the smallest program that fails alike. */
#ifndef FUZZ_TRIAGE_H
#define FUZZ_TRIAGE_H

#include "suite/fuzz/since.h"

struct finding {
    struct batch batch; /* it owns the kernels */
    struct result result;
    bool flaky;           /* it has also been seen not to fail alike */
    bool reduced;         /* as far as it goes */
    struct trials trials; /* by which it is a regression; zeroed if it is not shown to be one */
};

/* Whether a kernel that ran out of time is right, and needs so long that this explains it. */
bool is_only_slow(const struct result *first, const struct result *again);
/* Tries it in a new worker with an empty cache, with time enough for a verdict. If it fails alike
 * again, its result becomes that one. `seen` may be NULL; else it gets the last answer, to be
 * freed, and adds up the other statuses. */
bool finding_recurs(struct fuzzer *fuzzer, struct finding *finding, struct reruns *seen);
/* No step leads to a kernel in which an avoided bug could take the failure's place. A regression
 * stays one. */
void finding_reduce(struct fuzzer *fuzzer, struct finding *finding, double deadline);
void finding_free(struct finding *finding);

#endif
