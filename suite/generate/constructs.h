/* The constructs that a kernel can have. A bug of a compiler is known by those that it needs, and
 * files of known failures hold their names, so a name never changes its meaning. */
#ifndef GENERATE_CONSTRUCTS_H
#define GENERATE_CONSTRUCTS_H

#include "suite/case/shape.h"

struct tree;
struct tree_facts;

/* One for each of `enum built_in`. */
#define BUILT_IN_CONSTRUCTS 34

/* From those that say the most about a bug to those that nearly every kernel has. */
enum construct {
    CONSTRUCT_COMPANY, /* other kernels in its program */
    CONSTRUCT_BUILT_IN,
    CONSTRUCT_SECOND_UNIT = CONSTRUCT_BUILT_IN + BUILT_IN_CONSTRUCTS,
    CONSTRUCT_STRUCT_ARGUMENT,
    CONSTRUCT_PROGRAM_VARIABLE,
    CONSTRUCT_TABLE,
    CONSTRUCT_HELD_VALUE, /* a private variable that is not volatile, in a kernel with a barrier */
    CONSTRUCT_GLOBAL_ID,  /* a call of get_global_id() */
    CONSTRUCT_ID_IN_Y_OR_Z,
    CONSTRUCT_ONE_ITEM,
    CONSTRUCT_COLUMN,
    CONSTRUCT_PARTIAL_GROUP,
    CONSTRUCT_LARGE_OFFSET,
    CONSTRUCT_GUARDED_BARRIER,
    CONSTRUCT_SUB_GROUP_FUNCTION,
    CONSTRUCT_WORK_GROUP_FUNCTION,
    CONSTRUCT_BARRIER_IN_LOOP,
    CONSTRUCT_BARRIER_IN_BRANCH,
    CONSTRUCT_NESTED_LOOP,
    CONSTRUCT_LOOP_IN_BRANCH,
    CONSTRUCT_VARIABLE_INDEX, /* into a private variable */
    CONSTRUCT_BARRIER,
    FIRST_COMMON_CONSTRUCT = CONSTRUCT_BARRIER,
    CONSTRUCT_C11_ATOMIC,
    CONSTRUCT_ATOMIC,
    CONSTRUCT_STRUCT_COPY,
    CONSTRUCT_POINTER,
    CONSTRUCT_JUMP,
    CONSTRUCT_SWITCH,
    CONSTRUCT_SATURATION,
    CONSTRUCT_VECTOR,
    CONSTRUCT_AGGREGATE,
    CONSTRUCT_CALL,
    CONSTRUCT_LOOP,
    CONSTRUCT_COMPARED_ID,
    CONSTRUCT_OFFSET,
    CONSTRUCT_DIMENSIONS,
    CONSTRUCT_SHARED_MEMORY,
    CONSTRUCT_VOLATILE,
    CONSTRUCT_MIN_MAX,
    CONSTRUCT_DIVISION,
    CONSTRUCT_SHIFT,
    CONSTRUCT_FLOAT,
    CONSTRUCT_LONG,
    CONSTRUCT_NARROW,
    CONSTRUCT_COMPLEMENT,
    CONSTRUCT_PRODUCT,
    CONSTRUCT_CHOICE,
    CONSTRUCT_BRANCH,
    CONSTRUCT_PLAIN_VARIABLE, /* a private one that is not volatile */
    CONSTRUCT_COUNT
};

struct constructs {
    bool has[CONSTRUCT_COUNT];
};

/* The tree must be compact and pass tree_check. Its company is not known from it. */
struct constructs constructs_of(const struct tree *tree, const struct shape *shape);
/* Sets `marked` for each node that is an instance of the construct. */
void mark_construct(const struct tree *tree, const struct tree_facts *facts,
                    enum construct construct, bool *marked);

size_t constructs_count(const struct constructs *set);
/* An empty set is among none. */
bool constructs_are_among(const struct constructs *some, const struct constructs *all);
/* Their names, joined by "+", or "none". To be freed. */
char *constructs_spell(const struct constructs *set);
/* The same, in any letter case. Returns false if a name is not known. */
bool constructs_parse(const char *text, struct constructs *set);

#endif
