/* A sequence as a test: its steps are the calls, and its right answers those of the model. */
#ifndef SEQUENCE_TEST_H
#define SEQUENCE_TEST_H

#include "reference/sequence.h"
#include "suite/case/clcheck.h"

struct sequence_test {
    struct sequence sequence; /* it must be valid */
    const char *source;
};

/* It borrows the parameters, and has no name yet. */
struct test sequence_row(const struct sequence_test *parameters);
/* With `trimmed`, of only the kernels that it launches; or else one of two, which a driver's cache
 * can keep. To be freed. */
char *sequence_source(const struct sequence *s, bool trimmed);

#endif
