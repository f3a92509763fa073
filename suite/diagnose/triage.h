/* Takes a generated kernel that failed to the smallest one that fails alike. */
#ifndef DIAGNOSE_TRIAGE_H
#define DIAGNOSE_TRIAGE_H

#include "suite/case/likely_cause.h"
#include "suite/diagnose/fuzzer.h"

struct finding {
    struct generated *kernel;
    struct result result;
    bool recurs;  /* in a new worker */
    bool reduced; /* as far as it goes */
};

/* The result is to be freed. */
struct finding triage(struct fuzzer *fuzzer, const struct generated *kernel,
                      const struct result *result, double deadline);
void finding_free(struct finding *finding);

#endif
