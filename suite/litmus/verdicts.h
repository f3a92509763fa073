/* What the memory model says of a test and of its twins, as the table that the checker reads. */
#ifndef LITMUS_VERDICTS_H
#define LITMUS_VERDICTS_H

#include "reference/model/explore.h"
#include "suite/litmus/placement.h"

enum { MOST_FORMS = LITMUS_THREADS + 2, MOST_ROWS = 96 };

/* A form is the test itself, which comes first, or one of its twins. A row is an outcome. */
struct verdicts {
    char *refusal; /* why a device's outcomes cannot be judged, or NULL; to be freed */
    uint32_t weakened[MOST_FORMS];
    size_t forms, rows;
    int32_t values[MOST_ROWS * LITMUS_OBSERVED]; /* a row has `observed_count` of them */
    uint8_t kinds[MOST_ROWS * MOST_FORMS];       /* a row has one for each form */
    unsigned out_of_thin_air;                    /* a bit for each form */
};

/* A twin is kept if it is race-free, its outcomes fit the table, and the model allows it an outcome
 * that the test must not have.
 */
struct verdicts verdicts_of(const struct litmus *p, const struct placement *s,
                            enum model_rules rules);

#endif
