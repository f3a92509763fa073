#include "suite/fuzz/known_bugs.h"

const struct finding_entry *ledger_next(struct ledger *ledger, const struct finding_entry *previous)
{
    size_t at = 0;

    pthread_mutex_lock(&ledger->lock);
    while (previous && ledger->entries[at++] != previous)
        continue;
    const struct finding_entry *next = at < ledger->count ? ledger->entries[at] : NULL;
    pthread_mutex_unlock(&ledger->lock);
    return next;
}

const struct finding_entry *ledger_add(struct ledger *ledger, const struct finding_entry *entry,
                                       bool *added)
{
    size_t at = 0;

    pthread_mutex_lock(&ledger->lock);
    while (at < ledger->count && strcmp(ledger->entries[at]->name, entry->name) != 0)
        at++;
    if (added)
        *added = at == ledger->count;
    if (at == ledger->count) {
        APPEND(ledger->entries, ledger->count, allocate(1, sizeof *entry));
        *ledger->entries[at] = entry_copy(entry);
    }
    const struct finding_entry *kept = ledger->entries[at];
    pthread_mutex_unlock(&ledger->lock);
    return kept;
}

/* No kernel can do without company, if that is all that a cause needs. */
bool ledger_expects_trouble(struct ledger *ledger, const struct constructs *has,
                            const struct constructs *before)
{
    FOR_EACH_ENTRY(e, ledger)
    if (constructs_count(&e->needs) > e->needs.has[CONSTRUCT_COMPANY] &&
        constructs_are_among(&e->needs, has) &&
        !(before && constructs_are_among(&e->needs, before)))
        return true;
    return false;
}

void ledger_free(struct ledger *ledger)
{
    while (ledger->count--) {
        entry_free(ledger->entries[ledger->count]);
        free(ledger->entries[ledger->count]);
    }
    free(ledger->entries);
}
