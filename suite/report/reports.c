#include "suite/report/reports.h"

#include "suite/core/files.h"
#include "suite/tests/catalogue.h"

const char *spec_of(const char *test)
{
    const struct test *found = catalogue_find(test);
    return found ? found->spec : NULL;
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
