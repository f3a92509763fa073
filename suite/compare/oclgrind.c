#include "suite/compare/oclgrind.h"

#include "suite/base/files.h"
#include "suite/case/view.h"

#include <unistd.h>

/* A process of Oclgrind's reports no more after so many findings. */
#define MOST_FINDINGS "200"
#define LIMIT_REACHED "suppressing further errors"
#define LARGEST_TRIED_GROUP 256
#define LARGEST_LOG (16 * MEBIBYTE)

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

    *o = (struct oclgrind){ settings, make_temporary_directory(), .seconds = json_object() };
    return o;
}

void oclgrind_close(struct oclgrind *o)
{
    for (unsigned checks = 0; checks < CHECK_SETS; checks++)
        if (o->runners[checks])
            runner_close(o->runners[checks], NULL);
    remove_temporary_directory(o->directory);
    json_decref(o->seconds);
    free(o);
}

static struct runner *open_runner(const struct settings *settings, unsigned checks,
                                  const char *log_file)
{
    struct text wrapper AUTO(text_free) = { 0 };

    text_printf(
        &wrapper,
        ROOMY_OCLGRIND
        " OCLGRIND_MAX_ERRORS=" MOST_FINDINGS " OCLGRIND_DATA_RACES=%d OCLGRIND_UNIFORM_WRITES=%d"
        " OCLGRIND_UNINITIALIZED=%d OCLGRIND_QUICK=%d OCLGRIND_INST_COUNTS=%d OCLGRIND_LOG=",
        !!(checks & CHECK_RACES), !!(checks & CHECK_EQUAL_WRITES), !!(checks & CHECK_UNINITIALISED),
        !!(checks & CHECK_ENDS_ONLY), !!(checks & CHECK_CALLS));
    text_add_shell_word(&wrapper, log_file);

    return runner_open_auxiliary(settings->oclgrind, settings, wrapper.data);
}

/* Empties the log. The worker goes on writing where it was, so zeros come before what is new. */
static char *take_log(struct runner *runner, const char *log_file)
{
    struct text log AUTO(text_free) = { 0 };
    size_t start = 0;

    free(try_read_file(log_file, LARGEST_LOG, &log));
    while (start < log.length && !log.data[start])
        start++;
    char *text = copy_string(text_string(&log) + start);
    if ((*text && truncate(log_file, 0) != 0) || strstr(text, LIMIT_REACHED))
        runner_renew(runner);
    return text;
}

bool reads_images(const struct test_case *c)
{
    FOR_EACH_BUFFER(b, c)
        if (b->image && b->image->access != TRIAL_WRITE_ONLY)
            return true;
    return false;
}

struct result oclgrind_run(struct oclgrind *o, const struct test_case *c, unsigned checks,
                           const char *prelude, json_t **outputs, double launch_seconds)
{
    struct test_case *ported AUTO_CASE = case_for_other_device(c, o->settings->oclgrind);
    char *directory AUTO_FREE = absolute_path(o->directory),
                    *log_file AUTO_FREE = format_string("%s/%u.log", directory, checks);

    if (!o->runners[checks])
        o->runners[checks] = open_runner(o->settings, checks, log_file);
    case_add_options(ported, OCLGRIND_OPTIONS);
    number_lines_for_oclgrind(ported, prelude);
    for (size_t i = 0; (checks & CHECK_UNINITIALISED) && i < c->buffer_count; i++)
        ported->buffers[i].poisoned = c->buffers[i].poisoned;

    struct result result = runner_run_case(o->runners[checks], ported, outputs, launch_seconds);
    char *log AUTO_FREE = take_log(o->runners[checks], log_file);
    /* Earlier cases have used up the limit, so none of this one's findings was written. */
    if (starts_with(log + strspn(log, "\n"), "Oclgrind: " MOST_FINDINGS " errors")) {
        result_free(&result);
        return oclgrind_run(o, c, checks, prelude, outputs, launch_seconds);
    }
    result.doubt = findings_in_log(log, c);
    if (!result.doubt)
        check_fatal_error(log, &result);
    return result;
}

bool has_called(const struct result *run, const char *part_of_name)
{
    return run->output && strstr(run->output, part_of_name);
}

/* The first dimension gets groups of up to so many items. */
static struct result run_in_groups_of(struct oclgrind *o, const struct test_case *c, size_t items,
                                      json_t **outputs, double launch_seconds)
{
    struct test_case *pinned AUTO_CASE = case_view(c);

    for (struct step *step = pinned->steps; step < pinned->steps + pinned->step_count; step++) {
        struct shape *shape = &step->launch.shape;

        if (step->kind != STEP_LAUNCH || !shape->automatic)
            continue;
        shape->automatic = false;
        for (shape->local[0] = items; shape->global[0] % shape->local[0];)
            shape->local[0]--;
        shape_complete(shape);
    }
    return oclgrind_run(o, pinned, CHECK_CALLS, "", outputs, launch_seconds);
}

/* Atomics take place in another order at another size, which is no mistake of the kernel's. */
static bool may_only_be_reordered(const struct result *run)
{
    return has_called(run, "atom") && !has_called(run, "get_local_") &&
           !has_called(run, "get_group_id") && !has_called(run, "get_num_groups");
}

bool depends_on_local_size(struct oclgrind *o, const struct test_case *c, double launch_seconds)
{
    json_t *alone AUTO_DECREF = NULL, *together AUTO_DECREF = NULL;

    if (!c->shape.automatic)
        return false;
    struct result first AUTO(result_free) = run_in_groups_of(o, c, 1, &alone, launch_seconds);
    if (!alone || may_only_be_reordered(&first))
        return false;
    struct result second AUTO(result_free) =
        run_in_groups_of(o, c, LARGEST_TRIED_GROUP, &together, launch_seconds);
    return together && !json_equal(alone, together);
}
