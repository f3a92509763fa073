/* The types in which a kernel's buffers can be read, by its syntax tree. */
#ifndef COMPARE_LAYOUT_H
#define COMPARE_LAYOUT_H

#include "suite/toolchain/syntax.h"

/* One element of an array. For each of its bytes, `types` has the type of the scalar that it
 * belongs to, or NO_TYPE for padding. */
struct layout {
    uint8_t *types;
    size_t size;
    bool is_declared; /* it is a parameter's own type, and not that of a cast */
};

/* A zeroed list is empty. */
struct layout_list {
    struct layout *layouts;
    size_t count;
};

/* For each parameter of the kernel: the types that a pointer from it is cast to, and the one that
 * it is declared with. The likeliest comes first. NULL if the tree has no such kernel. */
struct layout_list *parameter_layouts(const json_t *tree, const char *kernel, size_t *count);
void layout_list_free(struct layout_list *list);
/* Adds a copy, unless the list has the same. */
void add_layout(struct layout_list *list, struct layout layout);
void add_scalar_layout(struct layout_list *list, enum type type);

#endif
