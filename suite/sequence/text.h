/* A sequence as the header of a kernel file: a section [calls], with a line for each object and
 * then one for each call. */
#ifndef SEQUENCE_TEXT_H
#define SEQUENCE_TEXT_H

#include "reference/sequence.h"

/* The whole comment. To be freed. */
char *sequence_header(const struct sequence *s);
bool has_sequence_header(const char *text);
/* Returns NULL, or a message with the file and the line, to be freed. */
char *sequence_parse(const char *path, const char *text, struct sequence *s);

#endif
