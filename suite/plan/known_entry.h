/* One known failure, of a test or a finding of `fuzz`: what it covers, and how it is written. */
#ifndef PLAN_KNOWN_ENTRY_H
#define PLAN_KNOWN_ENTRY_H

#include "suite/generate/constructs.h"
#include "suite/result/history.h"

/* In the directory of a finding: its witness. */
#define FINDING_FILE "finding.cl"

enum finding_state { FINDING_NEW, FINDING_KNOWN, FINDING_REPAIRED, FINDING_STATES };

struct known_entry {
    char *name; /* of a test or a finding, or a pattern of tests */
    char *reason;
    char *where; /* file:line; NULL if it is not from a file */
    const char *version,
        *device;               /* the first "driver:" and the "device:" of its section, or NULL */
    unsigned statuses, routes; /* a bit for each */
    bool built_in, is_finding;
    bool flaky; /* it is for failures that go away, and its witness may pass */
    bool hangs; /* "timeout" is named */

    /* Of a test. */
    char *option;           /* NULL, or a word of --build-options without which it does not apply */
    bool stray;             /* it also covers a death in a kernel or in the allocator */
    bool edges;             /* of a sweep's wrong results, it covers only those at an edge */
    bool per_machine;       /* its witness may pass, and it then does not count */
    struct size_list sizes; /* empty for all */
    char *witness_test;
    struct spelled_cases witnesses;

    /* Of a finding. */
    struct constructs needs;
    char *says;               /* as symptom_of gives it */
    char *witness;            /* a file for `clcheck try` */
    enum finding_state state; /* in a hunt */
    bool is_old;              /* the earlier build of that hunt has it too */
    bool unproven;            /* its witness did not fail in that hunt */
};

/* Whether it is for the test by this route, whatever its statuses and sizes. */
bool known_is_for(const struct known_entry *entry, const char *test, enum route route);
/* Whether the entry covers its local size. */
bool known_covers_job(const struct known_entry *entry, const struct job *job);
/* Whether the entry names the way in which the result failed. */
bool known_covers_way(const struct known_entry *entry, const struct result *result);
/* Whether the result has the entry's route and status, and its test and size or a finding's
 * symptom. That alone is no excuse: see exec/excuse.h and fuzz/recognition.h. */
bool known_covers(const struct known_entry *entry, const struct result *result);

/* That of a finding's witness. */
enum status entry_status(const struct known_entry *entry);
/* The first of its routes. In results and baselines, an entry has only one. */
enum route entry_route(const struct known_entry *entry);
/* Only for a finding. */
struct known_entry entry_copy(const struct known_entry *entry);
void entry_free(struct known_entry *entry);

/* Prints its line of a file of known failures. `first` is the status of its witness. */
void print_entry(const struct known_entry *entry, enum status first, const char *sizes,
                 const char *witness);
/* Prints that line of a finding, and the lines that follow it. */
void print_finding(const struct known_entry *entry);
/* A finding's line of results, without its device. */
json_t *entry_to_json(const struct known_entry *entry);
/* Returns NULL, or what is wrong. Free the entry either way. */
const char *entry_from_json(const json_t *line, struct known_entry *entry);

#endif
