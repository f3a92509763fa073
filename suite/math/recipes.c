#include "suite/math/recipes.h"

#include "suite/case/device.h"

#define OF_CONVERSIONS "OpenCL C 3.0, Explicit Conversions"
#define OF_STORES "OpenCL C 3.0, Vector Data Load and Store Functions"
#define OF_EDGES "OpenCL C 3.0, Edge Case Behavior"
#define OF_ULPS "OpenCL C 3.0, Relative Error as ULPs"

static const struct build_option {
    const char *name;
    const char *usual_kind; /* of formulas, for `default`: the liberty that it is taken to allow,
                               and does not */
    const char *needs;
} build_options[] = {
    { "-cl-mad-enable", "grouping", NULL },
    { "-cl-no-signed-zeros", "nan", NULL },
    { "-cl-denorms-are-zero", "zeros", NULL },
    { "-cl-finite-math-only", "zeros", NULL },
    { "-cl-unsafe-math-optimizations", NULL, NULL },
    { "-cl-fast-relaxed-math", NULL, NULL },
    { "-cl-fp32-correctly-rounded-divide-sqrt", "division", "rounded-divide" },
    { "-cl-opt-disable", "denormals", NULL },
};

struct list {
    struct recipe *recipes;
    size_t count;
};

bool has_overload(const struct math_function *f, enum type type, unsigned width)
{
    return (type == F32 || !(f->flags & ONLY_FLOAT)) && width >= f->least_width &&
           (width <= 4 || f->chapter != OF_GEOMETRIC);
}

const char *section_of(const struct math_function *f)
{
    static const char *const sections[] = {
        [OF_OPERATORS] = "OpenCL C 3.0, Operators",
        [OF_MATH] = "OpenCL C 3.0, Math Functions",
        [OF_COMMON] = "OpenCL C 3.0, Common Functions",
        [OF_GEOMETRIC] = "OpenCL C 3.0, Geometric Functions",
        [OF_RELATIONAL] = "OpenCL C 3.0, Relational Functions",
    };
    return f->means.discrete ? sections[f->chapter] : OF_ULPS;
}

/* Takes the name. Its kernel is named after it, unless it has one. */
static const struct recipe *add(struct list *list, struct recipe recipe, char *name)
{
    if (!recipe.entry) {
        char *entry = copy_string(name + strlen("math/"));

        for (char *c = entry; (c = strpbrk(c, "/-"));)
            *c = '_';
        recipe.entry = entry;
    }
    recipe.name = name;
    APPEND(list->recipes, list->count, recipe);
    return &list->recipes[list->count - 1];
}

static void add_variant(struct list *list, struct recipe recipe, const char *stem, enum ways ways,
                        const char *ending)
{
    recipe.ways = ways;
    add(list, recipe, format_string("%s/%s", stem, ending));
}

static void add_widths(struct list *list, struct recipe recipe, const char *stem)
{
    recipe.ways = WAYS_ALL;
    FOR_EACH_WIDTH(width) {
        recipe.width = width;
        if (!recipe.function || has_overload(recipe.function, recipe.type, width))
            add(list, recipe, format_string("%sx%u", stem, width));
    }
}

/* ---- Functions ---- */

/* They share a kernel. */
static void add_samples(struct list *list, struct recipe recipe, const char *stem, bool has_edges)
{
    const struct math_function *f = recipe.function;

    /* The formulas compare doubles and halves, and what has no bound there could only give a note.
     */
    recipe.in_default = !starts_with(f->name, "native_") &&
                        (recipe.type == F32 ||
                         (has_edges && !(f->flags & THIN) && strcmp(f->signature, "ff:b") != 0));
    recipe.inputs = AWAY_FROM_EDGES;
    /* The result of nan is always at an edge. */
    if (*f->signature != 'u')
        recipe.entry = add(list, recipe, format_string("%s/normal", stem))->entry;
    recipe.inputs = AT_EDGES;
    recipe.is_customary = false;
    recipe.spec = f->chapter == OF_MATH ? OF_EDGES : recipe.spec;
    if (!has_edges)
        return;
    recipe.entry = add(list, recipe, format_string("%s/edges", stem))->entry;
    recipe.inputs = LITERALS_AT_EDGES;
    add(list, recipe, format_string("%s/folded", stem));
}

static void add_under_options(struct list *list, struct recipe recipe, const char *stem)
{
    const struct math_function *f = recipe.function;

    recipe.in_default = true;
    if (recipe.type == F32 && (f->flags & ROUNDED_BY_OPTION)) {
        recipe.options = "-cl-fp32-correctly-rounded-divide-sqrt";
        recipe.needs = "rounded-divide";
        add_variant(list, recipe, stem, WAYS_LOADED, "rounded");
    }
    recipe.is_customary = recipe.type != F32;
    recipe.in_default =
        recipe.type == F32 && f->relaxed.low < f->relaxed.high && f->relaxed.ulps == 0;
    recipe.options = "-cl-fast-relaxed-math";
    recipe.needs = "c20";
    if (f->relaxed.low < f->relaxed.high)
        add_variant(list, recipe, stem, WAYS_LOADED, "relaxed");
}

static void add_function(struct list *list, const struct math_function *f, enum type type)
{
    const struct overload o = { f, type, 1 };
    const bool has_bound = isfinite(math_bound(o, &(struct float_rules){ 0 })),
               has_pointer = f->second.unary || f->second.discrete;
    char *stem AUTO_FREE = format_string("math/%s/%s", f->name, short_type_name(type));
    struct recipe recipe = { .function = f,
                             .type = type,
                             .width = MAX(f->least_width, 1),
                             .is_customary = !has_bound && !has_pointer,
                             .spec = section_of(f),
                             .needs = f->flags & FROM_C12 ? "c12" : NULL };

    add_samples(list, recipe, stem, has_bound || f->is_prescribed);
    add_widths(list, recipe, stem);
    if (has_bound || f->is_prescribed)
        add_variant(list, recipe, stem, WAYS_LITERALS, "literals");
    add_under_options(list, recipe, stem);
    recipe.needs = "generic";
    if (has_pointer)
        add_variant(list, recipe, stem, WAYS_GENERIC, "generic");
}

/* ---- Conversions ---- */

static void add_conversions(struct list *list, const char *name, enum type from, enum type to)
{
    const bool through_memory = *name == 'v';
    char *stem AUTO_FREE =
        through_memory
            ? format_string("math/%s/%s", name, short_type_name(from == F16 ? to : from))
            : format_string("math/%s/%s-to-%s", name, short_type_name(from), short_type_name(to));
    struct recipe recipe = { .type = from,
                             .to = to,
                             .through_memory = through_memory,
                             .spec = through_memory ? OF_STORES : OF_CONVERSIONS };

    add_widths(list, recipe, stem);
    recipe.needs = "generic";
    if (through_memory)
        add_variant(list, recipe, stem, WAYS_GENERIC, "generic");
    recipe.needs = NULL;
    /* `default` has the short integers only with floats and halves. */
    recipe.in_default = (from != F64 || type_is_float(to) || type_size(to) > 2) &&
                        (to != F64 || type_is_float(from) || type_size(from) > 2);
    if (from != to && (type_is_float(from) || type_is_float(to)))
        add(list, recipe, copy_string(stem));
}

/* ---- Formulas ---- */

static void add_formulas(struct list *list, enum type type)
{
    for (size_t k = 0; k < formula_kind_count; k++) {
        const struct formula_kind *kind = &formula_kinds[k];
        struct recipe recipe = { .type = type, .kinds = kind, .kind_count = 1, .spec = kind->spec };
        char *stem AUTO_FREE =
            format_string("math/optimiser/%s/%s", kind->name, short_type_name(type));

        add_widths(list, recipe, stem);
        recipe.in_default = true;
        recipe.in_any_shape = type == F32 && strcmp(kind->name, "barrier") == 0;
        add(list, recipe, copy_string(stem));
        recipe.in_any_shape = false;
        recipe.ways = WAYS_LOADED;
        recipe.width = 1;
        for (const struct build_option *o = build_options; o < build_options + COUNT(build_options);
             o++) {
            recipe.options = o->name;
            recipe.needs = o->needs;
            recipe.in_default = type == F32 && same_string(o->usual_kind, kind->name);
            add(list, recipe,
                format_string("math/options/%s/%s/%s", o->name + strlen("-cl-"), kind->name,
                              short_type_name(type)));
        }
    }
}

struct recipe *all_math_recipes(size_t *count)
{
    struct list list = { 0 };

    FOR_EACH_FLOAT(type)
        for (const struct math_function *f = math_functions;
             f < math_functions + math_function_count; f++)
            if (has_overload(f, type, 4))
                add_function(&list, f, type);
    for (enum type from = I8; from <= F16; from++)
        for (enum type to = I8; to <= F16; to++)
            add_conversions(&list, "convert", from, to);
    add_conversions(&list, "vload_half", F16, F32);
    add_conversions(&list, "vstore_half", F32, F16);
    add_conversions(&list, "vstore_half", F64, F16);
    FOR_EACH_FLOAT(type)
        add_formulas(&list, type);
    *count = list.count;
    return list.recipes;
}
