/* Has C-Vise make ever smaller candidates of a source. This process judges them, since it holds
 * workers whose drivers have started already. */
#ifndef REDUCE_CVISE_H
#define REDUCE_CVISE_H

#include "suite/base/text.h"

struct cvise_test {
    /* It is called from `jobs` threads at once, each of which gives its own number. */
    bool (*is_interesting)(void *data, size_t job, const char *source);
    void *data;
    size_t jobs;
};

/* Each is a file of C-Vise's passes. Its own groups take hours where a build takes a second. */
enum cvise_grain { CVISE_STATEMENTS, CVISE_TOKENS };

bool cvise_is_installed(void);
/* Goes on until C-Vise ends, the time is over, or a signal comes. Returns NULL, or what went wrong,
 * to be freed. */
char *cvise_reduce(const char *source, enum cvise_grain grain, const struct cvise_test *test,
                   double seconds);
/* Laid out for a reader, if clang-format is installed, as it is with C-Vise. To be freed. */
char *formatted_source(const char *source);

#endif
