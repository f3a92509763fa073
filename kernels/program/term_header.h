/* Reaches the driver as deep/er/term.h. */
#include "factor.h"

#define TERM (10 * FACTOR)
