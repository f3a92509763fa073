#include "suite/base/macros.h"

#include "suite/base/random.h"
#include "suite/base/scanner.h"

#define MOST_READINGS 64
#define MOST_REPLACEMENTS 1000
#define LONGEST_EXPANSION 65536
#define MOST_PARAMETERS 32

struct macro {
    char *name, *rest; /* its parameters, if it has any, and its body */
    unsigned number;
    bool is_open;
};

unsigned macros_define(struct macros *macros, const char *text, bool is_option)
{
    const char *rest = text + name_length(text);
    struct text plain = { 0 };

    for (const char *at = rest; *at && *at != '\n'; at = end_of_token(at))
        if (starts_with(at, "/*") || starts_with(at, "//"))
            text_add(&plain, " ");
        else if (!starts_with(at, "\\\n"))
            text_add_bytes(&plain, at, (size_t)(end_of_token(at) - at));

    const unsigned number =
        is_option ? 0 : (unsigned)(hash_string(0, text_string(&plain)) >> 34) + 1;
    APPEND(macros->definitions, macros->count,
           (struct macro){ .name = format_string("%.*s", (int)(rest - text), text),
                           .rest = text_take(&plain),
                           .number = number });
    return number;
}

void macros_free(struct macros *macros)
{
    for (size_t i = 0; i < macros->count; i++) {
        free(macros->definitions[i].name);
        free(macros->definitions[i].rest);
    }
    free(macros->definitions);
    *macros = (struct macros){ 0 };
}

struct expansion {
    struct macros *macros;
    struct reading *reading;
    unsigned replacements;
};

/* The definition that the reading takes for the name at this place, or NULL. */
static struct macro *chosen(const struct expansion *e, const char *at)
{
    struct reading *r = e->reading;
    struct macro **found AUTO_FREE = NULL;
    size_t count = 0, c = 0;

    for (size_t i = 0; i < e->macros->count; i++) {
        struct macro *m = &e->macros->definitions[i];
        size_t same = 0;

        if (!is_name(at, m->name))
            continue;
        while (same < count && found[same]->number != m->number)
            same++;
        if (same == count)
            APPEND(found, count, m);
        found[same] = m;
    }
    if (count < 2)
        return count ? *found : NULL;
    while (c < r->choice_count && !is_name(at, r->choices[c].name))
        c++;
    if (c == r->choice_count)
        APPEND(r->choices, r->choice_count,
               (struct macro_choice){ .name = found[0]->name, .count = count });
    r->choices[c].definition = found[r->choices[c].index]->number;
    return found[r->choices[c].index];
}

/* The pieces between the commas of a list in brackets. */
struct list {
    char *text;
    const char *pieces[MOST_PARAMETERS], *end;
    size_t count;
};

/* The last of the `most` pieces takes the rest. */
static struct list split_list(const char *bracket, size_t most)
{
    struct list list = { .text = copy_string(bracket + 1) };
    char *at = list.text, *start = at;

    for (int depth = 1; *at && depth;) {
        char *end = at + (end_of_token(at) - at);

        depth += (*at == '(') - (*at == ')');
        if (!depth || (depth == 1 && *at == ',' && list.count + 1 < most)) {
            *at = '\0';
            list.pieces[list.count++] = trim(start);
            start = end;
        }
        at = end;
    }
    list.end = bracket + 1 + (at - list.text);
    return list;
}

/* NULL unless the name at this place is a parameter. */
static const char *argument_for(const char *at, const struct list *parameters,
                                const struct list *arguments)
{
    for (size_t i = 0; name_length(at) && i < MIN(parameters->count, arguments->count); i++)
        if (is_name(at, same_string(parameters->pieces[i], "...") ? "__VA_ARGS__"
                                                                  : parameters->pieces[i]))
            return arguments->pieces[i];
    return NULL;
}

static void expand(struct expansion *e, const char *text, struct text *out);

static char *substituted(struct expansion *e, const char *body, const struct list *parameters,
                         const struct list *arguments)
{
    struct text out = { 0 };
    bool is_pasted = false;

    for (const char *at = skip_blanks(body), *end; *at; at = end) {
        const char *argument = argument_for(at, parameters, arguments),
                   *quoted =
                       *at == '#' ? argument_for(next_token(at), parameters, arguments) : NULL;

        end = quoted ? end_of_token(next_token(at)) : end_of_token(at);
        const bool pastes = starts_with(skip_blanks(end), "##");
        if (quoted)
            text_printf(&out, "\"%s\"", quoted);
        else if (argument && (pastes || is_pasted))
            text_add(&out, argument);
        else if (argument)
            expand(e, argument, &out);
        else
            text_add_bytes(&out, at, (size_t)(end - at));
        is_pasted = pastes;
        end = pastes              ? skip_blanks(skip_blanks(end) + 2)
              : *skip_blanks(end) ? end
                                  : skip_blanks(end);
    }
    return text_take(&out);
}

static void expand(struct expansion *e, const char *text, struct text *out)
{
    for (const char *at = text, *end; *at && out->length < LONGEST_EXPANSION; at = end) {
        struct macro *m = name_length(at) ? chosen(e, at) : NULL;
        struct list parameters AUTO_FREE = { .end = m ? m->rest : NULL },
                               arguments AUTO_FREE = { 0 };

        end = end_of_token(at);
        if (!m || m->is_open || (*m->rest == '(' && *skip_blanks(end) != '(') ||
            e->replacements++ > MOST_REPLACEMENTS) {
            text_add_bytes(out, at, (size_t)(end - at));
            continue;
        }
        if (*m->rest == '(') {
            parameters = split_list(m->rest, MOST_PARAMETERS);
            arguments = split_list(skip_blanks(end), parameters.count);
            end = arguments.end;
        }
        char *body AUTO_FREE = substituted(e, parameters.end, &parameters, &arguments);
        m->is_open = true;
        expand(e, body, out);
        m->is_open = false;
    }
}

/* The choices count up like the digits of a number. Those after a digit that has changed may no
 * longer come into it, so they are made anew. */
bool next_reading(struct macros *macros, const char *text, struct reading *r)
{
    text_free(&r->expanded);
    while (r->choice_count &&
           ++r->choices[r->choice_count - 1].index == r->choices[r->choice_count - 1].count)
        r->choice_count--;
    if (r->number++ && (!r->choice_count || r->number > MOST_READINGS)) {
        free(r->choices);
        return false;
    }
    expand(&(struct expansion){ .macros = macros, .reading = r }, text, &r->expanded);
    return true;
}
