/* Standard output, as text or as TAP. On a terminal, a progress line stands in for the tests that
 * have nothing to say. */
#ifndef REPORT_CONSOLE_H
#define REPORT_CONSOLE_H

#include "suite/case/tally.h"

enum format { FORMAT_TEXT, FORMAT_TAP };

struct console {
    enum format format;
    bool terminal, progress_shown;
    bool brief;     /* only unexpected failures get a line */
    size_t earlier; /* cases that were run before this process */
    size_t planned, cases, tests, verdicts[VERDICT_COUNT], problems;
    double start, last_progress;
    json_t *skips; /* reason to count */
};

struct console console_open(enum format format, size_t planned_cases);
/* Lines for the reader: comments in TAP. */
PRINTF_LIKE(2) void console_say(struct console *c, const char *format, ...);
void console_devices(struct console *c, const struct device *devices, size_t count);
/* On a terminal, a line that the next one replaces. */
void console_progress(struct console *c, const char *line);
void console_case(struct console *c, const struct result *result);
/* For cases that were run earlier. */
void console_count(struct console *c, const struct tally *tally);
void console_test(struct console *c, const struct tally *tally, const struct device *device,
                  const char *spec);
/* A `problem` is a failed test in TAP. */
void console_notice(struct console *c, const char *message, bool problem);
/* Prints the summary, and returns the exit status. */
int console_close(struct console *c, bool complete);

#endif
