/* The stack of a process that dies. The compiler's runtime unwinds it there; binutils names its
 * frames later, in a process that is sound. */
#ifndef BASE_STACK_H
#define BASE_STACK_H

#include "suite/base/text.h"

#define MOST_FRAMES 32
/* Stands for this program as a frame's module. */
#define OWN_MODULE "clcheck"

struct frame {
    const char *module; /* a path; NULL in code that was generated in memory */
    const char *symbol; /* NULL unless the module exports it */
    uint64_t offset;    /* in the module */
    uint64_t module_bytes;
};

/* Has `report` called with each frame, the innermost first, at a signal that a fault raises. It
 * runs in a signal handler. Afterwards the signal does what it would have done. */
void stack_catch(void (*report)(const struct frame *frame, size_t depth));
/* Takes SIGABRT back from a driver that has set a handler. LLVM's returns, and `abort` then ends
 * the process without calling the earlier one. */
void stack_catch_again(void);
/* Reports the frames of the function that will return to this address. */
void stack_report_from(const void *address);

/* A line for each frame: "#0 FUNCTION in MODULE+0xOFFSET, FILE:LINE", with what is known of that.
 * To be freed. */
char *stack_describe(const struct frame *frames, size_t count);

#endif
