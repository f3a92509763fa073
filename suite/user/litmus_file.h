/* The test of a .litmus file. */
#ifndef USER_LITMUS_FILE_H
#define USER_LITMUS_FILE_H

#include "suite/case/provider.h"

/* It lacks only a name. Ends the program on a mistake in the file. The row borrows the path, and
 * its `parameters` are one block that the caller must keep. */
struct test litmus_file_row(const char *path);

#endif
