/* The files and options of a run, as its results hold them for each device. */
#ifndef PLAN_RUN_SETTINGS_H
#define PLAN_RUN_SETTINGS_H

#include "suite/plan/settings.h"

struct setting {
    const char *option; /* such as "--icd"; always one that a replay line can have */
    char *value;
};

/* It owns the values and the files. */
struct run_settings {
    struct string_list files;
    struct setting *options;
    size_t count;
};

/* Adds them to a device's record. */
void run_settings_store(json_t *record, const struct settings *settings);
struct run_settings run_settings_of(const json_t *record);
void run_settings_free(struct run_settings *settings);

/* Whether it has a program run, or code loaded. */
bool setting_runs_code(const struct setting *setting);
/* Adds the files and options that `repro` takes only from its own command line. */
void add_code_settings(struct text *line, const json_t *record);

#endif
