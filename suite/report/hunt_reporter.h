/* Follows a hunt: it journals each kernel's result, writes each finding's files, and tells the
 * user. */
#ifndef REPORT_HUNT_REPORTER_H
#define REPORT_HUNT_REPORTER_H

#include "suite/report/journal.h"
#include "suite/run/hunt.h"

#define FINDING_FILE "finding.cl"

/* Takes the journal. Nothing is written if `out` is NULL. Returns the exit status. */
int report_hunt(const struct hunt *hunt, struct journal journal, const char *out);

#endif
