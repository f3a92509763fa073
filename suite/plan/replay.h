/* The command line that runs one case again. Each string is to be freed. */
#ifndef PLAN_REPLAY_H
#define PLAN_REPLAY_H

#include "suite/plan/settings.h"

#define FUZZ_COMMAND "clcheck fuzz"

/* With `unexcused`, it turns off the built-in known failures, which would make it green. */
char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result, bool unexcused);
/* For the kernel that `fuzz` generates from the first seed, in a program with those of the others.
 * `screen` may be NULL. */
char *fuzz_replay_line(const struct settings *settings, const struct result *result,
                       const struct device *screen, const uint64_t *seeds, size_t count);

/* The parts of the first. With no `test`, the command names all of the user's files. */
char *replay_command(const struct settings *settings, const struct test *test);
char *replay_options(const struct settings *settings);
/* Those options as data: a list of pairs, each with its value as json_of_word gives it. */
json_t *replay_settings(const struct settings *settings);

char *join_replay(const char *command, const struct result *result, const char *device,
                  const char *options, const char *compiler);

#endif
