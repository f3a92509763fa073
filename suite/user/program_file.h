/* The user's kernel files. */
#ifndef USER_PROGRAM_FILE_H
#define USER_PROGRAM_FILE_H

#include "suite/base/files.h"

#define MAX_PROGRAM_BYTES (16 * MEBIBYTE)

/* The file as one program: each #include "..." of a file beside it, or of a built-in header, is
 * replaced by that file, and #line directives keep the user's own names and numbers. Ends the
 * program if a file cannot be read. To be freed. */
char *program_file_read(const char *path);
/* The part before the last slash, or ".". To be freed. */
char *directory_of(const char *path);

#endif
