#include "suite/generate/functions.h"

#define ECHO(name, need, expression)                                                               \
    {                                                                                              \
        name, NEED(SUB_GROUPS) | NEED(need), expression                                            \
    }
#define LANE "get_sub_group_local_id()"

const struct function_form built_ins[BUILT_IN_COUNT] = {
    [INTEGER_ABS] = { .name = "abs" },
    [INTEGER_ABS_DIFF] = { .name = "abs_diff" },
    [INTEGER_ADD_SAT] = { .name = "add_sat" },
    [INTEGER_SUB_SAT] = { .name = "sub_sat" },
    [INTEGER_HADD] = { .name = "hadd" },
    [INTEGER_RHADD] = { .name = "rhadd" },
    [INTEGER_CLAMP] = { .name = "clamp" },
    [INTEGER_CLZ] = { .name = "clz" },
    [INTEGER_CTZ] = { .name = "ctz", .needs = NEED(C20) },
    [INTEGER_POPCOUNT] = { .name = "popcount", .needs = NEED(C12) },
    [INTEGER_MUL_HI] = { .name = "mul_hi" },
    [INTEGER_MAD_HI] = { .name = "mad_hi" },
    [INTEGER_MAD_SAT] = { .name = "mad_sat" },
    [INTEGER_MUL24] = { .name = "mul24" },
    [INTEGER_MAD24] = { .name = "mad24" },
    [INTEGER_ROTATE] = { .name = "rotate" },
    [INTEGER_BITSELECT] = { .name = "bitselect" },
    [INTEGER_SELECT] = { .name = "select" },
    [INTEGER_UPSAMPLE] = { .name = "upsample" },
    [INTEGER_BIT_REVERSE] = { .name = "bit_reverse", .needs = NEED(BIT_OPERATIONS) },
    [BUILT_IN_ANY] = { .name = "any" },
    [BUILT_IN_ALL] = { .name = "all" },
    [BUILT_IN_SHUFFLE] = { .name = "shuffle" },
    [BUILT_IN_SHUFFLE2] = { .name = "shuffle2" },
#define REAL_FUNCTION(constant, its_name, monotone) [constant] = { .name = (its_name) },
#include "reference/interpreter/real_functions.h"
    [ECHO_SHUFFLE] = ECHO("sub_group_shuffle", SHUFFLE, "sub_group_shuffle($o, " LANE ")"),
    [ECHO_SHUFFLE_XOR] = ECHO("sub_group_shuffle_xor", SHUFFLE, "sub_group_shuffle_xor($o, 0)"),
    [ECHO_SHUFFLE_UP] =
        ECHO("sub_group_shuffle_up", SHUFFLE_RELATIVE, "sub_group_shuffle_up($o, 0)"),
    [ECHO_REDUCE] = ECHO("sub_group_non_uniform_reduce", NON_UNIFORM_ARITHMETIC,
                         "(sub_group_non_uniform_reduce_or($o) & $o)"),
    [ECHO_SCAN] = ECHO("sub_group_non_uniform_scan", NON_UNIFORM_ARITHMETIC,
                       "min(sub_group_non_uniform_scan_inclusive_max($o), $o)"),
    [ECHO_CLUSTER] =
        ECHO("sub_group_clustered_reduce", CLUSTERED, "sub_group_clustered_reduce_add($o, 1)"),
    [ECHO_BALLOT] =
        ECHO("sub_group_ballot_bit_extract", BALLOT,
             "(uint)!!sub_group_ballot_bit_extract(sub_group_ballot($o & 1), " LANE ")"),
    [ECHO_INVERSE_BALLOT] = ECHO("sub_group_inverse_ballot", BALLOT,
                                 "(uint)!!sub_group_inverse_ballot(sub_group_ballot($o & 1))"),
    [ECHO_BIT_COUNT] = ECHO("sub_group_ballot_bit_count", BALLOT,
                            "sub_group_ballot_bit_count((uint4)($o & 1, 0, 0, 0))"),
    [ECHO_VOTE] = ECHO("sub_group_non_uniform_any", NON_UNIFORM_VOTE,
                       "(!!sub_group_non_uniform_any($o & 1) & $o)"),
};
