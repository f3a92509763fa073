/* Writes the cases of a plan as stand-alone programs, with a Makefile. It runs none of them. */
#ifndef REPRODUCE_EXPORT_H
#define REPRODUCE_EXPORT_H

#include "suite/plan/plan.h"
#include "suite/plan/settings.h"

#define MOST_EXPORTED_CASES 20000

/* Stands for a device that is not at hand. It has every capability, and the least limits that the
 * full profile allows. Each program checks the real device for what its case needs. */
struct survey survey_of_any_device(void);

struct exported {
    size_t written;
    size_t unjudged; /* left out, and neither for what the device lacks nor for what is left open */
    json_t *left_out; /* how many cases, by the reason */
};

/* Refuses a directory that holds an earlier export. It creates nothing. */
void export_check_directory(const char *directory);
/* The plan must be of one device. */
struct exported export_plan(const struct plan *plan, const struct settings *settings,
                            const char *directory);

#endif
