/* What the layer reads from a program's source: the files that it includes, and what makes a launch
 * depend on more than its arguments. */
#include "suite/base/includes.h"
#include "suite/base/scanner.h"
#include "suite/capture/layer.h"

#include <glob.h>
#include <sys/stat.h>

static struct included find_header(const struct unit_build *b, const char *name)
{
    struct included file = { 0 };

    for (cl_uint i = 0; !file.text && b->headers && b->header_names && i < b->header_count; i++) {
        json_t *header AUTO_DECREF =
            same_string(b->header_names[i], name) ? recall(b->headers[i]) : NULL;

        file.text = text_of_json(json_object_get(header, "text"));
    }
    file.path = file.text ? copy_string(name) : NULL;
    return file;
}

static json_t *unit_of(const struct unit_build *b)
{
    return json_array_get(json_object_get(b->record, "units"), 0);
}

/* Some drivers look in the working directory first, and others last. */
static struct included find_file(const struct unit_build *b, const char *from, const char *name)
{
    struct included file = find_included_file(from, name, b->options),
                    other = *from ? (struct included){ 0 }
                                  : find_in_include_directories(name, b->options);

    if (other.text && !same_string(file.text, other.text))
        json_set_string(b->record, "obstacle",
                        "its program includes a file that is both in the working directory and in "
                        "that of an -I");
    free(other.path);
    free(other.text);
    return file;
}

static struct included find_and_store(void *data, const char *from, const char *name)
{
    const struct unit_build *b = data;
    struct included file = find_header(b, name);

    if (!file.path)
        file = find_file(b, from, name);
    if (!file.path)
        return file;
    json_t *bytes = store_bytes(file.text, strlen(file.text)),
           *found = json_object_get(unit_of(b), "includes");
    json_t *entry AUTO_DECREF =
        json_pack("{so so so so}", "from", json_of_text(from), "name", json_of_text(name), "path",
                  json_of_text(file.path), "bytes", bytes ? bytes : json_null());
    bool is_new = true;

    if (!bytes)
        json_set_string(b->record, "obstacle", no_room);
    FOR_EACH_ELEMENT(i, earlier, found)
        is_new &= !json_equal(earlier, entry);
    if (is_new)
        json_array_append(found, entry);
    return file;
}

/* `prefix` is empty, or ends with a slash. */
static void seek_own_file(const struct unit_build *b, const char *prefix, int length,
                          const char *text)
{
    char *pattern AUTO_FREE = format_string("%.*s*.cl", length, prefix);
    glob_t found = { 0 };
    struct stat status;

    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !json_object_get(unit_of(b), "path"); i++) {
        struct text own AUTO(text_free) = { 0 };

        if (stat(found.gl_pathv[i], &status) == 0 && S_ISREG(status.st_mode) &&
            (size_t)status.st_size == strlen(text))
            free(try_read_file(found.gl_pathv[i], MAX_PROGRAM_BYTES, &own));
        if (same_string(own.data, text))
            json_object_set_new(unit_of(b), "path", json_of_text(found.gl_pathv[i]));
    }
    globfree(&found);
}

/* A driver gets only the text. If that is a file's, it mostly lies in the working directory or
 * beside a file that it includes. */
static void find_own_file(const struct unit_build *b, const char *text)
{
    char *path AUTO_FREE = text_of_json(
        json_object_get(json_array_get(json_object_get(unit_of(b), "includes"), 0), "path"));

    seek_own_file(b, "", 0, text);
    if (path)
        seek_own_file(b, path, (int)(base_name(path) - path), text);
}

static const char *skip_directives(const char *at)
{
    for (at = skip_blanks(at); *at == '#';)
        at = skip_blanks(end_of_line(at));
    return at;
}

static bool is_keyword(const char *at, const char *keyword)
{
    return is_name(at + (starts_with(at, "__") ? 2 : 0), keyword);
}

/* What has been seen of a declaration or a statement. */
struct statement {
    bool is_static, is_initialised;
    bool is_other; /* it declares something constant, a type or a function */
    int aside;     /* how deep it is within an attribute or the size of an array */
    bool in_attribute;
};

static void take_token(struct statement *s, const char *at)
{
    if (s->aside || *at == '[' || s->in_attribute) {
        s->aside += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        s->in_attribute &= s->aside > 0;
        return;
    }
    s->in_attribute = is_name(at, "__attribute__");
    s->is_static |= is_keyword(at, "static");
    s->is_initialised |= *at == '=';
    s->is_other |= !s->is_initialised && (is_keyword(at, "constant") || is_keyword(at, "typedef") ||
                                          is_keyword(at, "sampler_t") || *at == '(');
}

/* One that is not constant, outside the functions or static within one. */
static bool declares_variable(const char *source)
{
    struct statement s = { 0 };
    bool in_function = false;
    int depth = 0;
    char last = ';';

    for (const char *at = source; *(at = skip_directives(at)); at = end_of_token(at)) {
        const bool opens = *at == '{' && !depth && last == ')' && !s.is_initialised;

        const bool in_attribute = s.in_attribute || is_name(at, "__attribute__");

        take_token(&s, at);
        depth += (*at == '{') - (*at == '}');
        in_function |= opens;
        if (*at == ';' && !s.is_other &&
            (in_function ? s.is_static
                         : !depth && last != ';' && (last != '}' || s.is_initialised)))
            return true;
        if (opens || (*at == ';' && (in_function || !depth)) || (in_function && !depth))
            s = (struct statement){ 0 };
        in_function &= depth > 0;
        if (!in_attribute)
            last = *at;
    }
    return false;
}

void complete_unit(struct unit_build b)
{
    char *text AUTO_FREE = text_of_json(json_object_get(b.record, "text")),
               *problem AUTO_FREE = NULL, *whole AUTO_FREE = NULL;

    json_object_set_new(b.record, "options", json_of_text(b.options ? b.options : ""));
    json_object_set(unit_of(&b), "options", json_object_get(b.record, "options"));
    if (text && unit_of(&b)) {
        json_object_set_new(unit_of(&b), "includes", json_array());
        whole = inline_includes("", text, b.options, find_and_store, &b, &problem);
        find_own_file(&b, text);
    }
    if (problem)
        json_set_string(b.record, "obstacle", "its program includes too much, or too deeply");
    for (const char *at = whole; at && *(at = skip_directives(at)); at = end_of_token(at))
        if (is_keyword(at, "enqueue_kernel"))
            json_set_string(b.record, "obstacle", "its program enqueues kernels on the device");
    if (!whole || declares_variable(whole))
        json_object_set_new(b.record, "variables", json_true());
}
