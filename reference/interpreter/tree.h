/* A kernel as a tree. It is a small part of OpenCL C, with C's own rules for types. */
#ifndef REFERENCE_INTERPRETER_TREE_H
#define REFERENCE_INTERPRETER_TREE_H

#include "reference/conversions.h"
#include "reference/image_format.h"

#define MOST_NODES 8000
#define MOST_VARIABLES 400
#define LARGEST_GROUP 260
#define MOST_LANES 16
#define MOST_ARGUMENTS 3 /* of a built-in function */
#define REALS_AN_ITEM 8
#define SAMPLE_COUNT 128

/* An index into `nodes`; 0 is none. */
typedef unsigned node_id;

/* Each comment lists the fields that are used, then the children. */
enum kind {
    NODE_CONSTANT, /* type, value */
    NODE_ID,       /* op: enum id */
    NODE_PLACE,    /* variable, op: the member or lane; [index]. For a pointer, what it points to */
    NODE_ADDRESS,  /* place */
    NODE_WHOLE,    /* variable: a vector, a struct or a union */
    NODE_VECTOR,   /* type, op: the lanes; one number for all, or one for each */
    NODE_SWIZZLE,  /* op: the lanes, value: four bits for each, which choose it; vector */
    NODE_CAST,     /* type; operand */
    NODE_CONVERT,  /* type, op: enum converting, value: 0, or 1 + enum rounding; operand */
    NODE_PIXEL,    /* variable: the image, op: whether it is read with the sampler; coordinates */
    NODE_BUILT_IN, /* op: enum built_in; operands */
    NODE_UNARY,    /* op: enum operation; operand */
    NODE_BINARY,   /* op: enum operation; left, right */
    NODE_CHOICE,   /* condition, then, else */
    NODE_CALL,     /* variable; arguments. Like a collective, only as the source of an assignment */
    NODE_COLLECTIVE, /* op: enum collective; operand */

    NODE_BLOCK,    /* statements */
    NODE_DECLARE,  /* variable; no initial value, one, or one for each cell */
    NODE_ASSIGN,   /* op: enum operation; place, source */
    NODE_POINT,    /* variable; address */
    NODE_COPY,     /* variable, op: enum operation, value: 0, or lanes as in a swizzle; source */
    NODE_ATOMIC,   /* op: enum atomic_order, value: enum joining; place, operand */
    NODE_PAINT,    /* variable: the image; coordinates, colour */
    NODE_BARRIER,  /* op: enum barrier, value: FENCE_ bits */
    NODE_IF,       /* condition, block, [block] */
    NODE_LOOP,     /* variable: the counter, op: enum loop; bound, block */
    NODE_SWITCH,   /* operand, cases */
    NODE_CASE,     /* value, op: whether it is the default; statements */
    NODE_LABELLED, /* variable: the label, which follows the block; block */
    NODE_GOTO,     /* variable: the label of a block around it */
    NODE_BREAK,    /* */
    NODE_CONTINUE, /* */
    NODE_RETURN,   /* [result] */
    NODE_FUNCTION, /* variable; a block of declarations, the body */
};

enum operation {
    DO_SET,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_XOR,
    DO_OR,
    DO_AND,
    DO_DIVIDE,
    DO_REMAINDER,
    DO_SHIFT_LEFT,
    DO_SHIFT_RIGHT,
    DO_MIN,
    DO_MAX,
    DO_LESS,
    DO_AT_LEAST,
    DO_GREATER,
    DO_EQUAL,
    DO_UNEQUAL,
    DO_BOTH,
    DO_EITHER,
    DO_NOT,
    DO_INVERT,
    DO_NEGATE,
};

enum converting { CONVERT_PLAINLY, CONVERT_SATURATED, CONVERT_BITS };

/* The first four count through all dimensions, as kernels/items.h does. Those from ID_WIDTH on are
 * of the first dimension. */
enum id {
    ID_ITEM,
    ID_SLOT,
    ID_GROUP_ITEMS,
    ID_GROUP,
    ID_X,
    ID_Y,
    ID_Z,
    ID_WIDTH,
    ID_GLOBAL,
    ID_OFFSET,
    ID_GLOBAL_WIDTH,
    ID_COUNT
};

/* It counts only for C11's atomics. */
enum atomic_order { ATOMIC_RELAXED, ATOMIC_ACQ_REL, ATOMIC_SEQ_CST };

/* How a sub-group combines the operands of an atomic before it is applied. */
enum joining {
    JOIN_NOT,
    JOIN_ALL,    /* all its items do, and one applies the result */
    JOIN_ACTIVE, /* those that are there do, and each applies it: only where twice is as once */
};

/* The last two are given the same value by all items of a group, since sub-groups are the
 * driver's choice. */
enum collective {
    GROUP_SUM,
    GROUP_MIN,
    GROUP_MAX,
    GROUP_SUM_UP_TO,
    GROUP_SUM_BEFORE,
    GROUP_FIRST,
    GROUP_ALL,
    GROUP_ANY,
    SUB_GROUP_FIRST,
    SUB_GROUP_MAX,
};

/* A sub-group barrier is not taken to order anything. */
enum barrier { BARRIER_PLAIN, BARRIER_WORK_GROUP, BARRIER_SUB_GROUP };
enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2 };

enum loop {
    LOOP_UP,       /* for (i = 0; i < bound; i++) */
    LOOP_DOWN,     /* for (i = bound; i > 0; i--) */
    LOOP_DOUBLING, /* for (i = 1; i < bound; i *= 2) */
    LOOP_HALVING,  /* for (i = bound; i > 0; i /= 2) */
    LOOP_WHILE,    /* i = 0; while (i++ < bound) */
    LOOP_DO,       /* i = 0; do ... while (++i < bound) */
    LOOP_GOTO,     /* as LOOP_UP, by a label and an `if`; so `break` and `continue` pass it by */
};

struct node {
    enum kind kind;
    enum type type;
    unsigned op, variable;
    uint64_t value; /* a signed constant is sign-extended, and a float has its bits */
    node_id child, next;
};

enum form {
    FORM_SCALAR,
    FORM_ARRAY,
    FORM_VECTOR,
    FORM_STRUCT,
    FORM_UNION,
    FORM_POINTER, /* to a uint */
    FORM_FUNCTION,
    FORM_LABEL,
    FORM_IMAGE,
    FORM_SAMPLER,
};

enum space { SPACE_PRIVATE, SPACE_LOCAL, SPACE_GLOBAL, SPACE_GENERIC, SPACE_CONSTANT };
enum layout { LAYOUT_RECORD, LAYOUT_BYTES, LAYOUT_WIDE, LAYOUT_COUNT };
enum linkage { LINKAGE_PLAIN, LINKAGE_NOT_INLINED, LINKAGE_STATIC };

/* A table stands at program scope, and is never written. A struct may be a parameter of the kernel.
 * No node gives those two their values: see given_value. */
struct variable {
    enum form form;
    enum type type;
    enum space space; /* of a pointer: where it points */
    unsigned count;   /* elements or lanes; a struct's enum layout */
    unsigned value;   /* a scalar argument's; the seed of given values; the operation of atomics on
                       * it; a function's enum linkage; a sampler's enum trial_addressing */
};

/* Every tree begins with these variables, which all functions can use. */
enum outer {
    OUTER_OUT,   /* global, one for each item */
    OUTER_BOARD, /* the same; with a count above 1 it is at program scope, and has no values yet */
    OUTER_IN,    /* the same, and constant */
    OUTER_CHOICES, /* global and constant, one for each group */
    OUTER_SUMS,    /* global, one for each group */
    OUTER_REALS,   /* global floats, REALS_AN_ITEM for each item, which are only written to */
    OUTER_SAMPLES, /* SAMPLE_COUNT global and constant floats */
    OUTER_CANVAS,  /* an image with a pixel for each item, which may be written once */
    OUTER_PICTURE, /* an image that is read */
    OUTER_PASSED,  /* local, an argument, one for each item of a group */
    OUTER_A,       /* scalar arguments */
    OUTER_B,
    OUTER_ZERO,
    OUTER_BIG,
    OUTER_SCALE,    /* a float, whose value is given as that of a table */
    OUTER_SAMPLER,  /* with a count above 1 it is no argument, but declared in the kernel */
    OUTER_DECLARED, /* local, declared in the kernel, as are the rest */
    OUTER_FLAG,
    OUTER_TALLY,
    OUTER_COUNT
};

struct dialect {
    bool modern;    /* built as OpenCL C 2.0 or later */
    bool c11;       /* the words of atomics are of the type atomic_uint */
    bool guarded;   /* as from 3.0: a branch or a loop needs all items only where they get to a
                       barrier */
    bool linked;    /* the kernel's functions are in another unit */
    bool in_memory; /* private variables are volatile, and are written more than once */
    bool by_groups; /* a global id is worked out from the id of the group */
    bool in_step;   /* no jump that only some items take may leave a block that holds a barrier, but
                       for the kernel's own body */
    bool reals;     /* floats hold any value, and not only whole numbers */
    bool contracts; /* FP_CONTRACT is on, as it is by default */
    unsigned flushes; /* a TYPE_BIT for each type whose subnormals may become zeros */
};

struct tree {
    struct dialect dialect;
    struct trial_image picture, canvas; /* the size of the second is that of one layer */
    node_id root;                       /* a block of functions; the last is the kernel */
    unsigned node_count, variable_count;
    struct variable variables[MOST_VARIABLES];
    struct node nodes[MOST_NODES];
};

#define FOR_EACH_CHILD(c, tree, parent)                                                            \
    for (node_id c = (tree)->nodes[parent].child; c; (c) = (tree)->nodes[c].next)

/* 0 past the last. */
node_id tree_child(const struct tree *tree, node_id parent, unsigned index);
unsigned tree_children(const struct tree *tree, node_id parent);
/* 0 if there is none. */
node_id tree_function(const struct tree *tree, unsigned variable);
node_id tree_kernel(const struct tree *tree);
bool is_table(const struct tree *tree, unsigned variable);
bool is_at_program_scope(const struct tree *tree, unsigned variable);
/* Whether the outer variable's starting values come from the seed in its `value`. */
bool has_seed(enum outer variable);
bool is_read_only(const struct tree *tree, unsigned variable);
/* With as many pixels as there are items, or a few more. */
struct trial_image tree_canvas(const struct tree *tree, size_t items);
/* Of the ints that name one of its pixels. */
unsigned coordinate_lanes(const struct trial_image *image);
bool can_join(enum operation op, enum joining joining);
bool names_variable(enum kind kind);
/* Whether the variable is named below this node, or in a function that is called there. */
bool tree_uses(const struct tree *tree, node_id node, unsigned variable);

/* A variable is a row of cells, each of which holds one number. A member is a run of them. */
struct member {
    const char *name; /* NULL but in a struct or a union */
    enum type type;
    unsigned first, count; /* the count is 0 for one cell that takes no index */
};

unsigned variable_cells(const struct variable *v);
unsigned variable_members(const struct variable *v);
struct member variable_member(const struct variable *v, unsigned index);
/* As an initialiser fills it. */
enum type cell_type(const struct variable *v, unsigned cell);
/* Sign-extended. An int is small, so that it can be added to, and so is a float without reals. */
uint64_t given_value(const struct tree *tree, const struct variable *v, unsigned cell);
/* The bits of a float among the inputs. Some seeds give the edges of the type too. With 0 they
 * count from 1. */
uint64_t given_real(const struct tree *tree, enum type type, unsigned seed, size_t index);
/* By any bits: a zero, an infinity, a NaN, an end of the normal or the subnormal numbers, or one
 * that is hard to round. */
uint64_t edge_of_reals(const struct tree *tree, enum type type, uint64_t bits);

static inline unsigned chosen_lane(uint64_t swizzle, unsigned lane)
{
    return swizzle >> 4 * lane & 15;
}

#endif
