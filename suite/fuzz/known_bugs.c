#include "suite/fuzz/known_bugs.h"

const struct finding_entry *known_bugs_next(struct known_bugs *bugs,
                                            const struct finding_entry *previous)
{
    size_t at = 0;

    pthread_mutex_lock(&bugs->lock);
    while (previous && bugs->entries[at++] != previous)
        continue;
    const struct finding_entry *next = at < bugs->count ? bugs->entries[at] : NULL;
    pthread_mutex_unlock(&bugs->lock);
    return next;
}

const struct finding_entry *known_bugs_add(struct known_bugs *bugs,
                                           const struct finding_entry *entry, bool *added)
{
    size_t at = 0;

    pthread_mutex_lock(&bugs->lock);
    while (at < bugs->count && strcmp(bugs->entries[at]->name, entry->name) != 0)
        at++;
    if (added)
        *added = at == bugs->count;
    if (at == bugs->count) {
        APPEND(bugs->entries, bugs->count, allocate(1, sizeof *entry));
        *bugs->entries[at] = entry_copy(entry);
    }
    const struct finding_entry *kept = bugs->entries[at];
    pthread_mutex_unlock(&bugs->lock);
    return kept;
}

/* No kernel can do without batch, if that is all that a cause needs. */
bool known_bugs_expect_failure(struct known_bugs *bugs, const struct constructs *has,
                               const struct constructs *before)
{
    FOR_EACH_BUG(e, bugs)
        if (constructs_count(&e->needs) > e->needs.has[CONSTRUCT_COMPANY] &&
            constructs_are_among(&e->needs, has) &&
            !(before && constructs_are_among(&e->needs, before)))
            return true;
    return false;
}

void known_bugs_free(struct known_bugs *bugs)
{
    while (bugs->count--) {
        entry_free(bugs->entries[bugs->count]);
        free(bugs->entries[bugs->count]);
    }
    free(bugs->entries);
}
