/* The command line that runs one case again. Each string is to be freed. */
#ifndef PLAN_REPLAY_H
#define PLAN_REPLAY_H

#include "suite/plan/run_settings.h"

#define FUZZ_COMMAND "clcheck fuzz"

/* With `unexcused`, it turns off the built-in known failures, which would make it green. */
char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result, bool unexcused);
/* For the kernel that `fuzz` generates from the first seed, in a program with those of the others.
 * `screen` may be NULL. */
char *fuzz_replay_line(const struct settings *settings, const struct result *result,
                       const struct device *screen, const uint64_t *seeds, size_t count);
/* The command for git that finds where a finding of `fuzz` began. It tries the finding's `file`, so
 * many times if that is not 0; or with no file, it takes the result's replay line. */
char *bisect_line(const struct settings *settings, const struct result *result, const char *file,
                  unsigned repeats);

/* Adds to a device's record all that the functions below need. */
void replay_store(json_t *record, const struct settings *settings);
/* The line for a stored case, also one that passed. */
char *stored_replay_line(const json_t *record, const struct result *result);
/* The options of that line that select the case. Free them with run_settings_free. */
struct run_settings stored_case_options(const json_t *record, const struct result *result);
/* Adds the files and options that `repro` takes only from its own command line. */
void add_code_settings(struct text *line, const json_t *record);

#endif
