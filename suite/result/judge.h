/* Compares what the device left in each buffer's `got`, and what it printed, with the oracle. */
#ifndef RESULT_JUDGE_H
#define RESULT_JUDGE_H

#include "suite/result/result.h"

/* Returns NULL if all is right, or else what is wrong, to be freed. `seen` gets what is no
 * verdict: counts, outcomes, interleaving, a note, or why more is left to judge. Without
 * `poisoned`, outputs started undefined, so elements that the reference leaves alone are not
 * compared. */
char *judge(const struct test_case *c, const char *printed, bool poisoned, struct result *seen);
/* For a buffer of ROLE_RESULT. */
bool buffer_is_right(const struct buffer *b);
/* A driver may print too, so what is printed counts only if this holds. */
bool case_may_print(const struct test_case *c);
#define PRINTING_NOT_COMPARED "its buffers are right, but what it prints is not compared"

/* ---- verdict.c ---- */
/* A failure that a file's header expects is a pass, and one that the spec allows is a note. */
void restate_result(const struct job *job, const struct device *device,
                    const struct case_options *options, struct result *result);

#endif
