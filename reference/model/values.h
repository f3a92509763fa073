/* The values of one execution: what its threads load, compute and store, once it is chosen which
 * way each goes and which write each read takes its value from. */
#ifndef REFERENCE_MODEL_VALUES_H
#define REFERENCE_MODEL_VALUES_H

#include "reference/model/rules.h"

/* One operation that a thread carries out, with what is assumed of it. */
struct path_step {
    unsigned thread;
    const struct litmus_operation *operation;
    bool taken;       /* a branch is entered, or a comparison succeeds */
    unsigned element; /* of its array; its `span` stands for all that are outside */
    unsigned event;   /* of an access within its array */
};

struct path {
    struct path_step steps[LITMUS_THREADS * LITMUS_OPERATIONS];
    unsigned count;
    unsigned source[LITMUS_EVENTS]; /* of each read */
};

struct model_value {
    bool known;
    int32_t value;
    unsigned awaits; /* if it is not known: a read that it depends on */
};

/* In a zeroed one nothing is known. */
struct valuation {
    struct model_value loaded[LITMUS_EVENTS], stored[LITMUS_EVENTS];
    int32_t observed[LITMUS_OBSERVED]; /* only the registers */
};

enum settling { CONTRADICTED, SETTLED, CIRCULAR };

/* Derives all values that follow from the known ones. If some depend on themselves, `circular` gets
 * a read on such a cycle. */
enum settling settle_values(const struct litmus *p, const struct execution *x,
                            const struct path *path, struct valuation *v, unsigned *circular);

#endif
