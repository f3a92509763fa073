/* A header to start from, for a kernel file that has none. */
#ifndef CLI_DRAFT_HEADER_H
#define CLI_DRAFT_HEADER_H

#include "suite/plan/settings.h"

/* It asks the first selected device that can build the file. Returns NULL if none can, and then
 * says why. Both are to be freed. */
char *draft_header(const struct settings *settings, const char *file, char **problem);

#endif
