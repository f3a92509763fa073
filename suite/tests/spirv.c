/* spirv: modules that no compiler of OpenCL C makes. They are written as assembly, and are built
 * into the program as the bytes of kernels/spirv/modules.txt. */
#include "reference/modules.h"
#include "suite/case/describe.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/tests/families.h"

#define EXCHANGING_ITEMS 8

struct constant {
    uint32_t id;
    enum type type;
    uint64_t usual, most; /* its default, and the largest value that it is set to; 0 for any */
};

/* When the constants are set. */
enum setting { NEVER, ONCE, EVERY_OTHER, TWICE, BETWEEN_BUILDS, IN_TWO_PROGRAMS };

struct parameters {
    module_reference *reference;
    const char *linked;               /* a second module */
    bool in_library;                  /* it is */
    const char *entries[3];           /* further kernels */
    const struct constant *constants; /* up to one of NO_TYPE */
    enum setting setting;
};

static void give_module(struct trial *t, struct unit *unit)
{
    char *key AUTO_FREE =
        format_string("\n%s %zu ", unit->file, trial_limit(t, TRIAL_ADDRESS_BITS));
    const char *line = strstr(embedded_text("kernels/spirv/modules.txt"), key);

    if (!line)
        leave_body(t, "needs addresses of 32 or 64 bits", CAUSE_CAPABILITY);
    json_t *digits AUTO_DECREF =
        json_stringn(line + strlen(key), strcspn(line + strlen(key), "\r\n"));
    const struct text module = bytes_of_json(digits);
    char *version AUTO_FREE =
        format_string("SPIR-V_1.%u", (unsigned)(value_load(U32, module.data, 1) >> 8 & 255));

    unit->module = case_keep(t->draft->c, module.data);
    unit->module_size = module.length;
    if (t->draft->device->il_versions && !has_word(t->draft->device->il_versions, version)) {
        t->draft->c->skip = case_keep(t->draft->c, format_string("needs %s", version));
        t->draft->c->skip_cause = CAUSE_CAPABILITY;
    }
}

/* Draws new values, and sets them. `round` tells them from the others. */
static void set_constants(struct trial *t, size_t program, size_t round, struct module_input *in)
{
    const struct parameters *p = t->test->parameters;
    const uint64_t *words = draw_bits(t, numbered(t, "constants", round), U64, MOST_CONSTANTS);

    for (size_t i = 0; p->constants && p->constants[i].type;
         i += p->setting == EVERY_OTHER && p->constants[i + 1].type ? 2 : 1) {
        const struct constant *c = &p->constants[i];
        /* The top bit is set, a float is an ordinary one, and no value is that of the last round.
         */
        const uint64_t bits =
            c->most == 1 ? !in->constants[i]
            : c->most    ? 3 + round + words[i] % c->most
            : c->type == F32
                ? value_from_integer(F32, (int64_t)(words[i] % 9999 + 20))
                : ((words[i] << 2 | round) | ~(type_mask(c->type) / 2)) & type_mask(c->type);

        trial_specialise(t, program, c->id, c->type, in->constants[i] = bits);
    }
}

static struct module_input specialised(struct trial *t, size_t program)
{
    const struct parameters *p = t->test->parameters;
    struct module_input in = { 0 };

    for (size_t i = 0; p->constants && p->constants[i].type; i++)
        in.constants[i] = p->constants[i].usual;
    if (p->setting != NEVER)
        set_constants(t, program, program, &in);
    if (p->setting == BETWEEN_BUILDS)
        trial_build_twice(t, program, "");
    if (p->setting == TWICE || p->setting == BETWEEN_BUILDS)
        set_constants(t, program, 1, &in);
    return in;
}

static void expect_results(struct trial *t, const uint32_t *words, size_t program)
{
    const struct parameters *p = t->test->parameters;
    struct module_input in = specialised(t, program);
    uint32_t *out = output_u32(t, program ? "second" : "out", t->shape.items);

    for (size_t i = 0; i < t->shape.items; i++) {
        in.x = words[2 * i];
        in.y = words[2 * i + 1];
        in.mirrors_x = words[2 * MIN(i ^ (EXCHANGING_ITEMS - 1), t->shape.items - 1)];
        out[i] = p->reference(&in);
    }
}

static void module(struct trial *t)
{
    const struct parameters *p = t->test->parameters;
    const uint32_t *words =
        input_copy(t, "in", U32, 2 * t->shape.items, draw_bits(t, "in", U32, 2 * t->shape.items));

    expect_results(t, words, 0);
    for (const char *const *entry = p->entries; *entry; entry++) {
        next_launch(t, *entry, t->shape);
        repeat_arguments(t, 0, 2);
    }
    if (p->setting == IN_TWO_PROGRAMS) {
        next_launch(t, t->test->entry, t->shape);
        trial_use_program(t, trial_add_program(t, t->test->kernel, NULL));
        pass_buffer(t, "in");
        expect_results(t, words, 1);
    }
    if (p->linked) {
        trial_add_unit(t, 0, p->linked);
        trial_set_unit(t, 0, (struct trial_unit){ .in_library = p->in_library });
    }
    FOR_EACH_UNIT(unit, t->draft->c)
        give_module(t, unit);
}

static char *show(const struct test *test)
{
    char *path AUTO_FREE = format_string("kernels/%s", test->kernel);

    return copy_string(embedded_text(path));
}

static const struct provider provider = { .show = show };

static const struct constant scalars[] = {
    { 7, U32, 11, 0 }, { 0, U8, 12, 0 }, { 4000000000, U16, 13, 0 }, { 2, F32, 0x41600000, 0 },
    { 300, U8, 1, 1 }, { 5, U8, 0, 1 },  { 6, U32, 15, 0 },          { 0 },
};
static const struct constant wide[] = { { 1, U64, 0x100000002, 0 }, { 0 } },
                             operands[] = { { 1, U32, 3, 0 }, { 2, U32, 4, 0 }, { 0 } },
                             length[] = { { 1, U32, 2, 40 }, { 0 } };

#define ROW(name_, file, spec_, needs_, parameters_, ...)                                          \
    {                                                                                              \
        .name = "spirv/" name_, .kernel = "spirv/" file ".spvasm", .entry = "main_kernel",         \
        .body = module, .spec = "OpenCL SPIR-V Environment; SPIR-V, " spec_, .also_needs = needs_, \
        .own_route = ROUTE_SPIRV, .provider = &provider, parameters_,                              \
        .flags = TEST_BRINGS_MODULE | TEST_OWN_OPTIONS | __VA_ARGS__                               \
    }
#define PLAIN(name, file, reference_, spec, needs)                                                 \
    ROW(name, file, spec, needs, WITH(.reference = reference_), TEST_OF_ONE_SHAPE)
#define CONTROL "Control-Flow Instructions"
#define COMPOSITE "Composite Instructions"
#define ARITHMETIC "Arithmetic Instructions"
#define MEMORY "Memory Instructions"
#define SPECIALISED(name, file, reference_, constants_, setting_, needs)                           \
    ROW("constant/" name, file, "Specialization", needs,                                           \
        WITH(.reference = reference_, .constants = constants_, .setting = setting_),               \
        TEST_OF_ONE_SHAPE)
#define ENTRIES(name, file)                                                                        \
    ROW("entry-points/" name, file, "Entry Point and Execution Model", NULL,                       \
        WITH(.reference = ref_entry_points, .entries = { "second", "_ZTSZ4mainEUlvE_" }),          \
        TEST_OF_ONE_SHAPE)
#define LINKED(name, file, reference_, other, needs, library, ...)                                 \
    ROW("link/" name, file, "Linkage", "linker " needs,                                            \
        WITH(.reference = reference_, .linked = "spirv/" other ".spvasm", .in_library = library),  \
        __VA_ARGS__)

/* clang-format off */
static const struct test tests[] = {
    ROW("control/phi-cycle", "phi-cycle", CONTROL, NULL, WITH(.reference = ref_phi_cycle), TEST_SMOKE | TEST_OF_ONE_SHAPE),
    PLAIN("control/phi-edges", "phi-edges", ref_phi_edges, CONTROL, NULL),
    PLAIN("control/switch-narrow", "switch-narrow", ref_switch_narrow, CONTROL, NULL),
    PLAIN("control/switch-wide", "switch-wide", ref_switch_wide, CONTROL, "int64"),
    PLAIN("control/structured", "structured", ref_structured, CONTROL, NULL),
    PLAIN("composite/structs", "composites", ref_composites, COMPOSITE, NULL),
    PLAIN("composite/structs-of-vectors", "composites-of-vectors", ref_composites, COMPOSITE, NULL),
    PLAIN("composite/vectors", "shuffles", ref_shuffles, COMPOSITE, NULL),
    PLAIN("composite/joined-vectors", "joined-vectors", ref_joined_vectors, COMPOSITE, NULL),
    PLAIN("arithmetic/remainders", "remainders", ref_remainders, ARITHMETIC, NULL),
    PLAIN("arithmetic/shifts", "shifts", ref_shifts, "Bit Instructions", NULL),
    PLAIN("arithmetic/carries", "carries", ref_carries, ARITHMETIC, NULL),
    PLAIN("arithmetic/wide-products", "wide-products", ref_wide_products, ARITHMETIC, NULL),
    PLAIN("pointer/access-chains", "access-chains", ref_access_chains, MEMORY, NULL),
    PLAIN("pointer/initialiser", "initialiser", ref_initialiser, MEMORY, NULL),
    PLAIN("pointer/copies", "copies", ref_copies, MEMORY, NULL),
    PLAIN("pointer/comparisons", "pointer-comparisons", ref_pointer_comparisons, MEMORY, NULL),
    PLAIN("pointer/difference", "pointer-difference", ref_pointer_difference, MEMORY, NULL),
    PLAIN("pointer/generic", "generic", ref_generic_casts, "Conversion Instructions", "generic"),
    /* Khronos lets address spaces overlap. */
    ROW("pointer/refused-cast", "generic-refused", "Conversion Instructions", "generic",
        WITH(.reference = ref_first_word), TEST_OF_ONE_SHAPE | TEST_LEFT_OPEN | TEST_HARMLESS),
    PLAIN("decoration/layout", "pointer-numbers", ref_pointer_numbers, "Decoration", NULL),
    /* The specification words it as the module's promise. */
    ROW("decoration/alignment", "alignment", "Decoration", NULL,
        WITH(.reference = ref_first_word), TEST_OF_ONE_SHAPE | TEST_LEFT_OPEN),
    PLAIN("decoration/conversions", "conversions", ref_decorated_conversions, "Decoration", NULL),
    PLAIN("decoration/grouped-conversions", "grouped-conversions", ref_decorated_conversions, "Annotation Instructions", NULL),
    PLAIN("decoration/parameters", "parameters", ref_parameters, "Function Parameter Attribute", NULL),
    PLAIN("decoration/group", "decoration-group", ref_parameters, "Annotation Instructions", NULL),
    PLAIN("decoration/no-wrap", "no-wrap", ref_no_wrap, "SPV_KHR_no_integer_wrap_decoration", "no-wrap"),
    PLAIN("expect-assume", "expect-assume", ref_expect_assume, "SPV_KHR_expect_assume", "expect-assume"),
    PLAIN("intel-shuffles", "intel-shuffles", ref_round_trip, "SPV_INTEL_subgroups", "intel-modules"),
    ENTRIES("several", "entry-points"),
    ENTRIES("debugging-names", "debugging-names"),
    SPECIALISED("defaults", "constants", ref_constants, scalars, NEVER, NULL),
    SPECIALISED("set", "constants", ref_constants, scalars, ONCE, NULL),
    SPECIALISED("partly-set", "constants", ref_constants, scalars, EVERY_OTHER, NULL),
    SPECIALISED("set-twice", "constants", ref_constants, scalars, TWICE, NULL),
    SPECIALISED("set-between-builds", "constants", ref_constants, scalars, BETWEEN_BUILDS, NULL),
    SPECIALISED("two-programs", "constants", ref_constants, scalars, IN_TWO_PROGRAMS, NULL),
    SPECIALISED("wide", "wide-constant", ref_wide_constant, wide, ONCE, "int64"),
    SPECIALISED("operations", "constant-operations", ref_constant_operations, operands, ONCE, NULL),
    SPECIALISED("array-length", "constant-length", ref_constant_length, length, ONCE, NULL),
    LINKED("import", "importer", ref_importer, "exporter", "", false, TEST_OF_ONE_SHAPE),
    LINKED("library", "importer", ref_importer, "exporter", "", true, TEST_OF_ONE_SHAPE),
    LINKED("once", "once-first", ref_once, "once-second", "link-once", false, TEST_OF_ONE_SHAPE),
    LINKED("barrier", "exchange", ref_mirrored, "waiter", "", false, 0, .min_items = EXCHANGING_ITEMS,
           .max_items = EXCHANGING_ITEMS, .sizes = 1),
};
/* clang-format on */

const struct family spirv_family = { .tests = tests, .count = COUNT(tests) };
