/* Litmus tests in the OpenCL syntax of herd. docs/memory-model.md describes it. */
#ifndef LITMUS_PARSE_H
#define LITMUS_PARSE_H

#include "reference/model/explore.h"
#include "suite/base/files.h"

#define MAX_LITMUS_BYTES MEBIBYTE

/* Fills a zeroed program. Returns NULL, or a message with the path and the line, to be freed. */
char *litmus_parse(const char *path, const char *text, struct litmus *p);
/* The same, but it ends the program on a mistake. The result is to be freed. */
struct litmus *litmus_from_text(const char *path, const char *text);
/* NULL if the model can give a verdict by this exploration, or else why not. To be freed. */
char *litmus_refusal(const char *path, const struct exploration *e);

#endif
