/* Tests from the user's own files: kernels with a header, captures and litmus tests, or one kernel
 * file and one C file. Any mistake ends the
 * program, naming the file. */
#ifndef USER_USER_TESTS_H
#define USER_USER_TESTS_H

#include "suite/base/includes.h"
#include "suite/case/options.h"
#include "suite/case/provider.h"

/* A zeroed one is empty. */
struct user_tests {
    struct catalogue catalogue;
    /* The rest is what the tests point to. */
    struct test *rows;
    json_t *names; /* as keys */
    struct header *headers;
    struct capture *captures;
    void **blocks;
    size_t file_count, block_count;
};

bool is_kernel_file(const char *name);
bool is_litmus_file(const char *name);
bool is_c_file(const char *name);

/* Compiles the C file among `files`, and returns the library; NULL if there is no C file. Its name
 * lasts as long as `u`. */
const char *user_tests_compile(struct user_tests *u, struct string_list files);
/* NULL if each kernel file has its header, or if a C file stands in for that. */
const char *first_file_without_header(struct string_list files);
/* The file that holds the header of a kernel file. To be freed. */
char *header_path(const char *kernel_file);
/* Loads the tests of the files. The options must outlive them. With `aloud`, it says
 * what is missing from a capture. */
void user_tests_load(struct user_tests *u, const struct case_options *options, bool aloud);
void user_tests_free(struct user_tests *u);

/* ---- litmus_file.c ---- */
/* It lacks only a name. Ends the program on a mistake in the file. The row borrows the path, and
 * its `parameters` are one block that the caller must keep. */
struct test litmus_file_row(const char *path);

/* ---- program_file.c ---- */
/* The user's kernel files. Each function ends the program if a file cannot be read. */
bool is_spirv_file(const char *name);
/* The file as one program, with the files and the built-in headers that it includes. For SPIR-V it
 * is a comment that stands for the module. `options` may be NULL. To be freed. */
char *program_file_read(const char *path, const char *options);
/* The SPIR-V of such a file; for any other, its `data` is NULL. To be freed. */
struct text program_file_module(const char *path);

#endif
