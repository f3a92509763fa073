/* A case as it is asked for, and its form in JSON. */
#ifndef CORE_JOB_H
#define CORE_JOB_H

#include "suite/core/description.h"
#include "suite/core/result.h"

/* A contended case is repeated until its checker has seen this much. */
#define ENOUGH_INTERLEAVING 2000

struct job {
    const struct test *test;
    struct shape_request request;
    uint64_t seed;
    struct draw_list forced;
    bool apart;                    /* build without the kernels of other tests */
    struct string_list companions; /* those kernels, which the worker fills in */
    bool once;                     /* a contended case is not repeated */
    bool build_only;               /* pass as soon as it builds */
};

json_t *job_to_json(const struct job *job);
/* Leaves `test` NULL: its name is under "test", and a generated one's "recipe" too. The caller
 * frees `forced.draws`. */
struct job job_from_json(const json_t *object);
/* A passing result that names the case, and has its shape unless that is symbolic. */
struct result job_result(const struct job *job);

#endif
