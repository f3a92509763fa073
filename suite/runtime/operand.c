/* The operands and variables of call.h. */
#include "suite/runtime/call.h"

struct operand spelled(const struct caller *c, const void *pointer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct operand operand = { .pointer = pointer,
                               .text = list_vwords(c->listing, format, arguments) };
    va_end(arguments);
    return operand;
}

struct variable variable(const struct caller *c, const char *type, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct variable v = { .is.wide = 0,
                          .type = type,
                          .name = list_vwords(c->listing, format, arguments) };
    va_end(arguments);
    return v;
}

struct operand number(const struct caller *c, uint64_t value)
{
    return (struct operand){ .number = value, .text = list_words(c->listing, "%" PRIu64, value) };
}

struct operand string(const struct caller *c, const char *text)
{
    return (struct operand){ .pointer = text,
                             .text = c->listing ? list_literal(c->listing, text) : NULL };
}

struct operand sizes(const struct caller *c, unsigned count, const size_t *values)
{
    const char *text = "(size_t[]){";

    for (unsigned i = 0; i < count; i++)
        text = list_words(c->listing, "%s %zu%s", text, values[i], i + 1 < count ? "," : " }");
    return (struct operand){ .pointer = values, .text = text };
}

static const char *initialiser(const struct caller *c, const struct array *array)
{
    struct text text = { 0 };

    if (!c->listing)
        return NULL;
    add_initialiser(&text, array->type, array->count, array->before);
    return list_keep(c->listing, text_take(&text));
}

struct operand values(const struct caller *c, const struct array *array)
{
    return spelled(c, array->before, "(%s[%zu])%s", c_type(array->type), array->count,
                   initialiser(c, array));
}

struct operand lasting_values(const struct caller *c, const struct array *array, size_t number)
{
    list_line(c->listing, "static const %s written%zu[%zu] = %s;", c_type(array->type), number,
              array->count, initialiser(c, array));
    return spelled(c, array->before, "written%zu", number);
}

struct operand value_of(const struct variable *v)
{
    return (struct operand){ v->is.pointer, v->is.size, v->name };
}

struct operand offset_into(const struct caller *c, const struct variable *v, size_t bytes)
{
    const char *start = v->is.pointer;
    return spelled(c, start ? start + bytes : NULL, "%s + %zu", v->name, bytes);
}

struct operand address_of(const struct caller *c, const struct variable *v)
{
    return spelled(c, &v->is, "&%s", v->name);
}

const char *declaration(const struct caller *c, const struct variable *v)
{
    return list_words(c->listing, "%s%s%s", v->type, ends_with(v->type, "*") ? "" : " ", v->name);
}

struct operand into(const struct caller *c, struct variable *v)
{
    list_declaration(c->listing, declaration(c, v));
    v->set = true;
    return address_of(c, v);
}

struct operand list_of(const struct caller *c, const struct variable *const *vs, size_t count,
                       void **room)
{
    if (!count)
        return NONE;
    const char *text = list_words(c->listing, "(%s[]){", vs[0]->type);
    for (size_t i = 0; i < count; i++) {
        room[i] = vs[i]->is.pointer;
        text = list_words(c->listing, "%s %s%s", text, vs[i]->name, i + 1 < count ? "," : " }");
    }
    return (struct operand){ .pointer = room, .text = text };
}
