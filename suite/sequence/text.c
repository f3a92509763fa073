#include "suite/sequence/text.h"

#include "suite/sequence/fields.h"
#include "suite/sequence/rules.h"

#include <strings.h>

#define OPENING "/*!"
#define CLOSING "!*/"
#define SECTION "[calls]"

static void add_line(struct text *text, void *record, const struct sequence_field *fields)
{
    text_add(text, fields->words[*numbers_of(record, fields)]);
    for (const struct sequence_field *f = fields + 1; f->name; f++) {
        const uint32_t *numbers = numbers_of(record, f);
        unsigned count = f->count;

        while (count && numbers[count - 1] == f->least)
            count--;
        if (count)
            text_printf(text, " %s=%s", f->name, f->words ? f->words[*numbers] : "");
        for (unsigned i = 0; !f->words && i < count; i++)
            text_printf(text, "%s%" PRIu32, i ? "," : "", numbers[i]);
    }
    text_add(text, "\n");
}

char *sequence_header(const struct sequence *s)
{
    struct sequence copy = *s;
    struct text text = { 0 };

    text_add(&text, OPENING "\n" SECTION "\n");
    for (size_t i = 0; i < s->object_count; i++)
        add_line(&text, &copy.objects[i], object_fields);
    for (size_t i = 0; i < s->call_count; i++)
        add_line(&text, &copy.calls[i], call_fields);
    text_add(&text, CLOSING "\n");
    return text_take(&text);
}

/* What follows the section's name; NULL if the header does not begin with that. */
static const char *after_section(const char *text)
{
    const char *at = strstr(text, OPENING);

    at = at ? at + strlen(OPENING) + strspn(at + strlen(OPENING), " \t\r\n") : "";
    return strncasecmp(at, SECTION, strlen(SECTION)) == 0 ? at + strlen(SECTION) : NULL;
}

bool has_sequence_header(const char *text)
{
    return after_section(text);
}

static bool parse_value(const struct sequence_field *f, char *value, uint32_t *numbers)
{
    const int named = f->words ? find_name(f->words, f->most + 1, value) : -1;
    uint64_t number = 0;

    if (f->words) {
        *numbers = (uint32_t)MAX(named, 0);
        return named >= 0;
    }
    for (unsigned i = 0; value; i++) {
        if (i == f->count || !parse_u64(next_field(&value, ','), &number) || number < f->least ||
            number > f->most)
            return false;
        numbers[i] = (uint32_t)number;
    }
    return true;
}

/* These return NULL, or what is wrong, to be freed. */

static char *parse_fields(char *rest, void *record, const struct sequence_field *fields)
{
    for (char *value; (value = next_word(&rest));) {
        const char *name = next_field(&value, '=');
        const struct sequence_field *f = fields + 1;

        while (f->name && strcasecmp(f->name, name) != 0)
            f++;
        if (!f->name || !value)
            return format_string("'%s' is no field here, or has no value", name);
        if (parse_value(f, value, numbers_of(record, f)))
            continue;
        return f->words ? format_string("'%s' has no such value", f->name)
                        : format_string("'%s' takes up to %u numbers from %" PRIu32 " to %" PRIu32,
                                        f->name, f->count, f->least, f->most);
    }
    return NULL;
}

static char *parse_line(char *line, struct sequence *s)
{
    char *word = next_word(&line), *problem;
    struct object o = plain_object();
    struct host_call c = plain_call();

    if (parse_value(object_fields, word, &o.form)) {
        if (s->object_count == MOST_OBJECTS)
            return format_string("there are more objects than the limit of %d", MOST_OBJECTS);
        problem = parse_fields(line, &o, object_fields);
        s->objects[s->object_count++] = o;
        return problem ? problem : copy_string(object_problem(&o));
    }
    if (!parse_value(call_fields, word, &c.verb))
        return format_string("'%s' is no object and no call", word);
    if (s->call_count == MOST_CALLS)
        return format_string("there are more calls than the limit of %d", MOST_CALLS);
    problem = parse_fields(line, &c, call_fields);
    s->calls[s->call_count++] = c;
    return problem ? problem : copy_string(call_problem(s, &c));
}

char *sequence_parse(const char *path, const char *text, struct sequence *s)
{
    const char *start = after_section(text), *end = strstr(start, CLOSING);
    char *copy AUTO_FREE = format_string("%.*s", end ? (int)(end - start) : 0, start),
               *cursor = copy, *problem AUTO_FREE = NULL;
    size_t number = 0;

    *s = (struct sequence){ 0 };
    for (const char *at = text; at < start; at++)
        number += *at == '\n';
    for (char *line; !problem && (line = next_line(&cursor)); number++)
        problem = *line && *line != '#' ? parse_line(line, s) : NULL;
    if (!problem)
        problem = copy_string(end ? sequence_problem(s) : "the header has no " CLOSING);
    char *clean AUTO_FREE = problem ? clean_line(problem) : NULL;
    return clean ? format_string("%s:%zu: %s", path, MAX(number, 1), clean) : NULL;
}
