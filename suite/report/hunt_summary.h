/* What a hunt has checked, and the failures that it has excused. */
#ifndef REPORT_HUNT_SUMMARY_H
#define REPORT_HUNT_SUMMARY_H

#include "suite/report/results.h"

/* Each string is to be freed. */

/* How many cases were fully checked, and what kept the others from that. */
char *hunt_sentence(const struct column *column);
/* Lines for each likely cause of the excused failures, the commonest first; NULL for none. */
char *excused_causes(const struct column *column);

#endif
