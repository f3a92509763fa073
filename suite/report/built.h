/* The text that a failing case gave to the compiler. It can be far more than its test's own kernel,
 * since tests share programs, and a build log counts its lines. */
#ifndef REPORT_BUILT_H
#define REPORT_BUILT_H

#include "suite/result/result.h"

/* The keys "built" and "texts" of a line of the type "test". The first lists the units that have
 * source, each with the number of its "program", the "kernels" that are launched from that, its
 * "file", its "options" and the name of its "text". The second is from each such name to the text.
 * Both are absent if the case never reached a build. It calls the test's body, which can be slow.
 */
json_t *built_for(const struct test *test, const struct device *device,
                  const struct case_options *options, const struct result *failure);

#endif
