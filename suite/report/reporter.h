/* Follows a run: it journals each result, and tells the user. */
#ifndef REPORT_REPORTER_H
#define REPORT_REPORTER_H

#include "suite/report/console.h"
#include "suite/report/journal.h"

struct reporter {
    const struct plan *plan;
    struct console console;
    struct journal journal;
    struct tally *tallies; /* one a task, empty unless it is running */
};

/* Takes the journal. If that holds an earlier part of the same run, the plan's tasks get its
 * progress; if it holds another run, the program ends. */
struct reporter reporter_open(struct plan *plan, const struct settings *settings,
                              struct journal journal, enum format format);
struct listener reporter_listener(struct reporter *r);
/* Returns the exit status. */
int reporter_close(struct reporter *r, bool complete);

#endif
