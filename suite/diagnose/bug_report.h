/* REPORT.md: a failure, as a vendor wants to read it. */
#ifndef DIAGNOSE_BUG_REPORT_H
#define DIAGNOSE_BUG_REPORT_H

#include "suite/case/tally.h"
#include "suite/diagnose/reproducer.h"

struct other_device {
    const struct device *device;
    struct result result;
};

struct bug_report {
    const struct reproducer *reproducer;
    const char *source;
    const char *replay; /* of the case before it was shrunk */
    unsigned failed, tries;
    const struct tally *sizes; /* the same test at other local sizes */
    const struct result *unoptimised, *from_source;
    const struct other_device *others;
    size_t other_count;
    const char *output; /* of repro.c; NULL if it was not tried */
};

/* To be freed. */
char *bug_report_text(const struct bug_report *b);

#endif
