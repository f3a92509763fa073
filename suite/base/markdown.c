/* Foreign text in Markdown, with nothing that Markdown or HTML would act on. */
#include "suite/base/text.h"

#include <ctype.h>

void markdown_add_words(struct text *md, const char *foreign)
{
    for (; foreign && *foreign && *foreign != '\n'; foreign++)
        text_printf(md, "%s%c", strchr("\\`*_[]<>|&#~!@$", *foreign) ? "\\" : "", *foreign);
}

/* Indented, since no fence is safe from text that holds a longer one. */
void markdown_add_block(struct text *md, const char *foreign)
{
    char *copy AUTO_FREE = clean_text(foreign, strlen(foreign)), *cursor = copy;

    for (size_t length = strlen(copy); length && isspace((unsigned char)copy[length - 1]);)
        copy[--length] = '\0';
    for (const char *line; (line = next_field(&cursor, '\n'));)
        text_printf(md, "%s%s\n", *line ? "    " : "", line);
    text_add(md, "\n");
}
