/* The OpenCL C of litmus tests, on top of kernels/litmus/harness.h. */
#ifndef LITMUS_KERNEL_H
#define LITMUS_KERNEL_H

#include "suite/base/text.h"
#include "suite/litmus/placement.h"

/* Tests that are built together. A zeroed one is empty. */
struct litmus_kernels {
    struct text text;
    enum litmus_scope widest;
};

/* The kernel holds the test and all its twins. */
void add_litmus_kernel(struct litmus_kernels *kernels, const struct litmus *p, const char *entry);
/* The whole program, with what the entries need of the harness. It takes the kernels. Observed
 * values are bytes, or with `wide` of type int. To be freed. */
char *finish_litmus_kernels(struct litmus_kernels *kernels, struct string_list entries, bool wide);

#endif
