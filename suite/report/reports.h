/* junit.xml, report.html and summary.md, all made from the results. */
#ifndef REPORT_REPORTS_H
#define REPORT_REPORTS_H

#include "suite/report/groups.h"

/* Each is to be freed. */
char *junit_text(const struct results *results);
char *html_text(const struct results *results);
char *summary_text(const struct results *results);

/* What the script of report.html is given. */
json_t *page_data(const struct results *results, const struct failure_groups *groups);
/* These are in accuracy_html.c. The first adds nothing unless there are sweeps. */
void add_accuracy_section(struct text *html, const struct results *results);
/* NULL if nothing was measured. */
json_t *accuracy_plot_data(const struct row *row);
/* Those at which the positive bins begin. */
json_t *accuracy_plot_exponents(void);

void refuse_to_overwrite_reports(const char *directory);
void write_reports(const char *directory, const struct results *results);

/* The section that a test relies on, and a row's program, to be freed. Each may be NULL. */
const char *spec_of(const struct results *results, const char *test);
char *source_of(const struct results *results, const struct row *row);
/* A tick or a cross. */
const char *sign_of(bool good);
/* The verdict in a sign and a few words. To be freed. */
char *headline_of(const struct results *results, const struct failure_groups *groups);

/* Whether a device did all as expected; `word` gets that in words. */
bool stands_well(const struct totals *totals, const char **word);
/* How many tests passed with no power; NULL if none did. To be freed. */
char *power_sentence(const struct results *results);
/* From each reason to its number of cases: of those that were not judged, or of the other skips. */
json_t *skip_reasons(const struct results *results, bool unjudged);
const char *commonest_reason(json_t *reasons);
/* How many cases of a hunt, or launches of a captured program, were checked; NULL if it has
 * neither. To be freed.
 */
char *checked_sentence(const struct column *column);
/* For HTML and XML. It takes only %s, %zu and %.3f. Each string stays text, also within a quoted
 * attribute, and NULL adds nothing. */
PRINTF_LIKE(2) void add_markup(struct text *text, const char *format, ...);
/* NULL gives an empty one. To be freed. */
char *first_line_of(const char *message);

#endif
