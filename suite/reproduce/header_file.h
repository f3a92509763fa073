/* A case as a kernel file with a header, which `clcheck try` and piglit run. */
#ifndef REPRODUCE_HEADER_FILE_H
#define REPRODUCE_HEADER_FILE_H

#include "suite/case/case.h"

/* For a case of one launch with exact values, and no vector argument. To be freed. */
char *header_file_text(const struct test_case *c, const char *source, const char *options);

#endif
