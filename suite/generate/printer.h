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

/* ---- print_nodes.c ---- */

extern const char *const spaces[];

struct spelling name_of(const struct printer *p, unsigned variable);
bool is_atomic_object(const struct printer *p, unsigned variable);
void print_constant(struct printer *p, enum type type, uint64_t bits);
const char *name_of_aggregate(const struct variable *v);
void print_declarator(struct printer *p, unsigned variable);
void print_second_write(struct printer *p, unsigned variable);
void print_statement(struct printer *p, node_id node);

#endif
