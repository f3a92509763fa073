#include "suite/base/scanner.h"
#include "suite/litmus/reader.h"

#include <ctype.h>

#define DEEPEST 50

void refuse_at(struct reader *r, unsigned line, const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    char *clean = clean_line(text.data);
    r->problem = format_string("%s:%u: %s", r->path, line, clean);
    free(clean); /* longjmp runs no cleanups */
    text_free(&text);
    longjmp(r->refused, 1);
}

void refuse_token(struct reader *r, const char *what)
{
    if (r->token.kind == TOKEN_END)
        refuse_at(r, MAX(r->previous.line, 1), "expected %s, but the file ends", what);
    refuse_at(r, r->token.line, "expected %s, but got '%.*s'", what, MIN(r->token.length, 40),
              r->token.start);
}

/* Herd's comments nest. NULL if this one is never closed. */
static const char *end_of_herd_comment(const char *at)
{
    unsigned depth = 1;

    for (at += 2; *at; at++) {
        if (starts_with(at, "*)") && --depth == 0)
            return at + 2;
        depth += starts_with(at, "(*");
        at += starts_with(at, "*)");
    }
    return NULL;
}

/* In code it is a load, as in "if (*x)", unless it stands where a statement begins. */
static bool opens_herd_comment(const struct reader *r)
{
    return starts_with(r->at, "(*") && (!r->in_code || token_is(r->previous, ";") ||
                                        token_is(r->previous, "{") || token_is(r->previous, "}"));
}

/* Unlike in C, a backslash does not continue a comment's line, since one may end in "/\". */
static void skip_space(struct reader *r)
{
    for (const char *end = r->at;;) {
        for (; r->at < end; r->at++)
            r->line += *r->at == '\n' || (*r->at == '\r' && r->at[1] != '\n');
        if (starts_with(end, "//"))
            end += strcspn(end, "\r\n");
        else if (opens_herd_comment(r))
            end = end_of_herd_comment(end);
        else if (isspace((unsigned char)*end) || starts_with(end, "/*"))
            end = *end == '/' && !strstr(end + 2, "*/") ? NULL : end_of_token(end);
        else
            return;
        if (!end)
            refuse_at(r, r->line, "this %.2s is never closed", r->at);
    }
}

void advance(struct reader *r)
{
    static const char *const pairs[] = { "==", "!=", "<=", ">=",  "&&",
                                         "||", "--", "++", "/\\", "\\/" };

    r->previous = r->token;
    skip_space(r);
    const unsigned char *at = (const unsigned char *)r->at;
    struct token token = { *at ? TOKEN_SIGN : TOKEN_END, r->at, *at != '\0', r->line };

    if (name_length(r->at)) {
        token.kind = isdigit(*at) ? TOKEN_NUMBER : TOKEN_NAME;
        token.length = (int)name_length(r->at);
    }
    while (*at >= 0x80 && at[token.length] >= 0x80)
        token.length++;
    for (size_t i = 0; i < COUNT(pairs); i++)
        token.length += starts_with(r->at, pairs[i]);
    r->at += token.length;
    r->token = token;
}

void skip_line(struct reader *r)
{
    while (!strchr("\r\n", *r->at) && !starts_with(r->at, "(*") && !starts_with(r->at, "/*"))
        r->at++;
    advance(r);
}

bool token_is(struct token token, const char *text)
{
    return token.start && (size_t)token.length == strlen(text) && starts_with(token.start, text);
}

bool accept_token(struct reader *r, const char *text)
{
    bool is = token_is(r->token, text);

    if (is)
        advance(r);
    return is;
}

void expect_token(struct reader *r, const char *text)
{
    char quoted[LITMUS_NAME];

    if (accept_token(r, text))
        return;
    if (strcmp(text, ";") == 0 && r->token.line > r->previous.line)
        refuse(r, "expected ';' at the end of the line");
    snprintf(quoted, sizeof quoted, "'%s'", text);
    refuse_token(r, quoted);
}

int accept_any(struct reader *r, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && accept_token(r, names[i]))
            return (int)i;
    return -1;
}

unsigned expect_any(struct reader *r, const char *const *names, size_t count, const char *what)
{
    const int index = accept_any(r, names, count);

    if (index < 0)
        refuse_token(r, what);
    return (unsigned)index;
}

struct name read_name(struct reader *r, const char *what)
{
    /* An element's name has its index too. */
    const int longest = LITMUS_NAME - (int)sizeof "[15]";
    struct name name;

    if (r->token.kind != TOKEN_NAME)
        refuse_token(r, what);
    if (r->token.length > longest)
        refuse_at(r, r->token.line, "a name has more than the limit of %d characters", longest);
    snprintf(name.text, sizeof name.text, "%.*s", r->token.length, r->token.start);
    advance(r);
    return name;
}

int32_t read_number(struct reader *r)
{
    const bool negative = accept_token(r, "-");
    char *end;
    unsigned long long magnitude = strtoull(r->token.start, &end, 0);

    if (r->token.kind != TOKEN_NUMBER || end != r->token.start + r->token.length ||
        magnitude > (unsigned long long)INT32_MAX + negative)
        refuse_token(r, "a whole number that fits an int");
    advance(r);
    return (int32_t)(negative ? -(long long)magnitude : (long long)magnitude);
}

void descend(struct reader *r)
{
    if (++r->depth > DEEPEST)
        refuse_at(r, r->token.line, "this is nested more deeply than the limit of %d", DEEPEST);
}

void count_events(struct reader *r, unsigned count)
{
    r->events += count;
    if (r->events > LITMUS_EVENTS)
        refuse(r, "the program is above the limit of %d locations, accesses and fences together",
               LITMUS_EVENTS);
}
