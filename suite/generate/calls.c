/* The generator's functions, and their calls. */
#include "suite/generate/generator.h"

#define MOST_POINTERS 2

/* A function's scope sees nothing of its caller's. */
node_id begin_function(struct generator *g, bool kernel, use_set *returning)
{
    struct variable name = { .form = FORM_FUNCTION,
                             .value = kernel ? LINKAGE_PLAIN : pick(g, DIST_LINKAGE) };
    struct node node = { .kind = NODE_FUNCTION, .variable = add_variable(g->tree, name) };
    node_id parameters = add_block(g->tree, 0), body = add_block(g->tree, 0);
    struct scope *s = &g->scope;

    s->first_name = s->name_count;
    s->first_repeat = s->repeat_count;
    s->in_kernel = kernel;
    s->keeps_to_itself = !s->together && !kernel;
    s->breaks = s->continues = s->gotos = (struct target){ 0 };
    s->returns = (struct target){ .exists = true, .together = s->together };
    s->returns.uses = returning;
    add_id_variables(g, body);
    return add_node(g->tree, node, parameters, body);
}

void add_parameter(struct generator *g, node_id function, struct variable v, bool uniform)
{
    const unsigned variable = add_variable(g->tree, v);

    append_child(g->tree, tree_child(g->tree, function, 0),
                 add_naming(g->tree, NODE_DECLARE, variable, 0));
    add_name(g, (struct name){ .variable = variable, .uniform = uniform });
}

/* Its parameters are a number, a number that is uniform if the group is together, and then its
 * pointers and its struct. */
static const struct function *add_function(struct generator *g, bool has_address,
                                           const struct variable *record)
{
    const struct scope outer = g->scope;
    const struct variable pointer = { .form = FORM_POINTER,
                                      .type = U32,
                                      .space =
                                          has(g, WITH_GENERIC) ? SPACE_GENERIC : SPACE_PRIVATE };
    struct function f = { .together = outer.together, .before = g->uses };

    g->functions_begun++;
    f.node = begin_function(g, false, &f.after);
    node_id body = tree_child(g->tree, f.node, 1);
    add_parameter(g, f.node, (struct variable){ .type = U32 }, false);
    add_parameter(g, f.node, (struct variable){ .type = U32 }, f.together);
    for (; has_address && f.pointers < MOST_POINTERS && chance(g, POINTER_PARAMETER); f.pointers++)
        add_parameter(g, f.node, pointer, false);
    f.takes_struct = record && chance(g, STRUCT_PARAMETER);
    if (f.takes_struct) {
        f.layout = record->count;
        add_parameter(g, f.node,
                      (struct variable){ .form = FORM_STRUCT, .type = U32, .count = f.layout },
                      false);
    }
    g->scope.rounds = MAX(g->scope.rounds, MOST_ROUNDS / 4);
    fill_block(g, body);
    append_child(g->tree, body, add_operator(g->tree, NODE_RETURN, 0, make_number(g, false, 2)));
    append_child(g->tree, g->tree->root, f.node);
    f.after |= g->uses;
    g->uses = f.before;
    g->scope = outer;
    g->functions[g->function_count] = f;
    return &g->functions[g->function_count++];
}

void add_call(struct generator *g, node_id block)
{
    const struct function *f =
        g->function_count ? &g->functions[below(g, g->function_count)] : NULL;
    const node_id address =
        has(g, WITH_POINTERS) ? make_private_address(g, g->scope.name_count) : 0;
    const struct name *name = pick_name(g, 1 << FORM_STRUCT, false, false);
    const struct variable *record = name ? &g->tree->variables[name->variable] : NULL;

    if (g->functions_begun < MOST_FUNCTIONS && (!f || chance(g, NEW_FUNCTION)))
        f = add_function(g, address, record);
    if (!f || (f->together && !g->scope.together) || (f->pointers && !address) ||
        (f->takes_struct && (!record || record->count != f->layout)))
        return;
    if (f->together)
        settle(g, block, f->before);

    bool kept_to_itself = g->scope.keeps_to_itself;
    g->scope.keeps_to_itself = true;
    node_id first = make_number(g, false, 1), second = make_number(g, f->together, 1),
            call = add_naming(g->tree, NODE_CALL, g->tree->nodes[f->node].variable, first);
    append_child(g->tree, call, second);
    g->scope.keeps_to_itself = kept_to_itself;
    for (unsigned i = 0; i < f->pointers; i++) {
        node_id other =
            i && !chance(g, SAME_ADDRESS) ? make_private_address(g, g->scope.name_count) : 0;
        append_child(g->tree, call, other ? other : copy_nodes(g->tree, address));
    }
    if (name && f->takes_struct)
        append_child(g->tree, call, add_naming(g->tree, NODE_WHOLE, name->variable, 0));
    g->uses = f->together ? f->after : g->uses;
    add_result(g, block, call, false);
}
