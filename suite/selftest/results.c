/* Reading results, and what is made from them, with no driver. The files under expected/formats
 * were written by earlier releases and must never be changed. */
#include "suite/report/results.h"
#include "suite/base/files.h"
#include "suite/plan/known.h"
#include "suite/report/reports.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

static char *parse(const char *text, struct results *results)
{
    char *copy = format_string("%s", *text ? text : "\n");
    FILE *file = fmemopen(copy, strlen(copy), "r");
    char *problem = results_parse(file, "f", false, NULL, results);

    fclose(file);
    free(copy);
    return problem;
}

START_TEST(format_1_opens_whole)
{
    char *directory = format_string("%s/expected/formats/1", source_directory());
    char *path = format_string("%s/known-failures.txt", directory);
    struct results results = results_read(directory, false, NULL);
    struct known_failures known = known_load(path, built_in_catalogue());
    const struct totals totals = totals_of(&results, NULL);
    const size_t *verdicts = totals.verdicts;

    ck_assert(results.complete && results.column_count == 1 && totals.problems == 0);
    ck_assert_msg(verdicts[VERDICT_PASS] == 10 && verdicts[VERDICT_FAIL] == 5 &&
                      verdicts[VERDICT_KNOWN] == 7 && verdicts[VERDICT_SKIP] == 6 &&
                      verdicts[VERDICT_NOTE] == 6,
                  "the counts differ");
    ck_assert(known.count == 1 && known.sections[0].count == 4 &&
              known.sections[0].entries[3].flaky);
    known_free(&known);
    results_free(&results);
    free(path);
    free(directory);
}
END_TEST

START_TEST(a_hunt_of_format_1_opens_whole)
{
    char *path = format_string("%s/expected/formats/1/hunt/findings.txt", source_directory());
    struct known_failures known = known_load(path, built_in_catalogue());

    ck_assert(known.count == 1 && known.sections[0].count == 1);
    ck_assert(known.sections[0].entries[0].needs.has[CONSTRUCT_COMPLEMENT]);
    known_free(&known);
    free(path);
}
END_TEST

START_TEST(a_file_as_people_save_it_reads_alike)
{
    static const char *const texts[] = {
        HEAD("1", "1") CASE("a", "3", "fail") END,
        "\xef\xbb\xbf" HEAD("1", "1") "\r\n\t" CASE(
            "a", "3", "FAIL") " \r\n{\"type\":\"later\"}\r\n{\"type\":\"end\",\"complete\":true}",
        HEAD("1", "1") CASE("a", "3", "Fail") "{\"type\":\"case\",\"te",
    };
    struct results results;

    ck_assert_ptr_null(parse(texts[_i], &results));
    ck_assert(results.columns[0].row_count == 1 &&
              results.columns[0].rows[0].tally.statuses[STATUS_FAIL] == 1);
    ck_assert(results.complete == (_i != 2) && results_status(&results) == EXIT_UNEXPECTED);
    results_free(&results);
}
END_TEST

START_TEST(a_mistake_names_its_line)
{
    static const char *const mistakes[][2] = {
        { "", "f:1: there is no run" },
        { CASE("a", "3", "pass"), "f:1: the first line" },
        { "{\"type\":\"run\",\"format\":2}\n", "f:1: this release reads" },
        { HEAD("1", "1") "\n{\"type\":\n" END, "f:3: not JSON" },
        { HEAD("1", "1") CASE("a", "3", "okay"), "f:2: \"status\"" },
        { HEAD("1", "1") CASE("a", "0", "pass"), "f:2: \"local\"" },
        { HEAD("1", "1") END HEAD("1", "1"), "f:3: a second run" },
    };

    for (size_t i = 0; i < COUNT(mistakes); i++) {
        struct results results;
        char *problem = parse(mistakes[i][0], &results);

        assert_has(problem, mistakes[i][1]);
        results_free(&results);
        free(problem);
    }
}
END_TEST

static void parse_and_report(const char *text)
{
    struct results results;
    char *problem = parse(text, &results);

    if (problem && !starts_with(problem, "f:"))
        ck_abort_msg("no line in: %s", problem);
    if (!problem) {
        free(junit_text(&results));
        free(html_text(&results));
        free(summary_text(&results));
    }
    free(problem);
    results_free(&results);
}

START_TEST(any_text_is_read_or_refused_by_line)
{
    try_mutations(
        "{\"type\":\"run\",\"format\":1,\"devices\":[{\"id\":\"0:0\",\"name\":\"N\",\"planned\":{"
        "\"a\":3}}]}\n"
        "{\"type\":\"test\",\"test\":\"a\",\"device\":\"0:0\",\"texts\":{\"t\":\"k\"},"
        "\"built\":[{\"text\":\"t\",\"kernels\":[\"k\"]}]}\n"
        "{\"type\":\"start\",\"test\":\"a\",\"device\":\"0:0\"}\n" CASE(
            "a", "3",
            "fail") "{\"type\":\"case\",\"test\":\"a\",\"device\":\"0:0\",\"local\":[],\"global\":["
                    "],\"offset\":[],\"size\":\"max\",\"seed\":\"1\",\"status\":\"note\",\"index\":"
                    "2,\"outcomes\":\"0,1=3\"}\n"
                    "{\"type\":\"notice\",\"message\":\"m\"}\n{\"type\":\"resume\"}\n" END,
        parse_and_report);
}
END_TEST

TEST_GROUP("results")
{
    tcase_add_test(group, format_1_opens_whole);
    tcase_add_test(group, a_hunt_of_format_1_opens_whole);
    tcase_add_loop_test(group, a_file_as_people_save_it_reads_alike, 0, 3);
    tcase_add_test(group, a_mistake_names_its_line);
    tcase_add_test(group, any_text_is_read_or_refused_by_line);
}
