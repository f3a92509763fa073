/* What printf makes of a format of OpenCL C, for the values that the kernels take from words. */
#ifndef REFERENCE_FORMATS_H
#define REFERENCE_FORMATS_H

#include <stddef.h>
#include <stdint.h>

/* Each value, and each lane of a vector, takes the next word. A string takes none. */
void ref_printf(char *line, size_t size, const char *format, const uint32_t *words);

#endif
