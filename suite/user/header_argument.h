/* The arg_in and arg_out lines of a header. */
#ifndef USER_HEADER_ARGUMENT_H
#define USER_HEADER_ARGUMENT_H

#include "suite/user/header.h"

/* Files are named from beside `path`. Returns NULL, or what is wrong, to be freed. */
char *header_argument_parse(char *line, bool out, const char *path, struct header_test *test);
/* Of a name such as "float4"; NO_TYPE if it is no scalar or vector. */
enum type type_with_name(const char *name, size_t *lanes);

#endif
