/* What is known of a device, as plain data that travels between processes, and what follows from it
 * for a test. A device owns its strings, which are clean and on one line. */
#ifndef CORE_DEVICE_H
#define CORE_DEVICE_H

#include "suite/core/result.h"

struct device {
    char id[24]; /* P:D */
    char *platform, *name, *driver, *version;
    char *extensions;
    char *
        build; /* the size and the time of its library, which tell a rebuilt driver; may be empty */
    char *library; /* what the loader opens for it; NULL where the loader decides */
    unsigned platform_index, device_index; /* as seen with only that library loaded */
    bool cpu, gpu;
    unsigned language; /* the newest OpenCL C that tests use on it: 110, 120, 200 or 300 */
    uint64_t has;      /* NEED_ bits */
    size_t max_group_items, max_sizes[3], local_memory, max_buffer, alignment;
};

json_t *device_to_json(const struct device *device);
struct device device_from_json(const json_t *object);
void device_free(struct device *device);
/* "0:0 (name driver)". To be freed. */
char *device_label(const struct device *device);

/* Some needs are stated by the names of extensions, or of OpenCL C 3.0's features. */
uint64_t needs_stated_by(const char *words);
/* Each after a blank. To be freed. */
char *words_stating(uint64_t needs);

/* With those that its row implies. */
uint64_t test_needs(const struct test *test);
/* Whether it is built as OpenCL C 2.0 or later at every shape. */
bool test_is_modern(const struct test *test);
/* The names of these needs. */
json_t *needs_to_json(uint64_t needs);
/* NULL if the device has them all, or else "needs A, B". To be freed. */
char *missing_needs(const struct device *device, uint64_t needs);
/* NULL if the device can run the test, or else why not. To be freed. */
char *test_refusal(const struct test *test, const struct device *device);
/* NULL if the device can launch this shape with some kernel, or else why not. To be freed. */
char *device_refusal(const struct device *device, const struct shape *shape);

/* All options of a build: the language, the row's own, then `extra` if given. To be freed. */
char *build_options(const struct test *test, const struct device *device, const struct shape *shape,
                    const char *extra);
/* The name in OpenCL C. */
const char *type_name(enum type type);

#endif
