/* Follows a run: it journals each result, and tells the user. */
#ifndef REPORT_REPORTER_H
#define REPORT_REPORTER_H

#include "suite/report/console.h"
#include "suite/report/journal.h"

struct reporter;

/* Takes the journal. If that holds an earlier part of the same run, the plan's tasks get its
 * progress; if it holds another run, the program ends. */
struct reporter *reporter_open(struct plan *plan, const struct settings *settings,
                               struct journal journal, struct console_options options);
struct listener reporter_listener(struct reporter *r);
/* Writes the reports, and returns the exit status. */
int reporter_close(struct reporter *r, bool complete);

#endif
