/* The scanner of C and the inliner of includes, on texts that are drawn from a seed. */
#include "suite/base/scanner.h"
#include "suite/base/includes.h"
#include "suite/base/random.h"
#include "suite/selftest/selftest.h"

#define ONE_OF(random, array) ((array)[random_upto(random, COUNT(array) - 1)])

/* Each is one token, and many hold what would begin another. None ends a line. */
static const char *const tokens[] = {
    "x",      "needles",    "0x1f",     "{",    ";",     "\"needle\"",
    "\"/*\"", "\"\\\"//\"", "\"\\\\\"", "'\"'", "'\\''", "\"a\\\nneedle\"",
};
static const char *const blanks[] = {
    " ", "\t", "/**/", "/* needle \" */", "/*/ ' */", "/*\n#include \"a\"\n*/",
};
static const char *const line_ends[] = { "\n", "// needle /* \"\n", "// \\\n#include \"a\"\n" };

START_TEST(tokens_come_back_as_they_were_written)
{
    struct random random = { 1 };

    for (int round = 0; round < 500; round++) {
        struct text text = { 0 };
        size_t starts[12], ends[COUNT(starts)];

        for (size_t i = 0; i < COUNT(starts); i++) {
            starts[i] = text.length;
            text_add(&text, ONE_OF(&random, tokens));
            ends[i] = text.length;
            text_add(&text, random_one_in(&random, 4) ? ONE_OF(&random, line_ends)
                                                      : ONE_OF(&random, blanks));
        }
        text_add(&text, "needle");
        const char *at = text.data;
        bool same = true;
        for (size_t i = 0; i < COUNT(starts); i++, at = next_token(at))
            same &= at == text.data + starts[i] && end_of_token(at) == text.data + ends[i];
        ck_assert_msg(same && source_find_name(text.data, "needle") == at, "%s", text.data);
        text_free(&text);
    }
}
END_TEST

START_TEST(scanning_any_text_goes_forward_and_stops_at_its_end)
{
    struct random random = { 2 };
    bool bounded = true;

    for (int round = 0; round < 20000; round++) {
        char text[16] = "";
        const size_t length = (size_t)random_upto(&random, 7);

        for (size_t i = 0; i < length; i++)
            text[i] = "/*\"'\\\n a"[random_upto(&random, 7)];
        bounded &= (end_of_token(text) > text) == (length > 0) &&
                   next_token(text) <= text + length && end_of_line(text) <= text + length;
    }
    ck_assert(bounded);
}
END_TEST

static struct included find_a(void *data, const char *from, const char *name)
{
    (void)data, (void)from;
    return same_string(name, "a") ? (struct included){ copy_string("a"), copy_string("A\r\nB") }
                                  : (struct included){ 0 };
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;

    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

START_TEST(only_real_includes_are_inlined_and_lines_keep_their_numbers)
{
    struct random random = { 3 };

    for (int round = 0; round < 500; round++) {
        struct text given = { 0 }, wanted = { 0 };
        char *problem;

        text_add(&wanted, "#line 1 \"top\"\n");
        for (int line = 0; line < 6; line++) {
            const size_t start = given.length;
            const bool includes = random_one_in(&random, 3);

            text_add(&given, includes ? " # include <a>" : ONE_OF(&random, tokens));
            text_add(&given, ONE_OF(&random, blanks));
            text_add(&given, ONE_OF(&random, line_ends));
            if (includes)
                text_printf(&wanted, "#line 1 \"a\"\nA\nB\n#line %zu \"top\"\n",
                            count_lines(given.data) + 1);
            else
                text_add(&wanted, given.data + start);
        }
        char *got = inline_includes("top", given.data, NULL, find_a, NULL, &problem);
        ck_assert_str_eq(got, wanted.data);
        free(got);
        text_free(&given);
        text_free(&wanted);
    }
}
END_TEST

static struct included find_any(void *names, const char *from, const char *name)
{
    (void)from;
    text_printf(names, "%s;", name);
    return (struct included){ copy_string(name), format_string("int in_%c;\n", *name) };
}

START_TEST(a_macro_may_name_an_included_file)
{
    static const struct {
        const char *options, *source, *names;
    } rows[] = {
        { "-D F=\"a.h\"", "#include F\n", "a.h;" },
        { "-DS(x)=#x -D Q(x)=S(x) -D DIR=d/e", "#include Q(DIR/a.h) // a comment\n", "d/e/a.h;" },
        { NULL, "#define J(a, b) a ## b\n#define AB <a.h>\n#include J(A, \tB)\n", "a.h;" },
        { NULL, "#define S(n, ...) #__VA_ARGS__\n#include S(1, a,b.h)\n", "a,b.h;" },
        { NULL, "#define F /* one */ \\\n\"a.h\"\n#define G F\n#include G\n", "a.h;" },
        { NULL, "#define F G\n#define G F\n#include F\n#include H(\n", "" },
        { NULL, "#if X\n#define F \"a\"\n#else\n#define F \"b\"\n#endif\n#include F\n",
          "a;b;a;b;" },
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        struct text names = { 0 };
        char *problem, *got = inline_includes("top", rows[i].source, rows[i].options, find_any,
                                              &names, &problem);

        ck_assert_str_eq(text_string(&names), rows[i].names);
        ck_assert_int_eq(strstr(got, "int in_") != NULL, *rows[i].names != '\0');
        free(got);
        text_free(&names);
    }
}
END_TEST

TEST_GROUP("scanner")
{
    tcase_add_test(group, a_macro_may_name_an_included_file);
    tcase_add_test(group, tokens_come_back_as_they_were_written);
    tcase_add_test(group, scanning_any_text_goes_forward_and_stops_at_its_end);
    tcase_add_test(group, only_real_includes_are_inlined_and_lines_keep_their_numbers);
}
