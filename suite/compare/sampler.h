/* Judges a difference between two devices by evidence. It runs the case again and again with
 * changes that the specification allows, and allows each output as much as it has moved. */
#ifndef COMPARE_SAMPLER_H
#define COMPARE_SAMPLER_H

#include "suite/exec/runner.h"

struct sampler;

struct sampling {
    struct runner *runner; /* of the device that gives the samples */
    const struct device *tested;
    const struct case_options *options;
    bool is_tested;    /* that device is the tested one, so what varies there is no excuse */
    bool is_race_free; /* as Oclgrind has found */
};

/* All that it points to must outlive the sampler. */
struct sampler *sampler_open(struct sampling how);
void sampler_close(struct sampler *s);
/* Samples are kept, since a failure is run again and again. This drops them, for another case. */
void sampler_forget(struct sampler *s);

/* The case has its answers, and `got` from the tested device. `ported` is the case as the sampling
 * device runs it. The result becomes a pass, a note, a difference, or not judged. */
void weigh_difference(struct sampler *s, const struct test_case *c, const struct test_case *ported,
                      struct result *result);
/* Whether the changed kernel of the latest case has run. */
bool sampler_has_samples(const struct sampler *s);
/* Whether an output of it has moved with a variable that is not set, or a conversion out of range.
 */
bool sampler_met_open_values(const struct sampler *s);
/* Gives the case the sets by which it is judged. It need not have `got`. */
void widen_answers(struct sampler *s, struct test_case *c, const struct test_case *ported);

#endif
