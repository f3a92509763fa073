/* Programs, put together from the embedded files and cut down to what a case uses. */
#ifndef CASE_SOURCE_H
#define CASE_SOURCE_H

#include "suite/base/embedded.h"
#include "suite/base/scanner.h"

/* NULL if there is no such file. */
const char *embedded_text(const char *path);

/* The file, with each #include "..." of an embedded file replaced by that file, once. A header
 * under reference/ brings its .c file along. Includes are sought beside the file, then in kernels/,
 * then from the top. To be freed. */
char *source_assemble(const char *path);
char *source_assemble_text(const char *text);

/* The source without the functions, macros and tables that `entries` do not reach. To be freed. */
char *source_only(const char *source, const char *const *entries, size_t count);
/* What `make` gives for a built-in file and these kernels. Every case asks, and there are only so
 * many programs, so it is called once for each. To be freed. */
char *source_remembered(const char *file, struct string_list kernels,
                        char *(*make)(const char *file, struct string_list kernels));
/* A comment that stands for a module whose source is not known. To be freed. */
char *source_for_module(const char *form, const struct text *module);
/* Outside comments and literals. */
bool source_has_name(const char *source, const char *name);

#endif
