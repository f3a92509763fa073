#include "suite/report/reports.h"

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_printf(xml, " %s=\"", name);
    text_add_markup(xml, value, true);
    text_add(xml, "\"");
}

static void add_element(struct text *xml, const char *element, const char *type,
                        const char *message, const char *body)
{
    text_printf(xml, "\n      <%s", element);
    if (type)
        add_attribute(xml, "type", type);
    if (message)
        add_attribute(xml, "message", message);
    text_add(xml, ">");
    text_add_markup(xml, body, false);
    text_printf(xml, "</%s>\n    ", element);
}

struct suite {
    struct text cases;
    size_t tests, failures, errors, skipped;
    double ms;
};

static void begin_case(struct suite *s, const char *class, const char *name, double ms)
{
    text_add(&s->cases, "    <testcase");
    add_attribute(&s->cases, "classname", class);
    add_attribute(&s->cases, "name", name);
    text_printf(&s->cases, " time=\"%.3f\">", ms / 1000);
    s->tests++;
    s->ms += ms;
}

/* NULL if each of its cases that has a result was judged. */
static const struct result *row_first_unjudged(const struct row *row)
{
    FOR_EACH_PART(part, row)
        if (is_unjudged(&part->tally.example))
            return &part->tally.example;
    return NULL;
}

/* A known failure is shown as skipped: JUnit has no other way to be neither red nor green. */
static void add_row(struct suite *s, const struct results *results, const struct column *column,
                    const struct row *row)
{
    const struct tally *tally = &row->tally;
    const struct result *example = &tally->example;
    const char *label = column->device.label;
    char *class = format_string("%s%s%s.%.*s", label ? label : "", label ? "." : "",
                                column->device.id, (int)strcspn(row->test, "/"), row->test);
    char *details = tally_describe(tally, spec_of(results, row->test));
    char *first = first_line_of(example->message),
         *line =
             format_string("%s%s", tally->verdict == VERDICT_KNOWN ? "known failure: " : "", first);

    begin_case(s, class, row->name, tally->ms);
    if (tally->verdict == VERDICT_FAIL) {
        bool wrong_answer = example->status == STATUS_FAIL;
        add_element(&s->cases, wrong_answer ? "failure" : "error", status_names[example->status],
                    line, details);
        ++*(wrong_answer ? &s->failures : &s->errors);
    } else if (row_is_unfinished(row)) {
        const struct result *unjudged = row_first_unjudged(row);
        add_element(&s->cases, "error", "incomplete",
                    unjudged ? "not judged" : "not all of its cases ran",
                    unjudged && unjudged->message ? unjudged->message : "");
        s->errors++;
    } else if (tally->verdict == VERDICT_KNOWN || tally->verdict == VERDICT_SKIP) {
        add_element(&s->cases, "skipped", NULL, line, details);
        s->skipped++;
    } else if (strchr(details, '\n')) {
        add_element(&s->cases, "system-out", NULL, NULL, details);
    }
    text_add(&s->cases, "</testcase>\n");
    free(line);
    free(first);
    free(details);
    free(class);
}

static void add_problem(struct suite *s, const char *message)
{
    char *name = format_string("problem %zu", s->tests + 1);

    begin_case(s, "run", name, 0);
    add_element(&s->cases, "error", "problem", message, "");
    text_add(&s->cases, "</testcase>\n");
    s->errors++;
    free(name);
}

static void add_suite(struct text *xml, const char *name, struct suite *s)
{
    text_add(xml, "  <testsuite");
    add_attribute(xml, "name", name);
    text_printf(xml,
                " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n%s "
                " </testsuite>\n",
                s->tests, s->failures, s->errors, s->skipped, s->ms / 1000, text_string(&s->cases));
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
