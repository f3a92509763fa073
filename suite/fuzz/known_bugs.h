/* The causes that a hunt knows of on one device by one route: the known findings that still fail,
 * and its own. Any thread may use it. */
#ifndef FUZZ_KNOWN_BUGS_H
#define FUZZ_KNOWN_BUGS_H

#include "suite/plan/known_entry.h"

#include <pthread.h>

struct ledger {
    pthread_mutex_t lock;
    struct finding_entry **entries;
    size_t count;
};

#define EMPTY_LEDGER                                                                               \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER                                                          \
    }

#define FOR_EACH_ENTRY(e, ledger)                                                                  \
    for (const struct finding_entry *e = ledger_next(ledger, NULL); e; (e) = ledger_next(ledger, e))
/* An entry lasts as long as the ledger. */
const struct finding_entry *ledger_next(struct ledger *ledger,
                                        const struct finding_entry *previous);
/* Adds a copy, unless it has one of that name. Returns the one that it then has. */
const struct finding_entry *ledger_add(struct ledger *ledger, const struct finding_entry *entry,
                                       bool *added);
/* Whether a kernel with these constructs has all that some cause needs. With `before`, only a cause
 * counts that those constructs were not enough for. */
bool ledger_expects_trouble(struct ledger *ledger, const struct constructs *has,
                            const struct constructs *before);
void ledger_free(struct ledger *ledger);

#endif
