/* The right answers of launch/reals.cl. */
#ifndef REFERENCE_REALS_H
#define REFERENCE_REALS_H

typedef float real_reference(float x);
real_reference ref_nan_from_table, ref_infinity_from_table, ref_greatest_with_negative_zero,
    ref_zero_over, ref_chosen_negative_zero;
/* For one more than a multiple of 4, from 2048 to 4096. The halves there are the even numbers, and
 * both modes that a device may have round it down. */
real_reference ref_through_half;

/* Of one item's eight elements. */
void ref_strided_updates(float *x);

#endif
