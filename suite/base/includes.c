#include "suite/base/includes.h"

#include "suite/base/macros.h"
#include "suite/base/random.h"
#include "suite/base/scanner.h"

#include <inttypes.h>

#define DEEPEST_INCLUDE 16
#define DEFINITION_MARK "DEFINITION_OF_"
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

char *option_definition(const char *option)
{
    struct text bare = { 0 };

    if (!starts_with(option, "-D"))
        return NULL;
    option += 2 + strspn(option + 2, BLANKS);
    const char *value = strchr(option, '=');
    const bool is_string = value && value[1] == '"' && !strpbrk(value, BLANKS);

    for (const char *at = option; *at; at++)
        if (starts_with(at, "\\\""))
            text_add_bytes(&bare, ++at, 1);
        else if (*at != '"' || is_string)
            text_add_bytes(&bare, at, 1);
    return text_take(&bare);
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
    struct macros macros;
    struct text ambiguous; /* the names that have several definitions, and name a file */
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
static bool add_named(struct inlining *n, const char *from, const char *operand)
{
    char *name AUTO_FREE =
        *operand && strchr("\"<", *operand)
            ? format_string("%.*s", (int)strcspn(operand + 1, "\">\n"), operand + 1)
            : NULL;
    struct included file = name ? n->find(n->data, from, name) : (struct included){ 0 };
    bool found = file.path, is_open = false;

    for (size_t i = 0; found && i < n->depth; i++)
        is_open |= n->open[i] == hash_string(0, file.text);
    if (found && !is_open)
        add_file(n, file.path, file.text);
    free(file.path);
    free(file.text);
    return found;
}

/* Each file that the operand may name comes under the condition that its definitions are in force.
 * Only the driver can tell that, by the marks that `add_definition` leaves. */
static bool add_included(struct inlining *n, const char *from, const char *operand)
{
    if (!operand || !name_length(operand))
        return operand && add_named(n, from, operand);
    char *line AUTO_FREE = format_string("%.*s", (int)strcspn(operand, "\n"), operand);
    bool found = false, branches = false;

    for (struct reading r = { 0 }; next_reading(&n->macros, line, &r);) {
        for (size_t i = 0; i < r.choice_count; i++) {
            text_printf(&n->program, "%s" DEFINITION_MARK "%s == %u%s",
                        i          ? " && "
                        : branches ? "#elif "
                                   : "#if ",
                        r.choices[i].name, r.choices[i].definition,
                        i + 1 == r.choice_count ? "\n" : "");
            if (!has_word(text_string(&n->ambiguous), r.choices[i].name))
                text_printf(&n->ambiguous, " %s", r.choices[i].name);
        }
        branches |= r.choice_count > 0;
        found = add_named(n, from, skip_blanks(text_string(&r.expanded)));
        if (branches && !found)
            text_printf(&n->program, "#include %s\n", line);
    }
    text_add(&n->program, branches ? "#endif\n" : "");
    return found || branches;
}

/* Returns whether it has added lines, of which the definition is then one. */
static bool add_definition(struct inlining *n, const char *text)
{
    if (!text || !n->marks_lines)
        return false;
    const unsigned number = macros_define(&n->macros, text, false);
    char *name AUTO_FREE = format_string("%.*s", (int)name_length(text), text);

    if (!*name || !has_word(text_string(&n->ambiguous), name))
        return false;
    text_printf(&n->program,
                "#define %.*s#undef " DEFINITION_MARK "%s\n#define " DEFINITION_MARK "%s %u\n",
                (int)(end_of_line(text) - text), text, name, name, number);
    return true;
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
        bool adds_lines = add_included(n, path, after_directive(line, "include")) ||
                          add_definition(n, after_directive(line, "define"));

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

static void define_options(struct macros *macros, const char *options)
{
    char *copy AUTO_FREE = copy_string(options ? options : ""), *cursor = copy;

    for (char *option; (option = next_build_option(&cursor));) {
        char *definition AUTO_FREE = option_definition(option),
                         *equals = definition ? strchr(definition, '=') : NULL;

        if (equals)
            *equals = ' ';
        if (definition)
            macros_define(macros, definition, true);
    }
}

/* A name is known to be ambiguous only after its definitions, so it takes another pass to mark
 * them. */
char *inline_includes(const char *path, const char *text, const char *options, include_finder *find,
                      void *data, char **problem)
{
    struct inlining n = { find, data, .marks_lines = true };
    size_t known;

    do {
        known = n.ambiguous.length;
        text_free(&n.program);
        define_options(&n.macros, options);
        add_file(&n, path, text);
        macros_free(&n.macros);
    } while (!n.problem && n.ambiguous.length > known);
    text_free(&n.ambiguous);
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
