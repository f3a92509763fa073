/* From a test's body to a case. The functions that a body calls are declared in clcheck.h. */
#ifndef CASE_DESCRIBE_H
#define CASE_DESCRIBE_H

#include "suite/case/case.h"
#include "suite/case/device.h"

#include <setjmp.h>

/* A case while its body runs. */
struct draft {
    struct test_case *c;
    uint64_t seed_of_test; /* mixed with the test's name */
    uint64_t seed;         /* and with the shape */
    struct draw_list forced;
    const struct device *device;
    jmp_buf too_large; /* leaves the body, which would go on to fill all that it asks for */
};

/* Calls the test's body. The programs then have their files and their own options, but no source
 * and no route: `job_case` adds those. */
struct test_case *describe_for(const struct device *device, const struct test *test,
                               const struct shape *shape, uint64_t seed,
                               const struct user_input *user, struct draw_list forced);
/* For a CPU with every capability, and the least limits of the full profile. */
struct test_case *describe(const struct test *test, const struct shape *shape, uint64_t seed,
                           const struct user_input *user, struct draw_list forced);

/* What trial_limit gives a body on this device. */
size_t device_limit(const struct device *device, enum trial_limit limit);

/* As skip_case, where the lack is clcheck's and not the device's. The run is then incomplete. */
void leave_unjudged(struct trial *t, const char *reason);
/* The case cannot run, and its body ends here. */
_Noreturn void leave_body(struct trial *t, const char *reason, enum cause cause);
/* As trial_need, by the ids of capabilities. */
void need_named(struct trial *t, const char *ids);
/* Whether the device has the embedded profile. If not, the case comes to need the full one. */
bool is_embedded(struct trial *t);
/* For a limit that only the full profile promises: the body ends here on a device that has less. */
void need_limit(struct trial *t, enum trial_limit limit, size_t least, const char *of_what);
/* Ends the program with the test's mistake, unless the condition holds. */
void require(const struct trial *t, bool holds, const char *mistake);

/* A draw that is `high`, unless the shrinker lowers it. */
uint32_t draw_highest(struct trial *t, const char *name, uint32_t high);
/* A draw from `usual` to `high`, which the shrinker may lower as far as `low`. */
uint32_t draw_from(struct trial *t, const char *name, uint32_t low, uint32_t usual, uint32_t high);
/* As `draw_values`, for a test that has few cases: any bits of the type, in a rich pattern unless
 * the shrinker lowers it. */
void *draw_bits(struct trial *t, const char *name, enum type type, size_t count);
/* A message about an element of that buffer gets more words from `explain`. */
void explain_elements(struct trial *t, const char *name, explanation *explain, const void *data);
void measure_with(struct trial *t, measure_function *measure, const void *data);

/* Adds a zeroed input; as the next argument, if the case has a step by then. These pointers last
 * until the next one is added. */
struct buffer *add_buffer(struct trial *t, const char *name, enum type type, size_t count);
void add_argument(struct trial *t, struct argument argument);
struct array add_fact(struct trial *t, const char *name, enum type type, size_t count,
                      const void *values);
struct launch *current_launch(struct trial *t);
struct step *add_step(struct trial *t, enum step_kind kind);
/* These end the program if the body has declared no such thing. */
struct buffer *find_buffer(struct trial *t, const char *name);
size_t buffer_index(struct trial *t, const char *name);
/* The same, for a buffer that must hold this range. */
struct buffer *find_range(struct trial *t, const char *name, size_t first, size_t count);
struct step *latest_step(const struct trial *t);
void *keep_copy(struct trial *t, const void *bytes, size_t size);
/* Makes a buffer that was declared with the image's elements an image. */
void make_image(struct trial *t, const char *name, struct trial_image image);
/* If it is wrong, the report shows this output as an image of such rows. Its elements are colours
 * of so many lanes. */
void show_as_image(struct trial *t, const char *name, size_t width, unsigned lanes);

/* ---- After the body ---- */
/* Draws forms, and waits that change nothing, for the commands that no gate holds back. */
void vary_calls(struct trial *t);
/* Allows what a driver may do to the pixels that it only moves. */
void finish_images(struct trial *t);
/* Ends the program on a mistake that shows only when all steps are there. */
void check_steps(const struct trial *t);

#endif
