/* Uses every name of the release's clcheck.h, and some of its own that a later one might take. */
#include <clcheck.h>

#define EVERY_NEED                                                                                 \
    (NEED_COMPILER | NEED_C12 | NEED_C20 | NEED_C30 | NEED_INT64 | NEED_FP64 |                     \
     NEED_ROUND_TO_NEAREST | NEED_ATOM32 | NEED_ATOM64 | NEED_ACQ_REL | NEED_SEQ_CST |             \
     NEED_SCOPE_DEVICE | NEED_SCOPE_ALL_DEVICES | NEED_FENCE_SEQ_CST | NEED_FENCE_DEVICE |         \
     NEED_GENERIC | NEED_COLLECTIVES | NEED_NON_UNIFORM | NEED_PROGRAM_SCOPE | NEED_SUB_GROUPS |   \
     NEED_SUB_GROUP_PROGRESS | NEED_BALLOT | NEED_SHUFFLE | NEED_SHUFFLE_RELATIVE |                \
     NEED_REQUIRED_SUB_GROUP_SIZE)

_Static_assert(EVERY_NEED == 0x1ffffff && NEED_GENERIC == 1 << 15, "needs are constants");
_Static_assert((SHAPES_ALL | SHAPE_AUTO | SHAPE_ONE_GROUP | SHAPE_POWER_OF_TWO | SHAPE_ABOVE_MAX |
                SHAPE_COLUMN) == 255,
               "shapes are bits");
_Static_assert((TEST_SMOKE | TEST_CONTENDED | TEST_WAITS | TEST_MAY_BLOCK | TEST_FROM_C30) == 31,
               "flags are bits");

uint32_t number(uint32_t step);

uint32_t number(uint32_t step)
{
    return step + 1;
}

static bool spare_is_five(struct evidence *e)
{
    const struct array *spare = evidence_array(e, "spare");

    if (after_u32(e, "spare")[spare->count - 1] != evidence_value(e, "five") ||
        before_u32(e, "group_start")[evidence_groups(e)] != spare->count)
        return wrong(e, "spare is not five");
    return true;
}

static void everything(struct trial *t)
{
    static const char *const labels[] = { "items" };
    size_t n = t->shape.items;
    const uint32_t *pair = draw_many(t, "pair", 2, 1, 9), *in = input_u32(t, "in", n);
    const uint8_t *small = input_within(t, "small", t->test->type, n, 0, 100);
    const float *fractions = input_fractions(t, "fractions", F32, n);
    const uint32_t *copied = input_copy(t, "copied", U32, 1, trial_memory(t, 1, sizeof *copied));
    uint32_t *out = output_u32(t, "out", n), *rows = output_rows(t, "rows", U32, "group,own");

    memcpy(output(t, "near", F32, n), fractions, n * sizeof *fractions);
    *tolerance(t, "near") = 0.5;
    *(uint32_t *)counters(t, "count", U32, 1) += (uint32_t)n;
    show_counters(t, "count", labels);
    read_by_mapping(t, "count");
    scratch(t, "spare", U32, n);
    input(t, "changed", U32, n);
    input(t, "loose", U32, n);
    updated_freely(t, "loose");
    uint32_t *changed = updated(t, "changed");
    local_memory(t, t->shape.group_items * sizeof *in);
    expect_local_memory(t, 0);
    argument(t, "pair", U32, 2, pair);
    uint32_t a = argument_u32(t, "a", draw(t, "a", 0, 1000));
    FOR_EACH_GROUP(g, t) {
        for (size_t i = g.first; i < g.first + g.items; i++) {
            out[i] = in[i] + small[i] + *copied + pair[1] + a;
            rows[i] = (uint32_t)g.index;
            rows[n + i] = t->test->variant;
            changed[i] = number(changed[i]);
        }
    }
    next_launch(t, "second", shape_1d(1, 1));
    repeat_arguments(t, 0, 1);
    pass_buffer(t, "changed");
    changed[0] += in[0];
    depends_on_rounding(t);
    fact(t, "five", 5);
    CHECK_WITH(t, "absent.c", spare_is_five);
    if (t->user->word_count > MAX_WORDS || t->user->text)
        skip_case(t, "it takes no text");
}

CLCHECK_TESTS({ .name = "everything",
                .entry = "first",
                .defines = "-DOWN=7",
                .spec = "none",
                .body = everything,
                .type = U8,
                .variant = 7,
                .needs = NEED_C12 | NEED_ATOM32,
                .shapes = SHAPE_DIMS | SHAPE_OFFSET | SHAPE_NON_UNIFORM | SHAPES_UNIFORM,
                .flags = TEST_SMOKE,
                .min_items = 1,
                .max_items = 64,
                .sizes = EVERY_CLASS });
