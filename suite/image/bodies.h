/* The bodies of the tests of image/access.cl. Each takes a `struct subject` from its row. */
#ifndef IMAGE_BODIES_H
#define IMAGE_BODIES_H

#include "suite/image/subject.h"

/* ---- in_kernels.c ---- */
/* These are for the subject's format. */
void image_read(struct trial *t);
void image_write(struct trial *t);
void image_update(struct trial *t);
void image_sample_format(struct trial *t);
/* And these for several. */
void image_sample(struct trial *t);
void image_query(struct trial *t);
/* The subject's dimension is as large as the device allows; with 3, all are 1. */
void image_extreme(struct trial *t);

/* ---- on_host.c ---- */
/* For the subject's format. Its kernel does nothing. */
void image_fill_format(struct trial *t);
/* The rest take pixels of each size in turn. */
/* The first contents, with pitches, in the subject's kind of memory. */
void image_contents(struct trial *t);
void image_fill(struct trial *t);
/* From the host's memory, a buffer, or an image of the subject's other kind. */
void image_copy_in(struct trial *t);
/* To the host's memory, or a buffer. */
void image_copy_out(struct trial *t);
/* An image and its buffer see each other's writes. */
void image_share(struct trial *t);

#endif
