/* What makes the cases of a test, beside its body. The built-in tests, the user's files and the
 * generator each have one. */
#ifndef CASE_PROVIDER_H
#define CASE_PROVIDER_H

#include "suite/case/device.h"

/* Of the names of the tests that come from the user's files. */
#define USER_PREFIX "try/"
/* And of those of `clcheck accuracy`. */
#define SWEEP_PREFIX "accuracy/"
#define MOST_PARTS_OF_A_SWEEP 1000000

/* Flags of a row that a user's own table cannot set. */
enum {
    TEST_SHARES_KERNEL = 1 << 15, /* with its companions, so one of them can wreck its launch */
    TEST_MUST_NOT_BUILD = 1 << 16,
    TEST_MUST_FAIL = 1 << 17,
    TEST_TRIES_BEYOND_LIMIT = 1 << 18, /* of its kernel, up to the device's, for a note at worst */
    TEST_OF_ONE_SHAPE =
        1 << 19, /* it draws the shapes of its launches, so every profile gives it one case */
    TEST_ONLY_IN_FULL = 1 << 20,  /* or where a pattern matches only such tests */
    TEST_OWN_OPTIONS = 1 << 21,   /* it is built with its `defines`, and no -cl-std of ours */
    TEST_BRINGS_MODULE = 1 << 22, /* for its own route, and has no source */
    TEST_CAPTURED = 1 << 23,
    TEST_UNANSWERED = 1 << 24,    /* only --against can say what is right */
    TEST_KEEPS_PROGRAM = 1 << 25, /* a contended test shares it, and runs late */
    TEST_HARMLESS =
        1 << 26, /* no address depends on a result, so a wrong one leaves its worker sound */
    TEST_HAS_RELAXED_BOUNDS = 1 << 27, /* under unsafe maths */
    TEST_VARIES_CALLS = 1 << 28,       /* the seed picks the form of each command */
    TEST_LAUNCH_OF_PROGRAM = 1 << 29,  /* one launch that a captured program made */
    TEST_IN_NEWEST_C = 1 << 30, /* it is built as the device's newest, which it does not need */
};

/* Which of the tests of a program are built together. */
struct company {
    struct caps has; /* those that a device with these capabilities can run */
    bool only_quick; /* and of them, only those of that profile */
};

/* Each string that comes back is to be freed. */
struct provider {
    /* The test's own program, for a reader. */
    char *(*show)(const struct test *test);
    /* The rest may be NULL. */
    /* The text of a file that a case names, if that is not what `show` gives. With `kernels`, what
     * they do not reach may be left out. */
    char *(*source)(const struct test *test, const char *file, struct string_list kernels);
    /* As the `checker_source` of an oracle. */
    char *(*checker_source)(const struct test *test, const char *file);
    /* The first kernels of all tests that are built together with this one, and any later ones that
     * they share. The caller frees `strings`. */
    struct string_list (*companions)(const struct test *test, struct company company);
    /* NULL if the device meets the test's further requirements, or else why not. */
    char *(*refusal)(const struct test *test, const struct device *device);
    /* For a build that was refused with this error: NULL, or what the device lacks for it. */
    char *(*excuse)(const struct test *test, const struct device *device, const char *error);
    /* For a case that found nothing wrong: NULL, or what of it could not be judged. */
    char *(*unjudged)(const struct test *test);
    /* The bytes for a file of a test with TEST_BRINGS_MODULE. */
    struct text (*module)(const struct test *test, const char *file);
    /* The one shape that the test's expected values hold for. */
    struct shape (*only_shape)(const struct test *test);
    /* The cases of a sweep. `focus` is that of its worst input so far, or 0. */
    size_t (*count_parts)(const struct test *test, const struct device *device,
                          const char *build_options);
    struct shape (*part)(const struct test *test, const struct device *device,
                         const char *build_options, size_t index, size_t focus);
    /* Whether all of a sweep takes less time than the start of a worker. */
    bool (*is_brief)(const struct test *test, const struct device *device,
                     const char *build_options);
};

/* Tests that can be found by name, by the supervisor and by its workers alike. */
struct catalogue {
    const struct test *tests;
    size_t count;
    const struct test **by_name; /* catalogue_index makes it, and the catalogue's owner frees it */
    bool has_smoke; /* its smoke profile is the tests with TEST_SMOKE, and not all of them */
    /* By the programs of the captures that `try` was given, recorded or not; and whether there may
     * have been more. */
    uint64_t launches_made;
    bool may_lack_launches;
    uint64_t hash_of_references; /* the user's C files */
};

/* To be called once all the tests are there, and before any is looked for. */
void catalogue_index(struct catalogue *catalogue);
/* Both give NULL if there is none of that name. */
const struct test *row_named(const struct test *rows, size_t count, const char *name);
const struct test *catalogue_find(const struct catalogue *catalogue, const char *name);
/* A pattern is a name, a prefix that ends at a slash, or a glob. */
bool pattern_matches(const char *pattern, const char *name);
bool pattern_matches_any(const struct catalogue *catalogue, const char *pattern);

/* Whether it comes from the files of `clcheck try`, or of --tests. */
bool test_is_users(const struct test *test);
bool test_is_sweep(const struct test *test);
/* As NEED() bits. */
uint64_t type_needs(enum type type);
/* With those that its row implies. Its route adds more. */
struct caps test_needs(const struct test *test);
/* Whether it is built as the device's newest OpenCL C at every shape. */
bool test_is_modern(const struct test *test);
/* Whether its shape is given by its expected values or by the kernel's limit, and cannot shrink. */
bool test_shape_is_fixed(const struct test *test);
/* Whether the two are built from one file with the same options. Tests that are only in `full` have
 * programs of their own, so that `default` builds less. */
bool share_program(const struct test *a, const struct test *b);
/* The same for tests that share a program. */
uint64_t hash_program(uint64_t hash, const struct test *test);
bool is_in_company(const struct test *test, struct company company);
/* Adds the entry and the later entries of `other`, if it shares the test's program and company. */
void add_companion(const struct test *test, const struct test *other, struct company company,
                   struct string_list *kernels);
/* As the provider's; empty if it has none. */
struct string_list test_companions(const struct test *test, struct company company);
bool test_has_companions(const struct test *test, struct company company);

#endif
