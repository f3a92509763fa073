/* Joins the results of shards or machines. */
#include "suite/report/results.h"

#include "suite/base/files.h"
#include "suite/fuzz/finding.h"
#include "suite/report/journal.h"

#define NAMES_SHOWN 8
#define LARGEST_FINDING (256 * MEBIBYTE)

struct merger {
    struct journal journal;
    bool complete;
    size_t *targets; /* for each device of the part that is being read, the merged one */
};

static bool agree(const json_t *a, const json_t *b, const char *key)
{
    const json_t *left = json_object_get(a, key), *right = json_object_get(b, key);
    return left == right || json_equal(left, right);
}

static const char *own_id(const json_t *record)
{
    return json_get_string(record, json_get_string(record, "own_id") ? "own_id" : "id");
}

/* Shards of one plan may run on like devices of different machines. Whole runs on different
 * machines stay apart. */
static bool belong_together(const json_t *a, const json_t *b)
{
    static const char *const keys[] = { "platform", "name", "driver",     "label",
                                        "plan",     "seed", "shard_count" };

    for (size_t i = 0; i < COUNT(keys); i++)
        if (!agree(a, b, keys[i]))
            return false;
    return json_object_get(a, "plan") &&
           agree(json_object_get(a, "since"), json_object_get(b, "since"), "driver") &&
           (json_object_get(a, "shard_count") ||
            (agree(a, b, "host") && same_string(own_id(a), own_id(b))));
}

static bool id_is_taken(const json_t *devices, const char *id)
{
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (same_string(json_get_string(json_array_get(devices, i), "id"), id))
            return true;
    return false;
}

static json_t *renumbered(const json_t *devices, const json_t *record)
{
    json_t *copy = json_deep_copy(record);
    char id[32];

    snprintf(id, sizeof id, "%s", json_get_string(record, "id"));
    for (unsigned platform = 0; id_is_taken(devices, id); platform++)
        snprintf(id, sizeof id, "%u:0", platform);
    json_set_string(copy, "own_id", own_id(record));
    json_set_string(copy, "id", id);
    return copy;
}

/* Like devices of one machine are paired off in their order. */
static void place_devices(json_t *devices, const struct results *part, size_t *targets)
{
    for (size_t c = 0; c < part->column_count; c++) {
        json_t *record = part->columns[c].record;
        size_t at = 0;

        for (; at < json_array_size(devices); at++) {
            bool used = false;
            for (size_t earlier = 0; earlier < c; earlier++)
                used |= targets[earlier] == at;
            if (!used && belong_together(json_array_get(devices, at), record))
                break;
        }
        json_t *target = json_array_get(devices, at);
        if (target) {
            FOR_EACH_ROUTE(route, ALL_ROUTES)
                if (planned_by(record, route, false))
                    json_object_update(planned_by(target, route, true),
                                       planned_by(record, route, false));
            json_array_extend(json_object_get(target, "shards"), json_object_get(record, "shards"));
        } else {
            json_array_append_new(devices, renumbered(devices, record));
        }
        targets[c] = at;
    }
}

/* From the line's text, so that keys of later releases are kept. Replacing the id in place halves
 * the time of a merge. No string can hold the key, since its quotes would be escaped there. */
static void write_for_device(struct journal *journal, const char *line, const char *from,
                             const char *to)
{
    static const char key[] = "\"device\":\"";
    const char *at = strstr(line, key);

    if (at && !strchr(line + 1, '{') && starts_with(at + strlen(key), from)) {
        at += strlen(key);
        fprintf(journal->file, "%.*s%s%s\n", (int)(at - line), line, to, at + strlen(from));
        return;
    }
    json_t *object AUTO_DECREF = json_loads(line, 0, NULL);
    json_set_string(object, "device", to);
    json_dumpf(object, journal->file, JSON_COMPACT | JSON_REAL_PRECISION(10));
    fputc('\n', journal->file);
}

static struct column *target_of(struct merger *m, const struct column *column)
{
    return &m->journal.results.columns[m->targets[column->number]];
}

static void copy_case(void *data, const struct stored_case *c)
{
    struct merger *m = data;
    struct column *target = target_of(m, c->column);

    if (c->row->kernel && status_is_failure(c->result->status) &&
        row_would_show(column_row(target, c->row->test, c->row->route), c->result))
        journal_kernel(&m->journal, target->device.id, c->row, c->row->kernel, c->results->texts);
    if (results_add_case(&m->journal.results, target, c->result))
        write_for_device(&m->journal, c->line, c->column->device.id, target->device.id);
}

/* Of the finding of that name in `out`; empty if there is none. To be freed. */
static char *witness_in(const char *out, const char *name)
{
    char *path AUTO_FREE = format_string("%s/%s/" FINDING_FILE, out, name);
    struct text text = { 0 };

    free(try_read_file(path, LARGEST_FINDING, &text));
    return text_take(&text);
}

static void copy_file(const char *path, const char *name, void *directory)
{
    if (strchr(name, '/'))
        return;
    struct text content AUTO(text_free) = read_file(path, LARGEST_FINDING);

    make_directory(directory);
    write_file(directory, name, content.data, content.length);
}

/* Unless it is there already. */
static void copy_finding(const char *directory, void *data)
{
    const char *out = ((struct merger *)data)->journal.directory, *name = base_name(directory);
    char *own AUTO_FREE = witness_in(directory, "."), *there AUTO_FREE = witness_in(out, name),
              *target AUTO_FREE = unused_path(out, name);

    if (strcmp(own, there) != 0)
        visit_files(directory, copy_file, target);
}

/* One part may have seen a finding fail that another has not. */
static void copy_findings(struct merger *m, const struct results *part, const char *from)
{
    if (part->of_fuzz)
        visit_findings(from, copy_finding, m);
    FOR_EACH_COLUMN(c, part) {
        FOR_EACH_FINDING(f, c) {
            const struct stored_finding *earlier = find_finding(target_of(m, c), f->name);

            json_set_string(f->line, "device", target_of(m, c)->device.id);
            if (!earlier || f->entry.state < earlier->entry.state)
                journal_write(&m->journal, json_incref(f->line));
        }
    }
}

/* Those that did not come before their cases. Two runs may each have a kernel of their own under
 * one name. */
static void copy_kernels(struct merger *m, const struct results *part)
{
    FOR_EACH_MEMBER(test, line, part->tests)
        if (!json_object_get(m->journal.results.tests, test))
            journal_write(&m->journal, json_pack("{ss ss ss?}", "type", "test", "test", test,
                                                 "spec", json_get_string(line, "spec")));
    FOR_EACH_COLUMN(c, part) {
        struct column *target = target_of(m, c);

        FOR_EACH_ROW(row, c) {
            const json_t *kernel = row_kernel(part, row);

            if (json_get_string(kernel, "source") && row->tally.verdict >= VERDICT_KNOWN &&
                !column_row(target, row->test, row->route)->kernel)
                journal_kernel(&m->journal, target->device.id, row, kernel, part->texts);
        }
    }
}

static void add_notice(struct merger *m, json_t *notice)
{
    FOR_EACH_NOTICE(n, &m->journal.results)
        if (json_equal(n->line, notice))
            return;
    journal_write(&m->journal, json_incref(notice));
}

/* Takes the message. Such a notice is dropped by a later merge, which finds out for itself. */
static void add_problem(struct merger *m, char *message)
{
    char *clean AUTO_FREE = clean_line(message);
    json_t *notice AUTO_DECREF = json_pack("{ss sb sb ss}", "type", "notice", "problem", true,
                                           "of_merge", true, "message", clean);

    add_notice(m, notice);
    free(message);
}

static void name_rows(struct merger *m, const struct column *column, bool doubled)
{
    struct text names AUTO(text_free) = { 0 };
    size_t rows = 0, cases = 0;

    FOR_EACH_ROW(row, column) {
        size_t count =
            doubled ? row->doubled : row->planned - MIN(row->progress.count, row->planned);
        cases += count;
        if (count && rows++ <= NAMES_SHOWN)
            text_printf(&names, "%s%s", rows > 1 ? ", " : "",
                        rows > NAMES_SHOWN ? "..." : row->name);
    }
    if (cases)
        add_problem(m,
                    format_string("device %s: %zu cases of %zu tests are %s: %s", column->device.id,
                                  cases, rows, doubled ? "doubled" : "missing", names.data));
}

static void name_shards(struct merger *m, const struct column *column)
{
    const json_t *shards = json_object_get(column->record, "shards");
    uint64_t count = MIN(json_get_count(column->record, "shard_count"), MOST_SHARDS);
    const char *seed = json_get_string(column->record, "seed");

    for (uint64_t shard = 1; shard <= count; shard++) {
        size_t seen = 0;
        for (size_t i = 0; i < json_array_size(shards); i++)
            seen += json_integer_value(json_array_get(shards, i)) == (json_int_t)shard;
        if (seen != 1)
            add_problem(m, format_string("device %s, seed %s: shard %" PRIu64 "/%" PRIu64 " is %s",
                                         column->label, seed ? seed : "unknown", shard, count,
                                         seen ? "doubled" : "missing"));
        m->complete &= seen > 0;
    }
}

static void copy_part(struct merger *m, const char *directory, const char *path)
{
    const struct case_visitor visitor = { copy_case, m };
    struct results part AUTO(results_free) = results_read(path, false, &visitor);
    bool says_what_was_planned = true;

    copy_kernels(m, &part);
    copy_findings(m, &part, directory);
    FOR_EACH_NOTICE(n, &part) {
        const struct column *about = results_column(&part, json_get_string(n->line, "device"));

        if (about)
            json_set_string(n->line, "device", target_of(m, about)->device.id);
        if (!json_object_get(n->line, "of_merge"))
            add_notice(m, n->line);
    }
    FOR_EACH_COLUMN(c, &part)
        says_what_was_planned &= json_is_object(json_object_get(c->record, "planned"));
    if (!part.complete && !says_what_was_planned) {
        add_problem(m, format_string("%s is incomplete", directory));
        m->complete = false;
    }
}

/* Takes in the first line of a part. Returns where its devices go, to be freed. */
static size_t *join_head(json_t *head, const char *path, bool is_first)
{
    static const char *const keys[] = { "seed", "profile" };
    struct results part AUTO(results_free) = results_read(path, true, NULL);
    size_t *targets = allocate(part.column_count, sizeof *targets);

    for (size_t k = 0; k < COUNT(keys); k++)
        if (!agree(head, part.head, keys[k]))
            json_set_string(head, keys[k],
                            is_first ? json_get_string(part.head, keys[k]) : "mixed");
    place_devices(json_object_get(head, "devices"), &part, targets);
    return targets;
}

/* Half a merge would only be in the way of the next try, and the parts still hold everything. */
static const char *unfinished;

static void remove_unfinished(void)
{
    if (unfinished)
        remove(unfinished);
}

struct results merge_results(struct string_list directories, const char *out)
{
    size_t **targets AUTO_FREE = allocate(directories.count, sizeof *targets);
    char **paths AUTO_FREE = allocate(directories.count, sizeof *paths);
    json_t *head = json_pack("{ss si ss s[]}", "type", "run", "format", RESULTS_FORMAT, "version",
                             PACKAGE_VERSION, "devices");

    for (size_t p = 0; p < directories.count; p++) {
        paths[p] = rereadable_path(directories.strings[p]);
        targets[p] = join_head(head, paths[p], p == 0);
    }
    struct merger m = { .journal = journal_open(out, false), .complete = true };
    m.journal.buffered = true;
    unfinished = m.journal.path;
    before_fatal(remove_unfinished);
    journal_write(&m.journal, head);
    for (size_t p = 0; p < directories.count; p++) {
        m.targets = targets[p];
        copy_part(&m, directories.strings[p], paths[p]);
        free(targets[p]);
        free(paths[p]);
    }
    FOR_EACH_COLUMN(c, &m.journal.results) {
        name_shards(&m, c);
        name_rows(&m, c, false);
        name_rows(&m, c, true);
    }
    unfinished = NULL;
    return journal_close(&m.journal, m.complete);
}
