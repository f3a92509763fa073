/* The table of `clcheck accuracy`. */
#ifndef REPORT_ACCURACY_TABLE_H
#define REPORT_ACCURACY_TABLE_H

#include "suite/report/results.h"

/* Of each device; NULL if no row is of a sweep that ran. To be freed. */
char *accuracy_table(const struct results *results);
/* The rows of a device that are in its table, in order. The caller frees the list. */
const struct row **measured_rows(const struct column *column, size_t *count);

enum { ACCURACY_COLUMNS = 7 };
extern const char *const accuracy_headings[ACCURACY_COLUMNS];
/* Each is to be freed. */
void accuracy_cells(const struct row *row, char *cells[ACCURACY_COLUMNS]);

#endif
