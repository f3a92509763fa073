/* Finds the files that hold the user's tests: those of the command line, and those under --tests.
 */
#include "suite/user/user_tests.h"

#include "suite/user/capture_file.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* A link may lead in a circle. */
#define DEEPEST_TREE 32

const char *find_file(struct string_list files, bool (*is_wanted)(const char *name))
{
    for (size_t i = 0; i < files.count; i++)
        if (is_wanted(files.strings[i]))
            return files.strings[i];
    return NULL;
}

static void add_file(struct user_files *all, const char *path, const char *folders,
                     const char *reference)
{
    APPEND(all->files, all->count,
           (struct user_file){ copy_string(path), copy_string(folders), copy_string(reference) });
}

static int is_visible(const struct dirent *entry)
{
    return *entry->d_name != '.';
}

/* Every process must find the same order, whatever its locale. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* NULL unless the kernel file has a C file of its name beside it. To be freed. */
static char *reference_of(const char *path)
{
    char *reference = format_string("%.*s.c", (int)(strrchr(path, '.') - path), path);

    if (access(reference, F_OK) == 0)
        return reference;
    free(reference);
    return NULL;
}

/* Of what `repro` has written in this directory, only this is a test. NULL for another directory.
 * To be freed. */
static char *test_of_reproducer(const char *directory)
{
    char *program AUTO_FREE = format_string("%s/repro.c", directory),
                  *report AUTO_FREE = format_string("%s/REPORT.md", directory);

    if (access(program, F_OK) != 0 || access(report, F_OK) != 0)
        return NULL;
    FOR_EACH_WORD(name, "test.cl test.litmus") {
        char *test = format_string("%s/%s", directory, name);

        if (access(test, F_OK) == 0)
            return test;
        free(test);
    }
    fatal("--tests: 'repro' has left no test.cl in %s, since the kernel is in doubt or a header "
          "cannot state its launch; move that directory out",
          directory);
}

/* `folders` is the path from the top of the tree, with the tree's own name. */
static void walk(struct user_files *all, const char *path, const char *folders, unsigned depth)
{
    struct stat status;
    struct dirent **entries AUTO_FREE = NULL;

    if (stat(path, &status) != 0)
        fatal("--tests: cannot read %s: %s", path, strerror(errno));
    if (!depth && !S_ISDIR(status.st_mode))
        fatal("--tests: %s is not a directory", path);
    if (!S_ISDIR(status.st_mode) || is_capture(path)) {
        char *reference AUTO_FREE =
            is_kernel_file(path) && !is_capture(path) ? reference_of(path) : NULL;

        if (reference || is_capture(path) || is_litmus_file(path) ||
            (is_kernel_file(path) && has_header(path)))
            add_file(all, path, folders, reference);
        else if (is_kernel_file(path))
            APPEND(all->bare.strings, all->bare.count, copy_string(path));
        return;
    }
    const int count = scandir(path, &entries, is_visible, compare_entries);
    if (count < 0 || depth == DEEPEST_TREE)
        fatal("--tests: cannot read %s: %s", path,
              count < 0 ? strerror(errno) : "the limit is 32 directories deep");

    char *real AUTO_FREE = depth ? NULL : realpath(path, NULL),
               *own AUTO_FREE = format_string("%s%s/", folders, base_name(real ? real : path)),
               *only AUTO_FREE = test_of_reproducer(path);
    for (int i = 0; i < count; i++) {
        char *inside AUTO_FREE =
            format_string("%s%s%s", path, ends_with(path, "/") ? "" : "/", entries[i]->d_name);

        if (!only || same_string(entries[i]->d_name, base_name(only)))
            walk(all, inside, own, depth + 1);
        free(entries[i]);
    }
}

struct user_files find_user_files(const struct case_options *options)
{
    const struct string_list given = options->files;
    const char *reference = find_file(given, is_c_file);
    struct user_files all = { 0 };

    if (reference && (given.count != 2 || !find_file(given, is_kernel_file)))
        fatal("%s goes with exactly one .cl file or .spv file", reference);
    for (size_t i = 0; i < given.count; i++)
        if (given.strings[i] != reference)
            add_file(&all, given.strings[i], "", reference);
    for (size_t i = 0; i < options->trees.count; i++) {
        const size_t earlier = all.count;

        walk(&all, options->trees.strings[i], "", 0);
        if (all.count == earlier)
            fatal("--tests: %s holds no kernel with a header or a C file, no litmus file and no "
                  "capture",
                  options->trees.strings[i]);
    }
    return all;
}

void user_files_free(struct user_files *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->files[i].path);
        free(all->files[i].folders);
        free(all->files[i].reference);
    }
    while (all->bare.count)
        free((void *)all->bare.strings[--all->bare.count]);
    free(all->bare.strings);
    free(all->files);
}
