#include "reference/printed.h"

static const char *after_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* How many lines of `text` agree with `line` up to the first of `ends`. */
static size_t lines_like(const char *text, const char *line, const char *ends)
{
    size_t length = strcspn(line, ends), count = 0;

    for (; *text; text = after_line(text))
        count += strcspn(text, ends) == length && strncmp(text, line, length) == 0;
    return count;
}

bool check_lines(struct evidence *e, const char *lines)
{
    size_t ours = 0;

    for (const char *line = e->printed; *line; line = after_line(line)) {
        if (!lines_like(lines, line, " \n"))
            continue;
        ours++;
        if (lines_like(e->printed, line, "\n") > lines_like(lines, line, "\n"))
            return wrong(e, "a line was printed that is not expected, or too often: %.*s",
                         (int)strcspn(line, "\n"), line);
    }
    if (!ours)
        return noted(e, "no line of the kernels reached the standard output");
    for (const char *line = lines; *line; line = after_line(line))
        if (lines_like(e->printed, line, "\n") < lines_like(lines, line, "\n"))
            return wrong(e, "a line was not printed: %.*s", (int)strcspn(line, "\n"), line);
    return true;
}
