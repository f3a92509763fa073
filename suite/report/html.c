/* The page is a template that builds itself from JSON, putting foreign text only into text nodes.
 */
#include "suite/case/source.h"
#include "suite/report/reports.h"

#define TEMPLATE "suite/report/report.html"
#define PLACEHOLDER "@DATA@"

/* One-dimensional sizes as a string with a letter for each, from size 1; the others as a list. */
static void add_size_picture(json_t *cell, const struct tally *tally)
{
    json_t *others = json_array();
    struct text line = { 0 };

    for (const struct size_tally *size = tally->sizes; size < tally->sizes + tally->size_count;
         size++) {
        const char *letter = verdict_names[size->verdict];
        if (size->dims != 1 || size->local[0] > MAX_GROUP_ITEMS) {
            json_array_append_new(others,
                                  json_pack("[ss#]", spell_size_tally(size).text, letter, 1));
            continue;
        }
        while (line.length + 1 < size->local[0])
            text_add(&line, ".");
        text_add_bytes(&line, letter, 1);
    }
    json_set_string(cell, "sizes", text_string(&line));
    json_object_set_new(cell, "otherSizes", others);
    text_free(&line);
}

static json_t *cell_of(const struct column *column, const struct row *row)
{
    const struct tally *tally = &row->tally;
    const struct result *example = &tally->example;
    bool partial = row->progress.count < row->planned && tally->verdict != VERDICT_FAIL;
    json_t *cell =
        json_pack("{ss ss}", "verdict", partial ? "missing" : verdict_names[tally->verdict],
                  "status", status_names[example->status]);

    json_set_count(cell, "cases", tally->cases);
    json_set_count(cell, "planned", row->planned);
    json_set_count(cell, "matching", tally->verdicts[tally->verdict]);
    json_set_string(cell, "message", example->message);
    json_set_string(cell, "output", example->output);
    json_set_string(cell, "known", example->known);
    json_object_set(cell, "outcomes", tally->outcomes);
    if (tally->contended)
        json_set_count(cell, "interleaving", tally->interleaving);
    if (tally->verdict > VERDICT_PASS) {
        char *replay = row_replay(column, row);
        json_set_string(cell, "replay", replay);
        add_size_picture(cell, tally);
        free(replay);
    }
    return cell;
}

static void add_row(json_t *tests, const struct results *results, size_t index,
                    const struct row *row)
{
    json_t *entry = json_object_get(tests, row->name);
    char key[24];

    if (!entry) {
        entry = json_pack("{ss s{}}", "name", row->name, "cells");
        json_set_string(entry, "spec", spec_of(results, row->test));
        json_object_set_new(tests, row->name, entry);
    }
    if (row->tally.verdict >= VERDICT_KNOWN && !json_object_get(entry, "source")) {
        char *source = source_of(results, row->test);
        json_set_string(entry, "source", source);
        json_set_string(entry, "options",
                        json_get_string(json_object_get(results->tests, row->test), "options"));
        free(source);
    }
    snprintf(key, sizeof key, "%zu", index);
    json_object_set_new(json_object_get(entry, "cells"), key,
                        cell_of(&results->columns[index], row));
}

static json_t *page_data(const struct results *results)
{
    json_t *devices = json_array(), *tests = json_object(), *counts = json_object();
    size_t verdicts[VERDICT_COUNT], problems;

    results_count(results, verdicts, &problems);
    for (size_t v = 0; v < VERDICT_COUNT; v++)
        json_set_count(counts, verdict_names[v], verdicts[v]);
    for (size_t i = 0; i < results->column_count; i++) {
        const struct column *c = &results->columns[i];
        json_array_append_new(devices, json_pack("{so ss ss ss ss ss?}", "assumed",
                                                 ids_to_json(c->device.assumed), "id", c->device.id,
                                                 "name", c->device.name, "platform",
                                                 c->device.platform, "driver", c->device.driver,
                                                 "host", json_get_string(c->record, "host")));
        for (const struct row *row = c->rows; row < c->rows + c->row_count; row++)
            add_row(tests, results, i, row);
    }
    return json_pack("{si sb ss? ss? so so so sO}", "status", results_status(results), "complete",
                     results->complete, "seed", json_get_string(results->head, "seed"), "profile",
                     json_get_string(results->head, "profile"), "counts", counts, "devices",
                     devices, "tests", tests, "notices", results->notices);
}

char *html_text(const struct results *results)
{
    const char *template = embedded_text(TEMPLATE), *place = strstr(template, PLACEHOLDER);
    json_t *data = page_data(results);
    char *dumped = json_dumps(data, JSON_COMPACT);
    struct text html = { 0 };

    text_add_bytes(&html, template, (size_t)(place - template));
    /* Without a <, nothing can end the script element. */
    for (const char *at = dumped; *at;) {
        size_t length = strcspn(at, "<");
        text_add_bytes(&html, at, length);
        text_add(&html, at[length] ? "\\u003c" : "");
        at += length + (at[length] != '\0');
    }
    text_add(&html, place + strlen(PLACEHOLDER));
    free(dumped);
    json_decref(data);
    return text_take(&html);
}
