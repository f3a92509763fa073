/* The files that are embedded in the program, and programs put together from them. */
#ifndef CORE_SOURCE_H
#define CORE_SOURCE_H

#include "suite/core/text.h"

struct embedded_file {
    const char *path; /* from the top of the source tree; NULL ends the table */
    const unsigned char *text;
};

extern const struct embedded_file embedded_files[];

/* NULL if there is no such file. */
const char *embedded_text(const char *path);

/* The file, with each #include "..." of an embedded file replaced by that file, once. A header
 * under reference/ brings its .c file along. Includes are sought beside the file, then in kernels/,
 * then from the top. To be freed. */
char *source_assemble(const char *path);
char *source_assemble_text(const char *text);

/* The source without the functions and macros that `entries` do not reach. To be freed. */
char *source_only(const char *source, const char *const *entries, size_t count);

#endif
