/* The header of a user's kernel, with no driver. */
#include "suite/case/describe.h"
#include "suite/selftest/selftest.h"
#include "suite/user/header_tests.h"

#define BEFORE "/*!\n[test]\nkernel_name: k\n"

static const struct {
    const char *text, *complaint;
} mistakes[] = {
    { "\n\n/*!\n[test]\n", "f:3: the header that begins here" },
    { "/*!\nname: x\n!*/", "f:2: a line [config]" },
    { "/*!\r\n\r\n[tests]\r\n!*/", "f:3: a section" },
    { "/*!\n\n[test]\nname: x\n!*/", "f:3: the test has no kernel_name" },
    { BEFORE "colour: red\n!*/", "f:4: the key 'colour'" },
    { BEFORE "global_size: 4 0 0\ndimensions: 2\n!*/", "f:2: a size is 0" },
    { BEFORE "arg_in: 1 int 1\n!*/", "f:2: the test has no argument 0" },
    { BEFORE "arg_in: 0 int5 1\n!*/", "f:4: 'int5' is not a type" },
    { BEFORE "arg_in: 0 int 1.5\n!*/", "f:4: '1.5' is not a value" },
    { BEFORE "arg_in: 0 buffer int[3] 1 \\\n 2\n!*/", "f:4: expected 3 values, got 2" },
    { BEFORE "arg_in: 0 buffer int[16777217] repeat 0\n!*/",
      "f:4: the buffer is larger than the limit" },
    { BEFORE "arg_out: 0 int 1\n!*/", "f:4: arg_out must be a buffer" },
    { BEFORE "arg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[2] 1 2\n!*/",
      "f:5: arg_in and arg_out disagree" },
    { BEFORE "arg_out: 0 buffer int[1] 1 tolerance 2 ulp\n!*/", "f:4: only a floating type" },
};

START_TEST(a_mistake_names_its_line)
{
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        struct header h;
        char *problem = header_parse("f", mistakes[i].text, &h);

        assert_has(problem, mistakes[i].complaint);
        free(problem);
        header_free(&h);
    }
}
END_TEST

START_TEST(halves_round_to_nearest_even)
{
    bool round_trip = true;

    for (uint64_t bits = 0; bits <= 0x7c00; bits++)
        round_trip &= half_from_real(half_to_real(bits)) == bits &&
                      half_from_real(-half_to_real(bits)) == (bits | 0x8000);
    ck_assert(round_trip && half_from_real(1) == 0x3c00 && half_from_real(65504) == 0x7bff);
    ck_assert(half_from_real(2049) == 0x6800 && half_from_real(2051) == 0x6802 &&
              half_from_real(65520) == 0x7c00);
}
END_TEST

static void parse_and_describe(const char *text)
{
    struct header h;
    char *problem = header_parse("f", text, &h);

    if (problem && !starts_with(problem, "f:"))
        ck_abort_msg("no line in: %s", problem);
    for (size_t i = 0; !problem && i < h.test_count; i++) {
        struct header_case c = { .source = text, .header = &h, .test = &h.tests[i] };
        struct test row = header_row(&c);
        bool small = true;

        for (size_t a = 0; a < c.test->argument_count; a++)
            small &= c.test->arguments[a].length < 1000;
        const struct shape shape = row.provider->only_shape(&row);
        row.name = "f";
        if (small)
            case_free(describe(&row, &shape, 0, NULL, (struct draw_list){ 0 }));
    }
    free(problem);
    header_free(&h);
}

START_TEST(any_text_is_read_or_refused_by_line)
{
    try_mutations("/*!\n[config]\nclc_version_min: 11\ndevice_regex: a.*\nkernel_name: k # "
                  "all\nbuild_options: -w\n"
                  "[test]\nname: one\ndimensions: 2\nglobal_size: 4 2 0\nlocal_size: 2 1 "
                  "0\nglobal_offset: 1 0 0\n"
                  "arg_out: 0 buffer float3[2] repeat 1 nan \\\n 0x1p-3 tolerance 2 ulp\narg_in: 0 "
                  "buffer float3[2] random\n"
                  "arg_in: 1 half2 1 -inf\narg_in: 2 buffer uchar[9] NULL\n[test]\narg_in: 0 "
                  "sampler x\narg_in: 1 long -1\n[test]\narg_out: 0 buffer untyped[2]\n"
                  "arg_in: 1 struct { char 1, { int3 1 2 3 }, short[2] repeat 4 }\n!*/",
                  parse_and_describe);
}
END_TEST

TEST_GROUP("header")
{
    tcase_add_test(group, a_mistake_names_its_line);
    tcase_add_test(group, halves_round_to_nearest_even);
    tcase_add_test(group, any_text_is_read_or_refused_by_line);
}
