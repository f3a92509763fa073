/* Whether a changed kernel still shows a failure, and is still valid. It must be clean under
 * Oclgrind and the compiler's warnings, give Oclgrind's outputs on the other device too, and fail
 * twice on the tested device as the original does. */
#ifndef REDUCE_INTERESTING_H
#define REDUCE_INTERESTING_H

#include "suite/reduce/failure.h"

/* What a candidate may have only if the kernel that it is made from has it too. */
enum flaw {
    FLAW_EQUAL_WRITES = 1, /* items race to store the same value */
    FLAW_UNFOLLOWED = 2,   /* Oclgrind's check for uninitialised values fails on it */
    ALL_FLAWS = 3
};

struct standard {
    unsigned flaws;
    uint64_t warnings; /* those that a candidate must not get, as `warnings_absent_from` has them */
    double seconds;    /* for its launch on Oclgrind */
};

struct assayed {
    char *refusal; /* NULL if it counts */
    /* The rest is set only if it does. */
    struct test_case *answered; /* a view of the candidate, with the right answers */
    struct result result;
    unsigned flaws;
    double seconds; /* that it took on Oclgrind */
};

/* Its workers serve one thread. */
struct assay;

/* All three must outlive it. The settings have an Oclgrind. */
struct assay *assay_open(const struct device *device, const struct settings *settings,
                         const struct failure *original);
void assay_close(struct assay *a);
/* The warnings of undefined behaviour, and of what is not standard, that the case does not get.
 * Adds the names of the others to `tolerated`. */
uint64_t warnings_absent_from(struct assay *a, const struct test_case *c, struct text *tolerated);
/* For each buffer, whether the tested device gets it wrong; where that cannot be seen, whether it
 * is judged. `open` is the original with open outputs. To be freed. */
bool *find_wrong_buffers(struct assay *a, const struct test_case *original,
                         const struct test_case *open);
/* All buffers of the candidate are open outputs. */
struct assayed assay_try(struct assay *a, const struct test_case *candidate,
                         struct standard standard);
void assayed_free(struct assayed *assayed);

#endif
