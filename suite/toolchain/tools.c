/* The optional tools that make SPIR-V: clang and llvm-spirv of one major version, and spirv-val. */
#include "suite/toolchain/offline.h"

#include "suite/base/command.h"
#include "suite/base/output.h"

#include <pthread.h>

#define ASKING_SECONDS 30
/* Earlier ones write SPIR-V up to 1.4, and not 1.6. */
#define FIRST_MAJOR_WITH_1_6 19

/* PATH is searched once, and this does not change afterwards. The paths are quoted for the shell.
 */
static struct {
    struct text clang, translator, validator, any_clang;
    unsigned major;
} tools;

/* 0 unless the file is called `name`, with or without a version. */
static unsigned major_of(const char *path, const char *name)
{
    const char *suffix = base_name(path) + strlen(name);
    struct text line AUTO(text_free) = { 0 };
    uint64_t major = 0;
    char *printed AUTO_FREE = NULL;

    if (*suffix)
        return *suffix == '-' && parse_u64(suffix + 1, &major) ? (unsigned)major : 0;
    text_add_shell_word(&line, path);
    text_add(&line, " --version");
    run_command_within(line.data, ASKING_SECONDS, OUTPUT_IN_RECORD, &printed);
    const char *version = strstr(printed, "version ");
    major = version ? strtoull(version + strlen("version "), NULL, 10) : 0;
    return (unsigned)major;
}

static bool take_clang(const char *path, void *unused)
{
    (void)unused;
    if (major_of(path, "clang") == tools.major)
        text_add_shell_word(&tools.clang, path);
    return tools.clang.data;
}

static bool take_translator(const char *path, void *unused)
{
    tools.major = major_of(path, "llvm-spirv");
    if (tools.major >= OLDEST_MAJOR && find_on_path("clang", take_clang, unused))
        text_add_shell_word(&tools.translator, path);
    return tools.translator.data;
}

static bool take_validator(const char *path, void *unused)
{
    (void)unused;
    if (strcmp(base_name(path), "spirv-val") == 0)
        text_add_shell_word(&tools.validator, path);
    return tools.validator.data;
}

static void find_tools(void)
{
    find_on_path("llvm-spirv", take_translator, NULL);
    find_on_path("spirv-val", take_validator, NULL);
}

bool toolchain_is_there(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, find_tools);
    return tools.translator.data;
}

static bool take_any_clang(const char *path, void *unused)
{
    (void)unused;
    if (major_of(path, "clang") >= OLDEST_MAJOR)
        text_add_shell_word(&tools.any_clang, path);
    return tools.any_clang.data;
}

static void find_any_clang(void)
{
    find_on_path("clang", take_any_clang, NULL);
}

const char *any_clang(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, find_any_clang);
    return tools.any_clang.data;
}

static unsigned spirv_minor(const struct device *device)
{
    char name[] = "SPIR-V_1.0";
    unsigned minor = tools.major >= FIRST_MAJOR_WITH_1_6 ? 6 : 4;

    for (; minor > 0; minor--) {
        name[sizeof name - 2] = (char)('0' + minor);
        if (has_word(device->il_versions, name))
            break;
    }
    return minor;
}

/* Takes a blank-separated list. clang defines the macros of only those names that it knows. */
static void add_names(struct text *enabled, struct text *macros, const char *names)
{
    FOR_EACH_WORD(name, names) {
        if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
            continue;
        text_printf(enabled, ",+%s", name);
        if (macros)
            text_printf(macros, " -D %s=1", name);
    }
}

void add_device_to_clang(struct text *line, const struct device *device, const char *option_words)
{
    const char *language = strstr(option_words, "-cl-std=CL3");
    const char *version = device->version + strcspn(device->version, "0123456789");
    struct text enabled AUTO(text_free) = { 0 }, macros AUTO(text_free) = { 0 };

    add_names(&enabled, NULL, device->extensions);
    FOR_EACH_CAPABILITY(c, device->has) {
        add_names(&enabled, NULL, c->in_full_profile ? NULL : c->extensions);
        add_names(&enabled, language ? &macros : NULL, c->feature);
        add_names(&enabled, language ? &macros : NULL, c->macro);
    }
    text_add(&macros, device->images ? " -D __IMAGE_SUPPORT__=1" : "");
    text_printf(line, " -target %s -Xclang -cl-ext=-all%s%s -D __OPENCL_VERSION__=%.0f",
                device->address_bits == 32 ? "spir" : "spir64", text_string(&enabled),
                text_string(&macros), 100 * strtod(version, NULL));
}

char *toolchain_command(const struct device *device, enum route route, struct caps needs,
                        const char *option_words, const char *directory)
{
    /* To sink what branches have in common, clang would make two loops of one that has a barrier,
     * or one printf of two. Items would then reach different barriers, and a format be no constant.
     */
    const char *level = route == ROUTE_SPIRV_OPT ? "-O2 -mllvm -sink-common-insts=false" : "-O0";
    struct text line = { 0 };

    text_printf(&line, "%s -x cl -c -emit-llvm -w -fno-crash-diagnostics", tools.clang.data);
    add_device_to_clang(&line, device, option_words);
    text_printf(&line, " %s%s %s/source.cl -o %s/module.bc && %s --spirv-max-version=1.%u", level,
                option_words, directory, directory, tools.translator.data, spirv_minor(device));
    FOR_EACH_CAPABILITY(c, needs)
        if (c->spirv_extension)
            text_printf(&line, " --spirv-ext=+%s", c->spirv_extension);
    text_printf(&line, " %s/module.bc -o %s/module", directory, directory);
    if (tools.validator.data)
        text_printf(&line, " && %s %s/module", tools.validator.data, directory);
    return text_take(&line);
}

/* The bitcode names each function that is called, with the address space of its pointer. */
bool toolchain_narrowed_atomics(const char *directory)
{
    static const char *const operations[] = { "add", "sub", "xchg", "inc", "dec", "cmpxchg",
                                              "min", "max", "and",  "or",  "xor" };
    char *path AUTO_FREE = format_string("%s/module.bc", directory), name[32];
    struct text bitcode AUTO(text_free) = read_file(path, LARGEST_MODULE);
    bool found = false;

    for (size_t i = 0; i < 2 * COUNT(operations); i++) {
        snprintf(name, sizeof name, "%s_%sPU3AS1", i % 2 ? "atom" : "atomic", operations[i / 2]);
        found |= memmem(bitcode.data, bitcode.length, name, strlen(name)) != NULL;
    }
    return found;
}
