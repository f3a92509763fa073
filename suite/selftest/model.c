/* The memory model, its file format and the generated litmus tests, with no driver. */
#include "suite/base/random.h"
#include "suite/litmus/parse.h"
#include "suite/litmus/recipes.h"
#include "suite/litmus/verdicts.h"
#include "suite/selftest/selftest.h"

#define XY                                                                                         \
    "(global atomic_int* x, global atomic_int* y, local atomic_int* l, local int* m, int* d, "     \
    "int* e)"
#define AT(place, code) "@" place " " XY " {" code "}\n"
#define TWO(a, b, outcome) "OPENCL t\n{}\nP0" a "P1" b "exists (" outcome ")"
#define THREE(a, b, c, outcome) TWO(a, b "P2" c, outcome)
#define APART(a, b, outcome) TWO(AT("wg 0", a), AT("wg 1", b), outcome)
#define TOGETHER(a, b, outcome) TWO(AT("wg 0", a), AT("wg 0", b), outcome)

#define HOW(order, scope) ", memory_order_" #order ", memory_scope_" #scope ")"
#define STORE(x, value, order, scope) "atomic_store_explicit(" #x ", " #value HOW(order, scope) ";"
#define LOAD(r, x, order, scope) "int " #r " = atomic_load_explicit(" #x HOW(order, scope) ";"
#define ADD(r, x, order) "int " #r " = atomic_fetch_add_explicit(" #x ", 1" HOW(order, device) ";"
#define FENCE(flags, order, scope) "atomic_work_item_fence(" flags HOW(order, scope) ";"
#define GLOBAL "CLK_GLOBAL_MEM_FENCE"
#define LOCAL "CLK_LOCAL_MEM_FENCE"
#define W(x, value) STORE(x, value, relaxed, device)
#define R(r, x) LOAD(r, x, relaxed, device)
#define SC_FENCE FENCE(GLOBAL, seq_cst, device)

#define SEND(flag, order, scope) "*d = 1;" STORE(flag, 1, order, scope)
#define RECEIVE(flag, order, scope) LOAD(a, flag, order, scope) "int b = 0; if (a) b = *d;"
#define MISSED "1:a=1 /\\ 1:b=0"
#define BOTH_ZERO "0:a=0 /\\ 1:a=0"
#define FENCED(flags)                                                                              \
    TOGETHER("*d = 1;" FENCE(flags, release, work_group) STORE(l, 1, relaxed, work_group),         \
             LOAD(a, l, relaxed, work_group)                                                       \
                 FENCE(flags, acquire, work_group) "int b = 0; if (a) b = *d;",                    \
             MISSED)

enum { ALLOWED = AXIOM_NONE, RACY };

/* Each verdict was worked out from the specification's text. */
static const struct {
    const char *what, *text;
    int verdict, in_3_1; /* the second is 0 where it is the same */
} programs[] = {
    { "relaxed accesses order nothing", APART(W(x, 1) W(y, 1), R(a, y) R(b, x), MISSED),
      .verdict = ALLOWED },
    { "a release meets an acquire",
      APART(SEND(y, release, device), RECEIVE(y, acquire, device), MISSED),
      .verdict = AXIOM_VISIBLE_SIDE_EFFECT },
    { "a release alone does not",
      APART(SEND(y, release, device), RECEIVE(y, relaxed, device), MISSED), .verdict = RACY },
    { "a scope must hold both threads",
      APART(SEND(y, release, work_group), RECEIVE(y, acquire, work_group), MISSED),
      .verdict = RACY },
    { "unequal scopes are inclusive from 3.1",
      TOGETHER(SEND(y, release, device), RECEIVE(y, acquire, work_group), MISSED), RACY,
      AXIOM_VISIBLE_SIDE_EFFECT },
    { "but each must hold both",
      APART(SEND(y, release, device), RECEIVE(y, acquire, work_group), MISSED), .verdict = RACY },
    { "a sub-group is a scope",
      TWO(AT("sg 1, wg 0", SEND(y, release, sub_group)),
          AT("sg 1, wg 0", RECEIVE(y, acquire, sub_group)), MISSED),
      .verdict = AXIOM_VISIBLE_SIDE_EFFECT },
    { "that does not hold its group",
      TOGETHER(SEND(y, release, sub_group), RECEIVE(y, acquire, sub_group), MISSED),
      .verdict = RACY },
    { "the host is outside the device",
      TWO(AT("host", SEND(y, release, device)), AT("wg 0", RECEIVE(y, acquire, device)), MISSED),
      .verdict = RACY },
    { "a local flag does not order global data",
      TOGETHER(SEND(l, release, work_group), RECEIVE(l, acquire, work_group), MISSED),
      .verdict = RACY },
    { "nor do fences with one flag", FENCED(GLOBAL), .verdict = RACY },
    { "but those with both do", FENCED(GLOBAL "|" LOCAL), .verdict = AXIOM_VISIBLE_SIDE_EFFECT },
    { "a barrier orders its region",
      TOGETHER("*m = 1; barrier(" LOCAL ");", "barrier(" LOCAL "); int a = *m;", "1:a=0"),
      .verdict = AXIOM_VISIBLE_SIDE_EFFECT },
    { "and no other",
      TOGETHER("*d = 1; barrier(" LOCAL ");", "barrier(" LOCAL "); int a = *d;", "1:a=0"),
      .verdict = RACY },
    { "nor another group",
      APART("*d = 1; barrier(" GLOBAL ");", "barrier(" GLOBAL "); int a = *d;", "1:a=0"),
      .verdict = RACY },
    { "a release sequence has the thread's own stores",
      APART(W(x, 1) STORE(y, 1, release, device) W(y, 2), LOAD(a, y, acquire, device) R(b, x),
            "1:a=2 /\\ 1:b=0"),
      .verdict = AXIOM_WRITE_READ },
    { "and updates",
      THREE(AT("wg 0", W(x, 1) STORE(y, 1, release, device)),
            AT("wg 1", LOAD(a, y, acquire, device) R(b, x)), AT("wg 2", ADD(a, y, relaxed)),
            "1:a=2 /\\ 1:b=0"),
      .verdict = AXIOM_WRITE_READ },
    { "and ends at another's store",
      THREE(AT("wg 0", W(x, 1) STORE(y, 1, release, device) W(y, 2)),
            AT("wg 1", LOAD(a, y, acquire, device) R(b, x)), AT("wg 2", W(y, 3)),
            "1:a=2 /\\ 1:b=0"),
      .verdict = ALLOWED },
    { "updates are atomic", APART(ADD(a, x, relaxed), ADD(a, x, relaxed), BOTH_ZERO),
      .verdict = AXIOM_ATOMICITY },
    { "stores are coherent", APART(W(x, 1) W(x, 2), "", "x=1"), .verdict = AXIOM_WRITE_WRITE },
    { "so is a load with a later store", APART(R(a, x) W(x, 1), "", "0:a=1"),
      .verdict = AXIOM_READ_WRITE },
    { "and with another load", APART(W(x, 1), R(a, x) R(b, x), MISSED),
      .verdict = AXIOM_READ_READ },
    { "happens-before has no cycle",
      APART(LOAD(a, x, acquire, device) STORE(y, 1, release, device),
            LOAD(a, y, acquire, device) STORE(x, 1, release, device), "0:a=1 /\\ 1:a=1"),
      .verdict = AXIOM_NO_CYCLE },
    { "release and acquire let stores wait",
      APART(STORE(x, 1, release, device) LOAD(a, y, acquire, device),
            STORE(y, 1, release, device) LOAD(a, x, acquire, device), BOTH_ZERO),
      .verdict = ALLOWED },
    { "seq_cst does not",
      APART("atomic_store(x, 1); int a = atomic_load(y);",
            "atomic_store(y, 1); int a = atomic_load(x);", BOTH_ZERO),
      .verdict = AXIOM_TOTAL_ORDER },
    { "nor do its fences", APART(W(x, 1) SC_FENCE R(a, y), W(y, 1) SC_FENCE R(a, x), BOTH_ZERO),
      .verdict = AXIOM_TOTAL_ORDER },
    { "one is not enough", APART(W(x, 1) SC_FENCE R(a, y), W(y, 1) R(a, x), BOTH_ZERO),
      .verdict = ALLOWED },
    { "nor are narrow ones",
      APART(W(x, 1) FENCE(GLOBAL, seq_cst, work_group) R(a, y),
            W(y, 1) FENCE(GLOBAL, seq_cst, work_group) R(a, x), BOTH_ZERO),
      .verdict = ALLOWED },
    { "they do not order a third thread's store",
      THREE(AT("wg 0", R(a, x) SC_FENCE R(b, y)), AT("wg 1", W(y, 1) SC_FENCE R(a, x)),
            AT("wg 2", W(x, 1)), "0:a=1 /\\ 0:b=0 /\\ 1:a=0"),
      .verdict = ALLOWED },
    { "a value may come out of thin air", APART(R(a, x) W(y, a), R(a, y) W(x, a), "x=42"),
      .verdict = ALLOWED },
    { "but not against itself", APART(R(a, x) W(y, a + 1), R(a, y) W(x, a), "0:a=42"),
      .verdict = AXIOM_UNKNOWN },
    { "a dependency may be false",
      APART(R(a, x) W(y, (a ^ a) + 3), R(a, y) W(x, a + 3), "~(0:a=0) /\\ ~(0:a=3) /\\ ~(1:a=0)"),
      .verdict = ALLOWED },
    { "the host has the widest scope",
      TWO(AT("host", SEND(y, release, device)), AT("wg 0", RECEIVE(y, acquire, all_devices)),
          MISSED),
      .verdict = AXIOM_VISIBLE_SIDE_EFFECT },
    { "and local memory at most a group's",
      TOGETHER(STORE(l, 1, relaxed, device), LOAD(a, l, relaxed, work_group), "1:a=1"),
      .verdict = ALLOWED },
    { "a strong comparison does not fail for nothing",
      APART("int a = atomic_compare_exchange_strong(x, e, 1);", "", "0:a=0"),
      .verdict = AXIOM_UNKNOWN },
    { "a weak one may", APART("int a = atomic_compare_exchange_weak(x, e, 1);", "", "0:a=0"),
      .verdict = ALLOWED },
    { "a failure tells what it found",
      APART("int a = 5; atomic_compare_exchange_strong(x, &a, 1);", W(x, 7), "0:a=7 /\\ x=7"),
      .verdict = ALLOWED },
    { "operands are unsequenced",
      APART(W(x, 1), "int a = atomic_load(x) - atomic_load(x);", "1:a=1"), .verdict = ALLOWED },
    { "expressions are C's",
      APART("int a = 2 + 3 * -4 > 1 || !(5 & 2) && 1 <= 1; int b; if (a != 1) b = 1; else if (a) b "
            "= 7 ^ 1;",
            "", "~(0:b=6) \\/ 0:a!=1"),
      .verdict = AXIOM_UNKNOWN },
};

static int verdict_on(const char *text, enum model_rules rules)
{
    struct litmus *p = litmus_from_text("t", text);
    struct exploration *e = explore_litmus(p, rules);
    int verdict = AXIOM_UNKNOWN;

    for (const struct litmus_outcome *o = e->outcomes; o < e->outcomes + e->count; o++)
        verdict = o->is_asked_for ? MAX(verdict, (int)o->broken) : verdict;
    ck_assert(!e->too_large && e->count > 0 && e->allows_question == (verdict == ALLOWED));
    verdict = e->racing[0] ? RACY : verdict;
    free(e);
    free(p);
    return verdict;
}

START_TEST(each_rule_decides_its_program)
{
    for (size_t i = 0; i < COUNT(programs); i++) {
        int old = verdict_on(programs[i].text, RULES_3_0),
            new = verdict_on(programs[i].text, RULES_3_1);

        ck_assert_msg(old == programs[i].verdict &&
                          new == (programs[i].in_3_1 ? programs[i].in_3_1 : old),
                      "%s: got %d and %d", programs[i].what, old, new);
    }
}
END_TEST

/* ---- A second opinion: run every interleaving ---- */

struct machine_state {
    int32_t memory[2], loaded[LITMUS_OBSERVED];
    unsigned next[LITMUS_THREADS];
};

static void interleave(const struct litmus *p, const struct exploration *e, struct machine_state s,
                       bool *reached)
{
    bool ended = true;

    for (unsigned t = 0; t < p->thread_count; t++) {
        if (s.next[t] == p->threads[t].operation_count)
            continue;
        const struct litmus_operation *op = &p->threads[t].operations[s.next[t]];
        struct machine_state after = s;

        if (op->kind != LITMUS_STORE)
            after.loaded[row_of_register(p, &p->threads[t], op->result)] = s.memory[op->location];
        if (op->kind != LITMUS_LOAD)
            after.memory[op->location] =
                op->b.value + (op->kind == LITMUS_UPDATE ? s.memory[op->location] : 0);
        after.next[t]++;
        interleave(p, e, after, reached);
        ended = false;
    }
    if (!ended)
        return;
    memcpy(s.loaded, s.memory, sizeof s.memory);
    const struct litmus_outcome *o = find_litmus_outcome(e, s.loaded);
    ck_assert(o);
    reached[o - e->outcomes] = true;
}

static char *random_program(struct random *random, const char *order)
{
    struct text code = { 0 }, shown = { 0 };

    text_add(&code, "OPENCL t\n{ x = 0; y = 0; }\n");
    for (unsigned t = 0, threads = 2 + (unsigned)random_upto(random, 1); t < threads; t++) {
        text_printf(&code, "P%u (atomic_int* x, atomic_int* y) {\n", t);
        for (unsigned i = 0; i < 5 - threads; i++) {
            const uint64_t kind = random_upto(random, 2);

            if (kind)
                text_printf(&shown, "%u:r%u;", t, i);
            if (kind)
                text_printf(&code, "int r%u = ", i);
            text_printf(&code, "atomic_%s_explicit(%c",
                        kind == 0   ? "store"
                        : kind == 1 ? "load"
                                    : "fetch_add",
                        "xy"[random_upto(random, 1)]);
            if (kind != 1)
                text_printf(&code, ", %u", 1 + 3 * t + i);
            text_printf(&code, ", memory_order_%s);\n", order);
        }
        text_add(&code, "}\n");
    }
    text_printf(&code, "locations [x; y; %s] exists (x=0)", text_string(&shown));
    text_free(&shown);
    return text_take(&code);
}

/* With seq_cst those are all the outcomes; with relaxed they are the ordinary ones. */
START_TEST(the_model_agrees_with_running_every_interleaving)
{
    for (uint64_t seed = 0; seed < (runs_slow_tests() ? 300 : 40); seed++) {
        char *text = random_program(&(struct random){ seed }, seed % 2 ? "seq_cst" : "relaxed");
        struct litmus *p = litmus_from_text("t", text);
        struct exploration *e = explore_litmus(p, RULES_3_0);
        bool reached[MODEL_OUTCOMES] = { false };

        interleave(p, e, (struct machine_state){ 0 }, reached);
        for (size_t i = 0; i < e->count; i++) {
            const bool allowed = e->outcomes[i].broken == AXIOM_NONE;

            if (reached[i] != (allowed && e->outcomes[i].interleaves) ||
                (seed % 2 && allowed != reached[i]))
                ck_abort_msg("outcome %zu of\n%s", i, text);
        }
        free(e);
        free(p);
        free(text);
    }
}
END_TEST

/* ---- Files ---- */

#define ONE(code) "OPENCL t\n{}\nP0 (int* x) {\n" code "\n}\nexists (x=0)"
#define TIMES_8(code) code code code code code code code code

START_TEST(a_mistake_is_refused_with_its_line)
{
    static const char *const mistakes[][2] = {
        { "", "f:1: expected OPENCL" },
        { "C t\n{}", "f:1: expected OPENCL" },
        { "OPENCL t\n(* open", "f:2: this (* is never closed" },
        { "OPENCL t\n{ x = 1; x = 2; }", "f:2: 'x' has an initial value already" },
        { "OPENCL t\n{ x = 2147483648; }", "f:2: expected a whole number" },
        { "OPENCL t\n{ int x[17]; }", "f:2: a program has from 1 to 16 locations" },
        { "OPENCL t\r{}\rP1 () {}", "f:3: expected the thread P0" },
        { "OPENCL t\n{}\nP0 (float* x) {}", "f:3: expected a pointer to int" },
        { "OPENCL t\n{}\nP0 () {}\n", "f:3: expected another thread, or 'exists'" },
        { "OPENCL t\n{}\nP0 () {}\nexists (1:r=0)", "f:4: there is no thread 1" },
        { "OPENCL t\n{}\nP0 () {}\nexists (0:r=0)", "f:4: there is no variable 'r'" },
        { "OPENCL t\n{}\nP0 () {}\nforall (x=0)", "f:4: in place of 'forall" },
        { ONE("int a = 1\nint b;"), "f:4: expected ';'" },
        { ONE("int a; { int a; }"), "f:4: 'a' is declared already" },
        { ONE("int a; *x = --a;"), "f:4: expected a variable, but got '--'" },
        { "OPENCL t\n{}\nP0 () {} P1 () {}\nscopeTree (device P0)",
          "f:4: the scopeTree leaves out P1" },
        { ONE("*y = 1;"), "f:4: 'y' is no parameter" },
        { ONE("x[1] = 1;"), "f:4: 'x' has no element 1" },
        { ONE("while (*x) {}"), "f:4: the model has no loops" },
        { ONE("atomic_stor(x, 1);"), "f:4: 'atomic_stor' is no function" },
        { ONE(STORE(x, 1, acquire, device)), "f:4: a store cannot have memory_order_acquire" },
        { ONE(STORE(x, 1, relaxed, planet)), "f:4: expected a memory scope" },
        { ONE("if (*x) barrier(" LOCAL ");"), "f:4: a barrier cannot stand in a branch" },
        { ONE("int a = 1 && *x;"), "f:4: memory is accessed after &&" },
        { ONE(TIMES_8(TIMES_8("*x = 1;"))), "f:4: the program is above the limit of 64" },
        { ONE("int a = " TIMES_8(TIMES_8("("))), "f:4: this is nested more deeply" },
        { TOGETHER("barrier(" LOCAL ");", "", "x=0"), "f:3: P1 is in the same work-group" },
        { TOGETHER("A: barrier(" LOCAL ");", "B: barrier(" LOCAL ");", "x=0"),
          "f:4: this barrier differs from that in line 3" },
    };

    for (size_t i = 0; i < COUNT(mistakes); i++) {
        struct litmus *p = allocate(1, sizeof *p);
        char *problem = litmus_parse("f", mistakes[i][0], p);

        assert_has(problem, mistakes[i][1]);
        free(problem);
        free(p);
    }
}
END_TEST

static const char every_form[] =
    "\xef\xbb\xbf\r\nOpenCL all\r\n\"a title\"\r\nKey=value\r\n(* a (* nested *) comment *)\r\n"
    "{ [x] = -1; atomic_int y[2] = { 0, 1 } }\r\n"
    "P0 (global atomic_int* y, volatile int* x) { (* one *) if (*x == -1) { *x = 1; } // two\r\n"
    "  atomic_store_explicit(&y[0], 1, memory_order_release, memory_scope_work_group); }\r\n"
    "P1 (global atomic_int* y, int* x) { int i = atomic_load_explicit(y, memory_order_acquire, "
    "memory_scope_work_group), r;\r\n if (i) r = *x + y[i]; }\r\n"
    "scopeTree (device (work_group P0 P1))\r\n~exists (P1:r=0 /\\ 1:i=1 /\\ [y[1]]=1)\r\n";

static void explore_if_valid(const char *text)
{
    struct litmus *p = allocate(1, sizeof *p);
    char *problem = litmus_parse("f", text, p);

    if (!problem) {
        const struct placement placement = placement_of(p);
        free(verdicts_of(p, &placement, RULES_3_0).refusal);
    }
    free(problem);
    free(p);
}

START_TEST(a_file_is_read_in_every_form_and_a_damaged_one_does_no_harm)
{
    ck_assert_int_eq(verdict_on(every_form, RULES_3_0), AXIOM_VISIBLE_SIDE_EFFECT);
    try_mutations(every_form, explore_if_valid);
}
END_TEST

/* ---- Generated tests ---- */

START_TEST(every_generated_test_forbids_its_outcome_and_has_a_twin_that_allows_it)
{
    size_t count;
    const struct recipe *recipes = all_recipes(&count);

    ck_assert_uint_ge(count, 1000);
    for (const struct recipe *r = recipes; r < recipes + count; r++) {
        if (!runs_slow_tests() && (r - recipes) % (r->pattern->threads > 2 ? 23 : 3))
            continue;
        char *text = recipe_text(r);
        struct litmus *p = litmus_from_text(r->name, text);
        const struct placement placement = placement_of(p);
        const enum model_rules rules = r->needs & NEED(API_3_1) ? RULES_3_1 : RULES_3_0;
        const struct verdicts v = verdicts_of(p, &placement, rules);
        const bool forbids = placement.ordered || r->pattern->forbidden_by == BY_COHERENCE;
        const int verdict = verdict_on(text, rules);

        if (v.refusal || v.out_of_thin_air || (forbids ? verdict >= ALLOWED : verdict != ALLOWED) ||
            (v.forms > 1) != (placement.ordered != 0) || (placement.needs & ~r->needs))
            ck_abort_msg("%s, verdict %d, %zu forms\n%s", v.refusal ? v.refusal : "", verdict,
                         v.forms, text);
        free(p);
        free(text);
    }
}
END_TEST

TEST_GROUP("model")
{
    tcase_add_test(group, each_rule_decides_its_program);
    tcase_add_test(group, the_model_agrees_with_running_every_interleaving);
    tcase_add_test(group, a_mistake_is_refused_with_its_line);
    tcase_add_test(group, a_file_is_read_in_every_form_and_a_damaged_one_does_no_harm);
    tcase_add_test(group, every_generated_test_forbids_its_outcome_and_has_a_twin_that_allows_it);
}
