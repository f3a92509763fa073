#include "suite/math/layout.h"

#include "suite/case/device.h"

/* Of lanes, at one site. */
#define FEW_LITERALS 10
#define MANY_LITERALS 150
#define LITERALS_OF_ONE_AMONG_MANY 3

struct builder {
    const struct recipe *recipe;
    struct layout layout;
    size_t subjects;
};

unsigned site_stride(const struct site *site)
{
    return site->width == 3 ? 4 : site->width;
}

unsigned argument_width(const struct site *site, unsigned argument)
{
    const struct subject *s = &site->subject;

    return site->is_variant && s->kind == IS_FUNCTION &&
                   strchr(s->overload.function->scalars, "xyz"[argument])
               ? 1
               : site->width;
}

unsigned output_width(const struct site *site)
{
    return is_geometric(&site->subject) ? subject_signature(&site->subject).result_count
                                        : site->width;
}

enum type argument_type(const struct subject *s, unsigned argument)
{
    return subject_signature(s).operands[is_geometric(s) ? 0 : argument];
}

enum type output_type(const struct subject *s, unsigned output)
{
    if (gives_truth(s))
        return s->overload.type == F16 ? I16 : s->overload.type == F32 ? I32 : I64;
    return subject_signature(s).results[output];
}

static bool has_step(const struct subject *s, unsigned kind)
{
    for (unsigned i = 0; i < s->formula.count; i++)
        if (s->formula.steps[i].kind == kind)
            return true;
    return false;
}

bool has_loop(const struct subject *s)
{
    return has_step(s, DO_LOOP);
}

const struct site *site_by_path(const struct layout *layout, enum path path)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->sites[i].path == path)
            return &layout->sites[i];
    return NULL;
}

const struct site *site_in_local_memory(const struct layout *layout)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->sites[i].space == IN_LOCAL)
            return &layout->sites[i];
    return NULL;
}

const struct site *site_with_loop(const struct layout *layout)
{
    for (size_t i = 0; i < layout->count; i++)
        if (has_step(&layout->sites[i].subject, DO_LOOP))
            return &layout->sites[i];
    return NULL;
}

static bool has_pointer(const struct subject *s)
{
    return output_count(s) > 1 || s->conversion.through_memory;
}

void add_site_name(struct text *text, const struct site *site)
{
    static const char *const paths[] = { "loaded", "uniform", "divergent", "on literals" };
    static const char *const spaces[] = { "private", "global", "local", "generic" };
    const struct subject *s = &site->subject;

    text_printf(text, "%s, %s", vector_name(argument_type(s, 0), site->width).text,
                paths[site->path]);
    if (has_pointer(s))
        text_printf(text, ", with a %s pointer",
                    loads_halves(s) && site->path == PATH_FOLDED ? "constant"
                                                                 : spaces[site->space]);
    if (site->is_variant)
        text_add(text, s->kind == IS_FUNCTION ? ", with a scalar" : ", with a constant length");
}

/* ---- The sites of one subject ---- */

static void add_site(struct builder *b, struct site site)
{
    const struct subject *s = &site.subject;
    /* The CTS calls vloada_half and vstorea_half for vectors only. */
    const bool exists = s->kind == IS_FUNCTION
                            ? has_overload(s->overload.function, s->overload.type, site.width)
                        : site.width == 1 ? !s->is_aligned
                                          : !s->is_cast;

    /* A barrier is for all items. */
    if (!exists || (has_step(s, DO_BARRIER) && site.path > PATH_UNIFORM))
        return;
    site.subject_number = b->subjects;
    if (is_geometric(s)) {
        site.subject.overload.lanes = site.width;
        site.subject_number = site.width;
    }
    APPEND(b->layout.sites, b->layout.count, site);
}

static void add_literals(struct builder *b, struct site site, size_t lanes)
{
    site.path = PATH_FOLDED;
    site.literal_count =
        is_geometric(&site.subject) ? lanes / 2 : (lanes + site.width - 1) / site.width;
    add_site(b, site);
}

static void add_paths(struct builder *b, struct site site)
{
    for (site.path = PATH_LOADED; site.path < PATH_FOLDED; site.path++)
        add_site(b, site);
}

/* Its other address spaces, and its variant. */
static void add_others(struct builder *b, struct site site)
{
    const struct subject *s = &site.subject;
    const enum address_space own = site.space;

    for (site.space = IN_PRIVATE; has_pointer(s) && site.space <= IN_LOCAL; site.space++)
        if (site.space != own)
            add_site(b, site);
    site.space = own;
    site.is_variant = s->kind == IS_FUNCTION ? s->overload.function->scalars && site.width > 1
                                             : has_step(s, DO_LOOP);
    if (site.is_variant)
        add_site(b, site);
}

/* What a compiler spends goes with the lanes. So a function of floats has each narrow width and one
 * of the two wide ones, unless it is of low precision. The geometric functions and the loads and
 * stores of halves have each. Any other subject takes its turn among them. */
static bool is_in_sample(const struct builder *b, const struct subject *s, unsigned width)
{
    static const unsigned turns[] = { 4, 3, 16, 2, 8 };
    const struct math_function *f = s->overload.function;
    const size_t turn =
        b->subjects + (f ? (size_t)(f - math_functions) : b->recipe->type + b->recipe->to);

    if (s->kind == IS_FORMULA)
        return b->subjects % 3 == 0 && width == turns[b->subjects % 2];
    if (f && s->overload.type == F32 && !(f->flags & ONLY_FLOAT))
        return width != (turn % 3 ? 16 : 8);
    return is_geometric(s) || s->conversion.through_memory || width == turns[turn % COUNT(turns)];
}

static void add_sample(struct builder *b, struct site site)
{
    const struct subject *s = &site.subject;
    const unsigned least = s->kind == IS_FUNCTION ? MAX(s->overload.function->least_width, 1) : 1;
    const bool is_first = b->subjects == 0;

    FOR_EACH_WIDTH(width) {
        site.width = width;
        if (width == least && is_first && b->recipe->type == F32 && s->kind != IS_CONVERSION)
            add_paths(b, site);
        else if (width == least || is_in_sample(b, s, width))
            add_site(b, site);
        if (width == least && !has_step(s, DO_LOOP) &&
            (is_first || s->conversion.saturates != s->conversion.names_rounding))
            add_literals(b, site,
                         s->kind == IS_FUNCTION && !is_geometric(s) ? LITERALS_OF_FUNCTION
                         : is_first                                 ? FEW_LITERALS
                                                                    : LITERALS_OF_ONE_AMONG_MANY);
        if (width == (s->kind == IS_FORMULA ? 1 : 2) && is_first)
            add_others(b, site);
    }
}

static void add_subject(struct builder *b, struct subject subject)
{
    const struct recipe *r = b->recipe;
    struct site site = { subject, .width = r->width,
                         .space = r->through_memory ? IN_GLOBAL : IN_PRIVATE };

    if (r->ways == WAYS_SAMPLE) {
        add_sample(b, site);
    } else if (r->ways == WAYS_ALL) {
        add_paths(b, site);
        add_literals(b, site, r->function ? 2 * FEW_LITERALS : 2 * LITERALS_OF_ONE_AMONG_MANY);
        add_others(b, site);
    } else if (r->ways == WAYS_LITERALS) {
        add_literals(b, site, MANY_LITERALS);
    } else if (r->ways == WAYS_GENERIC) {
        site.space = IN_GENERIC;
        FOR_EACH_WIDTH(width) {
            site.width = width;
            add_site(b, site);
        }
    } else {
        add_site(b, site);
    }
    b->subjects++;
}

/* ---- The subjects of a recipe ---- */

static void add_roundings(struct builder *b, struct subject s)
{
    add_subject(b, s);
    s.conversion.names_rounding = true;
    for (enum rounding r = TO_NEAREST_EVEN; !loads_halves(&s) && r <= DOWNWARD; r++) {
        s.conversion.rounding = r;
        add_subject(b, s);
    }
}

static void add_conversions(struct builder *b)
{
    const struct recipe *r = b->recipe;
    const struct subject plain = {
        IS_CONVERSION, .conversion = { r->type, r->to, .through_memory = r->through_memory }
    };
    struct subject other = plain;

    add_roundings(b, plain);
    other.is_aligned = r->through_memory;
    other.conversion.saturates = !type_is_float(r->to);
    if (other.is_aligned || other.conversion.saturates)
        add_roundings(b, other);
    other = plain;
    other.is_cast = true;
    if (!r->through_memory)
        add_subject(b, other);
}

void place_sites(struct layout *layout)
{
    layout->size = layout->size_per_item = 0;
    /* The widest come first, so that each vector is aligned. */
    FOR_EACH_WIDTH(width) {
        for (struct site *s = layout->sites; s < layout->sites + layout->count; s++) {
            if (s->width != width || s->path != PATH_FOLDED)
                continue;
            s->start = layout->size;
            layout->size += s->literal_count * site_stride(s);
        }
    }
    layout->size = (layout->size + 15) / 16 * 16;
    FOR_EACH_WIDTH(width) {
        for (struct site *s = layout->sites; s < layout->sites + layout->count; s++) {
            if (s->width != width || s->path == PATH_FOLDED)
                continue;
            s->start = layout->size;
            s->start_per_item = layout->size_per_item;
            layout->size_per_item += site_stride(s);
        }
    }
}

struct layout layout_of(const struct recipe *r)
{
    struct builder b = { .recipe = r };

    if (r->function)
        add_subject(&b, (struct subject){ IS_FUNCTION, .overload = { r->function, r->type, 1 } });
    else if (r->to)
        add_conversions(&b);
    for (const struct formula_kind *kind = r->kinds; r->kinds && kind < r->kinds + r->kind_count;
         kind++)
        for (const char *const *text = kind->formulas; *text; text++)
            add_subject(
                &b, (struct subject){ IS_FORMULA, .overload.type = r->type, .text = *text,
                                      .formula = formula_parse(*text, !kind->contraction_off) });
    place_sites(&b.layout);
    return b.layout;
}
