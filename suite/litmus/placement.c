#include "suite/litmus/placement.h"

#include "suite/base/base.h"
#include "suite/case/clcheck.h"
#include "suite/litmus/words.h"

static void place_thread(const struct litmus *p, struct placement *s, unsigned number)
{
    const struct litmus_thread *t = &p->threads[number];

    if (t->on_host) {
        s->unfit = s->host ? "only one thread can be run on the host" : s->unfit;
        s->host = t;
        return;
    }
    s->part[number] = s->parts;
    for (unsigned earlier = 0; earlier < number; earlier++) {
        enum litmus_scope common = litmus_common_scope(&p->threads[earlier], t);

        if (common == SCOPE_ALL_DEVICES && !p->threads[earlier].on_host)
            s->unfit = "its threads are on several devices";
        s->in_sub_groups |= common == SCOPE_SUB_GROUP;
        if (common <= SCOPE_GROUP) {
            s->part[number] = s->part[earlier];
            s->member[number]++;
        }
    }
    s->parts += !s->member[number];
    s->most_members = MAX(s->most_members, s->member[number] + 1);
}

const struct litmus_operation *barrier_after(const struct litmus_thread *t, unsigned phase)
{
    FOR_EACH_OPERATION(op, t)
        if (op->kind == LITMUS_BARRIER && phase-- == 0)
            return op;
    return NULL;
}

unsigned locations_of(const struct litmus_operation *op)
{
    return litmus_is_access(op) ? ((1U << op->span) - 1) << op->location : 0;
}

static void add_operation(struct placement *s, unsigned thread, const struct litmus_operation *op)
{
    if (op->kind > LITMUS_BARRIER)
        return;
    *(op->order == ORDER_PLAIN ? &s->plain : &s->atomic) |= locations_of(op);
    s->ordered |= op->order > ORDER_RELAXED ? 1U << thread : 0;
    s->needs |= litmus_is_access(op) ? access_needs(op->order, op->scope)
                                     : fence_needs(op->order, op->scope);
    s->widest = MAX(s->widest, op->scope);
    if (op->order != ORDER_PLAIN && op->scope == SCOPE_ITEM)
        s->unfit = "OpenCL C has memory_scope_work_item only for fences on images";
}

static void check_local_memory(const struct litmus *p, struct placement *s)
{
    for (unsigned a = 0; a < p->thread_count; a++) {
        unsigned local = 0;

        FOR_EACH_OPERATION(op, &p->threads[a])
            local |= locations_of(op) & s->local;
        if (local && p->threads[a].on_host)
            s->unfit = "the host has no local memory";
        for (const struct litmus_thread *b = p->threads; b < p->threads + a; b++)
            FOR_EACH_OPERATION(op, b)
                if ((local & locations_of(op)) &&
                    litmus_common_scope(&p->threads[a], b) > SCOPE_GROUP)
                    s->unfit = "two work-groups share a location in local memory";
    }
}

struct placement placement_of(const struct litmus *p)
{
    struct placement s = { .widest = SCOPE_GROUP, .needs = NEED(C20) };

    for (unsigned i = 0; i < p->location_count; i++)
        s.local |= p->locations[i].region == REGION_LOCAL ? 1U << i : 0;
    for (unsigned i = 0; i < p->thread_count; i++) {
        unsigned barriers = 0;

        place_thread(p, &s, i);
        FOR_EACH_OPERATION(op, &p->threads[i]) {
            add_operation(&s, i, op);
            barriers += op->kind == LITMUS_BARRIER;
        }
        s.barriers = MAX(s.barriers, barriers);
    }
    s.widest = s.host ? SCOPE_ALL_DEVICES : s.parts > 1 ? MAX(s.widest, SCOPE_DEVICE) : s.widest;
    s.needs |= access_needs(ORDER_RELAXED, s.widest) | (s.host ? NEED(SVM_ATOMICS) : 0) |
               (s.in_sub_groups ? NEED(SUB_GROUPS) : 0);
    check_local_memory(p, &s);
    if (s.plain & s.atomic)
        s.unfit = "OpenCL C cannot access one object both plainly and atomically";
    if (!s.parts || (s.host && s.barriers))
        s.unfit = "beside the host there must be a work-item, and no barrier";
    return s;
}

bool weaken_operation(struct litmus_operation *op, const struct placement *s)
{
    if (!litmus_is_access(op))
        return op->kind > LITMUS_BARRIER;
    op->scope = op->order == ORDER_PLAIN ? s->widest : op->scope;
    op->order = op->failure_order = ORDER_RELAXED;
    op->implicit = false;
    return true;
}

struct litmus *twin_of(const struct litmus *p, const struct placement *s, unsigned threads)
{
    struct litmus *twin = allocate(1, sizeof *twin);

    *twin = *p;
    for (unsigned i = 0; i < p->thread_count; i++) {
        struct litmus_thread *t = &twin->threads[i];

        /* A relaxed fence has no effect, and keeps the operations at their numbers. */
        for (unsigned k = 0; (threads & 1U << i) && k < t->operation_count; k++) {
            if (!weaken_operation(&t->operations[k], s)) {
                t->operations[k].kind = LITMUS_FENCE;
                t->operations[k].order = ORDER_RELAXED;
            }
        }
    }
    return twin;
}

int row_of_observed(const struct litmus *p, struct litmus_observed wanted)
{
    for (unsigned i = 0; i < p->observed_count; i++)
        if (p->observed[i].is_register == wanted.is_register &&
            p->observed[i].thread == wanted.thread && p->observed[i].number == wanted.number)
            return (int)i;
    return -1;
}

int row_of_register(const struct litmus *p, const struct litmus_thread *thread, unsigned number)
{
    return row_of_observed(
        p, (struct litmus_observed){ true, (unsigned)(thread - p->threads), number });
}

int row_of_location(const struct litmus *p, unsigned location)
{
    return row_of_observed(p, (struct litmus_observed){ false, 0, location });
}
