#include "suite/base/scanner.h"

#include <ctype.h>

size_t name_length(const char *at)
{
    size_t length = 0;

    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

bool is_name(const char *at, const char *name)
{
    return name_length(at) == strlen(name) && starts_with(at, name);
}

const char *end_of_token(const char *at)
{
    const char *end = at + 1;

    if (starts_with(at, "/*"))
        return (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at);
    if (starts_with(at, "//")) {
        while (*end && (*end != '\n' || end[-1] == '\\'))
            end++;
        return end;
    }
    /* A literal that is never closed ends with its line, as in "#error don't". */
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n')
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return end + (*end == *at);
    }
    return at + (starts_with(at, "\\\n") ? 2 : name_length(at) ? name_length(at) : *at != '\0');
}

const char *skip_blanks(const char *at)
{
    while (isspace((unsigned char)*at) || starts_with(at, "//") || starts_with(at, "/*"))
        at = end_of_token(at);
    return at;
}

const char *next_token(const char *at)
{
    return skip_blanks(end_of_token(at));
}

const char *end_of_line(const char *at)
{
    while (*at && *at != '\n')
        at = end_of_token(at);
    return end_of_token(at);
}

const char *end_of_argument(const char *at)
{
    for (int depth = 0; *at && (depth || (*at != ',' && *at != ')')); at = end_of_token(at))
        depth += (*at == '(') - (*at == ')');
    return at;
}

const char *source_find_name(const char *source, const char *name)
{
    for (const char *at = source; *at; at = end_of_token(at))
        if (is_name(at, name))
            return at;
    return NULL;
}
