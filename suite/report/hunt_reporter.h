/* Follows a hunt: it journals each kernel's result, and tells the user. */
#ifndef REPORT_HUNT_REPORTER_H
#define REPORT_HUNT_REPORTER_H

#include "suite/fuzz/hunt.h"
#include "suite/report/journal.h"

struct hunt_reporter;

/* Takes the journal. Gives the hunt its past, which lasts as long as the reporter, and takes the
 * time of that from its own. */
struct hunt_reporter *hunt_reporter_open(struct hunt *hunt, struct journal journal);
struct hunt_listener hunt_reporter_listener(struct hunt_reporter *r);
/* Returns the exit status. */
int hunt_reporter_close(struct hunt_reporter *r, bool complete);

#endif
