/* Files that every new worker reads again, so that they must stay as they are during a run. */
#include "suite/base/files.h"

#include <sys/stat.h>

static struct watched {
    char *path;
    struct stat then;
} * files;
static size_t file_count;

void watch_file(const char *path)
{
    struct stat status;

    if (path && stat(path, &status) == 0)
        APPEND(files, file_count, (struct watched){ copy_string(path), status });
}

void require_files_unchanged(void)
{
    for (size_t i = 0; i < file_count; i++) {
        const struct stat *then = &files[i].then;
        struct stat status;

        if (stat(files[i].path, &status) != 0 || status.st_size != then->st_size ||
            status.st_mtim.tv_sec != then->st_mtim.tv_sec ||
            status.st_mtim.tv_nsec != then->st_mtim.tv_nsec)
            fatal("%s has changed during the run, so further results would be of something else",
                  files[i].path);
    }
}
