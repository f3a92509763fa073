#include "suite/base/text.h"

#include <strings.h>

static const char blanks[] = " \t\r\n\v\f";

bool list_has(const struct string_list *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->strings[i], string) == 0)
            return true;
    return false;
}

void list_add_once(struct string_list *list, const char *string)
{
    if (!list_has(list, string))
        APPEND(list->strings, list->count, string);
}

static void reserve(struct text *text, size_t more)
{
    if (text->data && text->length + more < text->capacity)
        return;
    text->capacity = 2 * (text->length + more) + 32;
    text->data = reallocate(text->data, text->capacity, 1);
}

void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    reserve(text, strlen(format));

    const size_t room = text->capacity - text->length,
                 length = (size_t)vsnprintf(text->data + text->length, room, format, arguments);
    if (length >= room) {
        reserve(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
    }
    text->length += length;
    va_end(again);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *format_string(const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

char *text_take(struct text *text)
{
    char *string = text->data ? text->data : allocate(1, 1);

    *text = (struct text){ 0 };
    return string;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){ 0 };
}

/* The length of the printable character at `at`, or 0 if there is none. */
static size_t printable_length(const unsigned char *at, size_t left)
{
    static const uint32_t lowest[] = { 0, 0, 0xa0, 0x800, 0x10000 };

    if (at[0] < 0x80)
        return at[0] >= 0x20 && at[0] != 0x7f;
    size_t length = at[0] >= 0xf8   ? 0
                    : at[0] >= 0xf0 ? 4
                    : at[0] >= 0xe0 ? 3
                    : at[0] >= 0xc0 ? 2
                                    : 0;
    if (length == 0 || length > left)
        return 0;
    uint32_t code = at[0] & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff, not_in_xml = (code | 1) == 0xffff;
    return code < lowest[length] || code > 0x10ffff || surrogate || not_in_xml ? 0 : length;
}

static char *clean(const char *bytes, size_t length, bool keep_layout)
{
    const unsigned char *at = (const unsigned char *)bytes;
    struct text text = { 0 };
    size_t copied = 0;

    for (size_t i = 0; i < length;) {
        bool layout = keep_layout && (at[i] == '\n' || at[i] == '\t');
        size_t good = layout ? 1 : printable_length(at + i, length - i);
        if (!good) {
            text_add_bytes(&text, bytes + copied, i - copied);
            text_printf(&text, "\\x%02x", at[i]);
            copied = i + 1;
        }
        i += MAX(good, 1);
    }
    text_add_bytes(&text, bytes + copied, length - copied);
    return text_take(&text);
}

char *clean_text(const char *bytes, size_t length)
{
    return clean(bytes, length, true);
}

char *clean_line(const char *string)
{
    return clean(string, strlen(string), false);
}

void text_add_shell_word(struct text *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@";
    size_t length = strlen(word);

    if (length && strspn(word, plain) == length) {
        text_add(text, word);
        return;
    }
    text_add(text, "'");
    for (size_t i = 0; i < length;) {
        size_t good = printable_length((const unsigned char *)word + i, length - i);
        if (word[i] == '\'')
            text_add(text, "'\\''");
        else if (word[i] == '\n') /* a command substitution would drop it */
            text_add(text, "'$'\\n''");
        else if (good)
            text_add_bytes(text, word + i, good);
        else
            text_printf(text, "'\"$(printf '\\%03o')\"'", (unsigned char)word[i]);
        i += MAX(good, 1);
    }
    text_add(text, "'");
}

void text_add_c_string(struct text *text, const char *bytes, size_t length)
{
    text_add(text, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        if (c == '\n')
            text_add(text, "\\n");
        else if (c < ' ' || c > '~')
            text_printf(text, "\\%03o", c);
        else /* two question marks may begin a trigraph */
            text_printf(text, "%s%c",
                        c == '"' || c == '\\' || (c == '?' && i && bytes[i - 1] == '?') ? "\\" : "",
                        c);
    }
    text_add(text, "\"");
}

/* Text that is clean is valid in XML. In an attribute, a parser would turn a newline into a blank.
 */
void text_add_markup(struct text *text, const char *foreign, bool attribute)
{
    char *clean AUTO_FREE = clean_text(foreign, strlen(foreign));

    for (const char *c = clean; *c; c++) {
        if (strchr(attribute ? "<>&\"\n\t" : "<>&", *c))
            text_printf(text, "&#%d;", *c);
        else
            text_add_bytes(text, c, 1);
    }
}

char *trim(char *string)
{
    string += strspn(string, blanks);
    size_t length = strlen(string);
    while (length && strchr(blanks, string[length - 1]))
        string[--length] = '\0';
    return string;
}

char *next_line(char **cursor)
{
    char *line = *cursor;

    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *cursor = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    return trim(line);
}

char *next_word(char **cursor)
{
    char *word = *cursor + strspn(*cursor, blanks);

    if (!*word)
        return NULL;
    char *end = word + strcspn(word, blanks);
    *cursor = end + (*end != '\0');
    *end = '\0';
    return word;
}

char *next_field(char **cursor, char separator)
{
    char *field = *cursor;

    if (!field)
        return NULL;
    char *end = strchr(field, separator);
    *cursor = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return field;
}

char *skip_bom(char *string)
{
    return starts_with(string, "\xef\xbb\xbf") ? string + 3 : string;
}

bool has_word(const char *words, const char *word)
{
    size_t length = strlen(word);

    for (const char *at = words; (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

int find_name(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++)
        if (strcasecmp(names[i], name) == 0)
            return (int)i;
    return -1;
}

int compare_versions(const char *a, const char *b)
{
    static const char digits[] = "0123456789";

    for (; *a && *a == *b && !strchr(digits, *a); a++)
        b++;
    const size_t in_a = strspn(a, digits), in_b = strspn(b, digits);

    if (!in_a || !in_b)
        return (unsigned char)*a - (unsigned char)*b;
    const int order = in_a != in_b ? (in_a > in_b) - (in_a < in_b) : strncmp(a, b, in_a);
    return order ? order : compare_versions(a + in_a, b + in_b);
}
