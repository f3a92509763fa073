/* A known-failures file for a run's results. */
#ifndef REPORT_BASELINE_H
#define REPORT_BASELINE_H

#include "suite/base/base.h"

/* Prints it. Returns whether the run was complete. */
bool print_baseline(const char *directory);

#endif
