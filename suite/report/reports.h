/* junit.xml and report.html, both made from the results. */
#ifndef REPORT_REPORTS_H
#define REPORT_REPORTS_H

#include "suite/report/results.h"

/* Each is to be freed. */
char *junit_text(const struct results *results);
char *html_text(const struct results *results);

void write_reports(const char *directory, const struct results *results);
void write_reports_from_file(const char *directory);
/* The section that a test of this name relies on; NULL if this release has no such test. */
const char *spec_of(const char *test);

#endif
