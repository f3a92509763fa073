/* Whole files and directories. Each function ends the program, naming the file, if it fails. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "suite/base/text.h"

#define MEBIBYTE ((size_t)1 << 20)

/* Reads at most `limit` bytes, a whole number of mebibytes, and refuses a longer file. */
struct text read_file(const char *path, size_t limit);
/* The same, but returns what is wrong, to be freed, or else NULL. */
char *try_read_file(const char *path, size_t limit, struct text *text);
/* As read_file, for a file that must be text: refuses UTF-16 and NUL bytes. To be freed. */
char *read_text_file(const char *path, size_t limit);
void write_file(const char *directory, const char *name, const void *bytes, size_t length);
/* The same, but a reader sees either all of the new file or what was there before. */
void replace_file(const char *directory, const char *name, const char *text);
/* Ends the program if the directory has an entry of that name. */
void refuse_to_overwrite(const char *directory, const char *name);
/* The path itself; or for a pipe, which can be read only once, that of a temporary copy. To be
 * freed. */
char *rereadable_path(const char *path);
/* Until it is closed. Returns false if another process has claimed it. */
bool claim_file(FILE *file);
void flush_file(FILE *file, const char *path);
void close_file(FILE *file, const char *path);
/* What follows the last slash. */
const char *base_name(const char *path);
/* Such as ".cl", in any letter case. */
bool has_extension(const char *name, const char *extension);
/* The path of `name`, taken from the directory of `file`. To be freed. */
char *path_beside(const char *file, const char *name);
/* DIRECTORY/NAME, or with a number after it if that is taken. To be freed. */
char *unused_path(const char *directory, const char *name);
/* Calls `visit` with each regular file under the directory, and with its name from there on. */
void visit_files(const char *directory,
                 void (*visit)(const char *path, const char *name, void *data), void *data);
/* Like mkdir -p. */
void make_directory(const char *path);
/* A new, empty directory under TMPDIR. It lasts until it is removed, as `fatal` does too. */
const char *make_temporary_directory(void);
/* NULL stands for all. */
void remove_temporary_directory(const char *path);
void remove_temporary_directories(void);
/* For a copy of the process, which must leave those of its parent alone. */
void forget_temporary_directories(void);

/* From the working directory. To be freed. */
char *absolute_path(const char *path);
/* A descriptor, for `enter_directory`. */
int open_directory(const char *path);
void enter_directory(int directory);

/* ---- watch.c ---- */
/* Only before there are threads. NULL is ignored. */
void watch_file(const char *path);
/* Ends the program if one has changed. */
void require_files_unchanged(void);

#endif
