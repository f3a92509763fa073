#include "suite/report/journal.h"

#include "suite/base/files.h"
#include "suite/report/built.h"
#include "suite/report/reports.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool journal_is_empty(const struct journal *j)
{
    struct stat status;
    return !j->file || fstat(fileno(j->file), &status) != 0 || status.st_size == 0;
}

static const struct journal *guarded;

/* Only a run that ends without a word is taken for one that a case may have brought down. Other
 * threads may be anywhere, so the reports are made from the file. */
static void end_in_order(void)
{
    if (!guarded || ferror(guarded->file))
        return;
    char *message = clean_text(fatal_message(), strlen(fatal_message()));
    char *notice =
        json_dumps(json_pack("{ss sb ss}", "type", "notice", "problem", true, "message", message),
                   JSON_COMPACT);

    flockfile(guarded->file);
    fprintf(guarded->file, "%s\n{\"type\":\"end\",\"complete\":false}\n", notice);
    flush_file(guarded->file, guarded->path);
    struct results results = results_read(guarded->path, false, NULL);
    write_reports(guarded->directory, &results);
}

/* A first line that was cut off holds no result, and nothing can be resumed from it. */
static void drop_cut_head(const struct journal *j)
{
    static const char head[] = "{\"type\":\"run\"";
    char *line AUTO_FREE = NULL;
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
}

struct journal journal_open(const char *directory, bool resumes)
{
    struct journal j = { .results = results_empty() };
    struct stat status;

    if (!directory)
        return j;
    j.directory = directory;
    j.path = format_string("%s/" RESULTS_FILE, directory);
    make_directory(directory);
    if (stat(j.path, &status) != 0 || status.st_size == 0)
        refuse_to_overwrite_reports(directory);
    j.file = fopen(j.path, "a+be");
    if (!j.file)
        fatal("cannot write %s: %s", j.path, strerror(errno));
    if (!claim_file(j.file))
        fatal("another clcheck is writing %s", j.path);
    if (resumes)
        drop_cut_head(&j);
    if (!resumes && !journal_is_empty(&j))
        fatal("%s holds earlier results: name another directory, or remove them. A run or a hunt "
              "can go on with --resume",
              j.path);
    return j;
}

static void write_line(const struct journal *j, json_t *line)
{
    if (j->file && !fatal_message()) {
        char *text AUTO_FREE = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(10));
        fprintf(j->file, "%s\n", text);
        if (!j->buffered)
            flush_file(j->file, j->path);
    }
    json_decref(line);
}

void journal_write(struct journal *j, json_t *line)
{
    const char *problem = results_add_line(&j->results, line, NULL, NULL);

    if (problem)
        fatal("a line of the results would be wrong: %s", problem);
    write_line(j, line);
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
    replay_store(record, settings);
    if (settings->plan.shard_count) {
        json_object_set_new(record, "shards", json_pack("[I]", (json_int_t)settings->plan.shard));
        json_set_count(record, "shard_count", settings->plan.shard_count);
    }
    planned_by(record, ROUTE_SOURCE, true);
    FOR_EACH_TASK(task, plan)
        if (task->device == device)
            json_set_count(planned_by(record, task->route, true), task->test->name,
                           task->least_count);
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

static void require_same_run(const struct journal *j, const json_t *head)
{
    static const char *const keys[][2] = {
        { "id", "devices" },
        { "platform", "devices" },
        { "name", "devices" },
        { "driver", "driver version" },
        { "label", "label" },
        { "seed", "seed" },
        { "plan", "tests or options" },
        { "shards", "shard" },
        { "shard_count", "shard" },
        { "options", "options" },
        { "known", "known failures" },
        { "planned", "known failures" },
        { "planned_via", "known failures" },
        { "build", "build of the driver" },
        { "since", "earlier build" },
    };
    const json_t *devices = json_object_get(head, "devices");
    const char *differs = j->results.column_count == json_array_size(devices) ? NULL : "devices";

    for (size_t k = 0; k < COUNT(keys); k++) {
        for (size_t c = 0; !differs && c < j->results.column_count; c++) {
            const json_t *then = json_object_get(j->results.columns[c].record, keys[k][0]);
            const json_t *here = json_object_get(json_array_get(devices, c), keys[k][0]);
            if (then != here && !json_equal(then, here))
                differs = keys[k][1];
        }
    }
    if (differs)
        fatal("cannot resume %s: that run differs from this one in its %s", j->path, differs);
}

static void resume(struct journal *j, const json_t *head, const struct case_visitor *visitor)
{
    char last = '\n';

    results_free(&j->results);
    j->results = results_read(j->path, false, visitor);
    require_same_run(j, head);
    if (ftruncate(fileno(j->file), (off_t)j->results.whole_bytes) != 0 ||
        pread(fileno(j->file), &last, 1, (off_t)j->results.whole_bytes - 1) != 1)
        fatal("cannot write %s: %s", j->path, strerror(errno));
    if (last != '\n')
        fputc('\n', j->file);
    journal_write(j, json_pack("{ss}", "type", "resume"));

    /* A failure that the run was still looking into when it stopped becomes its case's result. */
    json_t *open AUTO_DECREF = json_copy(j->results.failing);
    FOR_EACH_MEMBER(key, line, open) {
        json_set_string(line, "type", "case");
        results_add_line(&j->results, line, NULL, visitor);
        write_line(j, json_incref(line));
    }
}

void journal_begin(struct journal *j, json_t *head, const struct case_visitor *visitor)
{
    if (journal_is_empty(j))
        journal_write(j, json_incref(head));
    else
        resume(j, head, visitor);
    json_decref(head);
    guarded = j->file ? j : NULL;
    before_fatal(end_in_order);
}

static char *cleaned(char *foreign)
{
    char *clean = clean_text(foreign, strlen(foreign));

    free(foreign);
    return clean;
}

/* Many tests share a program, so the file has each text once. */
static void add_built(const struct journal *j, json_t *line, json_t *built, const json_t *texts)
{
    json_t *news AUTO_DECREF = json_object();

    FOR_EACH_ELEMENT(i, unit, built) {
        const char *name = json_get_string(unit, "text");

        if (name && !json_object_get(j->results.texts, name))
            json_object_set(news, name, json_object_get(texts, name));
    }
    json_object_set(line, "built", built);
    if (json_object_size(news))
        json_object_set(line, "texts", news);
}

void journal_kernel(struct journal *j, const char *device, const struct row *row,
                    const json_t *kernel, const json_t *texts)
{
    const json_t *latest = json_object_get(j->results.tests, row->test);
    const char *source = json_get_string(kernel, "source");
    json_t *line = json_pack("{ss ss ss}", "type", "test", "test", row->test, "device", device);

    json_set_route(line, row->route);
    json_set_string(line, "spec", json_get_string(latest ? latest : kernel, "spec"));
    if (!same_string(json_get_string(latest, "source"), source))
        json_set_string(line, "source", source);
    json_set_string(line, "options", json_get_string(kernel, "options"));
    add_built(j, line, json_object_get(kernel, "built"), texts);
    journal_write(j, line);
}

static struct row *row_of(const struct journal *j, const struct test *test,
                          const struct device *device, const struct result *result)
{
    return column_row(results_column(&j->results, device->id), test->name, result->route);
}

bool journal_lacks_kernel(struct journal *j, const struct test *test, const struct device *device,
                          const struct result *result)
{
    if (!j->file || !status_is_failure(result->status))
        return false;
    const struct row *row = row_of(j, test, device, result);
    return !row->kernel || (row->kernel_case != result->index + 1 && row_would_show(row, result));
}

json_t *kernel_of_failure(const struct test *test, const struct device *device,
                          const struct case_options *options, const struct result *failure)
{
    json_t *kernel = built_for(test, device, options, failure);

    set_owned(kernel, "source", cleaned(test->provider->show(test)));
    set_owned(kernel, "options",
              cleaned(build_options(test, device, &failure->shape, options->build_options)));
    return kernel;
}

void journal_test(struct journal *j, const struct test *test, const struct device *device,
                  const struct result *result, const json_t *kernel)
{
    if (!json_object_get(j->results.tests, test->name)) {
        json_t *line = json_pack("{ss ss}", "type", "test", "test", test->name);
        set_owned(line, "spec", cleaned(copy_string(test->spec)));
        journal_write(j, line);
    }
    if (!kernel)
        return;
    struct row *row = row_of(j, test, device, result);
    row->kernel_case = result->index + 1;
    journal_kernel(j, device->id, row, kernel, json_object_get(kernel, "texts"));
}

void journal_case(struct journal *j, const struct result *result)
{
    results_add_case(&j->results, results_column(&j->results, result->device), result);
    if (j->file)
        write_line(j, result_to_json(result));
}

void journal_failing(struct journal *j, const struct result *failure)
{
    json_t *line = result_to_json(failure);

    json_set_string(line, "type", "failing");
    journal_write(j, line);
}

void journal_notice(struct journal *j, const struct device *device, const char *message,
                    unsigned flags)
{
    json_t *line = json_pack("{ss sb sb}", "type", "notice", "problem", flags & NOTICE_PROBLEM,
                             "lasting", flags & NOTICE_LASTING);

    json_set_string(line, "device", device ? device->id : NULL);
    if (flags & NOTICE_STALE)
        json_object_set_new(line, "stale", json_true());
    set_owned(line, "message", cleaned(copy_string(message)));
    journal_write(j, line);
}

static void require_in_place(const struct journal *j)
{
    struct stat written, named;

    if (fstat(fileno(j->file), &written) != 0 || stat(j->path, &named) != 0 ||
        written.st_ino != named.st_ino || written.st_dev != named.st_dev)
        fatal("%s was removed or replaced during the run", j->path);
}

struct results journal_close(struct journal *j, bool complete)
{
    guarded = NULL;
    j->results.complete = complete;
    results_finish(&j->results);

    const struct totals totals = totals_of(&j->results, NULL);
    json_t *counts = json_object();
    for (size_t s = 0; s < STATUS_COUNT; s++)
        if (totals.statuses[s])
            json_set_count(counts, status_names[s], totals.statuses[s]);
    journal_write(j, json_pack("{ss sb so}", "type", "end", "complete", j->results.complete,
                               "counts", counts));
    if (j->file) {
        flush_file(j->file, j->path);
        journal_sync(j);
        require_in_place(j);
        write_reports(j->directory, &j->results);
        close_file(j->file, j->path);
    }
    free(j->path);
    return j->results;
}
