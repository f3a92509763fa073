#include "suite/accuracy/sweep.h"

#include "suite/accuracy/gauge.h"
#include "suite/case/describe.h"
#include "suite/math/calls.h"
#include "suite/math/kernel.h"

/* A case in which the host gets every result. */
struct readback {
    const struct space *space;
    struct site site;
    const struct run_id *ids;
    size_t run_count;
};

static unsigned calls_an_item(const struct site *site)
{
    return is_geometric(&site->subject) ? 1 : site->width;
}

/* Where the call of that number has its operands and results. */
static size_t element_of(const struct site *site, size_t call)
{
    return site->width == calls_an_item(site) && site->width != 3
               ? call
               : call / calls_an_item(site) * site_stride(site) + call % calls_an_item(site);
}

static void read_results(const struct readback *b, const struct test_case *c, size_t call,
                         uint64_t *results)
{
    const struct subject *s = &b->site.subject;
    const struct buffer *outputs = c->buffers + argument_count(s);

    for (unsigned k = 0, count = subject_signature(s).result_count; k < count; k++) {
        const struct buffer *from = &outputs[is_geometric(s) ? 0 : k];
        results[k] = value_load(from->type, from->got,
                                element_of(&b->site, call) + (is_geometric(s) ? k : 0));
    }
}

static void judge_all(struct gauge *g, const struct readback *b, const struct test_case *c)
{
    const void *arguments[3] = { NULL };

    for (unsigned k = 0; k < argument_count(&b->site.subject); k++)
        arguments[k] = c->buffers[k].initial;
    for (size_t call = 0; call < b->run_count * RUN_INPUTS; call++) {
        struct reading r = { b->ids[call / RUN_INPUTS],
                             call % RUN_INPUTS,
                             operands_at(&b->site, arguments, element_of(&b->site, call)),
                             { 0 } };

        read_results(b, c, call, r.results);
        gauge_add(g, &r);
    }
}

static void screen_all(struct gauge *g, const struct readback *b, const struct test_case *c)
{
    const struct buffer *outputs = c->buffers + argument_count(&b->site.subject);
    const unsigned output_total = output_count(&b->site.subject);
    struct finding *findings AUTO_FREE = allocate(b->run_count, sizeof *findings);
    struct run *runs AUTO_FREE = allocate(b->run_count, sizeof *runs);
    double terms[2 * TERMS_OF_RESULT] = { 0 },
                     (*results)[2] AUTO_FREE = allocate(RUN_INPUTS, sizeof *results);

    screen_terms_of(b->space, terms);
    for (size_t r = 0; r < b->run_count; r++) {
        for (size_t step = 0; step < RUN_INPUTS; step++) {
            const size_t element = element_of(&b->site, r * RUN_INPUTS + step);

            for (unsigned k = 0; k < output_total; k++)
                results[step][k] = outputs[k].type == F32
                                       ? (double)((const float *)outputs[k].got)[element]
                                       : ((const int32_t *)outputs[k].got)[element];
        }
        runs[r] = screened_run(b->space, b->ids[r]);
        findings[r] = screen_run(b->space, terms, runs[r], (const double(*)[2])results);
    }
    gauge_add_findings(g, &(struct screening_report){ findings, b->ids, runs, b->run_count, 1 });
}

static struct measurement measure(const struct test_case *c, const void *data)
{
    const struct readback *b = data;
    const bool is_special = b->ids->number < SPECIAL_RUNS;
    struct gauge g = gauge_open(b->space);

    (is_special || b->space->screening == BY_MPFR ? judge_all : screen_all)(&g, b, c);
    return gauge_close(
        &g, is_special && b->space->is_exhaustive ? 0 : (uint64_t)b->run_count * RUN_INPUTS);
}

static void describe_readback(struct trial *t, const struct recipe *recipe, struct readback *b)
{
    struct layout layout AUTO_FREE = layout_of(recipe);
    const struct site *site = &b->site;
    const struct subject *s = &site->subject;
    struct operands *operands = trial_memory(t, RUN_INPUTS, sizeof *operands);
    const size_t group = MIN(SWEEP_GROUP_ITEMS, trial_limit(t, TRIAL_GROUP_ITEMS));
    void *arguments[3] = { NULL };

    b->site = *layout.sites;
    const size_t items = (b->run_count * RUN_INPUTS / calls_an_item(site) / group + 1) * group;
    next_launch(t, recipe->entry, shape_1d(group, items));
    for (unsigned k = 0; k < argument_count(s); k++)
        arguments[k] = input_copy(t, argument_buffers[k], argument_type(s, k),
                                  items * site_stride(site), NULL);
    for (unsigned k = 0; k < output_count(s); k++)
        scratch(t, output_buffers[k], output_type(s, k), items * site_stride(site));
    for (size_t r = 0; r < b->run_count; r++) {
        run_operands(b->space, b->ids[r], operands);
        for (size_t step = 0; step < RUN_INPUTS; step++)
            store_operands(site, arguments, element_of(site, r * RUN_INPUTS + step),
                           &operands[step]);
    }
    measure_with(t, measure, b);
}

/* A GPU is quick only where neighbouring items take the same branches. So runs with the same
 * exponent, which are 512 apart, follow each other. */
static struct run_id *ids_of(struct trial *t, const struct space *space)
{
    const size_t count = t->shape.global[0],
                 rounds = space->is_exhaustive && count % 512 == 0 ? count / 512 : count;
    struct run_id *ids = trial_memory(t, count, sizeof *ids);

    for (size_t i = 0; i < count; i++)
        ids[i] = (struct run_id){ t->shape.offset[0] +
                                      (rounds == count ? i : i % rounds * 512 + i / rounds),
                                  t->shape.offset[1] };
    return ids;
}

void describe_sweep(struct trial *t, const struct recipe *recipe)
{
    struct space *space = trial_memory(t, 1, sizeof *space);
    const size_t count = t->shape.global[0],
                 group = MIN(SWEEP_GROUP_ITEMS, trial_limit(t, TRIAL_GROUP_ITEMS));

    *space = space_of(recipe, t->draft->device, t->user->build_options);
    space->seed = t->draft->seed_of_test;
    const struct run_id *ids = ids_of(t, space);
    if (count == 1) {
        struct operands *operands = trial_memory(t, RUN_INPUTS, sizeof *operands);

        run_operands(space, *ids, operands);
        describe_calls(t, recipe, shape_1d(group, RUN_INPUTS / group * group), operands,
                       RUN_INPUTS);
    } else if (ids->number < SPECIAL_RUNS && ids->number + count > SPECIAL_RUNS) {
        skip_case(t, "a case has either the two runs of special values, or later ones");
    } else if (space->screening == ON_DEVICE && ids->number >= SPECIAL_RUNS) {
        describe_device_sweep(t, space, ids, count);
    } else {
        describe_readback(t, recipe,
                          keep_copy(t, &(struct readback){ space, .ids = ids, .run_count = count },
                                    sizeof(struct readback)));
    }
}
