/* All of a file but its threads' code: the initial state, where the threads run, and the question.
 */
#include "suite/litmus/parse.h"

#include "suite/litmus/placement.h"
#include "suite/litmus/reader.h"

#include <strings.h>

/* ---- Memory ---- */

static struct memory_name *declare(struct reader *r, const char *name, int32_t count)
{
    struct litmus *p = r->p;

    if (count < 1 || count > LITMUS_LOCATIONS - (int32_t)p->location_count)
        refuse(r, "a program has from 1 to %d locations", LITMUS_LOCATIONS);
    count_events(r, (unsigned)count);
    struct memory_name *memory = &r->names[r->name_count++];
    *memory = (struct memory_name){ .first = p->location_count, .count = (unsigned)count };
    snprintf(memory->name, LITMUS_NAME, "%s", name);
    for (unsigned i = 0; i < memory->count; i++) {
        char *own = p->locations[p->location_count++].name;

        if (count > 1)
            snprintf(own, LITMUS_NAME, "%.27s[%u]", name, i % LITMUS_LOCATIONS);
        else
            snprintf(own, LITMUS_NAME, "%s", name);
    }
    return memory;
}

/* Without an address space it is global. Returns whether there was a type. */
static bool accept_type(struct reader *r, enum litmus_region *region)
{
    static const char *const words[] = { "local",    "__local",  "int",        "atomic_int",
                                         "global",   "__global", "global_fga", "global_fgb",
                                         "volatile", "const" };
    bool typed = false;

    *region = REGION_GLOBAL;
    for (int word; (word = accept_any(r, words, COUNT(words))) >= 0;) {
        *region = word < 2 ? REGION_LOCAL : *region;
        typed |= word == 2 || word == 3;
    }
    return typed;
}

/* "[x] = 1", "x = 1", "int x = 1" or "int x[2] = { 1, 2 }". */
static void read_initial_value(struct reader *r)
{
    enum litmus_region region;

    accept_type(r, &region);
    const bool enclosed = accept_token(r, "[");
    const struct name name = read_name(r, "'}', or a location of type int or atomic_int");
    const bool is_array = !enclosed && accept_token(r, "[");
    const int32_t count = is_array ? read_number(r) : 1;
    if (enclosed || is_array)
        expect_token(r, "]");
    if (find_memory(r, name.text))
        refuse(r, "'%s' has an initial value already", name.text);
    struct litmus_location *first = &r->p->locations[declare(r, name.text, count)->first];
    if (!accept_token(r, "="))
        return;
    const bool is_list = accept_token(r, "{");
    for (int32_t i = 0; i == 0 || (is_list && i < count && accept_token(r, ",")); i++)
        first[i].initial = read_number(r);
    if (is_list)
        expect_token(r, "}");
}

/* The rest of the first line is a name. Lines of "Key=value" or in quotes may follow. */
static void read_head(struct reader *r)
{
    advance(r);
    if (r->token.length != (int)strlen("OpenCL") ||
        strncasecmp(r->token.start, "OpenCL", strlen("OpenCL")) != 0)
        refuse_token(r, "OPENCL and the test's name");
    skip_line(r);
    while (token_is(r->token, "\"") || (r->token.kind == TOKEN_NAME && *r->at == '='))
        skip_line(r);
    if (!accept_token(r, "{"))
        refuse_token(r, "the initial values between { and }");
    while (!accept_token(r, "}")) {
        read_initial_value(r);
        if (!token_is(r->token, "}"))
            expect_token(r, ";");
    }
}

/* ---- Threads ---- */

/* The first thread to name a location decides its address space. */
static void read_parameter(struct reader *r)
{
    enum litmus_region region;

    if (!accept_type(r, &region))
        refuse_token(r, "a pointer to int or atomic_int");
    expect_token(r, "*");
    const struct name name = read_name(r, "a parameter's name");
    struct memory_name *memory = find_memory(r, name.text);
    memory = memory ? memory : declare(r, name.text, 1);
    for (unsigned i = 0; !memory->threads && i < memory->count; i++)
        r->p->locations[memory->first + i].region = region;
    memory->threads |= 1U << (r->thread - r->p->threads);
}

/* "@sg 0, wg 0, dev 0" or "@host". What is left out is a thread's own, on device 0. */
static void read_place(struct reader *r, unsigned number)
{
    static const char *const units[] = { "sg", "wg", "dev" };
    struct litmus_thread *t = r->thread;
    unsigned *const fields[] = { &t->sub_group, &t->group, &t->device };

    t->sub_group = t->group = UINT32_MAX - number;
    if (!accept_token(r, "@") || (t->on_host = accept_token(r, "host")))
        return;
    do {
        const unsigned unit = expect_any(r, units, COUNT(units), "sg, wg, dev or host");

        if (token_is(r->token, "-"))
            refuse_token(r, "a number from 0");
        *fields[unit] = (unsigned)read_number(r);
    } while (accept_token(r, ","));
}

/* -1 unless the token is "P" and a number. */
static int thread_number(struct token token)
{
    bool is_thread = token.kind == TOKEN_NAME && *token.start == 'P' && token.length > 1 &&
                     token.length < 6 &&
                     (int)strspn(token.start + 1, "0123456789") == token.length - 1;

    return is_thread ? (int)strtol(token.start + 1, NULL, 10) : -1;
}

static void read_thread(struct reader *r)
{
    const unsigned number = r->p->thread_count;

    if (number == LITMUS_THREADS)
        refuse_at(r, r->token.line, "the program is above the limit of %d threads", LITMUS_THREADS);
    if (thread_number(r->token) != (int)number)
        refuse_token(r, number ? "the threads in the order of their numbers" : "the thread P0");
    advance(r);
    r->thread = &r->p->threads[r->p->thread_count++];
    read_place(r, number);
    expect_token(r, "(");
    for (bool first = true; !accept_token(r, ")"); first = false) {
        if (!first)
            expect_token(r, ",");
        read_parameter(r);
    }
    read_thread_code(r);
}

static unsigned read_thread_number(struct reader *r)
{
    int number = thread_number(r->token);

    if (number >= 0)
        advance(r);
    else
        number = read_number(r);
    if (number < 0 || number >= (int)r->p->thread_count)
        refuse(r, "there is no thread %d", number);
    return (unsigned)number;
}

/* "(device (work_group P0 P1) (work_group P2))". `units` has the sub-group, group and device. */
static void read_scope_tree(struct reader *r, const unsigned outer[3], unsigned *count,
                            unsigned *placed)
{
    static const char *const levels[] = { "sub_group", "work_group", "device", "all_svm_devices" };
    unsigned units[4] = { outer[0], outer[1], outer[2] };

    descend(r);
    expect_token(r, "(");
    units[expect_any(r, levels, COUNT(levels),
                     "all_svm_devices, device, work_group or sub_group")] = ++*count;
    while (!accept_token(r, ")")) {
        if (token_is(r->token, "(")) {
            read_scope_tree(r, units, count, placed);
            continue;
        }
        struct litmus_thread *t = &r->p->threads[read_thread_number(r)];
        t->sub_group = units[0] ? units[0] : t->sub_group;
        t->group = units[1] ? units[1] : t->group;
        t->device = units[2];
        *placed |= 1U << (t - r->p->threads);
    }
    r->depth--;
}

static void require_same_barriers(struct reader *r, unsigned i, unsigned j)
{
    const struct litmus_thread *s = &r->p->threads[i], *t = &r->p->threads[j];

    for (unsigned phase = 0; barrier_after(s, phase) || barrier_after(t, phase); phase++) {
        const struct litmus_operation *a = barrier_after(s, phase), *b = barrier_after(t, phase);

        if (!a || !b)
            refuse_at(r, a ? a->line : b->line,
                      "P%u is in the same work-group, but does not reach this barrier", a ? j : i);
        const struct token first = r->labels[i][a - s->operations],
                           second = r->labels[j][b - t->operations];
        bool apart = first.start && second.start &&
                     (first.length != second.length ||
                      memcmp(first.start, second.start, (size_t)first.length) != 0);

        if (apart || a->regions != b->regions || a->scope != b->scope)
            refuse_at(r, b->line, "this barrier differs from that in line %u, which it meets",
                      a->line);
    }
}

/* ---- The question ---- */

/* "1:r0", "x", "[x]" or "x[1]". Herd also lets "1:x" stand for the location. */
static unsigned read_observed(struct reader *r)
{
    struct litmus *p = r->p;
    const bool in_thread =
        r->token.kind == TOKEN_NUMBER || (thread_number(r->token) >= 0 && *r->at == ':');
    struct litmus_observed own = { .thread = in_thread ? read_thread_number(r) : 0 };

    if (in_thread)
        expect_token(r, ":");
    const bool enclosed = accept_token(r, "[");
    const struct name name = read_name(r, "a location, or a variable such as 1:r0");
    const struct memory_name *memory = find_memory(r, name.text);
    int32_t number = in_thread ? find_register(&p->threads[own.thread], name.text) : -1;
    own.is_register = number >= 0;
    if (!own.is_register && !memory)
        refuse(r, "there is no %s '%s'", in_thread ? "variable" : "location", name.text);
    if (!own.is_register) {
        const bool indexed = accept_token(r, "[");

        number = indexed ? read_number(r) : 0;
        if ((uint32_t)number >= memory->count)
            refuse(r, "'%s' has no element %d", name.text, (int)number);
        if (indexed)
            expect_token(r, "]");
        number += (int32_t)memory->first;
        own.thread = 0;
    }
    if (enclosed)
        expect_token(r, "]");
    own.number = (unsigned)number;
    if (row_of_observed(p, own) >= 0)
        return (unsigned)row_of_observed(p, own);
    if (p->observed_count == LITMUS_OBSERVED)
        refuse(r, "the question is about more than the limit of %d values", LITMUS_OBSERVED);
    p->observed[p->observed_count] = own;
    return p->observed_count++;
}

static void add_clause(struct reader *r, struct litmus_clause clause)
{
    if (r->p->clause_count == LITMUS_CLAUSES)
        refuse(r, "the question is above the limit of %d parts", LITMUS_CLAUSES);
    r->p->clauses[r->p->clause_count++] = clause;
}

static void read_alternatives(struct reader *r);

static void read_claim(struct reader *r)
{
    bool negated = accept_token(r, "~") || accept_token(r, "not");

    descend(r);
    if (negated) {
        read_claim(r);
    } else if (accept_token(r, "(")) {
        read_alternatives(r);
        expect_token(r, ")");
    } else {
        unsigned observed = read_observed(r);

        negated = accept_token(r, "!=");
        if (!negated && !accept_token(r, "=="))
            expect_token(r, "=");
        add_clause(r, (struct litmus_clause){ CLAUSE_EQUALS, observed, read_number(r) });
    }
    if (negated)
        add_clause(r, (struct litmus_clause){ .kind = CLAUSE_NOT });
    r->depth--;
}

static void read_conjunction(struct reader *r)
{
    for (read_claim(r); accept_token(r, "/\\");
         add_clause(r, (struct litmus_clause){ .kind = CLAUSE_AND }))
        read_claim(r);
}

static void read_alternatives(struct reader *r)
{
    for (read_conjunction(r); accept_token(r, "\\/");
         add_clause(r, (struct litmus_clause){ .kind = CLAUSE_OR }))
        read_conjunction(r);
}

static void read_question(struct reader *r)
{
    if (accept_token(r, "locations")) {
        expect_token(r, "[");
        for (; !accept_token(r, "]"); accept_token(r, ";"))
            read_observed(r);
    }
    if (token_is(r->token, "forall"))
        refuse_at(r, r->token.line, "in place of 'forall (...)', ask 'exists (~(...))'");
    accept_token(r, "~");
    if (!accept_token(r, "exists"))
        refuse_token(r, "another thread, or 'exists' and an outcome");
    read_alternatives(r);
    accept_token(r, ";");
    if (r->token.kind != TOKEN_END)
        refuse_token(r, "the end of the file");
}

static void read_all(struct reader *r)
{
    const struct litmus *p = r->p;
    unsigned units = 0, placed = 0;

    read_head(r);
    do
        read_thread(r);
    while (thread_number(r->token) >= 0);
    if (accept_token(r, "scopeTree"))
        do
            read_scope_tree(r, (unsigned[3]){ 0 }, &units, &placed);
        while (token_is(r->token, "("));
    if (units && placed + 1 != 1U << p->thread_count)
        refuse(r, "the scopeTree leaves out P%d", __builtin_ctz(~placed));
    for (unsigned j = 1; j < p->thread_count; j++)
        for (unsigned i = 0; i < j; i++)
            if (litmus_common_scope(&p->threads[i], &p->threads[j]) <= SCOPE_GROUP)
                require_same_barriers(r, i, j);
    read_question(r);
}

static void try_to_read(struct reader *r)
{
    if (!setjmp(r->refused))
        read_all(r);
}

char *litmus_parse(const char *path, const char *text, struct litmus *p)
{
    struct reader r = { .path = path, .at = skip_bom((char *)text), .line = 1, .p = p };

    try_to_read(&r);
    return r.problem;
}

struct litmus *litmus_from_text(const char *path, const char *text)
{
    struct litmus *p = allocate(1, sizeof *p);
    char *problem = litmus_parse(path, text, p);

    if (problem)
        fatal("%s", problem);
    return p;
}

char *litmus_refusal(const char *path, const struct exploration *e)
{
    if (e->too_large)
        return format_string("%s: the program is above the limit of %d executions or %d outcomes",
                             path, MODEL_EXECUTIONS, MODEL_OUTCOMES);
    return e->out_of_bounds ? format_string("%s:%u: this index can be outside its array", path,
                                            e->out_of_bounds->line)
                            : NULL;
}
