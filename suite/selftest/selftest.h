/* What the self-tests share. They run in the build directory. Each has a scratch directory of its
 * own, which is $D in its environment. */
#ifndef SELFTEST_H
#define SELFTEST_H

#include "suite/result/result.h"

#include <check.h>

void add_power_tests(Suite *suite);
void add_try_tests(Suite *suite);
void add_fuzz_tests(Suite *suite);
void add_hunt_tests(Suite *suite);
void add_runtime_tests(Suite *suite);
void add_route_tests(Suite *suite);
void add_unusual_tests(Suite *suite);
void add_litmus_tests(Suite *suite);
void add_capture_tests(Suite *suite);
void add_layer_tests(Suite *suite);
void add_against_tests(Suite *suite);
void add_doubt_tests(Suite *suite);
void add_reduction_tests(Suite *suite);
void add_export_tests(Suite *suite);
void add_scenarios(Suite *suite);

/* For scenarios: prints those keys of each case in a file of results, a line for each. The keys end
 * with NULL. */
int print_cases(const char *path, char *const *keys);

/* A group of tests with a scratch directory each, and time for a driver to compile. */
TCase *add_group(Suite *suite, const char *name);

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

struct ran {
    int status;
    const char *out, *err; /* valid until the next call */
};

/* Runs a shell line in which `clcheck` is the built program, $RUN runs it on the first device with
 * a fixed seed and no known failures, and $BROKEN is a --wrapper option for the fault injector.
 * $SOURCE is the top of the source tree. */
PRINTF_LIKE(1) struct ran shell(const char *format, ...);

/* A test that cannot run here ends with one of these, and is shown and counted as a skip. It must
 * never just return, which is a pass. */
#define SKIP_MARK "# SKIP "
PRINTF_LIKE(1) _Noreturn void skip_test(const char *format, ...);
void require_installed(const char *command);
/* It also serves as a group's fixture. */
void require_oclgrind(void);
/* With SELFTEST_EVERY_ROUTE in the environment, the lack of SPIR-V is a failure. */
void require_spirv(void);
/* Skips if clcheck ran nothing and named a capability that the device lacks. */
struct ran skip_if_lacking(struct ran ran);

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

/* `test` is "run NAME" or "try FILES NAME", for a case that the injector makes fail. Its repro.c,
 * in $D/r, must exit 1 with the injector and 0 without, and make the calls that the run makes,
 * which are left in $D/run.trace. */
void assert_same_calls(const char *test, const char *options);

/* Makes $D/customer, a program to be captured, which runs in $D. */
void build_customer(void);

struct cases {
    struct result *all;
    size_t count, statuses[STATUS_COUNT];
    bool complete;
};

/* Reads NAME/results.jsonl under $D; valid until the next call. */
const struct cases *cases_in(const char *name);
const struct result *first_with(const struct cases *cases, enum status status);

/* The start of a shell line: it writes $D/known, with this entry for the device. */
#define WITH_KNOWN(entry)                                                                          \
    "{ echo \"platform: $(clcheck devices --json --device $DEVICE | sed -n 's/.*\"platform\": "    \
    "\"\\(.*\\)\",/\\1/p')\"; echo '" entry "'; } >$D/known; "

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
#define assert_status(call, want)                                                                  \
    do {                                                                                           \
        struct ran ended = (call);                                                                 \
        ck_assert_msg(ended.status == (want), "exit %d, not %d: %.1500s %.1500s", ended.status,    \
                      want, ended.out, ended.err);                                                 \
    } while (0)

#endif
