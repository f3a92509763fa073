/* The rules that an execution can break. The sections are those of the OpenCL API specification. */
#ifndef REFERENCE_MODEL_AXIOM_H
#define REFERENCE_MODEL_AXIOM_H

/* In the order in which they are checked. */
enum axiom {
    AXIOM_UNKNOWN, /* for an outcome that no execution was seen to give */
    AXIOM_ATOMICITY,
    AXIOM_NO_CYCLE,
    AXIOM_VISIBLE_SIDE_EFFECT,
    AXIOM_WRITE_WRITE,
    AXIOM_READ_WRITE,
    AXIOM_WRITE_READ,
    AXIOM_READ_READ,
    AXIOM_TOTAL_ORDER,
    AXIOM_NONE,
};

static const char *const axiom_words[] = {
    [AXIOM_UNKNOWN] = "the rule that a load takes its value from a store in its visible sequence "
                      "(Memory Ordering Rules)",
    [AXIOM_ATOMICITY] = "atomicity: a read-modify-write reads the last value before its own write "
                        "(Atomic Operations)",
    [AXIOM_NO_CYCLE] = "the rule that happens-before has no cycle (Memory Ordering Rules)",
    [AXIOM_VISIBLE_SIDE_EFFECT] = "the rule that a plain load reads the last store that happens "
                                  "before it (Memory Ordering Rules)",
    [AXIOM_WRITE_WRITE] = "write-write coherence: a store is not older than one that happens "
                          "before it (Memory Ordering Rules)",
    [AXIOM_READ_WRITE] = "read-write coherence: a load sees an older value than that of a store "
                         "which happens after it (Memory Ordering Rules)",
    [AXIOM_WRITE_READ] = "write-read coherence: a load sees no older value than that of a store "
                         "which happens before it (Memory Ordering Rules)",
    [AXIOM_READ_READ] = "read-read coherence: a load sees no older value than a load that happens "
                        "before it (Memory Ordering Rules)",
    [AXIOM_TOTAL_ORDER] = "the single total order of memory_order_seq_cst operations (Atomic "
                          "Operations)",
};

#endif
