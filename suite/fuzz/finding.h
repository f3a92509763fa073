/* The files of a finding of `fuzz`. */
#ifndef FUZZ_FINDING_H
#define FUZZ_FINDING_H

#include "suite/fuzz/triage.h"
#include "suite/reproduce/bundle.h"

/* The kernel with a header that holds its case, for `clcheck try`. To be freed. */
char *kernel_file_text(struct generated *kernel, const struct device *device,
                       const struct case_options *options);
/* Writes that file, and the bundle beside it. */
enum repro_outcome finding_write(const struct finding *finding, struct fuzzer *fuzzer,
                                 const struct survey *survey, const char *directory);

#endif
