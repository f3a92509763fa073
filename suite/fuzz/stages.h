/* What a thread of a hunt does: it runs the known witnesses, then blocks of new kernels, and looks
 * into each failure. */
#ifndef FUZZ_STAGES_H
#define FUZZ_STAGES_H

#include "suite/fuzz/batch.h"

/* Adds the entry to those lists of the target that its witness qualifies it for. */
void rerun_witness(struct fuzzer *fuzzer, const struct known_entry *entry);
/* At most SEEDS_IN_BLOCK. */
void run_block(struct fuzzer *fuzzer, const uint64_t *seeds, size_t count);
/* Finds the cause of the subject's failure, and gives the result its name and its replay line.
 * Where it only ran out of time, the result may become another. Returns false if it is not to be
 * recorded, since the hunt was interrupted before the earlier build had answered. */
bool investigate(struct fuzzer *fuzzer, const struct batch *batch, struct result *result);
/* The same, for a failure that the earlier build has too. */
void record_old_bug(struct fuzzer *fuzzer, const struct batch *batch, struct result *result);
void set_replay(const struct fuzzer *fuzzer, const struct batch *batch, struct result *result);

#endif
