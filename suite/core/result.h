/* The result of one case, and its form as a line of results.jsonl. It owns its strings. */
#ifndef CORE_RESULT_H
#define CORE_RESULT_H

#include "suite/core/shape.h"

#include <jansson.h>

enum status {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_ERROR,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_SKIP,
    STATUS_NOTE,
    STATUS_COUNT
};

enum phase {
    PHASE_START,
    PHASE_DESCRIBE,
    PHASE_BUILD,
    PHASE_LAUNCH,
    PHASE_READ,
    PHASE_COMPARE,
    PHASE_COUNT
};

extern const char *const status_names[STATUS_COUNT];
extern const char *const phase_names[PHASE_COUNT];

struct result {
    char *test, *device;
    size_t index;       /* among the test's cases on this device; SIZE_MAX if not known */
    struct shape shape; /* `dims` is 0 if a symbolic size was never resolved */
    char size[16];      /* the symbolic local size, if it was planned as one */
    uint64_t seed;
    enum status status;
    enum phase phase;
    bool expected;
    char *message, *replay;
    char *known;    /* the reason, for a known failure */
    char *output;   /* what the driver printed */
    char *counts;   /* for the user's own text */
    char *outcomes; /* a litmus test's histogram */
    uint64_t interleaving;
    unsigned attempts; /* above 0 for a contended case */
    double ms;
};

/* Fail, error, crash or timeout. */
bool status_is_failure(enum status status);
/* The index of `name` in `names`, in any letter case, or -1. */
int find_name(const char *const *names, size_t count, const char *name);

/* The message is cleaned as by clean_text. */
#define result_set(result, status, ...) result_set_owned(result, status, format_string(__VA_ARGS__))
void result_set_owned(struct result *result, enum status status, char *message);
/* The local size as --local takes it. */
struct spelling result_local(const struct result *result);
struct result result_copy(const struct result *result);
void result_free(struct result *result);

void shape_to_json(const struct shape *shape, json_t *object);
/* These return NULL, or what is wrong with the object. */
const char *shape_from_json(const json_t *object, struct shape *shape);
const char *result_from_json(const json_t *object, struct result *result);
json_t *result_to_json(const struct result *result);

/* The string under `key`, or NULL. */
const char *json_get_string(const json_t *object, const char *key);
/* The number under `key`, or 0 if there is none or it is negative. */
uint64_t json_get_count(const json_t *object, const char *key);
/* Does nothing if `string` is NULL. */
void json_set_string(json_t *object, const char *key, const char *string);
void json_set_count(json_t *object, const char *key, uint64_t count);
/* As a string, since JSON's readers lose the low bits of large numbers. */
void json_set_seed(json_t *object, uint64_t seed);
bool json_get_seed(const json_t *object, uint64_t *seed);

#endif
