/* An unnamed file that takes what a driver prints. */
#ifndef RUN_CAPTURE_H
#define RUN_CAPTURE_H

#include "suite/core/text.h"

int capture_open(void);
void capture_clear(int capture);
/* The last `limit` bytes, cleaned; NULL if there are none. To be freed. */
char *capture_read(int capture, size_t limit);

/* How much of it goes into a case's record. */
#define OUTPUT_IN_RECORD 4096

#endif
