/* The cases of a run. It holds a row for each test on each device, and makes the cases of a row
 * when they are asked for, so that its size does not grow with their number. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "suite/run/known.h"
#include "suite/run/progress.h"
#include "suite/run/survey.h"

struct test_list {
    const struct test **tests;
    size_t count;
};

/* One test on one device. */
struct unit {
    const struct test *test;
    const struct device *device;
    const struct known_list *known;
    /* The entry that says the test hangs this device, unless that is a CPU. A hung thread is simply
     * killed, but a hung GPU may take the machine or its other users along. So a built-in entry
     * counts here whatever --expected says. */
    const struct known_entry *hang;
    size_t case_count;
    size_t weight; /* a guess at its time, in cases */
    struct progress progress;
};

struct plan {
    const struct settings *settings;
    const struct survey *survey;
    uint64_t fingerprint;
    struct known_failures known, built_in;
    struct known_list *known_lists; /* one a device */
    struct unit *units;
    size_t unit_count, case_count;
};

struct planned_case {
    struct job job;
    const struct known_entry *witness_of;
    double launch_seconds; /* above 0 for a short limit */
};

struct case_list {
    struct planned_case *witnesses;
    size_t witness_count;
    struct planned_case model;
    struct request_list shapes;
    size_t repeat, count;
    const struct known_entry *withheld; /* a known hang that keeps all of them from running */
};

/* The tests that the patterns, CK_RUN_SUITE and CK_RUN_CASE select; ends the program if there are
 * none. With `listing`, those that run only on request are included. The caller frees `tests`. */
struct test_list select_tests(const struct settings *settings, bool listing);

/* The same for runs with the same tests, shapes, inputs and builds; all shards of a plan share it.
 */
uint64_t plan_fingerprint(const struct settings *settings, const struct test_list *tests,
                          const struct user_input *user);

/* The settings and the survey must outlive the plan, which takes `known`. */
struct plan plan_make(const struct settings *settings, const struct test_list *tests,
                      const struct survey *survey, struct known_failures known);
void plan_free(struct plan *plan);

struct case_list unit_cases(const struct plan *plan, const struct unit *unit);
struct planned_case case_at(const struct case_list *list, size_t index);
void case_list_free(struct case_list *list);

#endif
