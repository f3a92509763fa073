/* Whole runs against a scripted worker and clock, which take milliseconds and need no driver. */
#ifndef SELFTEST_SCRIPTED_H
#define SELFTEST_SCRIPTED_H

#include "suite/result/history.h"

/* A test with many shapes, and one with another program. */
#define TEST "decode/legacy"
#define OTHER "scan/compaction"

/* What a script knows when it decides how a case ends. */
struct scene {
    const char *test;
    size_t local;
    uint64_t seed;
    unsigned launch;               /* over all workers, from 1 */
    unsigned worker;               /* from 1 */
    bool empty_cache;              /* its worker began with one */
    const struct history *earlier; /* in its worker */
    bool built_alone;              /* without the other kernels of its program */
    bool only_built;               /* in the search for a kernel that does not build */
    bool rehearsal;                /* of a contended case, beside other workers */
    bool in_batch, among_quick;
};

enum ending_of_case {
    RIGHT,
    WRONG,
    REFUSED_BUILD,
    REFUSED_LAUNCH,
    ABORT_IN_BUILD,
    ABORT,
    STRAY_ACCESS,
    HANG,
    HANG_IN_READ,
    TOO_LARGE,
    DROPPED_LINK,
    /* These end the whole run, so they need `in_child`. */
    POWER_CUT,
    OWN_FATAL_ERROR,
};

struct scripted_run {
    enum ending_of_case (*script)(const struct scene *scene);
    const char *tests;   /* patterns, with blanks between */
    const char *local;   /* as --local takes it, or NULL */
    const char *entries; /* of the user's known failures; NULL for the built-in ones */
    const char *file;    /* or else the name of such a file in the scratch directory */
    const char *version; /* of PoCL, which the device then claims to be */
    size_t global;       /* 0 for those of the profile */
    /* How the trivial kernel ends, with which a worker starts. NULL if it is always right. */
    enum ending_of_case (*start)(unsigned worker);
    bool dies_in_teardown;
    bool gpu, resume, by_link_too, smoke, quick, fail_fast, two_jobs, tap;
    bool in_child; /* the run is a process of its own, and of the totals only the status is known */
    double seconds; /* that each case takes */
};

struct scripted_totals {
    int status;
    unsigned launches, workers;
};

/* The results go to $D/o, in place of earlier ones unless the run resumes them. */
struct scripted_totals run_scripted(struct scripted_run run);
/* These take the members of a scripted_run, in their order or by name. */
#define RUN(...) run_scripted((struct scripted_run){ .script = __VA_ARGS__ })
#define STATUS(...) RUN(__VA_ARGS__).status

/* Of the latest run. Each text is valid until the next call, or that of `scratch_text`. */
const char *console_of_run(void);
/* It is also left in the scratch directory, as "baseline". */
const char *baseline_of_run(void);
/* Leaves $D/o as if the run had been killed after its first line of this type. */
void cut_run_after(const char *type);

/* Scripts that several groups use. */
enum ending_of_case always_right(const struct scene *scene);
enum ending_of_case always_wrong(const struct scene *scene);
enum ending_of_case always_aborts(const struct scene *scene);
enum ending_of_case always_hangs(const struct scene *scene);
/* An access out of bounds kills every other worker, and gives a wrong value in the rest. */
enum ending_of_case strays(const struct scene *scene);
/* Whether the scene's worker has run that test before. */
bool has_run(const struct scene *scene, const char *test);

#endif
