/* The launches of a capture, as rows of the catalogue. */
#ifndef USER_CAPTURE_TESTS_H
#define USER_CAPTURE_TESTS_H

#include "suite/case/describe.h"
#include "suite/case/options.h"
#include "suite/case/provider.h"
#include "suite/user/capture_file.h"

/* The type of an entry that stands for the launches which a capture may lack. */
#define CAPTURE_GAP "gap"

struct captured {
    const struct capture *capture;
    const struct case_options *options;
    const json_t *entry; /* a launch, one that was skipped, a program, or a gap */
    char *build_options; /* to be freed by the caller */
};

/* Adds gaps if the capture is cut off, or has a notice of unseen launches. Returns whether it did.
 */
bool add_gaps(struct capture *capture);
/* Whether the entry is worth a test. A program is if its build went wrong. */
bool captured_has_row(const struct captured *c);
/* NULL, or why no device can replay the entry. To be freed. */
char *captured_obstacle(const struct captured *c);
/* A row with no name or file yet. It points into `c`, which must outlive it. */
struct test captured_row(struct captured *c);

/* ---- capture_memory.c ---- */
/* Of an argument, or of what it points to, if that is a built-in type. Else NO_TYPE. */
enum type captured_type(const json_t *argument, size_t *lanes);
/* The launches that it follows come first. With `answering`, the memory after the launch is the
 * right answer. Without, it is left open. */
void describe_captured_launch(struct trial *t, const struct capture *capture, const json_t *launch,
                              bool answering);

#endif
