/* Tells whether a failure has a known cause, and gives a new cause its entry. */
#ifndef FUZZ_RECOGNITION_H
#define FUZZ_RECOGNITION_H

#include "suite/fuzz/triage.h"

/* Each returns NULL if it finds no cause. */

/* By the driver's own assertion, or by the functions in which it died. */
const struct known_entry *recognise_by_symptom(const struct fuzz_target *target,
                                               const struct result *failure);
/* For a kernel that fails in a program of its own: it has all that a cause needs, and is right
 * without that. If it still fails alike without what any cause needs, `rest` gets what is left of
 * it, to be freed; or else NULL. */
const struct known_entry *recognise_by_cure(struct fuzzer *fuzzer, const struct generated *kernel,
                                            const struct result *failure, struct generated **rest);
/* By constructs that the failure is known to need, or that it can only be assumed to. */
const struct known_entry *recognise_by_constructs(const struct known_bugs *bugs,
                                                  const struct constructs *has,
                                                  const struct result *failure);

/* The constructs without each of which the finding does not fail alike. */
struct constructs needed_constructs(struct fuzzer *fuzzer, const struct finding *finding);
/* It has no witness yet. To be freed. */
struct known_entry entry_for(const struct known_bugs *bugs, const struct finding *finding,
                             const struct constructs *needed);

#endif
