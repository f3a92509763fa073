/* Why a case is not a plain pass. Code decides by this, and never by the text of a message. */
#ifndef CASE_CAUSE_H
#define CASE_CAUSE_H

/* Each has its name in results, and the status that follows from it. */
/* clang-format off */
#define CAUSES(X) \
    X(NONE, "none", PASS) \
    X(WRONG_VALUE, "wrong-value", FAIL) /* by the reference or the checker */ \
    X(DIFFERS, "differs", FAIL) /* from another device's value */ \
    X(OVERWRITTEN, "overwritten", FAIL) /* a guard zone */ \
    X(WRONG_QUERY, "wrong-query", FAIL) \
    X(WRONG_STATUS, "wrong-status", FAIL) /* a call did not return the error that it must */ \
    X(UNEXPECTED_PASS, "unexpected-pass", FAIL) /* of a test that says it must fail */ \
    X(CALL_FAILED, "call-failed", ERROR) \
    X(NO_MEMORY, "no-memory", ERROR) /* which the spec permits */ \
    X(BUILD_REFUSED, "build-refused", ERROR) /* by the driver */ \
    X(COMPILER_FAILED, "compiler-failed", ERROR) /* the user's own offline one */ \
    X(SIGNAL, "signal", CRASH) \
    X(EXIT, "exit", CRASH) \
    X(RUN_ENDED, "run-ended", CRASH) /* the whole run did, twice within this case */ \
    X(NO_ANSWER, "no-answer", TIMEOUT) \
    X(CAPABILITY, "capability", SKIP) /* the device lacks one */ \
    X(LIMIT, "limit", SKIP) /* of the device or of the kernel */ \
    X(GROUP_LIMIT, "group-limit", SKIP) /* the kernel's, of items; the device allows more */ \
    X(NOT_APPLICABLE, "not-applicable", SKIP) /* to this shape or input */ \
    X(TOOLS, "tools", SKIP) /* clang and llvm-spirv made no fit module */ \
    X(INVALID_CASE, "invalid-case", SKIP) /* a mistake of its provider */ \
    X(WITHHELD, "withheld", SKIP) /* it might harm the device, or only repeat a crash */ \
    X(LINK_LOST, "link-lost", SKIP) /* that of --remote, so nothing is known of the case */ \
    X(NOT_JUDGED, "not-judged", SKIP) /* clcheck could not run it, or has nothing to compare it with */ \
    X(LEFT_OPEN, "left-open", NOTE) /* by the spec */ \
    X(VARIES, "varies", SKIP) /* the outputs of the other device do, from run to run */
/* clang-format on */

#define AS_CAUSE(name, ...) CAUSE_##name,
enum cause { CAUSES(AS_CAUSE) CAUSE_COUNT };

#endif
