/* program: how a program is put together, and what one program or kernel does to another. */
#include "reference/program.h"
#include "suite/case/describe.h"
#include "suite/tests/families.h"

struct parameters {
    struct formula formula;
    struct trial_unit how;  /* of the unit, or the program, that the test is about */
    struct formula other;   /* of that program */
    const char *entries[5]; /* further kernels, each with a factor one higher than the last */
    enum neighbour first, last;
};

/* Gives the current launch its arguments. The first launch declares the input. */
static void expect_formula(struct trial *t, const uint32_t **in, struct formula formula)
{
    if (*in)
        pass_buffer(t, "in");
    else
        *in = input_u32(t, "in", t->shape.items);
    ref_formula(output_u32(t, numbered(t, "out", trial_step(t)), t->shape.items), *in,
                t->shape.items, formula);
}

static void computes(struct trial *t)
{
    expect_formula(t, &(const uint32_t *){ NULL }, PARAMETERS(t)->formula);
}

static void add_unit(struct trial *t, size_t program, const char *file, struct trial_unit how)
{
    trial_add_unit(t, program, file);
    trial_set_unit(t, program, how);
}

/* ---- Several units ---- */

static void with_callee(struct trial *t)
{
    trial_add_unit(t, 0, "program/callee.cl");
    computes(t);
}

static void with_waiter(struct trial *t)
{
    trial_add_unit(t, 0, "program/waiter.cl");
    computes(t);
}

static void three_parts(struct trial *t)
{
    struct trial_unit how = PARAMETERS(t)->how;

    trial_set_unit(t, 0, (struct trial_unit){ .options = "-D PART=0" });
    how.options = "-D PART=2";
    add_unit(t, 0, t->test->kernel, how);
    how.options = "-D PART=1";
    add_unit(t, 0, t->test->kernel, how);
    computes(t);
}

static void with_external_part(struct trial *t)
{
    add_unit(t, 0, t->test->kernel, (struct trial_unit){ .options = "-D EXTERNAL" });
    computes(t);
}

static void variable_of_other_unit(struct trial *t)
{
    const uint32_t *in = NULL;

    trial_set_unit(t, 0, (struct trial_unit){ .options = "-D KEEPER" });
    add_unit(t, 0, t->test->kernel, (struct trial_unit){ .options = "-D USER" });
    expect_formula(t, &in, (struct formula){ 3, 0 });
    next_launch(t, "recalls", t->shape);
    expect_formula(t, &in, (struct formula){ 3, 1 });
}

static void add_headers(struct trial *t, size_t program, struct trial_unit factor)
{
    factor.header_name = "factor.h";
    add_unit(t, program, "program/term_header.h",
             (struct trial_unit){ .header_name = "deep/er/term.h" });
    add_unit(t, program, "program/factor_header.h", factor);
}

static void with_headers(struct trial *t)
{
    add_headers(t, 0, (struct trial_unit){ 0 });
    computes(t);
}

/* ---- Programs that are nearly the same ---- */

/* The first program runs again after the second. */
static void launch_both(struct trial *t)
{
    const uint32_t *in = NULL;

    for (size_t turn = 0; turn < 3; turn++) {
        if (turn)
            next_launch(t, t->test->entry, t->shape);
        trial_use_program(t, turn % 2);
        expect_formula(t, &in, turn % 2 ? PARAMETERS(t)->other : PARAMETERS(t)->formula);
    }
}

static void two_programs(struct trial *t)
{
    trial_set_unit(t, trial_add_program(t, t->test->kernel, t->test->defines), PARAMETERS(t)->how);
    launch_both(t);
}

static void other_option(struct trial *t)
{
    trial_add_program(t, t->test->kernel, "-D FACTOR=6");
    launch_both(t);
}

static void other_header(struct trial *t)
{
    add_headers(t, 0, (struct trial_unit){ 0 });
    add_headers(t, trial_add_program(t, t->test->kernel, NULL), PARAMETERS(t)->how);
    launch_both(t);
}

static void built_twice(struct trial *t)
{
    trial_build_twice(t, 0, "-D EXTRA=9");
    computes(t);
}

/* Two programs of the same source and options have a variable each. */
static void own_variables(struct trial *t)
{
    const uint32_t *in = NULL;

    expect_formula(t, &in, (struct formula){ 3, 0 });
    next_launch(t, "keeps", t->shape);
    trial_use_program(t, trial_add_program(t, t->test->kernel, t->test->defines));
    input_copy(t, "zeros", U32, t->shape.items, NULL);
    scratch(t, "unused", U32, t->shape.items);
    next_launch(t, "recalls", t->shape);
    expect_formula(t, &in, (struct formula){ 0, 1 });
    next_launch(t, "recalls", t->shape);
    trial_use_program(t, 0);
    expect_formula(t, &in, (struct formula){ 3, 1 });
}

static void given_so(struct trial *t)
{
    trial_set_unit(t, 0, PARAMETERS(t)->how);
    computes(t);
}

/* The options come in any order, with any number of blanks. A definition is expanded only where it
 * is used, so one may name a later one. */
static void spelled_options(struct trial *t)
{
    const char *words[] = { "-D BARE",   "-D FIRST=(1+2)",   "-D SECOND=0x2",
                            "-D EMPTY=", "-D EARLIER=LATER", "-D LATER=5",
                            "-w" };
    const uint32_t *choices = draw_many(t, "spelling", 2 * COUNT(words), 0, 999);
    struct text options = { 0 };

    for (size_t left = COUNT(words); left > 0; left--, choices += 2) {
        const size_t chosen = choices[0] % left;

        text_printf(&options, "%*s%s", (int)(1 + choices[1] % 3), "", words[chosen]);
        words[chosen] = words[left - 1];
    }
    trial_set_unit(t, 0, (struct trial_unit){ .options = case_keep(t->draft->c, options.data) });
    computes(t);
}

/* ---- Several kernels ---- */

static void by_name(struct trial *t)
{
    struct formula formula = PARAMETERS(t)->formula;
    const uint32_t *in = NULL;

    expect_formula(t, &in, formula);
    for (const char *const *entry = PARAMETERS(t)->entries; *entry; entry++) {
        next_launch(t, *entry, t->shape);
        formula.factor++;
        expect_formula(t, &in, formula);
    }
}

static void by_case(struct trial *t)
{
    static const uint32_t cases[] = { 1598, 1778, 1827, 2474 };
    const size_t lanes = 16 * t->shape.items;
    const uint64_t *in = input_copy(t, "in", U64, lanes + 32, draw_bits(t, "in", U64, lanes + 32));

    for (size_t i = 0; i < COUNT(cases); i++) {
        if (i) {
            next_launch(t, t->test->entry, t->shape);
            pass_buffer(t, "in");
        }
        ref_far_case(output(t, numbered(t, "out", i), cases[i] == 1827 ? U64 : U16, lanes), in,
                     lanes, cases[i]);
        argument_u32(t, "which", cases[i]);
    }
}

static void neighbours(struct trial *t)
{
    static const char *const entries[] = { "other_than_n",  "before_n",        "below_n",
                                           "from_n",        "twice_is_n",      "between",
                                           "returns_early", "unsigned_wraps",  "small_array",
                                           "two_arrays",    "calls_neighbours" };
    size_t local = t->shape.local[0];
    uint32_t *x = counters(t, "x", U32, t->shape.items), n = draw(t, "n", 1, (uint32_t)local);

    for (enum neighbour which = PARAMETERS(t)->first; which <= PARAMETERS(t)->last; which++) {
        if (which != PARAMETERS(t)->first) {
            next_launch(t, entries[which], t->shape);
            pass_buffer(t, "x");
        }
        argument_u32(t, "n", n);
        for (size_t i = 0; i < t->shape.items; i++)
            x[i] = ref_neighbour(which, x[i], i % local, i, n);
    }
}

#define ROW(name_, file, entry_, body_, spec_, needs_, ...)                                        \
    {                                                                                              \
        .name = name_, .kernel = "program/" file ".cl", .entry = entry_, .body = body_,            \
        .spec = spec_, .needs = NEED(C12) | (needs_), __VA_ARGS__                                  \
    }
#define LINKING "OpenCL API 3.0, Separate Compilation and Linking of Programs"
#define BUILDING "OpenCL API 3.0, Building Program Executables"
#define CREATING "OpenCL API 3.0, Creating Program Objects"
#define KERNELS "OpenCL API 3.0, Creating Kernel Objects"
#define LINKED(name, file, entry, body, ...)                                                       \
    ROW(name, file, entry, body, LINKING, NEED(LINKER), OF_SIX, __VA_ARGS__)
#define CALLS(name, entry, ...)                                                                    \
    LINKED(name, "caller", entry, with_callee, WITH(.formula = { __VA_ARGS__ }))
#define TWO_PARTS(name, file, entry, defines_, ...)                                                \
    LINKED(name, file, entry, with_external_part, .defines = defines_,                             \
           WITH(.formula = { __VA_ARGS__ }))
#define PARTS(name, ...)                                                                           \
    LINKED(name, "parts", "calls_through", three_parts,                                            \
           WITH(.formula = { 6, 411 }, .how = { __VA_ARGS__ }))
#define ALIKE(name, body, spec, ...) ROW(name, "alike", "alike", body, spec, 0, OF_SIX, __VA_ARGS__)
#define NAMES(name, entry, ...)                                                                    \
    ROW(name, "names", entry, by_name, KERNELS "; C99, Identifiers", 0, OF_SIX, WITH(__VA_ARGS__))
#define HELPER(name, entry, factor)                                                                \
    ROW("program/name/static/" name, "helpers", entry, computes,                                   \
        "OpenCL C 3.0, Restrictions; C99, Linkages of identifiers", 0, OF_SIX,                     \
        WITH(.formula = { factor, 7 }))
#define OPTIONS(name, body, ...)                                                                   \
    ROW("program/option/" name, "options", "of_options", body, "OpenCL API 3.0, Compiler Options", \
        0, OF_SIX, __VA_ARGS__)
#define EXTENSION(name, entry, body, extension, needs, defines_, ...)                              \
    ROW("program/extension/" name, "extensions", entry, body, "OpenCL extension " extension, 0,    \
        .also_needs = needs, .defines = defines_, __VA_ARGS__)
/* A clock may wrap, and nothing says when. */
#define CLOCK(name, scope)                                                                         \
    EXTENSION("clock/" name, "reads_clock", computes, "cl_khr_kernel_clock", name "-clock int64",  \
              "-D SCOPE=" scope, OF_SIX, .flags = TEST_LEFT_OPEN, WITH(.formula = { 2, 1 }))
#define NEIGHBOURS(name, entry, first_, last_, ...)                                                \
    ROW(name, "neighbours", entry, neighbours, KERNELS, 0, WITH(.first = first_, .last = last_),   \
        __VA_ARGS__)
#define VARIABLE(name, body, spec, needs)                                                          \
    ROW(name, "variable", "keeps", body, spec, NEED(PROGRAM_SCOPE) | (needs),                      \
        .defines = "-D FACTOR=3", .shapes = SHAPE_ONE_GROUP, OF_SIX)
#define TEN_TIMES(text) text text text text text text text text text text
#define LONG_NAME(start) start TEN_TIMES("long_name_long_name_long_name_")

static const struct test tests[] = {
    CALLS("program/link/function", "calls_function", 3, 1),
    CALLS("program/link/barrier", "calls_barrier", 1, 2),
    ROW("program/link/barrier-without-kernel", "waiting", "waits_in_other_unit", with_waiter,
        LINKING, NEED(LINKER), .min_items = 33, .max_items = 128, .sizes = 1,
        WITH(.formula = { 3, 4 })),
    CALLS("program/link/struct", "passes_struct", 5, 5),
    CALLS("program/link/static-names", "same_static_names", 2, 420),
    CALLS("program/link/kernel-of-second-unit", "in_callee", 7, 2),
    CALLS("program/link/called-kernel", "calls_kernel", 7, 102),
    PARTS("program/link/library", .in_library = true),
    PARTS("program/link/saved-objects", .saved = true),
    TWO_PARTS("program/link/constant", "table", "reads_table", NULL, 1, 6),
    TWO_PARTS("program/link/nested-barrier", "nested", "calls_nested_barrier", NULL, 1, 1),
    TWO_PARTS("program/link/inline/defined-extern", "inline", "calls_inline", "-D SIGNED", 3, 1),
    TWO_PARTS("program/link/inline/declared-extern", "inline", "calls_inline", "-D DECLARED", 3, 1),
    TWO_PARTS("program/link/inline/static", "inline", "calls_inline", "-D STATIC", 3, 1),
    VARIABLE("program/link/variable", variable_of_other_unit, LINKING, NEED(LINKER)),
    LINKED("program/link/headers", "includer", "uses_headers", with_headers,
           WITH(.formula = { 3, 30 })),
    LINKED("program/link/headers-in-angles", "includer", "uses_headers", with_headers,
           .defines = "-D ANGLED", WITH(.formula = { 3, 30 })),
    LINKED("program/cache/other-header", "includer", "uses_headers", other_header,
           WITH(.formula = { 3, 30 }, .how = { .replace = "FACTOR 3", .with = "FACTOR 4" },
                .other = { 4, 40 })),
    ALIKE("program/cache/other-digit", two_programs, BUILDING,
          WITH(.formula = { 3, 112 }, .how = { .replace = "+ 100;", .with = "+ 101;" },
               .other = { 3, 113 })),
    ALIKE("program/cache/swapped-digits", two_programs, BUILDING,
          WITH(.formula = { 3, 112 }, .how = { .replace = "0, 12", .with = "0, 21" },
               .other = { 3, 121 })),
    ALIKE("program/cache/built-twice", built_twice, BUILDING, .defines = "-D FACTOR=7",
          WITH(.formula = { 7, 112 })),
    ALIKE("program/source/in-pieces", given_so, CREATING,
          WITH(.formula = { 3, 112 }, .how = { .in_pieces = true })),
    ALIKE("program/source/crlf", given_so, CREATING,
          WITH(.formula = { 3, 112 }, .how = { .replace = "\n", .with = "\r\n" })),
    ALIKE("program/source/odd-characters", given_so, CREATING, .flags = TEST_MAY_NOT_BUILD,
          WITH(.formula = { 3, 112 },
               .how = { .replace = "#endif\n", .with = "#end\\\r\nif // \xc3\xa9\r\n" })),
    ALIKE("program/cache/other-option", other_option, BUILDING, .defines = "-D FACTOR=5",
          WITH(.formula = { 5, 112 }, .other = { 6, 112 })),
    VARIABLE("program/cache/own-variables", own_variables, "OpenCL C 3.0, Program Scope Variables",
             0),
    NAMES("program/name/long", LONG_NAME("one_"), .formula = { 2, 1 },
          .entries = { LONG_NAME("two_") }),
    NAMES("program/name/alike", "k", .formula = { 4, 1 }, .entries = { "k_workgroup", "K" }),
    NAMES("program/name/of-the-host", "write", .formula = { 7, 1 }, .entries = { "index", "rax" }),
    NAMES("program/name/of-the-c-library", "of_the_c_library", .formula = { 10, 15 }),
    NAMES("program/name/of-other-languages", "of_other_languages", .formula = { 2, 3 }),
    NAMES("program/name/of-the-hosts-data", "of_the_hosts_data", .formula = { 1, 7 }),
    HELPER("memset", "clears", 2),
    HELPER("memcpy", "copies", 3),
    HELPER("memmove", "moves", 4),
    HELPER("of-maths", "rounds", 5),
    OPTIONS("spelling", spelled_options, WITH(.formula = { 7, 10 })),
    OPTIONS("short-names", computes, WITH(.formula = { 6, 5 }),
            .defines = "-D SHORT_NAMES -D x=1 -D y=1 -D z=1 -D p=1 -D a=1 -D b=1 -D c=1 -D i=1 -D "
                       "n=1 -D T=1 -D N=1"),
    OPTIONS("common-names", computes, WITH(.formula = { 4, 4 }),
            .defines = "-D COMMON_NAMES -D size=1 -D count=1 -D value=1 -D offset=1 -D image=1 -D "
                       "coord=1 -D data=1 -D mask=1"),
    CLOCK("device", "device"),
    CLOCK("group", "work_group"),
    CLOCK("sub-group", "sub_group"),
    EXTENSION("length-hint", "hinted_1", by_name, "cl_intel_vec_len_hint", "length-hint",
              "-D LENGTH_HINT", .sizes = 2,
              WITH(.formula = { 2, 1 }, .entries = { "hinted_4", "hinted_8", "hinted_16" })),
    EXTENSION("pragma-unroll", "unrolled", computes, "cl_nv_pragma_unroll", "pragma-unroll",
              "-D PRAGMA_UNROLL", OF_SIX, WITH(.formula = { 14, 21 })),
    ROW("program/kernels/far-cases", "switches", "far_cases", by_case,
        "OpenCL C 3.0, Miscellaneous Vector Functions; C99, The switch statement", NEED(INT64),
        OF_SIX),
    /* An option of its own keeps a test's kernels from the company of the others. */
    NEIGHBOURS("program/kernels/equal-ids", "other_than_n", OTHER_THAN_N, BEFORE_N,
               .defines = "-D TWO", .min_items = 8, .max_items = 8, .sizes = 1),
    NEIGHBOURS("program/kernels/equal-then-ranges", "before_n", BEFORE_N, FROM_N,
               .defines = "-D THREE", ONE_SMALL_SIZE),
    NEIGHBOURS("program/kernels/ranges-of-ids", "below_n", BELOW_N, UNSIGNED_WRAPS, ONE_SMALL_SIZE),
    NEIGHBOURS("program/kernels/shared-function", "small_array", SMALL_ARRAY, CALLS_NEIGHBOURS,
               ONE_SMALL_SIZE),
};

const struct family program_family = { .tests = tests, .count = COUNT(tests) };
