#include "suite/math/calls.h"

#include "suite/case/describe.h"
#include "suite/math/device_rules.h"
#include "suite/math/kernel.h"
#include "suite/math/pool.h"

#define DRAWS_OF_FUNCTION 1536
#define DRAWS_OF_CONVERSION 512
#define DRAWS_OF_FORMULA 256
#define DRAWS_OF_LOOP 12
#define DRAWS_UNJUDGED 8
/* Each has another uniform operand. */
#define LEAST_GROUPS 8
#define SITE_BITS 8
#define SAMPLE_BITS 12

struct calls {
    struct trial *t;
    struct layout layout;
    struct float_rules rules;
    enum input_kind inputs;
    struct shape shape;
    struct pool *pools; /* for each site */
    uint32_t active;
    void *arguments[3], *outputs[2];
    size_t judged;
};

static size_t site_start(const struct calls *c, const struct site *site)
{
    return site->start + site->start_per_item * c->shape.items;
}

/* ---- Naming an element ---- */

struct operands operands_at(const struct site *site, const void *const *buffers, size_t element)
{
    const struct subject *s = &site->subject;
    const unsigned lanes = is_geometric(s) ? site->width : 1;
    const size_t first = element - element % site_stride(site);
    struct operands o = { 0 };

    for (unsigned k = 0; k < argument_count(s); k++)
        for (unsigned lane = 0; lane < lanes; lane++)
            o.at[k * lanes + lane] = value_load(
                argument_type(s, k), buffers[k],
                is_geometric(s) || argument_width(site, k) == 1 ? first + lane : element);
    return o;
}

static void explain(struct text *text, const void *data, size_t element)
{
    const struct calls *c = data;

    for (const struct site *site = c->layout.sites; site < c->layout.sites + c->layout.count;
         site++) {
        const size_t calls = site->path == PATH_FOLDED ? site->literal_count : c->shape.items;
        const struct signature s = subject_signature(&site->subject);

        if (element - site_start(c, site) >= calls * site_stride(site))
            continue;
        const struct operands o = operands_at(site, (const void *const *)c->arguments, element);
        text_add(text, ", ");
        add_subject_name(text, &site->subject, site->width);
        for (unsigned i = 0; i < s.operand_count; i++)
            text_printf(text, "%s%s", i ? ", " : " at ", value_show(s.operands[i], o.at[i]).text);
        text_add(text, " (");
        add_site_name(text, site);
        text_add(text, ")");
    }
}

/* ---- One call ---- */

void store_operands(const struct site *site, void *const *buffers, size_t element,
                    const struct operands *o)
{
    const struct subject *s = &site->subject;
    const unsigned lanes = is_geometric(s) ? site->width : 1;

    for (unsigned i = 0; i < argument_count(s) * lanes; i++)
        value_store(argument_type(s, i / lanes), buffers[i / lanes], element + i % lanes, o->at[i]);
}

static struct allowed as_truth(const struct site *site, struct allowed one_or_zero)
{
    const enum type type = output_type(&site->subject, 0);
    const uint64_t yes = site->width > 1 ? type_mask(type) : 1;
    struct allowed all = allow_only(type, one_or_zero.nearest ? yes : 0);

    if (set_contains(I32, one_or_zero.set, !one_or_zero.nearest))
        all.set = set_union(type, all.set, set_of_one(type, one_or_zero.nearest ? 0 : yes));
    return set_is_open(I32, one_or_zero.set) ? allow_anything(type) : all;
}

static void expect(struct calls *c, const struct site *site, unsigned output, size_t element,
                   struct allowed all)
{
    value_store(output_type(&site->subject, output), c->outputs[output], element, all.nearest);
    expect_set(c->t, output_buffers[output], element, all.set);
}

/* With no sample, the results may be anything. */
static void expect_results(struct calls *c, const struct site *site, size_t element,
                           const struct sample *sample)
{
    const struct subject *s = &site->subject;

    for (unsigned k = 0; k < subject_signature(s).result_count; k++) {
        const unsigned output = is_geometric(s) ? 0 : k;

        expect(c, site, output, element + (is_geometric(s) ? k : 0),
               !sample          ? allow_anything(output_type(s, output))
               : gives_truth(s) ? as_truth(site, sample->results[k])
                                : sample->results[k]);
    }
    c->judged += sample != NULL;
}

/* To store a vector of three may write the fourth element, except with vstore_half3. */
static void allow_padding(struct calls *c, const struct site *site, size_t first)
{
    const struct subject *s = &site->subject;

    for (unsigned k = 0;
         output_width(site) == 3 && (!stores_halves(s) || s->is_aligned) && k < output_count(s);
         k++)
        expect(c, site, k, first + 3, allow_anything(output_type(s, k)));
}

/* A lane shares the scalars of the first one. Where nothing is promised then, it repeats that. */
static struct sample with_scalars(const struct calls *c, const struct site *site,
                                  const struct sample *first, struct operands own)
{
    struct sample sample;

    for (unsigned k = 0; k < argument_count(&site->subject); k++)
        own.at[k] = argument_width(site, k) == 1 ? first->operands.at[k] : own.at[k];
    return make_sample(&(struct sampler){ &site->subject, &c->rules, c->inputs }, own, &sample)
               ? sample
               : *first;
}

static unsigned samples_a_call(const struct site *site)
{
    return is_geometric(&site->subject) ? 1 : site->width;
}

static void describe_call(struct calls *c, const struct site *site, size_t item, size_t group)
{
    const struct pool *pool = &c->pools[site - c->layout.sites];
    const size_t element = site_start(c, site) + item * site_stride(site);
    /* The steps are prime, so that a sample meets other lanes and neighbours when it comes again.
     */
    const size_t from = site->path == PATH_UNIFORM ? group * 37 * samples_a_call(site)
                                                   : item * samples_a_call(site),
                 first = from + from / pool->count;
    const bool is_made = site->path != PATH_DIVERGENT || (c->active >> item % 32 & 1);

    for (unsigned lane = 0; lane < samples_a_call(site); lane++) {
        struct sample sample = pool->samples[(first + lane) % pool->count];

        if (lane && site->is_variant && site->subject.kind == IS_FUNCTION)
            sample = with_scalars(c, site, &pool->samples[first % pool->count], sample.operands);
        store_operands(site, c->arguments, element + lane, &sample.operands);
        if (is_made)
            expect_results(c, site, element + lane,
                           c->inputs == LITERALS_AT_EDGES ? NULL : &sample);
    }
    if (is_made)
        allow_padding(c, site, element);
}

static bool literal_sample(const struct calls *c, const struct site *site, size_t call,
                           unsigned lane, struct sample *sample)
{
    return make_sample(&(struct sampler){ &site->subject, &c->rules, c->inputs },
                       literal_at(site, call, lane), sample);
}

static void describe_literal(struct calls *c, const struct site *site, size_t call)
{
    const size_t element = site->start + call * site_stride(site);

    for (unsigned lane = 0; lane < samples_a_call(site); lane++) {
        struct sample sample;
        const bool is_taken = literal_sample(c, site, call, lane, &sample);

        store_operands(site, c->arguments, element + lane, &sample.operands);
        expect_results(c, site, element + lane, is_taken && c->inputs != AT_EDGES ? &sample : NULL);
    }
    allow_padding(c, site, element);
}

/* ---- The case ---- */

static struct pool pool_for(const struct calls *c, const struct site *site)
{
    const struct subject *s = &site->subject;
    const size_t draws = c->inputs == LITERALS_AT_EDGES ? DRAWS_UNJUDGED
                         : s->kind == IS_FUNCTION ? DRAWS_OF_FUNCTION / (is_geometric(s) ? 3U : 1U)
                         : s->kind == IS_CONVERSION ? DRAWS_OF_CONVERSION
                         : has_loop(s)              ? DRAWS_OF_LOOP
                                                    : DRAWS_OF_FORMULA;

    return draw_pool(
        c->t, &(struct sampler){ s, &c->rules, c->inputs },
        (struct random){ hash_number(c->t->draft->seed_of_test, site->subject_number) }, draws);
}

static struct pool share_of(struct pool pool, struct share share)
{
    struct pool kept = { pool.samples, 0 };

    for (size_t i = 0; i < pool.count; i++)
        if ((i & share.mask) == share.bits)
            kept.samples[kept.count++] = pool.samples[i];
    return kept;
}

/* Returns the size of the largest. */
static size_t fill_pools(struct calls *c, struct share share, const struct operands *given,
                         size_t given_count)
{
    const struct site *sites = c->layout.sites, *filled = NULL;
    size_t most = 0;

    c->pools = trial_memory(c->t, c->layout.count, sizeof *c->pools);
    for (size_t i = 0; i < c->layout.count; i++) {
        if (sites[i].path == PATH_FOLDED)
            continue;
        c->pools[i] = filled && filled->subject_number == sites[i].subject_number
                          ? c->pools[filled - sites]
                          : share_of(given ? pool_of(c->t,
                                                     &(struct sampler){ &sites[i].subject,
                                                                        &c->rules, c->inputs },
                                                     given, given_count)
                                           : pool_for(c, &sites[i]),
                                     share);
        filled = &sites[i];
        most = MAX(most, c->pools[i].count);
    }
    return most;
}

/* Returns how many calls are left. */
static size_t keep_literals(struct calls *c, struct site *site, struct share share)
{
    bool *left_out = trial_memory(c->t, site->literal_count, sizeof *left_out);
    size_t kept = 0;

    for (size_t call = 0; call < site->literal_count; call++) {
        left_out[call] = (call & share.mask) != share.bits;
        for (unsigned lane = 0;
             (c->rules.finite || site->subject.is_cast) && lane < samples_a_call(site); lane++)
            left_out[call] |= !literal_sample(c, site, call, lane, &(struct sample){ 0 });
        kept += !left_out[call];
    }
    site->left_out = left_out;
    return kept;
}

/* An operand that the options or a cast forbid could spoil the whole kernel, so a call that has no
 * other is taken out of the text. So is one that the shrinker does without. */
static void keep_sites(struct calls *c, const struct recipe *recipe, struct share sites,
                       struct share samples)
{
    struct layout *layout = &c->layout;
    const size_t all = layout->count;
    struct text source = { 0 };
    bool is_whole = true;

    layout->count = 0;
    for (size_t i = 0; i < all; i++) {
        const size_t literals = keep_literals(c, &layout->sites[i], samples);

        is_whole &= literals == layout->sites[i].literal_count;
        if ((i & sites.mask) != sites.bits || (!literals && !c->pools[i].count))
            continue;
        c->pools[layout->count] = c->pools[i];
        layout->sites[layout->count++] = layout->sites[i];
    }
    if ((is_whole && layout->count == all) || !layout->count)
        return;
    place_sites(layout);
    add_math_prologue(&source, recipe->in_any_shape);
    add_math_kernel(&source, recipe, layout);
    c->t->draft->c->programs->units->source = case_keep(c->t->draft->c, text_take(&source));
}

static void add_arguments(struct calls *c)
{
    struct trial *t = c->t;
    const struct layout *layout = &c->layout;
    const struct subject *s = &layout->sites->subject;
    const struct site *local = site_in_local_memory(layout);
    const size_t size = layout->size + layout->size_per_item * c->shape.items;

    for (unsigned k = 0; k < argument_count(s); k++)
        c->arguments[k] = input_copy(t, argument_buffers[k], argument_type(s, k), size, NULL);
    for (unsigned k = 0; k < output_count(s); k++) {
        c->outputs[k] = output(t, output_buffers[k], output_type(s, k), size);
        explain_elements(t, output_buffers[k], explain, c);
    }
    if (site_by_path(layout, PATH_DIVERGENT))
        c->active =
            argument_u32(t, "active", (uint32_t)hash_string(t->draft->seed_of_test, "active") | 1);
    if (site_with_loop(layout)) {
        void *terms = input_copy(t, "terms", s->overload.type, TERM_COUNT, NULL);

        for (unsigned k = 0; k < TERM_COUNT; k++)
            value_store(s->overload.type, terms, k, formula_term(s->overload.type, k));
        argument_u32(t, "term_count", TERM_COUNT);
    }
    if (local)
        local_memory(t, c->shape.group_items * scratch_bytes(local));
}

static void describe_sites(struct calls *c)
{
    for (const struct site *site = c->layout.sites; site < c->layout.sites + c->layout.count;
         site++) {
        for (size_t call = 0; call < site->literal_count; call++)
            if (!site->left_out[call])
                describe_literal(c, site, call);
        for (size_t item = 0; site->path != PATH_FOLDED && item < c->shape.items; item++)
            describe_call(c, site, item, item / c->shape.group_items);
    }
}

void describe_calls(struct trial *t, const struct recipe *recipe, struct shape shape,
                    const struct operands *given, size_t given_count)
{
    struct calls *c = trial_memory(t, 1, sizeof *c);
    const struct share sites = draw_share(t, "sites", SITE_BITS),
                       samples = draw_share(t, "samples", SAMPLE_BITS);

    *c = (struct calls){ .t = t,
                         .layout = layout_of(recipe),
                         .rules = trial_rules(t, TYPE_BIT(recipe->type) | TYPE_BIT(recipe->to)),
                         .inputs = recipe->inputs,
                         .shape = shape };
    case_keep(t->draft->c, c->layout.sites);
    c->rules.customary = recipe->is_customary;
    c->rules.nan_saturates = recipe->to && !type_is_float(recipe->to) &&
                             type_is_float(recipe->type) && trial_limit(t, TRIAL_HAS_3_1);

    const size_t groups =
        (fill_pools(c, samples, given, given_count) + shape.group_items - 1) / shape.group_items;
    keep_sites(c, recipe, sites, samples);
    if (!recipe->in_any_shape)
        c->shape = shape_1d(
            shape.group_items,
            shape.group_items *
                MIN(shape.groups,
                    MAX(groups, site_by_path(&c->layout, PATH_UNIFORM) ? LEAST_GROUPS : 1)));
    if (c->layout.count) {
        next_launch(t, recipe->entry, c->shape);
        add_arguments(c);
        describe_sites(c);
    }
    if (!c->judged)
        skip_case(t,
                  "with this profile and these options, the specification promises nothing of it");
}
