/* What a driver says of the kernels in a program. */
#ifndef RUNTIME_SIGNATURES_H
#define RUNTIME_SIGNATURES_H

#include "suite/runtime/api.h"

/* A list of kernels. Each has a "name", "parameters", and its "local" size if it requires one. A
 * parameter has a "name", a "type", a "space" and "const", as far as the driver tells them. */
json_t *signatures_of(cl_program program, cl_device_id device);

#endif
