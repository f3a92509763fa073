/* Generated kernels that share a program. */
#ifndef FUZZ_BATCH_H
#define FUZZ_BATCH_H

#include "suite/fuzz/fuzzer.h"
#include "suite/generate/generate.h"

struct batch {
    struct seeded_kernel members[SEEDS_IN_BLOCK];
    size_t count, subject; /* the one that is launched */
    /* The subject's launches that came before, in that program. They are borrowed, and no copy of
     * the batch has them. */
    struct generated *const *before;
    size_t before_count;
};

struct generated *batch_subject(const struct batch *batch);
/* Puts its kernels into one program, and returns the subject. */
struct generated *batch_join(const struct batch *batch);
bool batch_admits(const struct batch *batch, struct generated *kernel, const struct device *device);
/* The subject alone. It borrows that. */
struct batch subject_alone(const struct batch *batch);
/* Builds the kernels together, and launches the subject so often, or until it fails. */
struct answer batch_run(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                        enum timeout timeout, unsigned launches);
/* With kernels of its own. */
struct batch batch_copy(const struct batch *batch);
void batch_free(struct batch *batch);

/* With the same symptom. Wrong code gives a wrong value, a crash or a hang by chance, so those are
 * one kind. */
bool fails_like(const struct result *result, const struct result *like);
/* `like` is a result, for that. */
same_failure is_failure_with_symptom;
/* How often a case is run in one worker before it is taken to pass there, since its failure may
 * come and go. */
unsigned launches_for_a_race(const struct generated *g);
/* The fewest of the kernels with which it still fails alike. It borrows them. Where the build
 * fails, the subject may go too, and the first takes its place. */
struct batch least_batch(struct fuzzer *fuzzer, const struct batch *batch,
                         const struct result *like);

/* Returns whether to stop there. */
typedef bool result_visitor(void *data, size_t index, const struct result *result);
struct kernel_run {
    struct fuzzer *fuzzer;
    uint64_t seed;
    enum timeout timeout;
    bool apart; /* each gets a program of its own */
    result_visitor *visit;
    void *data;
    unsigned launches; /* as for batch_run */
};
/* Runs the kernels in their order, with as few builds as it can. Returns where it stopped, which is
 * `count` at the end; or SIZE_MAX if the device can run no more. */
size_t run_each(const struct kernel_run *run, struct generated *const *kernels, size_t count);

#endif
