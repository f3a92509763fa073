/* Tests from the user's own files: kernels with a header or with a reference in C, captures and
 * litmus tests. Any mistake ends the program, naming the file. */
#ifndef USER_USER_TESTS_H
#define USER_USER_TESTS_H

#include "suite/base/includes.h"
#include "suite/case/options.h"
#include "suite/case/provider.h"

struct user_file {
    char *path;
    char *folders; /* those of its tree that lead to it, each with a slash; empty outside a tree */
    char *reference; /* its C file, or NULL */
};

struct user_files {
    struct user_file *files;
    size_t count;
    struct string_list bare; /* kernel files of a tree that have neither a header nor a C file */
};

/* A zeroed one is empty. */
struct user_tests {
    struct catalogue catalogue;
    /* The rest is what the tests point to. */
    struct test *rows;
    json_t *names; /* as keys */
    struct header *headers;
    struct capture *captures;
    void **blocks;
    size_t block_count;
    struct user_files files;
    const char *folders; /* of the file that is being loaded, as names have them */
};

bool is_kernel_file(const char *name);
bool is_litmus_file(const char *name);
bool is_c_file(const char *name);

bool has_header(const char *kernel_file);
/* The file that holds the header of a kernel file. To be freed. */
char *header_path(const char *kernel_file);
/* Loads the tests of the files and the trees; with trees, the catalogue has the built-in tests too.
 * The options must outlive them. The supervisor compiles the C files, sets `libraries` for its
 * workers, and says what is missing from a capture. */
void user_tests_load(struct user_tests *u, struct case_options *options, bool is_supervisor);
void user_tests_free(struct user_tests *u);

/* ---- tree.c ---- */
struct user_files find_user_files(const struct case_options *options);
void user_files_free(struct user_files *all);
/* The first that is wanted, or NULL. */
const char *find_file(struct string_list files, bool (*is_wanted)(const char *name));

/* ---- reference_file.c ---- */
/* Into the directory, which it makes if that is NULL. Returns a hash of the file. */
uint64_t compile_reference(const char *c_file, const char **directory);
/* Up to a row with no name. `provider` is one block, which the caller must keep with the file. */
const struct test *reference_table(const struct user_file *file, const char *directory,
                                   struct provider **provider);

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
