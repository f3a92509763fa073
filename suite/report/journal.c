#include "suite/report/journal.h"

#include "suite/base/files.h"
#include "suite/exec/replay.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool journal_is_empty(const struct journal *j)
{
    struct stat status;
    return fstat(fileno(j->file), &status) != 0 || status.st_size == 0;
}

/* Only a run that ends without a word is taken for one that a case may have brought down. */
static FILE *open_journal;

static void end_in_order(void)
{
    if (open_journal && !ferror(open_journal))
        fputs("{\"type\":\"end\",\"complete\":false}\n", open_journal);
}

/* A first line that was cut off holds no result, and nothing can be resumed from it. */
static void drop_cut_head(const struct journal *j)
{
    static const char head[] = "{\"type\":\"run\"";
    char *line = NULL;
    size_t capacity = 0;
    struct stat status;

    if (fstat(fileno(j->file), &status) != 0 || !S_ISREG(status.st_mode))
        return;
    ssize_t length = getline(&line, &capacity, j->file);
    if (length > 0 && line[length - 1] != '\n' &&
        strncmp(line, head, MIN((size_t)length, strlen(head))) == 0 &&
        ftruncate(fileno(j->file), 0) != 0)
        fatal("cannot write %s: %s", j->path, strerror(errno));
    fseek(j->file, 0, SEEK_END);
    free(line);
}

struct journal journal_open(const char *directory, bool resume)
{
    struct journal j = { .path = format_string("%s/" RESULTS_FILE, directory) };

    make_directory(directory);
    j.file = fopen(j.path, "a+be");
    if (!j.file)
        fatal("cannot write %s: %s", j.path, strerror(errno));
    if (flock(fileno(j.file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fatal("another clcheck is writing %s", j.path);
    if (resume)
        drop_cut_head(&j);
    if (!resume && !journal_is_empty(&j))
        fatal("%s holds earlier results: name another directory, remove them, or go on with "
              "'run' or 'try' by --resume",
              j.path);
    return j;
}

void journal_write(struct journal *j, json_t *line)
{
    if (j->file) {
        char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(10));
        fprintf(j->file, "%s\n", text);
        if (!j->buffered)
            flush_file(j->file, j->path);
        free(text);
    }
    json_decref(line);
}

void journal_sync(struct journal *j)
{
    if (j->file && fdatasync(fileno(j->file)) != 0 && errno != EINVAL)
        fatal("cannot write %s: %s", j->path, strerror(errno));
}

static void set_owned(json_t *object, const char *key, char *string)
{
    json_set_string(object, key, string);
    free(string);
}

/* Beyond the device itself: what was to run on it, so that a reader can tell what is missing. */
static json_t *device_record(const struct plan *plan, const struct settings *settings,
                             const struct device *device)
{
    json_t *record = device_to_json(device);
    char host[256] = "";

    gethostname(host, sizeof host - 1);
    set_owned(record, "host", clean_line(host));
    set_owned(record, "plan", format_string("%016" PRIx64, plan->fingerprint));
    if (plan->known_lists)
        set_owned(record, "known",
                  format_string("%016" PRIx64,
                                known_hash(&plan->known_lists[device - plan->survey->devices],
                                           settings->plan.routes)));
    json_set_seed(record, settings->plan.seed);
    set_owned(record, "command", replay_command(settings, NULL));
    set_owned(record, "options", replay_options(settings));
    if (settings->cases.compiler)
        set_owned(record, "compiler", clean_line(settings->cases.compiler));
    if (settings->plan.shard_count) {
        json_object_set_new(record, "shards", json_pack("[I]", (json_int_t)settings->plan.shard));
        json_set_count(record, "shard_count", settings->plan.shard_count);
    }
    planned_by(record, ROUTE_SOURCE, true);
    for (const struct task *task = plan->tasks; task < plan->tasks + plan->task_count; task++)
        if (task->device == device)
            json_set_count(planned_by(record, task->route, true), task->test->name,
                           task->case_count);
    return record;
}

json_t *run_head(const struct plan *plan, const struct settings *settings)
{
    json_t *head = json_pack("{ss si ss}", "type", "run", "format", RESULTS_FORMAT, "version",
                             PACKAGE_VERSION);
    json_t *devices = json_array();

    json_set_seed(head, settings->plan.seed);
    json_set_string(head, "profile", profile_names[settings->plan.shapes.profile]);
    for (size_t d = 0; d < plan->survey->count; d++)
        json_array_append_new(devices, device_record(plan, settings, &plan->survey->devices[d]));
    json_object_set_new(head, "devices", devices);
    return head;
}

void journal_resume(struct journal *j, const struct results *earlier)
{
    char last = '\n';

    if (ftruncate(fileno(j->file), (off_t)earlier->whole_bytes) != 0 ||
        pread(fileno(j->file), &last, 1, (off_t)earlier->whole_bytes - 1) != 1)
        fatal("cannot write %s: %s", j->path, strerror(errno));
    if (last != '\n')
        fputc('\n', j->file);
    journal_write(j, json_pack("{ss}", "type", "resume"));
}

void journal_start(struct journal *j, const struct task *task)
{
    open_journal = j->file;
    before_fatal(end_in_order);
    json_t *line = json_pack("{ss ss ss}", "type", "start", "test", task->test->name, "device",
                             task->device->id);
    json_set_route(line, task->route);
    journal_write(j, line);
    journal_sync(j);
}

static void set_clean(json_t *object, const char *key, char *foreign)
{
    set_owned(object, key, clean_text(foreign, strlen(foreign)));
    free(foreign);
}

void journal_test(struct journal *j, const struct test *test, const struct device *device,
                  const struct case_options *options, const struct result *result)
{
    const json_t *with_source = json_object_get(j->described, test->name);
    bool failed = status_is_failure(result->status);

    if (!j->file || json_is_true(with_source) || (with_source && !failed))
        return;
    json_t *line = json_pack("{ss ss}", "type", "test", "test", test->name);
    set_clean(line, "spec", copy_string(test->spec));
    if (failed) {
        set_clean(line, "source", test->provider->show(test));
        set_clean(line, "options",
                  build_options(test, device, &result->shape, options->build_options));
    }
    j->described = j->described ? j->described : json_object();
    json_object_set_new(j->described, test->name, json_boolean(failed));
    journal_write(j, line);
}

void journal_case(struct journal *j, const struct result *result)
{
    j->statuses[result->status]++;
    if (j->file)
        journal_write(j, result_to_json(result));
}

void journal_notice(struct journal *j, const char *message, unsigned flags)
{
    char *clean = clean_text(message, strlen(message));

    journal_write(j, json_pack("{ss sb sb ss}", "type", "notice", "problem", flags & NOTICE_PROBLEM,
                               "lasting", flags & NOTICE_LASTING, "message", clean));
    free(clean);
}

void journal_close(struct journal *j, bool complete)
{
    if (!j->file)
        return;
    open_journal = NULL;
    json_t *counts = json_object();
    for (size_t s = 0; s < STATUS_COUNT; s++)
        if (j->statuses[s])
            json_set_count(counts, status_names[s], j->statuses[s]);
    journal_write(j,
                  json_pack("{ss sb so}", "type", "end", "complete", complete, "counts", counts));
    flush_file(j->file, j->path);
    journal_sync(j);
    close_file(j->file, j->path);
    json_decref(j->described);
    free(j->path);
}
