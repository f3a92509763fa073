/* What the user gets of a finding of `fuzz`. */
#ifndef FUZZ_FINDING_H
#define FUZZ_FINDING_H

#include "suite/fuzz/triage.h"

/* The kernel with a header that holds its case, for `clcheck try`. To be freed. */
char *kernel_file_text(struct generated *kernel, const struct device *device,
                       const struct case_options *options);
/* Tells the listener of a new finding. With --out, it also gets a directory with that file and a
 * reproducer. */
void publish_finding(struct fuzzer *fuzzer, const struct finding *finding,
                     const struct known_entry *entry);

/* Calls `visit` with each directory of a finding that is in `out`. */
void visit_findings(const char *out, void (*visit)(const char *directory, void *data), void *data);

#endif
