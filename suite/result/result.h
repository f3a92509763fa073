/* The result of one case, and its form as a line of results.jsonl. It owns its strings. */
#ifndef RESULT_RESULT_H
#define RESULT_RESULT_H

#include "suite/case/job.h"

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

/* A contended case is repeated until its checker has seen the first. Up to the second, threads may
 * only have taken turns on one processor. */
#define ENOUGH_INTERLEAVING 2000
#define LEAST_INTERLEAVING 100

struct result {
    char *test, *device;
    size_t index;          /* among the test's cases on this device; SIZE_MAX if not known */
    size_t member;         /* of a batch that is running, or has failed: the case that it got to */
    struct shape shape;    /* `dims` is 0 if a symbolic size was never resolved */
    struct shape narrower; /* of a sweep's failure, until that has run; `dims` is 0 for none */
    char size[16];         /* the symbolic local size, if it was planned as one */
    uint64_t seed;
    enum route route;
    struct caps assumed; /* the capabilities that it needs, and that were only assumed */
    enum status status;
    enum cause cause;
    enum phase phase;
    bool expected;
    bool witness;     /* it ran as that of a known failure */
    bool among_quick; /* as its job was */
    bool apart;       /* its kernels were built without their companions; it is not written out */
    char *message, *replay;
    char *known;     /* the reason, for a known failure */
    char *output;    /* what the driver printed */
    char *backtrace; /* of a crash, as stack_describe gives it */
    char *doubt;     /* what may be wrong with the user's own kernel */
    char *checked;   /* a sentence on how far Oclgrind has checked it, where that is not a doubt */
    json_t *observations; /* see observations.h; NULL for none */
    /* These tell what was seen of a failure when it was run again. */
    unsigned may_also; /* a bit for each other status that the case had */
    bool recurs;       /* it came again in a new worker */
    bool varies;       /* its wrong values did */
    char *after;       /* the earlier cases that it needs, as --after takes them */
    char *remark;      /* lines on the known failures that do not excuse it */
    uint64_t interleaving;
    unsigned attempts; /* above 0 for a contended case */
    double ms;
    double
        excess; /* of a difference: its worst value's distance, in multiples of what is allowed */
};

/* Fail, error, crash or timeout. */
bool status_is_failure(enum status status);
#define FAILURE_BITS                                                                               \
    (1U << STATUS_FAIL | 1U << STATUS_ERROR | 1U << STATUS_CRASH | 1U << STATUS_TIMEOUT)
/* Whether it is a case of a sweep that has measured a wrong result away from the edges. */
bool fails_beyond_edges(const struct result *result);
/* Whether it was asked for, and clcheck could not say if it is right. That makes a run incomplete,
 * unlike a skip for what the device lacks. */
bool is_unjudged(const struct result *result);
/* Whether its program did not get through the driver's compiler, or an offline one. */
bool failed_to_build(const struct result *result);
/* Whether the device got a kernel, and did not end it. */
bool hung_device(const struct result *result);
/* By which the failures of a capture are ranked. One that is no difference comes first. */
double gravity_of(const struct result *failure);
/* Whether the two have the same status, and both or neither got it in a build. */
bool fails_alike(const struct result *a, const struct result *b);

/* Sets the cause, the status that follows from it, and the message, cleaned as by clean_text. */
#define result_set(result, cause, ...) result_set_owned(result, cause, format_string(__VA_ARGS__))
void result_set_owned(struct result *result, enum cause cause, char *message);
/* Makes it a plain pass. */
void result_clear(struct result *result);
/* Sets the status and the message anew. The cause stays. */
#define result_restate(result, status, ...)                                                        \
    result_restate_owned(result, status, format_string(__VA_ARGS__))
void result_restate_owned(struct result *result, enum status status, char *message);
/* Adds a line to the message. */
void result_remark(struct result *result, const char *line);
enum status status_of(enum cause cause);
/* A passing result that names the case, and has its shape unless that is symbolic. */
struct result job_result(const struct job *job);
/* Whether the test and the device take the result's shape. If not, the result is a skip. */
bool admit_shape(const struct test *test, const struct device *device, struct result *result);

/* The local size as --local takes it. */
struct spelling result_local(const struct result *result);
struct result result_copy(const struct result *result);
void result_free(struct result *result);

/* Returns NULL, or what is wrong with the object. */
const char *result_from_json(const json_t *object, struct result *result);
json_t *result_to_json(const struct result *result);

#endif
