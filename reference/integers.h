/* The integer built-ins of OpenCL C. Values are bit patterns of their type. */
#ifndef REFERENCE_INTEGERS_H
#define REFERENCE_INTEGERS_H

#include "reference/value.h"

struct operands {
    enum type type;
    uint64_t x, y, z;
    bool in_vector;
    size_t item;
};

enum integer_function {
    INTEGER_ABS,
    INTEGER_ABS_DIFF,
    INTEGER_ADD_SAT,
    INTEGER_SUB_SAT,
    INTEGER_HADD,
    INTEGER_RHADD,
    INTEGER_CLAMP,
    INTEGER_CLZ,
    INTEGER_CTZ,
    INTEGER_POPCOUNT,
    INTEGER_MUL_HI,
    INTEGER_MAD_HI,
    INTEGER_MAD_SAT,
    INTEGER_MUL24,
    INTEGER_MAD24,
    INTEGER_ROTATE,
    INTEGER_BITSELECT,
    INTEGER_SELECT,
    INTEGER_UPSAMPLE,
    INTEGER_BIT_REVERSE,
    INTEGER_FUNCTIONS
};

/* One function of operands for which it is defined. Bits above the result's type do not count. */
uint64_t ref_integer(enum integer_function function, struct operands o);

#define MOST_INTEGER_RESULTS 24

/* Each gives one result for each of its labels. Bits above the type's do not count. */
typedef void integer_reference(struct operands o, uint64_t *results);

#define BUILT_IN_LABELS                                                                            \
    "abs,abs_diff,add_sat,sub_sat,hadd,rhadd,clamp,clz,popcount,mul_hi,mad_hi,min,max,"            \
    "rotate,bitselect,select,<<,>>,<,/,%"
integer_reference ref_built_ins;

#define MAD_SAT_LABELS "mad_sat"
integer_reference ref_mad_sat;

#define LITERAL_LABELS                                                                             \
    "rotate by 0,rotate past the width,rotate by -1,mul_hi by the lowest,mul_hi by 4,"             \
    "add_sat of the highest,sub_sat from 0,hadd of the lowest,rhadd of the highest,"               \
    "folded clz,folded mul_hi,folded hadd,folded popcount,rotate of 0x65,rotate of -2,"            \
    "mul_hi of 3,add_sat of 1,bitselect of literals,clamp to literals"
integer_reference ref_literals;

#define LOWEST_LABELS "abs_diff from the lowest,folded abs"
integer_reference ref_of_lowest;

#define SHUFFLE_LABELS "shuffle by 1,shuffle by 6,shuffle2 by 0x80000002,shuffle2 by 5"
integer_reference ref_literal_masks;

#define WORD_LABELS                                                                                \
    "mul24,mad24,signed mul24,signed mad24,upsample of ushort,upsample of short,upsample of char," \
    "any,all,shuffle,shuffle2"
integer_reference ref_of_words;

#define CTZ_LABELS "ctz"
integer_reference ref_ctz;

#define FIELD_LABELS "bitfield_insert,bitfield_extract_signed,bitfield_extract_unsigned,bit_reverse"
integer_reference ref_bit_fields;

#define DOT_LABELS "uu,ss,us,su,saturating uu,saturating ss,saturating us,saturating su"
integer_reference ref_dot_products;

#endif
