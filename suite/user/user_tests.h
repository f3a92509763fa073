/* Tests from the user's own files: kernels with a header, or one kernel file and one C file. What
 * is loaded stays for the life of the process. Any mistake ends the program, naming the file. */
#ifndef USER_TESTS_H
#define USER_TESTS_H

#include "suite/core/text.h"

#define USER_PREFIX "try/"

bool is_kernel_file(const char *name);
bool is_c_file(const char *name);

/* Compiles the C file among `files`, and returns the library; NULL if there is no C file. */
const char *user_tests_compile(struct string_list files);
/* Makes the files' tests the catalogue. With no files it does nothing. */
void user_tests_load(struct string_list files, const char *library);

#endif
