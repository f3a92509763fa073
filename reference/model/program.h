/* A litmus test: a few threads of straight code with branches, and a question about how they end.
 * It is plain data, with no pointers. A zeroed one is empty. */
#ifndef REFERENCE_MODEL_PROGRAM_H
#define REFERENCE_MODEL_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LITMUS_THREADS = 8,
    LITMUS_LOCATIONS = 16,
    LITMUS_OPERATIONS = 64, /* of a thread; it has as many registers */
    LITMUS_EVENTS = 64,     /* locations, accesses and fences together; a barrier is two fences */
    LITMUS_OBSERVED = 16,
    LITMUS_CLAUSES = 128,
    LITMUS_NAME = 32,
};

enum litmus_order {
    ORDER_PLAIN, /* not atomic */
    ORDER_RELAXED,
    ORDER_ACQUIRE,
    ORDER_RELEASE,
    ORDER_ACQ_REL,
    ORDER_SEQ_CST,
    ORDER_COUNT
};

enum litmus_scope {
    SCOPE_ITEM,
    SCOPE_SUB_GROUP,
    SCOPE_GROUP,
    SCOPE_DEVICE,
    SCOPE_ALL_DEVICES,
    SCOPE_COUNT
};

enum litmus_region { REGION_GLOBAL, REGION_LOCAL, REGION_COUNT };
#define REGION_BIT(region) (1U << (region))

enum litmus_operator {
    LITMUS_SECOND, /* gives its second operand: an assignment, or an exchange */
    LITMUS_ADD,
    LITMUS_SUB,
    LITMUS_MUL,
    LITMUS_AND,
    LITMUS_OR,
    LITMUS_XOR,
    LITMUS_MIN,
    LITMUS_MAX,
    LITMUS_EQUAL,
    LITMUS_UNEQUAL,
    LITMUS_LESS,
    LITMUS_NOT_LESS,
    LITMUS_OPERATOR_COUNT
};

enum litmus_kind {
    LITMUS_LOAD,    /* result = *location */
    LITMUS_STORE,   /* *location = b */
    LITMUS_UPDATE,  /* result = *location; *location = result `operator` b */
    LITMUS_COMPARE, /* result = *location; if that equals a, *location = b and success = 1 */
    LITMUS_FENCE,
    LITMUS_BARRIER,
    LITMUS_COMPUTE, /* result = a `operator` b */
    LITMUS_IF,      /* a */
    LITMUS_ELSE,
    LITMUS_END,
};

/* A constant, or the number of a register. */
struct litmus_term {
    bool is_register;
    int32_t value;
};

struct litmus_operation {
    enum litmus_kind kind;
    enum litmus_operator combine;
    unsigned result, success; /* registers */
    struct litmus_term a, b;
    /* It accesses location + index, where the index must be below `span`. */
    unsigned location, span;
    struct litmus_term index;
    enum litmus_order order, failure_order;
    enum litmus_scope scope;
    unsigned regions; /* of a fence or a barrier */
    bool weak;        /* a comparison that may fail for no reason */
    bool implicit;    /* it is written without an order and a scope */
    /* Where its statement and its own operands begin. It is sequenced after all earlier operations
     * but those between the two. */
    unsigned statement, operands;
    unsigned line;
};

struct litmus_thread {
    /* The numbers are unique within the next larger unit. A host thread is in none. */
    unsigned device, group, sub_group;
    bool on_host;
    struct litmus_operation operations[LITMUS_OPERATIONS];
    unsigned operation_count;
    char registers[LITMUS_OPERATIONS][LITMUS_NAME]; /* empty for a temporary; all start at 0 */
    unsigned register_count;
};

/* An array is a location for each element. */
struct litmus_location {
    char name[LITMUS_NAME];
    enum litmus_region region;
    int32_t initial;
};

/* A thread's register, or a location, at the end. */
struct litmus_observed {
    bool is_register;
    unsigned thread, number;
};

/* The question is a list of these, in postfix order. */
struct litmus_clause {
    enum { CLAUSE_EQUALS, CLAUSE_NOT, CLAUSE_AND, CLAUSE_OR } kind;
    unsigned observed;
    int32_t value;
};

struct litmus {
    struct litmus_thread threads[LITMUS_THREADS];
    struct litmus_location locations[LITMUS_LOCATIONS];
    struct litmus_observed observed[LITMUS_OBSERVED];
    struct litmus_clause clauses[LITMUS_CLAUSES];
    unsigned thread_count, location_count, observed_count, clause_count;
};

#define FOR_EACH_OPERATION(op, thread)                                                             \
    for (const struct litmus_operation *op = (thread)->operations;                                 \
         (op) < (thread)->operations + (thread)->operation_count; (op)++)

static inline bool litmus_is_access(const struct litmus_operation *op)
{
    return op->kind <= LITMUS_COMPARE;
}

/* The narrowest scope that holds both threads. */
static inline enum litmus_scope litmus_common_scope(const struct litmus_thread *a,
                                                    const struct litmus_thread *b)
{
    if (a == b)
        return SCOPE_ITEM;
    if (a->on_host || b->on_host || a->device != b->device)
        return SCOPE_ALL_DEVICES;
    return a->group != b->group           ? SCOPE_DEVICE
           : a->sub_group != b->sub_group ? SCOPE_GROUP
                                          : SCOPE_SUB_GROUP;
}

#endif
