/* What a driver's build log gives as the reason for a refusal. Logs have no standard form. */
#include "suite/result/likely_cause.h"

#include "suite/base/text.h"

#define LOG_IN_MESSAGE 3000

/* Clang quotes a line of the source, and points into it from the next. */
static bool points(const char *line)
{
    const size_t length = line ? strspn(line, " \t|~^") : 0;
    return length && memchr(line, '^', length) && (!line[length] || line[length] == '\n');
}

static bool is_aside(const char *line)
{
    static const char *const marks[] = { "warning:", "warning :", "note:", "remark:" };
    static const char *const endings[] = { ":", " generated.", " started", " done", "[...]" };
    bool aside = !*line || points(line);

    for (size_t i = 0; i < COUNT(marks); i++)
        aside |= strcasestr(line, marks[i]) && !strstr(line, "error: ");
    for (size_t i = 0; i < COUNT(endings); i++)
        aside |= ends_with(line, endings[i]);
    return aside;
}

char *reason_in_log(const char *log)
{
    /* The most telling first. A linker may not use the word "error" at all. */
    static const char *const signs[] = { "error: ", "cannot", "defined", "error", "" };
    char *copy AUTO_FREE = copy_string(log), *cursor = copy;
    const char *best = NULL;
    size_t rank = COUNT(signs);

    for (const char *line; (line = next_line(&cursor));) {
        if (is_aside(line) || (points(cursor) && !strstr(line, signs[0])))
            continue;
        for (size_t i = 0; i < rank; i++) {
            const char *sign = strcasestr(line, signs[i]);
            if (sign) {
                best = i ? line : sign;
                rank = i;
            }
        }
    }
    return copy_string(best);
}

char *reason_for_refusal(const char *message)
{
    return reason_in_log(message + strcspn(message, "\n"));
}

char *shortened_log(const char *log)
{
    char *start AUTO_FREE = format_string("%.*s", LOG_IN_MESSAGE, log),
                *reason AUTO_FREE = reason_in_log(log);
    return reason && !strstr(start, reason)
               ? format_string("%s" LOG_GAP "%.*s", start, LOG_IN_MESSAGE, reason)
               : copy_string(start);
}
