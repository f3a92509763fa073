#include "reference/math/convert.h"

static bool fits(struct conversion c, uint64_t bits)
{
    if (!type_is_float(c.from))
        return ref_convert(c.from, c.to, ref_convert(c.to, c.from, bits, c.rounding), c.rounding) ==
               bits;
    const double x = value_real(c.from, bits),
                 limit = ldexp(1, 8 * (int)type_size(c.to) - type_is_signed(c.to));

    /* Whatever the rounding, a value between two that fit fits. */
    return ceil(x) < limit && floor(x) >= (type_is_signed(c.to) ? -limit : 0);
}

static struct allowed to_integer(struct conversion c, const struct float_rules *rules,
                                 uint64_t bits)
{
    if (c.saturates ? !value_is_nan(c.from, bits) || rules->nan_saturates : fits(c, bits))
        return allow_only(c.to, ref_convert(c.to, c.from, bits, c.rounding));
    /* Only from an integer to an unsigned type is the result defined: it wraps. */
    if (type_is_float(c.from) || type_is_signed(c.to))
        return allow_anything(c.to);
    return allow_only(c.to, type_is_signed(c.from)
                                ? value_from_integer(c.to, value_signed(c.from, bits))
                                : bits & type_mask(c.to));
}

static struct allowed to_floating(struct conversion c, const struct float_rules *rules,
                                  uint64_t bits)
{
    const uint64_t cut = ref_convert(c.to, c.from, bits, TOWARD_ZERO);
    const double size = type_is_float(c.from) ? fabs(value_real(c.from, bits)) : 1;
    struct allowed all = allow_only(c.to, ref_convert(c.to, c.from, bits, c.rounding));

    /* No text says whether the default of vstore_half is that of half or of float. */
    if (!c.names_rounding && c.through_memory && rules->truncates)
        all.set = set_union(c.to, all.set, set_of_one(c.to, cut));
    else if (!c.names_rounding && (rules->truncates & TYPE_BIT(c.to)))
        all = allow_only(c.to, cut);
    all.set = with_liberties(rules, c.to, all.set,
                             size > 0 && size < value_real(c.to, least_normal(c.to)));
    return all;
}

struct allowed conversion_allowed(struct conversion c, const struct float_rules *rules,
                                  uint64_t operand)
{
    struct float_rules own = *rules;
    uint64_t readings[MOST_READINGS];
    struct allowed all = { 0 };

    /* "The half Data Type" forbids these to flush, and the embedded profile permits it. */
    if (c.through_memory)
        own.flushes = (own.flushes & ~TYPE_BIT(F16)) | (own.embedded ? TYPE_BIT(F16) : 0);
    if (!c.names_rounding)
        c.rounding = type_is_float(c.to) ? TO_NEAREST_EVEN : TOWARD_ZERO;
    if (operand_is_invalid(&own, c.from, operand))
        return allow_anything(c.to);
    for (unsigned i = readings_of(&own, c.from, operand, readings); i-- > 0;) {
        const struct allowed one =
            (type_is_float(c.to) ? to_floating : to_integer)(c, &own, readings[i]);
        all = (struct allowed){ set_union(c.to, all.set, one.set), one.nearest };
    }
    return all;
}
