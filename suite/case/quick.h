/* The profile `quick`: the part of `default` that quick.txt lists, which
 * scripts/measure/choose-quick writes. */
#ifndef CASE_QUICK_H
#define CASE_QUICK_H

#include "suite/case/shape.h"

/* The user's own tests always are. */
bool is_in_quick(const struct test *test);
/* For a shape of `default`. A test that is not listed has them all. Where the device has only
 * uniform groups, those stand in for the partial ones of their size. */
bool is_quick_shape(const struct test *test, const struct shape_request *request,
                    bool only_uniform);

#endif
