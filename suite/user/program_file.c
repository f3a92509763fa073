#include "suite/user/program_file.h"

#include "suite/case/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEEPEST_INCLUDE 16

char *directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? format_string("%.*s", (int)MAX(slash - path, 1), path) : copy_string(".");
}

static void mark_line(struct text *program, size_t number, const char *path)
{
    text_printf(program, "#line %zu ", number);
    text_add_c_string(program, path, strlen(path));
    text_add(program, "\n");
}

/* The name in a line that includes a file in quotes, or NULL. To be freed. */
static char *included_name(const char *line, size_t length)
{
    char *copy = format_string("%.*s", (int)length, line), *at = trim(copy), *name = NULL;

    if (*at == '#' && starts_with(at = trim(at + 1), "include") && *(at = trim(at + 7)) == '"')
        name = format_string("%.*s", (int)strcspn(at + 1, "\""), at + 1);
    free(copy);
    return name;
}

static void add_file(struct text *program, const char *path, struct string_list *open);

/* A file that is already open is left out, as its include guard would have it. */
static bool add_included(struct text *program, const char *from, const char *name,
                         struct string_list *open)
{
    char *directory = directory_of(from), *built_in = format_string("kernels/%s", name);
    char *path = *name == '/' ? copy_string(name) : format_string("%s/%s", directory, name);
    /* A driver may look in its working directory, and that is not the user's. */
    if (access(path, F_OK) != 0 && !embedded_text(built_in) && access(name, F_OK) == 0) {
        free(path);
        path = copy_string(name);
    }
    bool beside = access(path, F_OK) == 0, found = beside || embedded_text(built_in);

    if (beside && !list_has(open, path))
        add_file(program, path, open);
    else if (found && !beside)
        text_add(program, embedded_text(built_in));
    free(path);
    free(built_in);
    free(directory);
    return found;
}

static void add_file(struct text *program, const char *path, struct string_list *open)
{
    char *text = read_text_file(path, MAX_PROGRAM_BYTES);
    size_t number = 1;

    if (open->count == DEEPEST_INCLUDE)
        fatal("%s: includes nest deeper than the limit of %d", path, DEEPEST_INCLUDE);
    open->strings[open->count++] = path;
    mark_line(program, 1, path);
    for (const char *line = skip_bom(text); *line; number++) {
        size_t length = strcspn(line, "\r\n");
        char *name = included_name(line, length);

        if (name && add_included(program, path, name, open))
            mark_line(program, number + 1, path);
        else
            text_printf(program, "%.*s\n", (int)length, line);
        if (program->length > 2 * MAX_PROGRAM_BYTES)
            fatal("%s: with what it includes, it is larger than the limit of 32 MiB", path);
        line += length + (starts_with(line + length, "\r\n") ? 2 : line[length] != '\0');
        free(name);
    }
    open->count--;
    free(text);
}

char *program_file_read(const char *path)
{
    const char *paths[DEEPEST_INCLUDE];
    struct string_list open = { paths, 0 };
    struct text program = { 0 };

    add_file(&program, path, &open);
    return text_take(&program);
}
