/* Sequences of host calls: their model, their order, their text and their reducer, with no driver.
 */
#include "suite/generate/sequences.h"
#include "suite/reduce/sequence.h"
#include "suite/selftest/selftest.h"
#include "suite/sequence/rules.h"
#include "suite/sequence/text.h"

#define MOST_STEPS 400

static struct sequence sequence_for(uint64_t seed, struct caps has)
{
    const struct device device = { .has = has,
                                   .max_group_items = 256,
                                   .max_sizes = { 256, 256, 64 },
                                   .local_memory = 32768,
                                   .constant_bytes = 65536,
                                   .alignment = 128 };
    return generate_sequence(seed, &device);
}

static struct test_case *case_of(const struct generated *g)
{
    return describe(&g->test, &g->shape, 0, NULL, (struct draw_list){ 0 });
}

/* The first object starts with four bytes that the calls must overwrite. */
static void expect_bytes(const char *calls, const char *expected)
{
    char *text AUTO_FREE = format_string("/*!\n[calls]\nmemory size=4\nmemory size=4\n"
                                         "image2d kind=IMAGE format=r8 size=2,2\n%s\n!*/",
                                         calls);
    struct sequence s;

    ck_assert_pstr_eq(sequence_parse("f", text, &s), NULL);
    uint8_t memory[][4] = { { 0 }, { 1, 2, 3, 4 }, { 10, 20, 30, 40 }, { 5, 6, 7, 8 } };
    for (const struct host_call *c = s.calls; c < s.calls + s.call_count; c++)
        ref_call(&s, c, memory[c->to.object], c->from.object ? memory[c->from.object] : NULL);
    char *got AUTO_FREE =
        format_string("%u %u %u %u", memory[1][0], memory[1][1], memory[1][2], memory[1][3]);
    ck_assert_str_eq(got, expected);
}

START_TEST(the_model_gives_worked_answers)
{
    expect_bytes("copy to=1 to_at=1 from=2 from_at=2 size=2", "1 30 40 4");
    expect_bytes("copy to=1 from=2 from_at=1 from_row=2 size=1,2 rectangle=yes", "20 40 3 4");
    expect_bytes("copy to=1 from=3 from_at=1 size=1,2", "6 8 3 4");
    expect_bytes("launch to=1 to_part=yes to_at=2 size=2 value=1", "1 2 10 13");
    expect_bytes("launch kernel=combine to=1 from=2 size=2\nlaunch kernel=combine to=1",
                 "40 26 3 4");
    expect_bytes("launch kernel=share to=1 size=2 local=2 value=1", "20 15 3 4");
    expect_bytes("launch kernel=store to=3 from=2 value=1\nlaunch kernel=load to=1 from=3 size=2",
                 "14 12 3 4");
}
END_TEST

/* ---- Order ---- */

struct access {
    size_t changed, read; /* buffers, counted from 1 */
};

static struct access access_of(const struct step *step)
{
    const struct argument *a = step->launch.arguments;
    const bool has_source = step->kind == STEP_COPY || step->kind == STEP_COPY_PIXELS;

    if (step->kind == STEP_LAUNCH)
        return (struct access){ a[0].buffer + 1,
                                step->launch.argument_count == 3 && a[2].kind == ARGUMENT_BUFFER
                                    ? a[2].buffer + 1
                                    : 0 };
    return (struct access){ step_is_transfer(step) ? step->transfer.to + 1 : 0,
                            has_source ? step->transfer.from + 1 : 0 };
}

/* By the rules of the specification, and apart from how the steps were made. */
static bool follows_directly(const struct test_case *c, size_t later, size_t earlier)
{
    const struct step *a = &c->steps[earlier], *b = &c->steps[later];
    const bool gathers =
        (b->kind == STEP_MARKER || b->kind == STEP_BARRIER || b->kind == STEP_HOST_WAIT) &&
        !b->wait_count;

    for (size_t i = 0; i < b->wait_count; i++)
        if (b->waits[i] == earlier)
            return true;
    if (a->kind == STEP_HOST_WAIT)
        return true;
    return step_is_command(a) && a->queue == b->queue &&
           (gathers ||
            (step_is_command(b) && (!c->out_of_order[a->queue] || a->kind == STEP_BARRIER)));
}

/* Returns how many pairs of commands may run at the same time. */
static size_t require_no_race(const struct test_case *c, uint64_t seed)
{
    static bool follows[MOST_STEPS][MOST_STEPS];
    size_t concurrent = 0;

    ck_assert_uint_le(c->step_count, MOST_STEPS);
    for (size_t b = 0; b < c->step_count; b++) {
        memset(follows[b], 0, sizeof follows[b]);
        for (size_t a = b; a-- > 0;) {
            const struct access x = access_of(&c->steps[a]), y = access_of(&c->steps[b]);
            const bool conflict =
                x.changed && y.changed &&
                (x.changed == y.changed || x.changed == y.read || x.read == y.changed);

            follows[b][a] |= follows_directly(c, b, a);
            for (size_t k = 0; follows[b][a] && k < a; k++)
                follows[b][k] |= follows[a][k];
            if (conflict && !follows[b][a])
                ck_abort_msg("seed %" PRIu64 ": steps %zu and %zu race", seed, a, b);
            concurrent += x.changed && y.changed && !follows[b][a];
        }
    }
    return concurrent;
}

START_TEST(generated_sequences_are_valid_free_of_races_and_read_back)
{
    size_t concurrent = 0, seen[CONSTRUCT_COUNT] = { 0 };

    for (uint64_t seed = 0; seed < 400; seed++) {
        const struct caps has = seed % 4 ? all_caps() : CAPS(COMPILER);
        const struct sequence s = sequence_for(seed, has);
        struct generated *g = generated_of_sequence(&s, false);
        struct test_case *c AUTO_CASE = case_of(g);
        char *header AUTO_FREE = sequence_header(&s);
        struct sequence again;

        ck_assert_pstr_eq(c->skip, NULL);
        ck_assert(caps_within(c->needs, has));
        concurrent += require_no_race(c, seed);
        ck_assert_pstr_eq(sequence_parse("f", header, &again), NULL);
        ck_assert_mem_eq(&s, &again, sizeof s);

        const struct constructs set = generated_constructs(g);
        for (enum construct k = 0; k < CONSTRUCT_COUNT; k++)
            seen[k] += set.has[k];
        generated_free(g);
    }
    ck_assert_uint_gt(concurrent, 1000);
    for (enum construct k = CONSTRUCT_CLONED_KERNEL; k < CONSTRUCT_COUNT; k++)
        ck_assert_msg(seen[k] > 10, "%zu sequences have construct %u", seen[k], k);
}
END_TEST

/* ---- Text ---- */

static void try_text(const char *text)
{
    struct sequence s;
    char *problem AUTO_FREE =
        has_sequence_header(text) ? sequence_parse("f", text, &s) : copy_string("");

    if (problem)
        return;
    struct generated *g = generated_of_sequence(&s, true);
    case_free(case_of(g));
    generated_free(g);
}

START_TEST(a_header_reads_as_people_save_it_and_a_wrong_one_is_refused)
{
    static const char *const wrong[][2] = {
        { "memory size=0", "f:3: 'size' takes up to 3 numbers from 1 to 65536" },
        { "memory\nfill to=2", "f:4: it names memory that is not there" },
        { "memory\nfill to=1 colour=3", "'colour' is no field" },
        { "memory kind=PIPE", "does not suit" },
        { "memory size=4\ncopy to=1 from=1 from_at=1 size=2", "overlap" },
        { "jump", "'jump' is no object and no call" },
        { "memory", "it has no call" },
    };
    const struct sequence sample = sequence_for(3, all_caps());
    char *header AUTO_FREE = sequence_header(&sample);
    struct sequence clean, saved;

    ck_assert_pstr_eq(sequence_parse("f", "/*!\n[calls]\nmemory size=4\nfill to=1\n!*/", &clean),
                      NULL);
    ck_assert_pstr_eq(sequence_parse("f",
                                     "\xef\xbb\xbf/*!\r\n\r\n[Calls]\r\n MEMORY  Size=4 \r\n\r\n# "
                                     "a note\r\nFill TO=1\r\n!*/\r\n",
                                     &saved),
                      NULL);
    ck_assert_mem_eq(&clean, &saved, sizeof clean);
    for (size_t i = 0; i < COUNT(wrong); i++) {
        char *text AUTO_FREE = format_string("/*!\n[calls]\n%s\n!*/", wrong[i][0]),
                   *problem AUTO_FREE = sequence_parse("f", text, &saved);
        assert_has(problem, wrong[i][1]);
    }
    try_mutations(header, try_text);
}
END_TEST

/* ---- Reduction ---- */

/* A driver that is wrong about a fill that does not begin at 0, after any launch. */
static bool meets_the_bug(const struct sequence *s)
{
    bool launched = false;

    for (const struct host_call *c = s->calls; c < s->calls + s->call_count; c++) {
        if (launched && c->verb == VERB_FILL && c->to.at[0] && !is_image_at(s, &c->to))
            return true;
        launched |= c->verb == VERB_LAUNCH;
    }
    return false;
}

static struct judgement judge(void *data, struct generated *const *candidates, size_t count)
{
    (void)data;
    ck_assert_pstr_eq(sequence_problem(&candidates[0]->calls->sequence), NULL);
    return (struct judgement){ meets_the_bug(&candidates[0]->calls->sequence) ? 0 : count, false };
}

START_TEST(sequences_with_one_bug_reduce_to_its_two_calls)
{
    for (uint64_t seed = 0, failing = 0; failing < 10; seed++) {
        const struct sequence s = sequence_for(seed, all_caps());
        bool finished = false;

        if (!meets_the_bug(&s))
            continue;
        struct generated *g = generated_of_sequence(&s, false),
                         *small = reduce_sequence(g, judge, NULL, &finished);
        char *header AUTO_FREE = sequence_header(&small->calls->sequence);
        ck_assert_msg(finished && generated_size(small) == 2 && strstr(header, " to_at=1\n"), "%s",
                      header);
        failing++;
        generated_free(g);
        generated_free(small);
    }
}
END_TEST

TEST_GROUP("calls")
{
    tcase_add_test(group, the_model_gives_worked_answers);
    tcase_add_test(group, generated_sequences_are_valid_free_of_races_and_read_back);
    tcase_add_test(group, a_header_reads_as_people_save_it_and_a_wrong_one_is_refused);
    tcase_add_test(group, sequences_with_one_bug_reduce_to_its_two_calls);
}
