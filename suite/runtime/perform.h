/* Makes a call of call.h for real. */
#ifndef RUNTIME_PERFORM_H
#define RUNTIME_PERFORM_H

#include "suite/runtime/call.h"

/* For a function that creates something, and for any other. */
void *create_by(struct call call, cl_int *code);
cl_int perform(struct call call);

#endif
