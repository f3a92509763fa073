/* Known failures: the files that list them, and which of them apply to a device. */
#ifndef PLAN_KNOWN_H
#define PLAN_KNOWN_H

#include "suite/case/device.h"
#include "suite/plan/known_entry.h"

#define KNOWN_FORMAT 1
#define MAX_KNOWN_BYTES ((size_t)16 << 20)

struct known_section {
    char *platform;
    char **drivers; /* globs; with none, any version */
    size_t driver_count;
    char *device; /* a glob, or NULL for any */
    char *label;  /* NULL for any */
    struct known_entry *entries;
    size_t count;
    bool of_tests;    /* it has entries of tests */
    bool of_findings; /* it has findings, or says that there are none */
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

#define FOR_EACH_ENTRY(e, list)                                                                    \
    for (const struct known_entry *e, *const *at_ = (list)->entries;                               \
         at_ && at_ < (list)->entries + (list)->count && (e = *at_); at_++)

/* Adds a file's entries. Returns NULL, or a message with the file and the line, to be freed. */
char *known_parse(const char *path, const char *text, struct known_failures *known);
/* As --expected says; ends the program if the file is wrong. */
struct known_failures known_load(const char *option, const struct catalogue *catalogue);
void known_free(struct known_failures *known);

enum {
    OF_TESTS = 0,
    OF_FINDINGS = 1,
    OF_ANY_VERSION = 2, /* on a version that has no section, those of every version */
};

/* The caller frees `entries`. */
struct known_list known_select(const struct known_failures *known, const struct device *device,
                               unsigned choice);
/* Takes out those that are for another build option. The options may be NULL. */
void keep_entries_for(struct known_list *list, const char *build_options);
/* Whether its section is for a device of that name. */
bool entry_is_of_device(const struct known_entry *entry, const struct device *device);
/* It changes with what the entries cover of these routes, and not with their reasons. */
uint64_t known_hash(const struct known_list *list, unsigned routes);

#endif
