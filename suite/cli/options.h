/* The command line: one table of options, of which each command takes some. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "reference/model/rules.h"
#include "suite/plan/settings.h"
#include "suite/report/console.h"
#include "suite/report/journal.h"
#include "suite/user/user_tests.h"

struct options {
    struct settings settings; /* its patterns are the operands */
    struct user_tests user_tests;
    bool json, source, dry_run, resume, bisect;
    struct console_options console;
    const char *out, *screen;
    uint64_t count;                /* 0 if not given */
    struct string_list companions; /* seeds */
    double time;
    struct string_list types;   /* for `accuracy` */
    struct string_list kernels; /* these three are for `capture` */
    json_t *launches;
    uint64_t limit;
    bool no_preload;
    enum model_rules rules;
    uint64_t given; /* for option_given */
};

#define RUN_OPTIONS                                                                                \
    "device icd profile seed local global offset via compiler assume exclude repeat fail-fast "    \
    "build-options text words jobs timeout wrapper dry-run dump shard resume expected out format " \
    "label quiet verbose bisect build-timeout remote after"

#define COMPARING_OPTIONS "against against-options tolerance compare"

/* What an option means to one command, in place of its usual help. */
struct option_help {
    const char *name, *help;
};

struct command {
    const char *name, *operands, *summary;
    const char *options;             /* the names of those that it takes, with blanks between */
    const struct option_help *helps; /* NULL, or a list that ends with a zeroed one */
    int (*run)(struct options *options);
};

extern const struct command devices_command, list_command, run_command, try_command, repro_command,
    export_command, capture_command, fuzz_command, model_command, merge_command, diff_command,
    baseline_command, accuracy_command;

/* Ends the program on --help, and on a mistake. */
struct options options_parse(const struct command *command, int argc, char **argv);
bool option_given(const struct options *options, const char *name);
/* Once the devices have been listed. */
void fit_jobs_to_remote_machine(struct options *options);
void options_free(struct options *options);

/* Ends the program on an option that only the user's own kernels can have. */
void check_built_in_options(const struct options *options);

/* ---- user_files.c ---- */
/* Whether it is a kernel, a litmus test, a C file or a capture. */
bool names_user_file(const char *operand);
/* Moves the operands that name the user's files and captures to the settings' files, and loads
 * their tests. */
void load_operand_files(struct options *options);
/* Those of the settings' files and of --tests, unless that has been done. */
void load_users_tests(struct options *options);

/* ---- Of the commands ---- */
/* Of --out. A run that is resumed goes on with its own seed. */
struct journal open_output(struct options *options);

/* Prints the value and drops it. */
void print_json(json_t *value);

/* ---- list_capture.c ---- */
int list_capture(struct options *options);

/* ---- draft_header.c ---- */
/* It asks the first selected device that can build the file. Returns NULL if none can, and then
 * says why. Both are to be freed. */
char *draft_header(const struct settings *settings, const char *file, char **problem);

#endif
