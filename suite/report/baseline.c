/* A known-failures file for a run's results. */
#include "suite/report/results.h"

#include "suite/plan/known.h"
#include "suite/report/reports.h"
#include "suite/result/accuracy.h"

#define LONGEST_REASON 100

/* What the run saw of one test with one status. A row's notes have one for each status. */
struct sighting {
    struct result witness; /* its `test` is NULL if there was no such failure */
    bool recurs, goes_away, stray, at_edges, beyond_edges;
};

static bool shows_stray_access(const struct result *result)
{
    return result->varies || result->cause == CAUSE_OVERWRITTEN ||
           (result->status == STATUS_CRASH && died_in_kernel(result));
}

/* The witness is the smallest failure that came again in a new worker, or else the smallest. */
static void note_failure(void *data, const struct stored_case *c)
{
    const struct result *result = c->result;

    (void)data;
    if (c->column->of_fuzz || !status_is_failure(result->status) ||
        result->cause == CAUSE_NO_MEMORY)
        return;
    if (!c->row->notes)
        c->row->notes = allocate(c->row->note_count = STATUS_COUNT, sizeof(struct sighting));

    struct sighting *seen = (struct sighting *)c->row->notes + result->status;
    const bool recurs = result->recurs && can_be_witness(result);
    if (!seen->witness.test ||
        (recurs != seen->recurs ? recurs : result->shape.items < seen->witness.shape.items)) {
        result_free(&seen->witness);
        seen->witness = result_copy(result);
    }
    seen->recurs |= recurs;
    seen->goes_away |= result->after || result->may_also & 1U << STATUS_PASS;
    seen->stray |= shows_stray_access(result);
    seen->at_edges |= accuracy_from_json(result->observations).fails_at_edges;
    seen->beyond_edges |= fails_beyond_edges(result);
}

/* Those at which it had one of these statuses, or else "all". To be freed. */
static char *spell_sizes_with(const struct tally *tally, unsigned statuses)
{
    struct tally chosen = { .sizes = allocate(tally->size_count, sizeof *tally->sizes),
                            .size_count = tally->size_count };
    struct text text = { 0 };

    for (size_t i = 0; i < tally->size_count; i++) {
        chosen.sizes[i] = tally->sizes[i];
        chosen.sizes[i].verdict = tally->sizes[i].statuses & statuses ? VERDICT_FAIL : VERDICT_PASS;
    }
    add_sizes(&text, &chosen, VERDICT_FAIL, ",", SIZE_MAX - 1);
    text_add(&text, text.length ? "" : "all");
    free(chosen.sizes);
    return text_take(&text);
}

/* To be freed. */
static char *reason_for(const struct result *witness)
{
    char *line AUTO_FREE = first_line_of(witness->known ? witness->known : witness->message);

    line[MIN(strlen(line), LONGEST_REASON)] = '\0';
    return clean_line(*trim(line) ? trim(line) : "no reason was given");
}

/* A hang is named only if the witness has it, since that keeps the other cases from running. */
static void print_sighting(const struct row *row, const struct sighting *seen,
                           bool passes_elsewhere)
{
    const struct tally *tally = &row->tally;
    const struct result *witness = &seen->witness;
    /* The other sizes of a test that was given up, or known to hang, never ran. */
    const bool cut_short = tally->statuses[STATUS_CRASH] + tally->statuses[STATUS_TIMEOUT] >= 2 ||
                           (witness->known && witness->status == STATUS_TIMEOUT);
    const bool at_any_size = cut_short || seen->goes_away || seen->stray || tally->may_also ||
                             tally->contended || witness->phase == PHASE_BUILD;
    const bool flaky = seen->goes_away && !seen->recurs;
    const struct known_entry entry = { .name = row->test,
                                       .reason = reason_for(witness),
                                       .routes = ROUTE_BIT(row->route),
                                       .statuses = tally->may_also & ~(1U << STATUS_TIMEOUT),
                                       .stray = seen->stray,
                                       .edges = seen->at_edges && !seen->beyond_edges,
                                       .flaky = flaky,
                                       .per_machine = passes_elsewhere && !flaky };
    const struct shape_request request = request_of(witness);
    char *sizes AUTO_FREE = spell_sizes_with(tally, at_any_size ? 0 : 1U << witness->status);
    struct text witnesses AUTO(text_free) = { 0 };

    if (witness->after && can_be_witness(witness))
        text_printf(&witnesses, "%s;", witness->after);
    add_case_spelling(&witnesses, &request, witness->seed);
    print_entry(&entry, witness->status, sizes, witnesses.data);
    free(entry.reason);
}

/* A section applies to every device of its kind, so its witness may pass on one of them. */
static bool passes_on_a_twin(const struct results *results, const struct device *device,
                             const struct row *failing)
{
    FOR_EACH_COLUMN(c, results) {
        const struct row *row = find_row(c, failing->name);
        if (row && row->tally.verdict < VERDICT_KNOWN && same_driver(&c->device, device) &&
            same_string(c->device.name, device->name))
            return true;
    }
    return false;
}

static void print_row(const struct results *results, const struct column *column,
                      const struct row *row)
{
    struct sighting *seen = row->notes;

    for (size_t i = 0; i < row->note_count; i++) {
        if (seen[i].witness.test)
            print_sighting(row, &seen[i], passes_on_a_twin(results, &column->device, row));
        result_free(&seen[i].witness);
    }
}

/* A built-in finding that no kernel met would only keep later hunts from its constructs. A failure
 * that did not recur has no finding. */
static void print_findings(const struct column *column)
{
    size_t printed = 0;

    FOR_EACH_FINDING(f, column) {
        if (f->entry.state != FINDING_REPAIRED &&
            (!f->entry.built_in || find_row(column, f->name))) {
            putchar('\n');
            print_finding(&f->entry);
            printed++;
        }
    }
    /* Without it, an empty section would say that no test fails. */
    if (!printed)
        puts("findings: none");
    FOR_EACH_ROW(row, column)
        if (row->tally.verdict == VERDICT_FAIL && !find_finding(column, row->name))
            complain(
                "a baseline holds only findings with a witness, and so not the failure of %s on %s",
                row->name, column->device.id);
}

static void print_section(const struct results *results, const struct column *column)
{
    printf("\nplatform: %s\n", column->device.platform);
    if (*column->device.driver)
        printf("driver: %s\n", column->device.driver);
    if (*column->device.name)
        printf("device: %s\n", column->device.name);
    if (column->device.label)
        printf("label: %s\n", column->device.label);
    if (column->of_fuzz)
        print_findings(column);
    FOR_EACH_ROW(row, column)
        print_row(results, column, row);
}

bool print_baseline(const char *directory)
{
    struct results results AUTO(results_free) =
        results_read(directory, false, &(struct case_visitor){ note_failure, NULL });
    bool complete = results.complete;

    printf("# Known failures, for 'clcheck %s --expected'. Each line: TEST STATUSES SIZES WITNESS "
           "REASON\nformat: %d\n",
           results.of_fuzz ? "fuzz" : "run", KNOWN_FORMAT);
    FOR_EACH_COLUMN(c, &results)
        print_section(&results, c);
    FOR_EACH_NOTICE(n, &results)
        if (n->counts)
            complain("a baseline holds only the failures of tests, and so not this: %.*s",
                     (int)strcspn(n->message, "\n"), n->message);
    return complete;
}
