/* What a case shows for a reader beside its verdict, as a JSON object of strings with the keys of
 * results.jsonl. A histogram is "label=count" words with blanks between. */
#ifndef RESULT_OBSERVATIONS_H
#define RESULT_OBSERVATIONS_H

#include "suite/base/json.h"

enum observation {
    OBSERVED_COUNTS,  /* for the user's own text */
    OBSERVED_PICTURE, /* as picture.h has it */
    /* These are as in `struct evidence`. */
    OBSERVED_OUTCOMES,
    OBSERVED_LOADS,
    OBSERVED_OUTCOME_KINDS,
    OBSERVED_TWINS,
    OBSERVATION_COUNT
};

/* NULL if there is none. */
const char *observed(const json_t *observations, enum observation what);
/* Histograms add up, and of anything else the first stays. Both the object and `text` may be NULL.
 */
void observe(json_t **observations, enum observation what, const char *text);
/* The same for each observation among the keys of `more`, and for what accuracy.h has. */
void observations_add(json_t **observations, const json_t *more);

/* An object from label to count; NULL for NULL. */
json_t *histogram_of(const char *words);
uint64_t histogram_total(const char *words);

#endif
