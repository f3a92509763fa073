/* Turns a failure in stored results into the options of `repro`. People exchange results, so
 * nothing that they name is run or loaded unless the user's own command line gives it too. */
#ifndef CLI_STORED_JOB_H
#define CLI_STORED_JOB_H

#include "suite/cli/options.h"

/* Ends the program, saying what to add, if the failure needs what `given` does not have. */
void require_consent(const struct column *column, const struct result *failure,
                     const struct options *given);
/* What they point to lasts as long as the process. */
struct options stored_job_options(const struct column *column, const struct result *failure,
                                  const struct options *given);

#endif
