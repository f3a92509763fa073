#include "suite/base/includes.h"

#include "suite/base/random.h"
#include "suite/base/scanner.h"

#include <inttypes.h>

#define DEEPEST_INCLUDE 16
#define BLANKS " \t\r\n"

char *next_build_option(char **cursor)
{
    char *option = *cursor + strspn(*cursor, BLANKS), *at = option;

    if (starts_with(at, "-D") || starts_with(at, "-I"))
        at += 2 + strspn(at + 2, BLANKS);
    for (bool quoted = false; *at && (quoted || !strchr(BLANKS, *at)); at++)
        quoted ^= *at == '"';
    *cursor = at + (*at != '\0');
    *at = '\0';
    return *option ? option : NULL;
}

static bool has_prefix_in(const char *option, const char *prefixes)
{
    for (size_t length; (length = strcspn(prefixes, " ")); prefixes += length + !!prefixes[length])
        if (strncmp(option, prefixes, length) == 0)
            return true;
    return false;
}

char *options_without(const char *options, const char *prefixes)
{
    char *copy AUTO_FREE = copy_string(options ? options : ""), *cursor = copy;
    struct text kept = { 0 };

    for (const char *option; (option = next_build_option(&cursor));)
        if (!has_prefix_in(option, prefixes))
            text_printf(&kept, "%s%s", kept.length ? " " : "", option);
    return text_take(&kept);
}

/* Takes the path. */
static struct included read_included(char *path)
{
    struct text text = { 0 };

    free(try_read_file(path, MAX_PROGRAM_BYTES, &text));
    if (text.data && strlen(text.data) == text.length)
        return (struct included){ path, text.data };
    text_free(&text);
    free(path);
    return (struct included){ 0 };
}

struct included find_in_include_directories(const char *name, const char *options)
{
    char *copy AUTO_FREE = copy_string(options ? options : ""), *cursor = copy;
    struct included found = { 0 };

    for (char *option; !found.path && (option = next_build_option(&cursor));) {
        if (!starts_with(option, "-I"))
            continue;
        option += 2 + strspn(option + 2, BLANKS "\"");
        found = read_included(format_string("%.*s/%s", (int)strcspn(option, "\""), option, name));
    }
    return found;
}

struct included find_included_file(const char *from, const char *name, const char *options)
{
    struct included found = read_included(path_beside(from, name));

    if (!found.path)
        found = read_included(copy_string(name));
    return found.path ? found : find_in_include_directories(name, options);
}

struct inlining {
    include_finder *find;
    void *data;
    bool marks_lines;
    struct text program;
    uint64_t open[DEEPEST_INCLUDE]; /* the hashes of their texts, since a file has many paths */
    size_t depth;
    char *problem;
};

static void mark_line(struct inlining *n, size_t number, const char *path)
{
    if (!n->marks_lines)
        return;
    text_printf(&n->program, "#line %zu ", number);
    text_add_c_string(&n->program, path, strlen(path));
    text_add(&n->program, "\n");
}

/* What follows the directive of that name, or NULL if the line is something else. */
static const char *after_directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return starts_with(line, name) ? line + strlen(name) + strspn(line + strlen(name), " \t")
                                   : NULL;
}

/* Each of its lines ends in LF, also the last. To be freed. */
static char *with_plain_line_ends(const char *text)
{
    struct text plain = { 0 };

    for (text = skip_bom((char *)text); *text;
         text += starts_with(text, "\r\n") ? 2 : *text != '\0') {
        text_add_bytes(&plain, text, strcspn(text, "\r\n"));
        text_add(&plain, "\n");
        text += strcspn(text, "\r\n");
    }
    return text_take(&plain);
}

static void add_file(struct inlining *n, const char *path, const char *text);

/* A file that is already open is left out, as its include guard would have it. */
static bool add_included(struct inlining *n, const char *from, const char *operand)
{
    if (!operand || *operand == '\n')
        return false;
    char *name AUTO_FREE = format_string(
        "%.*s", strchr("\"<", *operand) ? (int)strcspn(operand + 1, "\">\n") : 0, operand + 1);
    struct included file = n->find(n->data, from, name);
    bool found = file.path, is_open = false;

    for (size_t i = 0; found && i < n->depth; i++)
        is_open |= n->open[i] == hash_string(0, file.text);
    if (found && !is_open)
        add_file(n, file.path, file.text);
    free(file.path);
    free(file.text);
    return found;
}

/* The compiler does not see a #line in a branch that it skips, so one follows each branch too. */
static void add_file(struct inlining *n, const char *path, const char *text)
{
    const uint64_t hash = hash_string(0, text);
    size_t number = 1;
    bool has_included = false, is_guarded = false;

    if (n->depth == DEEPEST_INCLUDE) {
        n->problem =
            format_string("%s: includes nest deeper than the limit of %d", path, DEEPEST_INCLUDE);
        return;
    }
    n->open[n->depth++] = hash;
    mark_line(n, 1, path);
    char *plain AUTO_FREE = with_plain_line_ends(text);
    for (const char *line = plain, *end; *line && !n->problem; line = end) {
        const char *pragma = after_directive(line, "pragma");
        bool adds_lines = add_included(n, path, after_directive(line, "include"));

        if (pragma && starts_with(pragma, "once") && !is_guarded) {
            text_printf(&n->program, "#ifndef ONCE_%" PRIx64 "\n#define ONCE_%" PRIx64 "\n", hash,
                        hash);
            adds_lines = is_guarded = true;
        }
        end = end_of_line(line);
        for (const char *at = line; at < end; at++)
            number += *at == '\n';
        has_included |= adds_lines;
        if (!adds_lines)
            text_add_bytes(&n->program, line, (size_t)(end - line));
        if (adds_lines ||
            (has_included && (after_directive(line, "el") || after_directive(line, "endif"))))
            mark_line(n, number, path);
        if (!n->problem && n->program.length > 2 * MAX_PROGRAM_BYTES)
            n->problem = format_string(
                "%s: with what it includes, it is larger than the limit of 32 MiB", path);
    }
    text_add(&n->program, is_guarded ? "#endif\n" : "");
    n->depth--;
}

char *inline_includes(const char *path, const char *text, include_finder *find, void *data,
                      char **problem)
{
    struct inlining n = { find, data, .marks_lines = true };

    add_file(&n, path, text);
    *problem = n.problem;
    if (!n.problem)
        return text_take(&n.program);
    text_free(&n.program);
    return NULL;
}

void inline_own_includes(struct text *program, const char *path, const char *text,
                         include_finder *find, void *data)
{
    struct inlining n = { find, data, .program = *program };

    add_file(&n, path, text);
    if (n.problem)
        fatal("%s", n.problem);
    *program = n.program;
}
