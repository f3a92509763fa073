#include "suite/generate/launches.h"

#include "reference/image.h"
#include "reference/interpreter/reals.h"
#include "reference/math/format.h"
#include "suite/base/random.h"
#include "suite/case/describe.h"
#include "suite/generate/print.h"

/* An input depends on its variable and its index alone, so it stays as it is while the tree and the
 * shape shrink. A seed of 0 counts from 1. Whatever is added to -0 stays as it is. */
static uint64_t starting_bits(const struct tree *tree, enum outer array, enum type type,
                              size_t index)
{
    const unsigned seed = tree->variables[array].value;
    const uint64_t mixed = hash_number(hash_number(array, seed), index);

    if (!has_seed(array))
        return type_is_float(type) ? sign_bit(type) : 0;
    if (type_is_float(type))
        return given_real(tree, type, seed, index);
    return (!seed                                ? index + 1
            : array == OUTER_CHOICES || seed % 2 ? mixed % 7
                                                 : mixed) &
           type_mask(type);
}

/* To be freed. */
static void *starting_values(const struct tree *tree, enum outer array, enum type type,
                             size_t count)
{
    void *values = allocate(count, type_size(type));

    for (size_t i = 0; i < count; i++)
        value_store(type, values, i, starting_bits(tree, array, type, i));
    return values;
}

static void *pixels_of(const struct tree *tree)
{
    return starting_values(tree, OUTER_PICTURE, image_storage(&tree->picture),
                           image_element_count(&tree->picture));
}

struct outcome outcome_of(const struct tree *tree, const struct shape *shape)
{
    struct tree_group *groups AUTO_FREE = allocate(shape->groups, sizeof *groups);
    void *pixels AUTO_FREE = pixels_of(tree);
    struct tree_launch launch = { groups,           shape->groups,    shape->items,
                                  shape->offset[0], shape->global[0], .pixels = pixels };
    struct outcome outcome = { 0 };

    for (struct group g = shape_group(shape, 0); g.items; g = shape_group(shape, g.index + 1))
        groups[g.index] = (struct tree_group){
            g.first, g.items, { g.size[0], g.size[1], g.size[2] }, g.id[0] * shape->local[0]
        };
    for (enum outer v = 0; v < OUTER_PICTURE; v++) {
        const size_t length = global_length(tree, v, shape->items, shape->groups);
        const enum type type = tree->variables[v].type;

        if (!tree_has_argument(tree, v))
            continue;
        outcome.globals[v] = launch.globals[v] = allocate(length, sizeof(struct number));
        for (size_t i = 0; v != OUTER_CANVAS && i < length; i++)
            launch.globals[v][i] = number_of(type, starting_bits(tree, v, type, i));
    }
    outcome.problem = tree->dialect.modern || shape_is_uniform(shape)
                          ? ref_interpret(tree, &launch)
                          : "a partial group needs OpenCL C 2.0";
    return outcome;
}

void outcome_free(struct outcome *outcome)
{
    for (enum outer v = 0; v < OUTER_PICTURE; v++)
        free(outcome->globals[v]);
}

/* ---- The case ---- */

static void expect_values(struct trial *t, const char *name, size_t element, struct value_set set)
{
    const struct buffer *b = find_buffer(t, name);

    if (set.parts == 1 && set.low[0] == set.high[0] && !set.nan)
        value_store(b->type, b->want, element, set.low[0]);
    else
        expect_set(t, name, element, set);
}

static void add_array(struct trial *t, const struct tree *tree, enum outer array,
                      const struct number *finals)
{
    const size_t length = global_length(tree, array, t->shape.items, t->shape.groups);
    const enum type type = tree->variables[array].type;
    const char *name = outer_names[array];
    void *values AUTO_FREE = starting_values(tree, array, type, length);

    input_copy(t, name, type, length, values);
    find_buffer(t, name)->per_item = array <= OUTER_IN;
    if (is_read_only(tree, array))
        return;
    updated(t, name);
    for (size_t i = 0; i < length; i++)
        expect_values(t, name, i, real_set(finals[i]));
}

/* What a write may store of any of the values that the lane stands for. */
static struct value_set stored_lane(const struct trial_image *image, struct number lane)
{
    const struct value_set given =
        type_is_float(lane.type) ? real_set(lane) : (struct value_set){ 0 };
    const enum type storage = image_storage(image);
    const double whole = (double)value_signed(I64, lane.bits),
                 ends[] = { given.parts ? value_real(lane.type, given.low[0]) : whole,
                            given.parts ? value_real(lane.type, given.high[0]) : whole };
    struct value_set stored = { .nan = given.nan };

    for (size_t i = 0; (given.parts || !given.nan) && i < COUNT(ends); i++)
        stored = set_union(storage, stored, ref_write(image, (double[4]){ ends[i] }).sets[0]);
    if (!type_is_float(storage))
        return stored;
    return real_set(real_of_set(storage, stored));
}

static void add_canvas(struct trial *t, const struct tree *tree, const struct number *lanes)
{
    const struct trial_image image = tree_canvas(tree, t->shape.items);
    const size_t channels = image_pixel_bytes(&image) / type_size(image_storage(&image));

    trial_output_image(t, outer_names[OUTER_CANVAS], image);
    for (size_t i = 0; i < image_element_count(&image); i++) {
        const struct number lane = lanes[i / channels * 4 + i % channels];

        if (lane.type != NO_TYPE)
            expect_values(t, outer_names[OUTER_CANVAS], i, stored_lane(&image, lane));
    }
}

static void add_picture(struct trial *t, const struct tree *tree)
{
    void *pixels AUTO_FREE = pixels_of(tree);

    input_copy(t, outer_names[OUTER_PICTURE], image_storage(&tree->picture),
               image_element_count(&tree->picture), pixels);
    make_image(t, outer_names[OUTER_PICTURE], tree->picture);
}

/* Each member is aligned to its size, and the whole to the largest. */
static void add_struct(struct trial *t, const struct tree *tree, const struct variable *v)
{
    uint8_t *bytes = trial_memory(t, variable_cells(v), sizeof(uint64_t));
    size_t end = 0, alignment = 1;

    for (unsigned cell = 0; cell < variable_cells(v); cell++) {
        const enum type type = cell_type(v, cell);
        const size_t size = type_size(type), index = (end + size - 1) / size;

        value_store(type, bytes, index, given_value(tree, v, cell));
        end = (index + 1) * size;
        alignment = MAX(alignment, size);
    }
    argument(t, "given", U8, (end + alignment - 1) / alignment * alignment, bytes);
}

static void add_outer(struct trial *t, const struct tree *tree, enum outer which,
                      const struct outcome *outcome)
{
    const struct variable *v = &tree->variables[which];
    uint64_t value = 0;

    if (which < OUTER_CANVAS) {
        add_array(t, tree, which, outcome->globals[which]);
    } else if (which == OUTER_CANVAS) {
        add_canvas(t, tree, outcome->globals[which]);
    } else if (which == OUTER_PICTURE) {
        add_picture(t, tree);
    } else if (which == OUTER_PASSED) {
        local_memory(t, t->shape.group_items * type_size(v->type));
    } else if (which == OUTER_SAMPLER) {
        trial_pass_sampler(t, (struct trial_sampler){ .addressing = v->value });
    } else {
        value_store(v->type, &value, 0, which == OUTER_SCALE ? given_value(tree, v, 0) : v->value);
        argument(t, outer_names[which], v->type, 1, &value);
    }
}

void describe_launch(struct trial *t, const struct tree *tree, const struct outcome *outcome)
{
    FOR_EACH_CHILD(parameter, tree, tree->nodes[tree_kernel(tree)].child)
        add_struct(t, tree, &tree->variables[tree->nodes[parameter].variable]);
    for (enum outer v = 0; v < OUTER_COUNT; v++)
        if (tree_has_argument(tree, v))
            add_outer(t, tree, v, outcome);
}
