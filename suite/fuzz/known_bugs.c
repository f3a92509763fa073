#include "suite/fuzz/known_bugs.h"

const struct known_entry *known_bugs_add(struct known_bugs *bugs, const struct known_entry *entry)
{
    struct known_bug *added = allocate(1, sizeof *added), *there = NULL;

    added->entry = entry_copy(entry);
    for (struct known_bug *_Atomic *link = &bugs->first;
         !atomic_compare_exchange_strong(link, &there, added); link = &there->next, there = NULL) {
        if (strcmp(there->entry.name, entry->name) == 0) {
            known_bugs_free(&(struct known_bugs){ added });
            return &there->entry;
        }
    }
    return NULL;
}

/* A bug that needs nothing but other kernels in its program cannot be avoided. */
bool known_bugs_expect_failure(const struct known_bugs *bugs, const struct constructs *has,
                               const struct constructs *before)
{
    FOR_EACH_BUG(b, bugs) {
        const struct constructs *needs = &b->entry.needs;

        if (constructs_count(needs) > needs->has[CONSTRUCT_BATCH] &&
            constructs_are_among(needs, has) && !(before && constructs_are_among(needs, before)))
            return true;
    }
    return false;
}

void known_bugs_free(struct known_bugs *bugs)
{
    for (struct known_bug *b; (b = bugs->first); free(b)) {
        bugs->first = b->next;
        entry_free(&b->entry);
    }
}
