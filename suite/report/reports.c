#include "suite/report/reports.h"

#include "suite/base/files.h"
#include "suite/report/hunt_summary.h"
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
    const char *source = json_get_string(row_kernel(results, row), "source");
    const struct test *built_in = source ? NULL : catalogue_find(built_in_catalogue(), row->test);

    return built_in ? built_in->provider->show(built_in) : copy_string(source);
}

const char *sign_of(bool good)
{
    return good ? "\u2713" : "\u2717";
}

/* A test counts once, on however many devices it fails. */
static size_t count_failing_tests(const struct results *results)
{
    json_t *names AUTO_DECREF = json_object();

    FOR_EACH_COLUMN(c, results)
        FOR_EACH_ROW(row, c)
            if (row->tally.verdict == VERDICT_FAIL)
                json_object_set_new(names, row->name, json_true());
    return json_object_size(names);
}

char *headline_of(const struct results *results, const struct failure_groups *groups)
{
    int status = results_status(results);
    const size_t failing = count_failing_tests(results);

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

bool stands_well(const struct totals *t, const char **word)
{
    const char *fault = t->tests[VERDICT_FAIL] ? "fails"
                        : t->unfinished        ? "incomplete"
                        : t->problems          ? "has a problem"
                        : !t->ran              ? "nothing ran"
                                               : NULL;

    *word = fault ? fault : "as expected";
    return !fault;
}

void add_markup(struct text *text, const char *format, ...)
{
    bool quoted = false;
    va_list arguments;

    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%') {
            quoted ^= *at == '"';
            text_add_bytes(text, at, 1);
        } else if (*(at = strpbrk(at, "suf")) == 's') {
            const char *string = va_arg(arguments, const char *);
            text_add_markup(text, string ? string : "", quoted);
        } else if (*at == 'u') {
            text_printf(text, "%zu", va_arg(arguments, size_t));
        } else {
            text_printf(text, "%.3f", va_arg(arguments, double));
        }
    }
    va_end(arguments);
}

char *first_line_of(const char *message)
{
    return message ? format_string("%.*s", (int)strcspn(message, "\n"), message) : copy_string("");
}

char *power_sentence(const struct results *results)
{
    const size_t count = totals_of(results, NULL).powerless;

    return count ? format_string("%zu test%s passed with no power, which is no evidence: the "
                                 "threads did not overlap, or no twin showed the forbidden outcome",
                                 count, plural(count))
                 : NULL;
}

json_t *skip_reasons(const struct results *results, bool unjudged)
{
    json_t *skips = json_object();

    FOR_EACH_COLUMN(c, results)
        FOR_EACH_ROW(row, c)
            FOR_EACH_PART(p, row) {
                const char *reason = p->tally.example.message;
                if (p->tally.verdict == VERDICT_SKIP && reason &&
                    is_unjudged(&p->tally.example) == unjudged)
                    json_set_count(skips, reason, json_get_count(skips, reason) + p->tally.cases);
            }
    return skips;
}

const char *commonest_reason(json_t *reasons)
{
    const char *best = NULL;

    FOR_EACH_MEMBER(key, count, reasons)
        if (!best || (uint64_t)json_integer_value(count) > json_get_count(reasons, best))
            best = key;
    return best;
}

/* By some route, and with no case of it left unjudged by another. */
static bool launch_was_checked(const struct column *column, const char *test)
{
    bool judged = false, unfinished = false;

    FOR_EACH_ROUTE(route, ALL_ROUTES) {
        char *name AUTO_FREE = routed_name(test, route);
        const struct row *row = find_row(column, name);

        judged |= row && row->tally.verdict != VERDICT_SKIP;
        unfinished |= row && row_is_unfinished(row);
    }
    return judged && !unfinished;
}

char *checked_sentence(const struct column *column)
{
    const json_t *launches = json_object_get(column->record, "launches");
    const uint64_t made = json_get_count(launches, "made");
    size_t checked = 0;

    if (column->of_fuzz)
        return hunt_sentence(column);
    FOR_EACH_ELEMENT(i, test, json_object_get(launches, "tests"))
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
        char *text AUTO_FREE = reports[i].text(results);
        replace_file(directory, reports[i].name, text);
    }
}
