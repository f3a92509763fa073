#include "suite/compare/oclgrind.h"

#include "suite/base/files.h"
#include "suite/case/view.h"
#include "suite/compare/oclgrind_log.h"

#include <unistd.h>

/* A process of Oclgrind's reports no more after so many findings. */
#define MOST_FINDINGS "200"
#define LAST_WORDS "suppressing further errors"
#define LARGEST_TRIED_GROUP 256
#define LARGEST_LOG (16 * MEBIBYTE)

/* It takes its checks from the environment, so each set of them has a worker. */
struct checker {
    struct settings settings;
    struct runner *runner;
    char *wrapper, *log;
};

struct oclgrind {
    const struct settings *settings;
    const char *directory;
    struct checker checkers[CHECK_SETS];
};

bool is_oclgrind(const struct device *device)
{
    return strcmp(device->platform, "Oclgrind") == 0;
}

void check_fatal_error(const char *log, struct result *result)
{
    if (log && strstr(log, "OCLGRIND FATAL ERROR"))
        result_set(result, CAUSE_CAPABILITY, "it does not support all that the kernel uses");
}

struct oclgrind *oclgrind_open(const struct settings *settings)
{
    struct oclgrind *o = allocate(1, sizeof *o);

    o->settings = settings;
    o->directory = make_temporary_directory();
    return o;
}

void oclgrind_close(struct oclgrind *o)
{
    if (!o)
        return;
    for (struct checker *k = o->checkers; k < o->checkers + CHECK_SETS; k++) {
        if (k->runner)
            runner_close(k->runner, NULL);
        free(k->wrapper);
        free(k->log);
    }
    remove_temporary_directory(o->directory);
    free(o);
}

static struct checker *checker_for(struct oclgrind *o, unsigned checks)
{
    struct checker *k = &o->checkers[checks];
    struct text wrapper = { 0 };

    if (k->runner)
        return k;
    char *directory = absolute_path(o->directory);
    k->log = format_string("%s/%u.log", directory, checks);
    free(directory);
    text_printf(
        &wrapper,
        ROOMY_OCLGRIND
        " OCLGRIND_MAX_ERRORS=" MOST_FINDINGS " OCLGRIND_DATA_RACES=%d OCLGRIND_UNIFORM_WRITES=%d"
        " OCLGRIND_UNINITIALIZED=%d OCLGRIND_QUICK=%d OCLGRIND_INST_COUNTS=%d OCLGRIND_LOG=",
        !!(checks & CHECK_RACES), !!(checks & CHECK_EQUAL_WRITES), !!(checks & CHECK_UNINITIALISED),
        !!(checks & CHECK_ENDS_ONLY), !!(checks & CHECK_CALLS));
    text_add_shell_word(&wrapper, k->log);
    k->wrapper = text_take(&wrapper);
    k->settings = helper_settings(o->settings, k->wrapper);
    k->runner = runner_open(o->settings->oclgrind, &k->settings);
    return k;
}

/* Empties the log. The worker goes on writing where it was, so zeros come before what is new. */
static char *take_log(const struct checker *k)
{
    struct text log;
    size_t start = 0;

    free(try_read_file(k->log, LARGEST_LOG, &log));
    while (start < log.length && !log.data[start])
        start++;
    char *text = copy_string(text_string(&log) + start);
    if (strstr(text, LAST_WORDS) || (*text && truncate(k->log, 0) != 0))
        runner_renew(k->runner);
    text_free(&log);
    return text;
}

struct result oclgrind_run(struct oclgrind *o, const struct test_case *c, unsigned checks,
                           const char *prelude, json_t **outputs, double launch_seconds)
{
    struct test_case *ported = case_for_other_device(c, o->settings->oclgrind);
    const struct checker *k = checker_for(o, checks);

    case_add_options(ported, OCLGRIND_OPTIONS);
    number_lines_for_oclgrind(ported, prelude);
    for (size_t i = 0; (checks & CHECK_UNINITIALISED) && i < c->buffer_count; i++)
        ported->buffers[i].poisoned = c->buffers[i].poisoned;

    struct result result = runner_carry_out(k->runner, ported, outputs, launch_seconds);
    char *log = take_log(k);
    result.doubt = findings_in_log(log, c);
    if (!result.doubt)
        check_fatal_error(log, &result);
    free(log);
    case_free(ported);
    return result;
}

/* Its outputs where the first dimension has groups of so many items; NULL if it does not run. */
static json_t *outputs_in_groups_of(struct oclgrind *o, const struct test_case *c, size_t items,
                                    double launch_seconds)
{
    struct test_case *pinned = case_view(c);

    for (struct step *step = pinned->steps; step < pinned->steps + pinned->step_count; step++) {
        struct shape *shape = &step->launch.shape;

        if (step->kind != STEP_LAUNCH || !shape->automatic)
            continue;
        shape->automatic = false;
        for (shape->local[0] = items; shape->global[0] % shape->local[0];)
            shape->local[0]--;
        shape_complete(shape);
    }
    json_t *outputs = NULL;
    struct result run = oclgrind_run(o, pinned, 0, "", &outputs, launch_seconds);
    result_free(&run);
    case_free(pinned);
    return outputs;
}

bool depends_on_local_size(struct oclgrind *o, const struct test_case *c, double launch_seconds)
{
    if (!c->shape.automatic)
        return false;
    json_t *alone = outputs_in_groups_of(o, c, 1, launch_seconds),
           *together =
               alone ? outputs_in_groups_of(o, c, LARGEST_TRIED_GROUP, launch_seconds) : NULL;
    const bool depends = together && !json_equal(alone, together);
    json_decref(alone);
    json_decref(together);
    return depends;
}
