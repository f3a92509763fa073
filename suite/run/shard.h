/* Divides the tests among machines. */
#ifndef RUN_SHARD_H
#define RUN_SHARD_H

#include "suite/run/plan.h"

/* Keeps the tests of the settings' shard. The division depends on the selection and the shapes
 * alone, so every machine finds the same one. */
void keep_shard(struct test_list *tests, const struct settings *settings);

#endif
