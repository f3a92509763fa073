#include "suite/user/header_argument.h"

#include "suite/case/device.h"

#include <errno.h>
#include <strings.h>

size_t stored_lanes(const struct header_argument *argument)
{
    return argument->lanes == 3 ? 4 : argument->lanes;
}

static bool is_word(const char *word, const char *keyword)
{
    return word && strcasecmp(word, keyword) == 0;
}

static char *parse_type(const char *word, struct header_argument *a)
{
    static const char *const widths[] = { "", "2", "3", "4", "8", "16" };
    size_t length = word ? strcspn(word, "0123456789") : 0;

    for (enum type type = I8; word && type <= F16; type++) {
        if (strlen(type_name(type)) == length && strncasecmp(word, type_name(type), length) == 0 &&
            find_name(widths, COUNT(widths), word + length) >= 0) {
            a->type = type;
            a->lanes = word[length] ? (size_t)strtoul(word + length, NULL, 10) : 1;
            return NULL;
        }
    }
    return format_string("'%s' is not a type such as int or float4", word ? word : "");
}

static bool parse_value(const char *word, enum type type, uint64_t *bits)
{
    char *end;

    errno = 0;
    if (type_is_float(type)) {
        *bits = value_from_real(type, strtod(word, &end));
        return end != word && (!*end || is_word(end, "f"));
    }
    /* As in C, a value that does not fit its type wraps: headers write 0xffffffff for an int. */
    *bits = strtoull(word, &end, 0) & type_mask(type);
    return end != word && !*end && errno == 0;
}

static char *parse_tolerance(char *rest, struct header_argument *a)
{
    const char *word = next_word(&rest), *unit = next_word(&rest);
    char *end = NULL;

    a->tolerance = strtod(word ? word : "none", &end);
    a->in_ulps = is_word(unit, "ulp");
    if (!(a->tolerance >= 0) || *end || (unit && !a->in_ulps) || next_word(&rest))
        return copy_string("a tolerance is a number, and then perhaps \"ulp\"");
    return a->in_ulps && !type_is_float(a->type) ? copy_string("only a floating type has ulps")
                                                 : NULL;
}

static char *parse_values(char *rest, bool out, struct header_argument *a)
{
    struct written *w = out ? &a->out : &a->in;
    const char *word = next_word(&rest);
    bool repeat = a->buffer && is_word(word, "repeat");
    uint64_t bits;

    w->given = true;
    w->null = is_word(word, "null");
    w->random = a->buffer && (is_word(word, "random") || is_word(word, "rand"));
    if (w->null || w->random)
        return out || next_word(&rest) ? copy_string("NULL and RANDOM stand alone, in arg_in")
                                       : NULL;
    for (word = repeat ? next_word(&rest) : word; word && !is_word(word, "tolerance");
         word = next_word(&rest)) {
        if (!parse_value(word, a->type, &bits))
            return format_string("'%s' is not a value of type %s", word, type_name(a->type));
        APPEND(w->bits, w->count, bits);
    }
    if (repeat ? w->count == 0 : w->count != a->length * a->lanes)
        return format_string("expected %zu values, got %zu", a->length * a->lanes, w->count);
    if (word && !out)
        return copy_string("only arg_out has a tolerance");
    return word ? parse_tolerance(rest, a) : NULL;
}

/* Reads "TYPE[LENGTH]", with any blanks, and leaves *rest after it. */
static char *parse_buffer(char **rest, struct header_argument *a)
{
    char *type = next_field(rest, '['), *length = next_field(rest, ']');
    uint64_t count;

    if (!*rest || !parse_u64(trim(length), &count) || count == 0)
        return copy_string("a buffer's type has a length, as in int[8]");
    char *problem = parse_type(trim(type), a);
    if (!problem &&
        MIN(count, UINT32_MAX) * stored_lanes(a) * type_size(a->type) > MAX_HEADER_BUFFER_BYTES)
        return copy_string("the buffer is larger than the limit of 64 MiB");
    a->length = (size_t)count;
    return problem;
}

char *header_argument_parse(char *line, bool out, struct header_test *test)
{
    const char *number = next_word(&line), *kind = next_word(&line);
    struct header_argument fresh = { .buffer = is_word(kind, "buffer"), .length = 1 };
    uint64_t index;

    if (!kind || !parse_u64(number, &index) || index >= MAX_ARGUMENTS)
        return copy_string("an argument is its index, below 256, then its type and its values");
    while (test->argument_count <= index)
        APPEND(test->arguments, test->argument_count, (struct header_argument){ 0 });
    struct header_argument *a = &test->arguments[index];
    if (out ? a->out.given : a->in.given)
        return format_string("argument %s is given twice", number);
    if (is_word(kind, "image") || is_word(kind, "sampler")) {
        test->has_images = true;
        (out ? &a->out : &a->in)->given = true;
        return NULL;
    }

    char *problem = fresh.buffer ? parse_buffer(&line, &fresh) : parse_type(kind, &fresh);
    if (problem)
        return problem;
    if (out && !fresh.buffer)
        return copy_string("arg_out must be a buffer");
    if (!a->in.given && !a->out.given)
        *a = fresh;
    else if (!a->buffer || !fresh.buffer || a->type != fresh.type || a->lanes != fresh.lanes ||
             a->length != fresh.length)
        return format_string("arg_in and arg_out disagree on the type of argument %s", number);
    problem = parse_values(line, out, a);
    return !problem && a->in.null && a->out.given ? copy_string("a NULL buffer has no arg_out")
                                                  : problem;
}
