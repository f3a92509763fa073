#include "suite/compare/sampler.h"

#include "suite/base/random.h"
#include "suite/case/answers.h"
#include "suite/case/source.h"
#include "suite/case/view.h"
#include "suite/compare/spread.h"
#include "suite/math/device_rules.h"
#include "suite/result/judge.h"

#define ORDERS 8
#define OPEN_SAMPLES 2
/* Before a difference is held against a device. There are more while they explain more of it. */
#define LEAST_SAMPLES 16
#define FEW_WRONG 16
#define SECONDS_A_KIND 20
#define SECONDS_UNOPTIMISED 10
#define PROGRAMS_KEPT 16
/* Where there can be no samples. That of floats is less than the step between two halves. */
#define USUAL_SHARE 1e-5
#define USUAL_SHARE_OF_DOUBLES 1e-12

/* The program of a case, rewritten. */
struct rewritten {
    uint64_t key;
    char *problem; /* why there can be no samples, or NULL */
    char **sources;
    size_t unit_count;
    unsigned has;
    json_t *kernels; /* for each that is launched, its index in `parameters` */
    struct parameters {
        struct layout_list *layouts;
        size_t count;
    } * parameters;
};

struct sampler {
    struct sampling how;
    struct rewritten programs[PROGRAMS_KEPT];
    size_t programs_made;

    /* The rest is of the present case. */
    struct rewritten *program;
    struct float_rules rules;
    struct spread_of_output *spreads; /* for each buffer; NULL before the case is looked at */
    size_t spread_count;
    bool has_overrule;
    unsigned taken[SAMPLE_KINDS];
    bool is_done[SAMPLE_KINDS];
    /* An optimiser's bug in the changed kernel would pass for a wide spread. So that is built
     * without one, unless it then takes too long, or runs where a time limit would count as a hang.
     */
    bool is_optimised;
    char *problem; /* why there are no samples */
};

struct sampler *sampler_open(struct sampling how)
{
    struct sampler *s = allocate(1, sizeof *s);

    s->how = how;
    return s;
}

static void rewritten_free(struct rewritten *p)
{
    for (size_t k = 0; k < json_object_size(p->kernels); k++) {
        for (size_t i = 0; i < p->parameters[k].count; i++)
            layout_list_free(&p->parameters[k].layouts[i]);
        free(p->parameters[k].layouts);
    }
    while (p->unit_count)
        free(p->sources[--p->unit_count]);
    free(p->sources);
    free(p->parameters);
    free(p->problem);
    json_decref(p->kernels);
}

void sampler_forget(struct sampler *s)
{
    while (s->spread_count)
        spread_free(&s->spreads[--s->spread_count]);
    free(s->spreads);
    free(s->problem);
    s->spreads = NULL;
    s->problem = NULL;
    s->has_overrule = false;
    memset(s->taken, 0, sizeof s->taken);
    memset(s->is_done, 0, sizeof s->is_done);
}

void sampler_close(struct sampler *s)
{
    sampler_forget(s);
    for (size_t i = 0; i < PROGRAMS_KEPT; i++)
        rewritten_free(&s->programs[i]);
    free(s);
}

/* ---- The program ---- */

/* A unit that is linked with others stays whole, since they may call anything in it. */
static void rewrite_unit(struct sampler *s, const struct test_case *c, size_t program,
                         const struct unit *u, struct rewritten *p)
{
    const struct device *device = s->how.runner->device;
    struct string_list kernels AUTO_FREE = { 0 };
    char *whole AUTO_FREE = u->source ? preprocessed(u->source, u->how.options, device) : NULL;

    add_launched_kernels(c, program, &kernels);
    char *source AUTO_FREE = !whole || c->programs[program].unit_count > 1
                                 ? copy_string(whole)
                                 : source_only(whole, kernels.strings, kernels.count);
    json_t *tree AUTO_DECREF =
        source ? syntax_tree(source, u->how.options, device, &p->problem) : NULL;
    if (!source)
        p->problem =
            copy_string(u->source ? "its source cannot be preprocessed" : "there is no source");
    if (!tree)
        return;
    APPEND(p->sources, p->unit_count, perturbed_source(source, tree, &s->rules, &p->has));
    for (size_t i = 0; i < kernels.count; i++) {
        struct parameters found = { 0 };
        size_t index = json_object_size(p->kernels);

        if (json_object_get(p->kernels, kernels.strings[i]) ||
            !(found.layouts = parameter_layouts(tree, kernels.strings[i], &found.count)))
            continue;
        json_set_count(p->kernels, kernels.strings[i], index);
        APPEND(p->parameters, index, found);
    }
}

static struct rewritten *rewritten_program(struct sampler *s, const struct test_case *c)
{
    uint64_t key = s->rules.unsafe;

    FOR_EACH_UNIT(u, c)
        key =
            hash_string(hash_number(key, u->source ? hash_bytes(u->source, strlen(u->source)) : 0),
                        u->how.options);
    FOR_EACH_LAUNCH(step, c)
        key = hash_string(key, step->launch.entry);
    for (size_t i = 0; i < MIN(s->programs_made, PROGRAMS_KEPT); i++)
        if (s->programs[i].key == key)
            return &s->programs[i];

    struct rewritten *p = &s->programs[s->programs_made++ % PROGRAMS_KEPT];
    rewritten_free(p);
    *p = (struct rewritten){ .key = key, .kernels = json_object() };
    for (size_t i = 0; i < c->program_count; i++)
        for (size_t u = 0; u < c->programs[i].unit_count && !p->problem; u++)
            rewrite_unit(s, c, i, &c->programs[i].units[u], p);
    return p;
}

/* What either device may do, under the options of either. */
static struct float_rules rules_for(const struct sampler *s, const struct test_case *c,
                                    const struct test_case *ported)
{
    struct text options AUTO(text_free) = { 0 };

    FOR_EACH_UNIT(u, c)
        text_printf(&options, " %s", u->how.options);
    FOR_EACH_UNIT(u, ported)
        text_printf(&options, " %s", u->how.options);

    struct float_rules rules = float_rules_of(s->how.tested, options.data);
    const struct float_rules other = float_rules_of(s->how.runner->device, options.data);
    rules.flushes |= other.flushes;
    rules.finite |= other.finite;
    rules.embedded |= other.embedded;
    return rules;
}

/* ---- How each output is read ---- */

static bool is_answered(const struct buffer *b)
{
    return b->role == ROLE_RESULT && b->is_of_device;
}

static void apply_overrule(struct spread_of_output *spread, const struct overrule *rule,
                           const struct buffer *b)
{
    if (rule->type != NO_TYPE && !b->image) {
        layout_list_free(&spread->readings);
        add_scalar_layout(&spread->readings, rule->type);
    }
    if (rule->tolerance.given) {
        spread->tolerance = rule->tolerance;
        spread->of_floats_only = false;
    }
    spread->is_ignored = rule->is_ignored;
    spread->is_overruled = rule->tolerance.given || rule->record_bytes;
    spread->records = (struct records){ 0, rule->record_bytes };
    spread->ordering = rule->record_bytes ? ORDER_PERMUTED : ORDER_STEADY;
}

static void add_readings(const struct sampler *s, const struct launch *l, size_t index,
                         struct spread_of_output *spread)
{
    const json_t *found = json_object_get(s->program->kernels, l->entry);
    const struct parameters *p = found ? &s->program->parameters[json_integer_value(found)] : NULL;

    if (!p || index >= p->count || !p->layouts[index].count)
        return;
    spread->phase = spread->readings.count ? spread->phase : l->arguments[index].offset;
    for (size_t i = 0; i < p->layouts[index].count; i++)
        add_layout(&spread->readings, p->layouts[index].layouts[i]);
}

/* An image, and a buffer that has sets already, keep their type. */
static struct spread_of_output spread_for(struct sampler *s, const struct test_case *c,
                                          size_t index)
{
    const struct buffer *b = &c->buffers[index];
    struct spread_of_output spread = { .bytes = buffer_bytes(b),
                                       .rules = s->rules,
                                       .tolerance = s->how.options->tolerance,
                                       .of_floats_only = true };
    struct overrule rule;
    bool is_overruled = false;

    FOR_EACH_LAUNCH(step, c) {
        for (size_t i = 0; i < step->launch.argument_count; i++) {
            if (step->launch.arguments[i].kind != ARGUMENT_BUFFER ||
                step->launch.arguments[i].buffer != index)
                continue;
            if (!b->image && !b->forms)
                add_readings(s, &step->launch, i, &spread);
            is_overruled = is_overruled ||
                           find_overrule(s->how.options, step->launch.entry, b->name, i, &rule);
        }
    }
    if (!spread.readings.count)
        add_scalar_layout(&spread.readings, b->type);
    if (is_overruled)
        apply_overrule(&spread, &rule, b);
    s->has_overrule |= is_overruled;
    return spread;
}

static void look_at(struct sampler *s, const struct test_case *c, const struct test_case *ported)
{
    if (s->spreads)
        return;
    s->rules = rules_for(s, c, ported);
    s->is_optimised = !s->how.runner->device->cpu;
    s->program = rewritten_program(s, ported);
    s->problem = copy_string(s->program->problem);
    FOR_EACH_LAUNCH(step, c)
        if (!s->problem && step->launch.shape.offset[2] != c->shape.offset[2])
            s->problem = copy_string("its launches differ in their third global offset");
    s->spreads = allocate(c->buffer_count, sizeof *s->spreads);
    for (; s->spread_count < c->buffer_count; s->spread_count++)
        s->spreads[s->spread_count] = spread_for(s, c, s->spread_count);
}

/* ---- Samples ---- */

static unsigned features_of(const struct sampler *s, const struct test_case *c)
{
    unsigned has = s->program->has;

    FOR_EACH_LAUNCH(step, c)
        for (const struct argument *a = step->launch.arguments;
             a < step->launch.arguments + step->launch.argument_count; a++)
            has |= (a->sampler.linear ? HAS_FILTER : 0U) |
                   (a->sampler.normalized ? HAS_NORMALIZED : 0U);
    return has;
}

/* A kernel that counts on the order of its groups would hang in another, so only a CPU gets one. A
 * GPU's own order differs from run to run. */
static struct test_case *sample_case(const struct sampler *s, const struct test_case *ported,
                                     enum sample_kind kind, unsigned seed)
{
    struct test_case *c = case_view(ported);
    size_t unit = 0;

    if (s->problem)
        return c;
    FOR_EACH_UNIT(u, c) {
        u->source = s->program->sources[unit++];
        u->how.options =
            case_keep(c, perturbation_options(u->how.options, &s->rules, features_of(s, c),
                                              c->shape.offset[2], s->is_optimised));
    }
    for (size_t i = 0; i < c->program_count; i++)
        c->programs[i].options = c->programs[i].units->how.options;
    FOR_EACH_LAUNCH(step, c)
        seed = kind == SAMPLE_ORDER &&
                       (!s->how.runner->device->cpu || !shape_is_uniform(&step->launch.shape))
                   ? 0
                   : seed;
    for (struct step *step = c->steps; step < c->steps + c->step_count; step++) {
        struct shape *shape = &step->launch.shape;

        if (step->kind != STEP_LAUNCH)
            continue;
        shape->offset[2] = sample_offset(shape->dims, kind, seed);
        shape->dims = 3;
    }
    return c;
}

/* Returns NULL, or why it did not run. To be freed. */
static char *take_sample(struct sampler *s, const struct test_case *c,
                         const struct test_case *ported, enum sample_kind kind)
{
    struct test_case *sample AUTO_CASE = sample_case(s, ported, kind, s->taken[kind]);
    const bool may_retry = !s->is_optimised && !s->problem && !s->taken[SAMPLE_ORDER];
    json_t *outputs AUTO_DECREF = NULL;
    struct result run AUTO(result_free) =
        runner_run_case(s->how.runner, sample, &outputs, may_retry ? SECONDS_UNOPTIMISED : 0);
    const char *error =
        run.message && strstr(run.message, "error") ? strstr(run.message, "error") : run.message;

    if (run.status != STATUS_PASS && may_retry) {
        s->is_optimised = true;
        return take_sample(s, c, ported, kind);
    }
    if (run.status != STATUS_PASS)
        return format_string("the changed kernel does not run: %.*s",
                             error ? (int)strcspn(error, "\n") : 0, error);
    s->taken[kind]++;
    outputs_from_json(sample, outputs);
    for (size_t i = 0; i < c->buffer_count; i++)
        if (is_answered(&c->buffers[i]) && sample->buffers[i].got)
            spread_add(&s->spreads[i], kind, sample->buffers[i].got);
    return NULL;
}

/* Returns whether it has so many now. */
static bool take_samples(struct sampler *s, const struct test_case *c,
                         const struct test_case *ported, enum sample_kind kind, unsigned count)
{
    while (!s->is_done[kind] && s->taken[kind] < count) {
        char *problem = take_sample(s, c, ported, kind);

        s->is_done[kind] = problem;
        if (problem && !s->problem && !s->taken[SAMPLE_ORDER]) {
            s->problem = problem;
            s->is_done[kind] = false;
        } else {
            free(problem);
        }
    }
    return s->taken[kind] >= count;
}

/* SIZE_MAX for a case that has no `got`, which no samples can explain. */
static size_t count_wrong(const struct sampler *s, const struct test_case *c)
{
    size_t wrong = 0;

    for (size_t i = 0; i < c->buffer_count; i++) {
        if (is_answered(&c->buffers[i]) && !c->buffers[i].got)
            return SIZE_MAX;
        wrong +=
            is_answered(&c->buffers[i]) ? spread_misfit(&s->spreads[i], &c->buffers[i]).wrong : 0;
    }
    return wrong;
}

/* An output that is rounded or compared moves only in some samples. So their number is doubled for
 * as long as that helps, or little is left. */
static void sample_until_explained(struct sampler *s, const struct test_case *c,
                                   const struct test_case *ported, enum sample_kind kind)
{
    const double deadline = now() + SECONDS_A_KIND;
    size_t wrong = count_wrong(s, c);
    const size_t little = wrong == SIZE_MAX ? 0 : MAX(FEW_WRONG, wrong / 8);

    for (size_t earlier; wrong && !s->is_done[kind];) {
        take_samples(s, c, ported, SAMPLE_ORDER, 1);
        if (s->problem)
            return;
        earlier = wrong;
        take_samples(s, c, ported, kind, MAX(2 * s->taken[kind], 2));
        wrong = count_wrong(s, c);
        s->is_done[kind] |=
            s->taken[kind] >= MOST_SEEDS ||
            (s->taken[kind] >= LEAST_SAMPLES &&
             (now() > deadline || (wrong > little && wrong > earlier - earlier / 8)));
    }
}

/* If items keep their places, the entries of a whole group would pass for one record. */
static bool sorts_by_words(const struct sampler *s)
{
    return s->program->has & KEEPS_ITEMS;
}

static void sample_orders(struct sampler *s, const struct test_case *c,
                          const struct test_case *ported, bool has_atomics)
{
    const size_t largest_record = !has_atomics        ? 0
                                  : sorts_by_words(s) ? sizeof(uint32_t)
                                                      : LARGEST_RECORD;

    if (s->is_done[SAMPLE_ORDER])
        return;
    take_samples(s, c, ported, SAMPLE_ORDER, ORDERS);
    s->is_done[SAMPLE_ORDER] = true;
    for (size_t i = 0; i < s->spread_count; i++)
        spread_settle_order(&s->spreads[i], largest_record, s->program->has & HAS_BOUNDED);
}

static void allow_usual_shares(struct sampler *s, const struct test_case *c)
{
    for (size_t i = 0; i < s->spread_count; i++)
        if (!s->spreads[i].tolerance.given && !s->spreads[i].moves)
            s->spreads[i].tolerance =
                (struct tolerance){ true, c->buffers[i].type == F64 ? USUAL_SHARE_OF_DOUBLES
                                                                    : USUAL_SHARE };
}

/* Whether the device may have got the changed kernel wrong. Something should have moved, and the
 * sample that changes nothing should be like the answer, if that is the same device's. */
static bool are_samples_suspect(const struct sampler *s, const struct test_case *c)
{
    bool has_moved = false, is_unlike = false;

    for (size_t i = 0; i < s->spread_count; i++) {
        struct buffer unchanged = c->buffers[i];

        has_moved |= s->spreads[i].moves || s->spreads[i].ordering != ORDER_STEADY;
        unchanged.got = s->spreads[i].first;
        is_unlike |= is_answered(&unchanged) && spread_misfit(&s->spreads[i], &unchanged).wrong;
    }
    return (!has_moved && (s->program->has & HAS_BOUNDED)) || (is_unlike && !s->how.is_tested);
}

static bool has_loose_parts(const struct sampler *s)
{
    return (s->program->has & HAS_BOUNDED) &&
           (s->rules.unsafe || (s->program->has & (HAS_NATIVE | HAS_IMAGES | HAS_SUB_GROUPS)));
}

/* NULL, or what the comparison of some output has overlooked. */
static const char *blind_spot(const struct sampler *s, const struct test_case *c)
{
    for (size_t i = 0; i < s->spread_count; i++) {
        const struct spread_of_output *spread = &s->spreads[i];

        if (!is_answered(&c->buffers[i]) || !c->buffers[i].got || spread->is_overruled ||
            buffer_is_right(&c->buffers[i]))
            continue;
        if (spread->ordering == ORDER_PERMUTED && sorts_by_words(s))
            return "only in the order of the words of a list";
        if (spread_differs_in_padding(spread, &c->buffers[i]))
            return "in bytes that are padding in the type of their parameter";
    }
    return NULL;
}

/* Each step is taken only if those before leave something to explain. Returns NULL, or the liberty
 * that it took, where a pass would say too much. */
static const char *gather_evidence(struct sampler *s, const struct test_case *c,
                                   const struct test_case *ported)
{
    look_at(s, c, ported);
    const unsigned has = s->program->has;

    if (count_wrong(s, c) && (s->problem || (has & HAS_ATOMICS)))
        sample_orders(s, c, ported, true);
    if (!s->problem && (has & HAS_BOUNDED))
        sample_until_explained(s, c, ported, SAMPLE_STRICT);
    if (!s->problem && has_loose_parts(s))
        sample_until_explained(s, c, ported, SAMPLE_LOOSE);

    if (!s->problem && (has & HAS_OPEN) && count_wrong(s, c) &&
        take_samples(s, c, ported, SAMPLE_ORDER, 1) && !s->problem && s->how.runner->device->cpu)
        take_samples(s, c, ported, SAMPLE_OPEN, OPEN_SAMPLES);
    if (!s->how.is_tested && !s->how.is_race_free && count_wrong(s, c))
        sample_orders(s, c, ported, false);
    if (!s->problem && !s->is_optimised && count_wrong(s, c) && are_samples_suspect(s, c)) {
        sampler_forget(s);
        look_at(s, c, ported);
        s->is_optimised = true;
        return gather_evidence(s, c, ported);
    }
    if (s->problem && (count_wrong(s, c) || s->is_done[SAMPLE_STRICT])) {
        allow_usual_shares(s, c);
        s->is_done[SAMPLE_STRICT] = true;
        return "by no more than the default of --tolerance";
    }
    return s->taken[SAMPLE_OPEN] ? "only in values that come from a variable that was not set, or "
                                   "from a conversion out of range"
           : !s->taken[SAMPLE_LOOSE] ? blind_spot(s, c)
           : s->rules.unsafe         ? "by no more than fast maths may"
           : has & HAS_NATIVE        ? "by no more than its native_, half_ or fast_ functions may"
           : has & HAS_IMAGES ? "by no more than the filtering and rounding of its pixels may"
                              : "by no more than sums over sub-groups of another size may";
}

/* ---- The verdict ---- */

/* Returns the largest excess. */
static double widen(const struct sampler *s, struct test_case *c)
{
    double excess = 0;

    for (size_t i = 0; i < c->buffer_count; i++) {
        if (!is_answered(&c->buffers[i]))
            continue;
        const struct misfit misfit = spread_misfit(&s->spreads[i], &c->buffers[i]);
        spread_widen(&s->spreads[i], misfit, c, &c->buffers[i]);
        excess = MAX(excess, misfit.excess);
    }
    return excess;
}

bool sampler_has_samples(const struct sampler *s)
{
    return !s->problem && s->taken[SAMPLE_ORDER];
}

bool sampler_met_open_values(const struct sampler *s)
{
    for (size_t i = 0; i < s->spread_count; i++)
        if (spread_has_moved(&s->spreads[i], SAMPLE_OPEN))
            return true;
    return false;
}

void widen_answers(struct sampler *s, struct test_case *c, const struct test_case *ported)
{
    gather_evidence(s, c, ported);
    widen(s, c);
}

static struct test_case *view_with_outputs(const struct test_case *c)
{
    struct test_case *view = case_view(c);

    for (size_t i = 0; i < c->buffer_count; i++)
        view->buffers[i].got = c->buffers[i].got;
    return view;
}

/* To be freed; NULL if there are none. */
static char *varying_outputs(const struct sampler *s, const struct test_case *c)
{
    struct text names AUTO(text_free) = { 0 };

    for (size_t i = 0; i < c->buffer_count; i++)
        if (is_answered(&c->buffers[i]) && s->spreads[i].ordering == ORDER_VARYING &&
            !buffer_is_right(&c->buffers[i]))
            text_printf(&names, "%s%s", names.length ? ", " : "", c->buffers[i].name);
    char *name AUTO_FREE = driver_name(s->how.runner->device);
    return names.length ? format_string("runs on %s differ in %s, which is not compared; --compare "
                                        "can say how it should be",
                                        name, names.data)
                        : NULL;
}

/* To be freed. */
static char *account_of(const struct sampler *s, double excess)
{
    unsigned samples = 0;

    for (enum sample_kind kind = 0; kind < SAMPLE_KINDS; kind++)
        samples += s->taken[kind];
    if (s->problem)
        return format_string("How far it may differ was not measured: %s.", s->problem);
    if (!(s->program->has & HAS_BOUNDED))
        return copy_string("Nothing in the kernel has a tolerance.");
    return format_string("The worst value is off by %.3g times what is allowed, after %u samples.",
                         excess, samples);
}

/* Whether the kernel is known to have several right answers, and they could not be had. */
static bool lacks_samples(const struct sampler *s)
{
    return s->problem && !s->program->problem && (s->program->has & HAS_BOUNDED);
}

void weigh_difference(struct sampler *s, const struct test_case *c, const struct test_case *ported,
                      struct result *result)
{
    const char *liberty = gather_evidence(s, c, ported);
    struct test_case *judged AUTO_CASE = view_with_outputs(c);
    const size_t wrong = count_wrong(s, c);
    char *varying AUTO_FREE = varying_outputs(s, c);

    result->excess = wrong ? widen(s, judged) : 0;
    FOR_EACH_BUFFER(b, judged)
        b->got = !wrong && is_answered(b) ? NULL : b->got;
    judged->oracle.lines = NULL;
    char *difference AUTO_FREE = judge(judged, "", true, result),
                     *account AUTO_FREE = account_of(s, result->excess);
    /* In the type that it is shown in, all NaNs are equal. */
    if (wrong && !difference)
        difference = judge(c, "", true, result);
    if (difference)
        result_set(result, wrong && lacks_samples(s) ? CAUSE_NOT_JUDGED : CAUSE_DIFFERS,
                   "%s%s%s%s%s%s", difference, wrong ? "\n" : "", wrong ? account : "",
                   s->how.options->overrules.count && !s->has_overrule
                       ? " No --compare names a buffer of this launch."
                       : "",
                   varying ? "\n" : "", varying ? varying : "");
    else if (varying)
        result_set(result, CAUSE_VARIES, "%s", varying);
    else if (liberty)
        result_set(result, CAUSE_LEFT_OPEN, "it differs from %s %s%s%s", c->oracle.peer, liberty,
                   s->problem ? "\n" : "", s->problem ? account : "");
    else
        result_clear(result);
}
