/* From a seed to the kernel or the sequence that a hunt runs for it. */
#ifndef FUZZ_DRAW_H
#define FUZZ_DRAW_H

#include "suite/fuzz/known_bugs.h"
#include "suite/generate/generated.h"
#include "suite/plan/settings.h"

/* The values of --only. */
enum case_kind { KERNELS, SEQUENCES, CASE_KINDS };
extern const char *const case_kind_names[CASE_KINDS];

struct seeded_kernel {
    struct generated *kernel;
    uint64_t seed; /* from which it was generated */
};

struct drawing {
    const struct settings *settings;
    const struct device *device;
    /* Half of the seeds get a case that lacks something of what each of these bugs needs, and that
     * has none of these constructs. */
    const struct known_bugs *avoided; /* may be NULL */
    struct constructs shunned;
};

enum case_kind kind_of_seed(const struct settings *settings, uint64_t seed);
/* The seed's own case, or a stand-in. `avoids` may be NULL; else it says whether that is because of
 * what is avoided. */
struct seeded_kernel draw_case(const struct drawing *d, uint64_t seed, bool *avoids);
/* The kernel with other inputs and another shape, as by `vary`. NULL if that has no certain answer,
 * or is avoided. */
struct generated *draw_variation(const struct drawing *d, const struct seeded_kernel *m,
                                 unsigned number, bool resized);

/* How many cases have had each construct, and how many of those have met an old bug. A zeroed one
 * is empty, and any thread may use it. */
struct construct_tally {
    atomic_size_t with[CONSTRUCT_COUNT], old[CONSTRUCT_COUNT];
};

void tally_constructs(struct construct_tally *tally, const struct generated *g, bool is_old_bug);
/* The few that are worst, of those with which most cases meet an old bug. */
struct constructs shielded_constructs(const struct construct_tally *tally);

#endif
