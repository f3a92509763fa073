/* A case as it is asked for, and the way from there to the case itself. */
#ifndef CASE_JOB_H
#define CASE_JOB_H

#include "suite/case/describe.h"
#include "suite/case/options.h"
#include "suite/case/provider.h"

/* What a worker sends back beside a result that passes. */
enum reply_kind {
    REPLY_NOTHING,
    REPLY_OUTPUTS, /* as outputs_to_json gives them; also beside one that differs from a device */
    REPLY_SIGNATURES, /* of the first program's kernels, as runtime_signatures gives them */
};

struct job {
    const struct test *test;
    struct shape_request request;
    uint64_t seed;
    enum route route;
    enum reply_kind reply;
    struct draw_list forced;
    bool apart;        /* its programs hold only the kernels that it launches */
    bool among_quick;  /* they hold only the kernels of that profile */
    bool once;         /* a contended case is not repeated */
    bool build_only;   /* pass as soon as it builds */
    bool witness;      /* it is known to fail, and may do so by an error */
    bool beyond_limit; /* launch although the group is above the kernel's limit */
    /* If there are any, these run in its place as a batch. The reply then has the results of the
     * first ones, up to one that is not right or does not fit. A failure names its `member`. */
    const struct job *members;
    size_t member_count;
    json_t **reply_to; /* gets the reply in place of what it holds; it is not written out */
    /* In a worker that cannot call the test's body; it is not written out. */
    struct test_case *(*described_by)(const struct job *job, const struct shape *shape);
};

/* What a case depends on beside its job. */
struct target {
    const struct device *device;
    const struct case_options *options;
    const struct user_input *user;
};

/* A test may have a route of its own, which then stands in for the source. */
enum route route_taken(const struct test *test, enum route asked);
/* The whole case, but for its modules. */
struct test_case *job_case(const struct job *job, const struct shape *shape,
                           const struct target *target);
/* Those of the test, and of the route that it takes when this one is asked for. */
struct caps needs_by_route(const struct test *test, enum route route,
                           const struct case_options *options);
/* NULL if the device can run the test by this route, or else why not. To be freed. */
char *test_refusal(const struct test *test, enum route route, const struct device *device,
                   const struct case_options *options);
/* All options of a build of the test's own program. `extra` may be NULL. To be freed. */
char *build_options(const struct test *test, const struct device *device, const struct shape *shape,
                    const char *extra);

json_t *job_to_json(const struct job *job);
/* The test's name is under "test". */
struct job job_from_json(const json_t *object, const struct test *test);
/* For a job that was read so. */
void job_free(struct job *job);
#endif
