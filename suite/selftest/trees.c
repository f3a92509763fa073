/* The interpreter, the generator and the reducer, with no driver. */
#include "reference/math/rules.h"
#include "suite/case/answers.h"
#include "suite/generate/generate.h"
#include "suite/generate/nodes.h"
#include "suite/reduce/tree.h"
#include "suite/reduce/tree_edits.h"
#include "suite/selftest/selftest.h"

static struct tree *tree;

static node_id id(enum id which)
{
    return add_node(tree, (struct node){ .kind = NODE_ID, .op = which }, 0, 0);
}

static node_id number(unsigned value)
{
    return add_constant(tree, I32, value);
}

static node_id set(unsigned array, node_id index, node_id source)
{
    return add_assignment(tree, DO_SET, add_place(tree, array, index), source);
}

static node_id answer(node_id source)
{
    return set(OUTER_OUT, id(ID_SLOT), source);
}

static node_id barrier(unsigned fences)
{
    return add_node(tree, (struct node){ .kind = NODE_BARRIER, .value = fences }, 0, 0);
}

static node_id only_if(node_id condition, node_id statement)
{
    return add_node(tree, (struct node){ .kind = NODE_IF }, condition, add_block(tree, statement));
}

static node_id jump(enum kind kind)
{
    return add_node(tree, (struct node){ .kind = kind }, 0, 0);
}

static node_id loop(enum loop form, node_id bound, node_id statement)
{
    unsigned counter = add_variable(tree, (struct variable){ .type = I32 });
    return add_node(tree, (struct node){ .kind = NODE_LOOP, .op = form, .variable = counter },
                    bound, add_block(tree, statement));
}

static node_id own_write(void)
{
    return set(OUTER_PASSED, id(ID_ITEM), id(ID_SLOT));
}

static node_id neighbour(void)
{
    return answer(add_place(tree, OUTER_PASSED, add_binary(tree, DO_XOR, id(ID_ITEM), number(1))));
}

static node_id tally(void)
{
    return add_node(tree, (struct node){ .kind = NODE_ATOMIC },
                    add_place(tree, OUTER_SUMS, number(0)), id(ID_SLOT));
}

static node_id built_in(enum integer_function function, node_id first, node_id second,
                        node_id third)
{
    node_id call =
        add_node(tree, (struct node){ .kind = NODE_BUILT_IN, .op = function }, first, second);

    append_child(tree, call, third);
    return call;
}

static node_id converted(enum type type, enum converting how, node_id operand)
{
    return add_node(tree, (struct node){ .kind = NODE_CONVERT, .type = type, .op = how }, operand,
                    0);
}

static node_id pair(node_id x, node_id y)
{
    return add_node(tree, (struct node){ .kind = NODE_VECTOR, .type = I32, .op = 2 }, x, y);
}

static node_id lane(unsigned which, node_id vector)
{
    return add_node(tree, (struct node){ .kind = NODE_SWIZZLE, .op = 1, .value = which }, vector,
                    0);
}

/* { if (condition) goto label; statement } label: */
static node_id skipped_if(node_id condition, node_id statement)
{
    const unsigned label = add_variable(tree, (struct variable){ .form = FORM_LABEL });
    node_id block = add_block(
        tree, only_if(condition,
                      add_node(tree, (struct node){ .kind = NODE_GOTO, .variable = label }, 0, 0)));

    append_child(tree, block, statement);
    return add_node(tree, (struct node){ .kind = NODE_LABELLED, .variable = label }, block, 0);
}

/* Two groups of two items. */
static struct generated *kernel_of(const node_id *statements)
{
    const struct shape shape = shape_1d(2, 4);
    struct node kernel = { .kind = NODE_FUNCTION,
                           .variable =
                               add_variable(tree, (struct variable){ .form = FORM_FUNCTION }) };
    node_id body = add_block(tree, 0);

    for (; *statements; statements++)
        append_child(tree, body, *statements);
    append_child(tree, tree->root, add_node(tree, kernel, add_block(tree, 0), body));
    return generated_make(tree_compact(tree), &shape);
}

static void make_tree(void)
{
    tree = tree_new();
    tree->variables[OUTER_SUMS].value = DO_ADD;
}

static void free_tree(void)
{
    free(tree);
}

/* `expected` is the values of `out`, or part of the refusal. */
static void expect(const char *expected, const node_id *statements)
{
    struct generated *g = kernel_of(statements);
    struct test_case *d = describe(&g->test, &g->shape, 0, NULL, (struct draw_list){ 0 });
    const uint32_t *out = d->skip ? NULL : d->buffers[0].want;
    char *got = d->skip ? copy_string(d->skip)
                        : format_string("%u %u %u %u", out[0], out[1], out[2], out[3]);

    assert_has(got, expected);
    free(got);
    case_free(d);
    generated_free(g);
    free_tree();
    make_tree();
}

#define EXPECT(expected, ...) expect(expected, (const node_id[]){ __VA_ARGS__, 0 })

START_TEST(the_interpreter_gives_worked_answers)
{
    static const char *const rounds[] = { "0 1 2 3", "0 1 2 3", "0 0 1 2", "0 1 2 2",
                                          "0 1 2 3", "1 1 2 3", "0 1 2 3" };

    EXPECT("1 0 3 2", own_write(), barrier(FENCE_LOCAL), neighbour());
    EXPECT("7 0 7 0", only_if(id(ID_ITEM), jump(NODE_RETURN)), answer(number(7)));
    EXPECT("4294967295 0 1 2", answer(add_binary(tree, DO_SUBTRACT, id(ID_SLOT), number(1))));
    EXPECT("0 2 4 6", answer(add_binary(tree, DO_SHIFT_LEFT, id(ID_SLOT), number(33))));
    EXPECT("0 0 0 0", tally(), only_if(id(ID_GROUP), barrier(FENCE_LOCAL)));
    EXPECT("7 0 7 0", skipped_if(id(ID_ITEM), answer(number(7))));
    EXPECT("1 1 2 2",
           answer(built_in(INTEGER_CLAMP, add_cast(tree, I32, id(ID_SLOT)), number(1), number(2))));
    EXPECT("0 100 127 127",
           answer(converted(I8, CONVERT_SATURATED,
                            add_binary(tree, DO_MULTIPLY, id(ID_SLOT), number(100)))));
    EXPECT(
        "4294967295 4294967295 0 0",
        answer(lane(1, add_binary(tree, DO_LESS, pair(number(5), add_cast(tree, I32, id(ID_SLOT))),
                                  pair(number(0), number(2))))));
    tree->dialect = (struct dialect){ .modern = true, .guarded = true };
    EXPECT("0 0 0 0", loop(LOOP_UP, id(ID_ITEM), only_if(number(0), barrier(FENCE_LOCAL))));
    for (enum loop form = 0; form < COUNT(rounds); form++)
        EXPECT(
            rounds[form],
            loop(form, id(ID_SLOT),
                 add_assignment(tree, DO_ADD, add_place(tree, OUTER_OUT, id(ID_SLOT)), number(1))));
}
END_TEST

START_TEST(the_interpreter_refuses_what_has_no_certain_answer)
{
    EXPECT("race", own_write(), barrier(FENCE_GLOBAL), neighbour());
    EXPECT("race", own_write(), barrier(FENCE_LOCAL), neighbour(), own_write());
    EXPECT("race", set(OUTER_OUT, id(ID_ITEM), number(1)), barrier(FENCE_GLOBAL));
    EXPECT("race", tally(), barrier(FENCE_GLOBAL), answer(add_place(tree, OUTER_SUMS, number(0))));
    tree->dialect.modern = true;
    EXPECT("two groups race", tally());
    EXPECT("divergent", only_if(id(ID_ITEM), barrier(FENCE_LOCAL)));
    EXPECT("divergent", only_if(id(ID_ITEM), jump(NODE_RETURN)), barrier(FENCE_LOCAL));
    EXPECT("divergent", loop(LOOP_UP, id(ID_ITEM), only_if(number(0), barrier(FENCE_LOCAL))));
    EXPECT("divergent", skipped_if(id(ID_ITEM), barrier(FENCE_LOCAL)));
    tree->dialect = (struct dialect){ .modern = true, .guarded = true };
    EXPECT("divergent", loop(LOOP_UP, id(ID_ITEM), barrier(FENCE_LOCAL)));
    node_id parting = loop(LOOP_UP, number(2), barrier(FENCE_LOCAL));
    append_child(tree, tree_child(tree, parting, 1), only_if(id(ID_ITEM), jump(NODE_CONTINUE)));
    tree->dialect.in_step = true;
    EXPECT("part ways", parting);
    EXPECT("selects", set(OUTER_OUT, add_place(tree, OUTER_OUT, id(ID_SLOT)), number(1)));
    EXPECT("before it is written", barrier(FENCE_LOCAL), neighbour());
    EXPECT("out of bounds", set(OUTER_PASSED, id(ID_SLOT), number(1)));
    EXPECT("does not fit", answer(add_binary(tree, DO_ADD, number(INT32_MAX), number(1))));
    EXPECT("division", answer(add_binary(tree, DO_DIVIDE, number(1), id(ID_ITEM))));
    EXPECT("rounded", answer(add_node(tree, (struct node){ .kind = NODE_CAST, .type = F32 },
                                      number((1 << 24) + 1), 0)));
    EXPECT("wrong way round", answer(built_in(INTEGER_CLAMP, number(0), number(2), number(1))));
    EXPECT("24 bits", answer(built_in(INTEGER_MUL24, number(1 << 23), number(1), 0)));
    EXPECT("does not fit",
           answer(lane(0, add_binary(tree, DO_ADD, pair(number(0), number(INT32_MAX)),
                                     pair(number(0), number(1))))));
    EXPECT("does not fit",
           answer(lane(0, add_binary(tree, DO_REMAINDER,
                                     add_literal(tree, (struct typing){ I8, 2 }, 0x80),
                                     add_literal(tree, (struct typing){ I8, 2 }, 0xff)))));
    EXPECT("too long", loop(LOOP_UP, number(INT32_MAX), barrier(FENCE_LOCAL)));
    EXPECT("no target", jump(NODE_BREAK));
    EXPECT("may not be", set(OUTER_IN, id(ID_SLOT), number(1)));
}
END_TEST

static node_id real(enum type type, double value)
{
    return add_real(tree, (struct typing){ type, 1 }, value);
}

static node_id of_reals(enum built_in function, node_id first, node_id second)
{
    return add_node(tree, (struct node){ .kind = NODE_BUILT_IN, .op = function }, first, second);
}

/* `expected` is part of what a message says of the first result, or of the refusal. */
static void expect_real(const char *expected, struct dialect dialect, node_id source)
{
    tree->dialect = dialect;
    tree->dialect.reals = true;

    struct generated *g = kernel_of((const node_id[]){ set(OUTER_REALS, id(ID_SLOT), source), 0 });
    struct test_case *d AUTO_CASE = describe(&g->test, &g->shape, 0, NULL, (struct draw_list){ 0 });
    const struct value_sets sets = d->skip ? (struct value_sets){ 0 } : sets_of(&d->buffers[1]);
    char *got AUTO_FREE =
        d->skip ? copy_string(d->skip)
                : format_string("<%s%s>", value_show(F32, value_load(F32, sets.want, 0)).text,
                                further_set_show(&sets, 0).text);

    assert_has(got, expected);
    generated_free(g);
    free_tree();
    make_tree();
}

/* (1 + 2^-12)^2 - 1, whose product has a last term that a float has no room for. */
static node_id square_less_one(enum type type, double last_bit)
{
    return add_binary(
        tree, DO_SUBTRACT,
        add_binary(tree, DO_MULTIPLY, real(type, 1 + last_bit), real(type, 1 + last_bit)),
        real(type, 1));
}

START_TEST(the_interpreter_gives_a_float_or_all_that_are_allowed)
{
    const struct dialect strict = { 0 }, contracts = { .contracts = true },
                         flushes = { .flushes = TYPE_BIT(F32) };

    expect_real("<16777216>", strict, add_binary(tree, DO_ADD, real(F32, 0x1p24), real(F32, 1)));
    expect_real("<-0>", strict, add_operator(tree, NODE_UNARY, DO_NEGATE, real(F64, 0)));
    expect_real("<-0>", strict, of_reals(REAL_CEIL, real(F32, -0.5), 0));
    expect_real("NaN", strict,
                add_binary(tree, DO_MULTIPLY, real(F32, (double)INFINITY), real(F32, 0)));
    expect_real("<2048>", strict, add_cast(tree, F16, number(2049)));
    expect_real("<0.00048828125>", strict, square_less_one(F32, 0x1p-12));
    expect_real("allowed: 0.000488162041 to 0.000488400459", contracts,
                square_less_one(F32, 0x1p-12));
    expect_real("<1.25>", contracts, square_less_one(F32, 0.5));
    expect_real("allowed", strict, square_less_one(F16, 0x1p-6));
    expect_real("allowed: 0.333333284 to 0.333333403", strict,
                add_binary(tree, DO_DIVIDE, real(F32, 1), real(F32, 3)));
    expect_real("<0.333333343>", strict, add_binary(tree, DO_DIVIDE, real(F64, 1), real(F64, 3)));
    expect_real("allowed: -0 to 0", strict, of_reals(REAL_FMAX, real(F32, 0), real(F32, -0.0)));
    expect_real("<1.40129846e-45>", strict, real(F32, 0x1p-149));
    expect_real("allowed: -0 to 1.40129846e-45", flushes, real(F32, 0x1p-149));

    expect_real("decides an integer", strict, of_reals(REAL_SIGNBIT, real(F32, (double)NAN), 0));
    expect_real("decides an integer", strict, converted(U32, CONVERT_BITS, real(F32, (double)NAN)));
    expect_real("decides an integer", strict, add_cast(tree, I32, real(F32, 0x1p31)));
    expect_real("decides an integer", strict,
                add_cast(tree, I32, add_binary(tree, DO_DIVIDE, real(F32, 6), real(F32, 3))));
    expect_real("decides an integer", flushes,
                add_binary(tree, DO_GREATER, real(F32, 0x1p-149), number(0)));
}
END_TEST

static node_id painting(node_id x)
{
    return add_node(tree, (struct node){ .kind = NODE_PAINT, .variable = OUTER_CANVAS },
                    pair(number(0), x), add_literal(tree, (struct typing){ U32, 4 }, 1));
}

static node_id red_at(unsigned x, bool with_sampler)
{
    const struct node read = { .kind = NODE_PIXEL, .op = with_sampler, .variable = OUTER_PICTURE };
    return answer(lane(0, add_node(tree, read, pair(number(x), number(0)), 0)));
}

START_TEST(the_interpreter_reads_and_writes_only_pixels_that_are_certain)
{
    EXPECT("1 1 1 1", red_at(0, false));
    EXPECT("out of bounds", red_at(1, true));
    tree->variables[OUTER_SAMPLER].value = TRIAL_ADDRESS_CLAMP_TO_EDGE;
    EXPECT("1 1 1 1", red_at(1, true));
    tree->variables[OUTER_SAMPLER].value = TRIAL_ADDRESS_CLAMP;
    EXPECT("0 0 0 0", red_at(1, true));
    EXPECT("0 0 0 0", painting(add_cast(tree, I32, id(ID_SLOT))));
    EXPECT("written twice", painting(add_cast(tree, I32, id(ID_ITEM))));
    EXPECT("out of bounds", painting(number(4)));
}
END_TEST

static struct generated *generated_for(uint64_t seed, uint64_t has)
{
    const struct device device = { .cpu = seed % 2,
                                   .has = has == UINT64_MAX ? all_caps() : caps_of(has),
                                   .max_group_items = 1024,
                                   .max_sizes = { 1024, 1024, 64 } };
    struct shape shape;
    struct tree *made = generate(seed, &device, NULL, &shape);

    return generated_make(made, &shape);
}

START_TEST(generated_kernels_are_valid_and_varied)
{
    static const char *const words[] = {
        "switch (",
        "break;",
        "continue;",
        "return;",
        "while (",
        "do",
        "= f0(",
        "float ",
        "struct record v",
        "union pair v",
        "uint4 ",
        "private uint *p",
        "    uint *p",
        "atomic_",
        "work_group_reduce",
        "sub_group_barrier",
        "CLK_GLOBAL_MEM_FENCE",
        "board[",
        "SLOT",
        "goto ",
        "mad_sat(",
        "convert_",
        "shuffle2(",
        "atomic_fetch_",
        "sub_group_ballot(",
        "SECOND_UNIT",
        "\nconstant ",
        "\nglobal uint board",
        "void fuzz(struct ",
        "volatile ",
        "double ",
        "half4",
        "fma(",
        "sqrt(",
        "floor(",
        "_rtn(",
        "INFINITY",
        "FP_CONTRACT OFF",
        "read_imagef(",
        "write_imageui(",
        "sampler_t sampler =",
        "rotate(v",
    };
    unsigned seen[COUNT(words)] = { 0 }, uncertain = 0;

    for (uint64_t seed = 0; seed < 600; seed++) {
        uint64_t has = seed % 3 ? UINT64_MAX : NEED(COMPILER);
        struct generated *g = generated_for(seed, has);
        const char *problem = generated_problem(g);

        uncertain += problem == problem_of_uncertainty;
        ck_assert_msg(!problem || problem == problem_of_uncertainty, "seed %" PRIu64 ": %s", seed,
                      problem);
        ck_assert(has == UINT64_MAX || caps_within(test_needs(&g->test), caps_of(has)));

        for (size_t i = 0; i < COUNT(words); i++)
            seen[i] += strstr(generated_program(g), words[i]) != NULL;

        generated_free(g);
    }
    for (size_t i = 0; i < COUNT(words); i++)
        ck_assert_msg(seen[i] > 2 && seen[i] < 600, "%u kernels have %s", seen[i], words[i]);
    ck_assert_uint_lt(uncertain, 30);
}
END_TEST

START_TEST(a_program_has_no_more_constant_variables_than_the_device_promises)
{
    const struct device device = { .constant_arguments = 4 };
    struct generated *kernels[SEEDS_IN_BLOCK];
    size_t count = 0, constants = 0;

    for (uint64_t seed = 1024; seed < 1024 + SEEDS_IN_BLOCK; seed++) {
        kernels[count] = generated_for(seed, NEED(COMPILER) | NEED(FULL_PROFILE));
        if (fit_one_program(kernels, count + 1, &device))
            count++;
        else
            generated_free(kernels[count]);
    }
    generated_join(kernels, count);
    for (const char *at = generated_program(kernels[0]); (at = strstr(at, "\nconstant ")); at++)
        constants++;
    ck_assert_msg(count < SEEDS_IN_BLOCK && constants <= 4, "%zu in %zu kernels", constants, count);
    while (count--)
        generated_free(kernels[count]);
}
END_TEST

/* What a known cause is told by must be gone, or the removal would prove nothing. */
START_TEST(a_removed_construct_is_gone_and_leaves_a_valid_kernel)
{
    unsigned tried = 0, removed = 0;

    for (uint64_t seed = 0; seed < 40; seed++) {
        struct generated *g = generated_for(seed * SEEDS_IN_BLOCK, UINT64_MAX);
        const struct constructs has = constructs_of(g->tree, &g->shape);

        for (enum construct c = 0; c < CONSTRUCT_COUNT; c++) {
            struct generated *without = has.has[c] ? without_construct(g, c) : NULL;

            tried += has.has[c];
            removed += without && !generated_problem(without) &&
                       !constructs_of(without->tree, &without->shape).has[c];
            generated_free(without);
        }
        generated_free(g);
    }
    ck_assert_msg(removed > tried * 9 / 10, "%u of %u", removed, tried);
}
END_TEST

/* A driver that is wrong about a barrier in a loop. */
static bool has_looped_barrier(const struct generated *kernel)
{
    const struct tree *t = kernel->tree;

    for (node_id at = 1; at < t->node_count; at++)
        FOR_EACH_CHILD(child, t, tree_child(t, at, 1))
            if (t->nodes[at].kind == NODE_LOOP && t->nodes[child].kind == NODE_BARRIER)
                return true;
    return false;
}

static struct judgement judge(void *data, struct generated *const *candidates, size_t count)
{
    size_t first = 0;

    (void)data;
    for (size_t i = 0; i < count; i++)
        ck_assert_ptr_null(generated_problem(candidates[i]));
    while (first < count && !has_looped_barrier(candidates[first]))
        first++;
    return (struct judgement){ first, false };
}

START_TEST(kernels_with_one_bug_reduce_to_one_small_kernel)
{
    unsigned failing = 0;
    uint64_t outline = 0;

    for (uint64_t seed = 0; failing < 10; seed++) {
        struct generated *g = generated_for(seed, UINT64_MAX);
        bool finished = false;

        if (has_looped_barrier(g)) {
            struct generated *small = reduce_tree(g, judge, NULL, &finished);
            ck_assert(finished && has_looped_barrier(small));
            ck_assert_uint_eq(small->shape.items, 1);
            ck_assert_msg(small->tree->node_count <= 9, "%s", generated_program(small));
            ck_assert(!failing++ || tree_outline(small->tree) == outline);
            outline = tree_outline(small->tree);
            generated_free(small);
        }
        generated_free(g);
    }
}
END_TEST

TEST_GROUP("trees")
{
    tcase_add_checked_fixture(group, make_tree, free_tree);
    tcase_add_test(group, the_interpreter_gives_worked_answers);
    tcase_add_test(group, the_interpreter_refuses_what_has_no_certain_answer);
    tcase_add_test(group, the_interpreter_gives_a_float_or_all_that_are_allowed);
    tcase_add_test(group, the_interpreter_reads_and_writes_only_pixels_that_are_certain);
    tcase_add_test(group, generated_kernels_are_valid_and_varied);
    tcase_add_test(group, a_program_has_no_more_constant_variables_than_the_device_promises);
    tcase_add_test(group, a_removed_construct_is_gone_and_leaves_a_valid_kernel);
    tcase_add_test(group, kernels_with_one_bug_reduce_to_one_small_kernel);
}
