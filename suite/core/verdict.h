/* From what happened to what it means for this test. */
#ifndef CORE_VERDICT_H
#define CORE_VERDICT_H

#include "suite/core/device.h"

/* A failure that a file's header expects is a pass, and one that the spec allows is a note.
 * `options` are the user's build options, or NULL. */
void restate_result(const struct test *test, const struct device *device, const char *options,
                    struct result *result);

#endif
