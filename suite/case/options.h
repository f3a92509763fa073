/* The options that change what a case is. The strings belong to the caller. A worker gets them by
 * the table in worker/protocol.c. */
#ifndef CASE_OPTIONS_H
#define CASE_OPTIONS_H

#include "suite/case/capability.h"

#define MAX_TEXT_BYTES ((size_t)32 << 20)

/* How far a floating value may be from another device's, as a share of its size. */
struct tolerance {
    bool given;
    double share;
};

struct case_options {
    const char *build_options, *text_file, *words;
    const char *compiler; /* the user's own offline one */
    struct caps assumed;
    struct string_list files; /* the user's own tests */
    const char *library;      /* compiled from the C file among them */
    const char *against;      /* selects the device whose outputs are the right ones */
    struct tolerance tolerance;
};

/* Reads --text and --words, and ends the program if either is wrong. */
struct user_input user_input_load(const struct case_options *options);
void user_input_free(struct user_input *user);

#endif
