/* Makes a test of each function in scenarios/GROUP.bash whose name begins with test_, or with slow_
 * for one of the slow tests. scenario.bash says how they are written. */
#include "suite/selftest/selftest.h"

#include "suite/base/files.h"

#include <glob.h>

#define SKIPPED 77
#define LARGEST_TEXT (16 * MEBIBYTE)

/* Check keeps pointers to the names and tests, so these last as long as the process. */
static struct scenario {
    char *file, *group, *function;
    TTest *test;
} * scenarios;
static size_t scenario_count;

/* Loading every driver takes a tenth of a second, so this is done once, before Check forks. */
static void find_device(void)
{
    char number[32] = "";

    if (getenv("SELFTEST_DEVICE"))
        return;
    FILE *devices = /* NOLINTNEXTLINE(cert-env33-c): the command is a constant */
        popen("./clcheck devices 2>/dev/null", "re");
    if (devices && fscanf(devices, "%31s", number) == 1)
        setenv("SELFTEST_FIRST_DEVICE", number, 1);
    if (devices)
        pclose(devices);
}

static void play(int index)
{
    const struct scenario *s = &scenarios[index];
    char *runner = format_string("%s/suite/selftest/scenario.bash", source_directory());
    const int status =
        run_into_scratch(".log", (const char *[]){ "bash", runner, s->file, s->function, NULL });

    free(runner);
    /* A failure within $(...) may not have ended the scenario. */
    const char *failure = scratch_text(".failure");
    ck_assert_msg(!failure, "%.3500s", failure);
    if (status == SKIPPED)
        skip_test("%s", scratch_text(".skip"));
    ck_assert_msg(status == 0, "exit %d: %.3000s", status, scratch_text(".log"));
}

static void add_file(Suite *suite, const char *path)
{
    char *text = read_text_file(path, LARGEST_TEXT), *cursor = text;
    const char *name = base_name(path);
    const struct scenario heading = { .file = copy_string(path),
                                      .group =
                                          format_string("%.*s", (int)strcspn(name, "."), name) };
    TCase *group = add_group(suite, heading.group);

    tcase_add_unchecked_fixture(group, find_device, NULL);
    APPEND(scenarios, scenario_count, heading);
    for (const char *line; (line = next_line(&cursor));) {
        if (!ends_with(line, "() {") ||
            !(starts_with(line, "test_") || (starts_with(line, "slow_") && runs_slow_tests())))
            continue;
        struct scenario s = heading;
        const int index = (int)scenario_count;

        s.function = format_string("%.*s", (int)strcspn(line, "("), line);
        s.test = allocate(1, sizeof *s.test);
        *s.test = (TTest){ s.function + strlen("test_"), play, s.file, 0 };
        APPEND(scenarios, scenario_count, s);
        if (is_chosen(s.test->name))
            tcase_add_loop_test(group, s.test, index, index + 1);
    }
    free(text);
}

void add_scenarios(Suite *suite)
{
    char *pattern = format_string("%s/suite/selftest/scenarios/*.bash", source_directory());
    glob_t files;

    if (glob(pattern, 0, NULL, &files) != 0)
        fatal("no file matches %s; set srcdir to the top of the source tree", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++)
        add_file(suite, files.gl_pathv[i]);
    globfree(&files);
    free(pattern);
}

int print_cases(const char *path, char *const *keys)
{
    FILE *file = fopen(path, "re");
    json_error_t error;

    if (!file)
        fatal("cannot read %s", path);
    for (int next; (next = getc(file)) != EOF;) {
        if (next == '\n')
            continue;
        ungetc(next, file);
        json_t *line = json_loadf(file, JSON_DISABLE_EOF_CHECK, &error);
        if (!line)
            fatal("%s: %s", path, error.text);
        for (char *const *key = keys; *key && same_string(json_get_string(line, "type"), "case");
             key++) {
            const json_t *value = json_object_get(line, *key);

            if (json_is_string(value))
                for (const char *c = json_string_value(value); *c; c++)
                    putchar(*c == '\n' || *c == '\t' ? ' ' : *c);
            else if (value)
                json_dumpf(value, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
            putchar(key[1] ? '\t' : '\n');
        }
        json_decref(line);
    }
    fclose(file);
    return EXIT_SUCCESS;
}
