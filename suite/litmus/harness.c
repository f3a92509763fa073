#include "suite/litmus/harness.h"

#include "reference/litmus.h"
#include "suite/case/describe.h"
#include "suite/case/provider.h"
#include "suite/litmus/parse.h"
#include "suite/litmus/verdicts.h"
#include "suite/runtime/host_thread.h"

/* Of PARAMETERS in kernels/litmus/harness.h, those before the numbers. */
#define BUFFER_ARGUMENTS 7

struct harness {
    struct trial *t;
    const struct litmus *p;
    const char *entry;
    enum type seen_type;
    struct placement placement;
    struct verdicts verdicts;
    struct rounds rounds;
    struct host_script script;
    bool gathers; /* the final values of global locations */
};

struct string_list litmus_entries(const char *entry)
{
    struct string_list entries = { 0 };

    list_add_once(&entries, "prepare");
    list_add_once(&entries, "gather");
    list_add_once(&entries, entry);
    return entries;
}

/* ---- The host's thread ---- */

static bool add_host_action(struct harness *h, const struct litmus_operation *op)
{
    static const int updates[LITMUS_OPERATOR_COUNT] = {
        [LITMUS_SECOND] = HOST_EXCHANGE, [LITMUS_ADD] = HOST_ADD, [LITMUS_OR] = HOST_OR
    };
    const bool loads = op->kind == LITMUS_LOAD || op->kind == LITMUS_UPDATE;
    const int kind = op->kind == LITMUS_UPDATE  ? updates[op->combine]
                     : op->kind == LITMUS_STORE ? HOST_STORE
                     : op->kind == LITMUS_FENCE ? HOST_FENCE
                                                : HOST_LOAD;

    if ((kind == HOST_LOAD && op->kind != LITMUS_LOAD) || op->order == ORDER_PLAIN ||
        op->b.is_register || op->index.is_register || h->script.count == MOST_HOST_ACTIONS)
        return false;
    h->script.actions[h->script.count++] =
        (struct host_action){ (uint32_t)kind, (uint32_t)(op->order - ORDER_RELAXED), op->location,
                              op->b.value,
                              loads ? row_of_register(h->p, h->placement.host, op->result) : -1 };
    return true;
}

/* Returns whether the host can do all that its thread does, and report all that is asked of it. */
static bool write_script(struct harness *h)
{
    const struct litmus_thread *host = h->placement.host;
    unsigned unreported = 0;

    FOR_EACH_OPERATION(op, host)
        if (!add_host_action(h, op))
            return false;
    for (unsigned r = 0; r < host->register_count; r++)
        unreported |= row_of_register(h->p, host, r) < 0 ? 0 : 1U << row_of_register(h->p, host, r);
    for (const struct host_action *a = h->script.actions; a < h->script.actions + h->script.count;
         a++)
        unreported &= a->row < 0 ? ~0U : ~(1U << a->row);
    return !unreported;
}

static void add_host_thread(const struct harness *h, size_t round, unsigned weakened, size_t first)
{
    struct host_script *script = keep_copy(h->t, &h->script, sizeof *script);
    struct transfer *transfer = &add_step(h->t, STEP_HOST_THREAD)->transfer;

    script->plan = h->rounds.plans[round];
    script->first = (uint32_t)first;
    script->seen_bytes = (uint32_t)type_size(h->seen_type);
    for (size_t i = 0; weakened >> (h->placement.host - h->p->threads) & 1 && i < script->count;
         i++)
        script->actions[i].order = HOST_RELAXED;
    transfer->from = buffer_index(h->t, "cells");
    transfer->to = buffer_index(h->t, "seen");
    transfer->values =
        (struct array){ "script", U32, sizeof *script / sizeof(uint32_t), script, script };
}

/* ---- Launches ---- */

static void add_buffers(struct harness *h)
{
    struct trial *t = h->t;
    const struct rounds *r = &h->rounds;

    input_copy(t, "plans", U32, r->count * sizeof *r->plans / sizeof(uint32_t), r->plans);
    int32_t *locations = input_copy(t, "locations", I32, 2 * (size_t)r->plans->locations, NULL);
    for (unsigned i = 0; i < r->plans->locations; i++) {
        *locations++ = h->p->locations[i].initial;
        *locations = h->placement.local & 1U << i ? -1 : row_of_location(h->p, i);
        h->gathers |= *locations++ >= 0;
    }
    scratch(t, "cells", I32, r->cells);
    pass_buffer(t, "cells");
    scratch(t, "seen", h->seen_type, r->instances * h->verdicts.forms * h->p->observed_count);
    input_copy(t, "met", U32, MOST_PACED_SEATS, NULL);
    updated_freely(t, "met");
    input_copy(t, "noise", U32, r->noise, NULL);
    updated_freely(t, "noise");
    if (h->placement.host) {
        trial_place(t, "cells", TRIAL_SVM_ATOMICS);
        trial_place(t, "seen", TRIAL_SVM_ATOMICS);
    }
}

/* Each kernel gets the buffers once. */
static void launch(struct harness *h, const char *entry, struct shape shape, size_t round,
                   unsigned weakened, size_t first)
{
    struct trial *t = h->t;

    next_launch(t, entry, shape);
    if (trial_step(t) == 0)
        add_buffers(h);
    else if (first == 0)
        repeat_arguments(t, 0, BUFFER_ARGUMENTS);
    else
        keep_arguments(t, BUFFER_ARGUMENTS);
    /* The checker needs none of these, so they are no facts. */
    const uint32_t *numbers = keep_copy(
        t, (uint32_t[]){ (uint32_t)round, weakened, (uint32_t)first }, 3 * sizeof *numbers);
    for (const uint32_t *n = numbers; n < numbers + 3; n++)
        add_argument(t, (struct argument){ .kind = ARGUMENT_VALUE,
                                           .bytes = sizeof *n,
                                           .value = { "number", U32, 1, n, n } });
}

/* The test and its twins run under the same plans. */
static void add_launches(struct harness *h)
{
    const size_t items = MIN(trial_limit(h->t, TRIAL_GROUP_ITEMS), 32);
    const struct shape setup = shape_1d(items, items * (trial_limit(h->t, TRIAL_IS_CPU) ? 1 : 512));
    size_t first = 0;

    for (size_t round = 0; round < h->rounds.count; round++) {
        for (size_t form = 0; form < h->verdicts.forms; form++) {
            const unsigned weakened = h->verdicts.weakened[form];

            launch(h, "prepare", setup, round, weakened, first);
            if (h->placement.host)
                trial_host_wait(h->t);
            launch(h, h->entry, h->rounds.shapes[round], round, weakened, first);
            if (h->placement.host)
                add_host_thread(h, round, weakened, first);
            if (h->gathers)
                launch(h, "gather", setup, round, weakened, first);
            first += (size_t)h->rounds.plans[round].instances * h->p->observed_count;
        }
    }
}

/* ---- The oracle ---- */

static char *name_observed(const struct litmus *p)
{
    struct text names = { 0 };

    for (const struct litmus_observed *o = p->observed; o < p->observed + p->observed_count; o++) {
        const struct litmus_thread *t = &p->threads[o->thread];
        const char *loaded = NULL;

        text_add(&names, names.length ? "," : "");
        if (!o->is_register) {
            text_printf(&names, "the final %s", p->locations[o->number].name);
            continue;
        }
        FOR_EACH_OPERATION(op, t)
            if (litmus_is_access(op) && op->kind != LITMUS_STORE && op->result == o->number)
                loaded = p->locations[op->location].name;
        text_printf(&names, "P%u's %s%s%s", o->thread, t->registers[o->number],
                    loaded ? " from " : "", loaded ? loaded : "");
    }
    return text_take(&names);
}

static void add_oracle(const struct harness *h, const char *text)
{
    struct trial *t = h->t;
    struct test_case *c = t->draft->c;
    const struct verdicts *v = &h->verdicts;
    uint32_t *instances = trial_memory(t, h->rounds.count, sizeof *instances);

    for (size_t i = 0; i < h->rounds.count; i++)
        instances[i] = h->rounds.plans[i].instances;
    facts(t, "instances", U32, h->rounds.count, instances);
    facts(t, "weakened", U32, v->forms, v->weakened);
    facts(t, "values", I32, v->rows * h->p->observed_count, v->values);
    facts(t, "kinds", U8, v->rows * v->forms, v->kinds);
    fact(t, "out_of_thin_air", v->out_of_thin_air);
    CHECK_WITH(t, "reference/litmus.c", check_litmus);
    c->oracle.litmus = case_keep(c, copy_string(text));
    c->oracle.loads = case_keep(c, name_observed(h->p));
}

/* A driver may refuse to build a kernel that declares too much. */
static size_t local_bytes(const struct placement *s)
{
    int arrays = __builtin_popcount(s->local) + __builtin_popcount(s->local & s->plain);

    return (size_t)arrays * LOCAL_CELLS * sizeof(int32_t);
}

/* A built-in test may be racy by one version's rules. The user has asked for a verdict. */
static void cannot_run(struct trial *t, struct test_case *c, const char *reason)
{
    skip_case(t, reason);
    if (test_is_users(t->test))
        c->skip_cause = CAUSE_NOT_JUDGED;
}

void describe_litmus(struct trial *t, const char *text, const char *entry, bool wide)
{
    struct test_case *c = t->draft->c;
    struct harness *h = trial_memory(t, 1, sizeof *h);

    h->t = t;
    h->p = case_keep(c, litmus_from_text(t->test->name, text));
    h->entry = entry;
    h->seen_type = wide ? I32 : U8;
    h->placement = placement_of(h->p);
    h->verdicts =
        verdicts_of(h->p, &h->placement, trial_limit(t, TRIAL_HAS_3_1) ? RULES_3_1 : RULES_3_0);
    if (h->verdicts.refusal) {
        cannot_run(t, c, case_keep(c, h->verdicts.refusal));
    } else if (local_bytes(&h->placement) > trial_limit(t, TRIAL_LOCAL_BYTES)) {
        skip_case(t, "its instances need more local memory than the device has");
    } else if (h->placement.host && !write_script(h)) {
        cannot_run(t, c,
                   "the host can only do up to 8 atomic loads, stores, exchanges, additions, ors "
                   "and fences, of constants");
    } else {
        h->rounds = draw_rounds(t, h->p, &h->placement,
                                h->verdicts.forms * h->p->observed_count * type_size(h->seen_type));
        add_launches(h);
        add_oracle(h, text);
    }
}
