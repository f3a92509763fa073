/* The files and options of a run, as its results and its replay lines hold them. */
#ifndef PLAN_RUN_SETTINGS_H
#define PLAN_RUN_SETTINGS_H

#include "suite/plan/settings.h"

struct setting {
    const char *option; /* such as "--icd" */
    char *value;
};

/* It owns the values and the files. A zeroed one is empty. */
struct run_settings {
    struct string_list files;
    struct setting *options;
    size_t count;
};

/* Adds a copy of the value, unless that is NULL. */
void add_setting(struct run_settings *settings, const char *option, const char *value);
/* The options that a replay line repeats, where they are not the default. It has no files. */
struct run_settings run_options(const struct settings *settings);
/* Adds those, --compiler and the files to a device's record. */
void run_settings_store(json_t *record, const struct settings *settings);
/* It has only options that run_settings_store can write. */
struct run_settings run_settings_of(const json_t *record);
void run_settings_free(struct run_settings *settings);

/* Whether it has a program run, or code loaded. */
bool setting_runs_code(const struct setting *setting);

#endif
