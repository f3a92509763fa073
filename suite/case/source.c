#include "suite/case/source.h"

#include "suite/base/json.h"
#include "suite/base/random.h"

#include <ctype.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const struct embedded_file *find_file(const char *directory, size_t length, const char *name)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (strncmp(file->path, directory, length) == 0 && strcmp(file->path + length, name) == 0)
            return file;
    return NULL;
}

const char *embedded_text(const char *path)
{
    const struct embedded_file *file = find_file("", 0, path);
    return file ? (const char *)file->text : NULL;
}

struct assembly {
    struct text text;
    const struct embedded_file **files;
    size_t count;
};

static const struct embedded_file *find_included(const char *from, const char *line)
{
    static const char directive[] = "#include \"";

    if (!starts_with(line, directive))
        return NULL;
    line += strlen(directive);
    char *name = format_string("%.*s", (int)strcspn(line, "\"\n"), line);
    const struct embedded_file *file =
        find_file(from, (size_t)(strrchr(from, '/') + 1 - from), name);
    if (!file)
        file = find_file("kernels/", strlen("kernels/"), name);
    if (!file)
        file = find_file("", 0, name);
    free(name);
    return file;
}

static void add_file(struct assembly *a, const struct embedded_file *file)
{
    for (size_t i = 0; i < a->count; i++)
        if (a->files[i] == file)
            return;
    APPEND(a->files, a->count, file);
    for (const char *line = (const char *)file->text; *line;) {
        size_t length = strcspn(line, "\n");
        const struct embedded_file *included = find_included(file->path, line);
        length += line[length] == '\n';
        if (included)
            add_file(a, included);
        else
            text_add_bytes(&a->text, line, length);
        line += length;
    }
}

static char *assemble(const struct embedded_file *top)
{
    struct assembly a = { 0 };

    add_file(&a, top);
    for (size_t i = 0; i < a.count; i++) {
        const char *header = a.files[i]->path;
        const struct embedded_file *file =
            ends_with(header, ".h") ? find_file(header, strlen(header) - 1, "c") : NULL;
        if (file)
            add_file(&a, file);
    }
    free(a.files);
    return text_take(&a.text);
}

char *source_assemble(const char *path)
{
    const struct embedded_file *file = find_file("", 0, path);

    if (!file)
        fatal("%s is not built into this program", path);
    return assemble(file);
}

char *source_assemble_text(const char *text)
{
    return assemble(&(struct embedded_file){ "/", (const unsigned char *)text });
}

/* A piece of source at the top level: a directive or a declaration, with the comments before it.
 * One without a name is always kept. */
struct piece {
    const char *start, *code, *end, *name;
    size_t name_length;
    const char *declares; /* the name before the first (, in what may be a prototype */
    bool kept, followed;
};

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static size_t name_length(const char *at)
{
    size_t length = 0;

    while (is_name_character(at[length]))
        length++;
    return length;
}

/* Steps over one comment, literal, name or other character. */
static const char *step(const char *at)
{
    if (starts_with(at, "//"))
        return at + strcspn(at, "\n");
    if (starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end && *end != *at && *end != '\n')
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return end + (*end == *at);
    }
    return at + (starts_with(at, "\\\n") ? 2 : MAX(name_length(at), 1));
}

static const char *skip_blanks(const char *at)
{
    while (isspace((unsigned char)*at) || starts_with(at, "//") || starts_with(at, "/*"))
        at = step(at);
    return at;
}

static const char *end_of_line(const char *at)
{
    while (*at && *at != '\n')
        at = step(at);
    return at + (*at == '\n');
}

/* An enumeration, or a structure or union with a tag. */
static bool opens_named_type(const char *at)
{
    const char *tag = skip_blanks(step(at));

    if (name_length(at) == strlen("enum") && starts_with(at, "enum"))
        return true;
    return (starts_with(at, "struct") || starts_with(at, "union")) && is_name_character(*tag) &&
           *skip_blanks(step(tag)) == '{';
}

/* A function has a name, and so has one initialised variable that defines no type to be used
 * elsewhere. */
static void read_declaration(struct piece *piece)
{
    const char *at = piece->code, *called = NULL, *variable = NULL;
    bool function = false, initialised = false, defines_more = false;
    int depth = 0;

    for (char last = 0; *at; at = skip_blanks(step(at))) {
        const char *next = skip_blanks(step(at));

        if (depth == 0 && is_name_character(*at)) {
            if (!called && *next == '(' && !starts_with(at, "__attribute__"))
                called = at;
            if (!variable && (*next == '[' || *next == '='))
                variable = at;
        }
        if (depth == 0 && *at == '{')
            function = last == ')';
        initialised |= depth == 0 && *at == '=';
        defines_more |= depth == 0 && (*at == ',' || opens_named_type(at));
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (depth == 0 && (*at == ';' || (*at == '}' && function)))
            break;
        last = *at;
    }
    at += *at != '\0';
    piece->end = at + (*at == '\n');
    piece->name = function ? called : initialised && !defines_more ? variable : NULL;
    piece->declares = function || initialised || defines_more ? NULL : called;
}

static struct piece read_piece(const char *start)
{
    struct piece piece = { .start = start, .code = skip_blanks(start) };

    if (*piece.code == '#') {
        piece.end = end_of_line(piece.code);
        if (starts_with(piece.code, "#define "))
            piece.name = piece.code + strlen("#define ");
    } else {
        read_declaration(&piece);
    }
    piece.name_length = piece.name ? name_length(piece.name) : 0;
    piece.kept = !piece.name;
    return piece;
}

/* A prototype stays or goes with its function. */
static void name_prototypes(struct piece *pieces, size_t count)
{
    for (struct piece *p = pieces; p < pieces + count; p++) {
        for (const struct piece *f = pieces; p->declares && f < pieces + count; f++) {
            if (!f->name || *f->code == '#' || f->name_length != name_length(p->declares) ||
                strncmp(f->name, p->declares, f->name_length) != 0)
                continue;
            p->name = p->declares;
            p->name_length = f->name_length;
            p->kept = false;
        }
    }
}

/* A name that ends in an underscore before ## stands for all names that begin so. */
static void keep_named(struct piece *pieces, size_t count, const char *name, size_t length)
{
    bool prefix = starts_with(name + length, "##");

    for (size_t i = 0; i < count; i++)
        if (pieces[i].name && (pieces[i].name_length == length || prefix) &&
            strncmp(pieces[i].name, name, length) == 0)
            pieces[i].kept = true;
}

/* Drops each #if of which nothing is left. The comment that opens the source stays. */
static void drop_empty_conditions(struct piece *pieces, size_t count)
{
    for (size_t first = count; first-- > 0;) {
        size_t last = first + 1;

        while (last < count && (!pieces[last].kept || starts_with(pieces[last].code, "#el")))
            last++;
        if (!starts_with(pieces[first].code, "#if") || last == count ||
            !starts_with(pieces[last].code, "#endif"))
            continue;
        for (size_t i = MAX(first, 1); i <= last; i++)
            pieces[i].kept = false;
        if (first == 0)
            pieces[0].end = pieces[0].code;
    }
}

char *source_only(const char *source, const char *const *entries, size_t entry_count)
{
    struct piece *pieces = NULL;
    size_t count = 0;
    struct text text = { 0 };

    for (const char *at = source; *at; at = pieces[count - 1].end)
        APPEND(pieces, count, read_piece(at));
    name_prototypes(pieces, count);
    for (size_t i = 0; i < entry_count; i++)
        keep_named(pieces, count, entries[i], strlen(entries[i]));
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            if (!pieces[i].kept || pieces[i].followed)
                continue;
            pieces[i].followed = changed = true;
            for (const char *at = pieces[i].code; at < pieces[i].end; at = step(at))
                if (is_name_character(*at))
                    keep_named(pieces, count, at, name_length(at));
        }
    }
    drop_empty_conditions(pieces, count);
    for (size_t i = 0; i < count; i++)
        if (pieces[i].kept)
            text_add_bytes(&text, pieces[i].start, (size_t)(pieces[i].end - pieces[i].start));
    free(pieces);
    return text_take(&text);
}

char *source_remembered(const char *file, struct string_list kernels,
                        char *(*make)(const char *file, struct string_list kernels))
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static json_t *made;
    struct text key = { 0 };

    text_add(&key, file);
    for (size_t i = 0; i < kernels.count; i++)
        text_printf(&key, " %s", kernels.strings[i]);
    pthread_mutex_lock(&lock);
    made = made ? made : json_object();
    if (!json_object_get(made, key.data)) {
        char *source = make(file, kernels);
        json_object_set_new(made, key.data, json_of_text(source));
        free(source);
    }
    char *text = text_of_json(json_object_get(made, key.data));
    pthread_mutex_unlock(&lock);
    text_free(&key);
    return text;
}

char *source_for_module(const char *form, const struct text *module)
{
    return format_string("/* %s of %zu bytes, with the hash %016" PRIx64 ". */\n", form,
                         module->length, hash_bytes(module->data, module->length));
}

static bool is_name(const char *at, const char *name)
{
    return name_length(at) == strlen(name) && starts_with(at, name);
}

const char *source_find_name(const char *source, const char *name)
{
    for (const char *at = source; *at; at = step(at))
        if (is_name(at, name))
            return at;
    return NULL;
}

bool source_has_name(const char *source, const char *name)
{
    return source_find_name(source, name);
}

static const char *next_token(const char *at)
{
    return skip_blanks(step(at));
}

/* `at` is the first word of a typedef's type. Members of a struct declare no types. */
static bool may_declare(const char *at, const char *name)
{
    for (int depth = 0; *at && (depth > 0 || *at != ';');) {
        at = next_token(at);
        depth += (*at == '{') - (*at == '}');
        if (depth <= 0 && is_name(at, name))
            return true;
    }
    return false;
}

char *source_typedef(const char *source, const char *name)
{
    char *meaning = NULL;

    for (const char *at = source; (at = source_find_name(at, "typedef"));) {
        at = next_token(at);
        if (!may_declare(at, name))
            continue;
        const char *second = next_token(at);
        if (!is_name(second, name) || *next_token(second) != ';' ||
            (meaning && !is_name(at, meaning))) {
            free(meaning);
            return NULL;
        }
        meaning = meaning ? meaning : format_string("%.*s", (int)name_length(at), at);
    }
    return meaning;
}

bool source_defines(const char *source, const char *name)
{
    for (const char *at = source; (at = source_find_name(at, "define"));)
        if (is_name(at = next_token(at), name))
            return true;
    return false;
}
