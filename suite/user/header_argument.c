/* The arg_in and arg_out lines of a header. */
#include "suite/user/header.h"

#include "reference/image.h"
#include "suite/base/files.h"
#include "suite/case/device.h"

#include <errno.h>
#include <strings.h>

#define LARGEST_STRUCT 65536
#define DEEPEST_STRUCT 16

size_t stored_lanes(const struct header_argument *argument)
{
    return argument->lanes == 3 ? 4 : argument->lanes;
}

void store_written(const struct header_argument *a, const struct written *w, void *values)
{
    if (w->bytes.data)
        memcpy(values, w->bytes.data, w->bytes.length);
    for (size_t i = 0; w->count && i < a->length * a->lanes; i++)
        value_store(a->type, values, i / a->lanes * stored_lanes(a) + i % a->lanes,
                    w->bits[i % w->count]);
}

static bool is_word(const char *word, const char *keyword)
{
    return word && strcasecmp(word, keyword) == 0;
}

enum type type_with_name(const char *name, size_t *lanes)
{
    static const char *const widths[] = { "", "2", "3", "4", "8", "16" };
    const size_t length = strcspn(name, "0123456789");

    for (enum type type = I8; type <= F16; type++) {
        if (strlen(type_name(type)) == length && strncasecmp(name, type_name(type), length) == 0 &&
            find_name(widths, COUNT(widths), name + length) >= 0) {
            *lanes = name[length] ? (size_t)strtoul(name + length, NULL, 10) : 1;
            return type;
        }
    }
    return NO_TYPE;
}

static char *parse_type(const char *word, struct header_argument *a)
{
    a->type = type_with_name(word ? word : "", &a->lanes);
    return a->type ? NULL
                   : format_string("'%s' is not a type such as int or float4", word ? word : "");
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

/* An expected value may also be "any", or a range such as 0.5..0.75. */
static bool parse_expected(const char *word, enum type type, uint64_t *bits,
                           struct value_set *range)
{
    const char *dots = strstr(word, "..");
    char *low AUTO_FREE =
        format_string("%.*s", (int)(dots ? (size_t)(dots - word) : strlen(word)), word);
    uint64_t high = *bits = 0;

    *range = is_word(word, "any") ? set_of_all(type) : (struct value_set){ 0 };
    if (range->parts || !dots)
        return range->parts || parse_value(word, type, bits);
    if (parse_value(low, type, bits) && parse_value(dots + 2, type, &high) &&
        !value_is_nan(type, *bits) && !value_is_nan(type, high))
        *range = set_between(type, *bits, high);
    return range->parts;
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

/* A name with blanks stands in double quotes. With no length so far, the file gives it. */
static char *read_values(char **rest, const char *path, struct header_argument *a,
                         struct written *w)
{
    const bool quoted = *(*rest = trim(*rest)) == '"';
    const size_t element = stored_lanes(a) * type_size(a->type);

    *rest += quoted;
    const char *name = quoted ? next_field(rest, '"') : next_word(rest);
    if (!name || !*rest)
        return copy_string("\"file\" is followed by a name, which may stand in double quotes");
    char *whole AUTO_FREE = path_beside(path, name),
                *problem = try_read_file(whole, MAX_HEADER_BUFFER_BYTES, &w->bytes);
    a->length = a->length ? a->length : MAX(w->bytes.length / element, 1);
    if (!problem && w->bytes.length != a->length * element)
        problem = format_string("%s has %zu bytes, and not %zu", whole, w->bytes.length,
                                a->length * element);
    watch_file(whole);
    return problem;
}

/* `word` is the first that follows the values. */
static char *parse_ending(const char *word, char *rest, bool out, struct header_argument *a)
{
    if (word && !is_word(word, "tolerance"))
        return format_string("'%s' follows the file's name", word);
    if (word && !out)
        return copy_string("only arg_out has a tolerance");
    return word ? parse_tolerance(rest, a) : NULL;
}

static char *parse_values(char *rest, bool out, const char *path, struct header_argument *a)
{
    struct written *w = out ? &a->out : &a->in;
    const char *word = next_word(&rest);
    bool repeat = a->buffer && is_word(word, "repeat");
    uint64_t bits;

    w->given = true;
    if (is_word(word, "file")) {
        char *problem = read_values(&rest, path, a, w);
        word = problem ? NULL : next_word(&rest);
        return problem ? problem : parse_ending(word, rest, out, a);
    }
    if (!a->length)
        return copy_string("a buffer's type has a length, as in int[8], unless a file gives it");
    if ((w->open = out && !word))
        return NULL;
    w->null = is_word(word, "null");
    w->random = a->buffer && (is_word(word, "random") || is_word(word, "rand"));
    if (w->null || w->random)
        return out || next_word(&rest) ? copy_string("NULL and RANDOM stand alone, in arg_in")
                                       : NULL;
    for (word = repeat ? next_word(&rest) : word; word && !is_word(word, "tolerance");
         word = next_word(&rest)) {
        w->ranges = out ? grow(w->ranges, w->count, sizeof *w->ranges) : NULL;
        if (out ? !parse_expected(word, a->type, &bits, &w->ranges[w->count])
                : !parse_value(word, a->type, &bits))
            return format_string("'%s' is not a value of type %s", word, type_name(a->type));
        APPEND(w->bits, w->count, bits);
    }
    if (repeat ? w->count == 0 : w->count != a->length * a->lanes)
        return format_string("expected %zu values, got %zu", a->length * a->lanes, w->count);
    return parse_ending(word, rest, out, a);
}

/* Reads "TYPE[LENGTH]", with any blanks, and leaves *rest after it. */
static char *parse_buffer(char **rest, struct header_argument *a)
{
    char *type = next_field(rest, '['), *length = next_field(rest, ']');
    uint64_t count = 0;

    if (!*rest || (*trim(length) && (!parse_u64(trim(length), &count) || count == 0)))
        return copy_string("a buffer's type has a length, as in int[8]");
    a->untyped = is_word(trim(type), "untyped");
    char *problem = parse_type(a->untyped ? "uint" : trim(type), a);
    if (!problem &&
        MIN(count, UINT32_MAX) * stored_lanes(a) * type_size(a->type) > MAX_HEADER_BUFFER_BYTES)
        return copy_string("the buffer is larger than the limit of 64 MiB");
    a->length = (size_t)count;
    return problem;
}

/* Reads the type of a pixel, and the properties at the end. Leaves *rest at the values. */
static char *parse_image(char **rest, struct header_argument *a)
{
    char *problem = parse_type(next_word(rest), a);

    if (problem || (problem = header_image_parse(*rest, &a->image)))
        return problem;
    const enum type storage = image_storage(&a->image);
    const size_t channels = image_pixel_bytes(&a->image) / type_size(storage);
    if (type_size(a->type) != type_size(storage) || a->lanes != channels)
        return format_string("a pixel of this format is %zu of %s", channels, type_name(storage));
    a->buffer = a->is_image = true;
    a->length = image_pixel_count(&a->image) * channels;
    a->lanes = 1;
    return NULL;
}

/* ---- Structs, laid out as OpenCL C does: each type is aligned to its size ---- */

static void pad(struct text *bytes, size_t alignment)
{
    while (bytes->length % alignment)
        text_add_bytes(bytes, "", 1);
}

/* Such as "float4 1 2 3 4" or "int[3] 1 2 3". */
static char *parse_member(char *text, struct text *bytes, size_t *alignment)
{
    struct header_argument a = { .buffer = strchr(text, '['), .length = 1 };
    char *problem = a.buffer ? parse_buffer(&text, &a) : parse_type(next_word(&text), &a);

    if (!problem && (!a.length || a.length > LARGEST_STRUCT))
        problem = copy_string("an array in a struct has from 1 to 65536 elements");
    if (!problem && !(problem = parse_values(text, false, "", &a)) && !a.in.count)
        problem = copy_string("a member of a struct needs its values");
    if (!problem) {
        *alignment = stored_lanes(&a) * type_size(a.type);
        void *values AUTO_FREE = allocate(a.length, *alignment);
        store_written(&a, &a.in, values);
        text_add_bytes(bytes, values, a.length * *alignment);
    }
    free(a.in.bits);
    text_free(&a.in.bytes);
    return problem;
}

/* Reads "{ MEMBER, ... }", where a member may be such a list too, and leaves *rest after it. */
static char *parse_members(const char **rest, unsigned depth, struct text *bytes, size_t *alignment)
{
    char *problem = NULL;

    *alignment = 1;
    for (char before = '{'; !problem && **rest == before && depth < DEEPEST_STRUCT; before = ',') {
        const char *start = *rest + 1 + strspn(*rest + 1, " \t");
        char *text AUTO_FREE = format_string("%.*s", (int)strcspn(start, ",}"), start);
        struct text member AUTO(text_free) = { 0 };
        size_t own = 1;

        *rest = *start == '{' ? start : start + strlen(text);
        problem = *start == '{' ? parse_members(rest, depth + 1, &member, &own)
                                : parse_member(text, &member, &own);
        pad(bytes, own);
        text_add_bytes(bytes, text_string(&member), member.length);
        *alignment = MAX(*alignment, own);
        if (!problem && bytes->length > LARGEST_STRUCT)
            problem = copy_string("the struct is larger than the limit of 64 KiB");
    }
    if (problem)
        return problem;
    if (!bytes->length || **rest != '}')
        return copy_string("a struct's members stand in braces, as in { int 1, float2 0.5 2 }");
    *rest += 1 + strspn(*rest + 1, " \t");
    pad(bytes, *alignment);
    return NULL;
}

static char *parse_struct(char *line, const char *path, struct header_argument *a)
{
    const char *rest = line = trim(line);
    size_t alignment;

    *a = (struct header_argument){ .type = U8, .lanes = 1, .in.given = true };
    if (strncasecmp(rest, "file", strlen("file")) == 0)
        return parse_values(line, false, path, a);
    char *problem = parse_members(&rest, 0, &a->in.bytes, &alignment);
    a->length = a->in.bytes.length;
    return problem || !*rest ? problem : format_string("'%s' follows the struct", rest);
}

char *header_argument_parse(char *line, bool out, const char *path, struct header_test *test)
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
    if (is_word(kind, "sampler") && !out && !a->out.given) {
        a->is_sampler = a->in.given = true;
        return header_sampler_parse(line, &a->sampler);
    }
    if (is_word(kind, "struct") || is_word(kind, "sampler"))
        return out || a->out.given ? copy_string("arg_out must be a buffer")
                                   : parse_struct(line, path, a);

    char *problem = is_word(kind, "image") ? parse_image(&line, &fresh)
                    : fresh.buffer         ? parse_buffer(&line, &fresh)
                                           : parse_type(kind, &fresh);
    if (problem)
        return problem;
    if (out && !fresh.buffer)
        return copy_string("arg_out must be a buffer");
    if (!a->in.given && !a->out.given)
        *a = fresh;
    else if (!a->buffer || !fresh.buffer || a->type != fresh.type || a->lanes != fresh.lanes ||
             (fresh.length && a->length != fresh.length) ||
             memcmp(&a->image, &fresh.image, sizeof a->image) != 0)
        return format_string("arg_in and arg_out disagree on the type of argument %s", number);
    problem = parse_values(line, out, path, a);
    if (!problem && a->in.null && a->is_image)
        return copy_string("an image cannot be NULL");
    return !problem && a->in.null && a->out.given ? copy_string("a NULL buffer has no arg_out")
                                                  : problem;
}
