/* The table of capabilities.h, and sets of its rows as NEED() bits. */
#ifndef CASE_CAPABILITY_H
#define CASE_CAPABILITY_H

#include "suite/base/json.h"
#include "suite/case/clcheck.h"

#define ALL_CAPABILITIES (UINT64_MAX >> (64 - CAPABILITY_COUNT))

/* A question to clGetDeviceInfo. A row writes it as BITS(query, bits), LISTS(query, size),
 * SAYS(query, "text"), AT_LEAST(query, number) or AT_MOST(query, number). */
struct device_query {
    enum { QUERY_NONE, QUERY_BITS, QUERY_LISTS, QUERY_SAYS, QUERY_AT_LEAST, QUERY_AT_MOST } form;
    uint32_t name;
    uint64_t value;
    const char *text;
    const char *spelling; /* as arguments in C: the name, and any bits or text */
};

struct capability {
    const char *id, *words;

    /* A device has it only with at least this OpenCL C, this version of OpenCL, and these
     * capabilities of earlier rows. A test that needs OpenCL C 2.0 or more is built as the device's
     * newest. */
    unsigned language, version;
    uint64_t within;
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

#define FOR_EACH_CAPABILITY(c, set)                                                                \
    for (const struct capability *c = next_capability(set, NULL); c; (c) = next_capability(set, c))
/* The row of the set that comes after `previous`, or the first; NULL at the end. */
const struct capability *next_capability(uint64_t set, const struct capability *previous);
uint64_t capability_bit(const struct capability *c);
/* In any letter case; 0 if there is none of that id. */
uint64_t capability_with_id(const char *id);

/* The OpenCL C that the set asks for; 0 for any. */
unsigned language_for(uint64_t set);
/* Each of these strings is to be freed. */
char *capability_ids(uint64_t set, const char *separator);
/* NULL for an empty set, or else "needs A, B". */
char *spell_needs(uint64_t set);
/* One name of an extension or a feature, or several, for each that has such; each after a blank. */
char *names_stating(uint64_t set);
/* Those of these extensions that no capability names, with a blank between them. */
char *untested_extensions(const char *extensions);
/* The last -cl-std among these build options, as 120 for CL1.2; or 0. They may be NULL. */
unsigned language_in(const char *options);
/* NULL, or why these build options keep a test with these needs from running. */
char *given_up_by(uint64_t set, const char *options);

json_t *ids_to_json(uint64_t set);
json_t *words_to_json(uint64_t set);
/* Ids that this release does not know are left out. */
uint64_t ids_from_json(const json_t *ids);

#endif
