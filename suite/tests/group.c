#include "reference/scan.h"
#include "suite/tests/teams.h"

static void collectives(struct trial *t)
{
    struct team team = add_team_inputs(t);

    team.out = output_rows(t, "out", team.type, team_labels(PARAMETERS(t)->reference));
    FOR_EACH_GROUP(g, t) {
        team.id = (uint32_t)g.index;
        team.first = g.first;
        team.n = g.items;
        ref_team(PARAMETERS(t)->reference, &team);
    }
    /* The third row is the exclusive sum. It starts from "0", and only -0 is neutral for floats. */
    if (type_is_float(team.type) && PARAMETERS(t)->reference == TEAM_arithmetic) {
        FOR_EACH_GROUP(g, t)
            expect_set(t, "out", 2 * team.row_length + g.first, set_of_zeros(team.type));
    }
}

/* A collective may add in any order, so an element may go through n - 1 additions. */
static void rounded_sums(struct trial *t)
{
    enum type type = t->test->type;
    size_t n = t->shape.items;

    input_copy(t, "in", type, 1, NULL);
    const void *summands = input_fractions(t, "summands", type, n);
    input_copy(t, "picks", U32, 1, NULL);
    argument_u32(t, "a", 0);
    void *totals = output_rows(t, "out", type, "reduce_add,scan_inclusive_add");
    void *sums = (char *)totals + n * type_size(type);
    double *bound = tolerance(t, "out");

    depends_on_rounding(t);
    FOR_EACH_GROUP(g, t) {
        size_t last = g.first + g.items - 1;
        ref_scan_bounded(type, sums, bound + n, summands, g.first, g.items, g.items - 1);
        for (size_t i = g.first; i <= last; i++) {
            value_store(type, totals, i, value_load(type, sums, last));
            bound[i] = bound[n + last];
        }
    }
}

#define ROW(name_, entry_, body_, type_, ...)                                                      \
    {                                                                                              \
        .name = name_, .kernel = "group/collectives.cl", .entry = entry_, .body = body_,           \
        .type = type_, .spec = "OpenCL C 3.0, Work-group Collective Functions",                    \
        .needs = NEED(COLLECTIVES), .shapes = SHAPES_ALL, __VA_ARGS__                              \
    }
#define GROUP(name, entry, reference_, type, ...)                                                  \
    ROW(name, entry, collectives, type, WITH(.reference = TEAM_##reference_), __VA_ARGS__)

static const struct test tests[] = {
    GROUP("group/arithmetic/i32", "arithmetic", arithmetic, I32, .sizes = 4),
    GROUP("group/broadcast/i32", "broadcast", broadcast, I32, .sizes = 3),
    GROUP("group/vote/comparison", "vote_by_comparison", vote, I32, .sizes = EVERY_CLASS,
          .flags = TEST_SMOKE),
    GROUP("group/vote/any-value", "vote", vote, I32, .sizes = 2),
    GROUP("group/vote/high-bits", "vote_by_high_bits", vote, I32, .sizes = 1),
    GROUP("group/arithmetic/u32", "arithmetic", arithmetic, U32, .sizes = 7),
    GROUP("group/broadcast/u32", "broadcast", broadcast, U32, .sizes = 7),
    GROUP("group/back-to-back", "back_to_back", back_to_back, U32, .sizes = 3),
    GROUP("group/loop/argument", "in_loop", in_loop, U32, .sizes = 2),
    GROUP("group/loop/group-id", "loop_by_team", loop_by_team, U32, .sizes = 2),
    GROUP("group/branch/group-id", "in_branch", in_branch, U32, .sizes = 2),
    GROUP("group/branch/function", "in_function", in_branch, U32, .sizes = 1),
    GROUP("group/branch/after-return", "after_return", in_branch, U32, .sizes = 1),
    GROUP("group/branch/either-way", "either_way", either_way, U32, .sizes = 2),
    GROUP("group/arithmetic/i64", "arithmetic", arithmetic, I64, .sizes = 3),
    GROUP("group/broadcast/i64", "broadcast", broadcast, I64, .sizes = 3),
    GROUP("group/arithmetic/u64", "arithmetic", arithmetic, U64, .sizes = 3),
    GROUP("group/broadcast/u64", "broadcast", broadcast, U64, .sizes = 3),
    GROUP("group/arithmetic/f16", "arithmetic", arithmetic, F16, .max_items = 128, .sizes = 2),
    GROUP("group/arithmetic/f32", "arithmetic", arithmetic, F32, .sizes = 3),
    GROUP("group/broadcast/f32", "broadcast", broadcast, F32, .sizes = 3),
    ROW("group/rounded-sums/f32", "sums", rounded_sums, F32, .sizes = 2),
    GROUP("group/arithmetic/f64", "arithmetic", arithmetic, F64, .sizes = 3),
    GROUP("group/broadcast/f64", "broadcast", broadcast, F64, .sizes = 3),
    ROW("group/rounded-sums/f64", "sums", rounded_sums, F64, .sizes = 1),
};

const struct family group_family = { .tests = tests, .count = COUNT(tests) };
