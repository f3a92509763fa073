#include "suite/result/accuracy.h"

#include <math.h>

#define SIDE (ACCURACY_BINS / 2)

/* Functions change most near 1, so the bins are finest there. */
static const int exponents[SIDE] = { -1075, -126, -96, -64, -32, -23, -16, -11, -8, -7, -6,
                                     -5,    -4,   -3,  -2,  -1,  0,   1,   2,   3,  4,  5,
                                     6,     7,    8,   11,  16,  23,  32,  64,  96, 128 };

size_t accuracy_bin(double x)
{
    const int exponent = x == 0 ? exponents[0] : isfinite(x) ? ilogb(x) : exponents[SIDE - 1];
    size_t place = SIDE - 1;

    while (place && exponents[place] > exponent)
        place--;
    return signbit(x) ? SIDE - 1 - place : SIDE + place;
}

int accuracy_bin_exponent(size_t bin)
{
    return exponents[bin < SIDE ? SIDE - 1 - bin : bin - SIDE];
}

struct accuracy accuracy_none(void)
{
    struct accuracy a = { .share = -1 };

    for (size_t i = 0; i < ACCURACY_BINS; i++)
        a.shares[i] = -1;
    return a;
}

static double to_four_digits(double x)
{
    char digits[24];

    snprintf(digits, sizeof digits, "%.4g", x);
    return strtod(digits, NULL);
}

json_t *accuracy_to_json(const struct accuracy *a)
{
    json_t *shares = json_array();
    json_t *object = json_pack("{sf ss so}", "ulps", a->ulps, "worst", a->worst, "shares", shares);

    for (size_t i = 0; i < ACCURACY_BINS; i++)
        json_array_append_new(shares, a->shares[i] < 0 ? json_null()
                                                       : json_real(to_four_digits(a->shares[i])));
    if (isfinite(a->bound))
        json_object_set_new(object, "bound", json_real(a->bound));
    if (a->bound_varies)
        json_object_set_new(object, "bound_varies", json_true());
    if (a->fails_at_edges)
        json_object_set_new(object, "fails_at_edges", json_true());
    if (a->focus)
        json_set_count(object, "focus", a->focus);
    if (a->inputs)
        json_set_count(object, "inputs", a->inputs);
    json_set_count(object, "tried", a->tried);
    return object;
}

struct accuracy accuracy_from_json(const json_t *object)
{
    const json_t *bound = json_object_get(object, "bound");
    const char *worst = json_get_string(object, "worst");
    struct accuracy a = accuracy_none();

    if (!json_is_number(json_object_get(object, "ulps")))
        return a;
    char *clean AUTO_FREE = clean_line(worst && strlen(worst) < sizeof a.worst ? worst : "");
    snprintf(a.worst, sizeof a.worst, "%s", strlen(clean) < sizeof a.worst ? clean : "");
    a.ulps = fmin(fabs(json_number_value(json_object_get(object, "ulps"))), MOST_ULPS);
    a.bound = json_number_value(bound) > 0 ? json_number_value(bound) : (double)INFINITY;
    a.share = fmin(isinf(a.bound) ? a.ulps : a.ulps / a.bound, MOST_ULPS);
    a.focus = (size_t)json_get_count(object, "focus");
    a.bound_varies = json_get_flag(object, "bound_varies");
    a.fails_at_edges = json_get_flag(object, "fails_at_edges");
    a.tried = json_get_count(object, "tried");
    a.inputs = json_get_count(object, "inputs");
    FOR_EACH_ELEMENT(i, share, json_object_get(object, "shares"))
        if (i < ACCURACY_BINS && json_is_number(share))
            a.shares[i] = json_number_value(share);
    return a;
}

void accuracy_add(json_t **observations, const json_t *more)
{
    if (!json_object_get(more, "ulps"))
        return;
    const struct accuracy a = accuracy_from_json(*observations), b = accuracy_from_json(more);
    struct accuracy sum = b.share > a.share ? b : a;

    if (sum.share < 0)
        return;
    for (size_t i = 0; i < ACCURACY_BINS; i++)
        sum.shares[i] = fmax(a.shares[i], b.shares[i]);
    sum.fails_at_edges = b.fails_at_edges;
    sum.tried = MIN(a.tried + b.tried, INT64_MAX);
    json_t *object AUTO_DECREF = accuracy_to_json(&sum);
    if (!*observations)
        *observations = json_object();
    json_object_del(*observations, "bound");
    json_object_del(*observations, "focus");
    json_object_update(*observations, object);
}

bool tried_every_input(const struct accuracy *a)
{
    return a->inputs && a->tried >= a->inputs;
}

struct ulps_text spell_ulps(double ulps)
{
    struct ulps_text shown = { "inf" };

    if (ulps < MOST_ULPS)
        snprintf(shown.text, sizeof shown.text, ulps < 1e5 ? "%.3f" : "%.3g", ulps);
    return shown;
}
