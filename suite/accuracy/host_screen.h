/* The screen of kernels/math/screen.h as the host has it: for a device that cannot screen itself,
 * and to tell a kernel what it needs. */
#ifndef ACCURACY_HOST_SCREEN_H
#define ACCURACY_HOST_SCREEN_H

#include "suite/accuracy/space.h"

struct screen {
    const char *name, *text;
    double (*value)(double x, double y, int binade);
};

/* Of a function's first or second result; NULL if it has none. */
const struct screen *screen_of(const struct math_function *f, unsigned result);

/* The numbers of a `struct screen_terms`, for each result. */
#define TERMS_OF_RESULT 5
void screen_terms_of(const struct space *s, double terms[2 * TERMS_OF_RESULT]);
/* The bound that the screen measures a run by: 1 where the function has none, and -1 where nothing
 * is promised. */
float bound_of_run(const struct space *s, struct run run);

/* The input that a screen takes for the worst of some, as the kernel writes it. */
struct finding {
    double share; /* of its bound */
    double step;
    double results[2];
};

/* From this share up, a result is of the wrong kind. */
#define SHARE_OF_WRONG_KIND 1e30

/* `results` has those of each step. */
struct finding screen_run(const struct space *s, const double *terms, struct run run,
                          const double (*results)[2]);

#endif
