/* Oclgrind, as a judge of whether a kernel is valid. */
#ifndef COMPARE_OCLGRIND_H
#define COMPARE_OCLGRIND_H

#include "suite/exec/runner.h"

/* A wrapper under which it takes what real devices take. */
#define ROOMY_OCLGRIND                                                                             \
    "env OCLGRIND_LOCAL_MEM_SIZE=4194304 OCLGRIND_CONSTANT_MEM_SIZE=268435456 "                    \
    "OCLGRIND_GLOBAL_MEM_SIZE=2000000000 OCLGRIND_MAX_WGSIZE=8192"
/* Unoptimised, it sees the accesses as they are written, and avoids its own bug with switches. */
#define OCLGRIND_OPTIONS "-cl-opt-disable"

bool is_oclgrind(const struct device *device);
/* It gives a kernel up with a line in its log, and still says that the launch went well. */
void check_fatal_error(const char *log, struct result *result);

/* It always looks for bad accesses and for barriers that not all items reach. */
enum oclgrind_check {
    CHECK_RACES = 1,
    CHECK_EQUAL_WRITES = 2, /* with the first: also races in which all items store the same */
    CHECK_UNINITIALISED = 4,
    CHECK_ENDS_ONLY = 8, /* only the first and the last group run */
    CHECK_CALLS = 16,    /* the result's output names the built-in functions that were called */
    CHECK_SETS = 32
};

struct oclgrind {
    const struct settings *settings;
    const char *directory; /* of the logs */
    json_t *seconds;       /* that cast_doubt has spent on each kernel */
    /* It takes its checks from the environment, so each set of them has a worker. */
    struct runner *runners[CHECK_SETS];
};

/* The settings must outlive it, and have an Oclgrind before anything is run. */
struct oclgrind *oclgrind_open(const struct settings *settings);
void oclgrind_close(struct oclgrind *o);
/* Runs the case with `prelude` before each unit, and with every buffer as an open output.
 * What Oclgrind finds is the result's `doubt`, with the kernel's own files and lines. */
struct result oclgrind_run(struct oclgrind *o, const struct test_case *c, unsigned checks,
                           const char *prelude, json_t **outputs, double launch_seconds);
/* For a run with CHECK_CALLS. */
bool has_called(const struct result *run, const char *part_of_name);
/* Its check for uninitialised values takes every pixel that is read for one. */
bool reads_images(const struct test_case *c);
/* Whether the case leaves its local size to the driver, and has other outputs at another one. */
bool depends_on_local_size(struct oclgrind *o, const struct test_case *c, double launch_seconds);

/* ---- oclgrind_log.c ---- */
/* Gives each unit the prelude, and has its lines numbered as they stand, under a name that tells
 * the unit. Oclgrind would shorten the user's own paths. */
void number_lines_for_oclgrind(struct test_case *view, const char *prelude);
/* The first few that differ, or NULL. `c` is the case as it was before that. To be freed. */
char *findings_in_log(const char *log, const struct test_case *c);
/* The first error in the message of a build that was refused, in the same form; or NULL. */
char *error_in_build_log(const char *message, const struct test_case *c, const char *prelude);

/* ---- doubt.c ---- */
/* Sets the `doubt` or the `checked` of a failure that the kernel has a part in, or of a case whose
 * outputs vary. */
void cast_doubt(struct oclgrind *o, const struct device *tested, const struct job *job,
                struct result *failure);

#endif
