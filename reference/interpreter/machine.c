#include "reference/interpreter/machine.h"

#include "reference/image.h"
#include "reference/interpreter/reals.h"

void refuse_unless(struct machine *m, bool holds, const char *problem)
{
    if (!holds)
        refuse(&m->alu, problem);
}

size_t cell_of(const struct machine *m, unsigned variable, size_t item, size_t cell)
{
    return m->first[variable] + (variable < OUTER_COUNT ? 0 : item * m->length[variable]) + cell;
}

void touch(struct machine *m, size_t cell, enum access access, size_t item)
{
    struct visitor visitor = { m->group_index + 1, (uint32_t)item + 1,
                               m->epoch[m->cells[cell].space] };
    const char *problem = cell_access(&m->cells[cell], access, visitor, m->tree->dialect.modern);

    refuse_unless(m, !problem, problem);
}

/* A union's cell is read as another type than it was written as. */
struct number load(struct machine *m, size_t cell, enum type type, size_t item)
{
    const struct number held = m->cells[cell].value;

    touch(m, cell, ACCESS_READ, item);
    if (!type_is_float(type))
        return number_of_bits(type, held.bits);
    return held.type == type ? real_moved(held, &m->alu) : number_of(type, 0);
}

void store(struct machine *m, size_t cell, enum type type, struct number value, size_t item)
{
    touch(m, cell, ACCESS_WRITE, item);
    m->cells[cell].value = number_convert(value, type, &m->alu);
}

size_t locate(struct machine *m, node_id place, size_t item)
{
    const struct node *n = &m->tree->nodes[place];
    const struct variable *v = &m->tree->variables[n->variable];
    struct member member = variable_member(v, n->op);
    uint64_t index = n->child ? evaluate(m, n->child, item).bits : 0;
    size_t length = v->form == FORM_ARRAY ? m->length[n->variable] : member.count;

    if (n->variable == OUTER_PASSED)
        length = m->group.items;
    refuse_unless(m, !n->child || index < length, "an index is out of bounds");
    if (m->alu.problem)
        return 0;
    size_t cell = cell_of(m, n->variable, item, member.first + (size_t)index);
    if (v->form == FORM_POINTER)
        cell = (size_t)load(m, cell, U64, item).bits;
    return m->alu.problem ? 0 : cell;
}

void locate_pixel(struct machine *m, node_id coordinates, const struct trial_image *image,
                  bool anywhere, size_t item, int32_t place[3])
{
    const struct image_type_row *type = &image_types[image->type];
    struct number lanes[MOST_LANES] = { 0 };

    evaluate_lanes(m, coordinates, item, lanes);
    for (unsigned d = 0; d < 3; d++) {
        const bool is_layer = d == 2 && type->layered;
        const uint64_t at = is_layer ? lanes[type->dims].bits : d < type->dims ? lanes[d].bits : 0;

        refuse_unless(m, anywhere || at < image->size[d], "a pixel is out of bounds");
        place[d] = (int32_t)value_signed(I64, at);
    }
}

static void read_pixel(struct machine *m, node_id node, size_t item, struct number *lanes)
{
    const struct node *n = &m->tree->nodes[node];
    const struct trial_sampler sampler = {
        .addressing = n->op ? m->tree->variables[OUTER_SAMPLER].value : TRIAL_ADDRESS_NONE
    };
    const enum type type = m->facts.of[node].type;
    int32_t place[3];

    locate_pixel(m, n->child, &m->tree->picture, sampler.addressing != TRIAL_ADDRESS_NONE, item,
                 place);
    const struct colour colour =
        ref_sample(&m->tree->picture, m->launch->pixels, sampler,
                   (double[]){ place[0], place[1], place[2] }, type, false, 0);
    for (unsigned i = 0; i < 4; i++) {
        const struct value_set set = lane_set(colour.lanes[i], type);

        lanes[i] = type == F32 ? real_of_set(type, set) : number_of_bits(type, set.low[0]);
    }
}

static size_t id_of(const struct machine *m, enum id id, size_t item)
{
    const size_t *size = m->group.size;

    switch (id) {
    case ID_ITEM:
        return item;
    case ID_SLOT:
        return m->group.first + item;
    case ID_GROUP_ITEMS:
        return m->group.items;
    case ID_GROUP:
        return m->group_index;
    case ID_X:
        return item % size[0];
    case ID_Y:
        return item / size[0] % size[1];
    case ID_Z:
        return item / size[0] / size[1];
    case ID_GLOBAL:
        return m->launch->offset + m->group.start + item % size[0];
    case ID_OFFSET:
        return m->launch->offset;
    case ID_GLOBAL_WIDTH:
        return m->launch->width;
    default:
        return size[0];
    }
}

/* Each of these finds the lanes of the first operand in `lanes`, and leaves its own there. */

static void operate(struct machine *m, const struct node *n, size_t item, struct number *lanes)
{
    const unsigned count = m->facts.of[n->child].lanes;
    struct number right[MOST_LANES] = { 0 };
    bool alone = n->kind == NODE_UNARY || (n->op == DO_BOTH && !lanes->bits) ||
                 (n->op == DO_EITHER && lanes->bits);

    if (!alone)
        evaluate_lanes(m, m->tree->nodes[n->child].next, item, right);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = (count > 1 ? lane_operate : number_operate)(
            n->op, lanes[i], alone ? lanes[i] : right[i], &m->alu);
}

static void call_built_in(struct machine *m, node_id node, size_t item, struct number *lanes)
{
    const struct node *n = &m->tree->nodes[node];
    const unsigned given = m->facts.of[n->child].lanes, count = built_in_operands(n->op);
    const struct typing result = m->facts.of[node];
    struct number all[MOST_ARGUMENTS][MOST_LANES] = { 0 };
    unsigned negative = 0;

    for (unsigned i = 0; i < given; i++) {
        all[0][i] = lanes[i];
        negative += lanes[i].bits > INT64_MAX;
    }
    for (unsigned i = 1; i < count; i++)
        evaluate_lanes(m, tree_child(m->tree, node, i), item, all[i]);
    for (unsigned i = 0; i < result.lanes; i++) {
        const struct number operands[MOST_ARGUMENTS] = { all[0][i], all[1][i], all[2][i] };
        const uint64_t mask = all[count - 1][i].bits;

        if (n->op == BUILT_IN_SHUFFLE || n->op == BUILT_IN_SHUFFLE2)
            lanes[i] = all[n->op == BUILT_IN_SHUFFLE2 && (mask & given)][mask & (given - 1)];
        else if (n->op == BUILT_IN_ANY || n->op == BUILT_IN_ALL)
            lanes[i] = number_of(I32, n->op == BUILT_IN_ANY ? negative > 0 : negative == given);
        else
            lanes[i] = built_in_lane(n->op, operands, result, &m->alu);
    }
}

static void convert(struct machine *m, node_id node, struct number *lanes)
{
    const struct node *n = &m->tree->nodes[node];
    const enum converting how = n->kind == NODE_CONVERT ? n->op : CONVERT_PLAINLY;
    const struct typing to = m->facts.of[node];

    for (unsigned i = 0; i < to.lanes; i++) {
        /* A choice is no cast, and so need not round. */
        if (n->kind == NODE_CHOICE && lanes[i].type == to.type)
            continue;
        if (type_is_float(to.type) || type_is_float(lanes[i].type))
            lanes[i] = real_convert(lanes[i], to.type, how, n->value, &m->alu);
        else
            lanes[i] = how == CONVERT_BITS        ? number_of_bits(to.type, lanes[i].bits)
                       : how == CONVERT_SATURATED ? number_saturate(lanes[i], to.type)
                                                  : number_convert(lanes[i], to.type, &m->alu);
    }
}

static void swizzle(const struct machine *m, const struct node *n, struct number *lanes)
{
    struct number given[MOST_LANES];

    memcpy(given, lanes, m->facts.of[n->child].lanes * sizeof *given);
    for (unsigned i = 0; i < n->op; i++)
        lanes[i] = given[chosen_lane(n->value, i)];
}

static void evaluate_operation(struct machine *m, node_id node, size_t item, struct number *lanes)
{
    const struct node *n = &m->tree->nodes[node];

    evaluate_lanes(m, n->child, item, lanes);
    switch (n->kind) {
    case NODE_VECTOR:
        for (unsigned i = 1; i < n->op; i++)
            lanes[i] = m->tree->nodes[n->child].next
                           ? evaluate(m, tree_child(m->tree, node, i), item)
                           : lanes[0];
        break;
    case NODE_SWIZZLE:
        swizzle(m, n, lanes);
        break;
    case NODE_BUILT_IN:
        call_built_in(m, node, item, lanes);
        break;
    case NODE_CHOICE:
        evaluate_lanes(m, tree_child(m->tree, node, lanes->bits ? 1 : 2), item, lanes);
        convert(m, node, lanes);
        break;
    case NODE_CAST:
    case NODE_CONVERT:
        convert(m, node, lanes);
        break;
    default:
        operate(m, n, item, lanes);
    }
}

void evaluate_lanes(struct machine *m, node_id node, size_t item, struct number *lanes)
{
    const struct node *n = &m->tree->nodes[node];
    const struct variable *v = &m->tree->variables[n->variable];

    switch (n->kind) {
    case NODE_CONSTANT:
        *lanes = number_of(n->type, n->value);
        *lanes = type_is_float(n->type) ? real_moved(*lanes, &m->alu) : *lanes;
        break;
    case NODE_PIXEL:
        read_pixel(m, node, item, lanes);
        break;
    case NODE_ID:
        *lanes = number_of(U32, id_of(m, n->op, item));
        break;
    case NODE_PLACE:
        *lanes = load(m, locate(m, node, item), m->facts.of[node].type, item);
        break;
    case NODE_ADDRESS:
        *lanes = number_of(U64, locate(m, n->child, item));
        break;
    case NODE_WHOLE:
        for (unsigned i = 0, cells = variable_cells(v); i < cells; i++)
            lanes[i] = load(m, cell_of(m, n->variable, item, i), cell_type(v, i), item);
        break;
    default:
        evaluate_operation(m, node, item, lanes);
    }
}

struct number evaluate(struct machine *m, node_id node, size_t item)
{
    struct number lanes[MOST_LANES];

    lanes[0] = (struct number){ 0 };
    evaluate_lanes(m, node, item, lanes);
    return lanes[0];
}
