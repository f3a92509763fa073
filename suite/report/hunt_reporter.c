#include "suite/report/hunt_reporter.h"

#include "suite/base/interrupt.h"
#include "suite/plan/replay.h"
#include "suite/report/console.h"

#include <pthread.h>

#define LOG_SECONDS 30
#define MOST_LINES_SHOWN 60

struct hunt_reporter {
    struct hunt *hunt;
    pthread_mutex_t lock; /* guards all that follows */
    struct console console;
    struct journal journal;
    double last_log, seconds_before, seconds;
    size_t finding_count, known_failures;
};

static void tell_if_unreduced(struct hunt_reporter *r, const struct result *result)
{
    if (!result->expected && same_string(result->test, GENERATED_NAME))
        console_say(&r->console, "%s on %s, not reduced: %s\n  replay: %s",
                    status_names[result->status], result->device,
                    result->message ? result->message : "", result->replay ? result->replay : "");
}

static void on_result(void *data, const struct result *result)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_case(&r->journal, result);
    console_case(&r->console, result);
    r->known_failures += result->known != NULL;
    tell_if_unreduced(r, result);
    pthread_mutex_unlock(&r->lock);
}

static void write_time(struct hunt_reporter *r)
{
    journal_write(&r->journal, json_pack("{ss sf}", "type", "hunted", "seconds",
                                         round(r->seconds_before + r->seconds)));
}

static void on_progress(void *data, double seconds, unsigned reducing)
{
    struct hunt_reporter *r = data;
    struct console *c = &r->console;

    pthread_mutex_lock(&r->lock);
    r->seconds = seconds;
    char *line = format_string(
        "%.0f s: %zu run, %zu known to fail, %zu failed, %zu distinct, %u more being reduced",
        now() - c->start, c->cases, r->known_failures, c->failed, r->finding_count, reducing);
    console_progress(c, line);
    if (now() > r->last_log + LOG_SECONDS) {
        if (!c->terminal)
            console_say(c, "%s", line);
        write_time(r);
        r->last_log = now();
    }
    free(line);
    pthread_mutex_unlock(&r->lock);
}

static void on_notice(void *data, const char *message, unsigned flags)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_notice(&r->journal, NULL, message, flags);
    console_notice(&r->console, message, flags & NOTICE_PROBLEM);
    pthread_mutex_unlock(&r->lock);
}

static void on_entry(void *data, const struct device *device, json_t *line)
{
    struct hunt_reporter *r = data;

    json_set_string(line, "device", device->id);
    pthread_mutex_lock(&r->lock);
    journal_write(&r->journal, line);
    pthread_mutex_unlock(&r->lock);
}

/* If the machine goes down in the reduction, this line is what is left of the failure. */
static void on_failing(void *data, const struct result *result)
{
    struct hunt_reporter *r = data;

    pthread_mutex_lock(&r->lock);
    journal_failing(&r->journal, result);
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
                       const struct finding_entry *entry, const char *directory, enum proof proof)
{
    struct hunt_reporter *r = data;
    struct generated *kernel = batch_subject(&finding->batch);
    char *needs = constructs_spell(&entry->needs);
    struct text text = { 0 };
    struct row row = { 0 };

    tally_add(&row.tally, &finding->result);
    text_printf(&text, "\n  needs: %s", needs);
    free(needs);
    if (directory)
        text_printf(&text, "\n  written to %s%s", directory,
                    interrupted() ? ", but only finding.cl is sure to be there"
                    : proof == PROOF_FAILED || proof == PROOF_NO_OVERLAP || proof == PROOF_BROKEN
                        ? ", but repro.c does not show the failure"
                    : proof == PROOF_NO_MODULE ? ", with no repro.c, since there is no module"
                                               : "");
    text_printf(&text, "\n  the kernel%s%s, %s, at global %s:", kernel->company > 1 ? " " : "",
                kernel->company > 1 ? kernel->entry.text : "",
                finding->reduced ? "reduced" : "not fully reduced",
                spell_sizes(kernel->shape.dims, kernel->shape.global).text);
    add_kernel_lines(&text, generated_program(kernel));

    pthread_mutex_lock(&r->lock);
    journal_test(&r->journal, &kernel->test, device, &r->hunt->settings->cases, &finding->result);
    console_test(&r->console, &row, device, kernel->test.spec);
    console_say(&r->console, "%s", text.data + 1);
    r->finding_count++;
    pthread_mutex_unlock(&r->lock);
    tally_free(&row.tally);
    text_free(&text);
}

static void note_past_case(void *data, struct column *column, struct row *row,
                           const struct result *result, const char *line, bool again)
{
    struct hunt_reporter *r = data;
    const struct hunt *hunt = r->hunt;
    const uint64_t distance = result->seed - hunt->settings->plan.seed;

    (void)row, (void)line, (void)again;
    for (size_t d = 0; d < hunt->survey->count && distance < MOST_CASES_OF_A_TEST; d++) {
        struct hunt_past *past = &hunt->past[d][result->route];

        if (!same_string(hunt->survey->devices[d].id, column->device.id))
            continue;
        progress_mark(&past->done, (size_t)distance);
        past->passed += result->status == STATUS_PASS;
        past->excused += result->known != NULL;
    }
    tell_if_unreduced(r, result);
    r->console.cases++;
    r->console.failed += !result->expected;
    r->known_failures += result->known != NULL;
}

/* A finding whose kernel has no result may lack its files, so it is left to be found again. */
static void take_over_findings(struct hunt_reporter *r)
{
    const struct results *earlier = &r->journal.results;
    const char *name;
    json_t *line;

    for (size_t d = 0; d < earlier->column_count; d++) {
        json_object_foreach(earlier->columns[d].findings, name, line) {
            struct hunt_past *past = &r->hunt->past[d][json_get_route(line)];

            if (state_in(line) != FINDING_NEW || !json_object_get(earlier->columns[d].index, name))
                continue;
            APPEND(past->entries, past->entry_count, (struct finding_entry){ 0 });
            entry_from_json(line, &past->entries[past->entry_count - 1]);
            console_say(&r->console, "found before on %s: %s", earlier->columns[d].device.id, name);
            r->finding_count++;
        }
    }
}

/* The only problem that outlasts a stop is a hang. A kernel that hangs a device other than a CPU
 * may also take the machine down before anything is written. */
static void recall_hangs(const struct hunt_reporter *r)
{
    const struct results *earlier = &r->journal.results;

    bool hung = earlier->has_died;
    json_t *notice;
    size_t i;

    json_array_foreach(earlier->notices, i, notice)
        hung |= json_get_flag(notice, "problem");
    r->hunt->may_have_hung = hung;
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
    journal_begin(&r->journal, head, &(struct case_visitor){ note_past_case, r });
    console_say(&r->console, "seed %" PRIu64, r->hunt->settings->plan.seed);
    console_devices(&r->console, survey->devices, survey->count);
    if (r->console.cases)
        console_say(&r->console, "going on after %zu kernels", r->console.cases);
    take_over_findings(r);
    recall_hangs(r);
    for (i = 0; i < survey->problem_count; i++)
        on_notice(r, survey->problems[i], NOTICE_PROBLEM);
}

struct hunt_reporter *hunt_reporter_open(struct hunt *hunt, struct journal journal)
{
    struct hunt_reporter *r = allocate(1, sizeof *r);

    *r = (struct hunt_reporter){ .hunt = hunt,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .console =
                                     console_open((struct console_options){ .verbose = true }, 0),
                                 .journal = journal,
                                 .last_log = now() };

    hunt->past = allocate(hunt->survey->count, sizeof *hunt->past);
    write_head(r);
    r->seconds_before = r->journal.results.fuzz_seconds;
    hunt->seconds -= r->seconds_before;
    return r;
}

struct hunt_listener hunt_reporter_listener(struct hunt_reporter *r)
{
    return (struct hunt_listener){ on_result,  on_progress, on_notice, on_entry,
                                   on_failing, on_finding,  r };
}

static void say_known(struct hunt_reporter *r, const struct results *results)
{
    for (const struct column *c = results->columns; c < results->columns + results->column_count;
         c++)
        for (const struct row *row = c->rows; row < c->rows + c->row_count; row++)
            if (row->tally.verdict == VERDICT_KNOWN)
                console_say(&r->console, "KNOWN %s on %s: %zu kernel%s; %s", row->name,
                            c->device.id, row->tally.cases, plural(row->tally.cases),
                            row->tally.example.known);
}

static void free_past(const struct hunt *hunt)
{
    for (size_t d = 0; d < hunt->survey->count; d++) {
        for (struct hunt_past *past = hunt->past[d]; past < hunt->past[d] + ROUTE_COUNT; past++) {
            for (size_t i = 0; i < past->entry_count; i++)
                entry_free(&past->entries[i]);
            free(past->entries);
            free(past->done.done);
        }
    }
    free(hunt->past);
}

int hunt_reporter_close(struct hunt_reporter *r, bool complete)
{
    const char *out = r->hunt->out;

    write_time(r);
    struct results results = journal_close(&r->journal, complete);
    say_known(r, &results);
    if (r->finding_count)
        console_say(&r->console, "%zu distinct finding%s%s", r->finding_count,
                    plural(r->finding_count), out ? "" : "; with --out, each gets a reproducer");
    console_skips(&r->console, &results);
    int status = console_close(&r->console, &results);
    results_free(&results);
    free_past(r->hunt);
    free(r);
    return status;
}
