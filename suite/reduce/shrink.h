/* Makes a failing case as small as it goes while it fails in the same way. It lowers the shape and
 * the draws and has the body describe the case anew, so each case on the way is a valid one. */
#ifndef REDUCE_SHRINK_H
#define REDUCE_SHRINK_H

#include "suite/reduce/failure.h"

struct shrinker {
    struct failure *failure;
    struct session *session;
    const struct user_input *user;
    double deadline;
    void (*progress)(const struct failure *failure);
};

/* Returns whether it finished before the deadline. */
bool shrink(struct shrinker *s);

#endif
