#include "suite/reduce/sequence.h"

#include "suite/generate/sequences.h"
#include "suite/sequence/fields.h"
#include "suite/sequence/rules.h"

struct reducer {
    struct sequence best;
    bool trimmed, stopped;
    judge_function *judge;
    void *data;
};

static void drop_call(struct sequence *s, size_t index)
{
    memmove(&s->calls[index], &s->calls[index + 1], (--s->call_count - index) * sizeof *s->calls);
    s->calls[s->call_count] = (struct host_call){ 0 };
}

static struct sequence without_unused_objects(struct sequence s)
{
    uint32_t numbers[MOST_OBJECTS + 1] = { 0 }, count = 0;

    for (const struct host_call *c = s.calls; c < s.calls + s.call_count; c++)
        numbers[c->to.object] = numbers[c->from.object] = 1;
    numbers[0] = 0;
    for (size_t i = 1; i <= s.object_count; i++) {
        if (numbers[i]) {
            s.objects[count] = s.objects[i - 1];
            numbers[i] = ++count;
        }
    }
    s.object_count = count;
    for (struct host_call *c = s.calls; c < s.calls + s.call_count; c++) {
        c->to.object = numbers[c->to.object];
        c->from.object = numbers[c->from.object];
    }
    return s;
}

/* Returns whether it still fails, and so is the best. */
static bool attempt(struct reducer *r, const struct sequence *s)
{
    if (r->stopped || sequence_problem(s))
        return false;
    struct generated *candidate = generated_of_sequence(s, r->trimmed);
    const struct judgement verdict = r->judge(r->data, &candidate, 1);

    generated_free(candidate);
    r->stopped = verdict.stop;
    r->best = verdict.first == 0 ? *s : r->best;
    return verdict.first == 0;
}

/* Runs of calls, the long ones first and each length from the end. */
static bool drop_calls(struct reducer *r)
{
    const size_t at_first = r->best.call_count;

    for (size_t length = at_first / 2; length > 0; length /= 2) {
        for (size_t end = r->best.call_count; end > 0; end -= MIN(end, length)) {
            struct sequence s = r->best;

            for (size_t i = end; i-- > end - MIN(end, length);)
                drop_call(&s, i);
            s = without_unused_objects(s);
            attempt(r, &s);
        }
    }
    return r->best.call_count < at_first;
}

/* The number at this place of the best sequence gets the least value that is valid; and if that
 * passes, the next valid one above the middle of what is left. */
static bool lower(struct reducer *r, const uint32_t *number, const struct sequence_field *field)
{
    const uint32_t at_first = *number;

    for (uint32_t passes = field->least, from = passes; from < *number && !r->stopped;) {
        struct sequence s = r->best;
        uint32_t *lowered = (uint32_t *)&s + (number - (const uint32_t *)&r->best);

        for (*lowered = from; *lowered < *number && sequence_problem(&s);)
            ++*lowered;
        if (*lowered == *number)
            break;
        passes = attempt(r, &s) ? passes : *lowered + 1;
        from = field->words || from == *number ? *number : passes + (*number - passes) / 2;
    }
    return *number < at_first;
}

static bool lower_fields(struct reducer *r, void *record, const struct sequence_field *fields)
{
    bool lowered = false;

    for (const struct sequence_field *f = fields + 1; f->name; f++)
        for (unsigned i = f->count; i-- > 0;)
            lowered |= lower(r, numbers_of(record, f) + i, f);
    return lowered;
}

/* All that decides no result, at one stroke. */
static void make_plain(struct reducer *r)
{
    struct sequence s = r->best;

    for (struct host_call *c = s.calls; c < s.calls + s.call_count; c++)
        c->queue = c->ordering = c->held_for = c->keeps = c->manner = c->forms = 0;
    attempt(r, &s);
}

struct generated *reduce_sequence(const struct generated *failing, judge_function *judge,
                                  void *data, bool *finished)
{
    struct reducer r = { failing->calls->sequence, failing->trimmed, false, judge, data };

    make_plain(&r);
    for (bool smaller = true; smaller && !r.stopped;) {
        while (drop_calls(&r))
            continue;
        smaller = false;
        for (size_t i = 0; i < r.best.call_count; i++)
            smaller |= lower_fields(&r, &r.best.calls[i], call_fields);
        const struct sequence used = without_unused_objects(r.best);
        if (used.object_count < r.best.object_count)
            attempt(&r, &used);
        for (size_t i = 0; i < r.best.object_count; i++)
            smaller |= lower_fields(&r, &r.best.objects[i], object_fields);
    }
    *finished = !r.stopped;
    r.trimmed = true;
    return generated_of_sequence(&r.best, attempt(&r, &r.best));
}

struct generated *without_calls_that_have(const struct generated *g, enum construct construct)
{
    struct sequence s = g->calls->sequence;

    for (size_t i = s.call_count; i-- > 0;)
        if (constructs_of_call(&s, &s.calls[i]).has[construct])
            drop_call(&s, i);
    s = without_unused_objects(s);
    return s.call_count ? generated_of_sequence(&s, g->trimmed) : NULL;
}
