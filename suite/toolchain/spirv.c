#include "suite/toolchain/spirv.h"

/* The first word of an instruction has its length and its code. */
enum { HEADER_WORDS = 5, CAPABILITY_INSTRUCTION = 2 << 16 | 17, PLAIN_DECORATION = 3 << 16 | 71 };
enum {
    OP_NAME = 5,
    OP_CONSTANT = 43,
    OP_DECORATE = 71,
    OP_MEMORY_BARRIER = 225,
    OP_NON_UNIFORM_BROADCAST = 337
};
enum { LINKAGE_ATTRIBUTES = 41, IMPORT = 1, INVOCATION = 4, VERSION_1_5 = 0x10500 };

static uint64_t word(const struct text *module, size_t at)
{
    return 4 * (at + 1) <= module->length ? value_load(U32, module->data, at) : 0;
}

static size_t length_at(const struct text *module, size_t at)
{
    return MIN(MAX((size_t)(word(module, at) >> 16), 1), module->length / 4 - at);
}

#define FOR_EACH_INSTRUCTION(at, module)                                                           \
    for (size_t at = HEADER_WORDS; (at) < (module)->length / 4; (at) += length_at(module, at))

static bool has_code(const struct text *module, size_t at, uint64_t code)
{
    return (word(module, at) & 0xffff) == code;
}

void drop_repeated_decorations(struct text *module)
{
    json_t *seen AUTO_DECREF = json_object();
    size_t kept = HEADER_WORDS, words = module->length / 4;

    for (size_t at = HEADER_WORDS, length; at < words; at += length) {
        bool repeated = false;

        length = length_at(module, at);
        if (word(module, at) == PLAIN_DECORATION && length == 3) {
            char key[24];
            snprintf(key, sizeof key, "%" PRIu64 " %" PRIu64, word(module, at + 1),
                     word(module, at + 2));
            repeated = json_object_get(seen, key);
            json_object_set_new(seen, key, json_true());
        }
        memmove(module->data + 4 * kept, module->data + 4 * at, 4 * length);
        kept += repeated ? 0 : length;
    }
    module->length = MIN(module->length, 4 * kept);
}

bool state_listed_version(struct text *module, const char *il_versions)
{
    unsigned own = (unsigned)(word(module, 1) >> 8 & 255);
    char name[24];

    for (unsigned minor = own; module->length >= 8 && minor <= (own < 4 ? 3 : 6); minor++) {
        snprintf(name, sizeof name, "SPIR-V_1.%u", minor);
        if (has_word(il_versions, name)) {
            value_store(U32, module->data, 1, 1 << 16 | minor << 8);
            return true;
        }
    }
    return false;
}

/* Where the constant of that id has its value, or 0 if the id is no constant's. */
static size_t constant_at(const struct text *module, uint64_t id)
{
    FOR_EACH_INSTRUCTION(at, module)
        if (has_code(module, at, OP_CONSTANT) && word(module, at + 2) == id)
            return at + 3;
    return 0;
}

struct caps module_needs(const struct text *module)
{
    struct caps needs = { 0 };

    for (size_t at = HEADER_WORDS; word(module, at) == CAPABILITY_INSTRUCTION; at += 2)
        FOR_EACH_CAPABILITY(c, all_caps())
            if (c->spirv && c->spirv == word(module, at + 1))
                caps_add(&needs, c);
    /* OpenCL C has this scope on any device, and the SPIR-V environment does not. */
    FOR_EACH_INSTRUCTION(at, module)
        if (has_code(module, at, OP_MEMORY_BARRIER) &&
            word(module, constant_at(module, word(module, at + 1))) == INVOCATION)
            caps_add(&needs, capability_with_id("fence-work-item"));
    return needs;
}

/* The names of built-in functions are mangled, and those of a program's own are not. */
static bool imports_built_in(const struct text *module, size_t at)
{
    return has_code(module, at, OP_DECORATE) && word(module, at + 2) == LINKAGE_ATTRIBUTES &&
           (word(module, at + 3) & 0xffff) == ('_' | 'Z' << 8) &&
           word(module, at + length_at(module, at) - 1) == IMPORT;
}

/* llvm-spirv's function for it divides the product by one factor, and compares with the same one.
 */
static bool names_overflow_check(const struct text *module, size_t at)
{
    static const char name[] = "spirv.llvm_umul_with_overflow";

    return has_code(module, at, OP_NAME) && 4 * length_at(module, at) >= 8 + sizeof name &&
           memcmp(module->data + 4 * (at + 2), name, strlen(name)) == 0;
}

const char *module_flaw(const struct text *module)
{
    FOR_EACH_INSTRUCTION(at, module) {
        if (imports_built_in(module, at))
            return "calls a built-in function that llvm-spirv has not translated";
        if (names_overflow_check(module, at))
            return "checks a product for overflow, which llvm-spirv translates wrongly";
        if (has_code(module, at, OP_NON_UNIFORM_BROADCAST) && word(module, 1) < VERSION_1_5 &&
            !constant_at(module, word(module, at + 5)))
            return "broadcasts from a lane that is no constant, which needs SPIR-V 1.5";
    }
    return NULL;
}
