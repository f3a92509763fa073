/* What the parts of the generator share. A kernel is valid by construction:
 *
 * - A barrier is made only where all items are `together`, and conditions on the way there are
 *   made only of values that are the same for the whole group.
 * - `uses` holds what may have been done to each shared array since its last barrier. An access
 *   that would race with one of those is not made.
 * - Arithmetic is unsigned, but in typed.c and reals.c. An int that is added to only ever gets
 * small numbers, and so does a float in a kernel without reals.
 *
 * C leaves the order of a call's arguments open, so no call here has two that draw. */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "reference/image.h"
#include "reference/math/rules.h"
#include "suite/case/device.h"
#include "suite/generate/nodes.h"
#include "suite/generate/odds.h"

enum use { OWN_READ, OWN_WRITE, ANY_READ, MIRROR_WRITE, ATOMIC_USE, USE_COUNT };

/* A set of uses of the arrays that items exchange through. */
typedef uint64_t use_set;

struct name {
    unsigned variable;
    bool uniform, constant;
    unsigned targets; /* of a pointer: a bit for each shared array that it may point into */
};

struct repeat {
    node_id node;
    bool uniform;
    use_set uses;
};

/* Where a jump goes. */
struct target {
    bool exists, together;
    use_set *uses; /* at that place */
    unsigned label;
};

/* All that ends with a block. */
struct scope {
    size_t first_name, name_count, first_repeat, repeat_count;
    unsigned ids[ID_COUNT]; /* variables that hold them, or 0 */
    bool together, in_kernel, keeps_to_itself;
    struct target breaks, continues, returns, gotos;
    unsigned counter, counter_limit; /* in a sweep: a variable, and what it stays below */
    unsigned depth, rounds;          /* at most how often the block runs */
};

struct function {
    node_id node;
    bool together, takes_struct;
    unsigned pointers, layout;
    use_set before, after;
};

#define MOST_REPEATS 256
#define MOST_FUNCTIONS 3
#define MOST_TABLES 3
#define MOST_ROUNDS 64
/* Of sweeps and idioms. With twenty, some compilers take so long that it looks like a hang. */
#define MOST_LONG_STATEMENTS 4
#define SPREADER UINT64_C(0x9e3779b97f4a7c15)

struct generator {
    struct tree *tree;
    struct random random;
    struct odds odds;
    uint64_t has; /* the capabilities that it may use */
    int statements_left;
    struct scope scope;
    unsigned ready;    /* a bit for each shared array that has its values */
    use_set uses, new; /* `new` are those of the expression being made */
    struct name names[MOST_VARIABLES];
    struct repeat repeats[MOST_REPEATS];
    struct function functions[MOST_FUNCTIONS];
    size_t function_count, functions_begun;
    unsigned tables[MOST_TABLES], table_count;
    unsigned long_count, reals_observed;
    bool has_painted;
};

static inline bool has(const struct generator *g, enum feature feature)
{
    return g->odds.features[feature];
}

static inline unsigned below(struct generator *g, size_t count)
{
    return (unsigned)random_upto(&g->random, count - 1);
}

static inline bool chance(struct generator *g, enum chance which)
{
    return below(g, 100) < g->odds.percent[which];
}

static inline uint32_t pick_of(struct generator *g, enum distribution distribution,
                               uint32_t allowed)
{
    return pick_by(g->odds.weights[distribution], &g->random, distribution, allowed);
}

static inline uint32_t pick(struct generator *g, enum distribution distribution)
{
    return pick_of(g, distribution, UINT32_MAX);
}

/* ---- sharing.c ---- */

use_set use_of(enum outer array, enum use use);
use_set uses_of_array(enum outer array);
/* Adds the uses, unless they would race or their arrays are not ready. */
bool claim(struct generator *g, use_set uses);
/* The same for each array that the pointer may point into. */
bool claim_through(struct generator *g, const struct name *pointer, enum use use);
/* A barrier that fences at least the spaces of `uses`. */
void add_barrier(struct generator *g, node_id block, use_set uses);
/* Adds a barrier if that is needed to have no other uses than these. */
void settle(struct generator *g, node_id block, use_set allowed);
/* A claim that puts a barrier first if it must and can. */
bool claim_after_barrier(struct generator *g, node_id block, use_set uses);

/* ---- expressions.c. All give a uint unless they say otherwise. ---- */

node_id make_id(struct generator *g, enum id id);
node_id make_argument(struct generator *g);
node_id with_constant(struct generator *g, enum operation op, node_id left, unsigned right);
node_id make_number(struct generator *g, bool uniform, unsigned depth);
/* From 0 to less than `limit`. */
node_id make_below(struct generator *g, bool uniform, unsigned limit);
/* An int from -64 to 63. */
node_id make_signed(struct generator *g, bool uniform, unsigned depth);
/* Conditions are ints. */
node_id make_comparison(struct generator *g, bool uniform, unsigned depth);
node_id make_condition(struct generator *g, bool uniform);
node_id make_never(struct generator *g, bool uniform);
/* What a cell of this type may be given. */
node_id make_value(struct generator *g, enum type type, bool uniform, unsigned depth);
/* An element of a shared array: the item's own, its mirror's, or any. It claims nothing. */
node_id make_element(struct generator *g, enum outer array, enum use use, bool uniform);
/* Some cell of the variable; *type gets its type. */
node_id make_place(struct generator *g, const struct name *name, enum type *type);
node_id make_read(struct generator *g, node_id place, enum type type);
/* A variable in scope with one of the `forms`, a bit for each; NULL if none is found. */
const struct name *pick_name(struct generator *g, unsigned forms, bool uniform, bool writable);

/* ---- typed.c ---- */

/* Of exactly this typing. Without reals, floats are only for a vector. */
node_id make_typed(struct generator *g, struct typing typing, bool uniform, unsigned depth);
/* These two give a uint. */
node_id make_number_of_typed(struct generator *g, bool uniform);
node_id make_echo(struct generator *g, node_id operand);
node_id make_call(struct generator *g, enum built_in function, const node_id *operands);
node_id make_conversion(struct generator *g, enum converting how, enum type to, node_id operand);
node_id make_swizzle(struct generator *g, node_id vector, unsigned given, unsigned lanes);
node_id make_vector_literal(struct generator *g, struct typing typing, bool uniform);
node_id read_vector(struct generator *g, const struct name *name, unsigned lanes);

/* ---- reals.c ---- */

/* Whether a value of the type may go into an integer. */
bool may_read(const struct generator *g, enum type type);
node_id make_real(struct generator *g, struct typing typing, bool uniform, unsigned depth);
node_id make_real_literal(struct generator *g, struct typing typing);
/* An element of `samples`, as this type. */
node_id read_sample(struct generator *g, enum type type, node_id index);
node_id join_reals(struct generator *g, enum operation op, struct typing typing, node_id left,
                   node_id right);
/* Converts the operand, if it has another type. */
node_id real_as(struct generator *g, struct typing typing, enum type from, node_id operand);
/* Each of these three gives integers, and so is only for a type that may be read. */
node_id make_real_comparison(struct generator *g, struct typing typing, bool uniform,
                             unsigned depth);
node_id integer_of_real(struct generator *g, struct typing from, enum type to, node_id real);
node_id make_bits_of(struct generator *g, node_id place, enum type type);
/* Puts it into `reals`. */
void observe_real(struct generator *g, node_id block, node_id real, enum type type);
void add_real_output(struct generator *g, node_id block);

/* ---- images.c ---- */

void draw_images(struct generator *g, const struct device *device);
/* So many lanes of a pixel of the picture. */
node_id make_colour(struct generator *g, unsigned lanes, bool uniform);
void add_painting(struct generator *g, node_id block);

/* ---- data.c: each adds statements to the block, or nothing if it cannot. ---- */

void add_name(struct generator *g, struct name name);
/* Returns the declaration. The variable gets no name. */
node_id append_declaration(struct generator *g, node_id block, struct variable variable,
                           node_id first);
void append_assignment(struct generator *g, node_id block, enum operation op, node_id place,
                       node_id source);
void add_id_variables(struct generator *g, node_id block);
void add_first_values(struct generator *g, node_id block);
/* Of any form but a pointer. It is then the latest name. */
void declare_variable(struct generator *g, node_id block, struct variable v, bool uniform);
void add_declaration(struct generator *g, node_id block);
void update(struct generator *g, node_id block, const struct name *name);
void add_update(struct generator *g, node_id block);
void add_aggregate_copy(struct generator *g, node_id block);
void add_repointing(struct generator *g, node_id block);
/* Returns the array, or OUTER_OUT if none could be written. */
enum outer add_shared_write(struct generator *g, node_id block);
void add_exchange(struct generator *g, node_id block);
void add_atomic(struct generator *g, node_id block);
void add_collective(struct generator *g, node_id block);
/* Into a variable, or else into `out`. */
void add_to_sum(struct generator *g, node_id block, node_id number);
void add_output(struct generator *g, node_id block);
/* Puts the variables from this one on into `out`. */
void add_observations(struct generator *g, node_id block, size_t first_name);
void add_last_observations(struct generator *g, node_id block);
/* Gives the source to a variable that is then in scope. */
void add_result(struct generator *g, node_id block, node_id source, bool uniform);
/* Of a private uint that any item may change; 0 if there is none. Only the first `names` are taken,
 * since the variable must outlive the pointer. */
node_id make_private_address(struct generator *g, size_t names);

/* ---- loops.c ---- */

void add_loop(struct generator *g, node_id block, bool uniform);
void add_guarded_loop(struct generator *g, node_id block);
void add_sweep(struct generator *g, node_id block);

/* ---- idioms.c ---- */

void add_serial_sum(struct generator *g, node_id block);
void add_tiles(struct generator *g, node_id block);
void add_tree_reduction(struct generator *g, node_id block);
void add_butterflies(struct generator *g, node_id block);
void add_rounds(struct generator *g, node_id block);

/* ---- calls.c ---- */

/* `returning` gets the uses with which it can end. */
node_id begin_function(struct generator *g, bool kernel, use_set *returning);
void add_parameter(struct generator *g, node_id function, struct variable v, bool uniform);
void add_call(struct generator *g, node_id block);

/* ---- control.c ---- */

/* Fills a block within the scope as it is now. Uses go on from one block to the next. */
node_id fill_block(struct generator *g, node_id block);
/* With an empty arm. */
node_id add_if(struct generator *g, node_id block, node_id condition);
/* Some items skip the rest of the block, which has no barrier. */
void add_parting(struct generator *g, node_id block, enum kind jump);
void add_kernel(struct generator *g, bool barriers);

#endif
