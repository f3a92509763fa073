/* The table of capabilities.h, and sets of its rows. */
#ifndef CASE_CAPABILITY_H
#define CASE_CAPABILITY_H

#include "suite/base/json.h"
#include "suite/case/clcheck.h"

/* A question to clGetDeviceInfo. A row writes it as BITS(query, bits), LISTS(query, size),
 * SAYS(query, "text"), AT_LEAST(query, number), AT_MOST(query, number) or
 * FROM_VERSION("extension", major, minor, patch). */
struct device_query {
    enum {
        QUERY_NONE,
        QUERY_BITS,
        QUERY_LISTS,
        QUERY_SAYS,
        QUERY_AT_LEAST,
        QUERY_AT_MOST,
        QUERY_VERSION
    } form;
    uint32_t name;
    uint64_t value;
    const char *text;
    const char *spelling; /* of the name */
};

struct capability {
    const char *id, *words;

    /* A device has it only with at least this OpenCL C, this version of OpenCL, and the
     * capabilities of earlier rows that have these ids. A test that needs OpenCL C 2.0 or more is
     * built as the device's newest. */
    unsigned language, version;
    const char *within;
    /* Then it must list all the extensions, or else the feature of OpenCL C 3.0, where the row
     * names such; and it must answer the query, where the row has one. */
    const char *extensions, *feature;
    struct device_query query;
    /* It need not say so, if its newest OpenCL C is 2.0, or if it has the full profile. */
    bool in_2_0, in_full_profile;
    /* From this version of OpenCL on it is required, and is tested whatever the device says. */
    unsigned core_in;

    /* The capability of SPIR-V that a module may declare only if the device has this one. */
    uint32_t spirv;
    /* An offline compiler is given the extensions, the feature, and this further feature macro. */
    const char *macro;
    /* The extension of SPIR-V that llvm-spirv may use for a case that needs this one. */
    const char *spirv_extension;
    /* Build options under which a test that needs it is skipped. */
    const char *given_up_by;
};

extern const struct capability capabilities[CAPABILITY_COUNT];

/* A set of rows. A zeroed one is empty. */
struct caps {
    uint64_t words[(CAPABILITY_COUNT + 63) / 64];
};

#define CAPS(name) caps_of(NEED(name))
#define FOR_EACH_CAPABILITY(c, set)                                                                \
    for (const struct capability *c = next_capability(set, NULL); c; (c) = next_capability(set, c))

/* The row of the set that comes after `previous`, or the first; NULL at the end. */
const struct capability *next_capability(struct caps set, const struct capability *previous);
/* In any letter case; NULL if there is none of that id. */
const struct capability *capability_with_id(const char *id);

struct caps all_caps(void);
/* From NEED() bits. */
struct caps caps_of(uint64_t needs);
/* From ids with blanks between, or NULL. Ends the program on one that no row has. */
struct caps caps_named(const char *ids);
void caps_add(struct caps *set, const struct capability *c);
struct caps caps_or(struct caps a, struct caps b);
struct caps caps_and(struct caps a, struct caps b);
struct caps caps_minus(struct caps a, struct caps b);
/* With the rows that its own rest on. */
struct caps with_foundations(struct caps set);
bool caps_empty(struct caps set);
bool caps_within(struct caps part, struct caps whole);
/* Whether the set has all these NEED() bits. */
bool caps_have(struct caps set, uint64_t needs);

/* The OpenCL C that the set asks for; 0 for any. */
unsigned language_for(struct caps set);
/* Each of these strings is to be freed. */
char *capability_ids(struct caps set, const char *separator);
/* NULL for an empty set, or else "needs A, B". */
char *spell_needs(struct caps set);
/* One name of an extension or a feature, or several, for each that has such; each after a blank. */
char *names_stating(struct caps set);
/* Those of these extensions that no capability names, with a blank between them. */
char *untested_extensions(const char *extensions);
/* The last -cl-std among these build options, as 120 for CL1.2; or 0. They may be NULL. */
unsigned language_in(const char *options);
/* Whether they imply -cl-unsafe-math-optimizations. They may be NULL. */
bool has_unsafe_math(const char *options);
/* NULL, or why these build options keep a test with these needs from running. */
char *given_up_by(struct caps set, const char *options);

json_t *ids_to_json(struct caps set);
json_t *words_to_json(struct caps set);
/* Ids that this release does not know are left out. */
struct caps ids_from_json(const json_t *ids);

#endif
