#include "suite/generate/generate.h"

#include "suite/generate/generator.h"

/* Above every id of an item or a group. */
#define BIG 1000

static void draw_features(struct generator *g, const struct device *device)
{
    static const struct {
        enum feature feature;
        uint64_t need;
    } optional[] = { { WITH_COLLECTIVES, NEED(COLLECTIVES) },
                     { WITH_SUB_GROUPS, NEED(SUB_GROUPS) },
                     { WITH_GENERIC, NEED(GENERIC) } };
    unsigned tenths = 3 + below(g, 5);

    for (unsigned feature = 0; feature < FEATURE_COUNT; feature++)
        g->features |= (uint32_t)(below(g, 10) < tenths) << feature;
    g->tree->modern = one_in(g, 3) && (device->has & NEED(C20));
    for (size_t i = 0; i < COUNT(optional); i++)
        if (!g->tree->modern || !(device->has & optional[i].need))
            g->features &= ~(1U << optional[i].feature);
    if (!(device->has & NEED(INT64)))
        g->features &= ~(1U << WITH_WIDE);
    /* Items that reach a loop's barrier by different paths can deadlock a GPU whose compiler is
     * wrong about them, and a hung GPU may take the machine along. */
    g->tree->in_step = !device->cpu;
    if (g->tree->in_step)
        g->features &= ~(1U << WITH_ITEM_CONTINUE);
}

static void draw_outer_variables(struct generator *g)
{
    struct variable *v = g->tree->variables;

    v[OUTER_A].value = below(g, 5);
    v[OUTER_B].value = 1 + below(g, 3);
    v[OUTER_BIG].value = BIG;
    for (enum outer array = OUTER_BOARD; array <= OUTER_CHOICES; array++)
        v[array].value = 1 + below(g, 1000);
    v[OUTER_SUMS].value = ONE_OF(g, enum operation, DO_ADD, DO_ADD, DO_XOR, DO_OR, DO_MAX);
    v[OUTER_TALLY].value = ONE_OF(g, enum operation, DO_ADD, DO_ADD, DO_XOR, DO_AND, DO_MIN);
    if (has(g, WITH_NARROW))
        v[OUTER_DECLARED].type = ONE_OF(g, enum type, U32, U8, U16);
    if (has(g, WITH_WIDE))
        v[OUTER_PASSED].type = ONE_OF(g, enum type, U32, U32, U64);
}

static struct shape draw_shape(struct generator *g, const struct device *device)
{
    struct shape shape = { .dims = ONE_OF(g, unsigned, 1, 1, 1, 1, 1, 2, 3) };
    bool shifted = one_in(g, 8),
         partial = one_in(g, 3) && g->tree->modern && (device->has & NEED(NON_UNIFORM));
    size_t room = device->max_group_items;

    for (unsigned d = 0; d < shape.dims; d++) {
        size_t local = shape.dims > 1  ? ONE_OF(g, size_t, 1, 2, 3, 3, 4, 5, d ? 2 : 9)
                       : one_in(g, 12) ? ONE_OF(g, size_t, 63, 64, 65, 100, 128, 257)
                                       : ONE_OF(g, size_t, 1, 2, 3, 4, 5, 7, 8, 9, 12, 15, 16, 17,
                                                24, 31, 32, 33);
        shape.local[d] = MAX(MIN(MIN(local, device->max_sizes[d]), room), 1);
        room /= shape.local[d];
        size_t groups = 1 + below(g, d || local > 33 ? 2 : 5);
        shape.global[d] =
            shape.local[d] * groups - (partial && groups > 1 ? shape.local[d] / 2 : 0);
        shape.offset[d] = shifted ? 1 + below(g, 100) : 0;
    }
    shape_complete(&shape);
    return shape;
}

struct tree *generate(uint64_t seed, const struct device *device, struct shape *shape)
{
    struct generator *g = allocate(1, sizeof *g);

    g->tree = tree_new();
    g->random.state = hash_number(hash_string(0, "fuzz"), seed);
    draw_features(g, device);
    draw_outer_variables(g);
    *shape = draw_shape(g, device);
    g->statements_left = 5 + (int)below(g, ONE_OF(g, size_t, 12, 25, 45));
    add_kernel(g);

    struct tree *tree = tree_compact(g->tree);
    free(g->tree);
    free(g);
    return tree;
}
