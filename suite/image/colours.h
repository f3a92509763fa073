/* The colours that a test writes, and the answers that follow from reads and writes. */
#ifndef IMAGE_COLOURS_H
#define IMAGE_COLOURS_H

#include "suite/image/subject.h"

/* Of the colours in the subject's kernel. */
enum type colour_type(const struct trial *t, const struct trial_image *image);

/* How many lanes are far beyond the range of their channel. */
enum reach { NONE_BEYOND, SOME_BEYOND, ALL_BEYOND };

/* `count` colours of image_lanes lanes, in colour_type. Many lie near the ties of rounding. */
void *draw_colours(struct trial *t, const char *name, const struct trial_image *image, size_t count,
                   enum reach reach);
/* The same, but each is a value that a pixel holds exactly. */
void *draw_exact_colours(struct trial *t, const char *name, const struct trial_image *image,
                         size_t count);

/* Element `index` of that output is such a colour of the image. */
void expect_colour(struct trial *t, const char *name, size_t index, const struct trial_image *image,
                   struct colour colour);
/* The pixel is written with that one of the colours. */
void expect_written(struct trial *t, const struct picture *picture, const int32_t place[3],
                    const void *colours, size_t index);
/* If the format has bits that belong to no channel, a checker judges the image, which must be
 * called "image". It is for when all steps are there. */
void spare_undefined_bits(struct trial *t, const struct picture *picture);

#endif
