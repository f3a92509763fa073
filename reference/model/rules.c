/* First the named relations, then the axioms. Each cites its section of the OpenCL API
 * specification, 3.0 and 3.1. Where two passages disagree, the one that allows more is taken. */
#include "reference/model/rules.h"

/* ---- Relations that the program fixes ---- */

/* Memory Ordering Rules: the operands of one operator are unsequenced. */
static bool is_sequenced_before(const struct event *a, const struct event *b)
{
    if (!a->thread || a->thread != b->thread || a >= b)
        return false;
    unsigned at = (unsigned)(a->operation - a->thread->operations);
    return at < b->operation->statement || at >= b->operation->operands;
}

/* Overview of Atomic and Fence Operations: on local memory a wider scope is reduced. */
static enum litmus_scope reach_of(const struct event *e)
{
    bool reduced = e->regions == REGION_BIT(REGION_LOCAL) && e->operation->scope > SCOPE_GROUP;
    return reduced ? SCOPE_GROUP : e->operation->scope;
}

/* Overview of Atomic and Fence Operations: each scope holds both threads, and before 3.1 the two
 * are also the same. */
static bool have_inclusive_scope(const struct event *a, const struct event *b,
                                 enum model_rules rules)
{
    if (a->order == ORDER_PLAIN || b->order == ORDER_PLAIN)
        return false;
    enum litmus_scope needed = litmus_common_scope(a->thread, b->thread);
    return needed == SCOPE_ITEM || (reach_of(a) >= needed && reach_of(b) >= needed &&
                                    (rules == RULES_3_1 || reach_of(a) == reach_of(b)));
}

/* Work-Group Functions: a barrier is an entry fence that releases and an exit fence that acquires.
 */
static bool meet_at_barrier(const struct event *a, const struct event *b)
{
    return a->barrier && a->barrier == b->barrier && a->thread != b->thread &&
           a->order == ORDER_RELEASE && b->order == ORDER_ACQUIRE &&
           litmus_common_scope(a->thread, b->thread) <= SCOPE_GROUP;
}

static void note(event_set *set, unsigned event, bool belongs)
{
    *set = (*set & (EVENT(event) - 1)) | (belongs ? EVENT(event) : 0);
}

/* Atomic Operations: only a store releases and only a load acquires. A fence does either. */
static void classify(struct execution *x, unsigned i)
{
    const struct event *e = &x->events[i];
    bool is_fence = !e->reads && !e->writes;

    note(&x->initial, i, !e->thread);
    note(&x->reads, i, e->reads);
    note(&x->writes, i, e->writes);
    note(&x->fences, i, is_fence);
    note(&x->atomic, i, e->order != ORDER_PLAIN);
    note(&x->releases, i, (e->writes || is_fence) && e->order >= ORDER_RELEASE);
    note(&x->acquires, i,
         (e->reads || is_fence) && (e->order == ORDER_ACQUIRE || e->order >= ORDER_ACQ_REL));
    note(&x->sequential, i, e->order == ORDER_SEQ_CST);
    for (unsigned region = 0; region < REGION_COUNT; region++)
        note(&x->actions[region], i, e->regions & REGION_BIT(region));
}

void relate_events(struct execution *x, enum model_rules rules)
{
    x->same_thread = x->other_thread = x->same_location = x->sequenced_before = x->inclusive =
        x->barriers = (struct relation){ { 0 } };
    for (unsigned i = 0; i < x->count; i++)
        classify(x, i);
    for (unsigned i = 0; i < x->count; i++) {
        for (unsigned j = 0; j < x->count; j++) {
            const struct event *a = &x->events[i], *b = &x->events[j];
            bool accesses = !(x->fences & (EVENT(i) | EVENT(j)));

            note(&x->same_thread.to[i], j, a->thread && a->thread == b->thread);
            note(&x->other_thread.to[i], j, a->thread && b->thread && a->thread != b->thread);
            note(&x->same_location.to[i], j, accesses && a->location == b->location);
            note(&x->sequenced_before.to[i], j, is_sequenced_before(a, b));
            note(&x->inclusive.to[i], j, have_inclusive_scope(a, b, rules));
            note(&x->barriers.to[i], j, meet_at_barrier(a, b));
        }
    }
}

/* ---- Relations of one execution ---- */

#define ALL (~(event_set)0)

/* From a read to the writes that are later than the one that it takes its value from. */
static struct relation reads_before(const struct execution *x)
{
    return without(then(inverse(x->reads_from), x->modification_order), identity(ALL));
}

/* Memory Ordering Rules: from a write to itself, and to those that follow it without a gap in the
 * modification order and are of its own thread or are read-modify-writes. */
static struct relation release_sequence(const struct execution *x)
{
    struct relation mo = x->modification_order;
    struct relation continuing = either(both(mo, x->same_thread), between(ALL, mo, x->reads));

    return either(identity(x->writes), without(continuing, then(without(mo, continuing), mo)));
}

/* Atomic Operations and Fence Operations: a release, or a release fence before a write, meets an
 * acquire, or an acquire fence after a read, through an atomic object of this region. */
static struct relation meets_through(const struct execution *x, enum litmus_region region)
{
    event_set here = x->actions[region], objects = here & x->atomic & ~x->fences;
    struct relation to_write =
        either(identity(x->releases & objects),
               between(x->releases & x->fences & here, x->sequenced_before, objects));
    struct relation from_read =
        either(identity(x->acquires & objects),
               between(objects, x->sequenced_before, x->acquires & x->fences & here));
    struct relation read = then(release_sequence(x), x->reads_from);

    return both(then(then(to_write, read), from_read), both(x->inclusive, x->other_thread));
}

/* Fence Operations: two fences that have both flags synchronize in both regions, through an object
 * of either. Atomic Operations says the same of two seq_cst operations. That adds nothing here,
 * since happens-before relates only actions of its own region. */
static struct relation synchronizes_with(const struct execution *x, enum litmus_region region)
{
    struct relation any = either(
        either(meets_through(x, REGION_GLOBAL), meets_through(x, REGION_LOCAL)), x->barriers);

    return between(x->actions[region], any, x->actions[region]);
}

/* Memory Ordering Rules: global-happens-before and local-happens-before. */
static struct relation happens_before_in(const struct execution *x, enum litmus_region region)
{
    event_set here = x->actions[region];
    struct relation initialised = between(x->initial & here, x->same_location, ~x->initial);

    return closure(either(either(between(here, x->sequenced_before, here), initialised),
                          synchronizes_with(x, region)));
}

/* ---- Axioms ---- */

/* Atomic Operations: a read-modify-write reads the last value before its own write. */
static bool updates_are_atomic(const struct execution *x)
{
    struct relation mo = x->modification_order;

    return is_empty(without(between(ALL, x->reads_from, x->writes), without(mo, then(mo, mo))));
}

/* Memory Ordering Rules: a plain load reads its visible side effect. */
static bool plain_loads_see_visible_writes(const struct execution *x, struct relation hb)
{
    struct relation before = between(x->writes, both(hb, x->same_location), ALL);
    struct relation visible = without(before, then(before, before));

    return is_empty(without(between(ALL, x->reads_from, ~x->atomic), visible));
}

/* Atomic Operations: a seq_cst load reads the last seq_cst write before it in S, or else a write
 * that is not seq_cst and does not happen before that one. So it precedes, in S, a write from which
 * on every seq_cst write would hide the one that it reads. */
static struct relation loads_precede(const struct execution *x, struct relation hb)
{
    event_set sc = x->sequential;
    struct relation hidden_by =
        between(ALL, either(between(sc, x->modification_order, sc), hb), sc & x->writes);
    struct relation not_hidden_by =
        without(between(ALL, x->same_location, sc & x->writes), hidden_by);
    struct relation hidden_from = without(both(hidden_by, x->same_location),
                                          then(not_hidden_by, inverse(x->modification_order)));

    return without(then(inverse(x->reads_from), hidden_from), identity(ALL));
}

/* Atomic Operations: the four rules on seq_cst fences, each read as what it demands of S. A fence
 * speaks only for the regions in its flags. */
static struct relation fences_precede(const struct execution *x, enum litmus_region region)
{
    event_set fences = x->sequential & x->fences & x->actions[region];
    event_set objects = x->atomic & ~x->fences & x->actions[region];
    struct relation after_fence = between(fences, x->sequenced_before, objects),
                    before_fence = between(objects, x->sequenced_before, fences);
    struct relation misses = between(objects, reads_before(x), objects);

    return either(either(then(after_fence, misses), then(misses, before_fence)),
                  then(then(after_fence, either(misses, x->modification_order)), before_fence));
}

/* Atomic Operations: there is a total order S of the seq_cst operations. A scope bounds where an
 * operation is visible (Overview of Atomic and Fence Operations), so S binds only pairs whose
 * scopes are inclusive. */
static bool total_order_exists(const struct execution *x, struct relation hb)
{
    struct relation precedes =
        either(either(either(hb, x->modification_order), loads_precede(x, hb)),
               either(fences_precede(x, REGION_GLOBAL), fences_precede(x, REGION_LOCAL)));

    return is_acyclic(without(both(between(x->sequential, precedes, x->sequential), x->inclusive),
                              identity(ALL)));
}

/* Memory Ordering Rules has the four kinds of coherence. Each object is in one region, so the two
 * happens-before relations can be joined for them. */
static enum axiom first_broken(const struct execution *x, struct relation global,
                               struct relation local)
{
    struct relation hb = either(global, local), mo = x->modification_order, rf = x->reads_from;

    if (!updates_are_atomic(x))
        return AXIOM_ATOMICITY;
    if (!is_irreflexive(global) || !is_irreflexive(local))
        return AXIOM_NO_CYCLE;
    if (!plain_loads_see_visible_writes(x, hb))
        return AXIOM_VISIBLE_SIDE_EFFECT;
    if (!is_irreflexive(then(mo, hb)))
        return AXIOM_WRITE_WRITE;
    if (!is_irreflexive(then(either(rf, then(mo, rf)), hb)))
        return AXIOM_READ_WRITE;
    if (!is_irreflexive(then(reads_before(x), hb)))
        return AXIOM_WRITE_READ;
    if (!is_irreflexive(then(then(reads_before(x), rf), hb)))
        return AXIOM_READ_READ;
    return !x->sequential || total_order_exists(x, hb) ? AXIOM_NONE : AXIOM_TOTAL_ORDER;
}

/* Memory Ordering Rules: conflicting actions of two threads that are not atomic with inclusive
 * scope, and of which neither happens before the other. */
static struct relation data_races(const struct execution *x, struct relation hb)
{
    struct relation conflict = between(x->writes, both(x->same_location, x->other_thread), ALL);

    return without(without(conflict, x->inclusive), either(hb, inverse(hb)));
}

struct judgement judge_execution(const struct execution *x)
{
    struct relation global = happens_before_in(x, REGION_GLOBAL),
                    local = happens_before_in(x, REGION_LOCAL);
    struct judgement j = { .broken = first_broken(x, global, local) };

    if (j.broken != AXIOM_NONE)
        return j;
    struct relation races = data_races(x, either(global, local));
    for (unsigned a = 0; a < x->count; a++)
        if (races.to[a])
            j = (struct judgement){ AXIOM_NONE, true, { a, next_event(races.to[a], 0) }, 0, 0 };

    struct relation flow =
        either(either(x->reads_from, x->modification_order), either(reads_before(x), x->barriers));
    j.interleaves = is_acyclic(either(flow, x->sequenced_before));
    j.is_serial = j.interleaves && is_acyclic(then(both(flow, x->other_thread), x->same_thread));
    return j;
}
