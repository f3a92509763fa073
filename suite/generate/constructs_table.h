/* The constructs of generated kernels, one row each, from those that say the most about a bug to
 * those that nearly every kernel has. It is included where CONSTRUCT is defined. Files of known
 * failures hold the names, so a name never changes its meaning. */

/* clang-format off */
CONSTRUCT(CONSTRUCT_SECOND_UNIT, "second-unit")
CONSTRUCT(CONSTRUCT_STRUCT_ARGUMENT, "struct-argument")
CONSTRUCT(CONSTRUCT_PROGRAM_VARIABLE, "program-variable")
CONSTRUCT(CONSTRUCT_TABLE, "table")
CONSTRUCT(CONSTRUCT_HELD_VALUE, "held-value") /* a plain variable in a kernel with a barrier */
CONSTRUCT(CONSTRUCT_GLOBAL_ID, "global-id") /* a call of get_global_id() */
CONSTRUCT(CONSTRUCT_ID_IN_Y_OR_Z, "id-in-y-or-z")
CONSTRUCT(CONSTRUCT_ONE_ITEM, "one-item")
CONSTRUCT(CONSTRUCT_COLUMN, "column")
CONSTRUCT(CONSTRUCT_PARTIAL_GROUP, "partial-group")
CONSTRUCT(CONSTRUCT_LARGE_OFFSET, "large-offset")
CONSTRUCT(CONSTRUCT_GUARDED_BARRIER, "guarded-barrier")
CONSTRUCT(CONSTRUCT_SUB_GROUP_FUNCTION, "sub-group-function")
CONSTRUCT(CONSTRUCT_WORK_GROUP_FUNCTION, "work-group-function")
CONSTRUCT(CONSTRUCT_BARRIER_IN_LOOP, "barrier-in-loop")
CONSTRUCT(CONSTRUCT_BARRIER_IN_BRANCH, "barrier-in-branch")
CONSTRUCT(CONSTRUCT_NESTED_LOOP, "nested-loop")
CONSTRUCT(CONSTRUCT_LOOP_IN_BRANCH, "loop-in-branch")
CONSTRUCT(CONSTRUCT_VARIABLE_INDEX, "variable-index") /* into a private variable */
CONSTRUCT(CONSTRUCT_BARRIER, "barrier")
CONSTRUCT(CONSTRUCT_C11_ATOMIC, "c11-atomic")
CONSTRUCT(CONSTRUCT_ATOMIC, "atomic")
CONSTRUCT(CONSTRUCT_STRUCT_COPY, "struct-copy")
CONSTRUCT(CONSTRUCT_POINTER, "pointer")
CONSTRUCT(CONSTRUCT_JUMP, "jump")
CONSTRUCT(CONSTRUCT_SWITCH, "switch")
CONSTRUCT(CONSTRUCT_SATURATION, "saturation")
CONSTRUCT(CONSTRUCT_VECTOR, "vector")
CONSTRUCT(CONSTRUCT_AGGREGATE, "aggregate")
CONSTRUCT(CONSTRUCT_CALL, "call")
CONSTRUCT(CONSTRUCT_LOOP, "loop")
CONSTRUCT(CONSTRUCT_COMPARED_ID, "compared-id")
CONSTRUCT(CONSTRUCT_OFFSET, "offset")
CONSTRUCT(CONSTRUCT_DIMENSIONS, "dimensions")
CONSTRUCT(CONSTRUCT_SHARED_MEMORY, "shared-memory")
CONSTRUCT(CONSTRUCT_VOLATILE, "volatile")
CONSTRUCT(CONSTRUCT_MIN_MAX, "min-max")
CONSTRUCT(CONSTRUCT_DIVISION, "division")
CONSTRUCT(CONSTRUCT_SHIFT, "shift")
CONSTRUCT(CONSTRUCT_FLOAT, "float")
CONSTRUCT(CONSTRUCT_LONG, "long")
CONSTRUCT(CONSTRUCT_NARROW, "narrow")
CONSTRUCT(CONSTRUCT_COMPLEMENT, "complement")
CONSTRUCT(CONSTRUCT_PRODUCT, "product")
CONSTRUCT(CONSTRUCT_CHOICE, "choice")
CONSTRUCT(CONSTRUCT_BRANCH, "branch")
CONSTRUCT(CONSTRUCT_PLAIN_VARIABLE, "plain-variable") /* a private one that is not volatile */
#undef CONSTRUCT
/* clang-format on */
