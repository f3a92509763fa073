/* What collectives give to a team: a work-group or a sub-group. */
#ifndef REFERENCE_TEAM_H
#define REFERENCE_TEAM_H

#include "reference/value.h"

/* The team's lanes are the n elements from index `first`, in each input and in each row of `out`.
 */
struct team {
    enum type type;
    size_t first, n, row_length;
    uint32_t id, a;
    size_t largest; /* the size of a full sub-group */
    const void *in, *summands;
    const uint32_t *picks;
    void *out;
};

/* Each with the labels of its rows. */
/* clang-format off */
#define TEAM_REFERENCES(X)                                                                         \
    X(arithmetic, "reduce_add,scan_inclusive_add,scan_exclusive_add,reduce_min,"                   \
                  "scan_inclusive_min,scan_exclusive_min,reduce_max,scan_inclusive_max,"           \
                  "scan_exclusive_max")                                                            \
    X(broadcast, "from the last,from another")                                                     \
    X(vote, "all,any,all but the last,the last alone,all but the first,the first alone,"           \
            "all but one,one alone")                                                               \
    X(back_to_back, "result") X(in_loop, "result") X(loop_by_team, "result")                       \
    X(in_branch, "result") X(either_way, "result") X(unchanged, "result")                          \
    X(exchange, "result") X(exchange_by_team, "result")                                            \
    X(shuffles, "shuffle,shuffle_xor") X(shifts, "shuffle_up,shuffle_down") X(ballot, "x,y,z,w")   \
    X(ballot_queries, "bit_count,inclusive_scan,exclusive_scan,find_lsb,find_msb,inverse_ballot,"  \
                      "bit_extract,broadcast_first,non_uniform_broadcast")                         \
    X(count_of_first, "bit_count") X(vector_broadcast, "of 3 lanes,of 16 lanes")                   \
    X(masks, "eq,ge,gt,le,lt,bits of eq,bits of ge,bits of gt,bits of le,bits of lt")              \
    X(rotations, "rotate,clustered_rotate")                                                        \
    X(intel_shuffles, "shuffle,shuffle_xor,shuffle_down,shuffle_up")                               \
    X(active_ballot, "x,y,z,w") X(active_first, "broadcast_first")                                 \
    X(active_vote, "elect,all but one,one alone,equal but one,all equal")                          \
    X(active_arithmetic, FOLDS("add") "," FOLDS("mul") "," FOLDS("min") "," FOLDS("max"))          \
    X(active_bitwise, FOLDS("and") "," FOLDS("or") "," FOLDS("xor"))                               \
    X(active_logical, FOLDS("and") "," FOLDS("or") "," FOLDS("xor"))                               \
    X(clustered_arithmetic, "add of 1,add of 2,mul of 4,min of 4,max of 8")                        \
    X(clustered_bitwise, "and of 2,or of 4,xor of 8,logical_and of 2,logical_or of 4,"             \
                         "logical_xor of 4")
#define FOLDS(op) "reduce_" op ",scan_inclusive_" op ",scan_exclusive_" op
/* clang-format on */

#define AS_CONSTANT(name, labels) TEAM_##name,
enum team_reference { TEAM_REFERENCES(AS_CONSTANT) };
#undef AS_CONSTANT

/* Separated by commas. */
const char *team_labels(enum team_reference which);
size_t team_rows(enum team_reference which);
void ref_team(enum team_reference which, const struct team *t);

#endif
