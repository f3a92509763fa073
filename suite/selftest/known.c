/* Files of known failures: how they are read, and what an entry covers. */
#include "suite/plan/known.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

static bool covers(const char *text, const char *driver, enum status status, size_t local)
{
    char platform[] = "Acme CL", name[] = "Anvil", test[] = "decode/legacy";
    struct device device = { .platform = platform, .name = name, .driver = copy_string(driver) };
    struct result result = { .test = test, .status = status, .shape = shape_1d(local, local) };
    struct known_failures known = { .catalogue = built_in_catalogue() };
    char *problem = known_parse("file", text, &known);

    ck_assert_msg(!problem, "%s", problem);
    struct known_list list = known_select(&known, &device, OF_TESTS);
    bool found = false;
    for (size_t i = 0; i < list.count; i++)
        found |= known_covers(list.entries[i], &result);
    free(list.entries);
    free(device.driver);
    known_free(&known);
    return found;
}

START_TEST(an_entry_covers_only_its_statuses_and_sizes)
{
    static const char *const spellings[] = {
        "platform: Acme CL\ndecode/legacy fail,crash 3,5-7 local=3,global=6,seed=1 why\n",
        ("\xef\xbb\xbf# mine\r\n\r\nPlatform : acme cl "
         "\r\n\r\n\tdecode/legacy\tFAIL,Crash\t3,5-7\tLocal=3\twhy"),
        "format: 1\rplatform:Acme CL\rdecode  crash,fail  5-7,3  local=3,test=decode/legacy  why\r",
    };
    const char *text = spellings[_i];

    ck_assert(covers(text, "1", STATUS_FAIL, 3) && covers(text, "1", STATUS_CRASH, 7));
    ck_assert(!covers(text, "1", STATUS_FAIL, 4) && !covers(text, "1", STATUS_FAIL, 8));
    ck_assert(!covers(text, "1", STATUS_ERROR, 3) && !covers(text, "1", STATUS_TIMEOUT, 3));
}
END_TEST

START_TEST(an_entry_covers_only_its_routes)
{
    ck_assert(!covers("platform: Acme CL\ndecode/legacy@spirv,link fail all local=1 why", "1",
                      STATUS_FAIL, 1));
    ck_assert(covers("platform: Acme CL\ndecode/legacy@Link,SOURCE fail all local=1 why", "1",
                     STATUS_FAIL, 1));
    ck_assert(
        covers("platform: Acme CL\ndecode/legacy@all fail all local=1 why", "1", STATUS_FAIL, 1));
}
END_TEST

START_TEST(the_closest_section_applies)
{
    static const char text[] =
        "platform: Acme CL\ndriver: 1.*\ndecode/legacy fail all local=1 why\n"
        "platform: Acme CL\ndriver: 2.*\ndecode/legacy crash all local=1 why\n"
        "platform: Other\ndecode/legacy any all local=1 why\n";

    ck_assert(covers(text, "1.5", STATUS_FAIL, 1) && !covers(text, "1.5", STATUS_CRASH, 1));
    ck_assert(covers(text, "3.0", STATUS_FAIL, 1) && !covers(text, "3.0", STATUS_ERROR, 1));
}
END_TEST

START_TEST(a_mistake_names_its_line)
{
    static const char *const lines[] = {
        "decode/legacy fail all local=3",
        "decode/legacy pass all local=3 why",
        "decode/legacy fail 0 local=3 why",
        "decode/legacy fail all 3 why",
        "decode/legacy fail all seed=3 why",
        "decode fail all local=3 why",
        "scan fail all local=3,test=decode/legacy why",
        "decode/legacy fail all local=3,global=3x3 why",
        "decode/legacy@ptx fail all local=3 why",
        "decode/legacy@ fail all local=3 why",
        "fuzz/fail-1 fail 3 needs=loop why",
        "fuzz/fail-1 fail all needs=colour why",
        "fuzz/fail-1 fail all needs=loop no witness follows",
        "says: no finding goes before",
        "| kernel void k(void) {}",
        "format: 2",
        "colour: red",
    };

    for (size_t i = 0; i < COUNT(lines); i++) {
        struct known_failures known = { .catalogue = built_in_catalogue() };
        char *text = format_string("platform: A\r\n\r\n%s\r\n", lines[i]);
        char *problem = known_parse("file", text, &known);

        ck_assert_msg(problem && starts_with(problem, "file:3: "), "accepted: %s", lines[i]);
        known_free(&known);
        free(problem);
        free(text);
    }
}
END_TEST

static void parse_anything(const char *text)
{
    struct known_failures known = { .catalogue = built_in_catalogue() };
    char *problem = known_parse("file", text, &known);

    if (problem && !starts_with(problem, "file:"))
        ck_abort_msg("no line in: %s", problem);
    free(problem);
    known_free(&known);
}

START_TEST(any_text_is_read_or_refused_by_line)
{
    try_mutations(
        "format: 1\nplatform: A\ndriver: 1.*\n# why\ndecode/legacy fail,crash "
        "3,5-7,4x3,max local=3x2,global=6x2,offset=1x0,seed=1 why\n"
        "decode flaky all local=max,test=decode/legacy why not\n"
        "fuzz/fail-1@link fail,any all needs=loop+barrier why\nsays: this\n| /*!\n| [test]\n| "
        "kernel_name: k\n| global_size: 1 0 0\n| arg_out: 0 buffer int[1] 1\n| !*/\n|\n",
        parse_anything);
}
END_TEST

START_TEST(built_in_entries_name_real_tests)
{
    struct known_failures known = known_load(NULL, built_in_catalogue());

    for (size_t s = 0; s < known.count; s++) {
        ck_assert_uint_gt(known.sections[s].driver_count, 0);
        for (size_t i = 0; i < known.sections[s].driver_count; i++)
            ck_assert_msg(!strpbrk(known.sections[s].drivers[i], "*?["), "%s was not measured",
                          known.sections[s].drivers[i]);
        for (size_t i = 0; i < known.sections[s].count; i++)
            ck_assert_msg(
                known.sections[s].entries[i].is_finding ||
                    catalogue_find(built_in_catalogue(), known.sections[s].entries[i].witness_test),
                "%s is stale", known.sections[s].entries[i].where);
    }
    known_free(&known);
}
END_TEST

TEST_GROUP("known")
{
    tcase_add_loop_test(group, an_entry_covers_only_its_statuses_and_sizes, 0, 3);
    tcase_add_test(group, an_entry_covers_only_its_routes);
    tcase_add_test(group, the_closest_section_applies);
    tcase_add_test(group, a_mistake_names_its_line);
    tcase_add_test(group, any_text_is_read_or_refused_by_line);
    tcase_add_test(group, built_in_entries_name_real_tests);
}
