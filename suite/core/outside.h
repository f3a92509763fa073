/* What a test from the user's own files, or a generated one, has beyond a built-in one. */
#ifndef CORE_OUTSIDE_H
#define CORE_OUTSIDE_H

#include "suite/core/device.h"

struct outside {
    const char *source; /* the whole program, built as it is */
    struct shape shape; /* the one that its expected values hold for; `dims` is 0 for any */
    bool must_not_build, must_fail;
    const char *directory; /* where its checker's file is */
    /* Further requirements, as test_refusal; may be NULL. */
    char *(*refusal)(const struct test *test, const struct device *device);
    const char *recipe; /* of a generated test: what a worker makes it from */
    const void *data;   /* for the body and for `refusal` */
};

#endif
