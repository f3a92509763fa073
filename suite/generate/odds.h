/* How likely each of the generator's choices is. The usual odds are the tables of odds.c. Each
 * kernel has its own, which are drawn around those, so that what is rare on the whole is common in
 * some kernels. */
#ifndef GENERATE_ODDS_H
#define GENERATE_ODDS_H

#include "suite/base/random.h"

/* What a kernel either may have or has nowhere. */
enum feature {
    ALWAYS,
    WITH_LOOPS,
    WITH_BRANCHES,
    WITH_SWITCH,
    WITH_GOTO,
    WITH_EXITS,
    WITH_UNTAKEN_EXITS,
    WITH_CALLS,
    WITH_ITEM_BRANCHES,
    WITH_ITEM_LOOPS,
    WITH_ITEM_EXITS,
    WITH_ITEM_CONTINUE, /* in a loop that has barriers */
    WITH_GUARDED_BARRIERS,
    WITH_SWEEPS, /* loops that a compiler can vectorise */
    WITH_HIDDEN_UNIFORMITY,
    WITH_ID_CALLS,
    WITH_ID_RANGES,
    WITH_REPEATS,
    WITH_NARROW,
    WITH_SIGNED,
    WITH_WIDE,
    WITH_FLOATS,
    WITH_BUILT_INS,
    WITH_CONVERSIONS,
    WITH_ARRAYS,
    WITH_STRUCTS,
    WITH_UNIONS,
    WITH_VECTORS,
    WITH_POINTERS,
    WITH_VOLATILE,
    WITH_IDS_BY_GROUPS,
    WITH_STRUCT_ARGUMENT,
    WITH_TABLES,
    WITH_PASSED,
    WITH_DECLARED,
    WITH_BOARD,
    WITH_FLAG,
    WITH_ATOMICS,
    WITH_C11_ATOMICS,
    WITH_PROGRAM_SCOPE,
    WITH_COLLECTIVES,
    WITH_SUB_GROUPS,
    WITH_ACTIVE_ITEMS, /* sub-group functions that only some items get to */
    WITH_GENERIC,
    FEATURE_COUNT
};

/* A yes or a no. */
enum chance {
    /* Of a block of seeds, of a seed, and of a shape. These are not drawn anew. */
    MODERN,
    LINKED,
    BARRIERS,
    ALONE_IN_PROGRAM,
    PARTIAL_GROUPS,
    LARGE_GROUP,

    ELSE_ARM,
    WORK_BEFORE_JUMP,
    UNIFORM_NEVER,
    UNIFORM_SWITCH,
    FALLS_THROUGH,
    UNIFORM_GOTO,
    PARTING,
    WORK_AFTER_GUARD,
    OBSERVES_BLOCK,
    LAST_BARRIER,
    SECOND_FENCE,
    WORK_GROUP_BARRIER,
    NEW_FUNCTION,
    POINTER_PARAMETER,
    SAME_ADDRESS,
    STRUCT_PARAMETER,

    UNIFORM_VARIABLE,
    ONE_FIRST_VALUE,
    NEW_VARIABLE,
    GENERIC_POINTER,
    PRIVATE_TARGET,
    HIDDEN_ALIAS,
    SOME_LANES,
    MIRROR,
    LOCAL_ATOMIC,
    JOINT_ATOMIC,
    SHARED_WORD,
    CONSTANT_ARGUMENT,
    TABLE_OF_STRUCT,
    GLOBAL_TABLE,
    SUB_GROUP_COLLECTIVE,
    SUB_GROUP_BARRIER,

    REPEAT,
    EARLY_LEAF,
    DEEPER,
    CONSTANT_OPERAND,
    CONSTANT_INDEX,
    COUNTER_INDEX,
    BACKWARDS,
    ID_CALL,
    SCALAR_IN_INDEX,
    OTHER_ITEMS_ELEMENT,
    HIGH_BITS,
    MASKED,
    HIDDEN_TRUTH,
    SECOND_CONDITION,
    TYPED_VALUE,
    EDGE_VALUE,
    SPREAD_VALUE,
    TYPED_VARIABLE,
    ONE_FOR_ALL_LANES,
    OTHER_SIGN,
    ANY_OR_ALL,
    CHANCE_COUNT
};

/* One of several values. Each comment says what the values are. */
enum menu {
    MENU_DENSITY,    /* the percentage by which the share of each feature is scaled */
    MENU_LENGTH,     /* the most statements beyond the least */
    MENU_DIMENSIONS, /* numbers, as are the next four */
    MENU_GROUP_SIZE,
    MENU_LARGE_GROUP_SIZE,
    MENU_SIDE,
    MENU_OFFSET,

    MENU_STATEMENT, /* enum statement */
    MENU_JUMP,      /* enum kind */
    MENU_LOOP,      /* enum loop */
    MENU_BOUND,     /* enum source */
    MENU_FENCE,     /* FENCE_ bits */
    MENU_SHARED,    /* enum outer */
    MENU_LINKAGE,   /* enum linkage */
    MENU_FORM,      /* enum form */
    MENU_TYPE,      /* enum type, as are the next three */
    MENU_ID_TYPE,
    MENU_DECLARED_TYPE,
    MENU_PASSED_TYPE,
    MENU_LAYOUT,   /* enum layout */
    MENU_SPACE,    /* enum space */
    MENU_ELEMENTS, /* numbers, as are the next two */
    MENU_SWEEP,
    MENU_LANES,
    MENU_UPDATE, /* enum operation, as are the next four */
    MENU_ATOMIC,
    MENU_OPERATION,
    MENU_SIGNED_OPERATION,
    MENU_COMPARISON,
    MENU_ORDER, /* enum atomic_order */
    MENU_LEAF,  /* enum source, as are the next four */
    MENU_UNIFORM_LEAF,
    MENU_INDEX,
    MENU_NUMBER,
    MENU_CONDITION,
    MENU_TYPED,    /* enum kind */
    MENU_BUILT_IN, /* enum built_in, as is the next */
    MENU_ECHO,
    MENU_ITEM_ID, /* enum id, as is the next */
    MENU_UNIFORM_ID,
    MENU_CONSTANT, /* numbers, as are the rest */
    MENU_OPERAND,
    MENU_ID_BOUND,
    MENU_ID_SHIFT,
    MENU_COUNT
};

enum statement {
    STATEMENT_DECLARATION,
    STATEMENT_UPDATE,
    STATEMENT_OUTPUT,
    STATEMENT_COPY,
    STATEMENT_REPOINTING,
    STATEMENT_SHARED_WRITE,
    STATEMENT_ATOMIC,
    STATEMENT_BARRIER,
    STATEMENT_EXCHANGE,
    STATEMENT_COLLECTIVE,
    STATEMENT_UNTAKEN_EXIT,
    STATEMENT_EXIT,
    STATEMENT_ITEM_EXIT,
    STATEMENT_BRANCH,
    STATEMENT_ITEM_BRANCH,
    STATEMENT_SWITCH,
    STATEMENT_LABELLED,
    STATEMENT_LOOP,
    STATEMENT_ITEM_LOOP,
    STATEMENT_GUARDED_LOOP,
    STATEMENT_SWEEP,
    STATEMENT_CALL,
    STATEMENT_COUNT
};

/* Where a value comes from. */
enum source {
    FROM_CONSTANT,
    FROM_ARGUMENT,
    FROM_ID,
    FROM_ID_RANGE,
    FROM_GROUP_SIZE,
    FROM_VARIABLE,
    FROM_TABLE,
    FROM_INPUT,
    FROM_SHARED,
    FROM_UNIFORM,
    FROM_ZERO,
    FROM_MIRROR,
    FROM_NEIGHBOUR,
    FROM_NUMBER,
    FROM_SIGNED,
    FROM_TYPED,
    FROM_ECHO,
};

#define LONGEST_MENU 24
#define NO_DISH UINT32_MAX

struct odds {
    bool features[FEATURE_COUNT];
    unsigned percent[CHANCE_COUNT];
    unsigned weights[MENU_COUNT][LONGEST_MENU];
};

/* `has` is the capabilities that the kernel may use. */
void odds_draw(struct odds *odds, struct random *random, uint64_t has);
bool usual_chance(struct random *random, enum chance chance);
uint32_t usual_pick(struct random *random, enum menu menu);
/* `allowed` has a bit for each value below 32 that may come. NO_DISH if none can. */
uint32_t odds_pick(const struct odds *odds, struct random *random, enum menu menu,
                   uint32_t allowed);

#endif
