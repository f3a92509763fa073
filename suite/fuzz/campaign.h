/* What the parts of a hunt share. */
#ifndef FUZZ_CAMPAIGN_H
#define FUZZ_CAMPAIGN_H

#include "suite/fuzz/hunt.h"

/* One device, by one route. */
struct fuzz_target {
    const struct device *device;
    enum route route;
    const struct hunt_past *past;
    /* The user's findings whose witness fails, and the hunt's own. They explain a failure by what
     * the driver says or by its constructs. */
    struct known_bugs bugs;
    struct known_bugs avoided;  /* those, and the user's whose witness has shown nothing */
    struct known_bugs built_in; /* whose witness fails; they explain only by what the driver says */
    struct finding_list hints;  /* the built-in ones of any version, which name a likely cause */
    uint64_t next;              /* among the shard's kernels */
    atomic_size_t passed, excused; /* kernels; the second by a known finding */
    atomic_size_t drawn, stand_ins;
    atomic_bool given_up;
    atomic_bool slow;  /* a sound kernel has come near the time limit */
    atomic_bool *hung; /* of the device */
};

struct campaign {
    const struct hunt *hunt;
    const struct hunt_listener *listener;
    struct known_failures built_in; /* whether or not the hunt goes by them */
    double began, deadline;         /* of the search for new kernels */
    atomic_uint reducing;
    atomic_bool stopping;
    struct witness *witnesses;
    size_t witness_count;
    atomic_size_t witnesses_taken;
    pthread_mutex_t lock; /* guards the rest, and the names of the findings' directories */
    struct fuzz_target *targets;
    size_t target_count, turn;
};

/* A known finding that is to be run again. */
struct witness {
    struct fuzz_target *target;
    const struct finding_entry *entry;
};

/* One thread, on one target. */
struct fuzz_thread {
    struct campaign *campaign;
    struct fuzz_target *target;
    struct fuzzer fuzzer;
    double began, resizing_seconds;
};

/* ---- hunt.c ---- */

bool may_go_on(const struct campaign *h, const struct fuzz_target *target);
/* Takes the message. */
void notify(const struct campaign *h, char *message, unsigned flags);
/* Gives the target up if the answer shows it lost, or if it has hung. Returns whether the answer is
 * worth a line of the results. */
bool check_answer(struct fuzz_thread *thread, const struct answer *answer);

/* ---- witness.c ---- */

/* The entry joins the lists that its witness earns it. */
void rerun_witness(struct fuzz_thread *thread, const struct finding_entry *entry);

/* ---- block.c ---- */

/* At most SEEDS_IN_BLOCK. */
void run_block(struct fuzz_thread *thread, const uint64_t *seeds, size_t count);

/* ---- investigation.c ---- */

/* Finds the cause of the subject's failure, and gives the result its name and its replay line.
 * Where it only ran out of time, the result may become another. */
void investigate(struct fuzz_thread *thread, const struct batch *batch, struct result *result);
void set_replay(const struct fuzz_thread *thread, const struct batch *batch, struct result *result);

#endif
