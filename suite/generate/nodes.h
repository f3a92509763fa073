/* Making and changing trees. */
#ifndef GENERATE_NODES_H
#define GENERATE_NODES_H

#include "reference/interpreter/built_ins.h"
#include "suite/base/text.h"

/* With the outer variables and an empty root. To be freed. */
struct tree *tree_new(void);
/* To be freed. */
struct tree *tree_copy(const struct tree *tree);
/* A copy with only the nodes and variables that the root reaches, numbered in the order of the
 * source. To be freed. */
struct tree *tree_compact(const struct tree *tree);

unsigned add_variable(struct tree *tree, struct variable variable);
/* The children are taken over; 0 stands for none. */
node_id add_node(struct tree *tree, struct node node, node_id first, node_id second);
/* These two are for a kind that has only that field, and one child or none. */
node_id add_operator(struct tree *tree, enum kind kind, unsigned op, node_id child);
node_id add_naming(struct tree *tree, enum kind kind, unsigned variable, node_id child);
node_id add_constant(struct tree *tree, enum type type, uint64_t value);
/* A literal of any typing, from the low bits. A float takes them as a whole number. */
node_id add_literal(struct tree *tree, struct typing typing, uint64_t bits);
/* The nearest float, in each lane. */
node_id add_real(struct tree *tree, struct typing typing, double value);
/* The scalar in each lane of the typing; with one lane, the scalar itself. */
node_id add_splat(struct tree *tree, struct typing typing, node_id scalar);
node_id add_cast(struct tree *tree, enum type type, node_id operand);
node_id add_place(struct tree *tree, unsigned variable, node_id index);
node_id add_binary(struct tree *tree, enum operation op, node_id left, node_id right);
node_id add_choice(struct tree *tree, node_id condition, node_id then, node_id otherwise);
node_id add_assignment(struct tree *tree, enum operation op, node_id place, node_id source);
node_id add_block(struct tree *tree, node_id first);
node_id copy_nodes(struct tree *tree, node_id node);
/* `child` may be 0. */
void append_child(struct tree *tree, node_id parent, node_id child);
/* As add_node, and the new node becomes the last child of `parent`. */
node_id append_node(struct tree *tree, node_id parent, struct node node, node_id first,
                    node_id second);
/* Puts the list that starts at `first`, which may be 0, in the place of `count` children. */
void splice(struct tree *tree, node_id parent, unsigned index, unsigned count, node_id first);
/* Gives `node` the content and the children of `with`. */
void replace_node(struct tree *tree, node_id node, node_id with);
/* With all below it. */
unsigned count_nodes(const struct tree *tree, node_id node);

uint64_t tree_hash(const struct tree *tree);

#endif
