/* The sources of a capture's programs, each made whole with the files that it includes. */
#include "suite/base/includes.h"
#include "suite/user/capture_file.h"

#include <pthread.h>

struct lookup {
    const struct capture *capture;
    const json_t *includes;
    const char *path; /* of the unit, which had none for the driver */
};

static bool is_text(const json_t *value, const char *text)
{
    char *own AUTO_FREE = text_of_json(value);
    return same_string(own, text);
}

static struct included find_captured(void *data, const char *from, const char *name)
{
    const struct lookup *l = data;

    FOR_EACH_ELEMENT(i, entry, l->includes)
        if (is_text(json_object_get(entry, "from"), strcmp(from, l->path) == 0 ? "" : from) &&
            is_text(json_object_get(entry, "name"), name))
            return (
                struct included){ text_of_json(json_object_get(entry, "path")),
                                  stored_bytes(l->capture, json_object_get(entry, "bytes")).data };
    return (struct included){ 0 };
}

char *captured_file_name(const json_t *program, size_t unit)
{
    const char *form = json_get_string(program, "form");
    struct text name = { 0 };

    text_printf(&name, "program-%" PRIu64, json_get_count(program, "number"));
    if (json_array_size(json_object_get(program, "units")) > 1)
        text_printf(&name, "-%zu", unit + 1);
    text_add(&name, same_string(form, "source")  ? ".cl"
                    : same_string(form, "spirv") ? ".spv"
                                                 : ".bin");
    return text_take(&name);
}

static char *made_whole(const struct capture *capture, const json_t *program, size_t index)
{
    const json_t *unit = json_array_get(json_object_get(program, "units"), index);
    struct text bytes AUTO(text_free) = stored_bytes(capture, json_object_get(unit, "bytes"));
    char *own AUTO_FREE = text_of_json(json_object_get(unit, "path")),
              *given AUTO_FREE = captured_file_name(program, index),
              *options AUTO_FREE = text_of_json(json_object_get(unit, "options")), *problem = NULL;
    struct lookup lookup = { capture, json_object_get(unit, "includes"), own ? own : given };
    char *text =
        inline_includes(lookup.path, bytes.data, options, find_captured, &lookup, &problem);

    if (problem)
        fatal("%s", problem);
    return text;
}

/* Each is kept, since a program may have thousands of launches and megabytes of source. */
char *captured_source(const struct capture *capture, const json_t *program, size_t unit)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char *key AUTO_FREE = captured_file_name(program, unit);

    pthread_mutex_lock(&lock);
    if (!json_object_get(capture->sources, key)) {
        char *text AUTO_FREE = made_whole(capture, program, unit);

        json_object_set_new(capture->sources, key, json_string_nocheck(text));
    }
    char *copy = copy_string(json_get_string(capture->sources, key));
    pthread_mutex_unlock(&lock);
    return copy;
}
