/* REPORT.md: a failure, as a vendor wants to read it. */
#ifndef REPRODUCE_BUG_REPORT_H
#define REPRODUCE_BUG_REPORT_H

#include "suite/reproduce/experiments.h"

struct bug_report {
    const struct test_case *c;
    const struct device *device;
    const struct failure *failure;
    const char *source;
    const char *replay;    /* of the case before it was shrunk */
    const char *reduction; /* as in the bundle */
    const struct experiments *experiments;
    const char *output; /* of repro.c; NULL if it was not tried */
};

/* To be freed. */
char *bug_report_text(const struct bug_report *b);

#endif
