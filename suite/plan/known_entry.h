/* What is kept of a finding of `fuzz`, in results and in files of known failures. */
#ifndef PLAN_KNOWN_ENTRY_H
#define PLAN_KNOWN_ENTRY_H

#include "suite/generate/constructs.h"
#include "suite/result/result.h"

/* In the directory of a finding: its witness. */
#define FINDING_FILE "finding.cl"

struct finding_entry {
    char *name, *reason;
    char *where;               /* file:line; NULL for a finding of this very hunt */
    unsigned statuses, routes; /* a bit for each */
    bool flaky, hangs;         /* its witness may pass; its witness does not end */
    struct constructs needs;
    char *says;    /* as symptom_of gives it */
    char *witness; /* a file for `clcheck try` */
};

/* What a hunt has seen of an entry. */
enum finding_state { FINDING_NEW, FINDING_KNOWN, FINDING_REPAIRED, FINDING_STATES };

/* Whether the failure has the entry's route, status and symptom. That alone does not make it the
 * entry's. */
bool entry_covers(const struct finding_entry *entry, const struct result *failure);
/* That of the witness. */
enum status entry_status(const struct finding_entry *entry);
struct finding_entry entry_copy(const struct finding_entry *entry);
void entry_free(struct finding_entry *entry);

/* The lines of a file of known failures, for one route. To be freed. */
char *entry_text(const struct finding_entry *entry, enum route route);
/* A line of results, without its device. */
json_t *entry_to_json(const struct finding_entry *entry, enum route route,
                      enum finding_state state);
/* Returns NULL, or what is wrong. Free the entry either way. */
const char *entry_from_json(const json_t *line, struct finding_entry *entry);
/* -1 if the line has none. */
int state_in(const json_t *line);

#endif
