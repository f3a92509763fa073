/* What the user asked for. The strings belong to the caller. */
#ifndef RUN_SETTINGS_H
#define RUN_SETTINGS_H

#include "suite/core/job.h"
#include "suite/core/profile.h"

#define MAX_TEXT_BYTES ((size_t)32 << 20)
#define DEFAULT_TIMEOUT 60
#define MOST_SHARDS 1000

struct settings {
    struct string_list patterns, excluded, selectors, icds;
    struct string_list files; /* the user's own tests */
    const char *library;      /* compiled from the C file among them */
    struct shape_options shapes;
    uint64_t seed, repeat, jobs;
    size_t shard, shard_count; /* from 1; the count is 0 without --shard */
    double timeout;            /* 0 for none */
    bool fail_fast;
    bool in_process; /* CK_FORK=no */
    const char *build_options, *text_file, *words, *wrapper, *dump_directory;
    const char *cache_directory; /* if set, drivers keep compiled kernels there */
    unsigned worker_number;      /* in a worker: its own */
    const char *expected;        /* a file, "none", or NULL for the built-in ones */
};

/* Reads --text and --words, and ends the program if either is wrong. */
struct user_input user_input_load(const char *text_file, const char *words);
void user_input_free(struct user_input *user);

/* The command line that runs this one case again. To be freed. */
char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result);
/* Its parts, each to be freed. With no `test`, the command names all of the user's files. */
char *replay_command(const struct settings *settings, const struct test *test);
char *replay_options(const struct settings *settings);
char *join_replay(const char *command, const struct result *result, const char *device,
                  const char *options);

#endif
