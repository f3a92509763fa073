/* What the parts of the printer share. */
#ifndef GENERATE_PRINTER_H
#define GENERATE_PRINTER_H

#include "reference/interpreter/tree_check.h"
#include "suite/case/device.h"
#include "suite/generate/print.h"

struct printer {
    const struct tree *tree;
    const struct shape *shape;
    struct tree_facts *facts;
    char suffix[24]; /* of the names at program scope */
    unsigned depth;
    struct text text;
};

#define say(p, ...) text_printf(&(p)->text, __VA_ARGS__)

/* Where an expression stands. An index or a whole value needs no cast of an id. */
enum position { AS_OPERAND, AS_ARGUMENT, AS_VALUE };

extern const char *const operators[], *const spaces[];

/* ---- print_expressions.c ---- */

struct spelling name_of(const struct printer *p, unsigned variable);
bool is_atomic_object(const struct printer *p, unsigned variable);
void print_constant(struct printer *p, enum type type, uint64_t bits);
void print_lanes(struct printer *p, uint64_t swizzle, unsigned count);
/* As a target. */
void print_place(struct printer *p, const struct node *n);
void print_expression(struct printer *p, node_id node, enum position position);

/* ---- print_statements.c ---- */

const char *name_of_aggregate(const struct variable *v);
void print_declarator(struct printer *p, unsigned variable);
void print_second_write(struct printer *p, unsigned variable);
void print_statement(struct printer *p, node_id node);

#endif
