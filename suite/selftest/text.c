/* Text that is cleaned for JSON, quoted for a shell, or cut out of a kernel's source. */
#include "suite/base/random.h"
#include "suite/case/source.h"
#include "suite/selftest/selftest.h"

static void random_bytes(struct random *random, char *bytes, size_t size)
{
    static const char awkward[] = "'\"\\$` \n\t*#;\xc3\xa9\xed\xa0\x80\xef\xbf\xbf";
    size_t length = (size_t)random_upto(random, size - 1);

    for (size_t i = 0; i < length; i++)
        bytes[i] =
            (char)(random_one_in(random, 2) ? awkward[random_upto(random, sizeof awkward - 2)]
                                            : (char)(1 + random_upto(random, 254)));
    bytes[length] = '\0';
}

START_TEST(cleaned_text_is_valid_json_and_stays_as_it_is)
{
    struct random random = { 1 };
    char bytes[24];

    for (int i = 0; i < (runs_slow_tests() ? 5000 : 500); i++) {
        random_bytes(&random, bytes, sizeof bytes);
        char *once = clean_line(bytes), *twice = clean_line(once);
        json_t *string = json_string(once);
        if (!string || strchr(once, '\n') || strcmp(once, twice) != 0)
            ck_abort_msg("round %d gave: %s", i, once);
        json_decref(string);
        free(once);
        free(twice);
    }
    char *kept = clean_line("caf\xc3\xa9 \xff\x1b");
    ck_assert_str_eq(kept, "caf\xc3\xa9 \\xff\\x1b");
    free(kept);
}
END_TEST

START_TEST(a_quoted_word_comes_back_from_the_shell)
{
    struct random random = { 2 };
    struct text line = { 0 }, want = { 0 };
    char bytes[16];

    text_add(&line, "printf '<%s>'");
    for (int i = 0; i < (runs_slow_tests() ? 200 : 50); i++) {
        random_bytes(&random, bytes, sizeof bytes);
        text_add(&line, " ");
        text_add_shell_word(&line, bytes);
        text_printf(&want, "<%s>", bytes);
    }
    ck_assert_ptr_null(strchr(line.data, '\n'));
    ck_assert_int_eq(run_into_scratch("words", (const char *[]){ "bash", "-c", line.data, NULL }),
                     0);
    ck_assert(same_string(scratch_text("words"), want.data));
    text_free(&line);
    text_free(&want);
}
END_TEST

START_TEST(a_kernel_alone_keeps_what_it_uses)
{
    static const char source[] =
        "#define USED 1\n#define UNUSED \\\n 2\ntypedef struct { int a; } pair;\n"
        "int helper(void) { return USED; /* } other() */ }\n"
        "constant int idle[] = { 1, 2 };\nconstant struct s { int a; } tagged = { 1 };\n"
        "kernel void other(void);\n"
        "/* About other. */\nkernel void other(void) { int x = UNUSED; }\n"
        "__attribute__((a(1))) kernel void mine(void) { helper(); }\n";
    char *part = source_only(source, (const char *[]){ "mine" }, 1);

    ck_assert_str_eq(part, "#define USED 1\ntypedef struct { int a; } pair;\n"
                           "int helper(void) { return USED; /* } other() */ }\n"
                           "constant struct s { int a; } tagged = { 1 };\n"
                           "__attribute__((a(1))) kernel void mine(void) { helper(); }\n");
    free(part);
}
END_TEST

START_TEST(versions_are_in_the_order_of_their_numbers)
{
    static const char *const names[] = { "clang",      "clang-9",     "clang-15",
                                         "clang-15.2", "clang-15.10", "clangd" };

    for (size_t a = 0; a < COUNT(names); a++)
        for (size_t b = 0; b < COUNT(names); b++)
            ck_assert((compare_versions(names[a], names[b]) < 0) == (a < b));
}
END_TEST

TEST_GROUP("text")
{
    tcase_add_test(group, versions_are_in_the_order_of_their_numbers);
    tcase_add_test(group, cleaned_text_is_valid_json_and_stays_as_it_is);
    tcase_add_test(group, a_quoted_word_comes_back_from_the_shell);
    tcase_add_test(group, a_kernel_alone_keeps_what_it_uses);
}
