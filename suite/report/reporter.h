/* Follows a run or a hunt: it journals each result, and tells the user. */
#ifndef REPORT_REPORTER_H
#define REPORT_REPORTER_H

#include "suite/fuzz/hunt.h"
#include "suite/report/console.h"
#include "suite/report/journal.h"

struct reporter;

/* Takes the journal. If that holds an earlier part of the same run, the plan's tasks get its
 * progress; if it holds another run, the program ends. */
struct reporter *reporter_open(struct plan *plan, const struct settings *settings,
                               struct journal journal, struct console_options options);
/* The same. It gives the hunt its targets, and takes the time that it has had from its own. */
struct reporter *reporter_open_for_hunt(struct hunt *hunt, struct journal journal);
struct listener reporter_listener(struct reporter *r);
/* Writes the reports, and returns the exit status. */
int reporter_close(struct reporter *r, bool complete);

#endif
