#include "suite/report/baseline.h"

#include "suite/plan/known.h"
#include "suite/report/results.h"

#define LONGEST_REASON 100

/* What the run saw of one test on one device with one status is kept under a key made of the three.
 */
static char *sighting_key(const struct column *column, const struct row *row, enum status status)
{
    return format_string("%s %s %s", column->device.id, status_names[status], row->name);
}

/* The witnesses of an entry are all of one test. */
static bool can_be_witness(const struct result *result)
{
    struct spelled_cases after = { 0 };
    bool can = !result->after ||
               (!spelled_cases_parse(result->after, &after) && after.count < MOST_EARLIER);

    for (size_t i = 0; i < after.count; i++)
        can &= !after.all[i].test;
    spelled_cases_free(&after);
    return can;
}

static bool shows_stray_access(const struct result *result)
{
    return result->varies || result->cause == CAUSE_OVERWRITTEN ||
           (result->status == STATUS_CRASH && died_in_kernel(result));
}

static void raise_flag(json_t *sighting, const char *key, bool raised)
{
    if (raised)
        json_object_set_new(sighting, key, json_true());
}

/* The witness is the smallest failure that came again in a new worker, or else the smallest. */
static void note_failure(void *data, struct column *column, struct row *row,
                         const struct result *result, const char *line, bool again)
{
    (void)line, (void)again;
    if (!status_is_failure(result->status) || result->cause == CAUSE_NO_MEMORY)
        return;
    char *key = sighting_key(column, row, result->status);
    const bool first = !json_object_get(data, key),
               recurs = result->recurs && can_be_witness(result);

    if (first)
        json_object_set_new(data, key, json_object());
    json_t *seen = json_object_get(data, key);
    if (first || (recurs != json_get_flag(seen, "recurs")
                      ? recurs
                      : result->shape.items < json_get_count(seen, "items"))) {
        json_object_set_new(seen, "witness", result_to_json(result));
        json_set_count(seen, "items", result->shape.items);
    }
    raise_flag(seen, "recurs", recurs);
    raise_flag(seen, "goes away", result->after || result->may_also & 1U << STATUS_PASS);
    raise_flag(seen, "stray", shows_stray_access(result));
    free(key);
}

static void print_sizes(const struct tally *tally, unsigned statuses)
{
    struct tally chosen = { .sizes = allocate(tally->size_count, sizeof *tally->sizes),
                            .size_count = tally->size_count };
    struct text text = { 0 };

    for (size_t i = 0; i < tally->size_count; i++) {
        chosen.sizes[i] = tally->sizes[i];
        chosen.sizes[i].verdict = tally->sizes[i].statuses & statuses ? VERDICT_FAIL : VERDICT_PASS;
    }
    add_sizes(&text, &chosen, VERDICT_FAIL, ",", SIZE_MAX - 1);
    fputs(text.length ? text.data : "all", stdout);
    text_free(&text);
    free(chosen.sizes);
}

static void print_name(const struct row *row)
{
    printf("%s%s%s  ", row->test, row->route == ROUTE_SOURCE ? "" : "@",
           row->route == ROUTE_SOURCE ? "" : route_names[row->route]);
}

/* A hang is named only if the witness has it, since that keeps the test's other cases from running.
 */
static void print_statuses(const struct result *witness, unsigned may_also, bool stray)
{
    const unsigned further =
        may_also & FAILURE_BITS & ~(1U << witness->status | 1U << STATUS_TIMEOUT);

    fputs(status_names[witness->status], stdout);
    for (enum status s = 0; s < STATUS_COUNT; s++)
        if (further & 1U << s)
            printf(",%s", status_names[s]);
    fputs(stray ? ",stray" : "", stdout);
}

static void print_reason(const struct result *witness)
{
    const char *message = witness->known     ? witness->known
                          : witness->message ? witness->message
                                             : "";
    char *cut = format_string("%.*s", (int)MIN(strcspn(message, "\n"), LONGEST_REASON), message),
         *reason = clean_line(trim(cut));

    printf("  %s\n", *reason ? reason : "no reason was given");
    free(reason);
    free(cut);
}

static void print_entry(const struct row *row, const json_t *seen, const struct result *witness,
                        bool passes_elsewhere)
{
    const struct tally *tally = &row->tally;
    const bool goes_away = json_get_flag(seen, "goes away"), stray = json_get_flag(seen, "stray"),
               flaky = goes_away && !json_get_flag(seen, "recurs");
    /* The other sizes of a test that was given up, or known to hang, never ran. */
    const bool cut_short = tally->statuses[STATUS_CRASH] + tally->statuses[STATUS_TIMEOUT] >= 2 ||
                           (witness->known && witness->status == STATUS_TIMEOUT);
    const bool at_any_size = cut_short || goes_away || stray || tally->may_also ||
                             tally->contended || witness->phase == PHASE_BUILD;
    const struct shape_request request = request_of(witness);
    struct text witnesses = { 0 };

    if (witness->after && can_be_witness(witness))
        text_printf(&witnesses, "%s;", witness->after);
    add_case_spelling(&witnesses, &request, witness->seed);
    print_name(row);
    print_statuses(witness, tally->may_also, stray);
    printf("%s  ", flaky ? ",flaky" : passes_elsewhere ? ",per-machine" : "");
    print_sizes(tally, at_any_size ? 0 : 1U << witness->status);
    printf("  %s", witnesses.data);
    print_reason(witness);
    text_free(&witnesses);
}

/* A section applies to every device of its kind, so its witness may pass on one of them. */
static bool passes_on_a_twin(const struct results *results, const struct device *device,
                             const struct row *failing)
{
    for (const struct column *c = results->columns; c < results->columns + results->column_count;
         c++) {
        const struct row *row = column_find(c, failing);
        if (row && row->tally.verdict < VERDICT_KNOWN && same_driver(&c->device, device) &&
            same_string(c->device.name, device->name))
            return true;
    }
    return false;
}

static void print_row(const struct results *results, const struct column *column,
                      const struct row *row, const json_t *sightings)
{
    for (enum status status = 0; status < STATUS_COUNT; status++) {
        char *key = sighting_key(column, row, status);
        const json_t *seen = json_object_get(sightings, key);
        struct result witness;

        if (seen && !result_from_json(json_object_get(seen, "witness"), &witness)) {
            print_entry(row, seen, &witness, passes_on_a_twin(results, &column->device, row));
            result_free(&witness);
        }
        free(key);
    }
}

/* A built-in finding that no kernel met would only keep later hunts from its constructs. */
static bool belongs_in_baseline(const struct column *column, const char *name, const json_t *line)
{
    return state_in(line) != FINDING_REPAIRED &&
           (!json_get_flag(line, "built_in") || json_object_get(column->index, name));
}

/* A failure that did not recur has no finding, and nor has one of a release that wrote no entries.
 */
static void print_findings(const struct column *column)
{
    const char *name;
    json_t *line;

    json_object_foreach(column->findings, name, line) {
        struct finding_entry entry;

        entry_from_json(line, &entry);
        char *text = entry_text(&entry, (enum route)json_get_route(line));
        if (belongs_in_baseline(column, name, line))
            printf("\n%s", text);
        free(text);
        entry_free(&entry);
    }
    for (const struct row *row = column->rows; row < column->rows + column->row_count; row++)
        if (row->tally.verdict == VERDICT_FAIL && !json_object_get(column->findings, row->name))
            complain(
                "a baseline holds only findings with a witness, and so not the failure of %s on %s",
                row->name, column->device.id);
}

static bool has_standing_finding(const struct column *column)
{
    const char *name;
    json_t *line;

    json_object_foreach(column->findings, name, line)
        if (belongs_in_baseline(column, name, line))
            return true;
    return false;
}

static void print_section(const struct results *results, const struct column *column,
                          const json_t *sightings)
{
    printf("\nplatform: %s\n", column->device.platform);
    if (*column->device.driver)
        printf("driver: %s\n", column->device.driver);
    if (*column->device.name)
        printf("device: %s\n", column->device.name);
    if (column->device.label)
        printf("label: %s\n", column->device.label);
    /* Without it, an empty section would say that no test fails. */
    if (column_is_of_fuzz(column) && !has_standing_finding(column))
        puts("findings: none");
    if (column_is_of_fuzz(column))
        print_findings(column);
    for (size_t i = 0; !column_is_of_fuzz(column) && i < column->row_count; i++)
        print_row(results, column, &column->rows[i], sightings);
}

bool print_baseline(const char *directory)
{
    json_t *sightings = json_object();
    struct results results =
        results_read(directory, false, &(struct case_visitor){ note_failure, sightings });
    bool complete = results.complete;
    json_t *notice;
    size_t i;

    printf("# Known failures, for 'clcheck %s --expected'. Each line: TEST STATUSES SIZES WITNESS "
           "REASON\nformat: %d\n",
           results_are_of_fuzz(&results) ? "fuzz" : "run", KNOWN_FORMAT);
    for (size_t c = 0; c < results.column_count; c++)
        print_section(&results, &results.columns[c], sightings);
    json_array_foreach(results.notices, i, notice) {
        const char *problem = problem_in(notice);

        if (problem)
            complain("a baseline holds only the failures of tests, and so not this: %.*s",
                     (int)strcspn(problem, "\n"), problem);
    }
    results_free(&results);
    json_decref(sightings);
    return complete;
}
