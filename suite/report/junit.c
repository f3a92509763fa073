#include "suite/report/reports.h"

struct suite {
    struct text cases;
    size_t tests, failures, errors, skipped;
    double ms;
};

/* `element` tells what became of the case, and is NULL for a plain pass. Its `type` and `message`
 * may be NULL too. */
static void end_case(struct suite *s, const char *element, const char *type, const char *message,
                     const char *body)
{
    if (element) {
        add_markup(&s->cases, "\n      <%s", element);
        if (type)
            add_markup(&s->cases, " type=\"%s\"", type);
        if (message)
            add_markup(&s->cases, " message=\"%s\"", message);
        add_markup(&s->cases, ">%s</%s>\n    ", body, element);
    }
    text_add(&s->cases, "</testcase>\n");
    s->tests++;
    s->failures += same_string(element, "failure");
    s->errors += same_string(element, "error");
    s->skipped += same_string(element, "skipped");
}

static void end_unfinished(struct suite *s, const struct row *row)
{
    FOR_EACH_PART(part, row) {
        if (is_unjudged(&part->tally.example)) {
            end_case(s, "error", "incomplete", "not judged", part->tally.example.message);
            return;
        }
    }
    end_case(s, "error", "incomplete", "not all of its cases ran", NULL);
}

/* A known failure is shown as skipped: JUnit has no other way to be neither red nor green. */
static void add_row(struct suite *s, const struct results *results, const struct column *column,
                    const struct row *row)
{
    const struct tally *tally = &row->tally;
    const enum status status = tally->example.status;
    const char *label = column->device.label,
               *message = tally->example.message ? tally->example.message : "";
    char *family AUTO_FREE = format_string("%.*s", (int)strcspn(row->test, "/"), row->test);
    char *details AUTO_FREE = tally_describe(tally, spec_of(results, row->test));
    char *line AUTO_FREE =
        format_string("%s%.*s", tally->verdict == VERDICT_KNOWN ? "known failure: " : "",
                      (int)strcspn(message, "\n"), message);

    add_markup(&s->cases, "    <testcase classname=\"%s%s%s.%s\" name=\"%s\" time=\"%.3f\">", label,
               label ? "." : "", column->device.id, family, row->name, tally->ms / 1000);
    s->ms += tally->ms;
    if (tally->verdict == VERDICT_FAIL)
        end_case(s, status == STATUS_FAIL ? "failure" : "error", status_names[status], line,
                 details);
    else if (row_is_unfinished(row))
        end_unfinished(s, row);
    else if (tally->verdict == VERDICT_KNOWN || tally->verdict == VERDICT_SKIP)
        end_case(s, "skipped", NULL, line, details);
    else
        end_case(s, strchr(details, '\n') ? "system-out" : NULL, NULL, NULL, details);
}

static void add_problem(struct suite *s, const char *message)
{
    add_markup(&s->cases, "    <testcase classname=\"run\" name=\"problem %zu\" time=\"0.000\">",
               s->tests + 1);
    end_case(s, "error", "problem", message, NULL);
}

static void add_suite(struct text *xml, const char *name, struct suite *s)
{
    add_markup(xml, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", name,
               s->tests, s->failures, s->errors);
    text_printf(xml, " skipped=\"%zu\" time=\"%.3f\">\n%s  </testsuite>\n", s->skipped,
                s->ms / 1000, text_string(&s->cases));
    text_free(&s->cases);
}

char *junit_text(const struct results *results)
{
    struct text xml = { 0 };
    struct suite run = { 0 };

    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clcheck\">\n");
    FOR_EACH_COLUMN(c, results) {
        struct suite s = { 0 };

        FOR_EACH_ROW(row, c)
            add_row(&s, results, c, row);
        add_suite(&xml, c->label, &s);
    }
    FOR_EACH_NOTICE(n, results)
        if (n->problem)
            add_problem(&run, n->message);
    if (!results->complete || results_status(results) == EXIT_USAGE)
        add_problem(&run, results->complete ? "nothing ran" : "the run is incomplete");
    if (run.tests)
        add_suite(&xml, "the run", &run);
    text_add(&xml, "</testsuites>\n");
    return text_take(&xml);
}
