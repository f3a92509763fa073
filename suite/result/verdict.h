/* From what happened to what it means for this test. */
#ifndef RESULT_VERDICT_H
#define RESULT_VERDICT_H

#include "suite/result/result.h"

/* A failure that a file's header expects is a pass, and one that the spec allows is a note. */
void restate_result(const struct job *job, const struct device *device,
                    const struct case_options *options, struct result *result);

#endif
