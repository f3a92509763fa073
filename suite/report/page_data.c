/* What the script of report.html is given. */
#include "suite/report/reports.h"

struct page {
    const struct results *results;
    const struct failure_groups *groups;
    json_t *tests, *sources;
    json_t *source_numbers; /* from a text to its place in `sources` */
};

/* All of them, as in "3, 7-9, 4x3". */
static void set_sizes(json_t *object, const char *key, const struct tally *tally,
                      enum verdict verdict)
{
    struct text sizes AUTO(text_free) = { 0 };

    add_sizes(&sizes, tally, verdict, ", ", SIZE_MAX);
    json_set_string(object, key, sizes.data);
}

/* Each text is in the page once. */
static void set_source(const struct page *page, json_t *object, const char *source)
{
    if (!source)
        return;
    if (!json_object_get(page->source_numbers, source)) {
        json_set_count(page->source_numbers, source, json_array_size(page->sources));
        json_array_append_new(page->sources, json_string(source));
    }
    json_object_set(object, "source", json_object_get(page->source_numbers, source));
}

/* NULL unless the results hold all that was built. */
static json_t *units_of(const struct page *page, const json_t *built)
{
    json_t *units AUTO_DECREF = json_is_array(built) ? json_array() : NULL;

    FOR_EACH_ELEMENT(i, unit, built) {
        const char *name = json_get_string(unit, "text"),
                   *text = name ? json_get_string(page->results->texts, name) : NULL;
        json_t *kernels = json_object_get(unit, "kernels");

        if (!text)
            return NULL;
        json_t *object = json_pack("{ss* ss* sO*}", "file", json_get_string(unit, "file"),
                                   "options", json_get_string(unit, "options"), "kernels",
                                   json_is_array(kernels) ? kernels : NULL);
        json_set_count(object, "program", json_get_count(unit, "program"));
        set_source(page, object, text);
        json_array_append_new(units, object);
    }
    return json_incref(units);
}

static json_t *part_of(const struct page *page, const struct column *column, const struct row *row,
                       const struct part *part)
{
    const struct tally *tally = &part->tally;
    const struct result *example = &tally->example;
    json_t *object = json_pack("{ss ss}", "verdict", verdict_names[tally->verdict], "status",
                               status_names[example->status]);

    json_set_count(object, "cases", tally->cases);
    set_sizes(object, "sizes", tally, tally->verdict);
    if (!json_object_get(object, "sizes") && *example->size)
        json_set_string(object, "sizes", example->size);
    json_set_string(object, "message", example->message ? example->message : "no reason was given");
    if (tally->verdict != VERDICT_SKIP || example->cause == CAUSE_TOOLS)
        json_set_string(object, "output", example->output);
    if (is_unjudged(example))
        json_object_set_new(object, "unjudged", json_true());
    if (tally->verdict == VERDICT_SKIP)
        return object;
    char *replay AUTO_FREE = stored_replay_line(column->record, example);
    json_set_string(object, "replay", replay);
    json_set_string(object, "picture", observed(example->observations, OBSERVED_PICTURE));
    json_set_string(object, "backtrace", example->backtrace);
    json_set_string(object, "doubt", example->doubt);
    json_set_string(object, "checked", example->checked);
    json_set_string(object, "remark", example->remark);
    json_set_string(object, "known", example->known);
    json_set_string(object, "cause", part->cause.words);
    json_object_set_new(object, "units", units_of(page, part_built(row, part)));
    if (column->of_fuzz)
        json_object_set_new(object, "ofHunt", json_true());
    if (tally->may_also & 1U << STATUS_PASS)
        json_object_set_new(object, "flaky", json_true());
    if (tally->verdict == VERDICT_FAIL)
        json_set_count(object, "group", group_index(page->groups, column, part) + 1);
    return object;
}

static json_t *cell_of(const struct page *page, const struct column *column, const struct row *row)
{
    const struct tally *tally = &row->tally;
    json_t *parts = json_array();
    json_t *cell = json_pack("{ss so}", "verdict",
                             row_is_unfinished(row) ? "missing" : verdict_names[tally->verdict],
                             "parts", parts);

    for (enum verdict verdict = VERDICT_COUNT; verdict-- > 0;)
        FOR_EACH_PART(part, row)
            if (part->tally.verdict == verdict)
                json_array_append_new(parts, part_of(page, column, row, part));
    if (row->progress.count < row->planned)
        json_set_count(cell, "notRun", row->planned - row->progress.count);
    json_set_count(cell, "passed", tally->verdicts[VERDICT_PASS]);
    json_set_string(cell, "counts", observed(tally->example.observations, OBSERVED_COUNTS));
    json_object_set_new(cell, "outcomes",
                        histogram_of(observed(tally->observations, OBSERVED_OUTCOMES)));
    json_set_string(cell, "loads", observed(tally->observations, OBSERVED_LOADS));
    json_set_string(cell, "outcomeKinds", observed(tally->observations, OBSERVED_OUTCOME_KINDS));
    json_object_set_new(cell, "twins", histogram_of(observed(tally->observations, OBSERVED_TWINS)));
    json_object_set_new(cell, "accuracy", accuracy_plot_data(row));
    char *power AUTO_FREE = tally_power(tally);
    json_set_string(cell, "power", power);
    if (tally_lacks_power(tally))
        json_object_set_new(cell, "powerless", json_true());
    set_sizes(cell, "passedSizes", tally, VERDICT_PASS);
    if (tally->verdict >= VERDICT_KNOWN) {
        char *source AUTO_FREE = source_of(page->results, row);

        set_source(page, cell, source);
        json_set_string(cell, "options",
                        json_get_string(row_kernel(page->results, row), "options"));
    }
    return cell;
}

static void add_row(const struct page *page, const struct column *column, const struct row *row)
{
    json_t *entry = json_object_get(page->tests, row->name);
    char key[24];

    if (!entry) {
        entry =
            json_pack("{ss ss s{}}", "name", row->name, "route", route_names[row->route], "cells");
        json_set_string(entry, "spec", spec_of(page->results, row->test));
        json_object_set_new(page->tests, row->name, entry);
    }
    snprintf(key, sizeof key, "%zu", column->number);
    json_object_set_new(json_object_get(entry, "cells"), key, cell_of(page, column, row));
}

json_t *page_data(const struct results *results, const struct failure_groups *groups)
{
    const struct page page = { results, groups, json_object(), json_array(), json_object() };
    json_t *devices = json_array();

    FOR_EACH_COLUMN(c, results) {
        json_array_append_new(devices, json_pack("{ss ss ss ss ss?}", "id", c->device.id, "name",
                                                 c->device.name, "driver", c->driver, "version",
                                                 c->device.version, "host", c->host));
        FOR_EACH_ROW(row, c)
            add_row(&page, c, row);
    }
    json_decref(page.source_numbers);
    return json_pack("{so so so so}", "devices", devices, "tests", page.tests, "sources",
                     page.sources, "exponents", accuracy_plot_exponents());
}
