#include "suite/litmus/kernel.h"

#include "suite/case/source.h"
#include "suite/litmus/words.h"

struct printer {
    struct text *text;
    const struct litmus *p;
    struct placement s;
    unsigned depth;
};

/* Short enough for any expression of names. */
struct words {
    char text[LITMUS_LOCATIONS * 4 * LITMUS_NAME];
};

PRINTF_LIKE(1) static struct words words(const char *format, ...)
{
    struct words w;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(w.text, sizeof w.text, format, arguments);
    va_end(arguments);
    return w;
}

/* Braces at its ends change the depth. */
PRINTF_LIKE(2) static void line(struct printer *k, const char *format, ...)
{
    va_list arguments;

    k->depth -= *format == '}';
    text_printf(k->text, "%*s", 4 * (int)k->depth, "");
    va_start(arguments, format);
    text_vprintf(k->text, format, arguments);
    va_end(arguments);
    text_add(k->text, "\n");
    k->depth += ends_with(format, "{");
}

/* ---- Names. The test's own come after a prefix, so that they never meet the harness's. ---- */

static struct words register_name(const struct printer *k, unsigned thread, unsigned number)
{
    const char *name = k->p->threads[thread].registers[number];
    return *name ? words("P%u_%s", thread, name) : words("P%u_%u", thread, number);
}

static struct words term(const struct printer *k, unsigned thread, struct litmus_term t)
{
    return t.is_register          ? register_name(k, thread, (unsigned)t.value)
           : t.value == INT32_MIN ? words("INT_MIN")
                                  : words("%d", (int)t.value);
}

static struct words location_name(const struct printer *k, const char *prefix, unsigned location)
{
    const char *name = k->p->locations[location].name;
    return words("%s%u_%.*s", prefix, location, (int)strcspn(name, "["), name);
}

static struct words pointer(const struct printer *k, unsigned thread,
                            const struct litmus_operation *op)
{
    const char *prefix = op->order == ORDER_PLAIN ? "word" : "cell";
    struct words chosen = location_name(k, prefix, op->location);

    for (unsigned i = 1; i < op->span; i++)
        chosen = words("(%s == %u ? %s : %s)", term(k, thread, op->index).text, i,
                       location_name(k, prefix, op->location + i).text, chosen.text);
    return chosen;
}

/* ---- Operations ---- */

static void print_atomic(struct printer *k, unsigned thread, const struct litmus_operation *op)
{
    const char *function = op->kind == LITMUS_LOAD     ? "atomic_load"
                           : op->kind == LITMUS_STORE  ? "atomic_store"
                           : op->kind == LITMUS_UPDATE ? update_words[op->combine]
                           : op->weak                  ? "atomic_compare_exchange_weak"
                                                       : "atomic_compare_exchange_strong";
    const bool compares = op->kind == LITMUS_COMPARE;
    const struct words result = register_name(k, thread, op->result);
    struct text call AUTO(text_free) = { 0 };

    if (compares)
        line(k, "%s = %s;", result.text, term(k, thread, op->a).text);
    if (op->kind != LITMUS_STORE)
        text_printf(&call,
                    "%s = ", compares ? register_name(k, thread, op->success).text : result.text);
    text_printf(&call, "%s%s(%s", function, op->implicit ? "" : "_explicit",
                pointer(k, thread, op).text);
    if (compares)
        text_printf(&call, ", &%s", result.text);
    if (op->kind != LITMUS_LOAD)
        text_printf(&call, ", %s", term(k, thread, op->b).text);
    if (!op->implicit)
        text_printf(&call, ", %s%s%s, %s", order_words[op->order], compares ? ", " : "",
                    compares ? order_words[op->failure_order] : "", scope_words[op->scope]);
    line(k, "%s);", call.data);
}

/* Sums and products wrap, as in the model. */
static void print_computation(struct printer *k, unsigned thread, const struct litmus_operation *op)
{
    static const char *const signs[LITMUS_OPERATOR_COUNT] = {
        [LITMUS_ADD] = "+",      [LITMUS_SUB] = "-",  [LITMUS_MUL] = "*",
        [LITMUS_AND] = "&",      [LITMUS_OR] = "|",   [LITMUS_XOR] = "^",
        [LITMUS_EQUAL] = "==",   [LITMUS_LESS] = "<", [LITMUS_NOT_LESS] = ">=",
        [LITMUS_UNEQUAL] = "!=",
    };
    const struct words result = register_name(k, thread, op->result), a = term(k, thread, op->a),
                       b = term(k, thread, op->b);

    if (op->combine == LITMUS_SECOND)
        line(k, "%s = %s;", result.text, b.text);
    else if (op->combine <= LITMUS_MUL)
        line(k, "%s = as_int((uint)%s %s (uint)%s);", result.text, a.text, signs[op->combine],
             b.text);
    else
        line(k, "%s = %s %s %s;", result.text, a.text, signs[op->combine], b.text);
}

static void print_operation(struct printer *k, unsigned thread, const struct litmus_operation *op)
{
    if (litmus_is_access(op) && op->order != ORDER_PLAIN)
        print_atomic(k, thread, op);
    else if (op->kind == LITMUS_LOAD)
        line(k, "%s = *%s;", register_name(k, thread, op->result).text,
             pointer(k, thread, op).text);
    else if (op->kind == LITMUS_STORE)
        line(k, "*%s = %s;", pointer(k, thread, op).text, term(k, thread, op->b).text);
    else if (op->kind == LITMUS_FENCE)
        line(k, "atomic_work_item_fence(%s, %s, %s);", fence_flag_words(op->regions),
             order_words[op->order], scope_words[op->scope]);
    else if (op->kind == LITMUS_COMPUTE)
        print_computation(k, thread, op);
    else if (op->kind == LITMUS_IF)
        line(k, "if (%s) {", term(k, thread, op->a).text);
    else if (op->kind == LITMUS_ELSE)
        line(k, "} else {");
    else if (op->kind == LITMUS_END)
        line(k, "}");
}

/* ---- Threads. Barriers cut them into phases; a twin has all in the first. ---- */

static void print_pointers(struct printer *k, const struct litmus_thread *t)
{
    unsigned used = 0;

    FOR_EACH_OPERATION(op, t)
        used |= locations_of(op);
    for (unsigned i = 0; i < k->p->location_count; i++) {
        for (unsigned plain = 0; (used & 1U << i) && plain <= (k->s.plain >> i & 1); plain++) {
            const char *type = plain ? "int" : "atomic_int", *array = plain ? "words" : "cells";
            const struct words name = location_name(k, plain ? "word" : "cell", i);

            if (k->s.local & 1U << i)
                line(k, "local %s *%s = &%s[LOCAL_CELL(p, %u, here)];", type, name.text,
                     location_name(k, array, i).text, i);
            else
                line(k, "global %s *%s = &%s[CELL(p, %u, start + here)];", type, name.text, array,
                     i);
        }
    }
}

static void print_phase(struct printer *k, unsigned thread, unsigned phase)
{
    const struct litmus_thread *t = &k->p->threads[thread];
    const bool has_twin = k->s.plain || (k->s.ordered & 1U << thread);
    unsigned barriers = 0;

    line(k, "uint here = instance_in_team(p, visit, lane, ring, %u);", k->s.member[thread]);
    print_pointers(k, t);
    if (has_twin)
        line(k, "if (!(weakened & %u)) {", 1U << thread);
    FOR_EACH_OPERATION(op, t) {
        if (barriers == phase)
            print_operation(k, thread, op);
        barriers += op->kind == LITMUS_BARRIER;
    }
    if (has_twin && !phase) {
        line(k, "} else {");
        FOR_EACH_OPERATION(op, t) {
            struct litmus_operation weak = *op;

            if (weaken_operation(&weak, &k->s))
                print_operation(k, thread, &weak);
        }
    }
    if (has_twin)
        line(k, "}");
    for (unsigned r = 0; phase == barriers && r < t->register_count; r++)
        if (row_of_register(k->p, t, r) >= 0)
            line(k, "REPORT(%d, start + here, %s);", row_of_register(k->p, t, r),
                 register_name(k, thread, r).text);
}

/* Items take their turns in such an order that those of one instance have theirs together. */
static void print_turns(struct printer *k, unsigned phase)
{
    const unsigned members = k->s.most_members;

    if (members > 1)
        line(k, "for (uint turn = 0; turn < %u; turn++) {", members);
    for (unsigned i = 0; i < k->p->thread_count; i++) {
        const struct litmus_thread *t = &k->p->threads[i];

        if (t->on_host || (phase && !barrier_after(t, phase - 1)))
            continue;
        line(k, "/* P%u */", i);
        if (members > 1)
            line(k,
                 "if (plays && part == %u %% p->team_groups && (turn + lane / p->block) %% %u == "
                 "%u) {",
                 k->s.part[i], members, k->s.member[i]);
        else
            line(k, "if (plays && part == %u %% p->team_groups) {", k->s.part[i]);
        print_phase(k, i, phase);
        line(k, "}");
    }
    if (members > 1)
        line(k, "}");
}

/* All groups meet at one barrier, which is as strong as that of any part. */
static void print_barrier(struct printer *k, unsigned phase)
{
    unsigned regions = 0;
    enum litmus_scope scope = SCOPE_GROUP;

    for (const struct litmus_thread *t = k->p->threads; t < k->p->threads + k->p->thread_count;
         t++) {
        const struct litmus_operation *barrier = barrier_after(t, phase);

        regions |= barrier ? barrier->regions : 0;
        scope = barrier ? MAX(scope, barrier->scope) : scope;
    }
    if (scope == SCOPE_GROUP)
        line(k, "barrier(%s);", fence_flag_words(regions));
    else
        line(k, "work_group_barrier(%s, %s);", fence_flag_words(regions), scope_words[scope]);
}

/* ---- The kernel ---- */

static bool is_paced(const struct placement *s)
{
    return !s->barriers && (s->parts > 1 || s->host);
}

static void print_placement(struct printer *k)
{
    line(k, "global const struct litmus_plan *p = &plans[number];");
    line(k, "uint seat = %s, team = seat / p->team_groups, part = seat %% p->team_groups;",
         is_paced(&k->s) ? "take_seat(p, cells)" : "FIXED_SEAT");
    if (k->s.in_sub_groups) {
        line(k, "/* Only the last sub-group can be smaller than the others. */");
        line(k, "uint ring = get_max_sub_group_size();");
        line(k, "uint lane = p->lanes > 1 ? get_sub_group_id() * ring + get_sub_group_local_id() : "
                "LOCAL_ID;");
    } else {
        line(k, "uint ring = p->lanes, lane = LOCAL_ID;");
    }
    line(k, "uint start = team * p->visits * p->lanes;");
    line(k, "bool plays = team < p->teams && lane < p->lanes;");
}

static void print_local_start(struct printer *k)
{
    for (unsigned i = 0; i < k->p->location_count; i++) {
        const struct words cells = location_name(k, "cells", i),
                           plain = location_name(k, "words", i);

        if (!(k->s.local & 1U << i))
            continue;
        line(k, "local atomic_int %s[LOCAL_CELLS];", cells.text);
        if (k->s.plain & 1U << i)
            line(k, "local int %s[LOCAL_CELLS];", plain.text);
        line(k, "for (uint i = LOCAL_ID; i < LOCAL_CELLS; i += GROUP_ITEMS) {");
        line(k, "atomic_init(&%s[i], INITIAL(%u));", cells.text, i);
        if (k->s.plain & 1U << i)
            line(k, "%s[i] = INITIAL(%u);", plain.text, i);
        line(k, "}");
    }
    line(k, "barrier(CLK_LOCAL_MEM_FENCE);");
}

/* That of the threads which access it. */
static unsigned part_with(const struct printer *k, unsigned location)
{
    for (unsigned i = 0; i < k->p->thread_count; i++)
        FOR_EACH_OPERATION(op, &k->p->threads[i])
            if (locations_of(op) & 1U << location)
                return k->s.part[i];
    return 0;
}

static void print_local_end(struct printer *k)
{
    bool met = false;

    for (unsigned i = 0; i < k->p->location_count; i++) {
        if (!(k->s.local & 1U << i) || row_of_location(k->p, i) < 0)
            continue;
        if (!met)
            line(k, "barrier(CLK_LOCAL_MEM_FENCE);");
        met = true;
        line(k,
             "for (uint here = lane; plays && part == %u %% p->team_groups && here < p->visits * "
             "p->lanes; here += p->lanes) {",
             part_with(k, i));
        line(k, "uint at = LOCAL_CELL(p, %u, here);", i);
        line(k,
             "int value = atomic_load_explicit(&%s[at], memory_order_relaxed, "
             "memory_scope_work_group);",
             location_name(k, "cells", i).text);
        if (k->s.plain & 1U << i)
            line(k, "value = weakened ? value : %s[at];", location_name(k, "words", i).text);
        line(k, "REPORT(%d, start + here, value);", row_of_location(k->p, i));
        line(k, "}");
    }
}

static void print_visit(struct printer *k)
{
    for (unsigned i = 0; i < k->p->thread_count; i++) {
        const struct litmus_thread *t = &k->p->threads[i];
        struct text names AUTO(text_free) = { 0 };

        for (unsigned r = 0; !t->on_host && r < t->register_count; r++)
            text_printf(&names, "%s%s = 0", r ? ", " : "", register_name(k, i, r).text);
        if (names.length)
            line(k, "int %s;", names.data);
    }
    if (is_paced(&k->s))
        line(k, "meetings += keep_pace(p, cells, team, part, visit, &patience);");
    for (unsigned phase = 0; phase <= k->s.barriers; phase++) {
        print_turns(k, phase);
        if (phase < k->s.barriers)
            print_barrier(k, phase);
    }
}

void add_litmus_kernel(struct litmus_kernels *kernels, const struct litmus *p, const char *entry)
{
    struct printer printer = { &kernels->text, p, placement_of(p), 0 }, *k = &printer;

    kernels->widest = MAX(kernels->widest, k->s.widest);
    line(k, "\nkernel void %s(PARAMETERS)\n{", entry);
    print_placement(k);
    if (k->s.local)
        print_local_start(k);
    line(k, "make_noise(&p->stress, noise, team < p->teams);");
    if (is_paced(&k->s))
        line(k, "uint patience = p->patience, meetings = 0;");
    if (k->s.barriers) {
        line(k, "const uint visit = 0;");
        print_visit(k);
    } else {
        line(k, "for (uint visit = 0; plays && visit < p->visits; visit++) {");
        print_visit(k);
        line(k, "}");
    }
    if (is_paced(&k->s))
        line(k, "if (plays && p->patience)\n        met[seat] += meetings * p->pace;");
    print_local_end(k);
    line(k, "}");
}

char *finish_litmus_kernels(struct litmus_kernels *kernels, struct string_list entries, bool wide)
{
    char *text AUTO_FREE =
        format_string("#define WIDEST %s\n#define AS_SEEN(value) %s\ntypedef %s seen_value;\n"
                      "#include \"kernels/litmus/harness.h\"\n%s",
                      scope_words[MAX(kernels->widest, SCOPE_GROUP)],
                      wide ? "(value)" : "(uchar)min((uint)(value), 255u)", wide ? "int" : "uchar",
                      text_string(&kernels->text));
    char *whole AUTO_FREE = source_assemble_text(text),
                *used = source_only(whole, entries.strings, entries.count);

    text_free(&kernels->text);
    return used;
}
