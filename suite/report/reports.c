#include "suite/report/reports.h"

#include "suite/base/files.h"
#include "suite/tests/catalogue.h"

/* Results need not describe their tests, but those of a built-in name can still be shown whole. */

const char *spec_of(const struct results *results, const char *test)
{
    const char *spec = json_get_string(json_object_get(results->tests, test), "spec");
    const struct test *built_in = spec ? NULL : catalogue_find(built_in_catalogue(), test);

    return built_in ? built_in->spec : spec;
}

char *source_of(const struct results *results, const struct row *row)
{
    const char *source = row_kernel(results, row, "source");
    const struct test *built_in = source ? NULL : catalogue_find(built_in_catalogue(), row->test);

    return built_in ? built_in->provider->show(built_in) : copy_string(source);
}

const char *sign_of(bool good)
{
    return good ? "\u2713" : "\u2717";
}

char *headline_of(const struct results *results, const struct failure_groups *groups)
{
    int status = results_status(results);
    size_t failing = 0;

    for (size_t c = 0; c < results->column_count; c++)
        failing += standing_of(results, &results->columns[c]).tests[VERDICT_FAIL];
    if (failing)
        return format_string("%s %zu test%s unexpectedly, in %zu group%s%s", sign_of(false),
                             failing, failing == 1 ? " fails" : "s fail", groups->count,
                             plural(groups->count),
                             results->complete ? "" : ", and the run is incomplete");
    return format_string("%s %s", sign_of(status == EXIT_EXPECTED),
                         status == EXIT_EXPECTED ? "Everything is as expected"
                         : status == EXIT_USAGE  ? "Nothing ran"
                         : !results->complete    ? "The run is incomplete"
                                                 : "The run has a problem");
}

bool row_is_unfinished(const struct row *row)
{
    return (row->progress.count < row->planned || row->unjudged) &&
           row->tally.verdict != VERDICT_FAIL;
}

struct standing standing_of(const struct results *results, const struct column *column)
{
    struct standing s = { 0 };
    bool has_problem = column->device.unanswered;
    json_t *notice;
    size_t i;

    json_array_foreach(results->notices, i, notice)
        has_problem |= json_get_flag(notice, "problem") &&
                       same_string(json_get_string(notice, "device"), column->device.id);
    for (const struct row *row = column->rows; row < column->rows + column->row_count; row++) {
        s.cases += row->tally.cases;
        s.powerless += !row_is_unfinished(row) && tally_lacks_power(&row->tally);
        if (row_is_unfinished(row))
            s.unfinished++;
        else if (row->tally.cases)
            s.tests[row->tally.verdict]++;
    }
    bool ran = s.tests[VERDICT_PASS] || s.tests[VERDICT_NOTE] || s.tests[VERDICT_KNOWN];
    s.good = ran && !s.tests[VERDICT_FAIL] && !s.unfinished && !has_problem;
    s.word = s.good                  ? "as expected"
             : s.tests[VERDICT_FAIL] ? "fails"
             : s.unfinished          ? "incomplete"
             : has_problem           ? "has a problem"
                                     : "nothing ran";
    return s;
}

char *power_sentence(const struct results *results)
{
    size_t count = 0;

    for (size_t c = 0; c < results->column_count; c++)
        count += standing_of(results, &results->columns[c]).powerless;
    return count ? format_string("%zu test%s passed with no power, which is no evidence: the "
                                 "threads did not overlap, or no twin showed the forbidden outcome",
                                 count, plural(count))
                 : NULL;
}

json_t *skip_reasons(const struct results *results, bool unjudged)
{
    json_t *skips = json_object();

    for (const struct column *c = results->columns; c < results->columns + results->column_count;
         c++) {
        for (const struct row *row = c->rows; row < c->rows + c->row_count; row++) {
            for (const struct part *p = row->parts; p < row->parts + row->part_count; p++) {
                const char *reason = p->tally.example.message;
                if (p->tally.verdict == VERDICT_SKIP && reason &&
                    is_unjudged(&p->tally.example) == unjudged)
                    json_set_count(skips, reason, json_get_count(skips, reason) + p->tally.cases);
            }
        }
    }
    return skips;
}

const char *commonest_reason(json_t *reasons)
{
    const char *key, *best = NULL;
    json_t *count;

    json_object_foreach(reasons, key, count)
        if (!best || (uint64_t)json_integer_value(count) > json_get_count(reasons, best))
            best = key;
    return best;
}

/* By some route, and with no case of it left unjudged by another. */
static bool launch_was_checked(const struct column *column, const char *test)
{
    bool judged = false, unfinished = false;

    FOR_EACH_ROUTE(route, ALL_ROUTES) {
        char *name = routed_name(test, route);
        const struct row *row = column_find(column, &(struct row){ .name = name });

        judged |= row && row->tally.verdict != VERDICT_SKIP;
        unfinished |= row && row_is_unfinished(row);
        free(name);
    }
    return judged && !unfinished;
}

char *launch_sentence(const struct column *column)
{
    const json_t *launches = json_object_get(column->record, "launches"), *test;
    const uint64_t made = json_get_count(launches, "made");
    size_t checked = 0, i;

    json_array_foreach(json_object_get(launches, "tests"), i, test)
        checked += json_is_string(test) && launch_was_checked(column, json_string_value(test));
    return made ? format_string("%zu of the %" PRIu64
                                "%s launch%s that the program made %s checked on %s",
                                checked, made, json_get_flag(launches, "or_more") ? " or more" : "",
                                made == 1 && !json_get_flag(launches, "or_more") ? "" : "es",
                                checked == 1 ? "was" : "were", column->device.id)
                : NULL;
}

static const struct {
    const char *name;
    char *(*text)(const struct results *results);
} reports[] = { { "junit.xml", junit_text },
                { "report.html", html_text },
                { "summary.md", summary_text } };

void refuse_to_overwrite_reports(const char *directory)
{
    for (size_t i = 0; i < COUNT(reports); i++)
        refuse_to_overwrite(directory, reports[i].name);
}

void write_reports(const char *directory, const struct results *results)
{
    for (size_t i = 0; i < COUNT(reports); i++) {
        char *text = reports[i].text(results);
        replace_file(directory, reports[i].name, text);
        free(text);
    }
}
