#include "reference/formats.h"

#include "reference/value.h"

#include <stdlib.h>

/* `start` is the %, the flags, the width and the precision, which mean what they do in C. */
struct conversion {
    char start[16], length[3], letter;
    size_t lanes;
};

static const char *read_conversion(const char *at, struct conversion *c)
{
    size_t span = 1 + strspn(at + 1, "+- #0123456789.");
    char *end;

    *c = (struct conversion){ .lanes = 1 };
    memcpy(c->start, at, span);
    at += span;
    if (*at == 'v') {
        c->lanes = strtoul(at + 1, &end, 10);
        at = end;
    }
    span = strspn(at, "hlzt");
    memcpy(c->length, at, span);
    c->letter = at[span];
    return at + span + 1;
}

static void print_value(char *to, size_t size, const struct conversion *c, uint32_t word)
{
    enum type type = strcmp(c->length, "hh") == 0  ? I8
                     : strcmp(c->length, "h") == 0 ? I16
                     : strcmp(c->length, "l") == 0 ? I64
                                                   : I32;
    uint64_t bits = word * UINT64_C(0x100000001) & type_mask(type);
    char format[24];

    snprintf(format, sizeof format, "%s%s%c", c->start, strchr("diouxX", c->letter) ? "j" : "",
             c->letter);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    if (strchr("di", c->letter))
        snprintf(to, size, format, (intmax_t)value_signed(type, bits));
    else if (strchr("ouxX", c->letter))
        snprintf(to, size, format, (uintmax_t)bits);
    else if (c->letter == 'c')
        snprintf(to, size, format, (int)('a' + word % 26));
    else if (c->letter == 's')
        snprintf(to, size, format, "te%dxt");
    else
        snprintf(to, size, format, ((int)(word % 2000) - 1000) / 4.0);
#pragma GCC diagnostic pop
}

void ref_printf(char *line, size_t size, const char *format, const uint32_t *words)
{
    struct conversion c;

    *line = '\0';
    while (*format) {
        if (format[0] != '%' || format[1] == '%') {
            snprintf(line + strlen(line), size - strlen(line), "%c", *format);
            format += *format == '%' ? 2 : 1;
            continue;
        }
        format = read_conversion(format, &c);
        for (size_t lane = 0; lane < c.lanes; lane++) {
            snprintf(line + strlen(line), size - strlen(line), "%s", lane ? "," : "");
            print_value(line + strlen(line), size - strlen(line), &c, *words);
            words += c.letter != 's';
        }
    }
}
