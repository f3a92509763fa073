#include "suite/report/results.h"

#include "suite/base/random.h"

#include <errno.h>
#include <sys/stat.h>

#define MOST_DEVICES 4096
/* Past these, a case joins the last part of its verdict and status. */
#define MOST_PARTS 32

enum line_type { RUN, CASE, START, FAILING, NOTICE, RESUME, END, TEST, FINDING, HUNTED, TYPES };
static const char *const line_types[TYPES] = { "run",    "case", "start", "failing", "notice",
                                               "resume", "end",  "test",  "finding", "hunted" };

struct row *find_row(const struct column *column, const char *name)
{
    const json_t *at = json_object_get(column->index, name);
    return at ? &column->rows[json_integer_value(at)] : NULL;
}

struct row *column_row(struct column *column, const char *test, enum route route)
{
    struct row *row = route == ROUTE_SOURCE ? find_row(column, test) : NULL;

    if (row)
        return row;
    char *clean = clean_line(test), *name = routed_name(clean, route);
    if ((row = find_row(column, name))) {
        free(name);
        free(clean);
        return row;
    }
    json_set_count(column->index, name, column->row_count);
    APPEND(column->rows, column->row_count,
           (struct row){ .test = clean, .route = route, .name = name });
    return &column->rows[column->row_count - 1];
}

static json_t *object_under(json_t *parent, const char *key, bool create)
{
    if (create && !json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *planned_by(json_t *record, enum route route, bool create)
{
    if (route == ROUTE_SOURCE)
        return object_under(record, "planned", create);
    return object_under(object_under(record, "planned_via", create), route_names[route], create);
}

static struct likely_cause cause_of_part(const struct result *result)
{
    if (status_is_failure(result->status))
        return likely_cause_of(result);
    return (struct likely_cause){ .key = result->status == STATUS_SKIP && result->message
                                             ? hash_string(0, result->message)
                                             : 0 };
}

/* NULL if the result begins a new one. */
static struct part *find_part(const struct row *row, const struct result *result, uint64_t key)
{
    struct part *last = NULL;

    FOR_EACH_PART(part, row) {
        const struct result *example = &part->tally.example;

        if (part->tally.verdict != result_verdict(result) || example->status != result->status)
            continue;
        if (part->cause.key == key && same_string(example->known, result->known))
            return part;
        last = part;
    }
    return row->part_count >= MOST_PARTS ? last : NULL;
}

static bool becomes_example(const struct part *part, const struct result *result)
{
    return !part || result->shape.items < part->tally.example.shape.items;
}

bool row_would_show(const struct row *row, const struct result *failure)
{
    const struct likely_cause cause = cause_of_part(failure);

    free(cause.words);
    return becomes_example(find_part(row, failure, cause.key), failure);
}

static void add_to_part(struct row *row, const struct result *result)
{
    const struct likely_cause cause = cause_of_part(result);
    struct part *part = find_part(row, result, cause.key);
    const bool is_example = becomes_example(part, result);

    if (part) {
        free(cause.words);
    } else {
        APPEND(row->parts, row->part_count, (struct part){ .cause = cause });
        part = &row->parts[row->part_count - 1];
    }
    if (is_example) {
        json_decref(part->kernel);
        part->kernel = json_incref(row->kernel);
    }
    tally_add(&part->tally, result);
}

/* A generated kernel is known by its seed, since it gets the name of its finding later. */
static char *case_key(const struct results *results, const struct result *result)
{
    return results->of_fuzz
               ? format_string("%s %d %" PRIu64, result->device, (int)result->route, result->seed)
               : format_string("%s %d %zu %s", result->device, (int)result->route, result->index,
                               result->test);
}

/* A hunt plans nothing, and names a case by what it found. But each kernel has its own seed. */
static bool mark_done(struct column *column, struct row *row, const struct result *result)
{
    /* A sweep is complete with one part, and has as many more as there is time for. */
    const size_t most = starts_with(row->test, SWEEP_PREFIX) ? MOST_PARTS_OF_A_SWEEP : row->planned;
    uint64_t first;

    if (!column->of_fuzz)
        return result->index >= most || progress_mark(&row->progress, result->index);
    return !json_get_seed(column->record, &first) || result->seed - first >= MOST_CASES_OF_A_TEST ||
           progress_mark(&column->seeds[result->route], (size_t)(result->seed - first));
}

bool results_add_case(struct results *results, struct column *column, const struct result *result)
{
    struct row *row = column_row(column, result->test, result->route);
    const bool again = !mark_done(column, row, result);
    char *key AUTO_FREE = json_object_size(results->failing) ? case_key(results, result) : NULL;

    if (key)
        json_object_del(results->failing, key);
    row->doubled += again;
    row->progress.strikes = 0;
    row->progress.has_hung |= hung_device(result);
    row->progress.deaths +=
        !result->expected && (result->status == STATUS_CRASH || result->status == STATUS_TIMEOUT);
    if (again && result->expected)
        return false;
    row->unjudged += is_unjudged(result);
    tally_add(&row->tally, result);
    if (result->status != STATUS_PASS)
        add_to_part(row, result);
    return true;
}

void row_finish(struct row *row)
{
    tally_finish(&row->tally);
    FOR_EACH_PART(part, row)
        tally_finish(&part->tally);
}

void results_finish(struct results *results)
{
    FOR_EACH_COLUMN(c, results) {
        FOR_EACH_ROW(row, c) {
            row_finish(row);
            results->complete &= row->progress.count >= row->planned && !row->unjudged;
        }
    }
}

/* The run stopped here. Unless that was `in_order`, each test that was under way is a suspect. */
static void note_stop(struct results *results, bool in_order)
{
    FOR_EACH_COLUMN(c, results) {
        FOR_EACH_ROW(row, c) {
            row->progress.strikes +=
                row->running && !in_order && row->progress.count < row->planned;
            row->running = false;
        }
    }
}

/* Each of the readers returns NULL, or what is wrong. */

static const char *read_device(struct results *results, json_t *record)
{
    const struct device device = device_from_json(record);

    APPEND(results->columns, results->column_count,
           (struct column){ .number = results->column_count,
                            .device = device,
                            .driver = driver_name(&device),
                            .label = device_label(&device),
                            .assumed = capability_ids(device.assumed, ", "),
                            .host = json_get_string(record, "host"),
                            .record = record,
                            .index = json_object() });

    struct column *column = &results->columns[results->column_count - 1];
    column->of_fuzz = same_string(json_get_string(record, "command"), FUZZ_COMMAND);
    results->of_fuzz |= column->of_fuzz;
    FOR_EACH_ROUTE(route, ALL_ROUTES) {
        FOR_EACH_MEMBER(test, count, planned_by(record, route, false)) {
            if (json_integer_value(count) > MOST_CASES_OF_A_TEST)
                return "more cases are planned for one test than the limit of 100000000";
            column_row(column, test, route)->planned = (size_t)MAX(json_integer_value(count), 0);
        }
    }
    return same_string(device.id, json_get_string(record, "id"))
               ? NULL
               : "a device's \"id\" must look like 0:0";
}

static const char *read_head(struct results *results, json_t *line)
{
    json_t *devices = json_object_get(line, "devices");
    const char *problem = NULL;

    if (results->head)
        return "a second run begins here; join runs with 'clcheck merge'";
    if (json_get_count(line, "format") != RESULTS_FORMAT)
        return "this release reads results of format 1";
    if (!json_is_array(devices) || json_array_size(devices) > MOST_DEVICES)
        return "\"devices\" must be a list of at most 4096";
    results->head = json_incref(line);
    for (size_t i = 0; !problem && i < json_array_size(devices); i++)
        problem = read_device(results, json_array_get(devices, i));
    return problem;
}

struct column *results_column(const struct results *results, const char *id)
{
    FOR_EACH_COLUMN(c, results)
        if (same_string(c->device.id, id))
            return c;
    return NULL;
}

struct stored_finding *find_finding(const struct column *column, const char *name)
{
    FOR_EACH_FINDING(f, column)
        if (strcmp(f->name, name) == 0)
            return f;
    return NULL;
}

/* For the types "start", "failing" and "case". */
static const char *read_case(struct results *results, json_t *line, enum line_type type,
                             const char *text, const struct case_visitor *visitor)
{
    struct column *column = results_column(results, json_get_string(line, "device"));
    const char *test = json_get_string(line, "test");
    struct result result;

    if (!column || !test)
        return column ? "\"test\" is missing" : "\"device\" is not one of the run's devices";
    if (json_get_route(line) < 0)
        return "\"via\" must be source, spirv, spirv-opt, binary or link";
    if (type == START) {
        column_row(column, test, (enum route)json_get_route(line))->running = true;
        return NULL;
    }
    const char *problem = result_from_json(line, &result);
    if (problem)
        return problem;
    if (type == FAILING) {
        char *key AUTO_FREE = case_key(results, &result);
        json_object_set(results->failing, key, line);
    } else {
        results_add_case(results, column, &result);
    }
    if (type == CASE && visitor)
        visitor->visit(visitor->data, &(struct stored_case){ results, column,
                                                             column_row(column, test, result.route),
                                                             &result, text });
    result_free(&result);
    return NULL;
}

/* A line that names a device is of that row's kernel. What it leaves out is as in the line before,
 * but for what was built, which holds for one case. */
static void read_test(struct results *results, json_t *line, const char *test)
{
    json_t *latest = object_under(results->tests, test, true);
    struct column *column = results_column(results, json_get_string(line, "device"));

    json_object_del(latest, "built");
    json_object_update(latest, line);
    json_object_update(results->texts, json_object_get(line, "texts"));
    if (!column || json_get_route(line) < 0)
        return;
    struct row *row = column_row(column, test, (enum route)json_get_route(line));
    json_decref(row->kernel);
    row->kernel = json_copy(latest);
}

static void finding_free(struct stored_finding *f)
{
    free(f->name);
    entry_free(&f->entry);
    json_decref(f->line);
}

static const char *read_finding(struct results *results, json_t *line)
{
    struct column *column = results_column(results, json_get_string(line, "device"));
    struct stored_finding f = { .line = json_incref(line) };
    const char *problem = entry_from_json(line, &f.entry);

    if (problem || !column) {
        finding_free(&f);
        return column ? problem : "\"device\" is not one of the run's devices";
    }
    f.name = routed_name(f.entry.name, entry_route(&f.entry));

    struct stored_finding *earlier = find_finding(column, f.name);
    if (!earlier) {
        APPEND(column->findings, column->finding_count, f);
    } else if (earlier->entry.state == FINDING_NEW && f.entry.state != FINDING_NEW) {
        /* A resumed hunt tells again of a stale entry, whose name a new finding may have. */
        finding_free(&f);
    } else {
        finding_free(earlier);
        *earlier = f;
    }
    return NULL;
}

static const char *read_notice(struct results *results, json_t *line)
{
    const char *message = json_get_string(line, "message");
    const bool problem = json_get_flag(line, "problem");

    if (!message)
        return "\"message\" is missing";
    APPEND(results->notices, results->notice_count,
           (struct notice){ clean_text(message, strlen(message)), problem,
                            problem && !json_get_flag(line, "stale"), json_incref(line) });
    return NULL;
}

static void drop_notices(struct results *results, bool keeps_lasting)
{
    size_t kept = 0;

    FOR_EACH_NOTICE(n, results) {
        if (keeps_lasting && json_get_flag(n->line, "lasting")) {
            results->notices[kept++] = *n;
        } else {
            free(n->message);
            json_decref(n->line);
        }
    }
    results->notice_count = kept;
}

const char *results_add_line(struct results *results, json_t *line, const char *text,
                             const struct case_visitor *visitor)
{
    const int type = find_name(line_types, TYPES, json_get_string(line, "type"));

    if (!json_get_string(line, "type"))
        return "\"type\" is missing";
    if (type == RUN)
        return read_head(results, line);
    if (!results->head)
        return "the first line must be of the type \"run\"";
    if (type == TEST && json_get_string(line, "test"))
        read_test(results, line, json_get_string(line, "test"));
    else if (type >= 0)
        results->complete = type == END && json_get_flag(line, "complete");
    if (type == CASE || type == START || type == FAILING)
        return read_case(results, line, (enum line_type)type, text, visitor);
    if (type == FINDING)
        return read_finding(results, line);
    if (type == NOTICE)
        return read_notice(results, line);
    if (type == HUNTED)
        results->fuzz_seconds = json_number_value(json_object_get(line, "seconds"));
    if (type == RESUME) {
        results->has_died |= !results->has_ended;
        drop_notices(results, true);
    }
    if (type == RESUME || type == END) {
        results->has_ended = type == END;
        note_stop(results, type == END);
    }
    return NULL;
}

struct results results_empty(void)
{
    return (
        struct results){ .tests = json_object(), .texts = json_object(), .failing = json_object() };
}

char *results_parse(FILE *file, const char *path, bool head_only,
                    const struct case_visitor *visitor, struct results *results)
{
    char *buffer AUTO_FREE = NULL, *message = NULL;
    size_t capacity = 0, number = 0;

    *results = results_empty();
    for (ssize_t length; !message && !(head_only && results->head) &&
                         (length = getline(&buffer, &capacity, file)) > 0;) {
        bool ended = buffer[length - 1] == '\n', binary = strlen(buffer) != (size_t)length;
        char *text = trim(number++ ? buffer : skip_bom(buffer));
        json_error_t error = { .text =
                                   "it holds a NUL byte; if the file is UTF-16, save it as UTF-8" };
        json_t *line AUTO_DECREF = binary || !*text ? NULL : json_loads(text, 0, &error);

        if (number == 1 && starts_with(buffer, "\x1f\x8b"))
            snprintf(error.text, sizeof error.text, "it is compressed; give it as <(zcat FILE)");
        if (!line && !ended && results->head)
            break;
        const char *problem = line              ? results_add_line(results, line, text, visitor)
                              : *text || binary ? error.text
                                                : NULL;
        if (problem) {
            char *clean AUTO_FREE = clean_line(problem);
            message = format_string("%s:%zu: %s%s", path, number, line ? "" : "not JSON: ", clean);
        }
        results->whole_bytes += (size_t)length;
    }
    if (!message && ferror(file))
        return format_string("%s: %s", path, strerror(errno));
    if (!message && !results->head)
        return format_string("%s:1: there is no run in this file", path);
    note_stop(results, false);
    results_finish(results);
    return message;
}

struct results results_read(const char *directory, bool head_only,
                            const struct case_visitor *visitor)
{
    struct stat status;
    char *path AUTO_FREE = stat(directory, &status) == 0 && !S_ISDIR(status.st_mode)
                               ? copy_string(directory)
                               : format_string("%s/" RESULTS_FILE, directory);
    FILE *file = fopen(path, "rbe");
    struct results results;

    if (!file)
        fatal("cannot read %s: %s", path, strerror(errno));
    char *problem = results_parse(file, path, head_only, visitor, &results);
    if (problem)
        fatal("%s", problem);
    fclose(file);
    return results;
}

static void row_free(struct row *row)
{
    FOR_EACH_PART(part, row) {
        free(part->cause.words);
        tally_free(&part->tally);
        json_decref(part->kernel);
    }
    free(row->parts);
    free(row->test);
    free(row->name);
    free(row->progress.done);
    free(row->notes);
    tally_free(&row->tally);
    json_decref(row->kernel);
}

void results_free(struct results *results)
{
    FOR_EACH_COLUMN(c, results) {
        FOR_EACH_ROW(row, c)
            row_free(row);
        FOR_EACH_FINDING(f, c)
            finding_free(f);
        FOR_EACH_ROUTE(route, ALL_ROUTES)
            free(c->seeds[route].done);
        free(c->rows);
        free(c->findings);
        free(c->driver);
        free(c->label);
        free(c->assumed);
        device_free(&c->device);
        json_decref(c->index);
    }
    drop_notices(results, false);
    free(results->notices);
    free(results->columns);
    json_decref(results->head);
    json_decref(results->tests);
    json_decref(results->texts);
    json_decref(results->failing);
}

bool row_is_unfinished(const struct row *row)
{
    return (row->progress.count < row->planned || row->unjudged) &&
           row->tally.verdict != VERDICT_FAIL;
}

static void add_to_totals(struct totals *t, const struct row *row)
{
    for (size_t s = 0; s < STATUS_COUNT; s++)
        t->statuses[s] += row->tally.statuses[s];
    for (size_t v = 0; v < VERDICT_COUNT; v++)
        t->verdicts[v] += row->tally.verdicts[v];
    t->cases += row->tally.cases;
    t->unjudged += row->unjudged;
    t->powerless += !row_is_unfinished(row) && tally_lacks_power(&row->tally);
    t->partly += row_is_unfinished(row) && row->tally.verdict != VERDICT_SKIP;
    if (row_is_unfinished(row))
        t->unfinished++;
    else if (row->tally.cases)
        t->tests[row->tally.verdict]++;
}

struct totals totals_of(const struct results *results, const struct column *column)
{
    struct totals t = { .problems = column && column->device.unanswered };

    FOR_EACH_COLUMN(c, results)
        if (!column || c == column)
            FOR_EACH_ROW(row, c)
                add_to_totals(&t, row);
    FOR_EACH_NOTICE(n, results)
        if (!column || same_string(json_get_string(n->line, "device"), column->device.id))
            t.problems += n->problem;
    t.ran = t.cases > t.verdicts[VERDICT_SKIP];
    return t;
}

int results_status(const struct results *results)
{
    const struct totals t = totals_of(results, NULL);

    if (!results->complete || t.problems || t.verdicts[VERDICT_FAIL])
        return EXIT_UNEXPECTED;
    return t.ran ? EXIT_EXPECTED : EXIT_USAGE;
}

const json_t *row_kernel(const struct results *results, const struct row *row)
{
    return row->kernel ? row->kernel : json_object_get(results->tests, row->test);
}

/* A hunt may write the kernel of a finding after its cases. */
const json_t *part_built(const struct row *row, const struct part *part)
{
    return json_object_get(part->kernel ? part->kernel : row->kernel, "built");
}
