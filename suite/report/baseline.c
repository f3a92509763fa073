#include "suite/report/baseline.h"

#include "suite/plan/known.h"
#include "suite/report/results.h"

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

static void print_entry(const struct row *row, const struct result *witness, bool flaky)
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

    printf("%s%s%s  %s%s%s  ", row->test, row->route == ROUTE_SOURCE ? "" : "@",
           row->route == ROUTE_SOURCE ? "" : route_names[row->route], status_names[witness->status],
           cut_short ? ",any" : "", flaky ? ",flaky" : "");
    print_sizes(&row->tally,
                cut_short || witness->phase == PHASE_BUILD ? 0 : 1U << witness->status);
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
        if (row && row->tally.verdict < VERDICT_KNOWN &&
            same_string(c->device.platform, device->platform) &&
            same_string(c->device.name, device->name) &&
            same_string(c->device.driver, device->driver))
            return true;
    }
    return false;
}

static void print_section(const struct results *results, const struct column *column,
                          const json_t *witnesses)
{
    printf("\nplatform: %s\n", column->device.platform);
    if (*column->device.driver)
        printf("driver: %s\n", column->device.driver);
    if (*column->device.name)
        printf("device: %s\n", column->device.name);
    for (const struct row *row = column->rows; row < column->rows + column->row_count; row++) {
        for (enum status status = 0; status < STATUS_COUNT; status++) {
            char *key = witness_key(column, row, status);
            const json_t *found = json_object_get(witnesses, key);
            struct result witness;

            if (found && !result_from_json(found, &witness)) {
                print_entry(row, &witness,
                            row->tally.contended ||
                                passes_on_a_twin(results, &column->device, row));
                result_free(&witness);
            }
            free(key);
        }
    }
}

bool print_baseline(const char *directory)
{
    json_t *witnesses = json_object();
    struct results results =
        results_read(directory, false, &(struct case_visitor){ note_witness, witnesses });
    bool complete = results.complete;

    refuse_fuzz_results(&results, directory, "baseline");

    printf("# Known failures, for 'clcheck run --expected'. Each line: TEST STATUSES SIZES WITNESS "
           "REASON\nformat: %d\n",
           KNOWN_FORMAT);
    for (size_t c = 0; c < results.column_count; c++)
        print_section(&results, &results.columns[c], witnesses);
    results_free(&results);
    json_decref(witnesses);
    return complete;
}
