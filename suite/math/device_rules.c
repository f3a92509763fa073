#include "suite/math/device_rules.h"

#include "suite/case/describe.h"

static bool advertises(const struct device *device, const char *id)
{
    return caps_within(caps_named(id), caps_minus(device->has, device->assumed));
}

/* Double has no liberties of its own. Without cl_khr_fp16, half is only stored, and has none. */
static unsigned types_without(const struct device *device, const char *of_float,
                              const char *of_half)
{
    return (advertises(device, of_float) ? 0 : TYPE_BIT(F32)) |
           (advertises(device, of_half) || !device_has(device, NEED(FP16)) ? 0 : TYPE_BIT(F16));
}

static bool has_option(const char *options, const char *option)
{
    return options && has_word(options, option);
}

struct float_rules float_rules_of(const struct device *device, const char *options)
{
    const bool unsafe = has_unsafe_math(options);
    char *too_old AUTO_FREE = given_up_by(caps_of(NEED(C20)), options ? options : "");

    return (struct float_rules){
        .flushes =
            types_without(device, "denormals", "half-denormals") | (unsafe ? ALL_FLOATS : 0) |
            (has_option(options, "-cl-denorms-are-zero") ? TYPE_BIT(F32) | TYPE_BIT(F64) : 0),
        .truncates = types_without(device, "nearest", "half-nearest"),
        .finite = types_without(device, "infinities", "half-infinities") |
                  (unsafe || has_option(options, "-cl-finite-math-only") ? ALL_FLOATS : 0),
        .embedded = !advertises(device, "full-profile"),
        .unsigned_zeros = unsafe || has_option(options, "-cl-no-signed-zeros"),
        .mad = unsafe || has_option(options, "-cl-mad-enable"),
        .unsafe = unsafe,
        .relaxed = device->language >= 200 && !too_old,
        .rounded_divide = has_option(options, "-cl-fp32-correctly-rounded-divide-sqrt"),
    };
}

struct float_rules trial_rules(struct trial *t, unsigned types)
{
    struct test_case *c = t->draft->c;
    char *options AUTO_FREE = format_string("%s %s", t->test->defines ? t->test->defines : "",
                                            t->user->build_options ? t->user->build_options : "");
    char *ids AUTO_FREE = format_string(
        "full-profile %s %s", types & TYPE_BIT(F32) ? "denormals nearest infinities" : "",
        caps_have(c->needs, NEED(FP16)) ? "half-denormals half-nearest half-infinities" : "");

    FOR_EACH_WORD(id, ids) {
        char *given_up AUTO_FREE = given_up_by(caps_named(id), options);

        if (advertises(t->draft->device, id) && !given_up)
            c->needs = caps_or(c->needs, caps_named(id));
    }
    return float_rules_of(t->draft->device, options);
}
