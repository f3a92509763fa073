#include "suite/generate/odds.h"

#include "suite/generate/functions.h"

/* A row of these tables ends after its last condition. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
/* clang-format off */

/* The percentage of kernels that have each feature, of those that can. */
static const struct {
    unsigned share;
    uint64_t needs;
} features[FEATURE_COUNT] = {
    [WITH_LOOPS] = { 50 },          [WITH_BRANCHES] = { 50 },        [WITH_SWITCH] = { 40 },
    [WITH_GOTO] = { 25 },           [WITH_EXITS] = { 45 },           [WITH_UNTAKEN_EXITS] = { 40 },
    [WITH_CALLS] = { 45 },          [WITH_ITEM_BRANCHES] = { 55 },   [WITH_ITEM_LOOPS] = { 45 },
    [WITH_ITEM_EXITS] = { 45 },     [WITH_ITEM_CONTINUE] = { 40 },   [WITH_SWEEPS] = { 25 },
    [WITH_ID_CALLS] = { 50 },       [WITH_ID_RANGES] = { 35 },       [WITH_REPEATS] = { 50 },
    [WITH_NARROW] = { 50 },         [WITH_SIGNED] = { 50 },          [WITH_FLOATS] = { 35 },
    [WITH_BUILT_INS] = { 35 },      [WITH_CONVERSIONS] = { 35 },     [WITH_ARRAYS] = { 50 },
    [WITH_STRUCTS] = { 40 },        [WITH_UNIONS] = { 30 },          [WITH_VECTORS] = { 35 },
    [WITH_POINTERS] = { 45 },       [WITH_STRUCT_ARGUMENT] = { 12 },
    [WITH_PASSED] = { 45 },         [WITH_DECLARED] = { 45 },        [WITH_BOARD] = { 45 },
    [WITH_FLAG] = { 40 },           [WITH_ATOMICS] = { 40 },         [WITH_HIDDEN_UNIFORMITY] = { 50 },
    [WITH_VOLATILE] = { 10 },       [WITH_IDS_BY_GROUPS] = { 30 },
    [WITH_TABLES] = { 20, NEED(FULL_PROFILE) },
    [WITH_WIDE] = { 45, NEED(INT64) },
    [WITH_GUARDED_BARRIERS] = { 25, NEED(C30) },
    [WITH_C11_ATOMICS] = { 50, NEED(C20) },
    [WITH_PROGRAM_SCOPE] = { 30, NEED(PROGRAM_SCOPE) },
    [WITH_COLLECTIVES] = { 40, NEED(COLLECTIVES) },
    [WITH_SUB_GROUPS] = { 35, NEED(SUB_GROUPS) },
    [WITH_ACTIVE_ITEMS] = { 30, NEED(SUB_GROUPS) },
    [WITH_GENERIC] = { 50, NEED(GENERIC) },
};

static const unsigned percentages[CHANCE_COUNT] = {
    [MODERN] = 45,            [LINKED] = 10,            [BARRIERS] = 75,
    [ALONE_IN_PROGRAM] = 3,   [PARTIAL_GROUPS] = 33,    [LARGE_GROUP] = 8,

    [ELSE_ARM] = 33,          [WORK_BEFORE_JUMP] = 50,  [UNIFORM_NEVER] = 33,
    [UNIFORM_SWITCH] = 50,    [FALLS_THROUGH] = 25,     [UNIFORM_GOTO] = 50,
    [PARTING] = 33,           [WORK_AFTER_GUARD] = 60,  [OBSERVES_BLOCK] = 55,
    [LAST_BARRIER] = 50,      [SECOND_FENCE] = 12,      [WORK_GROUP_BARRIER] = 33,
    [NEW_FUNCTION] = 50,      [POINTER_PARAMETER] = 55, [SAME_ADDRESS] = 50,
    [STRUCT_PARAMETER] = 50,

    [UNIFORM_VARIABLE] = 25,  [ONE_FIRST_VALUE] = 40,   [NEW_VARIABLE] = 50,
    [GENERIC_POINTER] = 66,   [PRIVATE_TARGET] = 33,    [HIDDEN_ALIAS] = 25,
    [SOME_LANES] = 33,        [MIRROR] = 20,            [LOCAL_ATOMIC] = 50,
    [JOINT_ATOMIC] = 50,      [SHARED_WORD] = 50,       [CONSTANT_ARGUMENT] = 50,
    [TABLE_OF_STRUCT] = 33,   [GLOBAL_TABLE] = 50,      [SUB_GROUP_COLLECTIVE] = 33,
    [SUB_GROUP_BARRIER] = 50,

    [REPEAT] = 33,            [EARLY_LEAF] = 25,        [DEEPER] = 33,
    [CONSTANT_OPERAND] = 40,  [CONSTANT_INDEX] = 50,    [COUNTER_INDEX] = 90,
    [BACKWARDS] = 15,         [ID_CALL] = 50,           [SCALAR_IN_INDEX] = 66,
    [OTHER_ITEMS_ELEMENT] = 50, [HIGH_BITS] = 50,       [MASKED] = 50,
    [HIDDEN_TRUTH] = 20,      [SECOND_CONDITION] = 20,  [TYPED_VALUE] = 40,
    [EDGE_VALUE] = 30,        [SPREAD_VALUE] = 50,      [TYPED_VARIABLE] = 70,
    [ONE_FOR_ALL_LANES] = 35, [OTHER_SIGN] = 50,        [ANY_OR_ALL] = 30,
};

#define ONE(value) { value, 1 }

/* An alternative is left out where the kernel lacks one of its features, or its device what it needs. */
static const struct alternative {
    uint32_t value;
    unsigned weight;
    enum feature feature, second_feature;
    uint64_t needs;
} distributions[DIST_COUNT][MOST_ALTERNATIVES] = {
    [DIST_DENSITY] = { ONE(60), ONE(80), ONE(100), ONE(120), ONE(140) },
    [DIST_LENGTH] = { ONE(14), ONE(28), ONE(48) },
    [DIST_DIMENSIONS] = { { 1, 5 }, ONE(2), ONE(3) },
    [DIST_GROUP_SIZE] = { ONE(1), ONE(2), ONE(3), ONE(4), ONE(5), ONE(7), ONE(8), ONE(9), ONE(12),
                          ONE(15), { 16, 2 }, ONE(17), ONE(24), ONE(31), ONE(32), ONE(33) },
    [DIST_LARGE_GROUP_SIZE] = { ONE(63), ONE(64), ONE(65), ONE(100), ONE(128), ONE(257) },
    [DIST_SIDE] = { ONE(1), { 2, 2 }, { 3, 2 }, ONE(4), ONE(5) },
    [DIST_OFFSET] = { { 0, 40 }, { 1, 4 }, ONE(65500), ONE(1 << 20), ONE(0x7fffffc0) },

    [DIST_STATEMENT] = {
        { STATEMENT_DECLARATION, 10 },                { STATEMENT_UPDATE, 16 },
        { STATEMENT_OUTPUT, 4 },                      { STATEMENT_COPY, 5 },
        { STATEMENT_REPOINTING, 4, WITH_POINTERS },   { STATEMENT_SHARED_WRITE, 5 },
        { STATEMENT_ATOMIC, 4, WITH_ATOMICS },        { STATEMENT_BARRIER, 12 },
        { STATEMENT_EXCHANGE, 8 },                    { STATEMENT_COLLECTIVE, 6, WITH_COLLECTIVES },
        { STATEMENT_COLLECTIVE, 3, WITH_SUB_GROUPS }, { STATEMENT_UNTAKEN_EXIT, 5, WITH_UNTAKEN_EXITS },
        { STATEMENT_EXIT, 5, WITH_EXITS },            { STATEMENT_ITEM_EXIT, 5, WITH_ITEM_EXITS },
        { STATEMENT_BRANCH, 9, WITH_BRANCHES },       { STATEMENT_ITEM_BRANCH, 9, WITH_ITEM_BRANCHES },
        { STATEMENT_SWITCH, 4, WITH_SWITCH },         { STATEMENT_LABELLED, 5, WITH_GOTO },
        { STATEMENT_LOOP, 12, WITH_LOOPS },           { STATEMENT_ITEM_LOOP, 6, WITH_ITEM_LOOPS },
        { STATEMENT_GUARDED_LOOP, 6, WITH_GUARDED_BARRIERS },
        { STATEMENT_SWEEP, 6, WITH_SWEEPS },          { STATEMENT_CALL, 6, WITH_CALLS } },
    [DIST_JUMP] = { { NODE_BREAK, 3 }, { NODE_CONTINUE, 3 }, { NODE_RETURN, 2 }, { NODE_GOTO, 5 } },
    [DIST_LOOP] = { { LOOP_UP, 3 }, ONE(LOOP_DOWN), ONE(LOOP_DOUBLING), ONE(LOOP_HALVING),
                    ONE(LOOP_WHILE), ONE(LOOP_DO), { LOOP_GOTO, 2, WITH_GOTO } },
    [DIST_BOUND] = { { FROM_CONSTANT, 3 }, { FROM_NUMBER, 8 }, { FROM_ARGUMENT, 4 }, { FROM_GROUP_SIZE, 15 } },
    [DIST_FENCE] = { { FENCE_LOCAL, 2 }, ONE(FENCE_GLOBAL) },
    [DIST_SHARED] = { ONE(OUTER_PASSED), ONE(OUTER_DECLARED), ONE(OUTER_BOARD), ONE(OUTER_FLAG), ONE(OUTER_TALLY) },
    [DIST_LINKAGE] = { { LINKAGE_PLAIN, 2 }, ONE(LINKAGE_NOT_INLINED), { LINKAGE_STATIC, 1, .needs = NEED(C12) } },
    [DIST_FORM] = { { FORM_SCALAR, 3 }, { FORM_ARRAY, 1, WITH_ARRAYS }, { FORM_VECTOR, 2, WITH_VECTORS },
                    { FORM_STRUCT, 1, WITH_STRUCTS }, { FORM_UNION, 1, WITH_UNIONS },
                    { FORM_POINTER, 1, WITH_POINTERS } },
    [DIST_TYPE] = { { U32, 4 }, { I32, 3, WITH_SIGNED }, { F32, 2, WITH_FLOATS },
                    { U8, 2, WITH_NARROW }, { I8, 2, WITH_NARROW, WITH_SIGNED },
                    { U16, 2, WITH_NARROW }, { I16, 2, WITH_NARROW, WITH_SIGNED },
                    { U64, 2, WITH_WIDE }, { I64, 2, WITH_WIDE, WITH_SIGNED } },
    [DIST_ID_TYPE] = { { U32, 2 }, ONE(I32), { U64, 2, WITH_WIDE } },
    [DIST_DECLARED_TYPE] = { ONE(U32), { U8, 1, WITH_NARROW }, { U16, 1, WITH_NARROW } },
    [DIST_PASSED_TYPE] = { { U32, 2 }, { U64, 1, WITH_WIDE } },
    [DIST_LAYOUT] = { { LAYOUT_RECORD, 2 }, { LAYOUT_BYTES, 1, WITH_NARROW }, { LAYOUT_WIDE, 1, WITH_WIDE } },
    [DIST_SPACE] = { { SPACE_PRIVATE, 2 }, ONE(SPACE_LOCAL), ONE(SPACE_GLOBAL) },
    [DIST_ELEMENTS] = { ONE(2), ONE(3), { 4, 2 }, ONE(8) },
    [DIST_SWEEP] = { ONE(8), ONE(16), ONE(19), ONE(32), ONE(37) },
    [DIST_LANES] = { { 1, 6 }, { 2, 3, WITH_VECTORS }, { 3, 3, WITH_VECTORS }, { 4, 3, WITH_VECTORS },
                     { 8, 1, WITH_VECTORS }, { 16, 1, WITH_VECTORS } },
    [DIST_UPDATE] = { { DO_SET, 2 }, { DO_ADD, 3 }, ONE(DO_SUBTRACT), { DO_XOR, 2 }, ONE(DO_MULTIPLY) },
    [DIST_ATOMIC] = { { DO_ADD, 3 }, ONE(DO_XOR), ONE(DO_OR), ONE(DO_AND), ONE(DO_MIN), ONE(DO_MAX) },
    [DIST_OPERATION] = { { DO_ADD, 3 }, ONE(DO_SUBTRACT), { DO_MULTIPLY, 2 }, { DO_XOR, 2 }, ONE(DO_OR),
                         ONE(DO_AND), ONE(DO_DIVIDE), ONE(DO_REMAINDER), ONE(DO_SHIFT_LEFT),
                         ONE(DO_SHIFT_RIGHT), ONE(DO_MIN), ONE(DO_MAX), ONE(DO_INVERT), ONE(DO_SET) },
    [DIST_SIGNED_OPERATION] = { ONE(DO_DIVIDE), ONE(DO_REMAINDER), ONE(DO_SHIFT_RIGHT), { DO_SET, 6 } },
    [DIST_COMPARISON] = { { DO_LESS, 2 }, ONE(DO_AT_LEAST), ONE(DO_GREATER), ONE(DO_EQUAL), ONE(DO_UNEQUAL) },
    [DIST_ORDER] = { { ATOMIC_RELAXED, 2 }, { ATOMIC_ACQ_REL, 1, .needs = NEED(ACQ_REL) },
                     { ATOMIC_SEQ_CST, 1, .needs = NEED(SEQ_CST) } },
    [DIST_LEAF] = { { FROM_SHARED, 6 }, { FROM_VARIABLE, 14 }, { FROM_TABLE, 4, WITH_TABLES },
                    { FROM_UNIFORM, 3 }, { FROM_INPUT, 2 }, { FROM_ID, 4 },
                    { FROM_ID_RANGE, 2, WITH_ID_RANGES } },
    [DIST_UNIFORM_LEAF] = { ONE(FROM_CONSTANT), { FROM_ID, 2 }, ONE(FROM_TABLE), { FROM_ARGUMENT, 2 },
                            { FROM_INPUT, 1, WITH_HIDDEN_UNIFORMITY }, { FROM_ZERO, 1, WITH_HIDDEN_UNIFORMITY } },
    [DIST_INDEX] = { { FROM_MIRROR, 4 }, { FROM_CONSTANT, 2 }, { FROM_VARIABLE, 3 }, { FROM_NEIGHBOUR, 3 } },
    [DIST_NUMBER] = { { FROM_NUMBER, 30 }, { FROM_TYPED, 4, WITH_BUILT_INS }, { FROM_TYPED, 1, WITH_CONVERSIONS },
                      { FROM_TYPED, 1, WITH_VECTORS }, { FROM_ECHO, 4, WITH_ACTIVE_ITEMS } },
    [DIST_CONDITION] = { { FROM_ID, 5 }, { FROM_ID_RANGE, 6, WITH_ID_RANGES }, { FROM_SIGNED, 2, WITH_SIGNED },
                         { FROM_NUMBER, 3 }, { FROM_CONSTANT, 6 } },
    [DIST_TYPED] = { { NODE_BINARY, 4 }, { NODE_BUILT_IN, 12, WITH_BUILT_INS }, { NODE_CONVERT, 6, WITH_CONVERSIONS },
                     { NODE_SWIZZLE, 2, WITH_VECTORS }, { NODE_UNARY, 2, WITH_VECTORS }, ONE(NODE_CHOICE) },
    [DIST_BUILT_IN] = { ONE(INTEGER_ABS), ONE(INTEGER_ABS_DIFF), ONE(INTEGER_ADD_SAT), ONE(INTEGER_SUB_SAT),
                        ONE(INTEGER_HADD), ONE(INTEGER_RHADD), ONE(INTEGER_CLAMP), ONE(INTEGER_CLZ),
                        ONE(INTEGER_CTZ), ONE(INTEGER_POPCOUNT), ONE(INTEGER_MUL_HI), ONE(INTEGER_MAD_HI),
                        ONE(INTEGER_MAD_SAT), ONE(INTEGER_MUL24), ONE(INTEGER_MAD24), ONE(INTEGER_ROTATE),
                        ONE(INTEGER_BITSELECT), ONE(INTEGER_SELECT), ONE(INTEGER_UPSAMPLE),
                        ONE(INTEGER_BIT_REVERSE), { BUILT_IN_SHUFFLE, 2 }, { BUILT_IN_SHUFFLE2, 2 } },
    [DIST_ECHO] = { ONE(ECHO_SHUFFLE), ONE(ECHO_SHUFFLE_XOR), ONE(ECHO_SHUFFLE_UP), ONE(ECHO_REDUCE),
                    ONE(ECHO_SCAN), ONE(ECHO_CLUSTER), ONE(ECHO_BALLOT), ONE(ECHO_INVERSE_BALLOT),
                    ONE(ECHO_BIT_COUNT), ONE(ECHO_VOTE) },
    [DIST_ITEM_ID] = { { ID_ITEM, 6 }, { ID_SLOT, 2 }, { ID_X, 2 }, ONE(ID_Y), ONE(ID_Z),
                       { ID_GLOBAL, 6, WITH_ID_RANGES } },
    [DIST_UNIFORM_ID] = { { ID_GROUP, 2 }, ONE(ID_GROUP_ITEMS), ONE(ID_WIDTH), { ID_OFFSET, 1, WITH_ID_RANGES },
                          { ID_GLOBAL_WIDTH, 1, WITH_ID_RANGES } },
    [DIST_CONSTANT] = { ONE(0), ONE(1), ONE(2), ONE(3), ONE(7), ONE(100), ONE(UINT32_MAX) },
    [DIST_OPERAND] = { ONE(1), ONE(2), ONE(3), ONE(5), ONE(8), ONE(31) },
    [DIST_ID_BOUND] = { { 0, 3 }, { 1, 3 }, { 2, 2 }, { 3, 2 }, ONE(4), ONE(7), ONE(8), ONE(15), ONE(16),
                        ONE(32), ONE(64), ONE(256), ONE(65535), ONE(65536), ONE(INT32_MAX) },
    [DIST_ID_SHIFT] = { ONE(1), ONE(3), ONE(4), ONE(8), ONE(15), ONE(16), ONE(31) },
};

/* What a kernel multiplies each weight by, and the ratio of each yes to its no. */
static const unsigned factors[] = { 1, 3, 3, 3, 3, 9 };
#define USUAL_FACTOR 3

/* clang-format on */

static unsigned draw_factor(struct random *random)
{
    return factors[random_upto(random, COUNT(factors) - 1)];
}

void odds_draw(struct odds *odds, struct random *random, uint64_t has)
{
    const unsigned density = usual_pick(random, DIST_DENSITY);

    for (enum feature f = 0; f < FEATURE_COUNT; f++)
        odds->features[f] =
            f == ALWAYS || (random_upto(random, 9999) < (uint64_t)features[f].share * density &&
                            !(features[f].needs & ~has));
    for (enum chance c = 0; c < CHANCE_COUNT; c++) {
        unsigned yes = percentages[c] * draw_factor(random);
        odds->percent[c] = 100 * yes / (yes + (100 - percentages[c]) * USUAL_FACTOR);
    }
    for (enum distribution m = 0; m < DIST_COUNT; m++) {
        for (size_t i = 0; i < MOST_ALTERNATIVES; i++) {
            const struct alternative *alternative = &distributions[m][i];
            uint64_t needs = m == DIST_BUILT_IN || m == DIST_ECHO
                                 ? built_ins[alternative->value].needs
                                 : alternative->needs;
            bool possible = alternative->weight && odds->features[alternative->feature] &&
                            odds->features[alternative->second_feature] && !(needs & ~has);

            odds->weights[m][i] = possible ? alternative->weight * draw_factor(random) : 0;
        }
    }
}

bool usual_chance(struct random *random, enum chance chance)
{
    return random_upto(random, 99) < percentages[chance];
}

static uint32_t pick_by(const unsigned *weights, struct random *random,
                        enum distribution distribution, uint32_t allowed)
{
    uint32_t chosen = NO_ALTERNATIVE;
    unsigned total = 0;

    for (size_t i = 0; i < MOST_ALTERNATIVES; i++) {
        const uint32_t value = distributions[distribution][i].value;

        if (weights[i] && (value >= 32 || (allowed >> value & 1)) &&
            random_upto(random, (total += weights[i]) - 1) < weights[i])
            chosen = value;
    }
    return chosen;
}

uint32_t usual_pick(struct random *random, enum distribution distribution)
{
    unsigned weights[MOST_ALTERNATIVES];

    for (size_t i = 0; i < MOST_ALTERNATIVES; i++)
        weights[i] = distributions[distribution][i].weight;
    return pick_by(weights, random, distribution, UINT32_MAX);
}

uint32_t odds_pick(const struct odds *odds, struct random *random, enum distribution distribution,
                   uint32_t allowed)
{
    return pick_by(odds->weights[distribution], random, distribution, allowed);
}
