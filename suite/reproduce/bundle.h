/* What a vendor gets for one failure: repro.c, kernel.cl and REPORT.md. */
#ifndef REPRODUCE_BUNDLE_H
#define REPRODUCE_BUNDLE_H

#include "suite/plan/plan.h"
#include "suite/reduce/failure.h"
#include "suite/reproduce/verify.h"

/* What may hang a device, beside a case that has hung itself. */
enum hang_risk { NO_OTHER_RISK, VARIANTS_MAY_HANG, ALL_MAY_HANG };

struct bundle {
    const char *directory;
    const struct settings *settings;
    const struct plan *plan; /* of this test on the devices to compare with */
    const struct task *task; /* where it fails */
    struct session *session; /* to that device */
    const struct user_input *user;
    struct failure *failure;
    const char *replay;
    enum hang_risk risk;
    const char *reduction; /* an account of what was done to the source, or NULL */
    bool has_test_file;
    /* That an earlier build is right, and the command that finds the commit; or NULL. */
    const char *regression, *bisection;
};

/* Refuses a directory that already holds one of the files. It creates nothing. */
void bundle_check_directory(const char *directory);

/* Writes kernel.cl and repro.c, and tries that. `output` gets what it printed or why it was not
 * tried, to be freed. */
enum repro_outcome bundle_write_program(const struct bundle *b, char **output);
/* Writes test.cl, the case as a kernel with a header, and returns whether a header can state it. */
bool bundle_write_test(const struct bundle *b);
/* Runs what the report needs to know, and writes it. */
void bundle_write_report(const struct bundle *b, enum repro_outcome outcome, const char *output);
/* Whether the failing case itself may hang a device. */
bool bundle_may_hang(const struct bundle *b);

#endif
