/* launch/integer and launch/idiom: exact arithmetic at the edges of each type. */
#include "reference/idioms.h"
#include "suite/tests/edges.h"

struct parameters {
    integer_reference *reference;
    const char *labels;
    enum type type;
    size_t lanes;
};

static void computes(struct trial *t)
{
    const struct parameters *p = t->test->parameters;
    size_t n = p->lanes * t->shape.items, rows = 1, start = draw(t, "first edge", 0, 728);
    const void *x = input_with_edges(t, "x", p->type, n, 0, start),
               *y = input_with_edges(t, "y", p->type, n, 1, start),
               *z = input_with_edges(t, "z", p->type, n, 2, start);
    void *out = output_table(t, "out", p->type, n, p->labels);
    uint64_t results[MOST_INTEGER_RESULTS];

    for (const char *c = p->labels; *c; c++)
        rows += *c == ',';
    for (size_t i = 0; i < n; i++) {
        p->reference((struct operands){ p->type, value_load(p->type, x, i),
                                        value_load(p->type, y, i), value_load(p->type, z, i),
                                        p->lanes > 1, i / p->lanes },
                     results);
        for (size_t row = 0; row < rows; row++)
            value_store(p->type, out, row * n + i, results[row]);
    }
}

#define ROW(name_, file, flags_, entry_, spec_, needs_, ...)                                       \
    {                                                                                              \
        .name = name_, .kernel = file, .entry = entry_, .body = computes, .spec = spec_,           \
        .needs = NEED(C12) | (needs_), .flags = flags_, WITH(__VA_ARGS__), ENOUGH_FOR_EDGES        \
    }
#define INTEGERS(name, entry, reference, labels, type, lanes, needs)                               \
    ROW(name, "launch/integers.cl", TEST_HARMLESS, entry, "OpenCL C 3.0, Integer Functions",       \
        needs, reference, labels, type, lanes)
#define BUILT_INS(name, entry, type, lanes, needs)                                                 \
    INTEGERS(name, entry, ref_built_ins, BUILT_IN_LABELS, type, lanes, needs)
#define IDIOMS(name, entry, reference, labels, type, needs)                                        \
    ROW(name, "launch/idioms.cl", 0, entry, "OpenCL C 3.0, Operators", needs, reference, labels,   \
        type, 1)

static const struct test tests[] = {
    BUILT_INS("launch/integer/scalar/i8", "scalar_i8", I8, 1, 0),
    BUILT_INS("launch/integer/scalar/u8", "scalar_u8", U8, 1, 0),
    BUILT_INS("launch/integer/scalar/i16", "scalar_i16", I16, 1, 0),
    BUILT_INS("launch/integer/scalar/u16", "scalar_u16", U16, 1, 0),
    BUILT_INS("launch/integer/scalar/i32", "scalar_i32", I32, 1, 0),
    BUILT_INS("launch/integer/scalar/u32", "scalar_u32", U32, 1, 0),
    BUILT_INS("launch/integer/scalar/i64", "scalar_i64", I64, 1, NEED(INT64)),
    BUILT_INS("launch/integer/scalar/u64", "scalar_u64", U64, 1, NEED(INT64)),
    BUILT_INS("launch/integer/vector/i8x16", "vector_i8", I8, 16, 0),
    BUILT_INS("launch/integer/vector/u8x3", "vector_u8", U8, 3, 0),
    BUILT_INS("launch/integer/vector/i16x3", "vector_i16", I16, 3, 0),
    BUILT_INS("launch/integer/vector/u16x8", "vector_u16", U16, 8, 0),
    BUILT_INS("launch/integer/vector/i32x4", "vector_i32", I32, 4, 0),
    BUILT_INS("launch/integer/vector/u32x3", "vector_u32", U32, 3, 0),
    BUILT_INS("launch/integer/vector/i64x3", "vector_i64", I64, 3, NEED(INT64)),
    BUILT_INS("launch/integer/vector/u64x2", "vector_u64", U64, 2, NEED(INT64)),
    INTEGERS("launch/integer/mad-sat/i8", "mad_sat_i8", ref_mad_sat, MAD_SAT_LABELS, I8, 1, 0),
    INTEGERS("launch/integer/mad-sat/u8x4", "mad_sat_u8", ref_mad_sat, MAD_SAT_LABELS, U8, 4, 0),
    INTEGERS("launch/integer/mad-sat/i16x2", "mad_sat_i16", ref_mad_sat, MAD_SAT_LABELS, I16, 2, 0),
    INTEGERS("launch/integer/mad-sat/u16", "mad_sat_u16", ref_mad_sat, MAD_SAT_LABELS, U16, 1, 0),
    INTEGERS("launch/integer/mad-sat/i32x4", "mad_sat_i32", ref_mad_sat, MAD_SAT_LABELS, I32, 4, 0),
    INTEGERS("launch/integer/mad-sat/u32", "mad_sat_u32", ref_mad_sat, MAD_SAT_LABELS, U32, 1, 0),
    INTEGERS("launch/integer/mad-sat/i64", "mad_sat_i64", ref_mad_sat, MAD_SAT_LABELS, I64, 1,
             NEED(INT64)),
    INTEGERS("launch/integer/mad-sat/u64", "mad_sat_u64", ref_mad_sat, MAD_SAT_LABELS, U64, 1,
             NEED(INT64)),
    /* In groups of one item, a compiler cannot make vectors of the items. */
    { .name = "launch/integer/mad-sat/lone-items",
      .kernel = "launch/integers.cl",
      .entry = "mad_sat_u32",
      .body = computes,
      .spec = "OpenCL C 3.0, Integer Functions",
      .needs = NEED(C12),
      .flags = TEST_HARMLESS,
      WITH(ref_mad_sat, MAD_SAT_LABELS, U32, 1),
      .min_items = 1,
      .max_items = 1,
      .sizes = 1 },
    INTEGERS("launch/integer/literals/i8", "literals_i8", ref_literals, LITERAL_LABELS, I8, 1, 0),
    INTEGERS("launch/integer/literals/i32", "literals_i32", ref_literals, LITERAL_LABELS, I32, 1,
             0),
    INTEGERS("launch/integer/literals/u32", "literals_u32", ref_literals, LITERAL_LABELS, U32, 1,
             0),
    INTEGERS("launch/integer/literals/i64", "literals_i64", ref_literals, LITERAL_LABELS, I64, 1,
             NEED(INT64)),
    INTEGERS("launch/integer/literal-lowest/i32", "lowest_i32", ref_of_lowest, LOWEST_LABELS, I32,
             1, 0),
    INTEGERS("launch/integer/literal-lowest/i64", "lowest_i64", ref_of_lowest, LOWEST_LABELS, I64,
             1, NEED(INT64)),
    INTEGERS("launch/integer/literal-masks", "literal_masks", ref_literal_masks, SHUFFLE_LABELS,
             U32, 1, 0),
    INTEGERS("launch/integer/of-words", "of_words", ref_of_words, WORD_LABELS, U32, 1, 0),
    INTEGERS("launch/integer/ctz/i8x3", "ctz_i8", ref_ctz, CTZ_LABELS, I8, 3, NEED(C20)),
    INTEGERS("launch/integer/ctz/u32", "ctz_u32", ref_ctz, CTZ_LABELS, U32, 1, NEED(C20)),
    INTEGERS("launch/integer/ctz/u64x2", "ctz_u64", ref_ctz, CTZ_LABELS, U64, 2,
             NEED(C20) | NEED(INT64)),
    INTEGERS("launch/integer/bit-fields/u8x4", "fields_u8", ref_bit_fields, FIELD_LABELS, U8, 4,
             NEED(BIT_OPERATIONS)),
    INTEGERS("launch/integer/bit-fields/i16x3", "fields_i16", ref_bit_fields, FIELD_LABELS, I16, 3,
             NEED(BIT_OPERATIONS)),
    INTEGERS("launch/integer/bit-fields/i32", "fields_i32", ref_bit_fields, FIELD_LABELS, I32, 1,
             NEED(BIT_OPERATIONS)),
    INTEGERS("launch/integer/bit-fields/u64", "fields_u64", ref_bit_fields, FIELD_LABELS, U64, 1,
             NEED(BIT_OPERATIONS) | NEED(INT64)),
    INTEGERS("launch/integer/dot/packed", "dot_products", ref_dot_products, DOT_LABELS, U32, 1,
             NEED(DOT_PRODUCT)),
    INTEGERS("launch/integer/dot/vectors", "dot_products_of_vectors", ref_dot_products, DOT_LABELS,
             U32, 1, NEED(DOT_PRODUCT) | NEED(DOT_PRODUCT_VECTORS)),
    IDIOMS("launch/idiom/rotations", "rotations", ref_rotations, ROTATION_LABELS, U32, 0),
    IDIOMS("launch/idiom/reversals", "reversals", ref_reversals, REVERSAL_LABELS, U32, 0),
    IDIOMS("launch/idiom/saturations", "saturations", ref_saturations, SATURATION_LABELS, U32, 0),
    IDIOMS("launch/idiom/comparisons", "comparisons", ref_comparisons, COMPARISON_LABELS, U32, 0),
    IDIOMS("launch/idiom/extremes", "extremes", ref_extremes, EXTREME_LABELS, U32, 0),
    IDIOMS("launch/idiom/divisions", "divisions", ref_divisions, DIVISION_LABELS, U32, 0),
    IDIOMS("launch/idiom/products", "products", ref_products, PRODUCT_LABELS, U32, 0),
    IDIOMS("launch/idiom/masks", "masks", ref_masks, MASK_LABELS, U32, 0),
    IDIOMS("launch/idiom/counting-loops", "counting_loops", ref_counting_loops, COUNTING_LABELS,
           U32, 0),
    IDIOMS("launch/idiom/block-loops", "block_loops", ref_block_loops, BLOCK_LABELS, U32, 0),
    IDIOMS("launch/idiom/vector-choices", "vector_choices", ref_vector_choices, CHOICE_LABELS, U32,
           0),
    IDIOMS("launch/idiom/of-longs", "of_longs", ref_of_longs, LONG_LABELS, U64, NEED(INT64)),
};

static const char *const only_in_full[] = {
    "launch/integer/vector/i8x16",
    "launch/integer/vector/u16x8",
    "launch/integer/vector/u8x3",
    "launch/integer/vector/u32x3",
    NULL,
};

const struct family launch_integers = { .tests = tests,
                                        .count = COUNT(tests),
                                        .only_in_full = only_in_full };
