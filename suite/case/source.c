#include "suite/case/source.h"

#include "suite/base/includes.h"
#include "suite/base/json.h"
#include "suite/base/random.h"

#include <inttypes.h>
#include <pthread.h>

static const struct embedded_file *find_file(const char *path)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

const char *embedded_text(const char *path)
{
    const struct embedded_file *file = find_file(path);
    return file ? (const char *)file->text : NULL;
}

/* Takes the path. A file that is in the list already is given as empty. */
static struct included include_once(struct string_list *included, char *path)
{
    const struct embedded_file *file = find_file(path);

    free(path);
    if (!file)
        return (struct included){ 0 };
    const char *text = list_has(included, file->path) ? "" : (const char *)file->text;
    list_add_once(included, file->path);
    return (struct included){ copy_string(file->path), copy_string(text) };
}

static struct included find_embedded(void *included, const char *from, const char *name)
{
    struct included file = include_once(included, path_beside(from, name));

    if (!file.path)
        file = include_once(included, format_string("kernels/%s", name));
    return file.path ? file : include_once(included, copy_string(name));
}

static char *assemble(const char *path, const char *text)
{
    struct string_list included AUTO_FREE = { 0 };
    struct text program = { 0 };

    list_add_once(&included, path);
    inline_own_includes(&program, path, text, find_embedded, &included);
    for (size_t i = 0; i < included.count; i++) {
        const char *header = included.strings[i];

        if (!ends_with(header, ".h"))
            continue;
        struct included code =
            include_once(&included, format_string("%.*sc", (int)strlen(header) - 1, header));
        if (code.path)
            inline_own_includes(&program, code.path, code.text, find_embedded, &included);
        free(code.path);
        free(code.text);
    }
    return text_take(&program);
}

char *source_assemble(const char *path)
{
    if (!embedded_text(path))
        fatal("%s is not built into this program", path);
    return assemble(path, embedded_text(path));
}

char *source_assemble_text(const char *text)
{
    return assemble("/", text);
}

/* A piece of source at the top level: a directive or a declaration, with the comments before it.
 * One without a name is always kept. */
struct piece {
    const char *start, *code, *end, *name;
    size_t name_length;
    const char *declares; /* the name before the first (, in what may be a prototype */
    bool kept, followed;
};

/* An enumeration, or a structure or union with a tag. */
static bool opens_named_type(const char *at)
{
    const char *tag = next_token(at);

    return is_name(at, "enum") || ((is_name(at, "struct") || is_name(at, "union")) &&
                                   name_length(tag) && *next_token(tag) == '{');
}

/* A function has a name, and so has one initialised variable that defines no type to be used
 * elsewhere. */
static void read_declaration(struct piece *piece)
{
    const char *at = piece->code, *called = NULL, *variable = NULL;
    bool function = false, initialised = false, defines_more = false;
    int depth = 0;

    for (char last = 0; *at; at = next_token(at)) {
        const char *next = next_token(at);

        if (depth == 0 && name_length(at)) {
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
    struct piece *pieces AUTO_FREE = NULL;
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
            for (const char *at = pieces[i].code; at < pieces[i].end; at = end_of_token(at))
                if (name_length(at))
                    keep_named(pieces, count, at, name_length(at));
        }
    }
    drop_empty_conditions(pieces, count);
    for (size_t i = 0; i < count; i++)
        if (pieces[i].kept)
            text_add_bytes(&text, pieces[i].start, (size_t)(pieces[i].end - pieces[i].start));
    return text_take(&text);
}

char *source_remembered(const char *file, struct string_list kernels,
                        char *(*make)(const char *file, struct string_list kernels))
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static json_t *made;
    struct text key AUTO(text_free) = { 0 };

    text_add(&key, file);
    for (size_t i = 0; i < kernels.count; i++)
        text_printf(&key, " %s", kernels.strings[i]);
    pthread_mutex_lock(&lock);
    made = made ? made : json_object();
    if (!json_object_get(made, key.data)) {
        char *source AUTO_FREE = make(file, kernels);
        json_object_set_new(made, key.data, json_of_text(source));
    }
    char *text = text_of_json(json_object_get(made, key.data));
    pthread_mutex_unlock(&lock);
    return text;
}

char *source_for_module(const char *form, const struct text *module)
{
    return format_string("/* %s of %zu bytes, with the hash %016" PRIx64 ". */\n", form,
                         module->length, hash_bytes(module->data, module->length));
}

bool source_has_name(const char *source, const char *name)
{
    return source_find_name(source, name);
}
