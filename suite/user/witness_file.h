/* The text of a finding of `fuzz` as a test. It is a kernel with one test, or a sequence of calls.
 */
#ifndef USER_WITNESS_FILE_H
#define USER_WITNESS_FILE_H

#include "suite/sequence/test.h"
#include "suite/user/header_tests.h"

/* It starts zeroed, and must not move once it is read. */
struct witness_file {
    struct test row; /* it has no name yet */
    struct header header;
    struct header_case of_kernel;
    struct sequence_test of_sequence;
};

/* It borrows the text. Returns NULL, or a message that begins with `name`, to be freed. */
char *witness_file_read(const char *name, const char *text, struct witness_file *file);
void witness_file_free(struct witness_file *file);

#endif
