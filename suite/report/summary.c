/* summary.md: short enough for a merge request, whatever the run's size. */
#include "suite/base/text.h"
#include "suite/report/accuracy_table.h"
#include "suite/report/reports.h"

#define DEVICES_SHOWN 32
#define PROBLEMS_SHOWN 10
#define GROUPS_SHOWN 15
#define TESTS_SHOWN 5
#define SWEEPS_SHOWN 40
#define LONGEST_DETAILS 2500

static void add_rest(struct text *md, size_t count, size_t shown, const char *what)
{
    if (count > shown)
        text_printf(md, "report.html has %zu more %s%s.\n\n", count - shown, what,
                    plural(count - shown));
}

static void add_devices(struct text *md, const struct results *results)
{
    text_add(md, "| driver | device | verdict | failed | known | passed | noted | skipped | not "
                 "fully judged |\n"
                 "| --- | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n");
    for (size_t c = 0; c < MIN(results->column_count, DEVICES_SHOWN); c++) {
        const struct column *column = &results->columns[c];
        const struct totals s = totals_of(results, column);
        const char *word, *bold = stands_well(&s, &word) ? "" : "**";

        text_add(md, "| ");
        markdown_add_words(md, column->driver);
        text_printf(md, " | %s ", column->device.id);
        markdown_add_words(md, column->device.name);
        text_printf(md, "%s%s | %s%s%s | %zu | %zu | %zu | %zu | %zu | %zu |\n",
                    *column->assumed ? "; assumed: " : "", column->assumed, bold, word, bold,
                    s.tests[VERDICT_FAIL], s.tests[VERDICT_KNOWN], s.tests[VERDICT_PASS],
                    s.tests[VERDICT_NOTE], s.tests[VERDICT_SKIP], s.unfinished);
    }
    text_add(md, "\n");
    add_rest(md, results->column_count, DEVICES_SHOWN, "device");
    text_add(md, "The numbers are of tests. Seed ");
    markdown_add_words(md, json_get_string(results->head, "seed"));
    text_add(md, ", profile ");
    markdown_add_words(md, json_get_string(results->head, "profile"));
    text_add(md, ".\n\n");
}

static void add_checked(struct text *md, const struct results *results)
{
    for (size_t c = 0; c < MIN(results->column_count, DEVICES_SHOWN); c++) {
        char *checked AUTO_FREE = checked_sentence(&results->columns[c]);

        if (checked)
            text_printf(md, "%s.\n\n", checked);
    }
}

static void add_unjudged(struct text *md, const struct results *results)
{
    json_t *reasons AUTO_DECREF = skip_reasons(results, true);
    const size_t count = json_object_size(reasons);

    text_add(md, count ? "### Not judged\n\n" : "");
    for (size_t i = 0; i < MIN(count, PROBLEMS_SHOWN); i++) {
        const char *reason = commonest_reason(reasons);
        const uint64_t cases = json_get_count(reasons, reason);

        text_printf(md, "- %" PRIu64 " case%s: ", cases, plural(cases));
        markdown_add_words(md, reason);
        text_add(md, "\n");
        json_object_del(reasons, reason);
    }
    text_add(md, count ? "\n" : "");
    add_rest(md, count, PROBLEMS_SHOWN, "reason");
}

static void add_problems(struct text *md, const struct results *results)
{
    size_t count = 0;

    FOR_EACH_NOTICE(n, results) {
        if (!n->problem || count++ >= PROBLEMS_SHOWN)
            continue;
        text_add(md, count == 1 ? "### Problems\n\n- " : "- ");
        markdown_add_words(md, n->message);
        text_add(md, "\n");
    }
    text_add(md, count ? "\n" : "");
    add_rest(md, count, PROBLEMS_SHOWN, "problem");
}

static void add_group(struct text *md, const struct failure_group *group, size_t number)
{
    struct string_list names AUTO_FREE = { 0 };

    text_printf(md, "### %zu. ", number);
    markdown_add_words(md, group->cause);
    text_add(md, "\n\n");
    markdown_add_words(md, group->extent);
    for (size_t i = 0; i < group->count && names.count <= TESTS_SHOWN; i++)
        list_add_once(&names, group->members[i].row->name);
    for (size_t i = 0; i < names.count; i++) {
        text_add(md, i ? ", " : ": ");
        markdown_add_words(md, i < TESTS_SHOWN ? names.strings[i] : "and others");
    }
    text_add(md, ".\n\n");
    /* The replay line comes last, and is never cut. */
    char *details AUTO_FREE = group_example(group, NULL),
                  *block AUTO_FREE = format_string(
                      "%s: %.*s%s\n  replay: %s", group->members->row->name, LONGEST_DETAILS,
                      details, strlen(details) > LONGEST_DETAILS ? "..." : "", group->replay);
    markdown_add_block(md, block);
}

/* All devices share one table, so that the passes of one never crowd out the failures of another.
 */
static void add_accuracy(struct text *md, const struct results *results)
{
    size_t count;
    struct measured *all AUTO_FREE = measured_failures_first(results, NULL, &count);

    if (!count)
        return;
    text_add(md, "### Accuracy\n\n| device");
    for (size_t cell = 0; cell < ACCURACY_COLUMNS; cell++)
        text_printf(md, " | %s", accuracy_headings[cell]);
    text_add(md, " |\n| --- | --- | --- | ---: | ---: | --- | ---: | --- |\n");
    for (size_t i = 0; i < MIN(count, SWEEPS_SHOWN); i++) {
        struct accuracy_line line AUTO(accuracy_line_free) = accuracy_line(all[i].row);

        text_printf(md, "| %s", all[i].column->device.id);
        for (size_t cell = 0; cell < ACCURACY_COLUMNS; cell++) {
            text_add(md, " | ");
            markdown_add_words(md, line.cells[cell]);
        }
        text_add(md, " |\n");
    }
    text_add(md, "\n");
    add_rest(md, count, SWEEPS_SHOWN, "row");
}

char *summary_text(const struct results *results)
{
    struct failure_groups groups AUTO(groups_free) = group_failures(results);
    char *headline AUTO_FREE = headline_of(results, &groups),
                   *power AUTO_FREE = power_sentence(results);
    struct text md = { 0 };

    text_printf(&md, "## clcheck: %s\n\n", headline);
    add_devices(&md, results);
    add_checked(&md, results);
    if (power)
        text_printf(&md, "%s.\n\n", power);
    add_problems(&md, results);
    add_unjudged(&md, results);
    for (size_t i = 0; i < MIN(groups.count, GROUPS_SHOWN); i++)
        add_group(&md, &groups.all[i], i + 1);
    add_rest(&md, groups.count, GROUPS_SHOWN, "group");
    add_accuracy(&md, results);
    return text_take(&md);
}
