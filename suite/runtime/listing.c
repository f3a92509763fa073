#include "suite/runtime/listing.h"

#include "suite/base/scanner.h"

#include <ctype.h>

#define VALUES_A_LINE 16
#define LONGEST_NAME 30

void list_line(struct listing *l, const char *format, ...)
{
    va_list arguments;

    if (!l)
        return;
    text_printf(&l->text, "%*s%s", 4 * (int)l->depth, "", text_string(&l->declarations));
    text_free(&l->declarations);
    va_start(arguments, format);
    text_vprintf(&l->text, format, arguments);
    va_end(arguments);
    text_add(&l->text, "\n");
}

void list_declaration(struct listing *l, const char *declaration)
{
    if (l)
        text_printf(&l->declarations, "%s = 0; ", declaration);
}

const char *list_keep(struct listing *l, char *string)
{
    APPEND(l->kept, l->kept_count, string);
    return string;
}

const char *list_vwords(struct listing *l, const char *format, va_list arguments)
{
    struct text text = { 0 };

    if (!l)
        return NULL;
    text_vprintf(&text, format, arguments);
    return list_keep(l, text_take(&text));
}

const char *list_words(struct listing *l, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *words = list_vwords(l, format, arguments);
    va_end(arguments);
    return words;
}

const char *list_literal(struct listing *l, const char *string)
{
    struct text text = { 0 };

    text_add_c_string(&text, string, strlen(string));
    return list_keep(l, text_take(&text));
}

void listing_free(struct listing *l)
{
    while (l->kept_count)
        free(l->kept[--l->kept_count]);
    free(l->kept);
    text_free(&l->declarations);
    text_free(&l->text);
}

static bool is_plain_name(const char *name)
{
    return isalpha((unsigned char)*name) && !name[name_length(name)] &&
           strlen(name) <= LONGEST_NAME;
}

const char *prefixed(struct listing *l, const char *name)
{
    return l && l->prefix ? list_words(l, "%s%s", l->prefix, name) : name;
}

const char *buffer_name(struct listing *l, const struct test_case *c, const struct buffer *b)
{
    bool own = l && is_plain_name(b->name);

    for (const struct buffer *earlier = c->buffers; own && earlier < b; earlier++)
        own = strcmp(earlier->name, b->name) != 0;
    return prefixed(l, own ? b->name : list_words(l, "_%td", b - c->buffers));
}

const char *unit_name(struct listing *l, const struct test_case *c, size_t program, size_t unit)
{
    const char *stem = prefixed(l, c->programs[program].units[unit].module ? "module" : "source");
    return program || unit ? list_words(l, "%s%zu_%zu", stem, program, unit) : stem;
}

const char *c_type(enum type type)
{
    static const char *const names[] = { "void",     "int8_t",  "uint8_t",  "int16_t",
                                         "uint16_t", "int32_t", "uint32_t", "int64_t",
                                         "uint64_t", "float",   "double",   "uint16_t" };
    return names[type];
}

/* A kernel may look at a NaN's bits, and ISO C can spell only one pattern of them. */
static void add_nan(struct text *text, enum type type, uint64_t bits)
{
    const uint64_t quiet = UINT64_C(1) << (type == F32 ? 22 : 51), payload = bits & (quiet - 1);

    text_add(text, bits > type_mask(type) / 2 ? "-" : "");
    if (payload)
        text_printf(text, "__builtin_nan%s%s(\"%#" PRIx64 "\")", bits & quiet ? "" : "s",
                    type == F32 ? "f" : "", payload);
    else
        text_add(text, "NAN");
}

static void add_value(struct text *text, enum type type, uint64_t bits)
{
    double real = type_is_float(type) ? value_real(type, bits) : 0;

    if (type == F16)
        text_printf(text, "0x%04" PRIx64, bits);
    else if (isnan(real))
        add_nan(text, type, bits);
    else if (isinf(real))
        text_add(text, real < 0 ? "-INFINITY" : "INFINITY");
    else if (real == 0 && signbit(real))
        text_add(text, "-0.0");
    else if (type == I64 && value_signed(type, bits) == INT64_MIN)
        text_add(text, "INT64_MIN");
    else
        text_printf(text, "%s%s", value_show(type, bits).text,
                    type == U64 && bits > INT64_MAX ? "u" : "");
}

void add_initialiser(struct text *text, enum type type, size_t count, const void *values)
{
    while (count > VALUES_A_LINE && value_load(type, values, count - 1) == 0)
        count--;
    for (size_t i = 0; i < count; i++) {
        text_add(text, !i ? "{ " : i % VALUES_A_LINE ? ", " : ",\n    ");
        add_value(text, type, value_load(type, values, i));
    }
    text_add(text, " }");
}
