/* The result of one case, and its form as a line of results.jsonl. It owns its strings. */
#ifndef CASE_RESULT_H
#define CASE_RESULT_H

#include "suite/case/route.h"
#include "suite/case/shape.h"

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

/* Why a case is not a plain pass. Code decides by this, and never by the text of a message. */
enum cause {
    CAUSE_NONE,
    CAUSE_WRONG_VALUE, /* by the reference or the checker */
    CAUSE_DIFFERS,     /* from another device's value */
    CAUSE_OVERWRITTEN, /* a guard zone */
    CAUSE_WRONG_QUERY,
    CAUSE_WRONG_STATUS,    /* a call did not return the error that it must */
    CAUSE_UNEXPECTED_PASS, /* of a test that says it must fail */
    CAUSE_CALL_FAILED,
    CAUSE_NO_MEMORY,       /* which the spec permits */
    CAUSE_BUILD_REFUSED,   /* by the driver */
    CAUSE_COMPILER_FAILED, /* the user's own offline one */
    CAUSE_SIGNAL,
    CAUSE_EXIT,
    CAUSE_RUN_ENDED, /* the whole run did, twice within this case */
    CAUSE_NO_ANSWER,
    CAUSE_CAPABILITY,     /* the device lacks one */
    CAUSE_LIMIT,          /* of the device or of the kernel */
    CAUSE_GROUP_LIMIT,    /* the kernel's, of items; the device allows more */
    CAUSE_NOT_APPLICABLE, /* to this shape or input */
    CAUSE_TOOLS,          /* clang and llvm-spirv made no fit module */
    CAUSE_INVALID_CASE,   /* a mistake of its provider */
    CAUSE_WITHHELD,       /* it might harm the device, or only repeat a crash */
    CAUSE_LINK_LOST,      /* that of --remote, so nothing is known of the case */
    CAUSE_NOT_JUDGED,     /* clcheck could not run it, or has nothing to compare it with */
    CAUSE_LEFT_OPEN,      /* by the spec */
    CAUSE_VARIES,         /* the outputs of the other device do, from run to run */
    CAUSE_COUNT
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
    size_t index;       /* among the test's cases on this device; SIZE_MAX if not known */
    struct shape shape; /* `dims` is 0 if a symbolic size was never resolved */
    char size[16];      /* the symbolic local size, if it was planned as one */
    uint64_t seed;
    enum route route;
    uint64_t assumed; /* the capabilities that it needs, and that were only assumed */
    enum status status;
    enum cause cause;
    enum phase phase;
    bool expected;
    bool witness; /* it ran as that of a known failure */
    bool apart;   /* its kernels were built without their companions; it is not written out */
    char *message, *replay;
    char *known;     /* the reason, for a known failure */
    char *output;    /* what the driver printed */
    char *backtrace; /* of a crash, as stack_describe gives it */
    char *doubt;     /* what may be wrong with the user's own kernel */
    char *checked;   /* a sentence on how far Oclgrind has checked it, where that is not a doubt */
    json_t *reply;   /* to the job's wish; it is not written out */
    char *counts;    /* for the user's own text */
    char *outcomes;  /* a litmus test's histogram */
    char *loads, *outcome_kinds, *twins; /* as in `struct evidence` */
    /* These tell what was seen of a failure when it was run again. */
    unsigned may_also; /* a bit for each other status that the case had */
    bool recurs;       /* it came again in a new worker */
    bool varies;       /* its wrong values did */
    char *after;       /* the earlier cases that it needs, as --after takes them */
    char *remark;      /* lines on the known failures that do not excuse it */
    uint64_t interleaving;
    unsigned attempts; /* above 0 for a contended case */
    double ms;
};

/* Fail, error, crash or timeout. */
bool status_is_failure(enum status status);
#define FAILURE_BITS                                                                               \
    (1U << STATUS_FAIL | 1U << STATUS_ERROR | 1U << STATUS_CRASH | 1U << STATUS_TIMEOUT)
/* Whether it was asked for, and clcheck could not say if it is right. That makes a run incomplete,
 * unlike a skip for what the device lacks. */
bool is_unjudged(const struct result *result);
/* Whether its program did not get through the driver's compiler, or an offline one. */
bool failed_to_build(const struct result *result);
/* Whether the device got a kernel, and did not end it. */
bool hung_device(const struct result *result);
/* Whether the two have the same status, and both or neither got it in a build. */
bool fails_alike(const struct result *a, const struct result *b);

/* Sets the cause, the status that follows from it, and the message, cleaned as by clean_text. */
#define result_set(result, cause, ...) result_set_owned(result, cause, format_string(__VA_ARGS__))
void result_set_owned(struct result *result, enum cause cause, char *message);
/* Sets the status and the message anew. The cause stays. */
#define result_restate(result, status, ...)                                                        \
    result_restate_owned(result, status, format_string(__VA_ARGS__))
void result_restate_owned(struct result *result, enum status status, char *message);
/* Adds a line to the message. */
void result_remark(struct result *result, const char *line);
enum status status_of(enum cause cause);
/* The local size as --local takes it. */
struct spelling result_local(const struct result *result);
struct result result_copy(const struct result *result);
void result_free(struct result *result);

void shape_to_json(const struct shape *shape, json_t *object);
/* These return NULL, or what is wrong with the object. */
const char *shape_from_json(const json_t *object, struct shape *shape);
const char *result_from_json(const json_t *object, struct result *result);
json_t *result_to_json(const struct result *result);

#endif
