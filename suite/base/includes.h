/* A program's source, made whole with the files that it includes. */
#ifndef BASE_INCLUDES_H
#define BASE_INCLUDES_H

#include "suite/base/files.h"

#define MAX_PROGRAM_BYTES (16 * MEBIBYTE)

/* Both are to be freed, and are NULL if there is no such file. */
struct included {
    char *path, *text;
};

/* `from` is the path of the file that has the directive. */
typedef struct included include_finder(void *data, const char *from, const char *name);

/* Replaces each #include that the finder knows by its file, also where a macro of the text or of
 * the build options names it. #line directives keep the names and numbers of all files. Returns
 * NULL if a limit is passed, and says which. Both are to be freed. */
char *inline_includes(const char *path, const char *text, const char *options, include_finder *find,
                      void *data, char **problem);

/* For the suite's own files. It appends to `program`, adds no #line, and a limit is fatal. */
void inline_own_includes(struct text *program, const char *path, const char *text,
                         include_finder *find, void *data);

/* Reads the file from beside `from`, or else from the working directory, or else from a directory
 * that an -I of the options names. */
struct included find_included_file(const char *from, const char *name, const char *options);
/* Only the last of these. */
struct included find_in_include_directories(const char *name, const char *options);

/* Cuts the next build option out of *cursor, in place. Double quotes join words, and stay. A -D or
 * an -I comes with its value. Returns NULL at the end. */
char *next_build_option(char **cursor);
/* NAME or NAME=VALUE of a -D, without the quotes that only join words; else NULL. To be freed. */
char *option_definition(const char *option);
/* Without those that begin with one of the blank-separated prefixes. To be freed. */
char *options_without(const char *options, const char *prefixes);

#endif
