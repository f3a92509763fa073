/* The value of one arg_in or arg_out line. */
#ifndef USER_HEADER_ARGUMENT_H
#define USER_HEADER_ARGUMENT_H

#include "suite/user/header.h"

/* Adds to the test's arguments. Returns NULL, or what is wrong, to be freed. */
char *header_argument_parse(char *line, bool out, struct header_test *test);

#endif
