#include "suite/generate/generate.h"

#include "suite/generate/generator.h"
#include "suite/math/device_rules.h"

/* Above every id of an item or a group. */
#define BIG 1000
#define LEAST_STATEMENTS 5
#define ITEMS_AT_PROGRAM_SCOPE 1024

static struct random stream(const char *purpose, uint64_t seed)
{
    return (struct random){ hash_number(hash_string(0, purpose), seed) };
}

static unsigned upto(struct random *random, unsigned highest)
{
    return (unsigned)random_upto(random, highest);
}

/* The capabilities that a kernel of this dialect can use. */
static struct caps usable(const struct device *device, const char *options, bool modern)
{
    const struct float_rules rules = float_rules_of(device, options);
    struct caps has = { 0 };

    FOR_EACH_CAPABILITY(c, device->has) {
        char *given_up AUTO_FREE =
            options && c->given_up_by ? given_up_by(caps_named(c->id), options) : NULL;

        if ((modern || c->language < 200) && !given_up)
            caps_add(&has, c);
    }
    if (rules.unsigned_zeros || ((rules.truncates | rules.finite) & TYPE_BIT(F32)))
        has = caps_minus(has, CAPS(ROUND_TO_NEAREST));
    return (rules.truncates | rules.finite) & TYPE_BIT(F16) ? caps_minus(has, CAPS(FP16)) : has;
}

static void draw_inputs(struct random *random, struct tree *tree)
{
    struct variable *v = tree->variables;

    v[OUTER_A].value = upto(random, 4);
    v[OUTER_B].value = 1 + upto(random, 2);
    v[OUTER_BIG].value = BIG;
    for (enum outer input = 0; input < OUTER_COUNT; input++)
        if (has_seed(input))
            v[input].value = 1 + upto(random, 999);
    FOR_EACH_CHILD(parameter, tree, tree->nodes[tree_kernel(tree)].child)
        v[tree->nodes[parameter].variable].value = 1 + upto(random, 999);
}

/* Most kernels take and give one type of float. */
static void draw_real_types(struct generator *g)
{
    static const enum outer all[] = { OUTER_SAMPLES, OUTER_REALS, OUTER_PASSED, OUTER_SCALE };
    const enum type usual = pick_of(g, DIST_TYPE, ALL_FLOATS);

    for (size_t i = 0; i < COUNT(all); i++) {
        struct variable *v = &g->tree->variables[all[i]];

        if (type_is_float(v->type))
            v->type = chance(g, ONE_REAL_TYPE) ? usual : pick_of(g, DIST_TYPE, ALL_FLOATS);
        /* A kernel need not take a half by value. */
        if (all[i] == OUTER_SCALE && v->type == F16)
            v->type = F32;
    }
}

static void draw_outer_variables(struct generator *g, const struct shape *shape)
{
    struct variable *v = g->tree->variables;

    v[OUTER_SUMS].value = pick_of(g, DIST_ATOMIC, ~(1U << DO_AND | 1U << DO_MIN));
    v[OUTER_TALLY].value = pick(g, DIST_ATOMIC);
    v[OUTER_DECLARED].type = pick(g, DIST_DECLARED_TYPE);
    if (!(g->has & NEED(LOCAL_8K)))
        v[OUTER_DECLARED].type = U8;
    v[OUTER_PASSED].type = pick(g, DIST_PASSED_TYPE);
    if (has(g, WITH_REALS))
        draw_real_types(g);
    if (has(g, WITH_TABLES) && chance(g, CONSTANT_ARGUMENT))
        v[OUTER_CHOICES].space = SPACE_CONSTANT;
    if (has(g, WITH_PROGRAM_SCOPE) && shape->items <= ITEMS_AT_PROGRAM_SCOPE)
        v[OUTER_BOARD].count = ITEMS_AT_PROGRAM_SCOPE;
}

static void draw_local_size(struct random *random, const struct device *device, struct shape *shape)
{
    size_t room = device->max_group_items;

    for (unsigned d = 0; d < shape->dims; d++) {
        size_t local =
            usual_pick(random, shape->dims > 1                     ? DIST_SIDE
                               : usual_chance(random, LARGE_GROUP) ? DIST_LARGE_GROUP_SIZE
                                                                   : DIST_GROUP_SIZE);
        shape->local[d] = MAX(MIN(MIN(local, device->max_sizes[d]), room), 1);
        room /= shape->local[d];
    }
}

static void draw_grid(struct random *random, uint64_t has, size_t least_offset, struct shape *shape)
{
    const bool partial = usual_chance(random, PARTIAL_GROUPS) && (has & NEED(NON_UNIFORM));

    for (unsigned d = 0; d < shape->dims; d++) {
        size_t groups = 1 + upto(random, d || shape->local[d] > 33 ? 1 : 4);

        shape->global[d] =
            shape->local[d] * groups - (partial && groups > 1 ? shape->local[d] / 2 : 0);
        shape->offset[d] = least_offset ? (d ? 1 : least_offset) + upto(random, 99) : 0;
    }
    shape_complete(shape);
}

struct tree *generate(uint64_t seed, const struct device *device, const char *options,
                      struct shape *shape)
{
    struct random of_block = stream("block", seed % STAND_IN_STEP / SEEDS_IN_BLOCK),
                  of_stand_ins = stream("length", seed % STAND_IN_STEP);
    struct generator *g AUTO_FREE = allocate(1, sizeof *g);
    struct dialect *dialect = &(g->tree = tree_new())->dialect;

    dialect->modern = usual_chance(&of_block, MODERN) && device_has(device, NEED(C20));
    dialect->linked = usual_chance(&of_block, LINKED) && device_has(device, NEED(LINKER));
    g->random = stream("fuzz", seed);
    struct caps caps = usable(device, options, dialect->modern);
    if (!dialect->modern && device_has(device, NEED(C20)) && !usual_chance(&of_block, OLD_IMAGES))
        caps = caps_minus(caps, caps_named("images"));
    g->has = caps.words[0];
    odds_draw(&g->odds, &g->random, device->cpu ? caps : caps_minus(caps, CAPS(C30)));
    dialect->reals = has(g, WITH_REALS);
    dialect->contracts = !dialect->reals || has(g, WITH_LEEWAY);
    dialect->flushes = dialect->reals ? float_rules_of(device, options).flushes : ALL_FLOATS;
    dialect->in_memory = has(g, WITH_VOLATILE);
    dialect->by_groups = has(g, WITH_IDS_BY_GROUPS);
    dialect->c11 = has(g, WITH_C11_ATOMICS) && has(g, WITH_ATOMICS);
    /* Items that reach a loop's barrier by different paths can deadlock a GPU whose compiler is
     * wrong about them, and a hung GPU may take the machine along. So it gets neither this nor the
     * guarded barriers of 3.0. */
    dialect->in_step = !device->cpu;
    g->odds.features[WITH_ITEM_CONTINUE] &= device->cpu;

    *shape = (struct shape){ .dims = usual_pick(&g->random, DIST_DIMENSIONS) };
    draw_local_size(&g->random, device, shape);
    draw_grid(&g->random, g->has, usual_pick(&g->random, DIST_OFFSET), shape);
    draw_outer_variables(g, shape);
    if (has(g, WITH_IMAGES))
        draw_images(g, device);
    g->statements_left =
        LEAST_STATEMENTS + (int)upto(&of_stand_ins, usual_pick(&of_stand_ins, DIST_LENGTH));
    add_kernel(g, usual_chance(&of_stand_ins, BARRIERS));
    draw_inputs(&g->random, g->tree);

    struct tree *tree = tree_compact(g->tree);
    free(g->tree);
    return tree;
}

bool seed_is_solitary(uint64_t seed)
{
    struct random random = stream("solitude", seed % STAND_IN_STEP);
    return usual_chance(&random, ALONE_IN_PROGRAM);
}

struct tree *vary(const struct tree *tree, uint64_t seed, bool resized, const struct device *device,
                  const char *options, struct shape *shape)
{
    struct random random = stream("variation", seed);
    struct tree *varied = tree_copy(tree);
    size_t offset = usual_pick(&random, DIST_OFFSET);

    draw_inputs(&random, varied);
    if (resized)
        draw_local_size(&random, device, shape);
    draw_grid(&random, usable(device, options, tree->dialect.modern).words[0],
              shape_has_offset(shape) ? MAX(offset, 1) : 0, shape);
    return varied;
}
