/* What was written against the release, or stored by it, keeps working. The README of
 * expected/release says what its files are. */
#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/case/describe.h"
#include "suite/plan/profile.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#define RELEASE "$SOURCE/expected/release"

/* Here the first device may have another number. */
#define RELEASE_DEVICE "--device 0:0"

static char *release_file(const char *name)
{
    char *path = format_string("%s/expected/release/%s", source_directory(), name);
    char *text = read_text_file(path, MEBIBYTE);

    free(path);
    return text;
}

static uint64_t hash_values(uint64_t hash, enum type type, size_t count, const void *values)
{
    for (size_t i = 0; values && i < count; i++)
        hash = hash_number(hash, value_load(type, values, i));
    return hash;
}

/* These facts only choose what a checker looks at, and the release did not have them. */
#define CHECKERS_SWITCHES "rows of_mapping host_asks"

/* Stress is no part of a case's values. */
#define OF_STRESS "stress noise"

static char *values_of(const struct test *test)
{
    const struct user_input user = { 0 };
    struct request_list list =
        profile_shapes(test, &(struct shape_options){ .profile = PROFILE_DEFAULT }, 256);
    uint64_t hash = 0;

    for (size_t r = 0; r < list.count; r++) {
        struct shape shape = request_resolve(&list.requests[r], MAX(test->min_items, 16));
        struct test_case *c = describe(test, &shape, r, &user, (struct draw_list){ 0 });

        for (const struct buffer *b = c->buffers; b < c->buffers + c->buffer_count; b++)
            if (!has_word(OF_STRESS, b->name))
                hash = hash_values(hash_values(hash, b->type, b->count, b->initial), b->type,
                                   b->count, b->want);
        for (size_t f = 0; f < c->oracle.fact_count; f++)
            if (!has_word(CHECKERS_SWITCHES, c->oracle.facts[f].name))
                hash = hash_values(hash, c->oracle.facts[f].type, c->oracle.facts[f].count,
                                   c->oracle.facts[f].before);
        case_free(c);
    }
    free(list.requests);
    return format_string("%zu %016" PRIx64, list.count, hash);
}

START_TEST(every_test_keeps_its_name_shapes_and_values)
{
    char *text = release_file("values.txt"), *cursor = text;
    size_t count = 0;

    for (char *line; (line = next_line(&cursor)); count++) {
        const char *name = next_word(&line);
        const struct test *test = catalogue_find(built_in_catalogue(), name);

        ck_assert_msg(test, "%s is gone", name);
        char *values = values_of(test);
        /* A litmus test has no input but its stress, so only the number of its shapes is held. */
        size_t held = starts_with(name, "litmus/") ? strcspn(line, " ") + 1 : SIZE_MAX;
        ck_assert_msg(strncmp(values, line, held) == 0, "%s has other shapes or values", name);
        free(values);
    }
    ck_assert_uint_eq(count, 399);
    free(text);
}
END_TEST

START_TEST(every_command_keeps_its_options)
{
    assert_status(shell("while read -r command option; do clcheck $command --help | grep -q -e \"^ "
                        " $option \" || exit\n"
                        "done <" RELEASE "/options.txt"),
                  0);
}
END_TEST

/* Later releases may add keys. */
static void assert_keeps(const json_t *later, const json_t *earlier, const char *but)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)earlier, key, value)
        ck_assert_msg(has_word(but, key) ? json_object_get(later, key) != NULL
                                         : json_equal(json_object_get(later, key), value),
                      "\"%s\" differs", key);
}

START_TEST(the_list_keeps_its_keys)
{
    char *text = release_file("list.json");
    json_t *earlier = json_loads(text, 0, NULL), *test;
    size_t i;

    json_array_foreach(earlier, i, test) {
        json_t *later =
            json_loads(shell("clcheck list %s --json", json_get_string(test, "name")).out, 0, NULL);
        assert_keeps(json_array_get(later, 0), test, "");
        json_decref(later);
    }
    ck_assert_uint_gt(i, 0);
    json_decref(earlier);
    free(text);
}
END_TEST

/* The changelog's step for an entry whose bug only some machines have, as options of sed. */
#define UPGRADE "-e s/,flaky/,per-machine/ "

START_TEST(what_is_made_of_stored_results_stays_the_same)
{
    assert_status(shell("clcheck baseline " RELEASE " >$D/known; sed " UPGRADE RELEASE
                        "/baseline.txt | diff - $D/known"),
                  0);
    assert_status(shell("clcheck merge " RELEASE " --out $D/m --format tap >$D/tap"), 1);
    assert_status(shell("grep -v ' s: ' $D/tap | diff - " RELEASE
                        "/merge.tap && diff $D/m/junit.xml " RELEASE "/junit.xml"),
                  0);
    assert_status(shell("clcheck diff $SOURCE/expected/formats/1 " RELEASE " >$D/diff"), 1);
    assert_status(shell("diff $D/diff " RELEASE "/diff.txt"), 0);
}
END_TEST

#define AS_IT_WAS_RUN "cp " RELEASE "/interface.c* $D; cd $D; export FAULT=idle-launch\n"

static json_t *first_line_of_type(const char *file, const char *type)
{
    return json_loads(shell("grep -m1 '^{\"type\":\"%s\"' %s", type, file).out, 0, NULL);
}

START_TEST(replay_lines_give_the_same_results)
{
    char *text = release_file("results.jsonl"), *cursor = text;
    size_t replayed = 0;

    for (const char *line; (line = next_line(&cursor));) {
        json_t *earlier = json_loads(line, 0, NULL);
        const char *replay = json_get_string(earlier, "replay");

        if (replay) {
            const char *device = strstr(replay, RELEASE_DEVICE);
            assert_status(shell(AS_IT_WAS_RUN "rm -rf o; %.*s--device $DEVICE%s --out o",
                                (int)(device - replay), replay, device + strlen(RELEASE_DEVICE)),
                          1);
            assert_status(
                shell("sed -i \"s/--device $DEVICE/" RELEASE_DEVICE "/\" $D/o/results.jsonl"), 0);
            json_t *later = first_line_of_type("$D/o/results.jsonl", "case");
            assert_keeps(later, earlier, "ms device");
            json_decref(later);
            replayed++;
        }
        json_decref(earlier);
    }
    ck_assert_uint_eq(replayed, 5);
    free(text);
}
END_TEST

START_TEST(a_stored_baseline_and_a_stored_plan_still_apply)
{
    assert_status(shell(AS_IT_WAS_RUN
                        "platform=$(clcheck devices --json --device $DEVICE | sed -n "
                        "'s/.*\"platform\": \"\\(.*\\)\",/\\1/p')\n"
                        "sed -e \"s/^platform:.*/platform: $platform/\" " UPGRADE RELEASE
                        "/baseline.txt >known\n"
                        "clcheck run scan/compaction count/words/four-letters decode/legacy "
                        "barrier/loop/for --device $DEVICE --local 2x3 "
                        "--global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop --wrapper "
                        "./broken --expected known --out o"),
                  0);
    json_t *later = first_line_of_type("$D/o/results.jsonl", "run"),
           *earlier = first_line_of_type(RELEASE "/results.jsonl", "run");
    json_t *device = json_array_get(json_object_get(earlier, "devices"), 0);

    json_object_del(device, "own_id");
    assert_keeps(json_array_get(json_object_get(later, "devices"), 0), device,
                 "id platform name driver version build extensions cpu gpu language capabilities "
                 "max_group_items max_sizes "
                 "local_memory max_buffer alignment host known");
    json_decref(earlier);
    json_decref(later);
}
END_TEST

START_TEST(a_file_written_against_the_header_still_passes)
{
    assert_status(
        shell("cd " RELEASE
              "; clcheck try interface.cl interface.c --device $DEVICE --local 3 --out $D/o"),
        0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], cases_in("o")->count);
}
END_TEST

void add_release_tests(Suite *suite)
{
    TCase *group = add_group(suite, "release");

    tcase_add_test(group, every_test_keeps_its_name_shapes_and_values);
    tcase_add_test(group, every_command_keeps_its_options);
    tcase_add_test(group, the_list_keeps_its_keys);
    tcase_add_test(group, what_is_made_of_stored_results_stays_the_same);
    tcase_add_test(group, replay_lines_give_the_same_results);
    tcase_add_test(group, a_stored_baseline_and_a_stored_plan_still_apply);
    tcase_add_test(group, a_file_written_against_the_header_still_passes);
}
