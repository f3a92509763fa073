/* What the idioms mean. All but the last are on words. */
#ifndef REFERENCE_IDIOMS_H
#define REFERENCE_IDIOMS_H

#include "reference/integers.h"

#define ROTATION_LABELS "left by 7,right by y,two words by 11,two words by z,a byte by 3"
#define REVERSAL_LABELS "bytes,bytes of a ushort,bits"
#define SATURATION_LABELS "sum,difference,sum of shorts,difference of chars,to a uchar"
#define COMPARISON_LABELS "absolute,distance,signed minimum,order,signed order,median,mean"
#define EXTREME_LABELS                                                                             \
    "least with a negation,greatest with a negation,with a complement,of a sum,not below 0"
#define DIVISION_LABELS                                                                            \
    "/ 7,% 1000,/ 0x80000001,signed / 7,signed / -8,signed % 16,signed / INT_MIN,% 6 == 0,"        \
    "short / 3,uchar % 10"
#define PRODUCT_LABELS "overflows,of 24 bits,high half of shorts,dot of bytes,by a constant"
#define MASK_LABELS "signed field,field,insertion,lowest bit,power of two,choice of bits"
#define COUNTING_LABELS "ones,length,trailing zeros"
#define BLOCK_LABELS "moved and set,copied"
#define CHOICE_LABELS "x or 1,y or 1,by the top bit,truth"
#define LONG_LABELS                                                                                \
    "high half of words,product of ints,/ 1000000007,signed % 10,carry,halves joined,long shift,"  \
    "product"

integer_reference ref_rotations, ref_reversals, ref_saturations, ref_comparisons, ref_extremes,
    ref_divisions, ref_products, ref_masks, ref_counting_loops, ref_block_loops, ref_vector_choices,
    ref_of_longs;

#endif
