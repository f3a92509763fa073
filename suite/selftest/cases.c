/* Descriptions and oracles, with no driver. */
#include "reference/printed.h"
#include "reference/scan.h"
#include "suite/base/command.h"
#include "suite/case/case.h"
#include "suite/case/describe.h"
#include "suite/case/job.h"
#include "suite/plan/profile.h"
#include "suite/reproduce/reproducer.h"
#include "suite/result/judge.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

static const struct user_input no_input;

static struct test_case *describe_plainly(const struct test *test, struct shape shape,
                                          uint64_t seed)
{
    return describe(test, &shape, seed, &no_input, (struct draw_list){ 0 });
}

static bool same_buffers(const struct test_case *a, const struct test_case *b)
{
    bool same = a->buffer_count == b->buffer_count;

    for (size_t i = 0; same && i < a->buffer_count; i++)
        same =
            a->buffers[i].count == b->buffers[i].count &&
            memcmp(a->buffers[i].initial, b->buffers[i].initial, buffer_bytes(&a->buffers[i])) == 0;
    return same;
}

static enum status judged(const struct test_case *d)
{
    struct result observed = { 0 };
    char *difference = judge(d, "", true, &observed);
    enum status status = difference ? STATUS_FAIL : observed.status;

    free(difference);
    result_free(&observed);
    return status;
}

START_TEST(names_are_unique_and_cite_the_spec)
{
    for (size_t i = 0; i < built_in_catalogue()->count; i++) {
        const struct test *test = &built_in_catalogue()->tests[i];
        ck_assert_msg(catalogue_find(built_in_catalogue(), test->name) == test, "%s is there twice",
                      test->name);
        ck_assert_msg(test->spec && starts_with(test->spec, "OpenCL "), "%s cites nothing",
                      test->name);
    }
}
END_TEST

/* Generated tests are thousands, with a few bodies between them. A litmus test of `full` takes the
 * memory model long. */
static bool is_in_sample(size_t index)
{
    const struct test *test = &built_in_catalogue()->tests[index];
    const bool is_generated = (test->flags & TEST_HAS_RELAXED_BOUNDS) ||
                              (test->provider && (starts_with(test->name, "image/") ||
                                                  starts_with(test->name, "builtin/")));
    const bool takes_long = starts_with(test->name, "litmus/") && (test->flags & TEST_ONLY_IN_FULL);
    const bool is_sampled = is_generated || (takes_long && !runs_slow_tests());

    return !is_sampled || index % (runs_slow_tests() ? 11 : 29) == 0;
}

/* A test that expects a refusal is the one kind whose launch must do nothing. */
START_TEST(bodies_are_pure_and_no_case_passes_untouched)
{
    const struct shape_options options = { .profile = PROFILE_DEFAULT };

    for (size_t i = 0; i < built_in_catalogue()->count; i++) {
        const struct test *test = &built_in_catalogue()->tests[i];

        if (!is_in_sample(i))
            continue;
        struct request_list list = profile_shapes(test, &options, 256);

        for (size_t r = 0; r < list.count; r += runs_slow_tests() ? 2 : list.count) {
            struct shape shape = request_resolve(&list.requests[r], MAX(test->min_items, 16));
            struct test_case *d = describe_plainly(test, shape, r),
                             *again = describe_plainly(test, shape, r);

            ck_assert_msg(same_buffers(d, again), "%s is not pure", test->name);
            for (size_t b = 0; b < d->buffer_count; b++)
                d->buffers[b].got = d->buffers[b].initial;
            ck_assert_msg(
                judged(d) == STATUS_FAIL || (test->shapes & SHAPE_ABOVE_MAX) ||
                    (d->skip && (sizeof(size_t) < 8 || (test->flags & TEST_HAS_RELAXED_BOUNDS))),
                "%s passes at local %s without running", test->name, spell_local(&shape).text);
            case_free(d);
            case_free(again);
        }
        free(list.requests);
    }
}
END_TEST

static char any_name[] = "any";

static struct device able_device(void)
{
    return (struct device){ .platform = any_name,
                            .name = any_name,
                            .driver = any_name,
                            .language = 300,
                            .has = all_caps(),
                            .max_group_items = 64,
                            .max_sizes = { 64, 64, 64 },
                            .max_buffer = SIZE_MAX,
                            .address_bits = 64,
                            .local_memory = 32768,
                            .printf_bytes = 1 << 20,
                            .alignment = 128,
#define IMAGE_LIMIT(name, member, query, least, ...) .member = (least),
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
                            .parameter_bytes = 1024,
                            .constant_bytes = 1024,
                            .constant_arguments = 8 };
}

static struct test_case *smallest_case(const struct job *job, const char *build_options)
{
    const struct device device = able_device();
    const struct case_options options = { .build_options = build_options };
    const size_t items = MAX(job->test->min_items, 1);
    const struct shape shape = shape_1d(items, items);

    struct test_case *c = job_case(job, &shape, &(struct target){ &device, &options, &no_input });

    /* In place of what an offline compiler makes. */
    if (c->offline) {
        c->programs->units->module = case_keep(c, copy_string("a module"));
        c->programs->units->module_size = strlen("a module");
    }
    return c;
}

static char *reproducer_of(struct test_case *c)
{
    const struct device device = able_device();
    char name[] = "test";
    const struct result failure = { .test = name, .message = name, .phase = PHASE_COMPARE };

    return reproducer_text(&(struct reproducer){
        .c = c, .device = &device, .result = &failure, .repeats = 1, .seconds = 1 });
}

/* A reproducer shows all of a case: its programs, memory, steps, oracle and needs. */
START_TEST(a_case_that_is_written_out_and_read_back_is_the_same)
{
    for (size_t i = 0; i < built_in_catalogue()->count; i += runs_slow_tests() ? 1 : 17) {
        if (!is_in_sample(i))
            continue;
        const struct job job = { .test = &built_in_catalogue()->tests[i],
                                 .seed = i,
                                 .route = i % 2 ? ROUTE_LINK : ROUTE_BINARY };
        struct test_case *c = smallest_case(&job, "-D NOT_UTF8=\xff");
        json_t *written = case_to_json(c, false);
        char *line = json_dumps(written, JSON_COMPACT);
        json_t *read = json_loads(line, 0, NULL);
        struct test_case *back = case_from_json(read);
        char *before = reproducer_of(c), *after = reproducer_of(back);

        ck_assert_msg(strcmp(before, after) == 0 && back->oracle.checker == c->oracle.checker,
                      "%s differs", c->name);
        free(before);
        free(after);
        free(line);
        json_decref(read);
        json_decref(written);
        case_free(back);
        case_free(c);
    }
}
END_TEST

/* What a reproducer prints depends on its test's body and type. */
static bool is_like_an_earlier_one(const struct test *test)
{
    for (const struct test *earlier = built_in_catalogue()->tests; earlier < test; earlier++)
        if (earlier->body == test->body && earlier->type == test->type)
            return true;
    return false;
}

START_TEST(the_reproducer_of_every_test_compiles)
{
    for (size_t i = 0; i < built_in_catalogue()->count; i++) {
        const struct job job = { .test = &built_in_catalogue()->tests[i] };

        if (is_like_an_earlier_one(job.test))
            continue;
        struct test_case *c = smallest_case(&job, NULL);
        char *text = reproducer_of(c);
        scratch_file("repro.c", text);
        ck_assert_msg(
            run_command_line(C_COMPILER " -Wall -Werror $D/repro.c -lOpenCL -o $D/a.out") == 0,
            "%s", c->name);
        free(text);
        case_free(c);
    }
}
END_TEST

START_TEST(printed_lines_come_in_any_order_among_others)
{
    static const struct {
        const char *printed;
        bool right, note;
    } outputs[] = {
        { "a 2\nnoise\nb\na 1\na 1\n", true, false },
        { "a 1\na 2\nb\n", false, false },
        { "a 1\na 1\na 2\nb\nb", false, false },
        { "a 1\na 1\na 2\nb\na 3\n", false, false },
        { "about\n", true, true },
        { "", true, true },
    };

    for (size_t i = 0; i < COUNT(outputs); i++) {
        struct evidence e = { .printed = outputs[i].printed };
        ck_assert_msg(check_lines(&e, "a 1\na 1\na 2\nb\n") == outputs[i].right &&
                          e.note == outputs[i].note,
                      "%s", outputs[i].printed);
    }
}
END_TEST

/* An id that no row has ends the program. */
START_TEST(rows_rest_on_earlier_capabilities)
{
    struct test_case c = { 0 };

    FOR_EACH_CAPABILITY(row, all_caps())
        FOR_EACH_CAPABILITY(foundation, caps_named(row->within))
            ck_assert_msg(foundation < row, "%s rests on a later row", row->id);
    for (enum trial_memory_kind kind = 0; kind < TRIAL_MEMORY_KIND_COUNT; kind++)
        place_buffer(&c, &(struct buffer){ 0 }, kind);
    ck_assert(caps_have(c.needs, NEED(SVM_FINE)));
}
END_TEST

START_TEST(a_reproducer_checks_all_of_a_capability_and_what_it_rests_on)
{
    const struct job job = { .test =
                                 catalogue_find(built_in_catalogue(), "subgroup/size-8/mapping") };
    struct test_case *c AUTO_CASE = smallest_case(&job, NULL);

    c->needs = caps_named("atom64 sub-group-size-8 sub-group-progress");
    char *text AUTO_FREE = reproducer_of(c);
    assert_has(text, "has_extension(\"cl_khr_int64_base_atomics\")");
    assert_has(text, "has_extension(\"cl_khr_subgroups\")");
    assert_has(text, "lists(0x4108, 8)");
    scratch_file("repro.c", text);
    ck_assert_int_eq(run_command_line(C_COMPILER " -Wall -Wextra -Werror -fsyntax-only $D/repro.c"),
                     0);
}
END_TEST

START_TEST(the_seed_changes_the_input)
{
    const struct test *test = catalogue_find(built_in_catalogue(), "scan/hillis-steele/local/u32");
    struct test_case *a = describe_plainly(test, shape_1d(8, 64), 1);
    struct test_case *b = describe_plainly(test, shape_1d(8, 64), 2);

    ck_assert(!same_buffers(a, b));
    case_free(a);
    case_free(b);
}
END_TEST

static void ranges(struct trial *t)
{
    const int64_t *wide = input_within(t, "wide", I64, 40, -5, INT64_MAX - 1);
    const uint32_t *narrow = draw_many(t, "narrow", 40, 7, 9);
    const float *fractions = input_fractions(t, "fractions", F32, 40);
    const uint8_t *counts = counters(t, "counts", U8, 40);
    uint32_t one = draw(t, "one", 3, 5);
    bool held = one >= 3 && one <= 5;

    for (size_t i = 0; i < 40; i++)
        held &= wide[i] >= -5 && wide[i] < INT64_MAX && narrow[i] >= 7 && narrow[i] <= 9 &&
                counts[i] != 0 &&
                (fractions[i] == 0 || (fabsf(fractions[i]) > 1e-20F && fabsf(fractions[i]) < 1e9F));
    ck_assert(held);
}

START_TEST(inputs_stay_within_their_ranges)
{
    const struct test test = { .name = "ranges", .entry = "k", .body = ranges };

    for (uint64_t seed = 0; seed < 2000; seed++)
        case_free(describe_plainly(&test, shape_1d(7, 42), seed));
}
END_TEST

static void near_one(struct trial *t)
{
    input_copy(t, "in", U32, 1, NULL);
    *(float *)output(t, "out", F32, 1) = 1;
    *tolerance(t, "out") = 0.25;
}

START_TEST(the_judge_minds_bounds_nan_and_changed_inputs)
{
    const struct test test = { .name = "near", .entry = "k", .body = near_one };
    struct test_case *d = describe_plainly(&test, shape_1d(1, 1), 0);
    uint32_t in = 0;
    float out = 1.25F;

    d->buffers[0].got = &in;
    d->buffers[1].got = &out;
    ck_assert_int_eq(judged(d), STATUS_PASS);
    in = 1;
    ck_assert_int_eq(judged(d), STATUS_FAIL);
    in = 0;
    out = 1.26F;
    ck_assert_int_eq(judged(d), STATUS_FAIL);
    out = NAN;
    ck_assert_int_eq(judged(d), STATUS_FAIL);
    case_free(d);
}
END_TEST

static char *source_of(const char *name, bool apart)
{
    const struct job job = { .test = catalogue_find(built_in_catalogue(), name), .apart = apart };
    struct test_case *c = smallest_case(&job, NULL);
    char *source = copy_string(c->programs->units->source);

    case_free(c);
    return source;
}

/* Of each pair of tests, only the first launches the kernel that is named. It begins no test. */
START_TEST(later_kernels_share_a_program_unless_built_apart)
{
    static const char *const pairs[][3] = {
        { "order/svm/coarse/stored-by-host", "order/svm/fine/stored-by-kernel",
          "distance_of_slot" },
        { "image/shared/1d-buffer/plain", "image/host/1d-buffer/write", "invert_bytes" },
    };
    char *with AUTO_FREE = source_of(pairs[_i][0], false);
    char *without AUTO_FREE = source_of(pairs[_i][1], false);
    char *with_apart AUTO_FREE = source_of(pairs[_i][0], true);
    char *without_apart AUTO_FREE = source_of(pairs[_i][1], true);

    ck_assert_msg(same_string(with, without), "%s has a program of its own", pairs[_i][0]);
    ck_assert_ptr_nonnull(strstr(with_apart, pairs[_i][2]));
    ck_assert_ptr_null(strstr(without_apart, pairs[_i][2]));
}
END_TEST

/* 2^24 + 1 + 1 is 2^24 when added from the left, and 2^24 + 2 from the right. */
START_TEST(the_float_bound_admits_every_order_and_little_more)
{
    const float in[] = { 16777216, 1, 1 };
    float sums[3];
    double bound[3];

    ref_scan_bounded(F32, sums, bound, in, 0, 3, 2);
    ck_assert(sums[2] == 16777218 && bound[2] >= 2 && bound[2] < 5);
}
END_TEST

TEST_GROUP("cases")
{
    tcase_add_test(group, names_are_unique_and_cite_the_spec);
    tcase_add_test(group, bodies_are_pure_and_no_case_passes_untouched);
    tcase_add_test(group, a_case_that_is_written_out_and_read_back_is_the_same);
    if (runs_slow_tests())
        tcase_add_test(group, the_reproducer_of_every_test_compiles);
    tcase_add_test(group, printed_lines_come_in_any_order_among_others);
    tcase_add_test(group, rows_rest_on_earlier_capabilities);
    tcase_add_test(group, a_reproducer_checks_all_of_a_capability_and_what_it_rests_on);
    tcase_add_loop_test(group, later_kernels_share_a_program_unless_built_apart, 0, 2);
    tcase_add_test(group, the_seed_changes_the_input);
    tcase_add_test(group, inputs_stay_within_their_ranges);
    tcase_add_test(group, the_judge_minds_bounds_nan_and_changed_inputs);
    tcase_add_test(group, the_float_bound_admits_every_order_and_little_more);
}
