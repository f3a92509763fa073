#include "suite/generate/functions.h"

#define ECHO(name, need, expression)                                                               \
    {                                                                                              \
        name, NEED(SUB_GROUPS) | NEED(need), expression                                            \
    }
#define LANE "get_sub_group_local_id()"

const struct function_form built_ins[BUILT_IN_COUNT] = {
    [INTEGER_ABS] = { "abs" },
    [INTEGER_ABS_DIFF] = { "abs_diff" },
    [INTEGER_ADD_SAT] = { "add_sat" },
    [INTEGER_SUB_SAT] = { "sub_sat" },
    [INTEGER_HADD] = { "hadd" },
    [INTEGER_RHADD] = { "rhadd" },
    [INTEGER_CLAMP] = { "clamp" },
    [INTEGER_CLZ] = { "clz" },
    [INTEGER_CTZ] = { "ctz", NEED(C20) },
    [INTEGER_POPCOUNT] = { "popcount", NEED(C12) },
    [INTEGER_MUL_HI] = { "mul_hi" },
    [INTEGER_MAD_HI] = { "mad_hi" },
    [INTEGER_MAD_SAT] = { "mad_sat" },
    [INTEGER_MUL24] = { "mul24" },
    [INTEGER_MAD24] = { "mad24" },
    [INTEGER_ROTATE] = { "rotate" },
    [INTEGER_BITSELECT] = { "bitselect" },
    [INTEGER_SELECT] = { "select" },
    [INTEGER_UPSAMPLE] = { "upsample" },
    [INTEGER_BIT_REVERSE] = { "bit_reverse", NEED(BIT_OPERATIONS) },
    [BUILT_IN_ANY] = { "any" },
    [BUILT_IN_ALL] = { "all" },
    [BUILT_IN_SHUFFLE] = { "shuffle" },
    [BUILT_IN_SHUFFLE2] = { "shuffle2" },
    [ECHO_SHUFFLE] = ECHO("sub_group_shuffle", SHUFFLE, "sub_group_shuffle(@, " LANE ")"),
    [ECHO_SHUFFLE_XOR] = ECHO("sub_group_shuffle_xor", SHUFFLE, "sub_group_shuffle_xor(@, 0)"),
    [ECHO_SHUFFLE_UP] =
        ECHO("sub_group_shuffle_up", SHUFFLE_RELATIVE, "sub_group_shuffle_up(@, 0)"),
    [ECHO_REDUCE] = ECHO("sub_group_non_uniform_reduce", NON_UNIFORM_ARITHMETIC,
                         "(sub_group_non_uniform_reduce_or(@) & @)"),
    [ECHO_SCAN] = ECHO("sub_group_non_uniform_scan", NON_UNIFORM_ARITHMETIC,
                       "min(sub_group_non_uniform_scan_inclusive_max(@), @)"),
    [ECHO_CLUSTER] =
        ECHO("sub_group_clustered_reduce", CLUSTERED, "sub_group_clustered_reduce_add(@, 1)"),
    [ECHO_BALLOT] = ECHO("sub_group_ballot_bit_extract", BALLOT,
                         "(uint)!!sub_group_ballot_bit_extract(sub_group_ballot(@ & 1), " LANE ")"),
    [ECHO_INVERSE_BALLOT] = ECHO("sub_group_inverse_ballot", BALLOT,
                                 "(uint)!!sub_group_inverse_ballot(sub_group_ballot(@ & 1))"),
    [ECHO_BIT_COUNT] = ECHO("sub_group_ballot_bit_count", BALLOT,
                            "sub_group_ballot_bit_count((uint4)(@ & 1, 0, 0, 0))"),
    [ECHO_VOTE] = ECHO("sub_group_non_uniform_any", NON_UNIFORM_VOTE,
                       "(!!sub_group_non_uniform_any(@ & 1) & @)"),
};
