#include "reference/subgroup.h"
#include "suite/tests/teams.h"

static void collectives(struct trial *t)
{
    struct team team = add_team_inputs(t);

    scratch(t, "out", team.type, team_rows(t->test->variant) * t->shape.items);
    scratch(t, "map", U32, MAP_ROWS * t->shape.items);
    local_memory(t, t->shape.group_items * type_size(team.type));
    fact(t, "kind", t->test->variant);
    CHECK_WITH(t, "reference/subgroup.c", check_sub_groups);
}

static void progress(struct trial *t)
{
    scratch(t, "out", U32, t->shape.items);
    scratch(t, "flags", U32, t->shape.groups);
    CHECK_WITH(t, "reference/subgroup.c", check_progress);
}

#define ROW(name_, file, entry_, reference, type_, needs_, ...)                                    \
    {                                                                                              \
        .name = "subgroup/" name_, .kernel = file, .entry = entry_, .body = collectives,           \
        .variant = TEAM_##reference, .type = type_, .needs = NEED_SUB_GROUPS | (needs_),           \
        __VA_ARGS__                                                                                \
    }
#define FUNCTIONS .spec = "OpenCL C 3.0, Sub-Group Functions"
#define MAPPING .spec = "OpenCL API 3.0, Mapping Work-items Onto an ND-range"
#define OWN_SIZE(defines_) .shapes = SHAPES_ALL, .defines = "-DSUB_GROUPS" defines_
/* Some drivers make a one-dimensional group a single sub-group unless the kernel asks for a size.
 */
#define SIZE_8(defines_)                                                                           \
    .shapes = SHAPE_OFFSET, .min_items = 19, .defines = "-DSUB_GROUPS -DTEAMS_OF_8" defines_
#define EIGHT NEED_REQUIRED_SUB_GROUP_SIZE

#define COLLECTIVE(name, entry, reference, type, ...)                                              \
    ROW(name, "group/collectives.cl", entry, reference, type, 0, FUNCTIONS, OWN_SIZE(""),          \
        __VA_ARGS__)
#define OF_TYPE(suffix, type)                                                                      \
    COLLECTIVE("arithmetic/" suffix, "arithmetic", arithmetic, type, .sizes = 3),                  \
        COLLECTIVE("broadcast/" suffix, "broadcast", broadcast, type, .sizes = 1)
/* With groups of 2^n items every sub-group of 8 is whole, so a failure is not one of a partial one.
 */
#define WHOLE_8                                                                                    \
    .shapes = SHAPE_POWER_OF_TWO, .min_items = 16, .defines = "-DSUB_GROUPS -DTEAMS_OF_8",         \
    .sizes = 1
#define FLOW(name, entry, reference)                                                               \
    COLLECTIVE(name, entry, reference, U32, .sizes = 3),                                           \
        ROW("size-8/" name, "group/collectives.cl", entry, reference, U32, EIGHT, FUNCTIONS,       \
            WHOLE_8)
#define LANES(name, entry, reference, type, needs, ...)                                            \
    ROW(name, "subgroup/lanes.cl", entry, reference, type, needs, __VA_ARGS__)
#define PROGRESS(name_, entry_, needs_, ...)                                                       \
    {                                                                                              \
        .name = "subgroup/progress/" name_, .kernel = "subgroup/progress.cl", .entry = entry_,     \
        .body = progress, .type = U32, .spec = "OpenCL API 3.0, Execution of Kernel-instances",    \
        .needs = NEED_SUB_GROUPS | NEED_SUB_GROUP_PROGRESS | (needs_), .flags = TEST_WAITS,        \
        .max_items = 256, __VA_ARGS__                                                              \
    }

static const struct test tests[] = {
    LANES("mapping", "mapping", unchanged, U32, 0, MAPPING, OWN_SIZE(""), .sizes = EVERY_CLASS,
          .flags = TEST_SMOKE),
    LANES("enqueued-count", "enqueued_count", unchanged, U32, 0,
          .spec = "OpenCL C 3.0, Work-Item Functions", OWN_SIZE("")),
    LANES("barrier/loop", "exchange", exchange, U32, 0, .spec = SPEC_BARRIER, OWN_SIZE("")),
    LANES("barrier/loop-by-sub-group", "exchange", exchange_by_team, U32, 0, .spec = SPEC_BARRIER,
          OWN_SIZE(" -DBY_TEAM=1")),
    LANES("size-8/mapping", "mapping", unchanged, U32, EIGHT, MAPPING, SIZE_8(""), .sizes = 2),
    OF_TYPE("i32", I32),
    COLLECTIVE("vote/comparison", "vote_by_comparison", vote, I32, .sizes = 3),
    COLLECTIVE("vote/any-value", "vote", vote, I32, .sizes = 1),
    OF_TYPE("u32", U32),
    ROW("size-8/arithmetic", "group/collectives.cl", "arithmetic", arithmetic, U32, EIGHT,
        FUNCTIONS, WHOLE_8),
    ROW("size-8/partial", "group/collectives.cl", "arithmetic", arithmetic, U32, EIGHT, FUNCTIONS,
        SIZE_8(""), .sizes = 2),
    COLLECTIVE("back-to-back", "back_to_back", back_to_back, U32, .sizes = 3),
    COLLECTIVE("loop", "in_loop", in_loop, U32, .sizes = 3),
    FLOW("divergent/loop", "loop_by_team", loop_by_team),
    FLOW("divergent/branch", "in_branch", in_branch),
    FLOW("divergent/function", "in_function", in_branch),
    FLOW("divergent/after-return", "after_return", in_branch),
    FLOW("divergent/either-way", "either_way", either_way),
    OF_TYPE("i64", I64),
    OF_TYPE("u64", U64),
    OF_TYPE("f32", F32),
    OF_TYPE("f64", F64),
    LANES("shuffle/u32", "shuffles", shuffles, U32, NEED_SHUFFLE, FUNCTIONS, OWN_SIZE("")),
    LANES("shuffle/u8", "shuffles", shuffles, U8, NEED_SHUFFLE, FUNCTIONS, OWN_SIZE(""),
          .sizes = 1),
    LANES("shuffle/f64", "shuffles", shuffles, F64, NEED_SHUFFLE, FUNCTIONS, OWN_SIZE(""),
          .sizes = 1),
    LANES("shuffle-relative/u32", "shifts", shifts, U32, NEED_SHUFFLE_RELATIVE, FUNCTIONS,
          OWN_SIZE("")),
    LANES("shuffle-relative/i64", "shifts", shifts, I64, NEED_SHUFFLE_RELATIVE, FUNCTIONS,
          OWN_SIZE("")),
    LANES("ballot/bits", "ballot", ballot, U32, NEED_BALLOT, FUNCTIONS, OWN_SIZE(""),
          .max_items = 128),
    LANES("ballot/queries", "ballot_queries", ballot_queries, U32, NEED_BALLOT, FUNCTIONS,
          OWN_SIZE(""), .max_items = 128),
    PROGRESS("first-waits-for-last", "first_for_last", 0, OWN_SIZE("")),
    PROGRESS("last-waits-for-first", "last_for_first", 0, OWN_SIZE("")),
    PROGRESS("size-8/through-global", "through_global", EIGHT, WHOLE_8),
};

const struct family subgroup_family = { tests, COUNT(tests) };
