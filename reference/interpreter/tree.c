#include "reference/interpreter/tree.h"

#include "reference/image.h"
#include "reference/math/rules.h"

node_id tree_child(const struct tree *tree, node_id parent, unsigned index)
{
    node_id child = tree->nodes[parent].child;

    for (; child && index; index--)
        child = tree->nodes[child].next;
    return child;
}

unsigned tree_children(const struct tree *tree, node_id parent)
{
    unsigned count = 0;

    FOR_EACH_CHILD(child, tree, parent)
        count++;
    return count;
}

node_id tree_function(const struct tree *tree, unsigned variable)
{
    FOR_EACH_CHILD(function, tree, tree->root)
        if (tree->nodes[function].variable == variable)
            return function;
    return 0;
}

node_id tree_kernel(const struct tree *tree)
{
    return tree_child(tree, tree->root, tree_children(tree, tree->root) - 1);
}

bool is_table(const struct tree *tree, unsigned variable)
{
    const struct variable *v = &tree->variables[variable];
    return variable >= OUTER_COUNT && v->form != FORM_POINTER && v->space != SPACE_PRIVATE;
}

bool is_at_program_scope(const struct tree *tree, unsigned variable)
{
    return is_table(tree, variable) ||
           (variable == OUTER_BOARD && tree->variables[variable].count > 1);
}

bool has_seed(enum outer variable)
{
    return (variable >= OUTER_BOARD && variable <= OUTER_CHOICES) || variable == OUTER_SAMPLES ||
           variable == OUTER_PICTURE || variable == OUTER_SCALE;
}

bool is_read_only(const struct tree *tree, unsigned variable)
{
    return variable == OUTER_IN || variable == OUTER_CHOICES || variable == OUTER_SAMPLES ||
           variable == OUTER_PICTURE || (variable >= OUTER_A && variable <= OUTER_SAMPLER) ||
           is_table(tree, variable);
}

struct trial_image tree_canvas(const struct tree *tree, size_t items)
{
    const struct image_type_row *type = &image_types[tree->canvas.type];
    struct trial_image image = tree->canvas;
    const size_t layer = (size_t)image.size[0] * image.size[1];

    image.size[type->layered ? 2 : type->dims - 1] = (uint32_t)((items + layer - 1) / layer);
    return image;
}

unsigned coordinate_lanes(const struct trial_image *image)
{
    const unsigned count = image_types[image->type].dims + image_types[image->type].layered;

    return count == 3 ? 4 : count;
}

bool can_join(enum operation op, enum joining joining)
{
    return op == DO_MIN || op == DO_MAX ||
           (joining == JOIN_ALL ? op == DO_ADD : op == DO_OR || op == DO_AND);
}

bool names_variable(enum kind kind)
{
    return kind == NODE_PLACE || kind == NODE_WHOLE || kind == NODE_CALL || kind == NODE_DECLARE ||
           kind == NODE_POINT || kind == NODE_COPY || kind == NODE_LOOP || kind == NODE_LABELLED ||
           kind == NODE_GOTO || kind == NODE_FUNCTION || kind == NODE_PIXEL || kind == NODE_PAINT;
}

bool tree_uses(const struct tree *tree, node_id node, unsigned variable)
{
    const struct node *n = &tree->nodes[node];

    if (names_variable(n->kind) && n->variable == variable)
        return true;
    if (n->kind == NODE_PIXEL && n->op && variable == OUTER_SAMPLER)
        return true;
    if (n->kind == NODE_CALL && tree_uses(tree, tree_function(tree, n->variable), variable))
        return true;
    FOR_EACH_CHILD(child, tree, node)
        if (tree_uses(tree, child, variable))
            return true;
    return false;
}

static const struct {
    unsigned count;
    struct member members[5];
} layouts[LAYOUT_COUNT] = {
    [LAYOUT_RECORD] = { 5,
                        { { "a", U8, 0, 0 },
                          { "b", U32, 1, 0 },
                          { "c", I16, 2, 0 },
                          { "d", U32, 3, 2 },
                          { "e", F32, 5, 0 } } },
    [LAYOUT_BYTES] = { 2, { { "a", U8, 0, 0 }, { "b", I8, 1, 4 } } },
    [LAYOUT_WIDE] = { 5,
                      { { "a", I8, 0, 0 },
                        { "b", U64, 1, 0 },
                        { "c", U16, 2, 3 },
                        { "d", U32, 5, 0 },
                        { "e", I64, 6, 0 } } },
};
/* Of one size, so that a store leaves no byte unspecified, and byte order plays no part. */
static const struct member union_members[] = { { "u", U32, 0, 2 }, { "i", I32, 0, 2 } };

unsigned variable_members(const struct variable *v)
{
    switch (v->form) {
    case FORM_VECTOR:
        return v->count;
    case FORM_STRUCT:
        return layouts[v->count].count;
    case FORM_UNION:
        return sizeof union_members / sizeof *union_members;
    default:
        return 1;
    }
}

struct member variable_member(const struct variable *v, unsigned index)
{
    switch (v->form) {
    case FORM_STRUCT:
        return layouts[v->count].members[index];
    case FORM_UNION:
        return union_members[index];
    default:
        return (struct member){ NULL, v->type, index, v->form == FORM_ARRAY ? v->count : 0 };
    }
}

unsigned variable_cells(const struct variable *v)
{
    struct member last = variable_member(v, variable_members(v) - 1);
    return last.first + (last.count ? last.count : 1);
}

enum type cell_type(const struct variable *v, unsigned cell)
{
    for (unsigned i = 0;; i++) {
        struct member member = variable_member(v, i);
        if (cell == member.first || cell < member.first + member.count)
            return member.type;
    }
}

static uint64_t mix(uint64_t number)
{
    number *= UINT64_C(0x9e3779b97f4a7c15);
    return number ^ number >> 29;
}

uint64_t edge_of_reals(const struct tree *tree, enum type type, uint64_t bits)
{
    const uint64_t normal = least_normal(type), infinity = float_infinity(type),
                   below_half = value_from_real(type, 0.5) - 1,
                   odd_and_large = value_from_real(type, (double)normal + 1),
                   edges[] = { 0,
                               0,
                               0,
                               infinity,
                               quiet_nan(type),
                               quiet_nan(type),
                               infinity - 1,
                               below_half,
                               odd_and_large,
                               normal,
                               1,
                               normal - 1 };
    const size_t count =
        sizeof edges / sizeof *edges - (tree->dialect.flushes & TYPE_BIT(type) ? 3 : 0);

    return edges[bits / 2 % count] | (bits % 2 ? sign_bit(type) : 0);
}

/* Most have every bit of the significand in use, so that sums and products round. */
uint64_t given_real(const struct tree *tree, enum type type, unsigned seed, size_t index)
{
    const uint64_t bits = mix(mix(mix(seed) + index + 1));
    const double fraction = 1 + (double)(bits >> 12) * 0x1p-52, sign = bits >> 3 & 1 ? -1 : 1;
    const int range = type == F16 ? 3 : 12;

    if (!seed)
        return value_from_integer(type, (int64_t)index + 1);
    if (seed % 2 == 0 && bits % 8 < 1 + seed % 3)
        return edge_of_reals(tree, type, bits >> 3);
    if (seed % 8 < 2 || (seed % 2 == 0 && bits % 8 == 7))
        return value_from_real(type, sign * floor(fraction * 16 - 16) / 2);
    return value_from_real(
        type, sign * ldexp(fraction, seed % 8 < 5 ? (int)(bits >> 4 & 255) % (2 * range) - range
                                                  : (int)(bits >> 4 & 1) - 1));
}

uint64_t given_value(const struct tree *tree, const struct variable *v, unsigned cell)
{
    const enum type type = cell_type(v, cell);
    const uint64_t mixed = mix(v->value + cell + 1) & type_mask(type);

    if (type_is_float(type) && tree->dialect.reals)
        return given_real(tree, type, v->value, cell);
    if (!v->value || type == I32 || type == F32)
        return value_from_integer(type, v->value ? (int64_t)(mixed % 64) : cell + 1);
    return type_is_signed(type) ? (uint64_t)value_signed(type, mixed) : mixed;
}
