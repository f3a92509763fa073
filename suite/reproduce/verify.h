/* Compiles a reproducer on the device's machine, and runs it as a worker would run. */
#ifndef REMOTE_PROOF_H
#define REMOTE_PROOF_H

#include "suite/case/device.h"
#include "suite/plan/settings.h"

/* The exit status of a reproducer that saw nothing wrong, but could not have seen a race. */
#define REPRODUCER_NO_OVERLAP 3

/* Whether repro.c shows the failure. */
enum proof {
    PROOF_SHOWN,
    /* No C program can use OpenCL there, or it would hang a device that is not a CPU. */
    PROOF_UNTRIED,
    PROOF_FAILED,     /* it ran, and all was right */
    PROOF_NO_OVERLAP, /* it ran, but too little at the same time for its race to show */
    PROOF_BROKEN,     /* it does not compile, or cannot run on the device */
    PROOF_NO_MODULE,  /* the offline compiler makes none, so only kernel.cl is written */
};

/* With `in_place`, it runs in the working directory. `output` gets what it printed or why it was
 * not tried, to be freed. */
enum proof prove_program(const char *text, const struct device *device,
                         const struct settings *settings, bool in_place, char **output);
/* For a relay. */
json_t *answer_proof(const json_t *order);

#endif
