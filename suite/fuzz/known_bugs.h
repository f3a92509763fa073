/* The causes that a hunt knows of on one device by one route: the known findings that still fail,
 * and its own. Any thread may use it. */
#ifndef FUZZ_KNOWN_BUGS_H
#define FUZZ_KNOWN_BUGS_H

#include "suite/plan/known_entry.h"

#include <pthread.h>

struct known_bugs {
    pthread_mutex_t lock;
    struct finding_entry **entries;
    size_t count;
};

#define NO_KNOWN_BUGS                                                                              \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER                                                          \
    }

#define FOR_EACH_BUG(e, bugs)                                                                      \
    for (const struct finding_entry *e = known_bugs_next(bugs, NULL); e;                           \
         (e) = known_bugs_next(bugs, e))
/* An entry lasts as long as the list. */
const struct finding_entry *known_bugs_next(struct known_bugs *bugs,
                                            const struct finding_entry *previous);
/* Adds a copy, unless it has one of that name. Returns the one that it then has. */
const struct finding_entry *known_bugs_add(struct known_bugs *bugs,
                                           const struct finding_entry *entry, bool *added);
/* Whether a kernel with these constructs has all that some cause needs. With `before`, only a cause
 * counts that those constructs were not enough for. */
bool known_bugs_expect_failure(struct known_bugs *bugs, const struct constructs *has,
                               const struct constructs *before);
void known_bugs_free(struct known_bugs *bugs);

#endif
