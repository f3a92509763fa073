/* From the text of a litmus test to a case. */
#ifndef LITMUS_HARNESS_H
#define LITMUS_HARNESS_H

#include "reference/model/program.h"
#include "suite/base/text.h"
#include "suite/case/clcheck.h"

/* The body of a row that has no `entry` of its own. The text must have no mistake. `entry` and
 * `wide` are as they were given to kernel.h. */
void describe_litmus(struct trial *t, const char *text, const char *entry, bool wide);
/* The kernels that such a case launches, for a reader. The caller frees `strings`. */
struct string_list litmus_entries(const char *entry);

#endif
