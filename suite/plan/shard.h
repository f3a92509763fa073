/* Divides the tests among machines. */
#ifndef PLAN_SHARD_H
#define PLAN_SHARD_H

#include "suite/plan/select.h"

/* Keeps the tests of the options' shard. The division depends on the selection and the shapes
 * alone, so every machine finds the same one. */
void keep_shard(struct test_list *tests, const struct plan_options *options);

#endif
