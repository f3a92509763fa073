/* `capture`, and the replay of what it has recorded. */
#include "suite/selftest/selftest.h"

#define CAPTURE "cd $D; clcheck capture --out c "
#define TRY "cd $D; clcheck try --device $DEVICE --seed 1 "
#define SAMPLE "cp -R $SOURCE/expected/formats/1/capture $D/c; chmod -R u+w $D/c; cd $D\n"
#define LACKING 77

/* A launch that follows a stored pointer of 32 bits is skipped. */
#define OF_SHARED (sizeof(void *) == 8 ? 2 : 1)

static const struct {
    const char *name;
    size_t launches;
} scenes[] = { { "plain", 3 },    { "aliases", 3 }, { "mapped", 1 }, { "shared", OF_SHARED },
               { "threads", 20 }, { "linked", 1 },  { "binary", 1 } };

START_TEST(a_program_is_captured_unchanged_and_replayed)
{
    build_customer();
    if (shell("cd $D; ./customer %s >alone", scenes[_i].name).status == LACKING)
        skip_test("the device lacks what the scene '%s' needs", scenes[_i].name);
    /* The replay must not need the included file. */
    assert_status(shell(CAPTURE "./customer %s >captured && cmp alone captured && rm customer.cl",
                        scenes[_i].name),
                  0);
    assert_status(shell(TRY "c --out o"), 0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], scenes[_i].launches);
    if (strcmp(scenes[_i].name, "binary") != 0)
        assert_status(shell("export FAULT=idle-launch; " TRY "c $BROKEN"), 1);
}
END_TEST

START_TEST(a_module_is_captured_and_tried)
{
    build_customer();
    require_spirv();
    require_installed("clang-15");
    require_installed("llvm-spirv-15");
    assert_status(shell("cd $D; clang-15 -c -emit-llvm --target=spir64 -cl-std=CL1.2 -O0 -D STEP=2 "
                        "customer.cl -o m.bc && llvm-spirv-15 m.bc -o module.spv"),
                  0);
    assert_status(shell(CAPTURE "./customer spirv && " TRY "c/"), 0);
    assert_status(shell("cd $D; clcheck try module.spv --device $DEVICE >module.header"), 2);
    assert_status(shell(TRY "module.spv try/module/thirds --against $DEVICE"), 0);
    assert_status(shell("export FAULT=idle-launch; cd $D; clcheck repro c --device $DEVICE $BROKEN "
                        "&& cmp repro/kernel.spv module.spv"),
                  0);
}
END_TEST

START_TEST(what_cannot_be_captured_is_named)
{
    build_customer();
    struct ran ran = shell(CAPTURE "--limit 1 ./customer gate floats image large");

    if (ran.status == LACKING)
        skip_test("needs images");
    assert_status(ran, 0);
    assert_has(ran.err,
               "launch 1 of add, and later ones like it: it may be waiting for a user event");
    assert_has(ran.err, "launch 1 of paint, and later ones like it: it takes an image");
    assert_has(ran.err,
               "launch 3 of add, and later ones like it: the capture has reached its --limit");
    assert_status(shell("test $(cat $D/c/bytes/* | wc -c) -le 1048576 && " TRY "c --out o"), 0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_SKIP], 3);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 2);
}
END_TEST

START_TEST(the_layer_does_not_wait_for_the_program)
{
    build_customer();
    assert_status(shell("cd $D; ./customer callback >alone && timeout 60 clcheck capture "
                        "./customer callback >out && cmp alone out"),
                  0);
}
END_TEST

START_TEST(outputs_that_another_queue_may_have_written_are_not_kept)
{
    build_customer();
    assert_has(shell(CAPTURE "./customer beside").err,
               "launch 2 of add has no outputs: another command");
}
END_TEST

START_TEST(a_buffer_that_is_written_beside_its_sub_buffer_is_a_doubt)
{
    build_customer();
    assert_has(shell(CAPTURE "./customer overlap; export FAULT=idle-launch; " TRY "c $BROKEN").out,
               "doubt: The arguments 0 and 1 are different objects for the same memory");
}
END_TEST

START_TEST(launches_are_chosen_and_equal_bytes_are_stored_once)
{
    build_customer();
    assert_status(shell(CAPTURE "--kernel 'a*' --launch 1,4-5 ./customer plain floats plain"), 0);
    struct ran ran = shell(TRY "c --dry-run | cut -d' ' -f1; ls c/bytes/*-8192 | wc -l");
    ck_assert_str_eq(ran.out, "try/c/add/1\ntry/c/add/4\ntry/c/add/5\n3\n");
}
END_TEST

START_TEST(the_programs_ending_is_passed_on)
{
    build_customer();
    assert_status(shell(CAPTURE "./customer plain leave"), 3);
    assert_status(shell(CAPTURE "./customer plain"), 2);
    assert_status(shell("rm -r $D/c; " CAPTURE "./customer plain abort"), 128 + 6);
    assert_status(shell(TRY "c --out o"), 0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 3);
}
END_TEST

START_TEST(a_launch_that_never_returned_is_replayed)
{
    struct ran ran = shell(SAMPLE "sed -i '/\"type\":\"after\"/,$d' c/capture.jsonl\n" TRY "c");

    assert_status(ran, 0);
    assert_has(ran.out, "nothing says what is right");
    assert_status(shell("export FAULT=segfault-in-launch; " TRY "c $BROKEN"), 1);
    assert_status(shell("cd $D; sed -i '/\"type\":\"built\"/,$d' c/capture.jsonl\n"
                        "export FAULT=segfault-in-build; " TRY "c try/c/build/1 $BROKEN"),
                  1);
}
END_TEST

START_TEST(a_layer_that_was_not_loaded_is_reported)
{
    build_customer();
    struct ran ran = shell(CAPTURE "env -u OPENCL_LAYERS ./customer plain leave");

    assert_status(ran, 3);
    assert_has(ran.err, "the layer was never loaded");
    assert_status(shell(CAPTURE "./absent"), 127);
    assert_status(shell("test -e $D/c"), 1);
}
END_TEST

START_TEST(a_difference_names_the_first_launch)
{
    struct ran ran = shell(SAMPLE "export FAULT_EDIT='= 7;=>= 8;'; " TRY "c $BROKEN");

    assert_status(ran, 1);
    assert_has(ran.out, "differs from the capture on Portable Computing Language 3.1+debian: "
                        "whole[0]: expected 8, got 9");
    assert_has(ran.out, ": try/c/relay/1\nskipped");
}
END_TEST

/* The buffer's type is a typedef. */
START_TEST(floats_may_differ_by_the_tolerance)
{
    assert_status(
        shell(SAMPLE "export FAULT_EDIT='0.333333f=>0.333334f'; " TRY "c try/c/thirds $BROKEN"), 0);
    assert_status(shell("export FAULT_EDIT='0.333333f=>0.333334f'; " TRY
                        "c try/c/thirds --tolerance 0 $BROKEN"),
                  1);
    assert_status(shell("export FAULT_EDIT='0.333333f=>0.3334f'; " TRY "c try/c/thirds $BROKEN"),
                  1);
    assert_status(shell("export FAULT_EDIT='0.333333f=>0.3334f'; " TRY
                        "c try/c/thirds --tolerance 1e-3 $BROKEN"),
                  0);
}
END_TEST

START_TEST(the_sample_of_format_1_is_read_whole)
{
    assert_status(shell(SAMPLE
                        "{ printf '\\357\\273\\277'; sed 's/$/\\r\\n/' c/capture.jsonl; } >dos; mv "
                        "dos c/capture.jsonl\n" TRY "c/capture.jsonl --out o 2>err; test ! -s err"),
                  0);
    ck_assert_uint_eq(cases_in("o")->count, 11);
    ck_assert_uint_ge(cases_in("o")->statuses[STATUS_PASS], 7);
}
END_TEST

static const struct {
    const char *deed;
    int status;
    const char *complaint;
} damages[] = {
    { "truncate -s -150 c/capture.jsonl", 0, "c/capture.jsonl is cut off at line" },
    { "sed -i '5s/\"64\"/\"32\"/' c/capture.jsonl", 2,
      "c/capture.jsonl:5: the capture is damaged: the line does not match" },
    { "sed -i '5s/^{//' c/capture.jsonl", 2, "c/capture.jsonl:5: the capture is damaged" },
    { "sed -i 3d c/capture.jsonl", 2, "refers to a line that is missing" },
    { "sed -i '1s/\"format\":1/\"format\":2/' c/capture.jsonl", 2, "has the format 2" },
    { ": >c/capture.jsonl", 2, "c/capture.jsonl is empty" },
    { "sed -i '$d' c/capture.jsonl; head -c 99 /dev/zero >>c/capture.jsonl", 0,
      "is cut off at line" },
    { "rm c/bytes/*-8192", 2, "-8192: No such file" },
    { "truncate -s 5 c/bytes/*-8192", 2, "it has 5 bytes, and not 8192" },
    { "for f in c/bytes/*-8192; do printf xx | dd of=$f conv=notrunc; done", 2,
      "its bytes are not those that were captured" },
};

START_TEST(damage_is_named_with_its_file)
{
    struct ran ran = shell(SAMPLE "%s; " TRY "c try/c/add/1", damages[_i].deed);

    assert_status(ran, damages[_i].status);
    assert_has(ran.err, damages[_i].complaint);
}
END_TEST

void add_capture_tests(Suite *suite)
{
    TCase *group = add_group(suite, "capture");

    tcase_add_loop_test(group, a_program_is_captured_unchanged_and_replayed, 0, COUNT(scenes));
    tcase_add_test(group, a_module_is_captured_and_tried);
    tcase_add_test(group, what_cannot_be_captured_is_named);
    tcase_add_test(group, the_layer_does_not_wait_for_the_program);
    tcase_add_test(group, outputs_that_another_queue_may_have_written_are_not_kept);
    tcase_add_test(group, a_buffer_that_is_written_beside_its_sub_buffer_is_a_doubt);
    tcase_add_test(group, launches_are_chosen_and_equal_bytes_are_stored_once);
    tcase_add_test(group, the_programs_ending_is_passed_on);
    tcase_add_test(group, a_launch_that_never_returned_is_replayed);
    tcase_add_test(group, a_layer_that_was_not_loaded_is_reported);
    tcase_add_test(group, a_difference_names_the_first_launch);
    tcase_add_test(group, floats_may_differ_by_the_tolerance);
    tcase_add_test(group, the_sample_of_format_1_is_read_whole);
    tcase_add_loop_test(group, damage_is_named_with_its_file, 0, COUNT(damages));
}
