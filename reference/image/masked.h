#ifndef REFERENCE_IMAGE_MASKED_H
#define REFERENCE_IMAGE_MASKED_H

#include "reference/checker.h"

/* Holds "image" to the fact "wanted", in the "defined bits" of each element of a pixel. */
checker_function check_defined_bits;

#endif
