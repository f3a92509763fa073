/* What a vendor gets for one failure: repro.c, kernel.cl and REPORT.md. */
#ifndef DIAGNOSE_BUNDLE_H
#define DIAGNOSE_BUNDLE_H

#include "suite/diagnose/shrink.h"
#include "suite/plan/plan.h"

/* On the device where it fails. */
enum may_launch { MAY_LAUNCH_VARIANTS, MAY_LAUNCH_SAME, MAY_LAUNCH_NOTHING };

struct bundle {
    const char *directory;
    const struct settings *settings;
    const struct plan *plan; /* of this test on the devices to compare with */
    const struct task *task; /* where it fails */
    struct session *session; /* to that device */
    const struct user_input *user;
    struct failure *failure;
    const char *replay;
    enum may_launch may_launch;
};

/* Refuses a directory that already holds one of the files. It creates nothing. */
void bundle_check_directory(const char *directory);
/* Whether repro.c shows the failure. It is not tried without a C compiler, or where it would hang a
 * device that is not a CPU. If the offline compiler makes no module, only kernel.cl is written. */
enum proof { PROOF_SHOWN, PROOF_UNTRIED, PROOF_FAILED, PROOF_NO_MODULE };

/* Runs what the report needs to know, writes the files, and tries the reproducer. `output` gets
 * what that printed, or NULL, to be freed. */
enum proof bundle_write(const struct bundle *b, char **output);

#endif
