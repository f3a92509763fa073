/* order/command-buffer/updated: recorded launches get other arguments and shapes between replays.
 */
#include "suite/tests/chains.h"

struct parameters {
    enum trial_memory_kind kind;
    bool reshapes;
};

/* The recorded launch of "combine", as it now stands. */
struct recorded {
    struct chain to, from;
    size_t first, count;
    uint32_t k;
};

static void replay(struct trial *t, const struct recorded *r, struct chain other, uint32_t k)
{
    trial_replay(t);
    ref_combine(r->to.want + r->first, r->from.want + r->first, r->count, r->k);
    ref_advance(other.want, t->shape.items, k);
    trial_host_wait(t);
}

static void begin_update(struct trial *t, struct shape shape)
{
    next_launch(t, "combine", shape);
    trial_set_manner(t, TRIAL_UPDATING);
}

static struct chain long_chain(struct trial *t, const char *name)
{
    const struct chain chain = { name, counters(t, name, U32, 3 * t->shape.items + 2) };

    drop_argument(t);
    trial_place(t, name, PARAMETERS(t)->kind);
    return chain;
}

/* Each argument is updated alone, and then all at once. An update lasts, and leaves the other
 * recorded launch alone. */
static void update_arguments(struct trial *t, struct recorded *r, const struct chain chains[3],
                             uint32_t k)
{
    for (size_t turn = 0; turn < 4; turn++) {
        begin_update(t, t->shape);
        r->to = turn == 0 ? chains[2] : turn == 3 ? chains[0] : r->to;
        r->from = turn == 1 ? chains[0] : turn == 3 ? chains[1] : r->from;
        for (size_t i = 0; i < 3; i++) {
            if (turn != i && turn != 3)
                keep_arguments(t, 1);
            else if (i < 2)
                pass_buffer(t, i ? r->from.name : r->to.name);
            else
                r->k = add_addend(t);
        }
        replay(t, r, chains[1], k);
    }
}

static void update_shapes(struct trial *t, struct recorded *r, const struct chain chains[3],
                          uint32_t k)
{
    const size_t n = t->shape.items,
                 shapes[][3] = { { n, 3 * n, 0 }, { 1, 2 * n, 2 }, { n, n, 1 }, { n, 2 * n, 0 } };

    for (size_t turn = 0; turn < COUNT(shapes); turn++) {
        struct shape shape = shape_1d(shapes[turn][0], r->count = shapes[turn][1]);

        shape.offset[0] = r->first = shapes[turn][2];
        begin_update(t, shape);
        keep_arguments(t, 3);
        replay(t, r, chains[1], k);
    }
}

static void updated_launches(struct trial *t)
{
    const struct chain chains[] = { long_chain(t, "x"), long_chain(t, "y"), long_chain(t, "z") };
    struct recorded r = { chains[0], chains[1], 0, t->shape.items, 0 };

    give_chain(t, chains[0]);
    next_launch(t, "combine", t->shape);
    trial_set_manner(t, TRIAL_RECORDED);
    pass_buffer(t, "x");
    pass_buffer(t, "y");
    r.k = add_addend(t);
    next_launch(t, "advance", t->shape);
    trial_set_manner(t, TRIAL_RECORDED);
    pass_buffer(t, "y");

    const uint32_t k = add_addend(t);
    replay(t, &r, chains[1], k);
    (PARAMETERS(t)->reshapes ? update_shapes : update_arguments)(t, &r, chains, k);
}

#define ROW(name_, needs_, ...)                                                                    \
    {                                                                                              \
        .name = "order/command-buffer/updated/" name_, .kernel = "steps.cl", .entry = "advance",   \
        .body = updated_launches, .spec = "OpenCL API 3.0, Mutable Commands", .needs = NEED(C12),  \
        .also_needs = "mutable-arguments " needs_, WITH(__VA_ARGS__), .shapes = SHAPE_ONE_GROUP,   \
        OF_SIX                                                                                     \
    }

static const struct test tests[] = {
    ROW("buffers", "", .kind = TRIAL_WHOLE_BUFFER),
    ROW("svm", "c20 svm-coarse", .kind = TRIAL_SVM_COARSE),
    ROW("shapes", "mutable-shapes", .kind = TRIAL_WHOLE_BUFFER, .reshapes = true),
};

const struct family order_updates = { .tests = tests, .count = COUNT(tests) };
