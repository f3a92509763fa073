/* Memory that a driver cannot read past. A reproducer that needs this holds a copy, so it uses only
 * the C library. */
#ifndef BASE_PAGE_END_H
#define BASE_PAGE_END_H

#include <stddef.h>

/* Copies the bytes so that the next one cannot be read, where the system can arrange that. All
 * calls use one place, which stays. Returns NULL for more than 1 MiB. */
void *copy_to_page_end(const void *bytes, size_t size);

#endif
