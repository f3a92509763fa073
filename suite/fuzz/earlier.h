/* The earlier build of --since, as a device. */
#ifndef FUZZ_EARLIER_H
#define FUZZ_EARLIER_H

#include "suite/plan/settings.h"

/* A zeroed one stands for none. */
struct earlier_build {
    struct settings settings; /* the hunt's, with its driver and without a wrapper */
    struct survey survey;
    /* For each device of the hunt: */
    const struct device **twins;
    struct device *common; /* it, with only what its twin has too; it owns only `image_formats` */
    size_t count;
};

/* Ends the program unless each of the tested devices has a twin. */
struct earlier_build earlier_build_open(const struct settings *settings,
                                        const struct survey *tested);
void earlier_build_free(struct earlier_build *e);
/* Whether each seed gives the same case for a device and for what it has in common with its twin.
 */
bool draws_alike(const struct device *device, const struct device *common);

#endif
