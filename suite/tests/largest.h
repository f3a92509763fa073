/* For the tests of launch/largest.cl, which share one build. */
#ifndef TESTS_LARGEST_H
#define TESTS_LARGEST_H

#include "suite/tests/families.h"

struct largest {
    size_t parameter_words, local_words;
};

/* The arguments leave room for one pointer. A quarter of local memory is left to the driver. Past
 * 32 KiB of the one and 128 KiB of the other, a case only takes longer. */
static inline struct largest build_at_limits(struct trial *t)
{
    struct largest l = { MIN(trial_limit(t, TRIAL_PARAMETER_BYTES), 32768) / 16 * 4 - 4,
                         MIN(trial_limit(t, TRIAL_LOCAL_BYTES) / 4 * 3, 131072) / 4 };
    char *options = trial_memory(t, 80, 1);

    snprintf(options, 80, "-D PARAMETER_WORDS=%zu -D LOCAL_WORDS=%zu", l.parameter_words,
             l.local_words);
    trial_set_unit(t, 0, (struct trial_unit){ .options = options });
    return l;
}

#endif
