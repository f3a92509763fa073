/* What the script of report.html is given. */
#ifndef REPORT_PAGE_DATA_H
#define REPORT_PAGE_DATA_H

#include "suite/report/groups.h"

json_t *page_data(const struct results *results, const struct failure_groups *groups);

#endif
