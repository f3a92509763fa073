/* The inputs of a sweep. They come in numbered runs. The first two have the special values, and
 * then come either all values of the type or a search, in an order in which any first part is a
 * fair sample. A case's shape says which runs it has: as many as it has items, from its offset on.
 */
#ifndef ACCURACY_SPACE_H
#define ACCURACY_SPACE_H

#include "suite/case/device.h"
#include "suite/math/recipes.h"

#define RUN_INPUTS 4096
#define SPECIAL_RUNS 2

/* Who looks at every result. MPFR confirms what a screen finds. */
enum screening { BY_MPFR, ON_HOST, ON_DEVICE };

struct space {
    struct subject subject;
    unsigned width;
    struct float_rules rules;
    enum screening screening;
    bool is_exhaustive;
    uint64_t seed;
};

struct space space_of(const struct recipe *recipe, const struct device *device,
                      const char *build_options);
/* All values of the type, or 0 for a search. */
uint64_t space_size(const struct space *s);

/* A search has a focus in every other case, and its runs then lie around the worst input so far.
 * The focus is the second number of the offset, or 0 for none. */
struct run_id {
    size_t number, focus;
};

/* A screened run is floats with one sign and exponent, at equal steps, and one second operand. */
struct run {
    uint32_t first, shift, y;
};

struct run screened_run(const struct space *s, struct run_id id);
struct operands operands_in(struct run run, size_t step);
/* What leads a search back to this input; 0 if nothing does. */
size_t focus_on(const struct space *s, struct run_id id, size_t step);
/* Of any run. */
void run_operands(const struct space *s, struct run_id id, struct operands operands[RUN_INPUTS]);

/* One that is through 2^28 floats in a moment. */
bool is_large_gpu(const struct device *device);
/* The sweep in cases of growing size, so that it can be stopped in time. */
size_t part_count(const struct space *s, const struct device *device);
struct shape part_shape(const struct space *s, const struct device *device, size_t index,
                        size_t focus);
struct shape shape_of_runs(struct run_id first, size_t count);

#endif
