#include "reference/subgroup.h"
#include "suite/tests/teams.h"

static void collectives(struct trial *t)
{
    struct team team = add_team_inputs(t);

    scratch(t, "out", team.type, team_rows(PARAMETERS(t)->reference) * t->shape.items);
    scratch(t, "map", U32, MAP_ROWS * t->shape.items);
    local_memory(t, t->shape.group_items * type_size(team.type));
    fact(t, "kind", PARAMETERS(t)->reference);
    CHECK_WITH(t, "reference/subgroup.c", check_sub_groups);
}

static void progress(struct trial *t)
{
    scratch(t, "out", U32, t->shape.items);
    scratch(t, "flags", U32, t->shape.groups);
    CHECK_WITH(t, "reference/subgroup.c", check_progress);
}

#define ROW(name_, file, entry_, reference_, type_, needs_, ...)                                   \
    {                                                                                              \
        .name = name_, .kernel = file, .entry = entry_, .body = collectives,                       \
        WITH(.reference = TEAM_##reference_), .type = type_, .needs = NEED(SUB_GROUPS) | (needs_), \
        __VA_ARGS__                                                                                \
    }
#define FUNCTIONS .spec = "OpenCL C 3.0, Sub-Group Functions"
#define MAPPING .spec = "OpenCL API 3.0, Mapping Work-items Onto an ND-range"
#define OWN_SIZE(defines_) .shapes = SHAPES_ALL, .defines = "-D SUB_GROUPS" defines_
/* Some drivers make a one-dimensional group a single sub-group unless the kernel asks for a size.
 */
#define SIZE_8(defines_)                                                                           \
    .shapes = SHAPE_OFFSET, .min_items = 19, .defines = "-D SUB_GROUPS -D TEAMS_OF_8" defines_
#define EIGHT NEED(REQUIRED_SUB_GROUP_SIZE)

#define COLLECTIVE(name, entry, reference, type, ...)                                              \
    ROW(name, "group/collectives.cl", entry, reference, type, 0, FUNCTIONS, OWN_SIZE(""),          \
        __VA_ARGS__)
/* With groups of 2^n items every sub-group of 8 is whole, so a failure is not one of a partial one.
 */
#define WHOLE_8                                                                                    \
    .shapes = SHAPE_POWER_OF_TWO, .min_items = 16, .defines = "-D SUB_GROUPS -D TEAMS_OF_8",       \
    .sizes = 1
#define OF_8(name, entry, reference, ...)                                                          \
    ROW(name, "group/collectives.cl", entry, reference, U32, EIGHT, FUNCTIONS, __VA_ARGS__)
#define LANES(name, entry, reference, type, needs, ...)                                            \
    ROW(name, "subgroup/lanes.cl", entry, reference, type, needs, __VA_ARGS__)
#define PROGRESS(name_, entry_, needs_, ...)                                                       \
    {                                                                                              \
        .name = name_, .kernel = "subgroup/progress.cl", .entry = entry_, .body = progress,        \
        .type = U32, .spec = "OpenCL API 3.0, Execution of Kernel-instances",                      \
        .needs = NEED(SUB_GROUPS) | NEED(SUB_GROUP_PROGRESS) | (needs_), .flags = TEST_WAITS,      \
        .max_items = 256, __VA_ARGS__                                                              \
    }

static const struct test tests[] = {
    LANES("subgroup/mapping", "mapping", unchanged, U32, 0, MAPPING, OWN_SIZE(""),
          .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    LANES("subgroup/enqueued-count", "enqueued_count", unchanged, U32, 0,
          .spec = "OpenCL C 3.0, Work-Item Functions", OWN_SIZE("")),
    LANES("subgroup/barrier/loop", "exchange", exchange, U32, 0, .spec = SPEC_BARRIER,
          OWN_SIZE("")),
    LANES("subgroup/barrier/loop-by-sub-group", "exchange", exchange_by_team, U32, 0,
          .spec = SPEC_BARRIER, OWN_SIZE(" -D BY_TEAM=1")),
    LANES("subgroup/size-8/mapping", "mapping", unchanged, U32, EIGHT, MAPPING, SIZE_8(""),
          .sizes = 2),
    COLLECTIVE("subgroup/arithmetic/i32", "arithmetic", arithmetic, I32, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/i32", "broadcast", broadcast, I32, .sizes = 1),
    COLLECTIVE("subgroup/vote/comparison", "vote_by_comparison", vote, I32, .sizes = 3),
    COLLECTIVE("subgroup/vote/any-value", "vote", vote, I32, .sizes = 1),
    COLLECTIVE("subgroup/arithmetic/u32", "arithmetic", arithmetic, U32, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/u32", "broadcast", broadcast, U32, .sizes = 1),
    OF_8("subgroup/size-8/arithmetic", "arithmetic", arithmetic, WHOLE_8),
    OF_8("subgroup/size-8/partial", "arithmetic", arithmetic, SIZE_8(""), .sizes = 2),
    COLLECTIVE("subgroup/back-to-back", "back_to_back", back_to_back, U32, .sizes = 3),
    COLLECTIVE("subgroup/loop", "in_loop", in_loop, U32, .sizes = 3),
    COLLECTIVE("subgroup/divergent/loop", "loop_by_team", loop_by_team, U32, .sizes = 3),
    OF_8("subgroup/size-8/divergent/loop", "loop_by_team", loop_by_team, WHOLE_8),
    COLLECTIVE("subgroup/divergent/branch", "in_branch", in_branch, U32, .sizes = 3),
    OF_8("subgroup/size-8/divergent/branch", "in_branch", in_branch, WHOLE_8),
    COLLECTIVE("subgroup/divergent/function", "in_function", in_branch, U32, .sizes = 3),
    OF_8("subgroup/size-8/divergent/function", "in_function", in_branch, WHOLE_8),
    COLLECTIVE("subgroup/divergent/after-return", "after_return", in_branch, U32, .sizes = 3),
    OF_8("subgroup/size-8/divergent/after-return", "after_return", in_branch, WHOLE_8),
    COLLECTIVE("subgroup/divergent/either-way", "either_way", either_way, U32, .sizes = 3),
    OF_8("subgroup/size-8/divergent/either-way", "either_way", either_way, WHOLE_8),
    COLLECTIVE("subgroup/arithmetic/i64", "arithmetic", arithmetic, I64, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/i64", "broadcast", broadcast, I64, .sizes = 1),
    COLLECTIVE("subgroup/arithmetic/u64", "arithmetic", arithmetic, U64, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/u64", "broadcast", broadcast, U64, .sizes = 1),
    COLLECTIVE("subgroup/arithmetic/f32", "arithmetic", arithmetic, F32, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/f32", "broadcast", broadcast, F32, .sizes = 1),
    COLLECTIVE("subgroup/arithmetic/f64", "arithmetic", arithmetic, F64, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/f64", "broadcast", broadcast, F64, .sizes = 1),
    LANES("subgroup/shuffle/u32", "shuffles", shuffles, U32, NEED(SHUFFLE), FUNCTIONS,
          OWN_SIZE("")),
    LANES("subgroup/shuffle/u8", "shuffles", shuffles, U8, NEED(SHUFFLE), FUNCTIONS, OWN_SIZE(""),
          .sizes = 1),
    LANES("subgroup/shuffle/f64", "shuffles", shuffles, F64, NEED(SHUFFLE), FUNCTIONS, OWN_SIZE(""),
          .sizes = 1),
    LANES("subgroup/shuffle-relative/u32", "shifts", shifts, U32, NEED(SHUFFLE_RELATIVE), FUNCTIONS,
          OWN_SIZE("")),
    LANES("subgroup/shuffle-relative/i64", "shifts", shifts, I64, NEED(SHUFFLE_RELATIVE), FUNCTIONS,
          OWN_SIZE("")),
    LANES("subgroup/ballot/bits", "ballot", ballot, U32, NEED(BALLOT), FUNCTIONS, OWN_SIZE(""),
          .max_items = 128),
    LANES("subgroup/ballot/queries", "ballot_queries", ballot_queries, U32, NEED(BALLOT), FUNCTIONS,
          OWN_SIZE(""), .max_items = 128),
    PROGRESS("subgroup/progress/first-waits-for-last", "first_for_last", 0, OWN_SIZE("")),
    PROGRESS("subgroup/progress/last-waits-for-first", "last_for_first", 0, OWN_SIZE("")),
    PROGRESS("subgroup/progress/size-8/through-global", "through_global", EIGHT, WHOLE_8),
};

const struct family subgroup_family = { .tests = tests, .count = COUNT(tests) };
