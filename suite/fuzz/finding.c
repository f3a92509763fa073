#include "suite/fuzz/finding.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/plan/replay.h"
#include "suite/reproduce/bundle.h"
#include "suite/reproduce/reproducer.h"
#include "suite/sequence/text.h"

#include <dirent.h>
#include <unistd.h>

#define MOST_LINES_SHOWN 60
/* Of a failure that comes and goes, at each step of a bisection. */
#define BISECTING_REPEATS 200

char *kernel_file_text(struct generated *kernel, const struct device *device,
                       const struct case_options *options)
{
    if (kernel->calls) {
        char *header AUTO_FREE = sequence_header(&kernel->calls->sequence);
        return format_string("%s\n%s", header, generated_program(kernel));
    }
    char *all AUTO_FREE =
        build_options(&kernel->test, device, &kernel->shape, options->build_options);
    struct test_case *c AUTO_CASE =
        describe(&kernel->test, &kernel->shape, 0, NULL, (struct draw_list){ 0 });
    return header_file_text(c, generated_program(kernel), all);
}

/* What is said of a regression. Both are NULL for another finding. */
struct regression {
    char *account, *bisection;
};

static struct regression regression_of(const struct fuzzer *fuzzer, const struct finding *finding,
                                       const char *directory)
{
    char *path AUTO_FREE = directory ? format_string("%s/" FINDING_FILE, directory) : NULL,
               *whole AUTO_FREE = path ? realpath(path, NULL) : NULL;

    if (!finding->trials.count)
        return (struct regression){ 0 };
    return (struct regression){
        regression_account(fuzzer, finding->trials),
        bisect_line(fuzzer->hunt->settings, &finding->result, whole,
                    finding->flaky || !batch_subject(&finding->batch)->tree ? BISECTING_REPEATS : 0)
    };
}

static void regression_free(struct regression *r)
{
    free(r->account);
    free(r->bisection);
}

/* The report compares with the other CPU devices only, since this kernel may hang any device. */
static enum repro_outcome write_bundle(const struct finding *finding, struct fuzzer *fuzzer,
                                       const char *directory)
{
    const struct survey *survey = fuzzer->hunt->survey;
    struct generated *kernel = batch_subject(&finding->batch);
    struct failure failure = { .job = generated_job(kernel, finding->result.seed,
                                                    fuzzer->target->route),
                               .result = finding->result,
                               .failed = 1,
                               .tries = 1 };
    const struct task own = { .test = &kernel->test,
                              .route = fuzzer->target->route,
                              .device = fuzzer->device };
    struct plan plan = { 0 };
    struct session *session = fuzzer_session(fuzzer);
    char *output AUTO_FREE = NULL;
    struct regression regression AUTO(regression_free) = regression_of(fuzzer, finding, directory);

    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++)
        if (may_launch(d, true))
            APPEND(plan.tasks, plan.task_count,
                   (struct task){ .test = own.test, .route = own.route, .device = d });

    const struct bundle bundle = {
        .directory = directory,
        .settings = &fuzzer->settings,
        .plan = &plan,
        .task = &own,
        .session = session,
        .failure = &failure,
        .replay = finding->result.replay,
        .regression = regression.account,
        .bisection = regression.bisection,
        .risk = has_hung(fuzzer) ? ALL_MAY_HANG : VARIANTS_MAY_HANG,
    };
    enum repro_outcome outcome =
        interrupted() ? REPRO_UNTRIED : bundle_write_program(&bundle, &output);
    if (!interrupted() && outcome != REPRO_NO_MODULE)
        bundle_write_report(&bundle, outcome, output);
    free(plan.tasks);
    return outcome;
}

/* Returns a remark on what is missing. Another device or route may have a finding of this name. */
static const char *write_files(struct fuzzer *fuzzer, const struct finding *finding,
                               const struct known_entry *entry, char **directory)
{
    pthread_mutex_lock(&fuzzer->hunt->lock);
    *directory = unused_path(fuzzer->hunt->out, base_name(entry->name));
    make_directory(*directory);
    pthread_mutex_unlock(&fuzzer->hunt->lock);
    write_file(*directory, FINDING_FILE, entry->witness, strlen(entry->witness));

    const enum repro_outcome outcome = write_bundle(finding, fuzzer, *directory);
    if (interrupted())
        return ", but only finding.cl is sure to be there";
    if (outcome == REPRO_FAILED || outcome == REPRO_NO_OVERLAP || outcome == REPRO_BROKEN)
        return ", but repro.c does not show the failure";
    return outcome == REPRO_NO_MODULE ? ", with no repro.c, since there is no module" : "";
}

static void add_kernel_lines(struct text *text, const char *source)
{
    char *copy AUTO_FREE = copy_string(source), *cursor = trim(copy);
    size_t count = 0;

    for (const char *line; (line = next_field(&cursor, '\n'));)
        if (count++ < MOST_LINES_SHOWN)
            text_printf(text, "\n    %s", line);
    if (count > MOST_LINES_SHOWN)
        text_printf(text, "\n    ... and %zu more lines", count - MOST_LINES_SHOWN);
}

static void add_reduced_case(struct text *text, struct generated *g, const char *how)
{
    char *calls AUTO_FREE = g->calls ? sequence_header(&g->calls->sequence) : NULL;

    if (calls)
        text_printf(text, "\n  the sequence, %s:", how);
    else
        text_printf(text, "\n  the kernel%s%s, %s, at global %s:", g->batch_size > 1 ? " " : "",
                    g->batch_size > 1 ? g->entry.text : "", how,
                    spell_sizes(g->shape.dims, g->shape.global).text);
    add_kernel_lines(text, calls ? calls : generated_program(g));
}

void publish_finding(struct fuzzer *fuzzer, const struct finding *finding,
                     const struct known_entry *entry)
{
    const struct listener *listener = fuzzer->hunt->listener;
    struct generated *kernel = batch_subject(&finding->batch);
    char *needs AUTO_FREE = constructs_spell(&entry->needs), *directory AUTO_FREE = NULL;
    struct text text AUTO(text_free) = { 0 };

    tell_listener(listener,
                  (struct news){ FINDING_SEEN, .device = fuzzer->device, .entry = entry });
    text_printf(&text, "  needs: %s", needs);
    if (fuzzer->hunt->out) {
        const char *remark = write_files(fuzzer, finding, entry, &directory);
        text_printf(&text, "\n  written to %s%s", directory, remark);
    }
    struct regression regression AUTO(regression_free) = regression_of(fuzzer, finding, directory);
    if (regression.account)
        text_printf(&text, "\n  %s\n  to find the commit: %s", regression.account,
                    regression.bisection);
    add_reduced_case(&text, kernel, finding->reduced ? "reduced" : "not fully reduced");
    tell_listener(listener,
                  (struct news){ FINDING_DONE, .device = fuzzer->device, .test = &kernel->test,
                                 .result = &finding->result, .message = text.data });
}

void visit_findings(const char *out, void (*visit)(const char *directory, void *data), void *data)
{
    DIR *entries = opendir(out);

    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char *path AUTO_FREE = format_string("%s/%s/" FINDING_FILE, out, entry->d_name);

        if (*entry->d_name != '.' && access(path, F_OK) == 0) {
            *strrchr(path, '/') = '\0';
            visit(path, data);
        }
    }
    if (entries)
        closedir(entries);
}
