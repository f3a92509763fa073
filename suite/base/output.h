/* An unnamed file that takes what a driver or another program prints. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "suite/base/text.h"

int output_open(void);
void output_clear(int file);
size_t output_size(int file);
/* Gives back the memory of all but the last OUTPUT_KEPT bytes. The size stays. */
void output_trim(int file);
/* The last `limit` bytes, cleaned; NULL if there are none. To be freed. */
char *output_read(int file, size_t limit);

/* How much of it goes into a case's record. */
#define OUTPUT_IN_RECORD 4096
/* How much of it can be read. */
#define OUTPUT_KEPT ((size_t)4 << 20)

#endif
