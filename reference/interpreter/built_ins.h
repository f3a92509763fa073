/* The built-in functions that a tree can call within an expression. */
#ifndef REFERENCE_INTERPRETER_BUILT_INS_H
#define REFERENCE_INTERPRETER_BUILT_INS_H

#include "reference/integers.h"
#include "reference/interpreter/arithmetic.h"

/* They begin with all of `enum integer_function`.
 *
 * How items form sub-groups is the driver's choice, and so is which of them are active together
 * once they have parted ways. An echo is a use of a sub-group function that gives an item its own
 * operand back, whatever those choices are. From ECHO_BALLOT on, it gives the lowest bit. */
enum built_in {
    BUILT_IN_ANY = INTEGER_FUNCTIONS,
    BUILT_IN_ALL,
    BUILT_IN_SHUFFLE,
    BUILT_IN_SHUFFLE2,
#define REAL_FUNCTION(constant, ...) constant,
#include "reference/interpreter/real_functions.h"
    ECHO_SHUFFLE,
    ECHO_SHUFFLE_XOR,
    ECHO_SHUFFLE_UP,
    ECHO_REDUCE,
    ECHO_SCAN,
    ECHO_CLUSTER,
    ECHO_BALLOT,
    ECHO_INVERSE_BALLOT,
    ECHO_BIT_COUNT,
    ECHO_VOTE,
    BUILT_IN_COUNT,
    FIRST_REAL = BUILT_IN_SHUFFLE2 + 1,
    FIRST_ECHO = ECHO_SHUFFLE
};

/* Of an expression. A scalar has one lane. */
struct typing {
    enum type type;
    unsigned lanes;
};

unsigned built_in_operands(enum built_in function);
/* Its type is NO_TYPE if the function does not take these operands. */
struct typing built_in_typing(enum built_in function, const struct typing *operands);
/* For one lane of a function that works lane by lane, or for an echo. */
struct number built_in_lane(enum built_in function, const struct number *operands,
                            struct typing result, struct alu *alu);

#endif
