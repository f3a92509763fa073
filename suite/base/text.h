/* Growing strings, and the ways to keep foreign text harmless. A zeroed `struct text` is empty. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "suite/base/base.h"

#include <stdarg.h>

struct text {
    char *data;
    size_t length, capacity;
};

/* The strings are borrowed. */
struct string_list {
    const char **strings;
    size_t count;
};

bool list_has(const struct string_list *list, const char *string);
void list_add_once(struct string_list *list, const char *string);

void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
PRINTF_LIKE(2) void text_printf(struct text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vprintf(struct text *text, const char *format,
                                                        va_list arguments);
/* Adds one word that a POSIX shell reads back as `word`. */
void text_add_shell_word(struct text *text, const char *word);
/* Adds a string literal that C reads back as these bytes. */
void text_add_c_string(struct text *text, const char *bytes, size_t length);
/* Adds what XML or HTML reads back as text, within an element or a quoted attribute. */
void text_add_markup(struct text *text, const char *foreign, bool attribute);
/* Never NULL; valid until the text changes. */
const char *text_string(const struct text *text);
/* Hands the string over, to be freed, and leaves the text empty. */
__attribute__((returns_nonnull)) char *text_take(struct text *text);
void text_free(struct text *text);

/* Strings that these return are to be freed. */
PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *format_string(const char *format, ...);
/* Valid UTF-8 with no control characters but newline and tab: other bytes become \xNN. */
char *clean_text(const char *bytes, size_t length);
/* The same on one line: newline and tab are escaped too. */
char *clean_line(const char *string);

/* Cuts the next line out of *cursor, in place, without its line ending or the blanks around it.
 * LF, CRLF and CR all end a line. Returns NULL at the end. */
char *next_line(char **cursor);
/* Cuts the next blank-separated word out of *cursor, in place. Returns NULL at the end. */
char *next_word(char **cursor);
/* Cuts out what comes before the next `separator`, which may be nothing. NULL at the end. */
char *next_field(char **cursor, char separator);
/* These go through a copy of the text, which may be NULL. */
#define FOR_EACH_PIECE(piece, text, next)                                                          \
    for (char *copy_##piece AUTO_FREE = copy_string(text), *cursor_##piece = copy_##piece, *piece; \
         copy_##piece && ((piece) = (next));)
#define FOR_EACH_WORD(word, text) FOR_EACH_PIECE(word, text, next_word(&cursor_##word))
#define FOR_EACH_FIELD(field, text, separator)                                                     \
    FOR_EACH_PIECE(field, text, next_field(&cursor_##field, separator))
char *trim(char *string);
/* Skips a UTF-8 byte order mark. */
char *skip_bom(char *string);
/* In a list of words that blanks separate. */
bool has_word(const char *words, const char *word);
/* "s", unless the count is 1. */
const char *plural(uint64_t count);
/* As strcmp, but a longer run of digits is the greater. Android's C library has no strverscmp. */
int compare_versions(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* The index of `name` in `names`, in any letter case, or -1. */
int find_name(const char *const *names, size_t count, const char *name);

/* ---- markdown.c ---- */
/* Its first line, also fit for a table's cell. NULL adds nothing. */
void markdown_add_words(struct text *md, const char *foreign);
/* All of it as a block of code, and a blank line. One must also come before it. */
void markdown_add_block(struct text *md, const char *foreign);

#endif
