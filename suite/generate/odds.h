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
enum distribution {
    DIST_DENSITY,    /* the percentage by which the share of each feature is scaled */
    DIST_LENGTH,     /* the most statements beyond the least */
    DIST_DIMENSIONS, /* numbers, as are the next four */
    DIST_GROUP_SIZE,
    DIST_LARGE_GROUP_SIZE,
    DIST_SIDE,
    DIST_OFFSET,

    DIST_STATEMENT, /* enum statement */
    DIST_JUMP,      /* enum kind */
    DIST_LOOP,      /* enum loop */
    DIST_BOUND,     /* enum source */
    DIST_FENCE,     /* FENCE_ bits */
    DIST_SHARED,    /* enum outer */
    DIST_LINKAGE,   /* enum linkage */
    DIST_FORM,      /* enum form */
    DIST_TYPE,      /* enum type, as are the next three */
    DIST_ID_TYPE,
    DIST_DECLARED_TYPE,
    DIST_PASSED_TYPE,
    DIST_LAYOUT,   /* enum layout */
    DIST_SPACE,    /* enum space */
    DIST_ELEMENTS, /* numbers, as are the next two */
    DIST_SWEEP,
    DIST_LANES,
    DIST_UPDATE, /* enum operation, as are the next four */
    DIST_ATOMIC,
    DIST_OPERATION,
    DIST_SIGNED_OPERATION,
    DIST_COMPARISON,
    DIST_ORDER, /* enum atomic_order */
    DIST_LEAF,  /* enum source, as are the next four */
    DIST_UNIFORM_LEAF,
    DIST_INDEX,
    DIST_NUMBER,
    DIST_CONDITION,
    DIST_TYPED,    /* enum kind */
    DIST_BUILT_IN, /* enum built_in, as is the next */
    DIST_ECHO,
    DIST_ITEM_ID, /* enum id, as is the next */
    DIST_UNIFORM_ID,
    DIST_CONSTANT, /* numbers, as are the rest */
    DIST_OPERAND,
    DIST_ID_BOUND,
    DIST_ID_SHIFT,
    DIST_COUNT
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

#define MOST_ALTERNATIVES 24
#define NO_ALTERNATIVE UINT32_MAX

struct odds {
    bool features[FEATURE_COUNT];
    unsigned percent[CHANCE_COUNT];
    unsigned weights[DIST_COUNT][MOST_ALTERNATIVES];
};

/* `has` is the capabilities that the kernel may use. */
void odds_draw(struct odds *odds, struct random *random, uint64_t has);
bool usual_chance(struct random *random, enum chance chance);
uint32_t usual_pick(struct random *random, enum distribution distribution);
/* `allowed` has a bit for each value below 32 that may come. NO_ALTERNATIVE if none can. */
uint32_t odds_pick(const struct odds *odds, struct random *random, enum distribution distribution,
                   uint32_t allowed);

#endif
