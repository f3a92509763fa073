#include "suite/run/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int capture_open(void)
{
    int capture = memfd_create("clcheck-output", MFD_CLOEXEC);

    if (capture < 0 || fcntl(capture, F_SETFL, O_APPEND) != 0)
        fatal("cannot create a file for the driver's output: %s", strerror(errno));
    return capture;
}

void capture_clear(int capture)
{
    if (ftruncate(capture, 0) != 0)
        fatal("cannot empty the file of the driver's output: %s", strerror(errno));
}

char *capture_read(int capture, size_t limit)
{
    struct stat status;

    if (fstat(capture, &status) != 0 || status.st_size == 0)
        return NULL;
    size_t length = MIN((size_t)status.st_size, limit);
    char *bytes = allocate(length, 1);
    ssize_t count = pread(capture, bytes, length, status.st_size - (off_t)length);
    char *text = clean_text(bytes, (size_t)MAX(count, 0));
    free(bytes);
    return text;
}
