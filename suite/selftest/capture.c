/* `capture`, and the replay of what it has recorded. */
#include "suite/capture/format.h"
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
    assert_status(shell("test $(cat $D/c/bytes/* | wc -c) -le 1048576"), 0);
    assert_status(shell(TRY "c --out o"), 1);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_SKIP], 3);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 2);
}
END_TEST

START_TEST(every_report_counts_the_launches_that_were_not_judged)
{
    build_customer();
    assert_status(shell(CAPTURE "--limit 1 ./customer floats large large large"), 0);
    struct ran ran = shell(TRY "c --out o");

    assert_status(ran, 1);
    assert_has(ran.out, "1 of the 4 launches that the program made was checked");
    assert_has(ran.out, "1 passed, 0 failed, 3 not judged; the run is incomplete");
    ran = shell("cd $D; clcheck merge o --out m >/dev/null; cat m/summary.md");
    assert_has(ran.out, "The run is incomplete");
    assert_has(ran.out, "| **incomplete** | 0 | 0 | 1 | 0 | 0 | 3 |");
    assert_has(ran.out, "1 of the 4 launches");
    assert_has(ran.out, "- 3 cases: not captured");
    ran = shell("grep -e '<h1' -e '<p>1 of' -e '</td>' $D/o/report.html");
    assert_has(ran.out, "The run is incomplete");
    assert_has(ran.out, "3 not judged");
    assert_has(ran.out, "1 of the 4 launches");
    ran = shell("cat $D/o/junit.xml");
    assert_has(ran.out, "tests=\"4\" failures=\"0\" errors=\"3\" skipped=\"0\"");
    ran = shell(TRY "c --format tap | grep -c '^not ok . - try/c/add/. on [0-9:]*$'");
    ck_assert_str_eq(ran.out, "3\n");
}
END_TEST

START_TEST(launches_that_were_not_selected_are_not_missing)
{
    build_customer();
    assert_status(shell(CAPTURE "--limit 1 ./customer floats large && " TRY "c try/c/thirds"), 0);
    struct ran ran = shell("rm -r $D/c; " CAPTURE
                           "--kernel thirds --limit 1 ./customer floats large && " TRY "c");

    assert_status(ran, 0);
    assert_has(ran.out, "1 of the 2 launches");
}
END_TEST

/* Writes a capture's line anew, as a program would have made it. */
static void change_capture(const char *type, const char *key, json_t *value)
{
    char *directory = copy_string(scratch_path("c")),
         *path = copy_string(scratch_path("c/" CAPTURE_FILE)),
         *text = read_file(path, MEBIBYTE).data, *cursor = text;

    ck_assert_int_eq(remove(path), 0);
    for (const char *words; (words = next_line(&cursor)) && *words;) {
        json_t *line = json_loads(words, 0, NULL);

        json_object_del(line, "sum");
        if (same_string(json_get_string(line, "type"), type))
            json_object_set(line, key, value);
        ck_assert_int_eq(capture_append(directory, line), 0);
    }
    json_decref(value);
    free(text);
    free(path);
    free(directory);
}

START_TEST(a_launch_too_large_to_replay_is_not_judged)
{
    assert_status(shell(SAMPLE), 0);
    change_capture("launch", "global", json_string("20000000"));
    struct ran ran = shell(TRY "c try/c/thirds");

    assert_status(ran, 1);
    assert_has(ran.out, "NOT JUDGED try/c/thirds/1");
}
END_TEST

START_TEST(launches_that_the_layer_cannot_see_are_missing)
{
    assert_status(shell(SAMPLE), 0);
    ck_assert_int_eq(capture_append(scratch_path("c"),
                                    json_pack("{ss ss}", "type", "notice", "message", "unseen")),
                     0);
    struct ran ran = shell(TRY "c try/c/thirds");

    assert_status(ran, 1);
    assert_has(ran.out, "launches may be missing: unseen");
}
END_TEST

START_TEST(a_capture_that_is_cut_off_is_incomplete)
{
    struct ran ran = shell(SAMPLE "sed -i '7,$d' c/capture.jsonl\n" TRY "c");

    assert_status(ran, 1);
    assert_has(ran.out, "launches may be missing: the capture is cut off");
    assert_has(ran.out, "1 of the 1 or more launches");
    assert_status(shell(TRY "c try/c/thirds"), 1);
    assert_status(shell(TRY "c try/c/thirds/1"), 0);
}
END_TEST

START_TEST(a_launch_that_changes_a_stored_pointer_is_not_judged)
{
    build_customer();
    assert_status(
        shell(
            "cd $D; sed -i 's/.*holder.0..*/if (!get_global_id(0)) holder[0] += 4;/' customer.cl"),
        0);
    if (sizeof(void *) < 8 || shell(CAPTURE "./customer shared").status == LACKING)
        skip_test("needs shared virtual memory, and pointers of 64 bits");
    struct ran ran = shell("export FAULT_EDIT='+= 4=>+= 8'; " TRY "c try/c/follow $BROKEN");

    assert_status(ran, 1);
    assert_has(ran.out, "the pointers that it may store are not compared");
}
END_TEST

/* The source names an extension that only the capturing device has. */
static const struct {
    const char *mistake;
    enum status status;
} refusals[] = { { "oops", STATUS_ERROR }, { "cl_of_ours", STATUS_SKIP } };

START_TEST(only_the_error_of_a_build_shows_that_the_device_lacks_something)
{
    build_customer();
    assert_status(shell("printf '#ifdef cl_of_ours\\n#endif\\n' >>$D/customer.cl; " CAPTURE
                        "./customer floats"),
                  0);
    change_capture("device", "extensions", json_string("cl_of_ours"));
    shell("export FAULT_EDIT='0.333333f=>%s'; " TRY "c $BROKEN --out o", refusals[_i].mistake);
    ck_assert_int_eq(cases_in("o")->all->status, refusals[_i].status);
    ck_assert(cases_in("o")->complete);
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

    assert_status(ran, 1);
    assert_has(ran.out, "nothing says what is right");
    assert_has(ran.out, "0 passed, 0 failed");
    assert_has(shell("export FAULT=segfault-in-launch; " TRY "c $BROKEN").out,
               "CRASH try/c/thirds/1");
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
    assert_has(ran.out, ": try/c/relay/1\n");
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

#define THIRDS(before, type, store)                                                                \
    before "\nkernel void thirds(global " type " *out) { " ID store ";}\n"
#define ID "uint i = get_global_id(0); "

/* Each stores E, which is 0 when it is captured and 1 on the broken driver. */
static const struct {
    const char *source;
    enum status status;
} differences[] = {
    /* Integers that look like floats. */
    { THIRDS("typedef unsigned int id;", "id", "out[i] = 1000000000 + i + E"), STATUS_FAIL },
    { THIRDS("typedef struct { char c[4]; } word;", "word",
             "out[i] = (word){ { 'A' + E, 'B', 'C', 'D' } }"),
      STATUS_FAIL },
    { THIRDS("typedef struct { float f; int n; } pair;", "pair", "out[i] = (pair){ 1.5f, E }"),
      STATUS_FAIL },
    { THIRDS("typedef struct { float3 v; } other;\ntypedef struct { uint4 v; } quad;", "quad",
             "out[i].v = (uint4)(1, 2, 3, 4 + E)"),
      STATUS_FAIL },
    /* Small values beside large ones. */
    { THIRDS("", "float4", "out[i] = (float4)(1e6f, 1e6f, 1e6f, 1 + E)"), STATUS_FAIL },
    { THIRDS("", "float", "out[i] = i ? E : 1e20f"), STATUS_FAIL },
    { THIRDS("", "half",
             "if (E) vstore_half_rtz(1.0009f + i, i, out); else vstore_half(1.0009f + i, i, out)"),
      STATUS_FAIL },
    /* No device is known to flush denormals, or to lose a sign. */
    { THIRDS("", "float", "out[i] = as_float(5 + E)"), STATUS_FAIL },
    { THIRDS("", "float", "out[i] = E ? 0.0f : -0.0f"), STATUS_FAIL },
    /* Names that seem to stand for a float. */
    { THIRDS("typedef uint Float;", "Float", "out[i] = 1000000000 + E"), STATUS_FAIL },
    { THIRDS("/* typedef float T; */ typedef unsigned int T;", "T", "out[i] = 1000000000 + E"),
      STATUS_FAIL },
    { THIRDS("#if 0\ntypedef float T;\n#else\ntypedef struct { int n; } T;\n#endif", "T",
             "out[i].n = 1000000000 + E"),
      STATUS_FAIL },
    { THIRDS("#define float int\ntypedef float T;", "T", "out[i] = 1000000000 + E"), STATUS_FAIL },
    /* Types that are known. */
    { THIRDS("#ifndef H\n#define H\ntypedef\nfloat4 /* ! */ T ;\ntypedef T U;\ntypedef struct { T "
             "t; } S;\n#endif",
             "T", "out[i] = 1 + E * 1e-6f"),
      STATUS_PASS },
    { THIRDS("", "float3", "vstore4((float4)(1, 2, 3, E), i, (global float *)out)"), STATUS_PASS },
};

START_TEST(no_guess_passes_a_difference)
{
    char *source = format_string("#define E 0\n%s", differences[_i].source);

    build_customer();
    scratch_file("customer.cl", source);
    free(source);
    assert_status(shell(CAPTURE "./customer floats"), 0);
    shell("export FAULT_EDIT='define E 0=>define E 1'; " TRY "c $BROKEN --out o");
    ck_assert_int_eq(cases_in("o")->all->status, differences[_i].status);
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
    tcase_add_test(group, every_report_counts_the_launches_that_were_not_judged);
    tcase_add_test(group, launches_that_were_not_selected_are_not_missing);
    tcase_add_test(group, a_launch_too_large_to_replay_is_not_judged);
    tcase_add_test(group, launches_that_the_layer_cannot_see_are_missing);
    tcase_add_test(group, a_capture_that_is_cut_off_is_incomplete);
    tcase_add_test(group, a_launch_that_changes_a_stored_pointer_is_not_judged);
    tcase_add_loop_test(group, only_the_error_of_a_build_shows_that_the_device_lacks_something, 0,
                        COUNT(refusals));
    tcase_add_test(group, the_layer_does_not_wait_for_the_program);
    tcase_add_test(group, outputs_that_another_queue_may_have_written_are_not_kept);
    tcase_add_test(group, a_buffer_that_is_written_beside_its_sub_buffer_is_a_doubt);
    tcase_add_test(group, launches_are_chosen_and_equal_bytes_are_stored_once);
    tcase_add_test(group, the_programs_ending_is_passed_on);
    tcase_add_test(group, a_launch_that_never_returned_is_replayed);
    tcase_add_test(group, a_layer_that_was_not_loaded_is_reported);
    tcase_add_test(group, a_difference_names_the_first_launch);
    tcase_add_test(group, floats_may_differ_by_the_tolerance);
    tcase_add_loop_test(group, no_guess_passes_a_difference, 0, COUNT(differences));
    tcase_add_test(group, the_sample_of_format_1_is_read_whole);
    tcase_add_loop_test(group, damage_is_named_with_its_file, 0, COUNT(damages));
}
