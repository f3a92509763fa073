/* The capture's files, kept within the user's limit. Each is whole before a line names it, so a
 * crash of the program loses nothing that was recorded. */
#include "suite/capture/layer.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/mman.h>
#include <unistd.h>

/* Of a line's sum, and the like. */
#define LINE_OVERHEAD 32

const char no_room[] = "the capture has reached its --limit";

static char *directory;
static json_t *head;
struct capture_counts *shared_counts;

static void *map_counts(void)
{
    char *path AUTO_FREE = format_string("%s/" CAPTURE_COUNTS, directory);
    int file = open(path, O_RDWR | O_CLOEXEC);
    void *map = mmap(NULL, sizeof *shared_counts, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

    if (file >= 0)
        close(file);
    return map == MAP_FAILED ? NULL : map;
}

bool store_open(void)
{
    if (!(directory = copy_string(getenv(CAPTURE_VARIABLE))))
        return false;
    char *path AUTO_FREE = format_string("%s/" CAPTURE_FILE, directory);
    head = json_load_file(path, JSON_DISABLE_EOF_CHECK, NULL);
    if (!head || !(shared_counts = map_counts()))
        return false;
    shared_counts->processes++;
    return true;
}

bool store_wants_kernel(const char *kernel)
{
    const json_t *patterns = json_object_get(head, "kernels");
    bool named = !json_array_size(patterns);

    for (size_t i = 0; i < json_array_size(patterns); i++)
        named |= fnmatch(json_string_value(json_array_get(patterns, i)), kernel, 0) == 0;
    return named && !shared_counts->write_error;
}

bool store_wants(const char *kernel, uint64_t number)
{
    const json_t *ranges = json_object_get(head, "launches");
    bool numbered = !json_array_size(ranges);

    for (size_t i = 0; i < json_array_size(ranges); i++)
        numbered |= number >= json_get_count(json_array_get(ranges, i), "first") &&
                    number <= json_get_count(json_array_get(ranges, i), "last");
    return numbered && store_wants_kernel(kernel);
}

/* From half of either limit on, only the repeats 1, 2, 4, 8 and so on are kept, and from three
 * quarters on only the first. That leaves room for the kernels that come late. */
bool store_thins_out(uint64_t repeat)
{
    const uint64_t quarters = MAX(4 * shared_counts->bytes / MAX(json_get_count(head, "limit"), 1),
                                  4 * shared_counts->begun / MOST_CAPTURED_LAUNCHES);

    return !json_object_get(head, "launches") &&
           (quarters >= 3 ? repeat > 1 : quarters == 2 && (repeat & (repeat - 1)));
}

static bool reserve(size_t bytes)
{
    if (atomic_fetch_add(&shared_counts->bytes, bytes) + bytes <= json_get_count(head, "limit"))
        return true;
    shared_counts->bytes -= bytes;
    return false;
}

static bool write_whole(const char *path, const void *bytes, size_t length)
{
    static atomic_uint drafts;
    char *draft AUTO_FREE = format_string("%s.%d.%u", path, (int)getpid(), drafts++);
    FILE *file = capture_may_grow_to(length) ? fopen(draft, "wbe") : NULL;
    bool written = file && fwrite(bytes, 1, length, file) == length;

    written = file && fclose(file) == 0 && written && rename(draft, path) == 0;
    if (!written) {
        shared_counts->write_error = errno;
        remove(draft);
    }
    return written;
}

json_t *store_bytes(const void *bytes, size_t length)
{
    char *name AUTO_FREE = capture_bytes_name(bytes, length),
               *path AUTO_FREE = format_string("%s/" CAPTURE_BYTES "/%s", directory, name);
    bool stored = access(path, F_OK) == 0 || (!shared_counts->write_error && reserve(length) &&
                                              write_whole(path, bytes, length));
    return stored ? json_string(name) : NULL;
}

/* After a line that is not whole, a further one would make the file look damaged. */
void store_remark(json_t *line)
{
    int error = shared_counts->write_error ? 0 : capture_append(directory, json_incref(line));

    if (error)
        shared_counts->write_error = error;
    json_decref(line);
}

bool store_line(json_t *line)
{
    if (!reserve(json_dumpb(line, NULL, 0, JSON_COMPACT) + LINE_OVERHEAD)) {
        json_decref(line);
        return false;
    }
    store_remark(line);
    return !shared_counts->write_error;
}
