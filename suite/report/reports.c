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

char *source_of(const struct results *results, const char *test)
{
    const char *source = json_get_string(json_object_get(results->tests, test), "source");
    const struct test *built_in = source ? NULL : catalogue_find(built_in_catalogue(), test);

    return built_in ? built_in->provider->show(built_in) : copy_string(source);
}

static void write_owned(const char *directory, const char *name, char *text)
{
    write_file(directory, name, text, strlen(text));
    free(text);
}

void write_reports(const char *directory, const struct results *results)
{
    write_owned(directory, "junit.xml", junit_text(results));
    write_owned(directory, "report.html", html_text(results));
}

void write_reports_from_file(const char *directory)
{
    struct results results = results_read(directory, false, NULL);

    write_reports(directory, &results);
    results_free(&results);
}
