/* One call of OpenCL or of the C library, which is either made, or listed as a line of C. The
 * runtime is written once against this, so a reproducer makes the very calls of a run. */
#ifndef RUNTIME_CALL_H
#define RUNTIME_CALL_H

#include "suite/runtime/api.h"
#include "suite/runtime/listing.h"

struct caller {
    struct listing *listing; /* NULL to make the calls */
    /* Gets the first failure. From then on only `CALL_ANYWAY` does anything. */
    struct result *result;
    cl_platform_id platform; /* hands out the functions of extensions */
};

/* Something that a call gives: an object, memory or a number. Only a listing uses its name. */
struct variable {
    union {
        void *pointer;
        size_t size;
        cl_ulong wide;
        cl_uint narrow;
    } is;
    const char *type, *name;
    bool set;
};

/* An argument: its value for the call, and its spelling for the listing. */
struct operand {
    const void *pointer;
    uint64_t number;
    const char *text;
};

#define NONE ((struct operand){ .text = "NULL" })
#define WORD(constant) ((struct operand){ .number = (uint64_t)(constant), .text = #constant })
struct operand number(const struct caller *c, uint64_t value);
struct operand string(const struct caller *c, const char *text);
struct operand sizes(const struct caller *c, unsigned count, const size_t *values);
struct operand values(const struct caller *c, const struct array *array);
/* For values that may be too many for a stack. `number` tells them from others of the case. */
struct operand lasting_values(const struct caller *c, const struct array *array, size_t number);
/* Memory that the listing knows by this spelling. */
PRINTF_LIKE(3)
struct operand spelled(const struct caller *c, const void *pointer, const char *format, ...);
struct operand value_of(const struct variable *v);
struct operand offset_into(const struct caller *c, const struct variable *v, size_t bytes);
struct operand address_of(const struct caller *c, const struct variable *v);
/* For a call to write into; the listing declares it first. */
struct operand into(const struct caller *c, struct variable *v);
/* An array of the variables' objects, put in `room`; NULL for none. */
struct operand list_of(const struct caller *c, const struct variable *const *vs, size_t count,
                       void **room);

/* Its type and its name, for a listing. */
const char *declaration(const struct caller *c, const struct variable *v);
PRINTF_LIKE(3)
struct variable variable(const struct caller *c, const char *type, const char *format, ...);

enum function {
#define FUNCTION(place, result, name, ...) FUNCTION_##name,
#include "suite/runtime/functions.h"
#undef FUNCTION
};

struct call {
    enum function function;
    const struct operand *operands; /* one for each parameter but P_CODE */
    size_t count;
};

#define OF(function, ...)                                                                          \
    ((struct call){ FUNCTION_##function, (const struct operand[]){ __VA_ARGS__ },                  \
                    COUNT(((const struct operand[]){ __VA_ARGS__ })) })

/* The call must succeed. */
#define CALL(c, ...) call_checked(c, NULL, OF(__VA_ARGS__))
/* The same, for one that gives something. */
#define CREATE(c, v, ...) call_checked(c, v, OF(__VA_ARGS__))
/* For the C library, whose functions have no status. */
#define CALL_HOST(c, ...) call_host(c, OF(__VA_ARGS__))
/* Also after a failure. */
#define CALL_ANYWAY(c, ...) call_anyway(c, OF(__VA_ARGS__))

void call_checked(const struct caller *c, struct variable *made, struct call call);
void call_host(const struct caller *c, struct call call);
void call_anyway(const struct caller *c, struct call call);
/* Leaves the status to the caller. The listing has the call between `before` and `after`, which
 * must judge it alike, and takes it to succeed. */
cl_int call_within(const struct caller *c, struct variable *made, const char *before,
                   const char *after, struct call call);
/* Calls the function with the variable's object, if it has one. */
void release(const struct caller *c, enum function function, struct variable *v);

const char *function_name(enum function function);
/* Whether a call has given it an object. */
bool exists(const struct caller *c, const struct variable *v);
bool has_failed(const struct caller *c);

/* ---- perform.c ---- */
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
