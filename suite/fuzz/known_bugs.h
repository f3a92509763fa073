/* A list of findings that only grows. Any thread may use it. A zeroed one is empty. */
#ifndef FUZZ_KNOWN_BUGS_H
#define FUZZ_KNOWN_BUGS_H

#include "suite/plan/known_entry.h"

#include <stdatomic.h>

struct known_bug {
    struct known_entry entry;
    struct known_bug *_Atomic next;
};

struct known_bugs {
    struct known_bug *_Atomic first;
};

#define FOR_EACH_BUG(b, bugs) for (const struct known_bug *b = (bugs)->first; b; b = b->next)
/* Adds a copy, unless it has one of that name. Returns NULL, or the one that it had. */
const struct known_entry *known_bugs_add(struct known_bugs *bugs, const struct known_entry *entry);
/* Whether a kernel with these constructs has all that some bug needs. With `before`, only a bug
 * counts that those constructs were not enough for. */
bool known_bugs_expect_failure(const struct known_bugs *bugs, const struct constructs *has,
                               const struct constructs *before);
void known_bugs_free(struct known_bugs *bugs);

#endif
