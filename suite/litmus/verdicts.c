#include "suite/litmus/verdicts.h"

#include "reference/litmus.h"
#include "suite/base/text.h"

static uint8_t kind_in(const struct exploration *e, const int32_t *values)
{
    const struct litmus_outcome *o = find_litmus_outcome(e, values);

    if (!o || o->broken != AXIOM_NONE)
        return (uint8_t)(o ? o->broken : AXIOM_UNKNOWN);
    return o->is_serial ? OUTCOME_SERIAL : o->interleaves ? OUTCOME_INTERLEAVED : OUTCOME_WEAK;
}

static bool allows_more(const struct exploration *twin, const struct exploration *test)
{
    if (twin->too_large || twin->racing[0] || twin->out_of_bounds)
        return false;
    for (const struct litmus_outcome *o = twin->outcomes; o < twin->outcomes + twin->count; o++)
        if (o->broken == AXIOM_NONE && kind_in(test, o->values) < AXIOM_NONE)
            return true;
    return false;
}

static bool has_two_accesses(const struct litmus_thread *t)
{
    unsigned accesses = 0;

    FOR_EACH_OPERATION(op, t)
        accesses += litmus_is_access(op);
    return accesses > 1;
}

/* One twin has no order at all. There is also one for each thread that has accesses to reorder,
 * unless plain accesses or barriers tie the threads' orders together. Returns how many there are.
 */
static size_t candidates_of(const struct litmus *p, const struct placement *s, unsigned *weakened)
{
    size_t count = 0;

    if (s->ordered)
        weakened[count++] = ALL_THREADS;
    for (unsigned i = 0; !s->plain && !s->barriers && i < p->thread_count; i++)
        if ((s->ordered & 1U << i) && s->ordered != 1U << i && has_two_accesses(&p->threads[i]))
            weakened[count++] = 1U << i;
    return count;
}

/* Returns false if there is no room for it. */
static bool add_row(struct verdicts *v, size_t width, const int32_t *values)
{
    for (size_t row = 0; row < v->rows; row++)
        if (memcmp(&v->values[row * width], values, width * sizeof *values) == 0)
            return true;
    if (v->rows == MOST_ROWS)
        return false;
    memcpy(&v->values[v->rows++ * width], values, width * sizeof *values);
    return true;
}

/* Adds all of them, or else none. */
static bool add_allowed_rows(struct verdicts *v, size_t width, const struct exploration *e)
{
    const size_t before = v->rows;

    for (const struct litmus_outcome *o = e->outcomes; o < e->outcomes + e->count; o++) {
        if (o->broken == AXIOM_NONE && !add_row(v, width, o->values)) {
            v->rows = before;
            return false;
        }
    }
    return true;
}

/* Forbidden outcomes only say which axiom they break, so they take what room is left. */
static void complete_table(struct verdicts *v, struct exploration *const *forms, size_t width)
{
    for (size_t i = 0; i < forms[0]->count; i++)
        add_row(v, width, forms[0]->outcomes[i].values);
    for (size_t row = 0; row < v->rows; row++) {
        int32_t values[LITMUS_OBSERVED] = { 0 };

        memcpy(values, &v->values[row * width], width * sizeof *values);
        for (size_t form = 0; form < v->forms; form++)
            v->kinds[row * v->forms + form] = kind_in(forms[form], values);
    }
}

struct verdicts verdicts_of(const struct litmus *p, const struct placement *s,
                            enum model_rules rules)
{
    struct exploration *forms[MOST_FORMS] = { explore_litmus(p, rules) };
    const struct litmus_operation *const *racing = forms[0]->racing;
    struct verdicts v = { .forms = 1, .out_of_thin_air = forms[0]->out_of_thin_air };
    unsigned candidates[MOST_FORMS];

    if (racing[0])
        v.refusal = format_string("lines %u and %u race under the rules of OpenCL %s, so a driver "
                                  "may do anything",
                                  MIN(racing[0]->line, racing[1]->line),
                                  MAX(racing[0]->line, racing[1]->line),
                                  rules == RULES_3_1 ? "3.1" : "3.0");
    else if (forms[0]->too_large || forms[0]->out_of_bounds)
        v.refusal = copy_string("the model has no verdict on it");
    else if (!add_allowed_rows(&v, p->observed_count, forms[0]))
        v.refusal = format_string("it has more allowed outcomes than the limit of %d for a device",
                                  MOST_ROWS);
    else
        v.refusal = copy_string(s->unfit);
    for (size_t i = 0, count = v.refusal ? 0 : candidates_of(p, s, candidates); i < count; i++) {
        struct litmus *twin AUTO_FREE = twin_of(p, s, candidates[i]);
        struct exploration *e = explore_litmus(twin, rules);

        if (allows_more(e, forms[0]) && add_allowed_rows(&v, p->observed_count, e)) {
            v.out_of_thin_air |= (unsigned)e->out_of_thin_air << v.forms;
            v.weakened[v.forms] = candidates[i];
            forms[v.forms++] = e;
        } else {
            free(e);
        }
    }
    if (!v.refusal)
        complete_table(&v, forms, p->observed_count);
    for (size_t form = 0; form < COUNT(forms); form++)
        free(forms[form]);
    return v;
}
