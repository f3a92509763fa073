#include "suite/reproduce/writer.h"

void add_source(struct text *text, const char *name, const char *source)
{
    text_printf(text, "static const char %s[] =%s", name, *source ? "" : " \"\"");
    for (const char *line = source; *line;) {
        size_t length = strcspn(line, "\n");
        length += strspn(line + length, "\n");
        text_add(text, "\n    ");
        text_add_c_string(text, line, length);
        line += length;
    }
    text_add(text, ";\n");
}

const char *add_array(struct writer *w, const char *stem, const char *suffix, enum type type,
                      size_t count, const void *values)
{
    const char *name = list_words(&w->body, "%s_%s", stem, suffix);

    text_printf(&w->data, "static const %s %s[%zu] = ", c_type(type), name, count);
    add_initialiser(&w->data, type, count, values);
    text_add(&w->data, ";\n");
    return name;
}
