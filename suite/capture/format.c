#include "suite/capture/format.h"

#include "suite/base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <unistd.h>

json_t *capture_id(const json_t *value)
{
    char *text AUTO_FREE = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS), digits[17];

    snprintf(digits, sizeof digits, "%016" PRIx64, hash_string(0, text ? text : ""));
    return json_string(digits);
}

bool capture_may_grow_to(size_t bytes)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur)
        return true;
    errno = EFBIG;
    return false;
}

/* One write keeps the lines of several processes apart. The file is not held open, since a program
 * may close descriptors that it does not know. */
int capture_append(const char *directory, json_t *line)
{
    json_object_set_new(line, "sum", capture_id(line));

    char *path AUTO_FREE = format_string("%s/" CAPTURE_FILE, directory),
               *object AUTO_FREE = json_dumps(line, JSON_COMPACT),
               *text AUTO_FREE = format_string("%s\n", object);
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    ssize_t written =
        file < 0 || !capture_may_grow_to((size_t)lseek(file, 0, SEEK_END) + strlen(text))
            ? -1
            : write(file, text, strlen(text));
    int error = written < 0 ? errno : (size_t)written < strlen(text) ? ENOSPC : 0;

    if (file >= 0)
        close(file);
    json_decref(line);
    return error;
}

bool capture_sum_holds(json_t *line)
{
    json_t *stated AUTO_DECREF = json_incref(json_object_get(line, "sum"));

    json_object_del(line, "sum");
    json_t *found AUTO_DECREF = capture_id(line);
    return json_equal(stated, found);
}

char *capture_bytes_name(const void *bytes, size_t length)
{
    return format_string("%016" PRIx64 "-%zu", hash_bytes(bytes, length), length);
}
