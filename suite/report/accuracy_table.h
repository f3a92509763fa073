/* The table of `clcheck accuracy`. */
#ifndef REPORT_ACCURACY_TABLE_H
#define REPORT_ACCURACY_TABLE_H

#include "suite/report/results.h"

/* Of each device; NULL if no row is of a sweep that ran. To be freed. */
char *accuracy_table(const struct results *results);
/* The rows of a device that are in its table, in order. The caller frees the list. */
const struct row **measured_rows(const struct column *column, size_t *count);

struct measured {
    const struct column *column;
    const struct row *row;
};
/* The same rows of one device, or with NULL of all: first those that fail, then those that were not
 * judged, the known failures, and the rest. The caller frees the list. */
struct measured *measured_failures_first(const struct results *results, const struct column *column,
                                         size_t *count);

enum {
    CELL_FUNCTION,
    CELL_TYPE,
    CELL_ULPS,
    CELL_BOUND,
    CELL_RESULT,
    CELL_TRIED,
    CELL_INPUT,
    ACCURACY_COLUMNS
};
extern const char *const accuracy_headings[ACCURACY_COLUMNS];
struct accuracy_line {
    char *cells[ACCURACY_COLUMNS];
};
/* Of a row that is in the table. */
struct accuracy_line accuracy_line(const struct row *row);
void accuracy_line_free(struct accuracy_line *line);

#endif
