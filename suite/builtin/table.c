#include "suite/builtin/table.h"

#define BIT(n) (1U << (n))
#define INTS (BIT(I32) | BIT(U32))
#define LONGS (BIT(I64) | BIT(U64))
#define CHARS (BIT(I8) | BIT(U8))
#define SHORTS (BIT(I16) | BIT(U16))
#define INTEGERS (CHARS | SHORTS | INTS | LONGS)
#define SIGNED (BIT(I8) | BIT(I16) | BIT(I32) | BIT(I64))
#define FLOATS (BIT(F16) | BIT(F32) | BIT(F64))
#define NUMBERS (INTEGERS | FLOATS)
#define ATOMICS (INTS | LONGS | BIT(F32) | BIT(F64))

#define SCALAR BIT(1)
#define POWERS (BIT(2) | BIT(4) | BIT(8) | BIT(16))
#define VECTORS (POWERS | BIT(3))
#define WIDTHS (SCALAR | VECTORS)

/* clang-format off */
#define OF_INTEGERS .spec = "OpenCL C 3.0, Integer Functions", .sampled = 1
#define INTEGER(name, signature, types, function, ...)                                             \
    { name, signature, types, WIDTHS, ref_each_integer, INTEGER_##function, __VA_ARGS__, OF_INTEGERS }
#define EXTREME(name, op)                                                                          \
    { name, "g:gg", INTEGERS, WIDTHS, ref_each_combined, op, SOME_EQUAL, OF_INTEGERS },            \
    { name, "g:gs", INTEGERS, VECTORS, ref_each_combined, op, SOME_EQUAL, OF_INTEGERS, .detail = "scalar" }
#define OF_BITS .spec = "OpenCL C 3.0, Extended Bit Operations", .needs = "bit-operations", .sampled = 2
#define OF_RELATIONS .spec = "OpenCL C 3.0, Relational Functions", .sampled = 1
#define OF_SHUFFLES .spec = "OpenCL C 3.0, Miscellaneous Vector Functions", .sampled = 3

/* ---- Memory ---- */

#define OF_VECTORS .spec = "OpenCL C 3.0, Vector Data Load and Store Functions", .sampled = 3
#define OF_COPIES .spec = "OpenCL C 3.0, Async Copies"
#define WRITABLE (BIT(GLOBAL) | BIT(LOCAL) | BIT(PRIVATE) | BIT(GENERIC))
/* An item's cell is the same for all widths of a test, so that it is never another item's. */
#define LOAD "CELL_$s($T, (2 * $N + 1)); for (uint l = 0; l < $n; l++) "                           \
             "cell[1 + i % 2 * $n + l] = $X[1 + $n * i + l]; $o = $f$n(i % 2, cell + 1);"
#define STORE "CELL_$s($T, (2 * $N + 2)); cell[$n] = cell[2 * $n + 1] = 7; "                       \
              "$f$n($x, count > 0, cell + 1); "                                                    \
              "for (uint l = 0; l < $n + 2; l++) $O[($n + 2) * i + l] = cell[$n + l];"
#define COPY_BEGINS "local $G *near = (local $G *)tile; size_t own = get_local_id(0), "            \
                    "n = get_local_size(0), first = i - own; event_t e; "
#define COPY_ENDS " barrier(CLK_LOCAL_MEM_FENCE);"
#define TO_LOCAL(arguments) COPY_BEGINS "e = $f(" arguments ", 0); wait_group_events(1, &e); "     \
                            "$o = near[own];" COPY_ENDS
#define TO_GLOBAL(arguments) COPY_BEGINS "near[own] = $x; barrier(CLK_LOCAL_MEM_FENCE); "          \
                             "e = $f(" arguments ", 0); wait_group_events(1, &e);" COPY_ENDS
#define COPY(name, detail_, statement_, ...)                                                       \
    { name, "g:g", NUMBERS, WIDTHS, ref_same, OF_COPIES, .sampled = 11, .statement = statement_,   \
      .detail = detail_, .spread = { __VA_ARGS__ }, .form = FORM_COPY }

/* ---- Atomics ---- */

#define OF_ATOMICS(has_orders_)                                                                    \
    .spec = "OpenCL C 3.0, Atomic Functions", .needs = "c20", .sampled = 7,                        \
    .spaces = BIT(GLOBAL) | BIT(LOCAL) | BIT(SHARED), .has_orders = has_orders_
#define ATOMIC_CELL "CELL_$s(atomic_$T, 2); atomic_init(cell, $x); "
#define NOW "atomic_load_explicit(cell, RELAXED, IN_GROUP)"
#define FETCH(name, types, op)                                                                     \
    { "atomic_" name, "2:gg", types, SCALAR, ref_fetch, op, SOME_EQUAL, OF_ATOMICS(true),          \
      .statement = ATOMIC_CELL "$O[2 * i] = $f(cell, $y$e); $O[2 * i + 1] = " NOW ";" }
#define EXCHANGE(name, again)                                                                      \
    { "atomic_compare_exchange_" name, "3:ggg", ATOMICS, SCALAR, ref_compare_exchange,             \
      .rule = SOME_EQUAL, OF_ATOMICS(true), .has_expected = true,                                  \
      .statement = ATOMIC_CELL "EXPECTED_$S($T); *expected = $y; "                                 \
                   "$O[3 * i] = $f(cell, expected, $z$E)" again "; "                               \
                   "$O[3 * i + 1] = " NOW "; $O[3 * i + 2] = *expected;" }
/* A weak one may fail for no reason. */
#define OR_STRONG " || (*expected == $y && atomic_compare_exchange_strong_explicit(cell, expected, " \
                  "$z, RELAXED, RELAXED, IN_GROUP))"
#define FLAG(name, clear, set)                                                                     \
    { "atomic_flag_" name, "3:g", BIT(I32), SCALAR, ref_flag, OF_ATOMICS(true),                    \
      .statement = "CELL_$s(atomic_flag, 2); " clear "; $O[3 * i] = " set "; $O[3 * i + 1] = " set "; " \
                   clear "; $O[3 * i + 2] = " set ";" }

/* ---- Work-groups and sub-groups ---- */

#define TEAM(form_, name, signature, types, widths, across_, needs_, ...)                          \
    { name, signature, types, widths, .needs = needs_, .sampled = 11, .form = FORM_##form_,        \
      .across = ACROSS_##across_, __VA_ARGS__ }
#define OF_WORK_GROUP .spec = "OpenCL C 3.0, Work-group Collective Functions"
#define OF_SUB_GROUP .spec = "OpenCL C 3.0, Sub-Group Functions"
#define SUB(...) TEAM(SUB_GROUP, __VA_ARGS__, OF_SUB_GROUP)
#define INTEL(...) TEAM(SUB_GROUP, __VA_ARGS__, .spec = "OpenCL extension cl_intel_subgroups")
#define GROUP(...) TEAM(WORK_GROUP, __VA_ARGS__, OF_WORK_GROUP)
#define FOLDS(ROW, prefix, suffix, op, types, needs, ...)                                          \
    ROW(prefix "reduce_" suffix, "g:g", types, SCALAR, REDUCE, needs, .operation = op, __VA_ARGS__), \
    ROW(prefix "scan_inclusive_" suffix, "g:g", types, SCALAR, INCLUSIVE, needs, .operation = op, __VA_ARGS__), \
    ROW(prefix "scan_exclusive_" suffix, "g:g", types, SCALAR, EXCLUSIVE, needs, .operation = op, __VA_ARGS__)
#define ARITHMETIC(ROW, prefix, types, needs)                                                      \
    FOLDS(ROW, prefix, "add", OP_ADD, types, needs, .rule = FOLDED),                               \
    FOLDS(ROW, prefix, "min", OP_MIN, types, needs, .rule = FOLDED),                               \
    FOLDS(ROW, prefix, "max", OP_MAX, types, needs, .rule = FOLDED)
/* A cluster may not be larger than the sub-group. */
#define NON_UNIFORM(suffix, op, types)                                                             \
    FOLDS(SUB, "sub_group_non_uniform_", suffix, op, types, "non-uniform-arithmetic", .rule = FOLDED), \
    SUB("sub_group_clustered_reduce_" suffix, "g:g", types, SCALAR, CLUSTER, "clustered",          \
        .operation = op, .rule = FOLDED, .statement = "if (full >= 4) $o = $f($x, 4);")
#define LOGICAL(suffix, op)                                                                        \
    FOLDS(SUB, "sub_group_non_uniform_", "logical_" suffix, op, BIT(I32), "non-uniform-arithmetic", \
          .rule = FOLDED, .is_logical = true, .statement = "$o = $f($x) != 0;"),                   \
    SUB("sub_group_clustered_reduce_logical_" suffix, "g:g", BIT(I32), SCALAR, CLUSTER, "clustered", \
        .operation = op, .rule = FOLDED, .is_logical = true,                                       \
        .statement = "if (full >= 4) $o = $f($x, 4) != 0;")
#define MOVE(name, across, needs, arguments)                                                       \
    SUB("sub_group_" name, "g:g", NUMBERS, SCALAR, across, needs, .statement = "$o = $f(" arguments ");")
#define BROADCAST .statement = "$o = $f($x, chosen % members);"
#define BALLOT(name, across, arguments, ending)                                                    \
    SUB("sub_group_" name, "U:b", BIT(U32), BIT(4), across, "ballot",                              \
        .statement = "$o = $f(((global uint4 *)$X)[i - get_local_id(0)]" arguments ")" ending ";")
#define INTEL_SHUFFLES(types, widths, needs)                                                       \
    INTEL("intel_sub_group_shuffle", "g:g", types, widths, ANY, needs, .statement = "$o = $f($x, PICKED);"), \
    INTEL("intel_sub_group_shuffle_xor", "g:g", types, widths, ANY, needs,                         \
          .statement = "$o = $f($x, PICKED ^ lane);"),                                             \
    INTEL("intel_sub_group_shuffle_down", "g:gg", types, widths, ANY_OR_NEXT, needs,               \
          .statement = "$o = $f($x, $y, PICKED + full * (PICKED < lane) - lane);"),                \
    INTEL("intel_sub_group_shuffle_up", "g:gg", types, widths, ANY_OR_PREVIOUS, needs,             \
          .statement = "$o = $f($y, $x, lane + full * (PICKED > lane) - PICKED);")
#define INTEL_SMALL(types, widths, needs)                                                          \
    INTEL_SHUFFLES(types, widths, needs), ARITHMETIC(INTEL, "intel_sub_group_", types, needs),     \
    INTEL("intel_sub_group_broadcast", "g:g", types, SCALAR, UNIFORM, needs, BROADCAST)
#define USUAL (INTS | LONGS | FLOATS)

const struct builtin builtins[] = {
    INTEGER("abs", "u:g", INTEGERS, ABS, ANY_OPERANDS),
    INTEGER("abs_diff", "u:gg", INTEGERS, ABS_DIFF, SOME_EQUAL),
    INTEGER("add_sat", "g:gg", INTEGERS, ADD_SAT, SOME_EQUAL),
    INTEGER("sub_sat", "g:gg", INTEGERS, SUB_SAT, SOME_EQUAL),
    INTEGER("hadd", "g:gg", INTEGERS, HADD, SOME_EQUAL),
    INTEGER("rhadd", "g:gg", INTEGERS, RHADD, SOME_EQUAL),
    INTEGER("clamp", "g:ggg", INTEGERS, CLAMP, ORDERED_BOUNDS),
    { "clamp", "g:gss", INTEGERS, VECTORS, ref_each_integer, INTEGER_CLAMP, ORDERED_BOUNDS, OF_INTEGERS,
      .detail = "scalar" },
    INTEGER("clz", "g:g", INTEGERS, CLZ, ANY_OPERANDS),
    INTEGER("ctz", "g:g", INTEGERS, CTZ, ANY_OPERANDS, .needs = "c20"),
    INTEGER("popcount", "g:g", INTEGERS, POPCOUNT, ANY_OPERANDS, .needs = "c12"),
    INTEGER("mul_hi", "g:gg", INTEGERS, MUL_HI, SOME_EQUAL),
    INTEGER("mad_hi", "g:ggg", INTEGERS, MAD_HI, SMALL_ADDEND),
    INTEGER("mad_sat", "g:ggg", INTEGERS, MAD_SAT, SOME_EQUAL),
    INTEGER("mul24", "g:gg", INTS, MUL24, OF_24_BITS),
    INTEGER("mad24", "g:ggg", INTS, MAD24, OF_24_BITS),
    INTEGER("rotate", "g:gg", INTEGERS, ROTATE, ANY_OPERANDS),
    INTEGER("upsample", "w:gu", CHARS | SHORTS | INTS, UPSAMPLE, ANY_OPERANDS),
    EXTREME("min", OP_MIN),
    EXTREME("max", OP_MAX),

    { "bit_reverse", "g:g", INTEGERS, WIDTHS, ref_each_integer, INTEGER_BIT_REVERSE, OF_BITS },
    { "bitfield_insert", "g:ggUU", INTEGERS, WIDTHS, ref_insert, .rule = FIELD_WITHIN, OF_BITS },
    { "bitfield_extract_signed", "i:gUU", INTEGERS, WIDTHS, ref_extract_signed, .rule = FIELD_WITHIN, OF_BITS },
    { "bitfield_extract_unsigned", "u:gUU", INTEGERS, WIDTHS, ref_extract_unsigned, .rule = FIELD_WITHIN, OF_BITS },

    { "any", "I:g", SIGNED, WIDTHS, ref_any, .rule = ALIKE_SIGNS, OF_RELATIONS },
    { "all", "I:g", SIGNED, WIDTHS, ref_all, .rule = ALIKE_SIGNS, OF_RELATIONS },
    { "bitselect", "g:ggg", INTEGERS, WIDTHS, ref_each_integer, INTEGER_BITSELECT, OF_RELATIONS },
    { "select", "g:ggi", NUMBERS, WIDTHS, ref_each_integer, INTEGER_SELECT, OF_RELATIONS, .detail = "signed" },
    { "select", "g:ggu", NUMBERS, WIDTHS, ref_each_integer, INTEGER_SELECT, OF_RELATIONS, .detail = "unsigned" },
    { "shuffle", "r:gm", NUMBERS, POWERS, ref_shuffle, OF_SHUFFLES },
    { "shuffle2", "r:ggm", NUMBERS, POWERS, ref_shuffle2, OF_SHUFFLES },

    { "vload", "g:g", NUMBERS, VECTORS, ref_same, OF_VECTORS, .statement = LOAD, .spaces = WRITABLE, .is_flat = true },
    { "vload", "g:g", NUMBERS, VECTORS, ref_same, OF_VECTORS, .spaces = BIT(CONSTANT), .is_flat = true,
      .statement = "$o = $f$n(i, (constant $T *)(table + $b * stride) + 1);" },
    { "vstore", "+:g", NUMBERS, VECTORS, ref_stored, OF_VECTORS, .statement = STORE, .spaces = WRITABLE },
    { "prefetch", "g:g", NUMBERS, WIDTHS, ref_same, OF_COPIES, .sampled = 11,
      .statement = "$f((global const $G *)$X + i, 1); $o = $x;" },
    COPY("async_work_group_copy", "to-local", TO_LOCAL("near, (global $G *)$X + first, n"), 1, 1),
    COPY("async_work_group_copy", "to-global", TO_GLOBAL("(global $G *)$O + first, near, n"), 1, 1),
    COPY("async_work_group_strided_copy", "to-local", TO_LOCAL("near, (global $G *)$X + 3 * first, n, 3"), 3, 1),
    COPY("async_work_group_strided_copy", "to-global", TO_GLOBAL("(global $G *)$O + 3 * first, near, n, 3"), 1, 3),
    { "get_fence", "I:g", BIT(I32), SCALAR, ref_one, .spec = "OpenCL C 3.0, Address Space Qualifier Functions",
      .sampled = 1, .spaces = BIT(GENERIC),
      .statement = "CELL_$s(int, 1); $o = !(($f(cell) | $f((const int *)cell)) & "
                   "~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE));" },

    { "atomic_init", "g:g", ATOMICS, SCALAR, ref_same, OF_ATOMICS(false), .statement = ATOMIC_CELL "$o = " NOW ";" },
    { "atomic_load", "g:g", ATOMICS, SCALAR, ref_same, OF_ATOMICS(true), .statement = ATOMIC_CELL "$o = $f(cell$e);" },
    { "atomic_store", "g:gg", ATOMICS, SCALAR, ref_each_combined, OP_REPLACE, OF_ATOMICS(true),
      .statement = ATOMIC_CELL "$f(cell, $y$e); $o = " NOW ";" },
    FETCH("exchange", ATOMICS, OP_REPLACE),
    FETCH("fetch_add", INTS | LONGS, OP_ADD),
    FETCH("fetch_sub", INTS | LONGS, OP_SUB),
    FETCH("fetch_or", INTS | LONGS, OP_OR),
    FETCH("fetch_xor", INTS | LONGS, OP_XOR),
    FETCH("fetch_and", INTS | LONGS, OP_AND),
    FETCH("fetch_min", INTS | LONGS, OP_MIN),
    FETCH("fetch_max", INTS | LONGS, OP_MAX),
    EXCHANGE("strong", ""),
    EXCHANGE("weak", OR_STRONG),
    FLAG("test_and_set", "atomic_flag_clear_explicit(cell, RELAXED, IN_GROUP)", "$f(cell$e)"),
    FLAG("clear", "$f(cell$e)", "atomic_flag_test_and_set_explicit(cell, RELAXED, IN_GROUP)"),

    ARITHMETIC(GROUP, "work_group_", USUAL, "collectives"),
    GROUP("work_group_broadcast", "g:g", USUAL, SCALAR, UNIFORM, "collectives", BROADCAST, .detail = "1d"),
    GROUP("work_group_broadcast", "g:g", USUAL, SCALAR, UNIFORM, "collectives", .detail = "2d",
          .statement = "$o = $f($x, chosen % members, 0);"),
    GROUP("work_group_broadcast", "g:g", USUAL, SCALAR, UNIFORM, "collectives", .detail = "3d",
          .statement = "$o = $f($x, chosen % members, 0, 0);"),

    ARITHMETIC(SUB, "sub_group_", USUAL, "sub-groups"),
    ARITHMETIC(SUB, "sub_group_", CHARS | SHORTS, "sub-group-types"),
    SUB("sub_group_broadcast", "g:g", USUAL, SCALAR, UNIFORM, "sub-groups", BROADCAST),
    SUB("sub_group_broadcast", "g:g", USUAL, VECTORS, UNIFORM, "sub-group-types", BROADCAST),
    SUB("sub_group_broadcast", "g:g", CHARS | SHORTS, WIDTHS, UNIFORM, "sub-group-types", BROADCAST),
    SUB("sub_group_non_uniform_broadcast", "g:g", NUMBERS, WIDTHS, UNIFORM, "ballot", BROADCAST),
    MOVE("broadcast_first", FIRST, "ballot", "$x"),
    MOVE("shuffle", ANY, "shuffle", "$x, PICKED"),
    MOVE("shuffle_xor", ANY, "shuffle", "$x, PICKED ^ lane"),
    MOVE("shuffle_up", BELOW, "shuffle-relative", "$x, lane - picks[i] % (lane + 1)"),
    MOVE("shuffle_down", ABOVE, "shuffle-relative", "$x, picks[i] % (members - lane)"),
    MOVE("rotate", ROTATED, "rotate", "$x, (int)(chosen % full)"),
    SUB("sub_group_clustered_rotate", "g:g", NUMBERS, SCALAR, ROTATED_IN_CLUSTER, "rotate",
        .statement = "if (full >= 4) $o = $f($x, (int)(chosen % 4), 4u);"),
    SUB("sub_group_non_uniform_all_equal", "I:g", NUMBERS, SCALAR, ALL_EQUAL, "non-uniform-vote",
        .rule = MOSTLY_EQUAL, .statement = "$o = $f($x) != 0;"),
    NON_UNIFORM("add", OP_ADD, NUMBERS),
    NON_UNIFORM("mul", OP_MUL, NUMBERS),
    NON_UNIFORM("min", OP_MIN, NUMBERS),
    NON_UNIFORM("max", OP_MAX, NUMBERS),
    NON_UNIFORM("and", OP_AND, INTEGERS),
    NON_UNIFORM("or", OP_OR, INTEGERS),
    NON_UNIFORM("xor", OP_XOR, INTEGERS),
    LOGICAL("and", OP_AND),
    LOGICAL("or", OP_OR),
    LOGICAL("xor", OP_XOR),
    BALLOT("inverse_ballot", OWN_BIT, "", " != 0"),
    BALLOT("ballot_bit_extract", PICKED_BIT, ", PICKED", " != 0"),
    BALLOT("ballot_bit_count", BIT_COUNT, "", ""),
    BALLOT("ballot_inclusive_scan", BITS_UP_TO, "", ""),
    BALLOT("ballot_exclusive_scan", BITS_BELOW, "", ""),
    BALLOT("ballot_find_lsb", LOWEST_BIT, "", ""),
    BALLOT("ballot_find_msb", HIGHEST_BIT, "", ""),
    INTEL_SHUFFLES(INTS | BIT(F32), WIDTHS, "intel-sub-groups"),
    INTEL_SHUFFLES(LONGS | BIT(F16) | BIT(F64), SCALAR, "intel-sub-groups"),
    INTEL_SMALL(SHORTS, WIDTHS, "intel-short"),
    INTEL_SMALL(CHARS, SCALAR | POWERS, "intel-char"),
};
/* clang-format on */

const size_t builtin_count = COUNT(builtins);
