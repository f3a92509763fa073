/* The cases of a run. It holds a task for each test, device and route, and makes the cases of a
 * task when they are asked for, so that its size does not grow with their number. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "suite/plan/known.h"
#include "suite/plan/progress.h"
#include "suite/plan/select.h"

/* An error ends the worker in a launch, but not in a build. */
enum worker_fate { WORKER_LIVES, WORKER_MAY_END, WORKER_ENDS };

/* One test on one device, by one route. */
struct task {
    const struct test *test;
    enum route route;
    const struct device *device;
    const struct known_list *known;    /* the entries that the run goes by */
    const struct known_list *built_in; /* those of any version, whether or not it goes by them */
    /* The entry for which `may_launch` keeps the test from this device, or NULL. A built-in one
     * counts here whatever --expected says. */
    const struct known_entry *hang;
    bool hang_is_presumed; /* that entry is of another version of the driver */
    uint64_t program;      /* the same for tasks whose driver may get the same program */
    size_t case_count;
    size_t weight;         /* a guess at its time, with the build of its program */
    size_t least_count;    /* that make it complete: of a sweep, those up to its first part */
    enum worker_fate fate; /* by its known failures */
    bool has_built_in_entry;
    struct progress progress;
};

struct plan {
    const struct plan_options *options;
    const struct case_options *cases;
    const struct survey *survey;
    uint64_t fingerprint;
    struct known_failures known, built_in;
    struct known_list *known_lists, *built_in_lists; /* one for each device */
    struct task *tasks;
    size_t task_count, case_count;
    size_t brief_count; /* of tasks that take less time than the start of a worker */
};

#define FOR_EACH_TASK(t, plan)                                                                     \
    for (struct task *t = (plan)->tasks; t < (plan)->tasks + (plan)->task_count; t++)

struct planned_case {
    struct job job;
    bool is_witness;
    /* If set, the case stands for all witnesses of this entry, and is its evidence. */
    const struct known_entry *evidence_for;
    double launch_seconds; /* above 0 for a short limit */
};

struct case_list {
    struct planned_case *witnesses;
    size_t witness_count;
    struct planned_case model;
    struct history after; /* for each case */
    struct request_list shapes;
    /* For a sweep, whose parts stand in place of shapes; otherwise NULL. */
    const struct device *swept;
    const char *build_options;
    size_t focus; /* for the parts that are still to come */
    size_t repeat, count;
    const struct known_entry *withheld; /* a known hang that keeps all of them from running */
};

/* The same for runs with the same tests, shapes, inputs and builds, and so for all shards. */
uint64_t plan_fingerprint(const struct plan_options *options, const struct case_options *cases,
                          const struct test_list *tests, const struct user_input *user);

/* The options and the survey must outlive the plan, which takes `known`. */
struct plan plan_make(const struct plan_options *options, const struct case_options *cases,
                      const struct test_list *tests, const struct survey *survey,
                      struct known_failures known);
void plan_free(struct plan *plan);

/* Whether the test's programs hold only the kernels of `quick`. */
bool runs_among_quick(const struct plan_options *options, const struct test *test);
struct case_list task_cases(const struct plan *plan, const struct task *task);
struct planned_case case_at(const struct case_list *list, size_t index);
void case_list_free(struct case_list *list);

/* ---- shard.c ---- */
/* Keeps the tests of the options' shard. The division depends on the selection and the shapes
 * alone, so every machine finds the same one. */
void keep_shard(struct test_list *tests, const struct plan_options *options);

#endif
