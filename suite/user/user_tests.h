/* Tests from the user's own files: kernels with a header and litmus tests, or one kernel file and
 * one C file. What is loaded stays for the life of the process. Any mistake ends the program,
 * naming the file. */
#ifndef USER_USER_TESTS_H
#define USER_USER_TESTS_H

#include "suite/case/options.h"
#include "suite/case/provider.h"

#define USER_PREFIX "try/"

bool is_kernel_file(const char *name);
bool is_litmus_file(const char *name);
bool is_c_file(const char *name);

/* Compiles the C file among `files`, and returns the library; NULL if there is no C file. */
const char *user_tests_compile(struct string_list files);
/* Loads the tests of the files, once in a process. */
const struct catalogue *user_catalogue(const struct case_options *options);

#endif
