/* The launches of image/access.cl, with their arguments and their right answers. `n` tells the
 * buffers of one launch from those of the others. */
#ifndef IMAGE_LAUNCHES_H
#define IMAGE_LAUNCHES_H

#include "suite/image/colours.h"

/* Begins a launch, during which the body may declare images. The first is the row's own. */
void begin_launch(struct trial *t, const char *entry);

/* Each of these takes every pixel; or if there are more of them than items, some from the last
 * down. */

/* Without `all_lanes`, those that the format lacks are left to the tests of formats. */
void read_pixels(struct trial *t, const struct picture *picture, bool all_lanes, size_t n);
/* With `exact`, each pixel has only one right value. */
void write_pixels(struct trial *t, const struct picture *picture, bool exact, size_t n);
void update_pixels(struct trial *t, const struct picture *picture);

/* Reads with the subject's sampler, in and around the image. */
void sample_pixels(struct trial *t, const struct picture *picture, size_t n);
/* The kernel that has the subject's sampler. */
const char *sampling_kernel(const struct subject *subject);

#endif
