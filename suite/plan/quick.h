/* The profile `quick`: the part of `default` that quick.txt lists. Its cases have the same programs
 * as there, so a baseline of `default` holds for it. scripts/measure/choose-quick writes the list.
 */
#ifndef PLAN_QUICK_H
#define PLAN_QUICK_H

#include "suite/plan/profile.h"

/* The user's own tests always are. */
bool is_in_quick(const struct test *test);
/* Takes the shapes of `default`. A test that is not listed keeps them all. */
void keep_quick_shapes(const struct test *test, struct request_list *shapes);

#endif
