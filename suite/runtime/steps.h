/* Runs the steps of a case once, with its memory, queues and events. */
#ifndef RUNTIME_STEPS_H
#define RUNTIME_STEPS_H

#include "suite/runtime/programs.h"

void run_steps(const struct caller *c, struct context *context,
               const struct program_cache *programs, struct test_case *tc);

#endif
