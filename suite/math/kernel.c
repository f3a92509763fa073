#include "suite/math/kernel.h"

#include "suite/case/device.h"
#include "suite/case/source.h"
#include "suite/math/inputs.h"

#define LINE(text, ...)                                                                            \
    (text_add(text, "        "), text_printf(text, __VA_ARGS__), text_add(text, "\n"))

const char *const argument_buffers[3] = { "xs", "ys", "zs" }, *const output_buffers[2] = {
    "out", "second"
};

/* One call of a site. */
struct place {
    const struct site *site;
    size_t literal;
    const char *start;        /* of the site, to add to a buffer */
    const char *load, *store; /* the index of the call's operands, and of its results */
};

void add_math_prologue(struct text *text, bool in_any_shape)
{
    text_add(text, "/* Each item calls built-in functions and operators on operands of its own, "
                   "and stores what\n"
                   " * they give in places of its own. So nothing races. */\n");
    char *headers AUTO_FREE =
        source_assemble_text(in_any_shape ? "#include \"math/types.h\"\n#include \"items.h\"\n"
                                          : "#include \"math/types.h\"\n");
    text_add(text, headers);
}

/* ---- Literals ---- */

struct operands literal_at(const struct site *site, size_t call, unsigned lane)
{
    const struct subject *s = &site->subject;
    /* Subjects that have few literals each take other ones. */
    const size_t first = s->kind == IS_FUNCTION ? 0 : site->subject_number % 4 * 3;

    /* Each third literal is a random one. A few calls have time for only one of those. */
    if (site->literal_count == LITERALS_OF_FUNCTION && site->width == 1)
        return literal_operands(
            s, (const size_t[LITERALS_OF_FUNCTION]){ 0, 1, 2, 3, 4, 6, 7, 9 }[call]);
    return literal_operands(s, first + (is_geometric(s) ? call : call * site->width + lane));
}

static void add_literal(struct text *text, enum type type, uint64_t bits)
{
    const double real = type_is_float(type) ? value_real(type, bits) : 0;
    const char *name = type_name(type), *size = type_size(type) == 8 ? "L" : "";

    if (isnan(real))
        text_printf(text, "as_%s(%s0x%" PRIx64 "U%s)", name, type == F16 ? "(ushort)" : "", bits,
                    size);
    else if (isinf(real))
        text_printf(text, "(%s)%sINFINITY", name, real < 0 ? "-" : "");
    else if (type_is_float(type))
        text_printf(text, "%s%a%s", type == F16 ? "(half)" : "", real, type == F64 ? "" : "f");
    else if (!type_is_signed(type))
        text_printf(text, "(%s)%" PRIu64 "U%s", name, bits, size);
    else if (bits == sign_bit(type))
        text_printf(text, "(%s)(%" PRId64 "%s - 1)", name, value_signed(type, bits) + 1, size);
    else
        text_printf(text, "(%s)%" PRId64 "%s", name, value_signed(type, bits), size);
}

static void add_literal_lanes(struct text *text, const struct site *site, size_t call,
                              unsigned argument, enum type type)
{
    for (unsigned lane = 0; lane < site->width; lane++) {
        text_add(text, lane ? ", " : "");
        add_literal(
            text, type,
            literal_at(site, call, lane)
                .at[is_geometric(&site->subject) ? argument * site->width + lane : argument]);
    }
}

/* ---- Operands and results ---- */

/* The vector at the call's place in a buffer, or with `width` 1 its first lane. To be freed. */
static char *element(const struct place *p, const char *buffer, enum type type, unsigned width,
                     const char *index)
{
    const unsigned stride = site_stride(p->site);

    if (width == 1)
        return stride == 1 ? format_string("%s[%s%s]", buffer, index, p->start)
                           : format_string("%s[%u * %s%s]", buffer, stride, index, p->start);
    return format_string("((global %s%s *)(%s%s))[%s]", buffer[1] == 's' ? "const " : "",
                         vector_name(type, width).text, buffer, p->start, index);
}

static bool reads(const struct formula *formula, char variable)
{
    for (const struct formula_step *s = formula->steps; s < formula->steps + formula->count; s++)
        for (unsigned i = 0; i < s->value_count; i++)
            if (s->values[i].variable == variable)
                return true;
    return false;
}

static void add_operands(struct text *text, const struct place *p)
{
    const struct subject *s = &p->site->subject;

    for (unsigned k = 0; k < COUNT(argument_buffers) && k < argument_count(s); k++) {
        const enum type type = argument_type(s, k);
        const unsigned width = argument_width(p->site, k);
        char *loaded AUTO_FREE = element(p, argument_buffers[k], type, width, p->load);
        struct text literal AUTO(text_free) = { 0 };

        if (s->kind == IS_FORMULA && !reads(&s->formula, "xyz"[k]))
            continue;
        if (p->site->path == PATH_FOLDED) {
            text_printf(&literal, width > 1 ? "(%s)(" : "%.0s", vector_name(type, width).text);
            add_literal_lanes(&literal, p->site, p->literal, k, type);
            text_add(&literal, width > 1 ? ")" : "");
        }
        LINE(text, "const %s %c = %s;", vector_name(type, width).text, "xyz"[k],
             literal.data ? literal.data : loaded);
    }
}

static char *result_at(const struct place *p, unsigned k)
{
    return element(p, output_buffers[k], output_type(&p->site->subject, k), output_width(p->site),
                   p->store);
}

/* ---- Functions ---- */

void add_math_call(struct text *text, const struct subject *s, unsigned width, const char *pointer)
{
    add_subject_name(text, s, width);
    if (s->kind == IS_FUNCTION && s->overload.function->spelling)
        return;
    text_printf(text, "(%.*s", 3 * (int)argument_count(s) - 2, "x, y, z");
    text_printf(text, output_count(s) > 1 ? ", %s)" : "%.0s)", pointer);
}

static void add_function(struct text *text, const struct place *p)
{
    const struct site *site = p->site;
    const struct subject *s = &site->subject;
    const bool has_second = output_count(s) > 1;
    const struct type_spelling type = vector_name(output_type(s, has_second), site->width);
    char *out AUTO_FREE = result_at(p, 0), *second AUTO_FREE = has_second ? result_at(p, 1) : NULL;
    struct text call AUTO(text_free) = { 0 };

    if (has_second && (site->space == IN_PRIVATE || site->space == IN_GENERIC))
        LINE(text, "%s own;", type.text);
    if (has_second && site->space == IN_GENERIC)
        LINE(text, "%s *p = i %% 2 ? (%s *)&own : (%s *)&%s;", type.text, type.text, type.text,
             second);
    else if (has_second)
        LINE(text, "%s %s *p = &%s;",
             site->space == IN_PRIVATE ? "private"
             : site->space == IN_LOCAL ? "local"
                                       : "global",
             type.text,
             site->space == IN_PRIVATE ? "own"
             : site->space == IN_LOCAL ? "scratch[i - first]"
                                       : second);
    add_math_call(&call, s, site->width, "p");
    LINE(text, "%s = %s;", out, call.data);
    if (!has_second)
        return;
    LINE(text, "const %s q = *p;", type.text);
    LINE(text, "%s = %s;", second, s->overload.function->tidy ? s->overload.function->tidy : "q");
}

/* ---- vload_half and vstore_half ---- */

size_t scratch_bytes(const struct site *site)
{
    const struct subject *s = &site->subject;

    return site_stride(site) *
           (s->conversion.through_memory ? 3 * type_size(F16) : type_size(output_type(s, 1)));
}

/* By bytes, which may alias anything. The halves lie at an offset of 1 from p. */
static void add_copy(struct text *text, const struct place *p, const char *space, bool is_load)
{
    const unsigned bytes = 2 * site_stride(p->site),
                   start = p->site->subject.is_aligned ? bytes : 2 * p->site->width;

    LINE(text, "for (uint k = 0; k < %u; k++)", 2 * p->site->width);
    if (is_load)
        LINE(text, "    ((%s uchar *)p)[%u + k] = ((global const uchar *)(xs%s))[%u * %s + k];",
             space, start, p->start, bytes, p->load);
    else
        LINE(text, "    ((global uchar *)(out%s))[%u * %s + k] = ((%s uchar *)p)[%u + k];",
             p->start, bytes, p->store, space, start);
}

static void add_halves(struct text *text, const struct place *p, const char *entry)
{
    const struct site *site = p->site;
    const struct subject *s = &site->subject;
    const bool is_load = loads_halves(s),
               is_copied = site->space == IN_PRIVATE || site->space == IN_LOCAL;
    const char *space = site->space == IN_LOCAL ? "local" : "private",
               *index = is_load ? p->load : p->store;
    char *out AUTO_FREE = result_at(p, 0);
    struct text name AUTO(text_free) = { 0 };

    if (!is_load)
        add_operands(text, p);
    if (site->space == IN_PRIVATE)
        LINE(text, "%s own[3];", vector_name(U16, site_stride(site)).text);
    /* Only the aligned forms may count on more than the alignment of one half. */
    if (is_copied)
        LINE(text, "%s half *p = (%s half *)%s%s;", space, space,
             site->space == IN_LOCAL ? "&scratch[3 * (i - first)]" : "own",
             s->is_aligned ? "" : " + 1");
    else if (is_load && site->path == PATH_FOLDED)
        LINE(text, "constant half *p = (constant half *)%s_halves%s%s%s;", entry, p->start,
             site->width == 3 && !s->is_aligned ? " + " : "",
             site->width == 3 && !s->is_aligned ? index : "");
    else
        LINE(text, "%s%shalf *p = %s%s%s%s;", site->space == IN_GLOBAL ? "global " : "",
             is_load ? "const " : "", is_load ? "xs" : "out", p->start,
             site->width == 3 && !s->is_aligned ? " + " : "",
             site->width == 3 && !s->is_aligned ? index : "");
    add_subject_name(&name, s, site->width);
    if (is_copied && is_load)
        add_copy(text, p, space, true);
    if (is_load)
        LINE(text, "%s = %s(%s, p);", out, name.data, is_copied ? "1" : index);
    else
        LINE(text, "%s(x, %s, p);", name.data, is_copied ? "1" : index);
    if (is_copied && !is_load)
        add_copy(text, p, space, false);
}

/* The literals of vload_half, at their places. */
static void add_table(struct text *text, const struct layout *layout, const char *entry)
{
    uint16_t *halves AUTO_FREE = allocate(layout->size, sizeof *halves);

    for (const struct site *s = layout->sites; s < layout->sites + layout->count; s++)
        for (size_t call = 0; call < s->literal_count; call++)
            for (unsigned lane = 0; lane < s->width; lane++)
                halves[s->start + call * site_stride(s) + lane] =
                    (uint16_t)literal_at(s, call, lane).at[0];
    text_printf(text, "\nconstant ushort %s_halves[] __attribute__((aligned(32))) = {", entry);
    for (size_t i = 0; i < layout->size; i++)
        text_printf(text, "%s0x%04x,", i % 12 ? " " : "\n    ", halves[i]);
    text_add(text, "\n};\n");
}

/* ---- Formulas ---- */

static void add_value(struct text *text, const struct site *site, struct formula_value value,
                      enum type type)
{
    if (value.variable) {
        text_add_bytes(text, &value.variable, 1);
        return;
    }
    text_printf(text, site->width > 1 ? "(%s)" : "%.0s", vector_name(type, site->width).text);
    add_literal(text, type,
                type == I32 ? value_from_integer(I32, (int64_t)value.number)
                            : value_from_real(type, value.number));
}

static void add_step_call(struct text *text, const struct site *site,
                          const struct formula_step *step)
{
    const struct math_function *f = step->function;
    const struct signature s = signature_of((struct overload){ f, site->subject.overload.type, 1 });

    for (const char *c = f->spelling; c && *c; c++)
        if (*c == 'x' || *c == 'y')
            add_value(text, site, step->values[*c - 'x'], s.operands[0]);
        else
            text_add_bytes(text, c, 1);
    for (unsigned i = 0; !f->spelling && i < s.operand_count; i++) {
        text_printf(text, "%s%s", i ? "" : f->name, i ? ", " : "(");
        add_value(text, site, step->values[i], s.operands[i]);
    }
    text_add(text, f->spelling ? "" : ")");
}

static void add_assignment(struct text *text, const struct site *site,
                           const struct formula_step *step)
{
    const enum type type = site->subject.overload.type;
    const struct formula_value *v = step->values, *last = v + step->value_count - 1;

    text_printf(text, "%c %.*s= ", step->target, step->is_compound,
                step->is_compound ? step->function->spelling + 2 : "");
    if (step->kind == DO_MULTIPLY_ADD) {
        add_value(text, site, v[0], type);
        text_add(text, " * ");
        add_value(text, site, v[1], type);
        text_printf(text, " %c ", step->function->spelling[2]);
    } else if (step->kind != DO_COPY && !step->is_compound) {
        add_step_call(text, site, step);
    }
    if (step->kind == DO_CHOOSE) {
        text_add(text, " ? ");
        add_value(text, site, last[-1], type);
        text_add(text, " : ");
    }
    if (step->kind != DO_CALL || step->is_compound)
        add_value(text, site, *last, type);
}

static void add_formula(struct text *text, const struct place *p)
{
    const struct formula *f = &p->site->subject.formula;
    const struct type_spelling type = vector_name(p->site->subject.overload.type, p->site->width);
    char *out AUTO_FREE = result_at(p, 0);
    struct text line AUTO(text_free) = { 0 };

    for (const struct formula_step *s = f->steps; s < f->steps + f->count; s++)
        if (s->target && !strchr(text_string(&line), s->target))
            text_printf(&line, "%s%c", line.length ? ", " : "", s->target);
    LINE(text, "%s %s;", type.text, line.data);
    for (const struct formula_step *s = f->steps, *loop = NULL; s < f->steps + f->count; s++) {
        text_free(&line);
        if (s->kind == DO_LOOP && p->site->is_variant)
            text_printf(&line, "for (uint k = 0; k < %d; k++) {", TERM_COUNT);
        else if (s->target)
            add_assignment(&line, p->site, s);
        else
            text_add(&line, s->kind == DO_LOOP  ? "for (uint k = 0; k < term_count; k++) {"
                            : s->kind == DO_END ? "}"
                                                : "barrier(CLK_LOCAL_MEM_FENCE);");
        LINE(text, "%s%s%s", loop && s->target ? "    " : "", line.data, s->target ? ";" : "");
        if (s->kind == DO_LOOP && reads(f, 't'))
            LINE(text, "    const %s t = terms[k];", type.text);
        loop = s->kind == DO_LOOP ? s : s->kind == DO_END ? NULL : loop;
    }
    LINE(text, "%s = r;", out);
}

/* ---- The kernel ---- */

static void add_place(struct text *text, const struct site *site, size_t literal, const char *entry)
{
    const bool folded = site->path == PATH_FOLDED;
    char *number AUTO_FREE = format_string("%zu", literal);
    struct text start AUTO(text_free) = { 0 };

    if (site->start)
        text_printf(&start, " + %zu", site->start);
    if (site->start_per_item)
        text_printf(&start, " + %zu * n", site->start_per_item);
    const struct place p = { site, literal, text_string(&start),
                             folded                       ? number
                             : site->path == PATH_UNIFORM ? "first"
                                                          : "i",
                             folded ? number : "i" };
    text_printf(text, "    %s{ /* ",
                site->path == PATH_DIVERGENT ? "if (active >> i % 32 & 1) " : "");
    add_site_name(text, site);
    text_add(text, " */\n");
    if (site->subject.kind == IS_FORMULA && !site->subject.formula.contracts)
        text_add(text, "#pragma OPENCL FP_CONTRACT OFF\n");
    if (site->subject.conversion.through_memory) {
        add_halves(text, &p, entry);
    } else {
        add_operands(text, &p);
        (site->subject.kind == IS_FORMULA ? add_formula : add_function)(text, &p);
    }
    text_add(text, "    }\n");
}

static void add_parameters(struct text *text, const struct layout *layout)
{
    const struct subject *s = &layout->sites->subject;
    const struct site *local = site_in_local_memory(layout);

    for (unsigned k = 0; k < COUNT(argument_buffers) && k < argument_count(s); k++)
        text_printf(text, "global const %s *%s, ", type_name(argument_type(s, k)),
                    argument_buffers[k]);
    for (unsigned k = 0; k < COUNT(output_buffers) && k < output_count(s); k++)
        text_printf(text, "%sglobal %s *%s", k ? ", " : "", type_name(output_type(s, k)),
                    output_buffers[k]);
    if (site_by_path(layout, PATH_DIVERGENT))
        text_add(text, ", uint active");
    if (site_with_loop(layout))
        text_printf(text, ", global const %s *terms, uint term_count", type_name(s->overload.type));
    if (local)
        text_printf(text, ", local %s *scratch",
                    s->conversion.through_memory
                        ? vector_name(U16, site_stride(local)).text
                        : vector_name(output_type(s, 1), local->width).text);
}

/* A compiler that is told of vectors does not vectorise across items. That halves its time, and
 * leaves loops to its loop vectoriser. */
static bool keeps_items_apart(const struct recipe *recipe, const struct layout *layout)
{
    if (recipe->ways != WAYS_SAMPLE)
        return recipe->ways == WAYS_LITERALS;
    return recipe->kinds ? site_with_loop(layout) != NULL : !site_by_path(layout, PATH_DIVERGENT);
}

void add_math_kernel(struct text *text, const struct recipe *recipe, const struct layout *layout)
{
    if (loads_halves(&layout->sites->subject) && site_by_path(layout, PATH_FOLDED))
        add_table(text, layout, recipe->entry);
    if (keeps_items_apart(recipe, layout))
        text_add(text, "\n__attribute__((vec_type_hint(float4)))");
    text_printf(text, "\nkernel void %s(", recipe->entry);
    add_parameters(text, layout);
    text_printf(text, ")\n{\n    const size_t i = %s;\n",
                recipe->in_any_shape ? "SLOT, first = GROUP_START, n = ALL_ITEMS"
                                     : "get_global_id(0), first = get_group_id(0) * "
                                       "get_local_size(0), n = get_global_size(0)");
    for (const struct site *site = layout->sites; site < layout->sites + layout->count; site++)
        if (site->path != PATH_FOLDED)
            add_place(text, site, 0, recipe->entry);
    if (site_by_path(layout, PATH_FOLDED))
        text_add(text, "    if (i > 0)\n        return;\n");
    for (const struct site *site = layout->sites; site < layout->sites + layout->count; site++)
        for (size_t call = 0; call < site->literal_count; call++)
            if (!site->left_out || !site->left_out[call])
                add_place(text, site, call, recipe->entry);
    text_add(text, "}\n");
}
