/* Known failures: the files that list them, and which results they cover. */
#ifndef PLAN_KNOWN_H
#define PLAN_KNOWN_H

#include "suite/case/device.h"
#include "suite/plan/known_entry.h"
#include "suite/result/history.h"

#define KNOWN_FORMAT 1
#define MAX_KNOWN_BYTES ((size_t)16 << 20)

struct known_entry {
    char *pattern, *reason;
    char *where;               /* file:line */
    unsigned statuses, routes; /* a bit for each */
    bool flaky;                /* it is for failures that go away, and its witness may pass */
    bool hangs;                /* "timeout" is named */
    bool stray;                /* it also covers a death in a kernel or in the allocator */
    bool per_machine;          /* its witness may pass, and it then does not count */
    struct size_list sizes;    /* empty for all */
    char *witness_test;
    struct spelled_cases witnesses;
    const char *version; /* the first of its section, or NULL */
};

struct known_section {
    char *platform;
    char **drivers; /* globs; with none, any version */
    size_t driver_count;
    char *device; /* a glob, or NULL for any */
    char *label;  /* NULL for any */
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
/* The same of the built-in ones; but on a version that has no section, those of every version. */
struct known_list known_for_any_version(const struct known_failures *known,
                                        const struct device *device);
struct finding_list findings_of_any_version(const struct known_failures *known,
                                            const struct device *device, enum route route);
/* Whether known_for_device has the entry. */
bool known_applies(const struct known_failures *known, const struct known_entry *entry,
                   const struct device *device);
/* Whether its section is for a device of that name. */
bool known_finding_is_of(const struct known_failures *known, const struct finding_entry *entry,
                         const struct device *device);
/* It changes with what the entries cover of these routes, and not with their reasons. */
uint64_t known_hash(const struct known_list *list, unsigned routes);
/* Whether the entry covers its local size. */
bool known_covers_job(const struct known_entry *entry, const struct job *job);
/* Whether the entry names the way in which the result failed. */
bool known_covers_way(const struct known_entry *entry, const struct result *result);
/* Whether it also names its test, route and size. That alone is no excuse: see exec/excuse.h. */
bool known_covers(const struct known_entry *entry, const struct result *result);
/* Whether it is for the test by this route, whatever its statuses and sizes. */
bool known_is_for(const struct known_entry *entry, const char *test, enum route route);

#endif
