/* Known failures: the files that list them, and which results they cover. */
#ifndef PLAN_KNOWN_H
#define PLAN_KNOWN_H

#include "suite/case/device.h"
#include "suite/case/job.h"
#include "suite/plan/finding_entry.h"

#define KNOWN_FORMAT 1
#define MAX_KNOWN_BYTES ((size_t)16 << 20)

struct known_entry {
    char *pattern, *reason;
    char *where;               /* file:line */
    unsigned statuses, routes; /* a bit for each */
    bool flaky;                /* it may also pass */
    bool hangs;                /* "timeout" is named */
    struct size_list sizes;    /* empty for all */
    char *witness_test;
    struct shape_request witness;
    uint64_t witness_seed;
};

struct known_section {
    char *platform;
    char *driver, *device; /* globs, or NULL for any */
    char *label;           /* NULL for any */
    struct known_entry *entries;
    size_t count;
    struct finding_entry *findings; /* of `fuzz` */
    size_t finding_count;
    bool of_findings; /* it has some, or says that there are none */
};

struct known_failures {
    const struct catalogue *catalogue; /* tells a pattern from the name of a test */
    struct known_section *sections;
    size_t count;
    bool built_in;
};

/* The entries that apply to one device. */
struct known_list {
    const struct known_entry **entries;
    size_t count;
};

struct finding_list {
    const struct finding_entry **entries;
    size_t count;
};

/* Adds a file's entries. Returns NULL, or a message with the file and the line, to be freed. */
char *known_parse(const char *path, const char *text, struct known_failures *known);
/* As --expected says; ends the program if the file is wrong. */
struct known_failures known_load(const char *option, const struct catalogue *catalogue);
void known_free(struct known_failures *known);

/* The caller frees `entries`. */
struct known_list known_for_device(const struct known_failures *known, const struct device *device);
struct finding_list known_findings(const struct known_failures *known, const struct device *device,
                                   enum route route);
/* Whether its section is for a device of that name. */
bool known_finding_is_of(const struct known_failures *known, const struct finding_entry *entry,
                         const struct device *device);
/* It changes with what the entries cover of these routes, and not with their reasons. */
uint64_t known_hash(const struct known_list *list, unsigned routes);
/* Whether the entry covers its local size. */
bool known_covers_job(const struct known_entry *entry, const struct job *job);
/* The entry that covers this failure, or NULL. */
const struct known_entry *known_find(const struct known_list *list, const struct result *result);
/* Sets the result's `expected`, and for a known failure `known` and `may_also`. */
void known_apply(const struct known_list *list, struct result *result);
/* The first entry for the test by this route, whatever its statuses and sizes, or NULL. */
const struct known_entry *known_for_test(const struct known_list *list, const char *test,
                                         enum route route);

#endif
