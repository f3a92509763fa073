/* What a test of the family `image` is about, and the images that it draws. */
#ifndef IMAGE_SUBJECT_H
#define IMAGE_SUBJECT_H

#include "reference/image.h"
#include "suite/case/describe.h"

/* A type of image as a kernel has it, and whether it is made from a buffer. */
struct image_kind {
    const char *name;
    enum trial_image_type type;
    bool is_depth, of_buffer;
};

struct format {
    enum trial_channel_order order;
    enum trial_channel_type channel_type;
};

struct subject {
    const struct image_kind *kind;
    struct format format; /* of a test that has one */
    enum trial_access access;
    bool in_halves; /* its kernel's colours are */

    /* The rest is for some bodies. */
    const struct image_kind *other;
    enum trial_memory_kind memory; /* of the buffer of a copy, and else of the image */
    struct trial_sampler sampler;
    bool at_integers, own_sampler, at_ties;
    bool by_mapping, to_buffer;
    bool beyond_range;  /* a fill's colours are */
    bool spaces_layers; /* of a 1-D array on the host, by more than its row pitch */
    unsigned dimension;
};

/* An image that the body has declared. `pixels` follows what it must hold, as the steps are added.
 */
struct picture {
    const char *name;
    struct trial_image image;
    void *pixels;
    size_t bytes; /* with those of its buffer that lie after it */
};

enum values {
    ANY_VALUES,
    MILD_VALUES, /* floats are multiples of 1/256 of at most MILDEST in size */
};
#define MILDEST 4

const struct subject *subject_of(const struct trial *t);
/* A name such as "image2", which lives as long as the trial. It is the stem itself for 0. */
const char *nth(struct trial *t, const char *stem, size_t n);

/* The subject's kind and access, with this format and no size. */
struct trial_image image_of(const struct subject *subject, struct format format);
/* Stores the formats that a test takes in turn and that the device lists, and returns how many they
 * are. With none, the body ends as a skip. */
size_t listed_formats(struct trial *t, const struct format *wanted, size_t count,
                      struct format *listed);
/* With awkward sizes, of a few hundred pixels in all. */
struct trial_image drawn_image(struct trial *t, const char *name, struct trial_image image);

/* These declare an image of this kind, but add no argument. */
struct picture add_filled(struct trial *t, const char *name, const struct image_kind *kind,
                          struct trial_image image, enum values values);
struct picture add_blank(struct trial *t, const char *name, const struct image_kind *kind,
                         struct trial_image image);
/* From here on steps may change a filled image, and the body keeps `pixels` up to date. */
void let_change(struct trial *t, struct picture *picture);

/* Whether the device and the build options have infinities. The case then needs them. */
bool use_infinities(struct trial *t);

#endif
