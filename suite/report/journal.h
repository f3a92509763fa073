/* Writes results.jsonl, a line at a time. A write that fails ends the program. */
#ifndef REPORT_JOURNAL_H
#define REPORT_JOURNAL_H

#include "suite/run/plan.h"

#define RESULTS_FORMAT 1
#define RESULTS_FILE "results.jsonl"

struct journal {
    FILE *file; /* NULL: nothing is written */
    char *path;
    size_t statuses[STATUS_COUNT];
};

/* Refuses a directory that already holds results. */
void journal_check_directory(const char *directory);
struct journal journal_create(const char *directory, const struct plan *plan);
void journal_case(struct journal *j, const struct result *result);
void journal_notice(struct journal *j, const char *message, bool problem);
void journal_close(struct journal *j, bool complete);

#endif
