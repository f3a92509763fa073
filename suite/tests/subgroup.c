#include "reference/subgroup.h"
#include "reference/progress.h"
#include "suite/tests/teams.h"

static void collectives(struct trial *t)
{
    struct team team = add_team_inputs(t);

    scratch(t, "out", team.type, team_rows(PARAMETERS(t)->reference) * t->shape.items);
    scratch(t, "map", U32, MAP_ROWS * t->shape.items);
    local_memory(t, t->shape.group_items * type_size(team.type));
    fact(t, "kind", PARAMETERS(t)->reference);
    fact(t, "rows", PARAMETERS(t)->rows);
    fact(t, "of_mapping", PARAMETERS(t)->of_mapping);
    fact(t, "host_asks", PARAMETERS(t)->host_asks);
    CHECK_WITH(t, "reference/subgroup.c", check_sub_groups);
    if (!PARAMETERS(t)->host_asks)
        return;
    scratch(t, "told", TRIAL_SIZE_TYPE, 2);
    drop_argument(t);
    trial_place(t, "told", TRIAL_HOST_ONLY);
    trial_query(t, TRIAL_LARGEST_SUB_GROUP, "told", 0);
    trial_query(t, TRIAL_SUB_GROUP_COUNT, "told", 1);
}

static void blocks(struct trial *t)
{
    size_t teams = t->shape.items / 8, size = type_size(t->test->type);
    const char *in = input(t, "in", t->test->type, 128 * teams);
    char *read = output(t, "read", t->test->type, 128 * teams),
         *written = output(t, "written", t->test->type, 128 * teams);

    for (size_t at = 0; at < 128 * teams * size; at += 128 * size) {
        memcpy(read + at, in + at, 120 * size);
        memcpy(written + at, in + at, 120 * size);
    }
}

static void progress(struct trial *t)
{
    scratch(t, "out", U32, t->shape.items);
    scratch(t, "flags", U32, t->shape.groups);
    CHECK_WITH(t, "reference/progress.c", check_progress);
}

#define ROW_WITH(name_, file, entry_, type_, needs_, ...)                                          \
    {                                                                                              \
        .name = name_, .kernel = file, .entry = entry_, .body = collectives, .type = type_,        \
        .needs = NEED(SUB_GROUPS) | (needs_), __VA_ARGS__                                          \
    }
#define ROW(name, file, entry, reference_, type, needs, ...)                                       \
    ROW_WITH(name, file, entry, type, needs, WITH(.reference = TEAM_##reference_), __VA_ARGS__)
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
#define OF_MAPPING(name, needs, ...)                                                               \
    ROW_WITH(name, "subgroup/lanes.cl", "mapping", U32, needs, MAPPING,                            \
             WITH(.reference = TEAM_unchanged, .of_mapping = true), __VA_ARGS__)
#define HOST_ASKS(name, needs, ...)                                                                \
    ROW_WITH(name, "subgroup/lanes.cl", "mapping", U32, NEED(API_2_1) | (needs),                   \
             .spec = "OpenCL API 3.0, Kernel Object Queries",                                      \
             WITH(.reference = TEAM_unchanged, .host_asks = true), __VA_ARGS__)
#define UP_TO_128 FUNCTIONS, OWN_SIZE(""), .max_items = 128
/* In a larger group, summands of eight bits could only be 0. */
#define FOR_TYPE(type) FUNCTIONS, OWN_SIZE(""), .max_items = (type) == I8 ? 32 : 128
#define BALLOT(name, entry, reference, ...)                                                        \
    ROW(name, "subgroup/ballot.cl", entry, reference, U32, NEED(BALLOT), UP_TO_128, __VA_ARGS__)
#define ONE_QUERY(name, entry, row)                                                                \
    ROW_WITH(name, "subgroup/ballot.cl", entry, U32, NEED(BALLOT), UP_TO_128,                      \
             WITH(.reference = TEAM_ballot_queries, .rows = 1 << (row)), .sizes = 1)
#define ACTIVE(name, entry, type, needs)                                                           \
    ROW(name, "subgroup/active.cl", #entry, entry, type, needs, FOR_TYPE(type), .sizes = 2)
#define EXTENDED(name, entry, reference, type)                                                     \
    ROW(name, "group/collectives.cl", entry, reference, type, NEED(SUB_GROUP_TYPES),               \
        FOR_TYPE(type), .sizes = 2)
#define OF_INTEL(suffix)                                                                           \
    .spec = "OpenCL extension cl_intel_subgroups", .sizes = 1,                                     \
    .defines = "-D SUB_GROUPS -D TEAMS_OF_8 -D SUFFIX=" suffix
#define INTEL(name, entry, reference, type, needs, suffix)                                         \
    ROW(name, "subgroup/intel.cl", entry, reference, type, needs, OF_INTEL(suffix))
#define BLOCKS(name_, entry_, type_, needs_, suffix)                                               \
    {                                                                                              \
        .name = name_, .kernel = "subgroup/intel.cl", .entry = entry_, .body = blocks,             \
        .type = type_, .needs = NEED(SUB_GROUPS) | EIGHT | (needs_), .shapes = SHAPE_POWER_OF_TWO, \
        .min_items = 16, .max_items = 32, OF_INTEL(suffix)                                         \
    }
#define PROGRESS(name_, entry_, needs_, ...)                                                       \
    {                                                                                              \
        .name = name_, .kernel = "subgroup/progress.cl", .entry = entry_, .body = progress,        \
        .type = U32, .spec = "OpenCL API 3.0, Execution of Kernel-instances",                      \
        .needs = NEED(SUB_GROUPS) | NEED(SUB_GROUP_PROGRESS) | (needs_), .flags = TEST_WAITS,      \
        .max_items = 256, __VA_ARGS__                                                              \
    }

static const struct test tests[] = {
    OF_MAPPING("subgroup/mapping", 0, OWN_SIZE(""), .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    HOST_ASKS("subgroup/host-query", 0, .shapes = SHAPES_UNIFORM, .defines = "-D SUB_GROUPS"),
    LANES("subgroup/enqueued-count", "enqueued_count", unchanged, U32, 0,
          .spec = "OpenCL C 3.0, Work-Item Functions", OWN_SIZE("")),
    LANES("subgroup/barrier/loop", "exchange", exchange, U32, 0, .spec = SPEC_BARRIER,
          OWN_SIZE("")),
    LANES("subgroup/barrier/loop-by-sub-group", "exchange", exchange_by_team, U32, 0,
          .spec = SPEC_BARRIER, OWN_SIZE(" -D BY_TEAM=1")),
    OF_MAPPING("subgroup/size-8/mapping", EIGHT, SIZE_8(""), .sizes = 2),
    HOST_ASKS("subgroup/size-8/host-query", EIGHT, WHOLE_8),
    COLLECTIVE("subgroup/arithmetic/i32", "arithmetic", arithmetic, I32, .sizes = 3),
    COLLECTIVE("subgroup/broadcast/i32", "broadcast", broadcast, I32, .sizes = 1),
    COLLECTIVE("subgroup/vote/comparison", "vote_by_comparison", vote, I32, .sizes = 3),
    COLLECTIVE("subgroup/vote/any-value", "vote", vote, I32, .sizes = 1),
    COLLECTIVE("subgroup/vote/high-bits", "vote_by_high_bits", vote, I32, .sizes = 1),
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
    BALLOT("subgroup/ballot/bits", "ballot", ballot, .sizes = 3),
    BALLOT("subgroup/ballot/queries", "ballot_queries", ballot_queries, .sizes = 3),
    ONE_QUERY("subgroup/ballot/only/bit-count", "only_bit_count", 0),
    ONE_QUERY("subgroup/ballot/only/inclusive-scan", "only_inclusive_scan", 1),
    ONE_QUERY("subgroup/ballot/only/exclusive-scan", "only_exclusive_scan", 2),
    ONE_QUERY("subgroup/ballot/only/find-lsb", "only_find_lsb", 3),
    ONE_QUERY("subgroup/ballot/only/find-msb", "only_find_msb", 4),
    ONE_QUERY("subgroup/ballot/only/inverse", "only_inverse", 5),
    ONE_QUERY("subgroup/ballot/only/bit-extract", "only_bit_extract", 6),
    ONE_QUERY("subgroup/ballot/only/broadcast-first", "only_broadcast_first", 7),
    ONE_QUERY("subgroup/ballot/only/broadcast", "only_broadcast", 8),
    /* An option of its own keeps it out of the program of the others. */
    ROW("subgroup/ballot/count-of-literal", "subgroup/ballot.cl", "count_of_literal",
        count_of_first, U32, NEED(BALLOT), FUNCTIONS, OWN_SIZE(" -D ALONE"), .max_items = 128,
        .sizes = 1),
    BALLOT("subgroup/ballot/masks", "masks", masks, .sizes = 2),
    ACTIVE("subgroup/some-lanes/ballot/u32", active_ballot, U32, NEED(BALLOT)),
    ACTIVE("subgroup/some-lanes/broadcast-first/u32", active_first, U32, NEED(BALLOT)),
    ACTIVE("subgroup/some-lanes/vote/u32", active_vote, U32, NEED(NON_UNIFORM_VOTE)),
    ACTIVE("subgroup/some-lanes/arithmetic/u32", active_arithmetic, U32,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/bitwise/u32", active_bitwise, U32, NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/arithmetic/i32", active_arithmetic, I32,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/logical/i32", active_logical, I32, NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/clustered/i32", clustered_arithmetic, I32, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/clustered-bitwise/i32", clustered_bitwise, I32, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/vote/i8", active_vote, I8, NEED(NON_UNIFORM_VOTE)),
    ACTIVE("subgroup/some-lanes/arithmetic/i8", active_arithmetic, I8,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/bitwise/i8", active_bitwise, I8, NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/clustered/i8", clustered_arithmetic, I8, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/arithmetic/u16", active_arithmetic, U16,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/clustered-bitwise/u16", clustered_bitwise, U16, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/vote/i64", active_vote, I64, NEED(NON_UNIFORM_VOTE)),
    ACTIVE("subgroup/some-lanes/arithmetic/i64", active_arithmetic, I64,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/bitwise/i64", active_bitwise, I64, NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/clustered/i64", clustered_arithmetic, I64, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/arithmetic/f16", active_arithmetic, F16,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/vote/f32", active_vote, F32, NEED(NON_UNIFORM_VOTE)),
    ACTIVE("subgroup/some-lanes/arithmetic/f32", active_arithmetic, F32,
           NEED(NON_UNIFORM_ARITHMETIC)),
    ACTIVE("subgroup/some-lanes/clustered/f32", clustered_arithmetic, F32, NEED(CLUSTERED)),
    ACTIVE("subgroup/some-lanes/arithmetic/f64", active_arithmetic, F64,
           NEED(NON_UNIFORM_ARITHMETIC)),
    EXTENDED("subgroup/arithmetic/i8", "arithmetic", arithmetic, I8),
    EXTENDED("subgroup/broadcast/i8", "broadcast", broadcast, I8),
    EXTENDED("subgroup/arithmetic/u16", "arithmetic", arithmetic, U16),
    EXTENDED("subgroup/broadcast/u16", "broadcast", broadcast, U16),
    COLLECTIVE("subgroup/arithmetic/f16", "arithmetic", arithmetic, F16, .sizes = 2),
    LANES("subgroup/rotate/u32", "rotations", rotations, U32, NEED(ROTATE), UP_TO_128, .sizes = 2),
    LANES("subgroup/rotate/u8", "rotations", rotations, U8, NEED(ROTATE), UP_TO_128, .sizes = 2),
    LANES("subgroup/rotate/i64", "rotations", rotations, I64, NEED(ROTATE), UP_TO_128, .sizes = 2),
    LANES("subgroup/vector-broadcast/u32", "vector_broadcast", vector_broadcast, U32,
          NEED(SUB_GROUP_TYPES), UP_TO_128, .sizes = 1),
    LANES("subgroup/vector-broadcast/u8", "vector_broadcast", vector_broadcast, U8,
          NEED(SUB_GROUP_TYPES), UP_TO_128, .sizes = 1),
    LANES("subgroup/vector-broadcast/i64", "vector_broadcast", vector_broadcast, I64,
          NEED(SUB_GROUP_TYPES), UP_TO_128, .sizes = 1),
    INTEL("subgroup/intel/shuffle/u32", "intel_shuffles", intel_shuffles, U32,
          NEED(INTEL_SUB_GROUPS), ""),
    BLOCKS("subgroup/intel/blocks/u32", "global_blocks", U32, NEED(INTEL_SUB_GROUPS), ""),
    BLOCKS("subgroup/intel/local-blocks/u32", "local_blocks", U32,
           NEED(INTEL_SUB_GROUPS) | NEED(INTEL_LOCAL_BLOCKS) | NEED(LOCAL_8K), ""),
    INTEL("subgroup/intel/shuffle/u8", "intel_shuffles", intel_shuffles, U8, NEED(INTEL_CHAR),
          "_uc"),
    INTEL("subgroup/intel/arithmetic/u8", "intel_arithmetic", arithmetic, U8, NEED(INTEL_CHAR),
          "_uc"),
    INTEL("subgroup/intel/broadcast/u8", "intel_broadcast", broadcast, U8, NEED(INTEL_CHAR), "_uc"),
    BLOCKS("subgroup/intel/blocks/u8", "global_blocks", U8, NEED(INTEL_CHAR), "_uc"),
    BLOCKS("subgroup/intel/local-blocks/u8", "local_blocks", U8,
           NEED(INTEL_CHAR) | NEED(INTEL_LOCAL_BLOCKS) | NEED(LOCAL_8K), "_uc"),
    INTEL("subgroup/intel/shuffle/u16", "intel_shuffles", intel_shuffles, U16, NEED(INTEL_SHORT),
          "_us"),
    INTEL("subgroup/intel/arithmetic/u16", "intel_arithmetic", arithmetic, U16, NEED(INTEL_SHORT),
          "_us"),
    INTEL("subgroup/intel/broadcast/u16", "intel_broadcast", broadcast, U16, NEED(INTEL_SHORT),
          "_us"),
    BLOCKS("subgroup/intel/blocks/u16", "global_blocks", U16, NEED(INTEL_SHORT), "_us"),
    INTEL("subgroup/intel/shuffle/u64", "intel_shuffles", intel_shuffles, U64, NEED(INTEL_LONG),
          "_ul"),
    BLOCKS("subgroup/intel/blocks/u64", "global_blocks", U64, NEED(INTEL_LONG), "_ul"),
    PROGRESS("subgroup/progress/first-waits-for-last", "first_for_last", 0, OWN_SIZE("")),
    PROGRESS("subgroup/progress/last-waits-for-first", "last_for_first", 0, OWN_SIZE("")),
    PROGRESS("subgroup/progress/size-8/through-global", "through_global", EIGHT, WHOLE_8),
};

static const char *const only_in_full[] = {
    "subgroup/arithmetic/u64",        "subgroup/broadcast/u64",
    "subgroup/arithmetic/u16",        "subgroup/broadcast/u16",
    "subgroup/some-lanes/*/u16",      "subgroup/some-lanes/*/f64",
    "subgroup/some-lanes/bitwise/i8", "subgroup/some-lanes/clustered/i8",
    "subgroup/intel/shuffle/u16",     "subgroup/intel/arithmetic/u16",
    "subgroup/intel/broadcast/u16",   NULL,
};

const struct family subgroup_family = { .tests = tests,
                                        .count = COUNT(tests),
                                        .only_in_full = only_in_full };
