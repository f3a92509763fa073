/* The tests that a header describes, as rows of the catalogue. */
#ifndef USER_HEADER_TESTS_H
#define USER_HEADER_TESTS_H

#include "suite/case/provider.h"
#include "suite/user/header.h"

struct header_case {
    const char *source; /* the whole program */
    const struct header *header;
    const struct header_test *test; /* NULL where the file is only to be built */
};

/* A row with no name or file yet. It points into `c`, which must outlive it. */
struct test header_row(const struct header_case *c);

#endif
