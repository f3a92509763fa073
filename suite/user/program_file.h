/* The user's kernel files. Each function ends the program if a file cannot be read. */
#ifndef USER_PROGRAM_FILE_H
#define USER_PROGRAM_FILE_H

#include "suite/base/includes.h"

bool is_spirv_file(const char *name);
/* The file as one program, with the files and the built-in headers that it includes. For SPIR-V it
 * is a comment that stands for the module. `options` may be NULL. To be freed. */
char *program_file_read(const char *path, const char *options);
/* The SPIR-V of such a file; for any other, its `data` is NULL. To be freed. */
struct text program_file_module(const char *path);

#endif
