/* Joins the results of shards or machines. */
#ifndef REPORT_MERGE_H
#define REPORT_MERGE_H

#include "suite/report/results.h"

/* Writes the joined results and their reports into `out`, and returns them. What is missing or
 * doubled becomes a notice that is a problem. */
struct results merge_results(struct string_list directories, const char *out);

#endif
