/* junit.xml and report.html, both made from the results. */
#ifndef REPORT_REPORTS_H
#define REPORT_REPORTS_H

#include "suite/report/results.h"

/* Each is to be freed. */
char *junit_text(const struct results *results);
char *html_text(const struct results *results);

void write_reports(const char *directory, const struct results *results);
void write_reports_from_file(const char *directory);
/* The section that a test relies on, and its program, to be freed. Each may be NULL. */
const char *spec_of(const struct results *results, const char *test);
char *source_of(const struct results *results, const char *test);

#endif
