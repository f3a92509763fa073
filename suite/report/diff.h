/* What changed between two runs. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "suite/report/results.h"

/* Prints the differences. Returns whether there is a regression or a loss. */
bool print_diff(const struct results *old, const struct results *new);

#endif
