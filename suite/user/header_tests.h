/* The tests that a header describes, as rows of the catalogue. */
#ifndef USER_HEADER_TESTS_H
#define USER_HEADER_TESTS_H

#include "suite/case/provider.h"
#include "suite/user/header.h"

#define SPEC_OF_PEER "the outputs of the device that --against selects"

struct header_case {
    const char *source; /* the whole program */
    const struct header *header;
    const struct header_test *test; /* NULL where the file is only to be built */
};

/* A row with no name or file yet. It points into `c`, which must outlive it. */
struct test header_row(const struct header_case *c);
/* What the version of OpenCL C that they name needs of a device. */
uint64_t needs_of_options(const char *options);

#endif
