/* Follows a hunt: it journals each kernel's result, and tells the user. */
#ifndef REPORT_HUNT_REPORTER_H
#define REPORT_HUNT_REPORTER_H

#include "suite/diagnose/hunt.h"
#include "suite/report/journal.h"

/* Takes the journal. Returns the exit status. */
int report_hunt(const struct hunt *hunt, struct journal journal);

#endif
