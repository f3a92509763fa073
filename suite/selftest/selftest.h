/* What the self-tests share. They run in the build directory. Each has a scratch directory of its
 * own, which is $D in its environment. */
#ifndef SELFTEST_H
#define SELFTEST_H

#include "suite/result/result.h"

#include <check.h>

void add_scenarios(Suite *suite);

/* For scenarios: prints those keys of each case in a file of results, a line for each. The keys end
 * with NULL. */
int print_cases(const char *path, char *const *keys);

/* A group of tests with a scratch directory each, and time for a driver to compile. */
TCase *add_group(Suite *suite, const char *name);
/* Of those so far, each once. */
struct string_list group_names(void);

/* Begins the function that adds a file's tests to `group`. Nothing else needs to name the file. */
#define TEST_GROUP(name)                                                                           \
    static void add_tests(TCase *group);                                                           \
    __attribute__((constructor)) static void register_this_group(void)                             \
    {                                                                                              \
        register_group(name, add_tests);                                                           \
    }                                                                                              \
    static void add_tests(TCase *group)
void register_group(const char *name, void (*add_tests)(TCase *group));

/* The slow tests run only with SELFTEST_ALL in the environment. */
bool runs_slow_tests(void);
/* SELFTEST_ONLY in the environment leaves only the scenarios that have its text in their name. */
bool is_chosen(const char *name);
/* Adds the iterations of a loop test that `quick` lists, or with the slow tests all `count`. */
void add_samples(TCase *group, const TTest *test, int count, const char *quick);

/* A test that cannot run here ends with this, and is shown and counted as a skip. It must
 * never just return, which is a pass. */
#define SKIP_MARK "# SKIP "
PRINTF_LIKE(1) _Noreturn void skip_test(const char *format, ...);

/* The path of a file in the scratch directory; valid until the next call. */
const char *scratch_path(const char *name);
void scratch_file(const char *name, const char *content);
/* The content of a file there, or NULL if there is none; valid until the next call. */
const char *scratch_text(const char *name);
/* Runs a program with no input, and with all its output going to a file there. The words end with
 * NULL. Returns the status as a shell would give it. */
int run_into_scratch(const char *name, const char *const *words);
const char *source_directory(void);
/* Calls `try_text` with many seeded mutations of `sample`: a quick fuzzer, for a build with ASan.
 * The slow tests have more rounds, and FUZZ_ROUNDS in the environment sets their number. */
void try_mutations(const char *sample, void (*try_text)(const char *text));

struct cases {
    struct result *all;
    size_t count, statuses[STATUS_COUNT];
    bool complete;
};

/* Reads NAME/results.jsonl under $D; valid until the next call. */
const struct cases *cases_in(const char *name);
const struct result *first_with(const struct cases *cases, enum status status);

/* Lines of results. */
#define HEAD(driver, seed)                                                                         \
    "{\"type\":\"run\",\"format\":1,\"seed\":\"" seed                                              \
    "\",\"devices\":[{\"id\":\"0:0\",\"platform\":\"P\",\"name\":\"N\",\"driver\":\"" driver       \
    "\"}]}\n"
#define CASE(test, local, status)                                                                  \
    "{\"type\":\"case\",\"test\":\"" test "\",\"device\":\"0:0\",\"local\":[" local                \
    "],\"global\":[60],\"offset\":[0],\"seed\":\"1\",\"status\":\"" status                         \
    "\",\"message\":\"m\"}\n"
#define END "{\"type\":\"end\",\"complete\":true}\n"

#define assert_has(text, part)                                                                     \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(whole &&strstr(whole, part), "\"%s\" is not in: %.2000s", part,              \
                      whole ? whole : "");                                                         \
    } while (0)
#define assert_lacks(text, part)                                                                   \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(whole && !strstr(whole, part), "\"%s\" is in: %.2000s", part,                \
                      whole ? whole : "");                                                         \
    } while (0)

#endif
