/* Files that are mapped for reading, once for the whole process. Any thread may call these. */
#ifndef BASE_MAPPED_H
#define BASE_MAPPED_H

#include "suite/base/base.h"

/* Ends the program if the file cannot be mapped, or has fewer bytes. `is_new` may be NULL. */
const void *mapped_file(const char *path, size_t bytes, bool *is_new);
/* The absolute path of the file that begins at this address, or NULL. It lasts as the mapping does.
 */
const char *path_of_mapping(const void *address);

#endif
