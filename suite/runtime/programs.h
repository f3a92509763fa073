/* The built programs that a worker keeps, with their kernels. */
#ifndef RUNTIME_PROGRAMS_H
#define RUNTIME_PROGRAMS_H

#include "suite/runtime/context.h"

#define RECENT_PROGRAMS 8
/* Those, and the ones that a later test will want. */
#define KEPT_PROGRAMS 32

struct kernel {
    char *entry;
    struct variable handle, max_items, multiple, local_memory;
    size_t beyond_arguments; /* of local memory, with the latest case's arguments set */
};

struct built;

/* A zeroed one is empty. */
struct program_cache {
    const char *dump_directory;
    struct built *kept[KEPT_PROGRAMS];       /* the latest first */
    struct built *used[TRIAL_MOST_PROGRAMS]; /* by the latest case */
    size_t kernels_made;
};

/* Makes sure that the case's programs are built, and that each launch has its kernel. */
void use_programs(const struct caller *c, const struct context *context,
                  struct program_cache *cache, struct test_case *tc);
const struct variable *program_of(const struct program_cache *cache, const struct step *launch);
const struct kernel *kernel_of(const struct program_cache *cache, const struct step *launch);
void program_cache_free(const struct caller *c, struct program_cache *cache);

/* ---- build.c ---- */
/* `made` may get an object even on a failure. With `dump_directory`, the program's files are saved
 * under it. */
void build_program(const struct caller *c, const struct context *context,
                   const struct test_case *tc, size_t index, const char *dump_directory,
                   struct variable *made);

/* ---- dump.c ---- */
/* For before the build, so that a crash of the compiler leaves its input behind. Returns the
 * program's own directory, to be freed. */
char *dump_input(const struct test_case *tc, const struct program *p, const struct device *device,
                 const char *parent);
void dump_binary(const char *directory, cl_program program);

/* ---- signatures.c ---- */
/* A list of kernels. Each has a "name", "parameters", and its "local" size if it requires one. A
 * parameter has a "name", a "type", a "space", "const", and for an image "written", as far as the
 * driver tells them. */
json_t *signatures_of(cl_program program, cl_device_id device);

#endif
