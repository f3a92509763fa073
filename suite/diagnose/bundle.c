#include "suite/diagnose/bundle.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/diagnose/bug_report.h"
#include "suite/exec/offline.h"
#include "suite/exec/process.h"

#include <unistd.h>

#define SURVEY_SECONDS 15
#define RACE_REPEATS 200

void bundle_check_directory(const char *directory)
{
    static const char *const names[] = { "repro.c", "kernel.cl", "kernel.spv", "kernel.bin",
                                         "REPORT.md" };

    for (size_t i = 0; i < COUNT(names); i++) {
        char *path = format_string("%s/%s", directory, names[i]);
        if (access(path, F_OK) == 0)
            fatal("%s is there already; name another directory with --out, or remove it", path);
        free(path);
    }
}

static bool hangs_off_cpu(const struct bundle *b, const struct device *device)
{
    return (b->failure->result.status == STATUS_TIMEOUT || b->may_launch == MAY_LAUNCH_NOTHING) &&
           !device->cpu;
}

static bool may_vary(const struct bundle *b, const struct device *device)
{
    return !hangs_off_cpu(b, device) && (b->may_launch == MAY_LAUNCH_VARIANTS || device->cpu);
}

static struct result not_run(const char *reason)
{
    struct result result = { 0 };

    result_set(&result, CAUSE_WITHHELD, "%s", reason);
    return result;
}

/* The shrunk case at other local sizes, for as long as that is quick. */
static struct tally try_sizes(const struct bundle *b)
{
    static const size_t sizes[] = { 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 64, 65, 256 };
    const struct test *test = b->task->test;
    const struct shape *small = &b->failure->result.shape;
    double deadline = now() + SURVEY_SECONDS;
    struct tally tally = { 0 };

    if (test_shape_is_fixed(test) || b->failure->result.phase == PHASE_BUILD || small->automatic ||
        !may_vary(b, b->task->device))
        return tally;
    tally_add(&tally, &b->failure->result);
    for (size_t i = 0; i < COUNT(sizes) && now() < deadline; i++) {
        struct shape shape = *small;
        struct job job = b->failure->job;

        shape.local[0] = sizes[i];
        shape.global[0] = MAX(small->global[0] * sizes[i] / small->local[0], 1);
        job.request = request_for(&shape);
        /* The shrunk draws are barely enough at the shrunk size, so fresh ones run too. */
        for (int sets = 6; sets > 0; sets--, job.forced.count = 0, job.seed++) {
            struct result result = run_like(b->session, b->failure, &job);
            sets = status_is_failure(result.status) ? 0 : sets;
            tally_add(&tally, &result);
            result_free(&result);
        }
    }
    tally_finish(&tally);
    return tally;
}

static struct result run_elsewhere(const struct bundle *b, const struct task *task,
                                   const struct settings *settings)
{
    char *refusal = test_refusal(task->test, task->route, task->device, &settings->cases);
    struct job job = b->failure->job;
    struct result result;

    if (refusal || task->hang || !may_vary(b, task->device)) {
        result = not_run(refusal ? refusal : "not tried, since it may hang the device");
        free(refusal);
        return result;
    }
    job.route = task->route;
    if (job.test->shapes & SHAPE_ABOVE_MAX)
        job.request = (struct shape_request){ .local = { LOCAL_MAX, .adjust = 1 } };
    struct session *session = session_open(task->device, settings);
    if (session_run(session, &job, 4 * HANG_SECONDS, &result) == OUTCOME_RESULT &&
        result.status == STATUS_PASS) {
        result_free(&result);
        result = run_like(session, b->failure, &job);
    }
    session_close(session, NULL);
    return result;
}

static struct result run_unoptimised(const struct bundle *b)
{
    struct settings settings = *b->settings;
    char *options = format_string("%s -cl-opt-disable",
                                  settings.cases.build_options ? settings.cases.build_options : "");

    settings.cases.build_options = trim(options);
    struct result result = run_elsewhere(b, b->task, &settings);
    free(options);
    return result;
}

static struct result run_from_source(const struct bundle *b)
{
    struct task task = *b->task;

    task.route = ROUTE_SOURCE;
    return b->task->route == ROUTE_SOURCE ? result_copy(&b->failure->result)
                                          : run_elsewhere(b, &task, b->settings);
}

/* Compiles and runs repro.c as a worker would run. Returns its status, or -1 with no compiler. */
static int try_reproducer(const struct bundle *b, const char *text, bool in_place, char **output)
{
    const char *directory = make_temporary_directory();
    char *path = format_string("%s/output", directory);
    struct text quoted = { 0 }, line = { 0 };

    write_file(directory, "repro.c", text, strlen(text));
    text_add_shell_word(&quoted, directory);
    text_printf(&line, C_COMPILER " %s/repro.c -lOpenCL -o %s/repro >%s/output 2>&1", quoted.data,
                quoted.data, quoted.data);
    int status = run_command_line(line.data);
    text_free(&line);
    if (status == 0) {
        add_driver_prefix(&line, b->task->device->library, b->settings);
        text_printf(&line, "%s/repro %u:%u %s >%s/output 2>&1", quoted.data,
                    b->task->device->platform_index, b->task->device->device_index,
                    in_place ? "." : quoted.data, quoted.data);
        status = run_command_line(line.data);
    } else {
        status = status == COMMAND_NOT_FOUND ? -1 : EXIT_USAGE;
    }

    struct text printed = read_file(path, 1024 * MEBIBYTE);
    *output = status < 0 ? NULL : clean_text(printed.data, MIN(printed.length, 4000));
    text_free(&printed);
    text_free(&line);
    text_free(&quoted);
    remove_temporary_directory(directory);
    free(path);
    return status;
}

static void write_text(const struct bundle *b, const char *name, const char *text)
{
    write_file(b->directory, name, text, strlen(text));
}

static void write_report(const struct bundle *b, const struct reproducer *r, const char *source,
                         const char *output)
{
    struct other_device *others = allocate(b->plan->task_count, sizeof *others);
    struct tally sizes = try_sizes(b);
    struct result unoptimised = run_unoptimised(b);
    struct result from_source = run_from_source(b);
    struct bug_report report = { .reproducer = r,
                                 .source = source,
                                 .replay = b->replay,
                                 .failed = b->failure->failed,
                                 .tries = b->failure->tries,
                                 .sizes = &sizes,
                                 .unoptimised = &unoptimised,
                                 .from_source = &from_source,
                                 .others = others,
                                 .output = output };

    for (const struct task *task = b->plan->tasks; task < b->plan->tasks + b->plan->task_count;
         task++)
        if (task->device != b->task->device && task->route == b->task->route)
            others[report.other_count++] =
                (struct other_device){ task->device, run_elsewhere(b, task, b->settings) };
    char *text = bug_report_text(&report);
    if (!interrupted())
        write_text(b, "REPORT.md", text);
    free(text);
    while (report.other_count)
        result_free(&others[--report.other_count].result);
    free(others);
    result_free(&from_source);
    result_free(&unoptimised);
    tally_free(&sizes);
}

/* Of a case with several units, each comes after a heading. To be freed. */
static char *all_sources(const struct test_case *c)
{
    bool several = c->program_count > 1 || c->programs[0].unit_count > 1;
    struct text text = { 0 };

    for (size_t p = 0; p < c->program_count; p++) {
        for (size_t u = 0; u < c->programs[p].unit_count; u++) {
            if (several)
                text_printf(&text, "%s/* ---- Program %zu, unit %zu ---- */\n",
                            text.length ? "\n" : "", p, u);
            text_add(&text, c->programs[p].units[u].source);
        }
    }
    return text_take(&text);
}

static enum proof write_all(const struct bundle *b, struct test_case *c, const char *source,
                            char **output)
{
    const struct failure *f = b->failure;
    bool race = f->failed < f->tries || (c->flags & TEST_CONTENDED);
    const struct reproducer r = { c, b->task->device, &f->result, race ? RACE_REPEATS : 1,
                                  f->result.status == STATUS_TIMEOUT ? 10 : 120 };
    char *text = reproducer_text(&r);

    write_text(b, "repro.c", text);
    if (c->offline && c->program_count == 1 && c->programs->unit_count == 1)
        write_file(b->directory, route_is_spirv(c->route) ? "kernel.spv" : "kernel.bin",
                   c->programs->units->module, c->programs->units->module_size);
    int status = hangs_off_cpu(b, r.device)
                     ? -1
                     : try_reproducer(b, text, case_includes_relatively(c), output);
    write_report(b, &r, source, *output);
    free(text);
    return status == EXIT_UNEXPECTED ? PROOF_SHOWN : status < 0 ? PROOF_UNTRIED : PROOF_FAILED;
}

enum proof bundle_write(const struct bundle *b, char **output)
{
    struct failure *f = b->failure;
    f->job.apart |= f->result.apart;
    struct test_case *c =
        job_case(&f->job, &f->result.shape,
                 &(struct target){ b->task->device, &b->settings->cases, b->user });
    struct result compiled = { 0 };
    char *source = all_sources(c);

    if (b->may_launch != MAY_LAUNCH_NOTHING)
        measure_rate(b->session, f);
    make_directory(b->directory);
    write_text(b, "kernel.cl", source);
    compile_case(c, b->task->device, b->settings, &compiled);
    *output = copy_string(compiled.message);
    enum proof proof =
        compiled.cause == CAUSE_NONE ? write_all(b, c, source, output) : PROOF_NO_MODULE;
    result_free(&compiled);
    free(source);
    case_free(c);
    return proof;
}
