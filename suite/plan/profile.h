/* The shapes of a test. They depend on its row, the options and the device, never on the seed. */
#ifndef PLAN_PROFILE_H
#define PLAN_PROFILE_H

#include "suite/case/shape.h"

enum profile { PROFILE_SMOKE, PROFILE_QUICK, PROFILE_DEFAULT, PROFILE_FULL, PROFILE_COUNT };

extern const char *const profile_names[PROFILE_COUNT];

struct shape_options {
    enum profile profile;
    struct size_list local;
    struct extent global, offset;
    bool only_uniform; /* the device has no other groups */
};

struct request_list {
    struct shape_request *requests;
    size_t count;
};

/* `largest` is the device's largest one-dimensional group, where "every size" ends.
 * The caller frees `requests`. */
struct request_list profile_shapes(const struct test *test, const struct shape_options *options,
                                   size_t largest);

#endif
