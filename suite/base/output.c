#include "suite/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int output_open(void)
{
    /* Android has the function only from API level 30. */
    int file = (int)syscall(SYS_memfd_create, "clcheck-output", MFD_CLOEXEC);

    if (file < 0 || fcntl(file, F_SETFL, O_APPEND) != 0)
        fatal("cannot create a file for a program's output: %s", strerror(errno));
    return file;
}

void output_clear(int file)
{
    if (ftruncate(file, 0) != 0)
        fatal("cannot empty the file of a program's output: %s", strerror(errno));
}

void output_trim(int file)
{
    size_t size = output_size(file);

    if (size > OUTPUT_KEPT)
        fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, (off_t)(size - OUTPUT_KEPT));
}

char *output_read(int file, size_t limit)
{
    size_t size = output_size(file), length = MIN(size, limit);

    if (!length)
        return NULL;
    char *bytes AUTO_FREE = allocate(length, 1);
    ssize_t count = pread(file, bytes, length, (off_t)(size - length));
    return clean_text(bytes, (size_t)MAX(count, 0));
}

size_t output_size(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}
