#include "suite/accuracy/gauge.h"

#include "suite/math/layout.h"
#include "suite/math/pool.h"

/* Findings that are confirmed although they are not the worst of any size. */
#define AUDITS 48

struct gauge gauge_open(const struct space *space)
{
    return (struct gauge){ .space = space, .accuracy = accuracy_none() };
}

static struct math_error error_of(const struct space *s, const struct reading *r, unsigned k)
{
    uint64_t got = r->results[k];

    if (gives_truth(&s->subject)) {
        const uint64_t yes = s->width > 1 ? type_mask(output_type(&s->subject, 0)) : 1;
        got = got == yes ? 1 : got ? 2 : 0;
    }
    return math_error(s->subject.overload, &s->rules, r->operands.at, k, got);
}

static double share_of_bound(struct math_error error)
{
    return fmin(error.ulps / (isinf(error.bound) ? 1 : error.bound), MOST_ULPS);
}

static double bound_in_ulps(const struct space *s)
{
    const double bound = math_bound(s->subject.overload, &s->rules);

    return bound > 0 ? bound : s->rules.truncates & TYPE_BIT(s->subject.overload.type) ? 1 : 0.5;
}

/* A wrong result away from the edges comes first, so that a known failure at one cannot hide it. */
static void note_wrong(struct gauge *g, const struct reading *r, unsigned result, double share)
{
    const bool is_first = g->wrong_share == 0, was_at_edge = g->accuracy.fails_at_edges;

    if (!is_first && !was_at_edge && share <= g->wrong_share)
        return;
    const bool at_edge = is_at_edge(&g->space->subject, &g->space->rules, r->operands);
    if (!is_first && (at_edge == was_at_edge ? share <= g->wrong_share : at_edge))
        return;
    g->accuracy.fails_at_edges = at_edge;
    g->wrong_share = share;
    g->wrongest = *r;
    g->wrong_result = result;
}

double gauge_add(struct gauge *g, const struct reading *r)
{
    const struct subject *subject = &g->space->subject;
    const size_t bin = accuracy_bin(value_real(subject->overload.type, r->operands.at[0]));
    double worst = 0;

    for (unsigned k = 0; k < subject_signature(subject).result_count; k++) {
        const struct math_error error = error_of(g->space, r, k);
        const double share = share_of_bound(error),
                     wrongness = error.is_right ? 0 : fmax(share, 1.01);

        g->accuracy.shares[bin] = fmax(g->accuracy.shares[bin], share);
        if (share > g->accuracy.share) {
            g->accuracy.share = share;
            g->accuracy.ulps = fmin(error.ulps, MOST_ULPS);
            g->accuracy.bound = error.bound;
            g->accuracy.bound_varies = error.bound != bound_in_ulps(g->space);
            g->worst = *r;
        }
        if (!error.is_right)
            note_wrong(g, r, k, wrongness);
        worst = fmax(worst, error.is_right ? fmin(share, 1) : wrongness);
    }
    return worst;
}

static void add_operands(struct text *text, const struct space *s, const struct operands *o)
{
    const struct signature signature = subject_signature(&s->subject);

    for (unsigned i = 0; i < signature.operand_count; i++) {
        text_add(text, i ? ", " : "");
        if (type_is_float(signature.operands[i]))
            text_printf(text, "%a", value_real(signature.operands[i], o->at[i]));
        else
            text_add(text, value_show(signature.operands[i], o->at[i]).text);
    }
}

/* ---- Screens ---- */

static void doubt(struct gauge *g, const struct operands *at, const char *what)
{
    struct text text = { 0 };

    if (g->doubt)
        return;
    text_printf(&text, "the screen %s, at ", what);
    add_operands(&text, g->space, at);
    text_add(&text, "; so what it let pass may be wrong");
    g->doubt = text_take(&text);
}

static uint64_t bits_of(enum type type, double result)
{
    return type == F32 ? value_from_real(F32, result)
                       : value_from_integer(I32, fabs(result) <= 0x1p31 ? (int64_t)result : 2);
}

static bool is_bounded(const struct space *s)
{
    return isfinite(math_bound(s->subject.overload, &s->rules));
}

/* Just above a power of two the screen counts in ulps of half the size, since within 2^-36 of one
 * it cannot tell on which side the exact value lies. A right result that is more than half its
 * bound away there leaves its case not judged. */
static bool agree(double screened, double confirmed)
{
    const double slack = 0.002 + 0.001 * confirmed;

    return screened <= BOUND_AND_SLACK &&
           (fabs(screened - confirmed) <= slack || fabs(screened - 2 * confirmed) <= slack);
}

static void confirm(struct gauge *g, const struct screening_report *report, size_t index)
{
    const struct finding *found = &report->findings[index];
    const struct subject *subject = &g->space->subject;
    const size_t run = index / report->per_run;
    struct reading r = { report->ids[run],
                         (size_t)found->step,
                         operands_in(report->runs[run], (size_t)found->step),
                         { 0 } };

    for (unsigned k = 0; k < output_count(subject); k++)
        r.results[k] = bits_of(output_type(subject, k), found->results[k]);
    const double share = gauge_add(g, &r);
    /* A share of 0 may be that of an input which the screen passes over. A subnormal that may be
     * flushed can have three ranges of results, which a set joins and the screen does not. */
    const int kind = value_class(F32, r.operands.at[0]);
    const bool is_comparable =
        kind == FP_NORMAL ||
        (found->share > 0 && (kind != FP_SUBNORMAL || !(g->space->rules.flushes & TYPE_BIT(F32))));
    if (share <= 1 && is_bounded(g->space) && is_comparable && !agree(found->share, share))
        doubt(g, &r.operands, "and MPFR disagree");
}

static bool is_sane(const struct screening_report *report, size_t index)
{
    const struct finding *found = &report->findings[index];
    const size_t steps = RUN_INPUTS / report->per_run, first = index % report->per_run * steps;

    return found->share >= 0 && found->step >= (double)first &&
           found->step < (double)(first + steps);
}

void gauge_add_findings(struct gauge *g, const struct screening_report *report)
{
    const size_t count = report->run_count * report->per_run;
    /* Results of the wrong kind are apart, so that they do not hide how accurate the rest are. */
    const struct finding *tops[ACCURACY_BINS][2] = { { NULL } };

    for (size_t i = 0, bin = 0; i < count; i++) {
        const struct finding *found = &report->findings[i];
        const struct operands first = operands_in(report->runs[i / report->per_run], 0);

        bin = i % report->per_run ? bin : accuracy_bin(value_real(F32, first.at[0]));
        const struct finding **top = &tops[bin][found->share >= SHARE_OF_WRONG_KIND];
        if (!is_sane(report, i))
            doubt(g, &first, "gave no finding");
        else if (!*top || found->share > (*top)->share)
            *top = found;
    }
    for (size_t i = 0; i < 2 * (size_t)ACCURACY_BINS; i++)
        if (tops[i / 2][i % 2])
            confirm(g, report, (size_t)(tops[i / 2][i % 2] - report->findings));
    for (size_t i = 0; i < MIN(count, AUDITS); i++) {
        const size_t index = (report->ids->number + i * count / MIN(count, AUDITS)) % count;

        if (is_sane(report, index))
            confirm(g, report, index);
    }
}

void gauge_check_canary(struct gauge *g, struct run run, size_t step, double planted,
                        const struct finding *found)
{
    const struct space *s = g->space;
    const struct reading r = { .operands = operands_in(run, step),
                               .results = { bits_of(output_type(&s->subject, 0), planted) } };

    if (value_class(F32, r.operands.at[0]) == FP_NORMAL && bound_of_run(s, run) >= 0 &&
        !error_of(s, &r, 0).is_right && !(found->share > 1))
        doubt(g, &r.operands, "missed a wrong result that was planted");
}

/* ---- The outcome ---- */

static char *failure_of(const struct gauge *g)
{
    const struct space *s = g->space;
    const struct reading *r = &g->wrongest;
    const enum type type =
        output_type(&s->subject, is_geometric(&s->subject) ? 0 : g->wrong_result);
    const struct math_error error = error_of(s, r, g->wrong_result);
    const uint64_t nearest =
        subject_allowed(&s->subject, &s->rules, &r->operands, g->wrong_result).nearest;
    struct text text = { 0 };

    text_printf(&text, "%s%s at ",
                !g->wrong_result            ? ""
                : is_geometric(&s->subject) ? "a lane of "
                                            : "the second result of ",
                s->subject.overload.function->name);
    add_operands(&text, s, &r->operands);
    text_printf(&text, ": expected %s",
                value_show(type, gives_truth(&s->subject) && s->width > 1
                                     ? -nearest & type_mask(type)
                                     : nearest)
                    .text);
    text_printf(&text, ", got %s", value_show(type, r->results[g->wrong_result]).text);
    if (error.ulps > error.bound && error.ulps < MOST_ULPS)
        text_printf(&text, ", which is %.5g ulps off; the bound is %.5g", error.ulps, error.bound);
    return text_take(&text);
}

struct measurement gauge_close(struct gauge *g, uint64_t tried)
{
    const struct space *s = g->space;
    struct text worst AUTO(text_free) = { 0 };
    struct measurement m = { .doubt = g->doubt, .is_unbounded = !is_bounded(s) };

    add_operands(&worst, s, &g->worst.operands);
    snprintf(g->accuracy.worst, sizeof g->accuracy.worst, "%s", worst.data);
    g->accuracy.tried = g->doubt ? 0 : tried;
    g->accuracy.inputs = space_size(s);
    g->accuracy.focus = focus_on(s, g->worst.run, g->worst.step);
    g->accuracy.bound_varies |= s->rules.unsafe || s->subject.overload.function->measure != IN_ULPS;
    m.observations = accuracy_to_json(&g->accuracy);
    if (g->wrong_share > 0) {
        m.failure = failure_of(g);
        m.narrower = shape_of_runs(g->wrongest.run, 1);
    }
    return m;
}
