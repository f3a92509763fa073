#include "suite/report/bundle.h"

#include "suite/core/command.h"
#include "suite/core/files.h"
#include "suite/core/outside.h"
#include "suite/core/source.h"
#include "suite/report/bug_report.h"
#include "suite/run/interrupt.h"
#include "suite/run/process.h"
#include "suite/tests/catalogue.h"

#include <unistd.h>

#define SURVEY_SECONDS 15
#define RACE_REPEATS 200

void bundle_check_directory(const char *directory)
{
    static const char *const names[] = { "repro.c", "kernel.cl", "REPORT.md" };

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

    result_set(&result, STATUS_SKIP, "%s", reason);
    return result;
}

/* The shrunk case at other local sizes, for as long as that is quick. */
static struct tally try_sizes(const struct bundle *b)
{
    static const size_t sizes[] = { 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 64, 65, 256 };
    const struct test *test = b->unit->test;
    const struct shape *small = &b->failure->result.shape;
    double deadline = now() + SURVEY_SECONDS;
    struct tally tally = { 0 };

    if ((test->outside && test->outside->shape.dims) || b->failure->result.phase == PHASE_BUILD ||
        (test->shapes & SHAPE_ABOVE_MAX) || small->automatic || !may_vary(b, b->unit->device))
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
            struct result result = run_like(b->link, b->failure, &job);
            sets = status_is_failure(result.status) ? 0 : sets;
            tally_add(&tally, &result);
            result_free(&result);
        }
    }
    tally_finish(&tally);
    return tally;
}

static struct result run_elsewhere(const struct bundle *b, const struct unit *unit,
                                   const struct settings *settings)
{
    char *refusal = test_refusal(unit->test, unit->device);
    struct job job = b->failure->job;
    struct result result;

    if (refusal || unit->hang || !may_vary(b, unit->device)) {
        result = not_run(refusal ? refusal : "not tried, since it may hang the device");
        free(refusal);
        return result;
    }
    if (job.test->shapes & SHAPE_ABOVE_MAX)
        job.request = (struct shape_request){ .local = { LOCAL_MAX, .adjust = 1 } };
    struct link *link = link_open(unit->device, settings);
    if (link_run(link, &job, 4 * HANG_SECONDS, &result) == OUTCOME_RESULT &&
        result.status == STATUS_PASS) {
        result_free(&result);
        result = run_like(link, b->failure, &job);
    }
    link_close(link, NULL);
    return result;
}

static struct result run_unoptimised(const struct bundle *b)
{
    struct settings settings = *b->plan->settings;
    char *options =
        format_string("%s -cl-opt-disable", settings.build_options ? settings.build_options : "");

    settings.build_options = trim(options);
    struct result result = run_elsewhere(b, b->unit, &settings);
    free(options);
    return result;
}

/* Compiles and runs repro.c as a worker would run. Returns its status, or -1 with no compiler. */
static int try_reproducer(const struct bundle *b, const char *text, char **output)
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
        add_driver_prefix(&line, b->unit->device->library, b->plan->settings);
        text_printf(&line, "%s/repro %u:%u >%s/output 2>&1", quoted.data,
                    b->unit->device->platform_index, b->unit->device->device_index, quoted.data);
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

/* The program as the worker built it. A user's file is cut down to the kernels that are launched,
 * if `cut` says so. To be freed. */
static char *failing_source(const struct bundle *b, const struct description *d, bool cut)
{
    const struct job *job = &b->failure->job;
    struct string_list companions =
        job->apart ? (struct string_list){ 0 } : program_kernels(job->test, b->unit->device->has);
    struct string_list kernels = description_kernels(d, companions);
    char *source = test_source(job->test, kernels);

    if (cut) {
        char *whole = source;
        source = source_only(whole, kernels.strings, kernels.count);
        free(whole);
    }
    free(kernels.strings);
    free(companions.strings);
    return source;
}

static void write_text(const struct bundle *b, const char *name, const char *text)
{
    write_file(b->directory, name, text, strlen(text));
}

static void write_report(const struct bundle *b, const struct reproducer *r, const char *output)
{
    struct other_device *others = allocate(b->plan->unit_count, sizeof *others);
    struct tally sizes = try_sizes(b);
    struct result unoptimised = run_unoptimised(b);
    struct bug_report report = {
        r, b->replay, b->failure->failed, b->failure->tries, &sizes, &unoptimised, others, 0, output
    };

    for (const struct unit *unit = b->plan->units; unit < b->plan->units + b->plan->unit_count;
         unit++)
        if (unit != b->unit)
            others[report.other_count++] =
                (struct other_device){ unit->device, run_elsewhere(b, unit, b->plan->settings) };
    char *text = bug_report_text(&report);
    if (!interrupted())
        write_text(b, "REPORT.md", text);
    free(text);
    while (report.other_count)
        result_free(&others[--report.other_count].result);
    free(others);
    result_free(&unoptimised);
    tally_free(&sizes);
}

/* Writes repro.c and kernel.cl. Returns as try_reproducer. */
static int write_reproducer(const struct bundle *b, struct reproducer *r, char **source,
                            char **output)
{
    const struct failure *f = b->failure;
    /* Only a wrong value shows that a file which was cut still fails in the same way. */
    bool cut =
        f->job.test->outside && f->result.status == STATUS_FAIL && f->result.phase != PHASE_BUILD;

    for (;; cut = false) {
        r->source = *source = failing_source(b, r->description, cut);
        char *text = reproducer_text(r);
        write_text(b, "repro.c", text);
        write_text(b, "kernel.cl", r->source);
        int status = hangs_off_cpu(b, r->device) ? -1 : try_reproducer(b, text, output);
        free(text);
        if (!cut || (status == EXIT_UNEXPECTED && *output && !strstr(*output, "clCreateKernel")))
            return status;
        free(*source);
        free(*output);
        *output = NULL;
    }
}

enum proof bundle_write(const struct bundle *b, char **output)
{
    struct failure *f = b->failure;
    const struct test *test = f->job.test;
    struct description *d = describe(test, &f->result.shape, f->job.seed, b->user, f->job.forced);
    char *options =
        build_options(test, b->unit->device, &f->result.shape, b->plan->settings->build_options);
    char *source = NULL;

    if (b->may_launch != MAY_LAUNCH_NOTHING)
        measure_rate(b->link, f);
    bool race = f->failed < f->tries || (test->flags & TEST_CONTENDED);
    struct reproducer r = { d,
                            b->unit->device,
                            &f->result,
                            NULL,
                            options,
                            race ? RACE_REPEATS : 1,
                            f->result.status == STATUS_TIMEOUT ? 10 : 120 };
    make_directory(b->directory);
    *output = NULL;
    int status = write_reproducer(b, &r, &source, output);
    write_report(b, &r, *output);
    free(source);
    free(options);
    description_free(d);
    return status == EXIT_UNEXPECTED ? PROOF_SHOWN : status < 0 ? PROOF_UNTRIED : PROOF_FAILED;
}
