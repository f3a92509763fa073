#include "suite/user/capture_file.h"

#include "reference/image.h"
#include "suite/base/mapped.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_CAPTURE_FILE (1024 * MEBIBYTE)
#define HASH_DIGITS 16
#define MOST_UNITS 1024
#define LEAST_MAPPED 65536

bool is_capture(const char *operand)
{
    char *inside AUTO_FREE = format_string("%s/" CAPTURE_FILE, operand);
    return access(inside, F_OK) == 0 || strcmp(base_name(operand), CAPTURE_FILE) == 0;
}

/* ---- Stored bytes ---- */

static bool parse_name(const json_t *name, uint64_t *size)
{
    const char *text = json_string_value(name);

    return text && strspn(text, "0123456789abcdef") == HASH_DIGITS && text[HASH_DIGITS] == '-' &&
           parse_u64(text + HASH_DIGITS + 1, size) && *size <= LARGEST_CAPTURED_BUFFER;
}

size_t stored_size(const json_t *holder)
{
    uint64_t size = 0;

    return parse_name(json_object_get(holder, "bytes"), &size) ? (size_t)size : 0;
}

static char *stored_path(const struct capture *capture, const json_t *name)
{
    return format_string("%s/" CAPTURE_BYTES "/%s", capture->directory, json_string_value(name));
}

static void check_hash(const char *path, const json_t *name, const void *bytes, size_t length)
{
    char *found AUTO_FREE = capture_bytes_name(bytes, length);

    if (!same_string(found, json_string_value(name)))
        fatal("%s is damaged: its bytes are not those that were captured", path);
}

struct text stored_bytes(const struct capture *capture, const json_t *name)
{
    char *path AUTO_FREE = stored_path(capture, name);
    struct text bytes = read_file(path, LARGEST_CAPTURED_BUFFER);

    check_hash(path, name, bytes.data, bytes.length);
    return bytes;
}

const void *mapped_memory(const struct capture *capture, const json_t *memory)
{
    char *path AUTO_FREE = stored_path(capture, json_object_get(memory, "bytes"));
    bool is_new = false;
    const void *bytes =
        stored_size(memory) < LEAST_MAPPED ? NULL : mapped_file(path, stored_size(memory), &is_new);

    if (is_new)
        check_hash(path, json_object_get(memory, "bytes"), bytes, stored_size(memory));
    return bytes;
}

/* ---- Lines ---- */

struct reader {
    struct capture *capture;
    const char *path;
    size_t line;
    json_t *launches; /* by id */
    bool ended;
};

static void insist(const struct reader *r, bool holds, const char *what)
{
    if (!holds)
        fatal("%s:%zu: the capture is damaged: %s", r->path, r->line, what);
}

/* Its hash is checked when it is read. */
static void check_stored(const struct reader *r, const json_t *holder)
{
    const json_t *name = json_object_get(holder, "bytes");
    uint64_t size = 0;
    struct stat status;

    insist(r, parse_name(name, &size), "\"bytes\" is not the name of stored bytes");
    char *path AUTO_FREE = stored_path(r->capture, name);
    if (stat(path, &status) != 0)
        fatal("%s:%zu: cannot read %s: %s", r->path, r->line, path, strerror(errno));
    if ((uint64_t)status.st_size != size)
        fatal("%s is cut off or damaged: it has %jd bytes, and not %" PRIu64, path,
              (intmax_t)status.st_size, size);
}

static json_t *named_by(const struct reader *r, const json_t *table, const json_t *line,
                        const char *key)
{
    const char *id = json_get_string(line, key);
    json_t *found = id ? json_object_get(table, id) : NULL;

    insist(r, found, "it refers to a line that is missing");
    return found;
}

static void enter(const struct reader *r, json_t *table, json_t *line)
{
    insist(r, json_get_string(line, "id"), "it has no \"id\"");
    json_object_set(table, json_get_string(line, "id"), line);
}

static void take_device(const struct reader *r, json_t *line)
{
    insist(r,
           json_get_string(line, "platform") && json_get_string(line, "name") &&
               json_get_string(line, "driver") && json_get_string(line, "extensions"),
           "a device lacks its names");
    enter(r, r->capture->devices, line);
}

static void take_program(const struct reader *r, json_t *line)
{
    static const char *const forms[] = { "source", "spirv", "binary" };
    const json_t *units = json_object_get(line, "units");
    const char *id = json_get_string(line, "id");

    insist(r, find_name(forms, COUNT(forms), json_get_string(line, "form")) >= 0,
           "a program has no known \"form\"");
    insist(r, json_array_size(units) >= 1 && json_array_size(units) <= MOST_UNITS,
           "a program has no units, or over 1024");
    named_by(r, r->capture->devices, line, "device");
    FOR_EACH_ELEMENT(u, unit, units) {
        check_stored(r, unit);
        FOR_EACH_ELEMENT(i, included, json_object_get(unit, "includes"))
            check_stored(r, included);
        FOR_EACH_MEMBER(key, value, json_object_get(unit, "constants"))
            insist(r, parse_u64(key, &(uint64_t){ 0 }) && json_is_string(value),
                   "a specialization constant lacks its id or its value");
    }
    /* Several processes may have built it. */
    if (id && json_object_get(r->capture->programs, id))
        return;
    enter(r, r->capture->programs, line);
    json_set_count(line, "number", json_object_size(r->capture->programs));
    json_array_append(r->capture->entries, line);
}

int captured_kind(const json_t *memory)
{
    static const char *const names[] = { "buffer",   "host-pointer", "svm-coarse", "svm-fine",
                                         "usm-host", "usm-device",   "usm-shared", "image" };
    static const int kinds[] = { TRIAL_BUFFER,     TRIAL_HOST_POINTER, TRIAL_SVM_COARSE,
                                 TRIAL_SVM_FINE,   TRIAL_USM_HOST,     TRIAL_USM_DEVICE,
                                 TRIAL_USM_SHARED, TRIAL_IMAGE };
    const int found = find_name(names, COUNT(names), json_get_string(memory, "kind"));

    return found < 0 ? -1 : kinds[found];
}

/* 0 if there is no such memory. */
static size_t size_of(const json_t *memories, uint64_t index)
{
    return stored_size(json_array_get(memories, (size_t)MIN(index, SIZE_MAX)));
}

static void check_place(const struct reader *r, const json_t *memories, const json_t *place)
{
    const uint64_t size = size_of(memories, json_get_count(place, "memory")),
                   offset = json_get_count(place, "offset");

    insist(r, size && offset <= size && json_get_count(place, "bytes") <= size - offset,
           "a place lies outside its memory");
}

static void check_memories(const struct reader *r, const json_t *memories)
{
    FOR_EACH_ELEMENT(m, memory, memories) {
        check_stored(r, memory);
        insist(r, captured_kind(memory) >= 0 && size_of(memories, m),
               "a memory is empty, or of no known \"kind\"");
        FOR_EACH_ELEMENT(p, pointer, json_object_get(memory, "pointers")) {
            check_place(r, memories, pointer);
            insist(r,
                   json_get_count(pointer, "at") < size_of(memories, m) &&
                       size_of(memories, m) % 8 == 0,
                   "a pointer lies outside its memory");
        }
    }
}

static bool get_extent(const json_t *launch, const char *key, size_t lowest, size_t highest,
                       size_t *sizes, unsigned dims)
{
    const char *text = json_get_string(launch, key);
    struct extent extent = { 0 };
    const bool fits =
        !text || (!extent_parse(text, lowest, highest, &extent) && extent.dims == dims &&
                  (!lowest || extent_items(&extent) <= highest));

    memcpy(sizes, extent.at, sizeof extent.at);
    return fits;
}

struct shape captured_shape(const json_t *launch)
{
    const char *text = json_get_string(launch, "global");
    struct shape shape = { .automatic = !json_get_string(launch, "local") };
    struct extent global = { 0 };

    if (!text || global_size_parse(text, &global) ||
        !get_extent(launch, "local", 1, MAX_GROUP_ITEMS, shape.local, global.dims) ||
        !get_extent(launch, "offset", 0, SIZE_MAX, shape.offset, global.dims))
        return (struct shape){ 0 };
    shape.dims = global.dims;
    memcpy(shape.global, global.at, sizeof global.at);
    shape_complete(&shape);
    return shape;
}

static void take_launch(const struct reader *r, json_t *line)
{
    const json_t *memories = json_object_get(line, "memory");

    insist(r, json_get_string(line, "kernel"), "a launch names no kernel");
    named_by(r, r->capture->programs, line, "program");
    named_by(r, r->capture->devices, line, "device");
    check_memories(r, memories);
    FOR_EACH_ELEMENT(m, memory, memories) {
        struct trial_image image;

        insist(r,
               !captured_image(line, m, &image) || (double)image.size[0] * image.size[1] *
                                                           image.size[2] *
                                                           (double)image_pixel_bytes(&image) ==
                                                       (double)stored_size(memory),
               "an image does not have the bytes of its pixels");
    }
    json_t *earlier =
        json_object_get(line, "follows") ? named_by(r, r->launches, line, "follows") : NULL;
    /* One that the driver refused has changed no variable. */
    if (json_object_get(json_object_get(earlier, "after"), "status"))
        earlier = json_object_get(earlier, "follows");
    json_object_del(line, "follows");
    json_object_set(line, "follows", earlier);
    FOR_EACH_ELEMENT(i, argument, json_object_get(line, "arguments"))
        if (json_object_get(argument, "memory"))
            check_place(r, memories, argument);
    enter(r, r->launches, line);
    json_array_append(r->capture->entries, line);
}

static void take_after(const struct reader *r, json_t *line)
{
    json_t *launch = named_by(r, r->launches, line, "id");
    const json_t *before = json_object_get(launch, "memory"),
                 *after = json_object_get(line, "memory");

    check_memories(r, after);
    for (size_t i = 0; after && i < MAX(json_array_size(before), json_array_size(after)); i++)
        insist(r, size_of(before, i) == size_of(after, i), "a memory has changed its size");
    json_object_set(launch, "after", line);
}

static void take_end(struct reader *r, const json_t *line)
{
    r->ended = true;
    r->capture->has_ended_well = !json_get_count(line, "signal");
    r->capture->is_counted = json_object_get(line, "launches");
    r->capture->launches_made = json_get_count(line, "launches");
}

static void take_head(const struct reader *r, const json_t *line)
{
    if (!same_string(json_get_string(line, "type"), "capture"))
        fatal("%s is not a capture: its first line does not say so", r->path);
    if (!json_get_count(line, "format") || json_get_count(line, "format") > CAPTURE_FORMAT)
        fatal("%s has the format %" PRIu64 ", and this clcheck reads only those up to %d", r->path,
              json_get_count(line, "format"), CAPTURE_FORMAT);
}

/* A type that is not known is one of a later release. */
static void take_line(struct reader *r, json_t *line)
{
    const char *type = json_get_string(line, "type");

    insist(r, capture_sum_holds(line), "the line does not match its \"sum\"");
    if (same_string(type, "device"))
        take_device(r, line);
    else if (same_string(type, "program"))
        take_program(r, line);
    else if (same_string(type, "built"))
        json_object_set(named_by(r, r->capture->programs, line, "id"), "status",
                        json_object_get(line, "status"));
    else if (same_string(type, "launch"))
        take_launch(r, line);
    else if (same_string(type, "after"))
        take_after(r, line);
    else if (same_string(type, "end"))
        take_end(r, line);
    else if (same_string(type, "skipped") || same_string(type, "notice"))
        json_array_append(r->capture->entries, line);
}

static void take_lines(struct reader *r, char *cursor)
{
    bool begun = false;

    for (const char *text; (text = next_line(&cursor));) {
        json_error_t error;
        json_t *line AUTO_DECREF = *text ? json_loads(text, 0, &error) : NULL;

        r->line++;
        if (!line && *text && begun && !*trim(cursor) && !r->ended)
            break;
        insist(r, line || !*text, line || !*text ? "" : error.text);
        if (line && !begun)
            take_head(r, line);
        if (line)
            take_line(r, line);
        begun |= line != NULL;
    }
    if (!begun)
        fatal("%s is empty", r->path);
    if (!r->ended)
        r->capture->damage = format_string(
            "%s is cut off at line %zu; it is read as far as it is whole", r->path, r->line);
}

struct capture capture_read(const char *operand)
{
    size_t length = strlen(operand);

    while (length > 1 && operand[length - 1] == '/')
        length--;
    char *given AUTO_FREE = format_string("%.*s", (int)length, operand);
    const bool is_file = strcmp(base_name(given), CAPTURE_FILE) == 0;
    struct capture capture = {
        .directory = !is_file ? copy_string(given)
                     : base_name(given) == given
                         ? copy_string(".")
                         : format_string("%.*s", (int)(base_name(given) - given - 1), given),
        .devices = json_object(),
        .programs = json_object(),
        .sources = json_object(),
        .entries = json_array()
    };
    char *path AUTO_FREE = format_string("%s/" CAPTURE_FILE, capture.directory),
               *text AUTO_FREE = read_file(path, LARGEST_CAPTURE_FILE).data;
    struct reader r = { .capture = &capture, .path = path, .launches = json_object() };

    /* A machine that went down may leave zeros at the end, so the text ends at the first. */
    take_lines(&r, skip_bom(text));
    json_decref(r.launches);
    return capture;
}

void capture_free(struct capture *capture)
{
    json_decref(capture->devices);
    json_decref(capture->programs);
    json_decref(capture->sources);
    json_decref(capture->entries);
    free(capture->directory);
    free(capture->damage);
}
