/* Steps through the text of a C or OpenCL C program, which need not be a valid one. Each function
 * takes the start of a token, and none passes the final NUL. */
#ifndef BASE_SCANNER_H
#define BASE_SCANNER_H

#include "suite/base/text.h"

/* Of the identifier or number; 0 if there is none. */
size_t name_length(const char *at);
bool is_name(const char *at, const char *name);
/* Steps over one comment, literal, name, escaped newline or other character. */
const char *end_of_token(const char *at);
/* Steps over white space and comments. */
const char *skip_blanks(const char *at);
const char *next_token(const char *at);
/* Steps past the first newline that is neither escaped nor within a comment. */
const char *end_of_line(const char *at);
/* Steps to the comma or bracket that ends an argument or a parameter. */
const char *end_of_argument(const char *at);
/* Where the name first stands outside comments and literals, or NULL. */
const char *source_find_name(const char *source, const char *name);

#endif
