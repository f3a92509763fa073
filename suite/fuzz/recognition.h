/* Tells whether a failure has a known cause, and gives a new cause its entry. */
#ifndef FUZZ_RECOGNITION_H
#define FUZZ_RECOGNITION_H

#include "suite/fuzz/known_bugs.h"
#include "suite/fuzz/triage.h"
#include "suite/plan/known.h"

/* Each returns NULL if it finds no cause. */

/* By the driver's own assertion, or by the functions in which it died. */
const struct finding_entry *recognise_by_symptom(struct known_bugs *bugs,
                                                 const struct result *failure);
/* For a kernel that fails in a program of its own: it has all that a cause needs, and is right
 * without that. If it still fails so without what any cause needs, `rest` gets what is left of it,
 * to be freed; or else NULL. */
const struct finding_entry *recognise_by_cure(struct known_bugs *bugs, struct fuzzer *fuzzer,
                                              const struct generated *kernel,
                                              const struct result *failure,
                                              struct generated **rest);
/* By constructs that the failure is known to need, or that it can only be assumed to. */
const struct finding_entry *recognise_by_constructs(struct known_bugs *bugs,
                                                    const struct constructs *has,
                                                    const struct result *failure);

/* The same among entries that excuse nothing. */
const struct finding_entry *likely_entry(struct finding_list entries, const struct constructs *has,
                                         const struct result *failure);

/* The constructs without each of which the finding does not fail so. */
struct constructs needed_constructs(struct fuzzer *fuzzer, const struct finding *finding);
/* It has no witness yet. To be freed. */
struct finding_entry entry_for(struct known_bugs *bugs, const struct finding *finding,
                               const struct constructs *needed);

#endif
