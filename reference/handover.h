/* The algorithms of kernels/atomic/algorithms.cl, which hand data from group to group. */
#ifndef REFERENCE_HANDOVER_H
#define REFERENCE_HANDOVER_H

#include "reference/checker.h"

/* Each ticket went to a group. The others check this too. */
bool check_tickets(struct evidence *e);
/* A record that was seen is whole. */
bool check_published_records(struct evidence *e);
/* Each place before the head was popped once, and gave what was pushed there. */
bool check_work_queue(struct evidence *e);
/* Each key is in the table once, with the value of the one ticket that put it there. */
bool check_hash_table(struct evidence *e);

#endif
