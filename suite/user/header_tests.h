/* The tests that a header describes, as rows of the catalogue. */
#ifndef USER_HEADER_TESTS_H
#define USER_HEADER_TESTS_H

#include "suite/core/outside.h"
#include "suite/user/header.h"

struct header_case {
    struct outside outside;
    const struct header *header;
    const struct header_test *test; /* NULL where the file is only to be built */
};

/* A row with no name or file yet. It points into `c`, whose header, test and source must be set. */
struct test header_row(struct header_case *c);

#endif
