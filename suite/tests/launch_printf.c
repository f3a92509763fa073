/* launch/printf: each format and each width of vector. */
#include "reference/formats.h"
#include "suite/tests/families.h"

#define WORDS 24
#define LONGEST_LINE 512

struct parameters {
    const char *formats[6]; /* of whole lines */
};

static void expect_lines(struct trial *t, const uint32_t *in)
{
    uint32_t *out = output_u32(t, "out", t->shape.items);
    char line[LONGEST_LINE];
    size_t bytes = 0;

    for (size_t i = 0; i < t->shape.items; i++)
        out[i] = 1;
    ref_printf(line, sizeof line, "begun %u", in);
    trial_expect_line(t, line);
    for (const char *const *format = PARAMETERS(t)->formats; *format; format++) {
        ref_printf(line, sizeof line, *format, in);
        trial_expect_line(t, line);
        bytes += MAX(strlen(line), strlen(*format));
    }
    /* A driver may keep a format and its arguments, beside words of its own. */
    if (trial_limit(t, TRIAL_PRINTF_BYTES) < 2 * bytes)
        skip_case(t, "needs a larger buffer for printf");
}

/* No word is 0, so that a driver's mistake about that shows in one test alone. */
static void prints(struct trial *t)
{
    expect_lines(t, input_within(t, "in", U32, WORDS, 1, UINT32_MAX));
}

static void prints_zeros(struct trial *t)
{
    expect_lines(t, input_copy(t, "in", U32, WORDS, NULL));
}

#define ROW(name_, entry_, body_, needs_, ...)                                                     \
    {                                                                                              \
        .name = name_, .kernel = "launch/printf.cl", .entry = entry_, .body = body_,               \
        .spec = "OpenCL C 3.0, printf", .needs = NEED(C12) | (needs_),                             \
        WITH(.formats = { __VA_ARGS__ }), .max_items = 2, .sizes = 1                               \
    }

/* clang-format off */
static const struct test tests[] = {
    ROW("launch/printf/integers", "integers", prints, 0,
        "plain %d %i %u %o %x %X",
        "flags %+d % d %#o %#x %#X",
        "widths [%13d] [%-13d] [%013d] [%1u] [%#012x]",
        "precisions [%.12d] [%15.12d] [%#.10x] [%.1u] [%-14.11o]",
        "lengths %hhd %hhu %hhx %hd %hu %hX"),
    ROW("launch/printf/rival-flags", "rival_flags", prints, 0,
        "rivals [%+ d] [%-013d] [%014.11u]"),
    ROW("launch/printf/zeros", "zeros", prints_zeros, 0,
        "zeros [%.0d] [%3.0u] [%#x] [%#o] [%#.0o] [%+d]"),
    ROW("launch/printf/longs", "longs", prints, NEED(INT64),
        "long %ld %lu %lx %#lo [%24ld]",
        "between %d %lx %d %d %ld"),
    ROW("launch/printf/long-vectors", "long_vectors", prints, NEED(INT64),
        "longs %v2lx %v4ld %v8lu %u",
        "sixteen %v16lx"),
    ROW("launch/printf/floats", "floats", prints, 0,
        "plain %f %F %e %E %g %G",
        "widths [%12.2f] [%-12.3f] [%+012.2f] [% .4e] [%10g]",
        "between %d %.2f %u %.2f"),
    ROW("launch/printf/text", "text", prints, 0,
        "bare",
        "percent 100%% \"\t\\ %%d %u%%",
        "characters %c [%3c] [%-3c]%c",
        "strings %s [%8s] [%-8s] [%.2s] %u",
        "in %u pieces"),
    ROW("launch/printf/vectors", "vectors", prints, 0,
        "chars %v2hho %v4hhu %v8hhx %u",
        "shorts %v2hu %v4ho %v8hX %u",
        "ints %v2hlu %#v4hlx %+12v8hld %u",
        "floats %v2hlf %.2v4hlf %v8hlg %u"),
    ROW("launch/printf/signed-vectors", "signed_vectors", prints, 0,
        "signed %v8hhd %v8hi"),
    ROW("launch/printf/sixteen-lanes", "sixteen_lanes", prints, 0,
        "chars %u %v16hhu %u",
        "shorts %u %v16hu %u",
        "ints %u %v16hlx %u",
        "floats %u %.2v16hlf %u"),
    ROW("launch/printf/three-lanes/last", "three_lanes_last", prints, 0,
        "chars %u %v3hhu",
        "shorts %u %v3hu",
        "ints %u %v3hlu",
        "floats %u %.2v3hlf"),
    ROW("launch/printf/three-lanes/first", "three_lanes_first", prints, 0,
        "chars %v3hhu %u %u",
        "shorts %v3hu %v3hu %u",
        "ints %v3hlu %u %u",
        "floats %.2v3hlf %.2f"),
    ROW("launch/printf/doubles", "doubles", prints, NEED(FP64),
        "doubles %f %u %.2v2lf %v4lg %u"),
    ROW("launch/printf/halves", "halves", prints, NEED(FP16),
        "halves %.2v2hf %v8hg %u"),
    ROW("launch/printf/many-arguments", "many_arguments", prints, 0,
        "many %x %x %x %x %x %x %x %x %x %x %g %g %g %g %g %g %g %g %g %g"),
    ROW("launch/printf/excess-argument", "excess_argument", prints, 0,
        "first %u",
        "second %u"),
    ROW("launch/printf/in-function", "in_function", prints, 0,
        "even %u",
        "odd %u",
        "even %u"),
    ROW("launch/printf/result", "result", prints, 0,
        "result %u %u"),
    ROW("launch/printf/sizes", "sizes", prints, NEED(C31),
        "sizes %zu %zx %tu %u"),
};
/* clang-format on */

const struct family launch_printf = { .tests = tests, .count = COUNT(tests) };
