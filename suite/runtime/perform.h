/* What is made from the rows of functions.h. */
#ifndef RUNTIME_PERFORM_H
#define RUNTIME_PERFORM_H

#include "suite/runtime/call.h"

/* What a call gives. */
struct outcome {
    cl_int code;
    void *made;
};

struct function_row {
    const char *name;
    size_t parameters; /* one more than its operands, if it takes a place for its error */
    struct outcome (*perform)(cl_platform_id platform, const struct operand *operands);
};

extern const struct function_row function_rows[];

#endif
