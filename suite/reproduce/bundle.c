#include "suite/reproduce/bundle.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/reproduce/experiments.h"
#include "suite/reproduce/reproducer.h"

/* After which repro.c gives up, and after which it calls a hang one. */
#define LONGEST_SECONDS 120
#define HANGING_SECONDS 10
#define RACE_REPEATS 200

void bundle_check_directory(const char *directory)
{
    static const char *const names[] = { "repro.c",     "kernel.cl", "kernel.spv", "kernel.bin",
                                         "test.litmus", "test.cl",   "REPORT.md" };

    for (size_t i = 0; i < COUNT(names); i++)
        refuse_to_overwrite(directory, names[i]);
}

bool bundle_may_hang(const struct bundle *b)
{
    return hung_device(&b->failure->result) || b->risk == ALL_MAY_HANG;
}

static void write_text(const struct bundle *b, const char *name, const char *text)
{
    write_file(b->directory, name, text, strlen(text));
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
            char *source AUTO_FREE = unit_text(c, &c->programs[p].units[u]);
            text_add(&text, source);
        }
    }
    return text_take(&text);
}

static struct test_case *case_of(const struct bundle *b, const struct job *job,
                                 const struct shape *shape)
{
    struct test_case *c =
        job_case(job, shape, &(struct target){ b->task->device, &b->settings->cases, b->user });

    session_complete_case(b->session, job, c);
    return c;
}

static void add_earlier(const struct bundle *b, struct reproducer *r, const struct job *job)
{
    struct shape shape = request_resolve(&job->request, 1);
    struct test_case *c = case_of(b, job, &shape);
    struct result compiled AUTO(result_free) = { 0 };

    compile_case(c, b->task->device, b->settings, &compiled);
    if (compiled.cause == CAUSE_NONE)
        APPEND(r->earlier, r->earlier_count, c);
    else
        case_free(c);
}

static unsigned time_limit(const struct bundle *b)
{
    const struct result *result = &b->failure->result;
    double building =
        b->settings->build_timeout == b->settings->timeout ? 0 : b->settings->build_timeout;

    if (result->status != STATUS_TIMEOUT)
        return (unsigned)(MAX(LONGEST_SECONDS, b->settings->timeout) + building);
    return (unsigned)(HANGING_SECONDS + building);
}

/* With `as_worker`, the program starts with the trivial kernel that every worker has run first. */
static char *program_text(const struct bundle *b, struct test_case *c, bool as_worker)
{
    const struct failure *f = b->failure;
    const struct test trivial = trivial_test("-D WORKER=0");
    const struct job opening = trivial_job(&trivial, b->task->device, f->job.route);
    bool race = f->failed < f->tries || (c->flags & TEST_CONTENDED);
    /* One more run stands in for that kernel. */
    struct reproducer r = { .c = c,
                            .device = b->task->device,
                            .result = &f->result,
                            .repeats = race          ? RACE_REPEATS
                                       : f->own_runs ? f->own_runs + 2
                                                     : 1,
                            .seconds = time_limit(b) };

    if (as_worker)
        add_earlier(b, &r, &opening);
    for (size_t i = 0; i < f->earlier.count; i++)
        add_earlier(b, &r, &f->earlier.jobs[i]);
    char *text = reproducer_text(&r);
    while (r.earlier_count)
        case_free(r.earlier[--r.earlier_count]);
    free(r.earlier);
    return text;
}

static enum repro_outcome write_and_try(const struct bundle *b, struct test_case *c, char **output)
{
    char *text = program_text(b, c, false);
    enum repro_outcome outcome = REPRO_UNTRIED;

    write_text(b, "repro.c", text);
    if (c->offline && c->program_count == 1 && c->programs->unit_count == 1)
        write_file(b->directory, case_takes_binaries(c) ? "kernel.bin" : "kernel.spv",
                   c->programs->units->module, c->programs->units->module_size);
    if (!may_launch(b->task->device, bundle_may_hang(b)))
        *output = copy_string("it would hang the device again");
    else
        outcome = verify_reproducer(text, b->task->device, b->settings, case_includes_relatively(c),
                                    output);
    free(text);
    if (outcome != REPRO_FAILED)
        return outcome;

    char *said AUTO_FREE = NULL;
    text = program_text(b, c, true);
    if (verify_reproducer(text, b->task->device, b->settings, case_includes_relatively(c), &said) ==
        REPRO_SHOWN) {
        write_text(b, "repro.c", text);
        free(*output);
        *output = copy_string(said);
        outcome = REPRO_SHOWN;
    }
    free(text);
    return outcome;
}

enum repro_outcome bundle_write_program(const struct bundle *b, char **output)
{
    struct failure *f = b->failure;
    f->job.apart |= f->result.apart;
    struct test_case *c AUTO_CASE = case_of(b, &f->job, &f->result.shape);
    struct result compiled AUTO(result_free) = { 0 };
    char *source AUTO_FREE = all_sources(c);

    if (b->risk != ALL_MAY_HANG)
        measure_rate(b->session, f);
    make_directory(b->directory);
    write_text(b, "kernel.cl", source);
    if (c->oracle.litmus)
        write_text(b, "test.litmus", c->oracle.litmus);
    compile_case(c, b->task->device, b->settings, &compiled);
    *output = copy_string(compiled.message);
    return compiled.cause == CAUSE_NONE ? write_and_try(b, c, output) : REPRO_NO_MODULE;
}

bool bundle_write_test(const struct bundle *b)
{
    struct test_case *c AUTO_CASE = case_of(b, &b->failure->job, &b->failure->result.shape);

    if (b->failure->result.doubt || !header_can_state(c))
        return false;
    char *text AUTO_FREE =
        header_file_text(c, c->programs->units->source, c->programs->units->how.options);
    write_text(b, "test.cl", text);
    return true;
}

void bundle_write_report(const struct bundle *b, enum repro_outcome outcome, const char *output)
{
    struct test_case *c AUTO_CASE = case_of(b, &b->failure->job, &b->failure->result.shape);
    struct experiments experiments AUTO(experiments_free) = run_experiments(b);
    char *source AUTO_FREE = all_sources(c);
    char *text AUTO_FREE =
        bug_report_text(&(struct bug_report){ .c = c,
                                              .device = b->task->device,
                                              .failure = b->failure,
                                              .source = source,
                                              .replay = b->replay,
                                              .reduction = b->reduction,
                                              .regression = b->regression,
                                              .bisection = b->bisection,
                                              .experiments = &experiments,
                                              .output = outcome == REPRO_UNTRIED ? NULL : output });

    if (!interrupted())
        write_text(b, "REPORT.md", text);
}
