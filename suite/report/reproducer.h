/* A description, printed as a C program that needs only OpenCL. */
#ifndef REPORT_REPRODUCER_H
#define REPORT_REPRODUCER_H

#include "suite/core/description.h"
#include "suite/core/device.h"

struct reproducer {
    const struct description *description;
    const struct device *device;
    const struct result *result;
    const char *source, *options;
    unsigned repeats; /* above 1 for a failure that comes and goes */
    unsigned seconds; /* after which it counts as a hang */
};

/* To be freed. */
char *reproducer_text(const struct reproducer *r);

#endif
