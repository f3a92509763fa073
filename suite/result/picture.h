/* A part of a wrong image, for report.html. */
#ifndef RESULT_PICTURE_H
#define RESULT_PICTURE_H

#include "suite/case/case.h"

/* Whether element `i` of the buffer is right. */
typedef bool element_test(const struct buffer *b, size_t i, bool poisoned);

/* Of a buffer that has a `picture`: the pixels around the first wrong one, with slices one below
 * another. Its words are the column and the row at which it begins, its width, the expected pixels,
 * the actual ones, and a 1 for each that is wrong. A pixel is a hexadecimal digit for each lane. To
 * be freed. */
char *picture_of(const struct buffer *b, element_test *is_right, bool poisoned);

#endif
