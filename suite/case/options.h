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

/* What --compare says of one output. */
struct overrule {
    enum type type;             /* to read it in, or NO_TYPE */
    struct tolerance tolerance; /* for an integer, its `share` is a number of steps */
    size_t record_bytes;        /* above 0 if its records may come in any order */
    bool is_ignored;
};

struct case_options {
    const char *build_options, *text_file, *words;
    const char *compiler; /* the user's own offline one */
    struct caps assumed;
    struct string_list files;    /* the user's own tests */
    struct string_list trees;    /* directories of such files, which join the built-in tests */
    const char *libraries;       /* the directory of those that are compiled from their C files */
    const char *against;         /* selects the device whose outputs are the right ones */
    const char *against_options; /* for that device, in place of `build_options` */
    struct tolerance tolerance;
    struct string_list overrules; /* the values of --compare */
};

/* With --against-options alone, the tested device is the other one too. */
static inline bool has_other_device(const struct case_options *options)
{
    return options->against || options->against_options;
}

static inline bool has_users_tests(const struct case_options *options)
{
    return options->files.count || options->trees.count;
}

/* Reads --text and --words, and ends the program if either is wrong. */
struct user_input user_input_load(const struct case_options *options);
void user_input_free(struct user_input *user);

/* ---- overrule.c ---- */
/* NULL if it is a value of --compare, or else what is wrong. */
const char *overrule_problem(const char *text);
/* Whether such a value is about this argument, which is counted from 0. */
bool overrule_names(const char *text, const char *kernel, const char *argument, size_t index);
/* Sets the rule of the last value that is. */
bool find_overrule(const struct case_options *options, const char *kernel, const char *argument,
                   size_t index, struct overrule *rule);

#endif
