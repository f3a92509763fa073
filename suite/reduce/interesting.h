/* The interestingness test: whether a changed kernel still shows a failure, and is still valid. It
 * must be clean under Oclgrind and the compiler's warnings, be allowed Oclgrind's outputs by the
 * other device, and fail twice on the tested device as the original does. */
#ifndef REDUCE_INTERESTING_H
#define REDUCE_INTERESTING_H

#include "suite/reduce/failure.h"

/* What a candidate may have only if the kernel that it is made from has it too. */
enum exemption {
    EXEMPT_EQUAL_WRITES = 1,     /* items race to store the same value */
    EXEMPT_UNCHECKED_VALUES = 2, /* Oclgrind's check for uninitialised values fails on it */
    EXEMPT_OPEN_VALUES = 4,      /* an output comes from what is not set, or out of range */
    ALL_EXEMPTIONS = 7
};

struct criteria {
    unsigned exemptions;
    uint64_t warnings; /* those that a candidate must not get, as `warnings_absent_from` has them */
    double seconds;    /* for its launch on Oclgrind */
};

struct assessment {
    char *refusal;    /* NULL if the candidate is interesting */
    bool is_disputed; /* it is refused because Oclgrind does not side with the other device */
    /* The rest is set only if it is. */
    struct test_case *answered; /* a view of the candidate, with the right answers */
    struct result result;
    unsigned exemptions;
    double seconds; /* that it took on Oclgrind */
};

/* It owns the workers that run the test. Only one thread may use it. */
struct tester;

/* All three must outlive it. The settings have an Oclgrind. */
struct tester *tester_open(const struct device *device, const struct settings *settings,
                           const struct failure *original);
void tester_close(struct tester *t);
/* The warnings of undefined behaviour, and of what is not standard, that the case does not get.
 * Adds the names of the others to `tolerated`. */
uint64_t warnings_absent_from(struct tester *t, const struct test_case *c, struct text *tolerated);
/* For each buffer, whether the tested device gets it wrong; where that cannot be seen, whether it
 * is judged. `open` is the original with open outputs. To be freed. */
bool *find_wrong_buffers(struct tester *t, const struct test_case *original,
                         const struct test_case *open);
/* All buffers of the candidate are open outputs. */
struct assessment test_candidate(struct tester *t, const struct test_case *candidate,
                                 struct criteria criteria);
void assessment_free(struct assessment *assessment);

#endif
