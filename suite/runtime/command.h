/* A command of a queue, and the statuses that its call may return. */
#ifndef RUNTIME_COMMAND_H
#define RUNTIME_COMMAND_H

#include "suite/runtime/call.h"

struct command {
    struct operand queue, count, waits, event; /* with which its call begins and ends */
    const struct step *step;
    size_t step_number;
    size_t kernel_limit;     /* of a launch: CL_KERNEL_WORK_GROUP_SIZE */
    struct operand blocking; /* for a call that can */
};

/* Calls the function with the queue, these operands and the events. */
#define ENQUEUE(c, k, function, ...)                                                               \
    enqueue(c, k, OF(function, (k).queue, __VA_ARGS__, (k).count, (k).waits, (k).event))
void enqueue(const struct caller *c, struct command k, struct call call);

#endif
