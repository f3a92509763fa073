#include "suite/base/mapped.h"

#include "suite/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct mapping {
    char *path;
    const void *address;
    size_t bytes;
} * mappings;
static size_t count;

static struct mapping new_mapping(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    const void *address = file < 0 || fstat(file, &status) != 0
                              ? MAP_FAILED
                              : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);

    if (address == MAP_FAILED)
        fatal("cannot read %s: %s", path, strerror(errno));
    close(file);
    return (struct mapping){ copy_string(path), address, (size_t)status.st_size };
}

const void *mapped_file(const char *path, size_t bytes, bool *is_new)
{
    char *whole AUTO_FREE = absolute_path(path);
    size_t i = 0;

    pthread_mutex_lock(&lock);
    while (i < count && strcmp(mappings[i].path, whole) != 0)
        i++;
    if (is_new)
        *is_new = i == count;
    if (i == count)
        APPEND(mappings, count, new_mapping(whole));
    const struct mapping found = mappings[i];
    pthread_mutex_unlock(&lock);
    if (found.bytes < bytes)
        fatal("%s is cut off: it has %zu bytes, and not %zu", path, found.bytes, bytes);
    return found.address;
}

const char *path_of_mapping(const void *address)
{
    const char *path = NULL;

    pthread_mutex_lock(&lock);
    for (size_t i = 0; !path && i < count; i++)
        path = mappings[i].address == address ? mappings[i].path : NULL;
    pthread_mutex_unlock(&lock);
    return path;
}
