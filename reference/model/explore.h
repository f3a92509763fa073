/* All executions of a litmus test, summed up by how they end. */
#ifndef REFERENCE_MODEL_EXPLORE_H
#define REFERENCE_MODEL_EXPLORE_H

#include "reference/model/rules.h"

enum { MODEL_EXECUTIONS = 100000, MODEL_OUTCOMES = 1024 };

struct litmus_outcome {
    int32_t values[LITMUS_OBSERVED];
    enum axiom broken; /* AXIOM_NONE if it is allowed */
    bool interleaves, is_serial;
    bool is_asked_for;
};

struct exploration {
    /* Past one of the limits above, nothing else here holds. */
    bool too_large;
    /* In ascending order: all that are allowed, and for a small program the forbidden ones too. */
    struct litmus_outcome outcomes[MODEL_OUTCOMES];
    size_t count;
    bool allows_question;
    /* A value may depend on itself. Only a few were tried for it, so more outcomes may be allowed.
     */
    bool out_of_thin_air;
    /* Each of these makes the program undefined. They are NULL where there is none. */
    const struct litmus_operation *racing[2], *out_of_bounds;
};

/* The result points into the program, and is to be freed. */
struct exploration *explore_litmus(const struct litmus *p, enum model_rules rules);
/* NULL if it is not there. */
const struct litmus_outcome *find_litmus_outcome(const struct exploration *e,
                                                 const int32_t *values);

#endif
