/* Compiles a reproducer on the device's machine, and runs it as a worker would run. */
#ifndef REPRODUCE_VERIFY_H
#define REPRODUCE_VERIFY_H

#include "suite/plan/settings.h"

/* The exit status of a reproducer that saw nothing wrong, but could not have seen a race. */
#define REPRODUCER_NO_OVERLAP 3

/* Whether repro.c shows the failure. */
enum repro_outcome {
    REPRO_SHOWN,
    /* No C program can use OpenCL there, or it would hang a device that is not a CPU. */
    REPRO_UNTRIED,
    REPRO_FAILED,     /* it ran, and all was right */
    REPRO_NO_OVERLAP, /* it ran, but too little at the same time for its race to show */
    REPRO_BROKEN,     /* it does not compile, or cannot run on the device */
    REPRO_NO_MODULE,  /* the offline compiler makes none, so only kernel.cl is written */
};

/* With `in_place`, it runs in the working directory. `output` gets what it printed or why it was
 * not tried, to be freed. */
enum repro_outcome verify_reproducer(const char *text, const struct device *device,
                                     const struct settings *settings, bool in_place, char **output);

#endif
