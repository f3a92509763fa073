/* An execution is three choices: the way that each thread goes, the modification order of each
 * location, and the write that each read takes its value from. All are tried, in that order. */
#include "reference/model/explore.h"

#include "reference/checker.h"
#include "reference/model/values.h"

/* Up to this many executions, even those are judged that contradict one thread's own order. They
 * are never allowed, but they tell which axiom a forbidden outcome breaks. */
#define FEW_EXECUTIONS 2000

struct search {
    const struct litmus *p;
    enum model_rules rules;
    bool only_counts, skips_incoherent;
    size_t executions, limit;
    struct execution x;
    struct path path;
    unsigned rank[LITMUS_EVENTS]; /* of a write, in its modification order */
    unsigned last[LITMUS_LOCATIONS];
    struct exploration *found;
};

static bool is_over(const struct search *s)
{
    return s->executions > s->limit || s->found->too_large;
}

/* ---- Outcomes ---- */

static bool is_asked_for(const struct litmus *p, const int32_t *values)
{
    bool stack[LITMUS_CLAUSES + 2] = { false };
    unsigned top = 1;

    for (const struct litmus_clause *c = p->clauses; c < p->clauses + p->clause_count; c++) {
        if (c->kind == CLAUSE_EQUALS) {
            stack[++top] = values[c->observed] == c->value;
        } else if (c->kind == CLAUSE_NOT) {
            stack[top] = !stack[top];
        } else if (top > 1) {
            top--;
            stack[top] =
                c->kind == CLAUSE_AND ? stack[top] && stack[top + 1] : stack[top] || stack[top + 1];
        }
    }
    return stack[top];
}

static int compare_outcomes(const void *left, const void *right)
{
    const struct litmus_outcome *a = left, *b = right;

    for (unsigned i = 0; i < LITMUS_OBSERVED; i++)
        if (a->values[i] != b->values[i])
            return a->values[i] < b->values[i] ? -1 : 1;
    return 0;
}

const struct litmus_outcome *find_litmus_outcome(const struct exploration *e, const int32_t *values)
{
    struct litmus_outcome key = { 0 };

    memcpy(key.values, values, sizeof key.values);
    return bsearch(&key, e->outcomes, e->count, sizeof key, compare_outcomes);
}

/* NULL if there is no room for it. */
static struct litmus_outcome *outcome_of(const struct search *s, const struct valuation *v)
{
    struct exploration *e = s->found;
    struct litmus_outcome own = { 0 };

    for (unsigned i = 0; i < s->p->observed_count; i++) {
        const struct litmus_observed *o = &s->p->observed[i];
        own.values[i] = o->is_register ? v->observed[i] : v->stored[s->last[o->number]].value;
    }
    const struct litmus_outcome *known = find_litmus_outcome(e, own.values);
    if (known)
        return e->outcomes + (known - e->outcomes);
    if (e->count == MODEL_OUTCOMES)
        return NULL;
    size_t at = e->count++;
    for (; at > 0 && compare_outcomes(&own, &e->outcomes[at - 1]) < 0; at--)
        e->outcomes[at] = e->outcomes[at - 1];
    own.is_asked_for = is_asked_for(s->p, own.values);
    e->outcomes[at] = own;
    return &e->outcomes[at];
}

static void record(const struct search *s, const struct valuation *v, struct judgement j)
{
    struct exploration *e = s->found;
    struct litmus_outcome *outcome = outcome_of(s, v);

    e->too_large |= !outcome;
    if (!outcome)
        return;
    /* The execution that comes closest to being allowed explains the outcome. */
    outcome->broken = j.broken > outcome->broken ? j.broken : outcome->broken;
    if (j.broken != AXIOM_NONE)
        return;
    outcome->interleaves |= j.interleaves;
    outcome->is_serial |= j.is_serial;
    e->allows_question |= outcome->is_asked_for;
    for (unsigned i = 0; j.races && i < 2; i++)
        e->racing[i] = s->x.events[j.racing[i]].operation;
    for (const struct path_step *at = s->path.steps; at < s->path.steps + s->path.count; at++)
        if (litmus_is_access(at->operation) && at->element == at->operation->span)
            e->out_of_bounds = at->operation;
}

/* ---- Values ---- */

/* Returns how many there are. */
static size_t constants_of(const struct litmus *p, int32_t *constants)
{
    size_t count = 0, kept = 0;

    constants[count++] = 0;
    for (unsigned i = 0; i < p->clause_count; i++)
        constants[count++] = p->clauses[i].value;
    for (const struct litmus_thread *t = p->threads; t < p->threads + p->thread_count; t++) {
        FOR_EACH_OPERATION(op, t) {
            constants[count++] = op->a.is_register ? 0 : op->a.value;
            constants[count++] = op->b.is_register ? 0 : op->b.value;
        }
    }
    for (size_t i = 0, earlier = 0; i < count; i++, earlier = 0) {
        while (earlier < kept && constants[earlier] != constants[i])
            earlier++;
        if (earlier == kept)
            constants[kept++] = constants[i];
    }
    return kept;
}

static void guess(struct search *s, const struct valuation *v, unsigned read, struct judgement j);

/* Returns what the read's own source then stores. */
static struct model_value assume(struct search *s, struct valuation v, unsigned read, int32_t value,
                                 struct judgement j)
{
    unsigned next = 0;

    s->executions++;
    v.loaded[read] = (struct model_value){ .known = true, .value = value };
    enum settling settling = settle_values(s->p, &s->x, &s->path, &v, &next);
    if (settling == CIRCULAR)
        guess(s, &v, next, j);
    if (settling == SETTLED)
        record(s, &v, j);
    return v.stored[s->path.source[read]];
}

/* Atomic Operations: values out of thin air "should" not appear, and its own example has one. Where
 * a value only seems to depend on itself, as in r ^ r, any guess leads to the right one. */
static void guess(struct search *s, const struct valuation *v, unsigned read, struct judgement j)
{
    int32_t constants[1 + LITMUS_CLAUSES + 2 * LITMUS_THREADS * LITMUS_OPERATIONS];
    size_t count = constants_of(s->p, constants);

    s->found->out_of_thin_air = true;
    for (size_t i = 0; i < count && !is_over(s); i++) {
        struct model_value implied = assume(s, *v, read, constants[i], j);

        if (implied.known && implied.value != constants[i])
            assume(s, *v, read, implied.value, j);
    }
}

static void judge_choices(struct search *s)
{
    struct execution *x = &s->x;
    struct valuation v = { 0 };
    unsigned read = 0;
    enum settling settling = settle_values(s->p, x, &s->path, &v, &read);

    if (settling == CONTRADICTED)
        return;
    x->reads_from = x->modification_order = (struct relation){ { 0 } };
    FOR_EACH_EVENT(r, x->reads)
        x->reads_from.to[s->path.source[r]] |= EVENT(r);
    FOR_EACH_EVENT(a, x->writes)
        FOR_EACH_EVENT(b, x->writes & x->same_location.to[a])
            x->modification_order.to[a] |= s->rank[a] < s->rank[b] ? EVENT(b) : 0;
    struct judgement j = judge_execution(x);
    if (settling == SETTLED)
        record(s, &v, j);
    else if (j.broken == AXIOM_NONE)
        guess(s, &v, read, j);
}

/* ---- The write of each read ---- */

/* The sources of the earlier reads are chosen. */
static bool is_coherent(const struct search *s, unsigned read, unsigned source)
{
    const struct execution *x = &s->x;

    if (x->writes & EVENT(read))
        return s->rank[source] + 1 == s->rank[read];
    FOR_EACH_EVENT(other, x->same_location.to[read] & x->same_thread.to[read]) {
        bool writes = x->writes & EVENT(other);

        if ((x->sequenced_before.to[other] & EVENT(read)) &&
            s->rank[source] < s->rank[writes ? other : s->path.source[other]])
            return false;
        if ((x->sequenced_before.to[read] & EVENT(other)) && writes &&
            s->rank[source] >= s->rank[other])
            return false;
    }
    return true;
}

static void choose_sources(struct search *s, unsigned first)
{
    unsigned read = next_event(s->x.reads, first);

    if (read == LITMUS_EVENTS) {
        s->executions++;
        if (!s->only_counts)
            judge_choices(s);
        return;
    }
    FOR_EACH_EVENT(source, s->x.writes & s->x.same_location.to[read] & ~EVENT(read)) {
        if (is_over(s) || (s->skips_incoherent && !is_coherent(s, read, source)))
            continue;
        s->path.source[read] = source;
        choose_sources(s, read + 1);
    }
}

/* ---- Modification orders ---- */

static bool follows_any(const struct execution *x, unsigned event, event_set others)
{
    FOR_EACH_EVENT(other, others)
        if (x->sequenced_before.to[other] & EVENT(event))
            return true;
    return false;
}

/* Each write that is left in turn comes next in the order of its location. */
static void choose_orders(struct search *s, event_set left)
{
    if (!left) {
        choose_sources(s, 0);
        return;
    }
    const unsigned first = next_event(left, 0), location = s->x.events[first].location,
                   previous = s->last[location];
    const event_set rivals = left & s->x.same_location.to[first];

    FOR_EACH_EVENT(write, rivals) {
        if (is_over(s) || (s->skips_incoherent && follows_any(&s->x, write, rivals)))
            continue;
        s->rank[write] = s->rank[previous] + 1;
        s->last[location] = write;
        choose_orders(s, left & ~EVENT(write));
    }
    s->last[location] = previous;
}

/* ---- The way of each thread ---- */

/* Where the thread goes on that passes over the branch which begins at this IF or ELSE. */
static unsigned after_branch(const struct litmus_thread *thread, unsigned at)
{
    for (unsigned depth = 1; depth > 0;) {
        enum litmus_kind kind = thread->operations[++at].kind;

        if (kind == LITMUS_IF)
            depth++;
        else if (kind == LITMUS_END || (kind == LITMUS_ELSE && depth == 1))
            depth--;
    }
    return at + 1;
}

static void add_events(struct search *s, const struct path_step *step)
{
    const struct litmus_operation *op = step->operation;
    struct execution *x = &s->x;
    struct event e = { .thread = &s->p->threads[step->thread],
                       .operation = op,
                       .regions = op->regions,
                       .order = op->order };

    if (litmus_is_access(op) && step->element < op->span) {
        bool fails = op->kind == LITMUS_COMPARE && !step->taken;

        e.location = op->location + step->element;
        e.regions = REGION_BIT(s->p->locations[e.location].region);
        e.reads = op->kind != LITMUS_STORE;
        e.writes = op->kind != LITMUS_LOAD && !fails;
        e.order = fails ? op->failure_order : op->order;
        x->events[x->count++] = e;
    } else if (op->kind == LITMUS_FENCE) {
        x->events[x->count++] = e;
    } else if (op->kind == LITMUS_BARRIER) {
        for (const struct litmus_operation *earlier = e.thread->operations; earlier <= op;
             earlier++)
            e.barrier += earlier->kind == LITMUS_BARRIER;
        e.order = ORDER_RELEASE;
        x->events[x->count++] = e;
        e.order = ORDER_ACQUIRE;
        x->events[x->count++] = e;
    }
}

/* A branch on the success of the comparison just before it can only go the same way. */
static bool contradicts_comparison(const struct path_step *before, const struct path_step *step)
{
    const struct litmus_operation *op = step->operation;

    return op->kind == LITMUS_IF && before->thread == step->thread &&
           before->operation->kind == LITMUS_COMPARE && op->a.is_register &&
           (unsigned)op->a.value == before->operation->success && step->taken != before->taken &&
           before->element < before->operation->span;
}

static void choose_ways(struct search *s, unsigned thread, unsigned at)
{
    for (; thread < s->p->thread_count && at == s->p->threads[thread].operation_count; at = 0)
        thread++;
    if (thread == s->p->thread_count) {
        relate_events(&s->x, s->rules);
        choose_orders(s, s->x.writes & ~s->x.initial);
        return;
    }
    const struct litmus_thread *t = &s->p->threads[thread];
    const struct litmus_operation *op = &t->operations[at];
    const unsigned steps = s->path.count, events = s->x.count;
    const unsigned ways = op->kind == LITMUS_IF || op->kind == LITMUS_COMPARE ? 2 : 1,
                   elements = op->index.is_register ? op->span + 1 : 1;

    for (unsigned choice = 0; choice < ways * elements && !is_over(s); choice++) {
        const struct path_step step = { thread, op, choice % ways, choice / ways, events };
        bool jumps = op->kind == LITMUS_ELSE || (op->kind == LITMUS_IF && !step.taken);

        if (steps && contradicts_comparison(&s->path.steps[steps - 1], &step))
            continue;
        s->path.steps[s->path.count++] = step;
        add_events(s, &step);
        choose_ways(s, thread, jumps ? after_branch(t, at) : at + 1);
        s->path.count = steps;
        s->x.count = events;
    }
}

/* Returns whether it stays within the limit. */
static bool search_within(struct search *s, size_t limit)
{
    s->executions = 0;
    s->limit = limit;
    choose_ways(s, 0, 0);
    return !is_over(s);
}

struct exploration *explore_litmus(const struct litmus *p, enum model_rules rules)
{
    struct search *s = checker_memory(1, sizeof *s);
    struct exploration *found = checker_memory(1, sizeof *found);

    s->p = p;
    s->rules = rules;
    s->found = found;
    for (unsigned i = 0; i < p->location_count; i++) {
        s->last[i] = i;
        s->x.events[s->x.count++] = (struct event){ .writes = true,
                                                    .location = i,
                                                    .regions = REGION_BIT(p->locations[i].region) };
    }
    s->only_counts = true;
    s->skips_incoherent = !search_within(s, FEW_EXECUTIONS);
    s->only_counts = !search_within(s, MODEL_EXECUTIONS);
    found->too_large = s->only_counts || !search_within(s, MODEL_EXECUTIONS);
    free(s);
    return found;
}
