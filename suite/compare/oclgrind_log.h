/* From Oclgrind's log to findings in the user's own files and lines. */
#ifndef COMPARE_OCLGRIND_LOG_H
#define COMPARE_OCLGRIND_LOG_H

#include "suite/case/case.h"

/* Gives each unit the prelude, and has its lines numbered as they stand, under a name that tells
 * the unit. Oclgrind would shorten the user's own paths. */
void number_lines_for_oclgrind(struct test_case *view, const char *prelude);
/* The first few that differ, or NULL. `c` is the case as it was before that. To be freed. */
char *findings_in_log(const char *log, const struct test_case *c);
/* The first error in the message of a build that was refused, in the same form; or NULL. */
char *error_in_build_log(const char *message, const struct test_case *c, const char *prelude);

#endif
