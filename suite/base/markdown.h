/* Foreign text in Markdown, with nothing that Markdown or HTML would act on. */
#ifndef BASE_MARKDOWN_H
#define BASE_MARKDOWN_H

#include "suite/base/text.h"

/* Its first line, also fit for a table's cell. NULL adds nothing. */
void markdown_add_words(struct text *md, const char *foreign);
/* All of it as a block of code, and a blank line. One must also come before it. */
void markdown_add_block(struct text *md, const char *foreign);

#endif
