/* The built-in functions of the family `builtin`, one row for each signature. Those of floating
 * point and the conversions are in reference/math/, and those of images in suite/image/. */
#ifndef BUILTIN_TABLE_H
#define BUILTIN_TABLE_H

#include "reference/builtin/across.h"
#include "reference/builtin/lanes.h"
#include "suite/base/base.h"

/* What the items of a call have to do with each other. */
enum form {
    FORM_ALONE,
    FORM_COPY, /* an async copy of the work-group */
    FORM_WORK_GROUP,
    FORM_SUB_GROUP,
};

/* How random operands become ones for which the function is defined, and shows most. */
enum operand_rule {
    ANY_OPERANDS,
    SOME_EQUAL,
    ORDERED_BOUNDS, /* the second is not above the third */
    OF_24_BITS,
    SMALL_ADDEND, /* the third and the high half of a product have a sum that fits */
    FIELD_WITHIN, /* the last two are an offset and a count of bits */
    ALIKE_SIGNS,
    FOLDED,       /* no partial result overflows or is rounded */
    MOSTLY_EQUAL, /* within a group */
};

/* The address spaces of a pointer. In each of the last two, a generic one points into several. */
enum space { GLOBAL, LOCAL, PRIVATE, CONSTANT, GENERIC, SHARED, SPACE_COUNT };

struct builtin {
    const char *name;
    /* The result, a colon and the operands. Each is g for the overload's type; s for its scalar; u
     * and i for the unsigned and the signed type of its size; w for that of twice its size; r for
     * its type with the other width, and m for the unsigned one; I for an int and U for a uint; b
     * for a ballot. A result of 2 or 3 is so many scalars, and one of + has one beside each end. */
    const char *signature;
    unsigned types, widths; /* a bit for each `enum type`, and for each number of lanes */
    lanes_reference *reference;
    int operation;
    enum operand_rule rule;
    const char *spec;
    const char *needs; /* ids of capabilities */

    /* NULL for "$o = $f(operands);". suite/builtin/kernel.c has the meaning of each $. */
    const char *statement;
    const char *detail; /* tells its overloads from those of the function's other rows */
    unsigned spaces;    /* a bit for each, if it takes a pointer */
    bool has_orders;    /* it has forms that end in _explicit */
    bool has_expected;  /* a second pointer, which may be in another space */
    bool is_flat;       /* vectors of three lie without gaps, from the second element on */
    unsigned spread[2]; /* the items between those of the operand and of the result; 0 for 1 */

    /* `default` has one in so many of its tests, and at least one. */
    unsigned sampled;
    enum form form;
    enum across across;
    bool is_logical;
};

extern const struct builtin builtins[];
extern const size_t builtin_count;

#endif
