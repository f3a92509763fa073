/* Whole runs against a scripted worker and clock, which take milliseconds and need no driver. */
#ifndef SELFTEST_SCRIPTED_H
#define SELFTEST_SCRIPTED_H

#include "suite/result/history.h"

/* What a script knows when it decides how a case ends. */
struct scene {
    const char *test;
    size_t local;
    uint64_t seed;
    unsigned launch;               /* over all workers, from 1 */
    unsigned worker;               /* from 1 */
    bool empty_cache;              /* its worker began with one */
    const struct history *earlier; /* in its worker */
};

enum ending_of_case { RIGHT, WRONG, ABORT, STRAY_ACCESS, HANG, REFUSED_BUILD, DROPPED_LINK };

struct scripted_run {
    enum ending_of_case (*script)(const struct scene *scene);
    const char *tests;   /* patterns, with blanks between */
    const char *local;   /* as --local takes it, or NULL */
    const char *entries; /* of the user's known failures; NULL for the built-in ones */
    const char *file;    /* or else the name of such a file in the scratch directory */
    const char *version; /* of PoCL, which the device then claims to be */
    bool gpu, resume, by_link_too;
    double seconds; /* that each case takes */
};

struct scripted_totals {
    int status;
    unsigned launches, workers;
};

/* The results go to $D/o, in place of earlier ones unless the run resumes them, and the console to
 * $D/console. */
struct scripted_totals run_scripted(struct scripted_run run);

#endif
