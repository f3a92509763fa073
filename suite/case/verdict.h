/* From what happened to what it means for this test. */
#ifndef CASE_VERDICT_H
#define CASE_VERDICT_H

#include "suite/case/job.h"

/* A failure that a file's header expects is a pass, and one that the spec allows is a note.
 */
void restate_result(const struct job *job, const struct device *device,
                    const struct case_options *options, struct result *result);
/* llvm-spirv gives the atomics of OpenCL C 1.x the scope of a work-group, though that language
 * makes them atomic for the device. So a wrong value is only a note if groups may share one. */
void withhold_for_narrowed_atomics(const struct test_case *c, struct result *result);

#endif
