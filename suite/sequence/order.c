#include "suite/sequence/order.h"

#include "suite/base/base.h"

#define FOR_EACH_IN_SET(i, set)                                                                    \
    for (size_t i = 0; (set) >> (i); (i)++)                                                        \
        if ((set) >> (i)&1)

static bool touches(const struct host_call *c, uint32_t object)
{
    return object && (c->to.object == object || c->from.object == object);
}

/* By whole objects, since the specification leaves it undefined if two commands change one object
 * at once. A mapping counts as a change. */
static bool changes_what_it_uses(const struct host_call *one, const struct host_call *other)
{
    return touches(other, one->to.object) ||
           (one->manner == TRIAL_BY_MAPPING && touches(other, one->from.object));
}

/* Without those that another of them follows. */
static call_set unordered_dependencies(const struct order *o, size_t call)
{
    const struct host_call *calls = o->s->calls, *c = &calls[call];
    call_set known = o->implied[c->queue] | o->over, missing = 0;

    for (size_t i = call; i-- > 0;) {
        if (!(known >> i & 1) &&
            (changes_what_it_uses(c, &calls[i]) || changes_what_it_uses(&calls[i], c))) {
            missing |= (call_set)1 << i;
            known |= o->with_earlier[i];
        }
    }
    return missing;
}

static void use_queue(struct order *o, enum queue_name queue)
{
    if (queue != QUEUE_FIRST && !o->queues[queue])
        o->queues[queue] = trial_add_queue(o->t, queue >= QUEUE_UNORDERED);
    trial_use_queue(o->t, o->queues[queue]);
}

static void open_gate(struct order *o)
{
    if (o->opens_at)
        trial_open_gate(o->t, o->gate);
    o->opens_at = 0;
}

/* Each of these returns what is then known to come before the call. */

static call_set list_events(struct order *o, call_set missing)
{
    call_set before = 0;

    FOR_EACH_IN_SET(i, missing)
    {
        o->waits[o->wait_count++] = o->steps[i];
        before |= o->with_earlier[i];
    }
    return before;
}

/* By a marker in each of their queues, or by finishing those. */
static call_set await_queues(struct order *o, call_set missing, bool by_host)
{
    call_set before = 0;
    unsigned queues = 0;

    FOR_EACH_IN_SET(i, missing)
    queues |= 1U << o->s->calls[i].queue;
    FOR_EACH_IN_SET(queue, queues)
    {
        if (by_host)
            trial_host_wait(o->t);
        else
            o->waits[o->wait_count++] = trial_marker(o->t);
        use_queue(o, (enum queue_name)queue);
        before |= o->issued[queue];
    }
    return before;
}

static void give_waits(struct order *o)
{
    for (size_t i = 0; i < o->wait_count; i++)
        trial_wait_for(o->t, o->waits[i]);
    o->wait_count = 0;
}

/* A barrier with no list waits for all of its own queue. */
static call_set add_barrier(struct order *o, call_set missing, enum queue_name queue)
{
    const call_set before =
        missing & ~o->issued[queue] ? list_events(o, missing) : o->issued[queue];

    trial_barrier(o->t);
    use_queue(o, queue);
    give_waits(o);
    return o->implied[queue] |= before;
}

static call_set add_dependencies(struct order *o, const struct host_call *c, call_set missing)
{
    switch (c->ordering) {
    case BY_BARRIER:
        return add_barrier(o, missing, c->queue);
    case BY_MARKERS:
        return await_queues(o, missing, false);
    case BY_WAITING:
        o->over |= list_events(o, missing);
        trial_host_wait(o->t);
        give_waits(o);
        return o->over;
    case BY_FINISHING:
        return o->over |= await_queues(o, missing, true);
    default:
        return list_events(o, missing);
    }
}

void order_before(struct order *o, size_t call)
{
    const struct host_call *c = &o->s->calls[call];
    const call_set missing = unordered_dependencies(o, call);
    const bool blocks = c->manner == TRIAL_BY_MAPPING || (c->forms & TRIAL_BLOCKING);

    if (blocks || (missing && c->ordering >= BY_WAITING))
        open_gate(o);
    o->with_earlier[call] = (call_set)1 << call | (missing ? add_dependencies(o, c, missing) : 0);
    o->with_earlier[call] |= o->implied[c->queue];
    if (c->held_for && !blocks && !o->opens_at) {
        o->waits[o->wait_count++] = o->gate = trial_gate(o->t);
        o->opens_at = MIN(call + c->held_for, o->s->call_count);
    }
}

void order_after(struct order *o, size_t call)
{
    const enum queue_name queue = o->s->calls[call].queue;

    o->steps[call] = trial_step(o->t);
    use_queue(o, queue);
    give_waits(o);
    o->issued[queue] |= o->with_earlier[call];
    if (queue < QUEUE_UNORDERED)
        o->implied[queue] = o->issued[queue];
    if (o->opens_at == call + 1)
        open_gate(o);
}
