/* The interpreter's state, and its expressions. An expression is worked out for one item, and
 * changes nothing. */
#ifndef REFERENCE_INTERPRETER_MACHINE_H
#define REFERENCE_INTERPRETER_MACHINE_H

#include "reference/interpreter/arithmetic.h"
#include "reference/interpreter/cells.h"
#include "reference/interpreter/interpreter.h"
#include "reference/interpreter/tree_check.h"

struct machine {
    const struct tree *tree;
    const struct tree_launch *launch;
    struct tree_facts facts;
    struct alu alu;

    struct cell *cells; /* a pointer is an index here; the first cell stands in after a problem */
    size_t first[MOST_VARIABLES], length[MOST_VARIABLES];

    node_id kernel_body;
    struct tree_group group;
    uint32_t group_index, epoch[SPACE_GENERIC];
    unsigned long steps;
    enum kind leaving[LARGEST_GROUP]; /* by which jump an item left its block */
    unsigned label[LARGEST_GROUP];    /* of its latest goto */
    struct number returned[LARGEST_GROUP];
};

void refuse_unless(struct machine *m, bool holds, const char *problem);
/* Variables that are not outer ones have their cells once for each item. */
size_t cell_of(const struct machine *m, unsigned variable, size_t item, size_t cell);
size_t locate(struct machine *m, node_id place, size_t item);
void touch(struct machine *m, size_t cell, enum access access, size_t item);
struct number load(struct machine *m, size_t cell, enum type type, size_t item);
void store(struct machine *m, size_t cell, enum type type, struct number value, size_t item);
/* Of the pixel that the coordinates name, which is refused unless it is `anywhere` or in the image.
 */
void locate_pixel(struct machine *m, node_id coordinates, const struct trial_image *image,
                  bool anywhere, size_t item, int32_t place[3]);
/* An address is a number of the type U64. */
struct number evaluate(struct machine *m, node_id node, size_t item);
/* Gives each lane of a vector, or each cell of a struct or a union. */
void evaluate_lanes(struct machine *m, node_id node, size_t item, struct number *lanes);

#endif
