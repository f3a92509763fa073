/* Why a case is not a plain pass. Code decides by this, and never by the text of a message. */
#ifndef CASE_CAUSE_H
#define CASE_CAUSE_H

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

#endif
