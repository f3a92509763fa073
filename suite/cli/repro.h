/* The two forms of `repro`: for one test, and for each group of a run's failures. */
#ifndef CLI_REPRO_H
#define CLI_REPRO_H

#include "suite/cli/options.h"
#include "suite/reduce/failure.h"

/* What a run's results say of a failure, beyond its replay line. */
struct clues {
    const char *path;
    const struct device *device;
    const struct result *failure;
};

/* `clues` may be NULL. These return the exit status. */
int reproduce_test(struct options *options, const struct clues *clues);
int reproduce_groups(const struct options *options);

/* Whether the first of them does. */
bool names_results(const struct string_list *operands);
/* The cases that the device finished just before the failure. */
struct history jobs_before(const struct clues *clues, const struct catalogue *catalogue);

/* ---- stored_job.c ---- */
/* Ends the program, saying what to add, if the failure needs what `given` does not have. */
void require_consent(const struct column *column, const struct result *failure,
                     const struct options *given);
/* What they point to lasts as long as the process. */
struct options stored_job_options(const struct column *column, const struct result *failure,
                                  const struct options *given);

#endif
