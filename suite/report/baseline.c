#include "suite/report/baseline.h"

#include "suite/plan/known.h"
#include "suite/report/results.h"
#include "suite/tests/catalogue.h"

#define LONGEST_REASON 100

/* The smallest failing case for each device, test and status, under a key made of the three. */
static char *witness_key(const struct column *column, const struct row *row, enum status status)
{
    return format_string("%s %s %s", column->device.id, status_names[status], row->name);
}

static void note_witness(void *data, struct column *column, struct row *row,
                         const struct result *result, const char *line, bool again)
{
    (void)line, (void)again;
    if (!status_is_failure(result->status) || result->cause == CAUSE_NO_MEMORY)
        return;
    char *key = witness_key(column, row, result->status);
    const json_t *earlier = json_object_get(data, key);
    if (!earlier || result->shape.items < json_get_count(earlier, "items")) {
        json_t *witness = result_to_json(result);
        json_set_count(witness, "items", result->shape.items);
        json_object_set_new(data, key, witness);
    }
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

/* Each after a comma, with "flaky" for a pass. */
static void print_further_statuses(unsigned statuses)
{
    for (enum status s = 0; s < STATUS_COUNT; s++)
        if (statuses & FAILURE_BITS & 1U << s)
            printf(",%s", status_names[s]);
    if (statuses & 1U << STATUS_PASS)
        fputs(",flaky", stdout);
}

/* `may_also` has the statuses that come and go in this test, and they may then come at any size. */
static void print_entry(const struct row *row, const struct result *witness, unsigned may_also,
                        bool passes_elsewhere)
{
    const struct shape *shape = &witness->shape;
    /* Of a test that was given up, or known to hang, little is known beyond the cases that ran. */
    bool cut_short =
        (witness->status == STATUS_CRASH || witness->status == STATUS_TIMEOUT) &&
        (row->tally.statuses[STATUS_CRASH] + row->tally.statuses[STATUS_TIMEOUT] >= 2 ||
         (witness->known && witness->status == STATUS_TIMEOUT));
    const char *message = witness->known     ? witness->known
                          : witness->message ? witness->message
                                             : "";
    char *cut = format_string("%.*s", (int)MIN(strcspn(message, "\n"), LONGEST_REASON), message),
         *reason = clean_line(trim(cut));

    print_name(row);
    printf("%s%s", status_names[witness->status], cut_short ? ",any" : "");
    /* Only a hang that was seen is named, since that keeps the test's other cases from running. */
    print_further_statuses((cut_short
                                ? may_also & ~FAILURE_BITS
                                : may_also & ~(1U << witness->status | 1U << STATUS_TIMEOUT)) |
                           (passes_elsewhere ? 1U << STATUS_PASS : 0));
    fputs("  ", stdout);
    print_sizes(&row->tally,
                cut_short || may_also || witness->phase == PHASE_BUILD ? 0 : 1U << witness->status);
    printf("  local=%s", *result_local(witness).text ? result_local(witness).text : "1");
    if (shape->dims)
        printf(",global=%s", spell_sizes(shape->dims, shape->global).text);
    if (shape_has_offset(shape))
        printf(",offset=%s", spell_sizes(shape->dims, shape->offset).text);
    printf(",seed=%" PRIu64 "  %s\n", witness->seed, *reason ? reason : "no reason was given");
    free(reason);
    free(cut);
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

/* A failure that is known to come and go on this very driver may have stayed away from the run. */
static void print_absent_entry(const struct row *row, const struct known_entry *entry)
{
    const struct result *passed = &row->tally.example;
    enum status first = STATUS_FAIL;

    while (!(entry->statuses & 1U << first))
        first++;
    print_name(row);
    fputs(status_names[first], stdout);
    print_further_statuses((entry->statuses & ~(1U << first | 1U << STATUS_TIMEOUT)) |
                           1U << STATUS_PASS);
    printf("  all  local=%s,global=%s,seed=%" PRIu64 "  %s\n", result_local(passed).text,
           spell_sizes(passed->shape.dims, passed->shape.global).text, passed->seed, entry->reason);
}

static void print_row(const struct results *results, const struct column *column,
                      const struct row *row, const struct known_list *built_in,
                      const json_t *witnesses)
{
    const struct known_entry *entry = known_for_test(built_in, row->test, row->route);
    bool known_flaky = entry && entry->flaky;
    unsigned may_also = row->tally.may_also |
                        (known_flaky ? entry->statuses | 1U << STATUS_PASS : 0) |
                        (row->tally.contended ? 1U << STATUS_PASS : 0);

    if (known_flaky && row->tally.verdict == VERDICT_PASS && row->tally.example.shape.dims)
        print_absent_entry(row, entry);
    for (enum status status = 0; status < STATUS_COUNT; status++) {
        char *key = witness_key(column, row, status);
        const json_t *found = json_object_get(witnesses, key);
        struct result witness;

        if (found && !result_from_json(found, &witness)) {
            print_entry(row, &witness, may_also, passes_on_a_twin(results, &column->device, row));
            result_free(&witness);
        }
        free(key);
    }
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
        if (state_in(line) != FINDING_REPAIRED)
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
        if (state_in(line) != FINDING_REPAIRED)
            return true;
    return false;
}

static void print_section(const struct results *results, const struct column *column,
                          const struct known_failures *built_in, const json_t *witnesses)
{
    struct known_list list = known_for_device(built_in, &column->device);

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
        print_row(results, column, &column->rows[i], &list, witnesses);
    free(list.entries);
}

bool print_baseline(const char *directory)
{
    json_t *witnesses = json_object();
    struct results results =
        results_read(directory, false, &(struct case_visitor){ note_witness, witnesses });
    struct known_failures built_in = known_load(NULL, built_in_catalogue());
    bool complete = results.complete;
    json_t *notice;
    size_t i;

    printf("# Known failures, for 'clcheck %s --expected'. Each line: TEST STATUSES SIZES WITNESS "
           "REASON\nformat: %d\n",
           results_are_of_fuzz(&results) ? "fuzz" : "run", KNOWN_FORMAT);
    for (size_t c = 0; c < results.column_count; c++)
        print_section(&results, &results.columns[c], &built_in, witnesses);
    json_array_foreach(results.notices, i, notice) {
        const char *problem = problem_in(notice);

        if (problem)
            complain("a baseline holds only the failures of tests, and so not this: %.*s",
                     (int)strcspn(problem, "\n"), problem);
    }
    known_free(&built_in);
    results_free(&results);
    json_decref(witnesses);
    return complete;
}
