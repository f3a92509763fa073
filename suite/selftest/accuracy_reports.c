/* What the reports and `diff` make of sweeps, on made-up results. */
#include "suite/report/diff.h"
#include "suite/selftest/selftest.h"

#define SWEEP(name, status, keys)                                                                  \
    "{\"type\":\"case\",\"test\":\"accuracy/" name "\",\"device\":\"0:0\",\"local\":[1],"          \
    "\"global\":[1],\"offset\":[0],\"seed\":\"1\",\"status\":\"" status                            \
    "\",\"message\":\"m\"," keys "}\n"
#define OF_ALL(ulps) "\"ulps\":" #ulps ",\"bound\":4,\"worst\":\"0x1p+3\",\"tried\":8,\"inputs\":8"
#define OF_HALF(ulps) "\"ulps\":" #ulps ",\"bound\":4,\"tried\":4,\"inputs\":8"
#define SEARCHED(ulps) "\"ulps\":" #ulps ",\"bound\":4,\"tried\":100"
#define VARYING(ulps, bound) "\"ulps\":" #ulps ",\"bound\":" #bound ",\"bound_varies\":true"

static char *stored(const char *name, const char *cases)
{
    char *text AUTO_FREE = format_string("%s%s%s", HEAD("1", "1"), cases, END);

    scratch_file(name, text);
    return copy_string(scratch_path(name));
}

static struct results results_of(const char *cases)
{
    char *path AUTO_FREE = stored("results", cases);

    return results_read(path, false, NULL);
}

static char *report_of(char *(*report)(const struct results *results), const char *cases)
{
    struct results results AUTO(results_free) = results_of(cases);

    return report(&results);
}

static char *first_description(const struct results *results)
{
    return tally_describe(&results->columns->rows->tally, NULL);
}

/* It also requires that the exit status is 0. */
static char *diff_of(char *(*format)(const struct diff *diff), const char *old, const char *new)
{
    char *old_path AUTO_FREE = stored("old", old), *new_path AUTO_FREE = stored("new", new);
    struct diff diff AUTO(diff_free) = diff_runs(old_path, new_path);

    ck_assert_int_eq(diff.status, EXIT_EXPECTED);
    return format(&diff);
}

START_TEST(a_description_gives_the_worst_error)
{
    static const char *const rows[][2] = {
        { SWEEP("sin/f32", "pass", OF_ALL(1.9312))
              SWEEP("sin/f32", "pass", OF_ALL(1) ",\"index\":1"),
          "2 cases; worst 1.931 ulps" },
        { SWEEP("native_sin/f32", "note", "\"ulps\":1e30"),
          "1 of 1 cases, at local 1; worst inf ulps\n  m" },
        { CASE("a", "3", "pass"), "1 case" },
    };
    char *description AUTO_FREE = report_of(first_description, rows[_i][0]);

    ck_assert_str_eq(description, rows[_i][1]);
}
END_TEST

START_TEST(the_page_has_the_table_and_the_numbers_of_its_plots)
{
    char *html AUTO_FREE =
        report_of(html_text, SWEEP("cos/f32", "pass", OF_ALL(1) ",\"shares\":[0,null,0.25]") SWEEP(
                                 "tan/f32", "fail",
                                 "\"ulps\":1e30,\"shares\":[1e30],\"tried\":999,\"inputs\":1000"));

    assert_has(html, "<th scope=\"row\">cos</th><td>f32</td><td>1.000</td><td>4</td>"
                     "<td class=\"pass\">pass</td><td>all</td><td>0x1p+3</td>");
    assert_has(html, "<td>99%</td>");
    assert_has(html, "<tbody>\n<tr data-test=\"accuracy/tan/f32\">");
    assert_has(html, "\"shares\":\"0,,0.25,,");
    assert_has(html, "\"shares\":\"Infinity,,");
}
END_TEST

START_TEST(a_run_without_sweeps_has_no_table)
{
    char *html AUTO_FREE = report_of(html_text, CASE("a", "3", "pass")),
               *md AUTO_FREE = report_of(summary_text, CASE("a", "3", "pass"));

    assert_lacks(html, "<h2>Accuracy");
    assert_lacks(md, "Accuracy");
}
END_TEST

START_TEST(markdown_stays_short_and_has_the_worst_first)
{
    struct text old AUTO(text_free) = { 0 }, new AUTO(text_free) = { 0 };

    for (int i = 0; i < 400; i++) {
        text_printf(&old, SWEEP("f%d/f32", "pass", OF_ALL(1)), i);
        text_printf(&new, SWEEP("f%d/f32", "pass", OF_ALL(2)), i);
    }
    char *diff AUTO_FREE = diff_of(diff_markdown, old.data, new.data);
    text_add(&new, SWEEP("tan/f32", "fail", OF_ALL(9)));
    char *md AUTO_FREE = report_of(summary_text, new.data);

    assert_has(md, "--- |\n| 0:0 | tan | f32 | 9.000 | 4 | FAIL | all | 0x1p+3 |\n| 0:0 | f0 |");
    assert_has(md, "report.html has 361 more rows.");
    assert_has(diff, "lists 360 more.");
    ck_assert(strlen(md) < 4000 && strlen(diff) < 4000);
}
END_TEST

START_TEST(diff_lists_moves_with_the_worse_ones_first)
{
    static const char old[] =
        SWEEP("cos/f32", "pass", OF_ALL(2)) SWEEP("exp/f32", "pass", OF_ALL(1))
            SWEEP("log/f32", "pass", OF_ALL(1)) SWEEP("sin/f16", "pass", OF_ALL(1));
    static const char new[] =
        SWEEP("cos/f32", "pass", OF_ALL(0)) SWEEP("exp/f32", "pass", OF_ALL(1.5))
            SWEEP("log/f32", "pass", OF_ALL(1.0001)) SWEEP("sin/f16", "pass", OF_ALL(3));
    char *text AUTO_FREE = diff_of(diff_text, old, new),
               *md AUTO_FREE = diff_of(diff_markdown, old, new);

    assert_has(text, "\nerror up sin f16: 1.000 -> 3.000 ulps at 0x1p+3\n"
                     "error up exp f32: 1.000 -> 1.500 ulps at 0x1p+3\n"
                     "error down cos f32: 2.000 -> 0.000 ulps\n0 regressed");
    assert_has(text, "; 2 worst errors up, 1 down\n");
    assert_has(md, "--- |\n| up | sin | f16 | 1.000 -\\> 3.000 ulps | 0x1p+3 |  |\n| up | exp |");
    assert_has(md, "No verdict got worse");
    assert_lacks(md, "No change");
}
END_TEST

START_TEST(diff_says_what_a_move_rests_on)
{
    static const char *const rows[][3] = {
        { SWEEP("f/f32", "pass", OF_HALF(1)), SWEEP("f/f32", "pass", OF_ALL(2)),
          "0x1p+3; may come from sampling (tried 50% -> all)\n" },
        { SWEEP("f/f32", "pass", OF_ALL(2)), SWEEP("f/f32", "pass", OF_HALF(1)),
          "ulps; may come from sampling (tried all -> 50%)\n" },
        { SWEEP("f/f32", "pass", SEARCHED(1)), SWEEP("f/f32", "pass", SEARCHED(2)),
          "ulps; may come from sampling (tried 100 -> 100)\n" },
        { SWEEP("f/f32", "pass", VARYING(8, 80)), SWEEP("f/f32", "pass", VARYING(2, 4)),
          "error up f f32: 8.000 -> 2.000 ulps (0.100 -> 0.500 of the bound)" },
    };
    char *text AUTO_FREE = diff_of(diff_text, rows[_i][0], rows[_i][1]);

    assert_has(text, rows[_i][2]);
}
END_TEST

START_TEST(a_shorter_or_longer_search_is_no_change)
{
    static const char *const rows[][2] = {
        { SWEEP("f/f32", "pass", OF_HALF(1)) CASE("accuracy/f/f32", "2", "pass"),
          SWEEP("f/f32", "pass", OF_HALF(1)) },
        { SWEEP("f/f32", "fail", OF_HALF(9)) CASE("accuracy/f/f32", "2", "pass"),
          SWEEP("f/f32", "fail", OF_HALF(9)) CASE("accuracy/f/f32", "2", "fail") },
    };
    char *md AUTO_FREE = diff_of(diff_markdown, rows[_i][0], rows[_i][1]);

    assert_has(md, "No change.");
}
END_TEST

START_TEST(hostile_text_stays_text)
{
    static const char cases[] = SWEEP(
        "\\\"><i>/f32", "pass", "\"ulps\":2,\"worst\":\"</script><img src=x>|[a](b)\\n# \\u001b\"");
    char *html AUTO_FREE = report_of(html_text, cases),
               *md AUTO_FREE = report_of(summary_text, cases),
               *diff AUTO_FREE =
                   diff_of(diff_markdown, SWEEP("\\\"><i>/f32", "pass", OF_ALL(1)), cases);
    const char *const markdowns[] = { md, diff };

    assert_has(html, "<td>&#60;/script&#62;&#60;img src=x&#62;");
    assert_lacks(html, "<img");
    assert_lacks(html, "<i>");
    for (size_t i = 0; i < COUNT(markdowns); i++) {
        assert_has(markdowns[i], "| \\</script\\>\\<img src=x\\>\\|\\[a\\](b)\\\\x0a\\# \\\\x1b |");
        assert_lacks(markdowns[i], "<i>");
    }
}
END_TEST

START_TEST(malformed_keys_do_no_harm)
{
    static const struct {
        const char *cases;
        bool is_measured;
    } rows[] = {
        { SWEEP("f/f32", "pass", "\"worst\":\"0x1p+0\",\"shares\":[1]"), false },
        { SWEEP("f/f32", "pass", "\"ulps\":\"2\",\"bound\":4"), false },
        { SWEEP("f/f32", "pass", "\"ulps\":2"), true },
        { SWEEP("f/f32", "pass", "\"ulps\":-2,\"bound\":0,\"worst\":7,\"shares\":{},\"tried\":-1"),
          true },
        { SWEEP("f/f32", "pass",
                "\"ulps\":2,\"bound\":\"x\",\"bound_varies\":true,\"inputs\":[],\"shares\":[\"<\",-"
                "3,[]]"),
          true },
    };
    const char *cases = rows[_i].cases, *good = SWEEP("f/f32", "pass", OF_ALL(1));
    char *html AUTO_FREE = report_of(html_text, cases),
               *md AUTO_FREE = report_of(summary_text, cases),
               *to AUTO_FREE = diff_of(diff_text, good, cases),
               *from AUTO_FREE = diff_of(diff_markdown, cases, good);
    const char *const shown[] = { strstr(html, "<td>2.000</td><td>none</td>"),
                                  strstr(html, "\"shares\":\",,,,"), strstr(md, "| 2.000 | none |"),
                                  strstr(to, "error up"), strstr(from, "| down |") };

    for (size_t i = 0; i < COUNT(shown); i++)
        ck_assert_msg((shown[i] != NULL) == rows[_i].is_measured, "output %zu is wrong", i);
    ck_assert(rows[_i].is_measured || (!strstr(to, "error down") && !strstr(from, "| up |")));
}
END_TEST

TEST_GROUP("accuracy_reports")
{
    tcase_add_loop_test(group, a_description_gives_the_worst_error, 0, 3);
    tcase_add_test(group, the_page_has_the_table_and_the_numbers_of_its_plots);
    tcase_add_test(group, a_run_without_sweeps_has_no_table);
    tcase_add_test(group, markdown_stays_short_and_has_the_worst_first);
    tcase_add_test(group, diff_lists_moves_with_the_worse_ones_first);
    tcase_add_loop_test(group, diff_says_what_a_move_rests_on, 0, 4);
    tcase_add_loop_test(group, a_shorter_or_longer_search_is_no_change, 0, 2);
    tcase_add_test(group, hostile_text_stays_text);
    tcase_add_loop_test(group, malformed_keys_do_no_harm, 0, 5);
}
