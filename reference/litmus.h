/* Holds the outcomes of a litmus test, and of its twins, to a table that the memory model has made.
 */
#ifndef REFERENCE_LITMUS_H
#define REFERENCE_LITMUS_H

#include "reference/checker.h"
#include "reference/model/axiom.h"

/* The kind of a forbidden outcome is the axiom that it breaks. */
enum {
    OUTCOME_SERIAL = AXIOM_NONE, /* the threads give it when they run one after the other */
    OUTCOME_INTERLEAVED,
    OUTCOME_WEAK, /* no interleaving gives it */
};

/* A form is the test or a twin. The facts are "weakened", with the threads of each form; "values"
 * and "kinds", with a row for each outcome; "out_of_thin_air", with a bit for each form; and
 * "instances", for each round. In "seen", each round has each form in turn, and that has a row of
 * instances for each observed value. */
bool check_litmus(struct evidence *e);

#endif
