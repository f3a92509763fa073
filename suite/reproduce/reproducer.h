/* A case, printed as a C program that needs only OpenCL. The runtime lists its calls; this adds the
 * case's data, its needs, its oracle, and the helpers of repro.c.in that it uses. */
#ifndef REPRODUCE_REPRODUCER_H
#define REPRODUCE_REPRODUCER_H

#include "suite/case/case.h"
#include "suite/result/result.h"

struct reproducer {
    struct test_case *c;        /* with its modules */
    struct test_case **earlier; /* likewise: they run before it, and are not judged */
    size_t earlier_count;
    const struct device *device;
    const struct result *result; /* the failure to show, or a pass for a program that judges all */
    unsigned repeats;            /* above 1 for a failure that comes and goes, or comes late */
    unsigned seconds;            /* after which a try counts as a hang */
};

/* To be freed. */
char *reproducer_text(const struct reproducer *r);

/* ---- header_file.c ---- */
/* It can state one launch of one unit, with whole buffers and images that have expected values. */
bool header_can_state(const struct test_case *c);
/* To be freed. */
char *header_file_text(const struct test_case *c, const char *source, const char *options);

#endif
