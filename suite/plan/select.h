/* The tests that a command names. */
#ifndef PLAN_SELECT_H
#define PLAN_SELECT_H

#include "suite/plan/options.h"

struct test_list {
    const struct test **tests;
    size_t count;
};

/* The tests that the patterns, CK_RUN_SUITE and CK_RUN_CASE select; ends the program if there are
 * none. With `listing`, those that run only on request are included. The caller frees `tests`. */
struct test_list select_tests(const struct plan_options *options, bool listing);

#endif
