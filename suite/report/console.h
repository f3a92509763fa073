/* Standard output, as text or as TAP. */
#ifndef REPORT_CONSOLE_H
#define REPORT_CONSOLE_H

#include "suite/report/results.h"

enum format { FORMAT_TEXT, FORMAT_TAP, FORMAT_MARKDOWN };

struct console_options {
    enum format format;
    bool quiet, verbose; /* with neither, it is quiet on a terminal */
    double seconds;      /* after which the run ends, with cases left or not; 0 for never */
};

struct console {
    enum format format;
    bool terminal, progress_shown;
    bool quiet;     /* only what is unexpected is shown, and each likely cause in full only once */
    bool brief;     /* every unexpected failure is shown in full, and nothing else */
    size_t earlier; /* cases that were run before this process */
    size_t planned, cases, failed, tests, notices;
    double start, seconds, last_progress;
    json_t *shown; /* from a device and a likely cause to the test that was shown with it */
};

struct console console_open(struct console_options options, size_t planned_cases);
/* Lines for the reader: comments in TAP. */
PRINTF_LIKE(2) void console_say(struct console *c, const char *format, ...);
void console_devices(struct console *c, const struct results *results);
/* On a terminal, a line that the next one replaces. */
void console_progress(struct console *c, const char *line);
void console_case(struct console *c, const struct result *result);
void console_test(struct console *c, const struct row *row, const struct column *column,
                  const char *spec);
/* A `problem` is a failed test in TAP. */
void console_notice(struct console *c, const char *message, bool problem);
/* The table of any sweeps. */
void console_accuracy(struct console *c, const struct results *results);
/* Lists the reasons for skips, and for cases that were not judged. */
void console_skips(struct console *c, const struct results *results);
/* Lists the groups of failures, except for a hunt. `directory` has the results, or is NULL. */
void console_groups(struct console *c, const struct results *results, const char *directory);
/* Prints the totals, and returns the exit status. */
int console_close(struct console *c, const struct results *results);

#endif
