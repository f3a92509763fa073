/* Builds programs and keeps the latest few, with their kernels. */
#ifndef CL_PROGRAMS_H
#define CL_PROGRAMS_H

#include "suite/cl/context.h"
#include "suite/core/description.h"

#define KEPT_PROGRAMS 8

struct kernel {
    char *entry;
    cl_kernel handle;
    size_t max_items, multiple;
    size_t own_local_memory; /* before any argument is set */
};

struct program {
    char *key;
    /* Why it did not build. Once may be chance; after twice, it is not built again. */
    char *refusal;
    unsigned refusals;
    cl_program handle;
    struct kernel *kernels;
    size_t kernel_count;
};

struct program_cache {
    const struct context *context;
    const char *extra_options, *dump_directory;
    struct program programs[KEPT_PROGRAMS]; /* the latest first */
};

/* The program for this description, with a kernel for each launch. The `companions` are built
 * along, for the cases to come. Valid until the next call. NULL if `result` is an error. */
const struct program *program_for(struct program_cache *cache, const struct description *d,
                                  struct string_list companions, struct result *result);
const struct kernel *program_kernel(const struct program *program, const char *entry);
void program_cache_free(struct program_cache *cache);

#endif
