/* Tests from the user's own files: kernels with a header, captures and litmus tests, or one kernel
 * file and one C file. What is loaded stays for the life of the process. Any mistake ends the
 * program, naming the file. */
#ifndef USER_USER_TESTS_H
#define USER_USER_TESTS_H

#include "suite/case/options.h"
#include "suite/case/provider.h"

bool is_kernel_file(const char *name);
bool is_litmus_file(const char *name);
bool is_c_file(const char *name);

/* Compiles the C file among `files`, and returns the library; NULL if there is no C file. */
const char *user_tests_compile(struct string_list files);
/* NULL if each kernel file has its header, or if a C file stands in for that. */
const char *first_file_without_header(struct string_list files);
/* The file that holds the header of a kernel file. To be freed. */
char *header_path(const char *kernel_file);
/* Loads the tests of the files, once in a process. The options must last. With `aloud`, it says
 * what is missing from a capture. */
const struct catalogue *user_catalogue(const struct case_options *options, bool aloud);

#endif
