/* A case as a kernel file with a header, which `clcheck try` and piglit run. */
#ifndef REPORT_HEADER_FILE_H
#define REPORT_HEADER_FILE_H

#include "suite/core/description.h"

/* For a case of one launch with exact values, and no vector argument. To be freed. */
char *header_file_text(const struct description *d, const char *source, const char *options);

#endif
