#include "suite/report/results.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/plan/known_entry.h"
#include "suite/plan/replay.h"

#include <errno.h>
#include <sys/stat.h>

#define MOST_DEVICES 4096
/* Past these, a case joins the last part of its verdict and status. */
#define MOST_PARTS 32

static struct row *find_row(const struct column *column, const char *name)
{
    const json_t *at = json_object_get(column->index, name);
    return at ? &column->rows[json_integer_value(at)] : NULL;
}

const struct row *column_find(const struct column *column, const struct row *like)
{
    return find_row(column, like->name);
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

static struct column *results_add_column(struct results *results, json_t *record)
{
    struct column column = {
        device_from_json(record), json_incref(record), json_object(), NULL, 0, json_object()
    };
    const char *test;
    json_t *count;

    FOR_EACH_ROUTE(route, ALL_ROUTES)
        json_object_foreach(planned_by(record, route, false), test, count)
            column_row(&column, test, route)->planned = (size_t)MAX(json_integer_value(count), 0);
    APPEND(results->columns, results->column_count, column);
    return &results->columns[results->column_count - 1];
}

static struct likely_cause kind_of(const struct result *result)
{
    if (status_is_failure(result->status))
        return likely_cause_of(result);
    bool by_reason = result->status == STATUS_SKIP && result->message;
    return (struct likely_cause){ by_reason ? hash_string(0, result->message) : 0, NULL };
}

static void add_to_part(struct row *row, const struct result *result)
{
    struct likely_cause cause = kind_of(result);
    struct part *part = NULL;

    for (size_t i = 0; i < row->part_count && !(part && part->cause.key == cause.key); i++) {
        const struct tally *tally = &row->parts[i].tally;
        if (tally->verdict == result_verdict(result) && tally->example.status == result->status &&
            (row->parts[i].cause.key == cause.key || row->part_count >= MOST_PARTS))
            part = &row->parts[i];
    }
    if (part) {
        free(cause.words);
    } else {
        APPEND(row->parts, row->part_count, (struct part){ .cause = cause });
        part = &row->parts[row->part_count - 1];
    }
    tally_add(&part->tally, result);
}

const struct result *row_first_unjudged(const struct row *row)
{
    for (const struct part *p = row->parts; p < row->parts + row->part_count; p++)
        if (is_unjudged(&p->tally.example))
            return &p->tally.example;
    return NULL;
}

bool row_add(struct row *row, const struct result *result)
{
    bool again = result->index < row->planned && !progress_mark(&row->progress, result->index);

    row->doubled += again;
    row->progress.strikes = 0;
    row->progress.has_hung |= hung_device(result);
    row->progress.deaths +=
        !result->expected && (result->status == STATUS_CRASH || result->status == STATUS_TIMEOUT);
    if (again && result->expected)
        return true;
    row->unjudged += is_unjudged(result);
    tally_add(&row->tally, result);
    if (result->status != STATUS_PASS)
        add_to_part(row, result);
    return again;
}

void row_finish(struct row *row)
{
    tally_finish(&row->tally);
    for (size_t i = 0; i < row->part_count; i++)
        tally_finish(&row->parts[i].tally);
}

void results_finish(struct results *results)
{
    for (struct column *c = results->columns; c < results->columns + results->column_count; c++) {
        for (struct row *row = c->rows; row < c->rows + c->row_count; row++) {
            row_finish(row);
            results->complete &= row->progress.count >= row->planned && !row->unjudged;
        }
    }
}

/* The run stopped here. Unless that was `in_order`, each test that was under way is a suspect. */
static void note_stop(struct results *results, bool in_order)
{
    for (struct column *c = results->columns; c < results->columns + results->column_count; c++) {
        for (struct row *row = c->rows; row < c->rows + c->row_count; row++) {
            row->progress.strikes +=
                row->running && !in_order && row->progress.count < row->planned;
            row->running = false;
        }
    }
}

/* Each of the readers returns NULL, or what is wrong. */

static const char *read_head(struct results *results, json_t *line)
{
    json_t *devices = json_object_get(line, "devices"), *record, *count;
    const char *test;
    size_t i;

    if (results->head)
        return "a second run begins here; join runs with 'clcheck merge'";
    if (json_get_count(line, "format") != RESULTS_FORMAT)
        return "this release reads results of format 1";
    if (!json_is_array(devices) || json_array_size(devices) > MOST_DEVICES)
        return "\"devices\" must be a list of at most 4096";
    results->head = json_incref(line);
    json_array_foreach(devices, i, record) {
        FOR_EACH_ROUTE(route, ALL_ROUTES)
            json_object_foreach(planned_by(record, route, false), test, count)
                if (json_integer_value(count) > MOST_CASES_OF_A_TEST)
                    return "more cases are planned for one test than the limit of 100000000";
        if (!same_string(results_add_column(results, record)->device.id,
                         json_get_string(record, "id")))
            return "a device's \"id\" must look like 0:0";
    }
    return NULL;
}

struct column *results_column(const struct results *results, const char *id)
{
    for (size_t i = 0; i < results->column_count; i++)
        if (same_string(results->columns[i].device.id, id))
            return &results->columns[i];
    return NULL;
}

/* A generated kernel is known by its seed, since it gets the name of its finding later. */
static char *case_key(const struct results *results, const struct result *result)
{
    return results_are_of_fuzz(results)
               ? format_string("%s %d %" PRIu64, result->device, (int)result->route, result->seed)
               : format_string("%s %d %zu %s", result->device, (int)result->route, result->index,
                               result->test);
}

void results_close_failure(struct results *results, const struct result *result)
{
    char *key = json_object_size(results->failing) ? case_key(results, result) : NULL;

    if (key)
        json_object_del(results->failing, key);
    free(key);
}

static const char *read_failing(struct results *results, json_t *line)
{
    struct result result = { 0 };
    const char *problem =
        results_column(results, json_get_string(line, "device")) && json_get_string(line, "test")
            ? result_from_json(line, &result)
            : "a failure needs its \"test\", and one of the run's devices";
    char *key = problem ? NULL : case_key(results, &result);

    if (key)
        json_object_set(results->failing, key, line);
    free(key);
    result_free(&result);
    return problem;
}

static const char *read_case(struct results *results, const json_t *line, const char *text,
                             bool starts, const struct case_visitor *visitor)
{
    struct column *column = results_column(results, json_get_string(line, "device"));
    const char *test = json_get_string(line, "test");
    struct result result;

    if (!column || !test)
        return column ? "\"test\" is missing" : "\"device\" is not one of the run's devices";
    if (json_get_route(line) < 0)
        return "\"via\" must be source, spirv, spirv-opt, binary or link";
    struct row *row = column_row(column, test, (enum route)json_get_route(line));
    if (starts) {
        row->running = true;
        return NULL;
    }
    const char *problem = result_from_json(line, &result);
    if (problem)
        return problem;
    bool again = row_add(row, &result);
    results_close_failure(results, &result);
    if (visitor)
        visitor->visit(visitor->data, column, row, &result, text, again);
    result_free(&result);
    return NULL;
}

/* A line that names a device is of that row's kernel. What it leaves out is as in the line before.
 */
static void read_test(struct results *results, json_t *line, const char *test)
{
    json_t *latest = object_under(results->tests, test, true);
    struct column *column = results_column(results, json_get_string(line, "device"));

    json_object_update(latest, line);
    if (!column || json_get_route(line) < 0)
        return;
    struct row *row = column_row(column, test, (enum route)json_get_route(line));
    json_decref(row->kernel);
    row->kernel = json_copy(latest);
}

static const char *read_finding(struct results *results, json_t *line)
{
    struct column *column = results_column(results, json_get_string(line, "device"));
    struct finding_entry entry;
    const char *problem = entry_from_json(line, &entry);

    if (!problem && column) {
        char *name = routed_name(entry.name, (enum route)json_get_route(line));
        /* A resumed hunt tells again of a stale entry, whose name a new finding may have. */
        if (state_in(line) == FINDING_NEW ||
            state_in(json_object_get(column->findings, name)) != FINDING_NEW)
            json_object_set(column->findings, name, line);
        free(name);
    }
    entry_free(&entry);
    return column ? problem : "\"device\" is not one of the run's devices";
}

static void read_resumption(struct results *results)
{
    results->has_died |= !results->has_ended;
    results->has_ended = false;
    note_stop(results, false);
    for (size_t i = json_array_size(results->notices); i-- > 0;)
        if (!json_is_true(json_object_get(json_array_get(results->notices, i), "lasting")))
            json_array_remove(results->notices, i);
}

static const char *read_line(struct results *results, json_t *line, const char *text,
                             const struct case_visitor *visitor)
{
    enum { RUN, CASE, START, NOTICE, RESUME, END, TEST, FINDING, HUNTED, FAILING };
    static const char *const types[] = { "run", "case", "start",   "notice", "resume",
                                         "end", "test", "finding", "hunted", "failing" };
    int type = find_name(types, COUNT(types), json_get_string(line, "type"));

    if (!json_get_string(line, "type"))
        return "\"type\" is missing";
    if (type == RUN)
        return read_head(results, line);
    if (!results->head)
        return "the first line must be of the type \"run\"";
    if (type == TEST && json_get_string(line, "test"))
        read_test(results, line, json_get_string(line, "test"));
    else if (type >= 0)
        results->complete = type == END && json_is_true(json_object_get(line, "complete"));
    if (type == CASE || type == START)
        return read_case(results, line, text, type == START, visitor);
    if (type == FAILING)
        return read_failing(results, line);
    if (type == FINDING)
        return read_finding(results, line);
    if (type == HUNTED)
        results->fuzz_seconds = json_number_value(json_object_get(line, "seconds"));
    if (type == NOTICE && !json_get_string(line, "message"))
        return "\"message\" is missing";
    if (type == NOTICE)
        json_array_append(results->notices, line);
    else if (type == RESUME)
        read_resumption(results);
    else if (type == END)
        note_stop(results, true);
    results->has_ended |= type == END;
    return NULL;
}

struct results results_empty(void)
{
    return (struct results){ .tests = json_object(),
                             .notices = json_array(),
                             .failing = json_object() };
}

const char *results_add_line(struct results *results, json_t *line,
                             const struct case_visitor *visitor)
{
    return read_line(results, line, NULL, visitor);
}

char *results_parse(FILE *file, const char *path, bool head_only,
                    const struct case_visitor *visitor, struct results *results)
{
    char *buffer = NULL, *message = NULL;
    size_t capacity = 0, number = 0;

    *results = results_empty();
    for (ssize_t length; !message && !(head_only && results->head) &&
                         (length = getline(&buffer, &capacity, file)) > 0;) {
        bool ended = buffer[length - 1] == '\n', binary = strlen(buffer) != (size_t)length;
        char *text = trim(number++ ? buffer : skip_bom(buffer));
        json_error_t error = { .text =
                                   "it holds a NUL byte; if the file is UTF-16, save it as UTF-8" };
        json_t *line = binary || !*text ? NULL : json_loads(text, 0, &error);

        if (number == 1 && starts_with(buffer, "\x1f\x8b"))
            snprintf(error.text, sizeof error.text, "it is compressed; give it as <(zcat FILE)");
        if (!line && !ended && results->head)
            break;
        const char *problem = line              ? read_line(results, line, text, visitor)
                              : *text || binary ? error.text
                                                : NULL;
        if (problem) {
            char *clean = clean_line(problem);
            message = format_string("%s:%zu: %s%s", path, number, line ? "" : "not JSON: ", clean);
            free(clean);
        }
        results->whole_bytes += (size_t)length;
        json_decref(line);
    }
    free(buffer);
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
    char *path = stat(directory, &status) == 0 && !S_ISDIR(status.st_mode)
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
    free(path);
    return results;
}

bool column_is_of_fuzz(const struct column *column)
{
    return same_string(json_get_string(column->record, "command"), FUZZ_COMMAND);
}

bool results_are_of_fuzz(const struct results *results)
{
    for (size_t c = 0; c < results->column_count; c++)
        if (column_is_of_fuzz(&results->columns[c]))
            return true;
    return false;
}

void results_free(struct results *results)
{
    for (struct column *c = results->columns; c < results->columns + results->column_count; c++) {
        for (struct row *row = c->rows; row < c->rows + c->row_count; row++) {
            free(row->test);
            free(row->name);
            free(row->progress.done);
            tally_free(&row->tally);
            json_decref(row->kernel);
            for (size_t i = 0; i < row->part_count; i++) {
                free(row->parts[i].cause.words);
                tally_free(&row->parts[i].tally);
            }
            free(row->parts);
        }
        free(c->rows);
        device_free(&c->device);
        json_decref(c->record);
        json_decref(c->index);
        json_decref(c->findings);
    }
    free(results->columns);
    json_decref(results->head);
    json_decref(results->tests);
    json_decref(results->notices);
    json_decref(results->failing);
}

static void column_verdicts(const struct column *column, size_t verdicts[VERDICT_COUNT])
{
    for (const struct row *row = column->rows; row < column->rows + column->row_count; row++)
        for (size_t v = 0; v < VERDICT_COUNT; v++)
            verdicts[v] += row->tally.verdicts[v];
}

void results_count(const struct results *results, size_t verdicts[VERDICT_COUNT], size_t *problems)
{
    json_t *notice;
    size_t i;

    memset(verdicts, 0, VERDICT_COUNT * sizeof *verdicts);
    *problems = 0;
    for (size_t c = 0; c < results->column_count; c++)
        column_verdicts(&results->columns[c], verdicts);
    json_array_foreach(results->notices, i, notice)
        *problems += json_is_true(json_object_get(notice, "problem"));
}

size_t results_unjudged(const struct results *results)
{
    size_t count = 0;

    for (const struct column *c = results->columns; c < results->columns + results->column_count;
         c++)
        for (const struct row *row = c->rows; row < c->rows + c->row_count; row++)
            count += row->unjudged;
    return count;
}

const char *problem_in(const json_t *notice)
{
    return json_get_flag(notice, "problem") && !json_get_flag(notice, "stale")
               ? json_get_string(notice, "message")
               : NULL;
}

bool results_ran(const struct results *results)
{
    size_t verdicts[VERDICT_COUNT], problems;

    results_count(results, verdicts, &problems);
    return verdicts[VERDICT_PASS] || verdicts[VERDICT_NOTE] || verdicts[VERDICT_KNOWN] ||
           verdicts[VERDICT_FAIL];
}

int results_status(const struct results *results)
{
    size_t verdicts[VERDICT_COUNT], problems;

    results_count(results, verdicts, &problems);
    if (!results->complete || problems || verdicts[VERDICT_FAIL])
        return EXIT_UNEXPECTED;
    return results_ran(results) ? EXIT_EXPECTED : EXIT_USAGE;
}

const char *row_kernel(const struct results *results, const struct row *row, const char *key)
{
    return json_get_string(row->kernel ? row->kernel : json_object_get(results->tests, row->test),
                           key);
}

char *case_replay(const struct column *column, const struct result *example)
{
    const char *command = json_get_string(column->record, "command"),
               *options = json_get_string(column->record, "options");
    const char *id = json_get_string(column->record, "own_id");

    if (example->replay)
        return clean_line(example->replay);
    char *line =
        join_replay(command ? command : "clcheck run", example, id ? id : column->device.id,
                    options ? options : "", json_get_string(column->record, "compiler"));
    char *clean = clean_line(line);
    free(line);
    return clean;
}
