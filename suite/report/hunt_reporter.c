#include "suite/report/hunt_reporter.h"

#include "suite/base/interrupt.h"
#include "suite/exec/replay.h"
#include "suite/report/console.h"

#include <pthread.h>

#define LOG_SECONDS 30
#define MOST_LINES_SHOWN 60

struct hunt_reporter {
    const struct hunt *hunt;
    pthread_mutex_t lock; /* guards all that follows */
    struct console console;
    struct journal journal;
    double last_log;

    size_t finding_count;
};

static void on_result(void *data, const struct result *result)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_case(&r->journal, result);
    console_case(&r->console, result);
    if (!result->expected && same_string(result->test, GENERATED_NAME))
        console_say(&r->console, "%s on %s, not reduced: %s\n  replay: %s",
                    status_names[result->status], result->device, result->message, result->replay);
    pthread_mutex_unlock(&r->lock);
}

static void on_progress(void *data, unsigned reducing)
{
    struct hunt_reporter *r = data;
    struct console *c = &r->console;

    pthread_mutex_lock(&r->lock);
    char *line = format_string("%.0f s: %zu run, %zu failed, %zu distinct, %u more being reduced",
                               now() - c->start, c->cases, c->failed, r->finding_count, reducing);
    console_progress(c, line);
    if (!c->terminal && now() > r->last_log + LOG_SECONDS) {
        console_say(c, "%s", line);
        r->last_log = now();
    }
    free(line);
    pthread_mutex_unlock(&r->lock);
}

static void on_notice(void *data, const char *message, bool problem)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_notice(&r->journal, NULL, message, NOTICE_LASTING | (problem ? NOTICE_PROBLEM : 0));
    console_notice(&r->console, message, problem);
    pthread_mutex_unlock(&r->lock);
}

/* If the machine goes down in the reduction, this line is what is left of the failure. */
static void on_failing(void *data, const struct result *result)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_write(&r->journal, json_pack("{ss ss?}", "type", "reducing", "replay", result->replay));
    journal_sync(&r->journal);
    pthread_mutex_unlock(&r->lock);
}

static void add_kernel_lines(struct text *text, const char *source)
{
    char *copy = copy_string(source), *cursor = trim(copy);
    size_t count = 0;

    for (const char *line; (line = next_field(&cursor, '\n'));)
        if (count++ < MOST_LINES_SHOWN)
            text_printf(text, "\n    %s", line);
    if (count > MOST_LINES_SHOWN)
        text_printf(text, "\n    ... and %zu more lines", count - MOST_LINES_SHOWN);
    free(copy);
}

static void on_finding(void *data, const struct device *device, const struct finding *finding,
                       const char *directory, enum proof proof)
{
    struct hunt_reporter *r = data;
    const struct generated *kernel = finding->kernel;
    struct text text = { 0 };
    struct row row = { 0 };

    tally_add(&row.tally, &finding->result);
    if (directory)
        text_printf(&text, "\n  written to %s%s", directory,
                    interrupted() ? ", but only finding.cl is sure to be there"
                    : proof == PROOF_FAILED || proof == PROOF_BROKEN
                        ? ", but repro.c does not show the failure"
                    : proof == PROOF_NO_MODULE ? ", with no repro.c, since there is no module"
                                               : "");
    text_printf(&text, "\n  the kernel, %s, at global %s:",
                finding->reduced ? "reduced" : "not fully reduced",
                spell_sizes(kernel->shape.dims, kernel->shape.global).text);
    add_kernel_lines(&text, kernel->source);

    pthread_mutex_lock(&r->lock);
    journal_test(&r->journal, &kernel->test, device, &r->hunt->settings->cases, &finding->result);
    console_test(&r->console, &row, device, kernel->test.spec);
    console_say(&r->console, "%s", text.data + 1);
    r->finding_count++;
    pthread_mutex_unlock(&r->lock);
    tally_free(&row.tally);
    text_free(&text);
}

/* How many kernels there will be is not known, so nothing is listed as planned. */
static void write_head(struct hunt_reporter *r)
{
    const struct survey *survey = r->hunt->survey;
    const struct plan plan = { .survey = survey };
    json_t *head = run_head(&plan, r->hunt->settings), *record;
    size_t i;

    json_set_string(head, "profile", "fuzz");
    json_array_foreach(json_object_get(head, "devices"), i, record) {
        json_set_string(record, "command", FUZZ_COMMAND);
        json_object_del(record, "planned");
    }
    journal_write(&r->journal, head);
    journal_guard(&r->journal);
    console_say(&r->console, "seed %" PRIu64, r->hunt->settings->plan.seed);
    console_devices(&r->console, survey->devices, survey->count);
    for (i = 0; i < survey->problem_count; i++)
        on_notice(r, survey->problems[i], true);
}

struct hunt_reporter *hunt_reporter_open(const struct hunt *hunt, struct journal journal)
{
    struct hunt_reporter *r = allocate(1, sizeof *r);

    *r = (struct hunt_reporter){ .hunt = hunt,

                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .console =
                                     console_open((struct console_options){ .verbose = true }, 0),
                                 .journal = journal,
                                 .last_log = now() };

    write_head(r);
    return r;
}

struct hunt_listener hunt_reporter_listener(struct hunt_reporter *r)
{
    return (struct hunt_listener){ on_result, on_progress, on_notice, on_failing, on_finding, r };
}

int hunt_reporter_close(struct hunt_reporter *r, bool complete)
{
    const char *out = r->hunt->out;

    struct results results = journal_close(&r->journal, complete);
    if (r->finding_count)
        console_say(&r->console, "%zu distinct finding%s%s", r->finding_count,
                    plural(r->finding_count), out ? "" : "; with --out, each gets a reproducer");
    console_skips(&r->console, &results);
    int status = console_close(&r->console, &results);
    results_free(&results);
    free(r);
    return status;
}
