/* The overloads of the table of built-in functions, and the tests that call them. */
#ifndef BUILTIN_OVERLOADS_H
#define BUILTIN_OVERLOADS_H

#include "suite/builtin/table.h"
#include "suite/case/capability.h"

/* The forms of an atomic function. */
enum orders { NO_ORDERS, ORDER_AND_SCOPE, ORDER_ALONE, ORDERS_COUNT };

struct builtin_overload {
    const struct builtin *function;
    enum type type;
    unsigned lanes, other_lanes;
    enum space space, expected_space;
    enum orders orders;
};

/* An operand or a result. */
struct vector {
    enum type type;
    unsigned lanes;
    unsigned room; /* the elements from one item's to the next */
};

/* The overloads of one test. They are of one function and type, and need the same. So each operand,
 * and the result, has one size of element in all of them. */
struct pack {
    const char *name;
    struct builtin_overload *overloads;
    size_t count;
    struct caps needs;
    bool is_sample; /* of `default`; any other has one overload */
};

/* It takes the place of an operand's index. */
#define THE_RESULT MOST_OPERANDS

size_t operand_count(const struct builtin *function);
struct vector vector_of(const struct builtin_overload *o, size_t operand);
/* Where an overload's elements begin, in elements for each item. With the pack's `count` as the
 * index, where they all end. */
size_t start_in(const struct pack *pack, size_t index, size_t operand);
const char *space_name(enum space space);
/* As the kernel calls it, such as "atomic_load_explicit". To be freed. */
char *called_name(const struct builtin_overload *o);

/* Call it once. */
struct pack *all_packs(size_t *count);

#endif
