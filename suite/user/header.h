/* The comment header of piglit's program tester: a kernel's requirements, arguments and expected
 * values. Parsing needs no device. */
#ifndef USER_HEADER_H
#define USER_HEADER_H

#include "suite/case/shape.h"

#define MAX_ARGUMENTS 256
#define MAX_HEADER_BUFFER_BYTES ((size_t)64 << 20)

/* Values as they were written; a buffer repeats them to its length. */
struct written {
    bool given, random, null;
    bool open; /* an arg_out with no values */
    uint64_t *bits;
    struct value_set *ranges; /* of an arg_out: for each value, what else it may be */
    size_t count;
    struct text bytes; /* in place of `bits`: of a file or a struct, as they lie in memory */
};

struct header_argument {
    bool buffer, untyped;
    bool is_image, is_sampler; /* an image is a buffer too */
    struct trial_image image;
    struct trial_sampler sampler;
    enum type type;
    size_t lanes, length;
    struct written in, out;
    double tolerance;
    bool in_ulps;
};

struct header_test {
    size_t line;
    char *name, *kernel;
    unsigned dims;
    size_t global[3], local[3], offset[3];
    bool local_given, must_fail, too_large;
    struct header_argument *arguments;
    size_t argument_count;
};

struct header {
    bool found;
    char *options, *extensions, *device_regex, *platform_regex;
    char *second_unit;        /* the further options of one, which is the same text */
    char *source_file;        /* if the source is not in the header's own file */
    unsigned lowest, highest; /* OpenCL C versions, such as 12; 0 for any */
    bool must_not_build, needs_images;
    size_t open_line; /* of the first test that has an arg_out with no values, or 0 */
    struct header_test defaults, *tests;
    size_t test_count;
};

/* Returns NULL, or a message with the file and the line, to be freed. Free the header either way.
 */
char *header_parse(const char *path, const char *text, struct header *header);
void header_free(struct header *header);
struct shape header_shape(const struct header_test *test);
/* A vector of three takes the room of four. */
size_t stored_lanes(const struct header_argument *argument);
/* Puts the values as they lie in memory. */
void store_written(const struct header_argument *a, const struct written *w, void *values);

/* ---- header_argument.c ---- */
/* Files are named from beside `path`. Returns NULL, or what is wrong, to be freed. */
char *header_argument_parse(char *line, bool out, const char *path, struct header_test *test);
/* Of a name such as "float4"; NO_TYPE if it is no scalar or vector. */
enum type type_with_name(const char *name, size_t *lanes);

/* ---- header_image.c ---- */
/* Each returns NULL, or what is wrong, to be freed. */
/* Reads the properties that follow an image's values, and cuts them off the line. */
char *header_image_parse(char *line, struct trial_image *image);
char *header_sampler_parse(char *line, struct trial_sampler *sampler);

#endif
