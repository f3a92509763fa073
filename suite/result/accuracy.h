/* What the cases of a sweep have measured. It travels among a result's observations. */
#ifndef RESULT_ACCURACY_H
#define RESULT_ACCURACY_H

#include "suite/base/json.h"

/* Ranges of the first operand, from the most negative up. */
#define ACCURACY_BINS 64
/* Stands for any larger error, and for a result of the wrong kind, such as a NaN for a number. */
#define MOST_ULPS 1e30

struct accuracy {
    /* Of the input whose error is the largest share of its bound. Without a bound, which is then
     * infinite, a share is in ulps. It is negative where nothing was measured. */
    double ulps, bound, share;
    char worst[256];
    size_t focus; /* what leads a search back to it */

    double shares[ACCURACY_BINS];
    bool bound_varies;
    bool fails_at_edges; /* of one case: it has wrong results, and each is of a call at an edge */
    uint64_t tried, inputs; /* the second is 0 unless all can be tried */
};

struct accuracy accuracy_none(void);
size_t accuracy_bin(double x);
/* The exponent at which a bin's magnitudes begin, for each but the two around 0. */
int accuracy_bin_exponent(size_t bin);

json_t *accuracy_to_json(const struct accuracy *a);
/* The object may be NULL. */
struct accuracy accuracy_from_json(const json_t *object);
/* Adds what `more` has measured to the observations, which may be NULL. */
void accuracy_add(json_t **observations, const json_t *more);

bool tried_every_input(const struct accuracy *a);
struct ulps_text {
    char text[24];
};
/* Such as "1.931", or "inf". */
struct ulps_text spell_ulps(double ulps);

#endif
