/* What is known of a device, as plain data that travels between processes, and what follows from it
 * for a test. A device owns its strings, which are clean and on one line. */
#ifndef CASE_DEVICE_H
#define CASE_DEVICE_H

#include "suite/case/route.h"
#include "suite/case/shape.h"

struct device {
    char id[24]; /* P:D */
    char *platform, *name, *driver, *version;
    char *extensions, *features, *il_versions;
    char *build; /* the size and time of its library, which tell a rebuilt driver; may be empty */
    char *label; /* the user's name for this configuration of it, or NULL */
    char *unanswered;   /* NULL, or which of the queries that it must answer failed */
    char *library;      /* what the loader opens for it; NULL where the loader decides */
    const char *remote; /* the command of --remote, if the device is there; it is borrowed */
    unsigned platform_index, device_index; /* as seen with only that library loaded */
    bool cpu, gpu, images;
    unsigned address_bits, compute_units;
    unsigned language; /* the newest OpenCL C that tests use on it: 110, 120, 200, 300 or 310 */
    struct caps has;
    struct caps assumed; /* those of them that it does not advertise */
    size_t max_group_items, max_sizes[3], local_memory, max_buffer, alignment;
    size_t parameter_bytes, constant_arguments, constant_bytes, printf_bytes;
#define IMAGE_LIMIT(name, member, query, least, ...) size_t member;
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
    /* As `formats_word` spells them, with blanks between. NULL if they are not known. */
    char *image_formats;
    bool unavailable, other_byte_order; /* either keeps every test from running */
};

/* The devices of a machine. */
struct survey {
    struct device *devices;
    size_t count;
    char **problems; /* for each driver that could not be listed, and device that failed a query */
    size_t problem_count;
};

json_t *device_to_json(const struct device *device);
struct device device_from_json(const json_t *object);
void device_free(struct device *device);
/* Also if two surveys have given it different ids. */
bool is_same_device(const struct device *a, const struct device *b);
/* "0:0 (name driver)", with its label and what is assumed of it. To be freed. */
char *device_label(const struct device *device);
/* "platform version [label]". To be freed. */
char *driver_name(const struct device *device);
/* Whether the two have one platform, version and label. */
bool same_driver(const struct device *a, const struct device *b);

/* The rule for hangs. A hung thread of a CPU device is simply killed, but any other device may take
 * the machine or its other users along. So only a CPU gets a kernel that is expected to hang it. */
bool may_launch(const struct device *device, bool may_hang);

/* Whether it has all these NEED() bits; and for the second, without any being assumed. */
bool device_has(const struct device *device, uint64_t needs);
bool device_advertises(const struct device *device, uint64_t needs);
/* Treats these capabilities as advertised, with those that they rest on. */
void device_assume(struct device *device, struct caps asked);
/* NULL if the device can be used and has them all, or else why not: mostly "needs A, B". To be
 * freed. */
char *missing_needs(const struct device *device, struct caps needs);
/* NULL if the shape's groups are within the device's limits, or else why not. To be freed. */
char *device_refusal(const struct device *device, const struct shape *shape);
/* Why a buffer is too large for it. To be freed. */
char *buffer_refusal(const struct device *device);

/* ---- device_images.c ---- */
/* "RGBA/FLOAT=fffff3" for the image's format. There is a digit for each type of image, which has a
 * bit for each access that the format is listed for. To be freed. */
char *formats_word(const struct trial_image *image,
                   const unsigned accesses[TRIAL_IMAGE_TYPE_COUNT]);
bool device_lists_format(const struct device *device, const struct trial_image *image);
/* The limit of one of the image's sizes. Its type must have that dimension. */
enum trial_limit image_limit(const struct trial_image *image, unsigned dimension);
bool image_has_dimension(const struct trial_image *image, unsigned dimension);
/* NULL if the device lists its format, or else that it does not. To be freed. */
char *format_refusal(const struct device *device, const struct trial_image *image);
/* What it needs if it is made in the usual way. */
struct caps image_needs(const struct trial_image *image);

/* The name in OpenCL C. */
const char *type_name(enum type type);
/* As the names of tests have it, such as "f32". */
const char *short_type_name(enum type type);

/* Such as "float4". */
struct type_spelling {
    char text[16];
};
struct type_spelling vector_name(enum type type, unsigned width);

#endif
