#include "suite/toolchain/offline.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/case/source.h"
#include "suite/toolchain/spirv.h"

#include <sys/stat.h>

/* A short --timeout is meant for the driver. */
#define LEAST_COMPILE_SECONDS 60

/* Each option as one word of a shell line, after a blank. As in OpenCL, double quotes join. */
static char *option_words(const char *options)
{
    struct text words = { 0 }, word = { 0 };
    bool quoted = false;

    for (const char *at = options; *at || word.length; at += *at != '\0') {
        if (*at == '"') {
            quoted = !quoted;
        } else if (*at && (quoted || !strchr(" \t\n", *at))) {
            text_add_bytes(&word, at, 1);
        } else if (word.length) {
            text_add(&words, " ");
            text_add_shell_word(&words, word.data);
            text_free(&word);
        }
    }
    return text_take(&words);
}

/* Compilers read this file with a shell, so a driver's text must not act there. */
static void add_claim(struct text *info, const char *name, const char *value)
{
    text_printf(info, "%s=\"", name);
    for (; *value; value++)
        text_printf(info, "%c", strchr("\"$`\\", *value) ? '_' : *value);
    text_add(info, "\"\n");
}

static void write_device_info(const char *directory, const struct device *device)
{
    struct text info AUTO(text_free) = { 0 }, extensions AUTO(text_free) = { 0 },
                     features AUTO(text_free) = { 0 };

    text_add(&extensions, device->extensions);
    text_add(&features, device->features);
    FOR_EACH_CAPABILITY(c, device->assumed) {
        if (c->extensions)
            text_printf(&extensions, " %s", c->extensions);
        if (c->feature || c->macro)
            text_printf(&features, "%s%s", features.length ? " " : "",
                        c->feature ? c->feature : c->macro);
    }
    text_printf(&info, "CL_DEVICE_ADDRESS_BITS=%u\nCL_DEVICE_IMAGE_SUPPORT=%d\n",
                device->address_bits, device->images);
    add_claim(&info, "CL_DEVICE_EXTENSIONS", extensions.data);
    add_claim(&info, "CL_DEVICE_IL_VERSION", device->il_versions);
    add_claim(&info, "CL_DEVICE_VERSION", device->version);
    add_claim(&info, "CL_DEVICE_NAME", device->name);
    add_claim(&info, "CL_DEVICE_OPENCL_C_FEATURES", text_string(&features));
    write_file(directory, "device.txt", info.data, info.length);
}

/* The arguments are those that the Khronos CTS gives to its offline compiler. */
static char *own_command(const char *compiler, enum route route, const char *words,
                         const char *directory)
{
    return format_string("%s --mode=%s --source=%s/source.cl --output=%s/module "
                         "--cl-device-info=%s/device.txt --%s%s",
                         compiler, route_is_spirv(route) ? "spir-v" : "binary", directory,
                         directory, directory, words,
                         route == ROUTE_SPIRV ? " -cl-opt-disable" : "");
}

static void report_failure(bool own, int status, const char *printed, struct result *result)
{
    char *ending AUTO_FREE = status == COMMAND_CUT_SHORT ? copy_string("did not end in time")
                             : status ? format_string("ended with status %d", status)
                                      : copy_string("wrote no module");

    if (own) {
        result_set(result, CAUSE_COMPILER_FAILED,
                   "the offline compiler %s; the driver was not asked\n%s", ending, printed);
    } else {
        /* The reason is the same for all such cases, so that a summary can count them. */
        result_set(result, status == COMMAND_CUT_SHORT ? CAUSE_NOT_JUDGED : CAUSE_TOOLS,
                   "clang and llvm-spirv make no valid module of it");
        free(result->output);
        result->output = format_string("the tools %s\n%s", ending, printed);
    }
}

static void refuse_unsupported(struct text *module, const struct device *device,
                               struct result *result)
{
    char *missing AUTO_FREE = missing_needs(device, module_needs(module));
    const char *why = missing ? missing : module_flaw(module);

    if (!why && !state_listed_version(module, device->il_versions))
        why = "has a version of SPIR-V that the device does not list";
    if (why) {
        result_set(result, CAUSE_TOOLS, "the module that clang and llvm-spirv make of it %s", why);
        text_free(module);
    }
}

struct text compile_offline(const struct compilation *unit, const struct device *device,
                            const struct settings *settings, struct result *result)
{
    const char *own = settings->cases.compiler;
    struct text quoted AUTO(text_free) = { 0 }, module = { 0 };
    struct stat made;

    if (!own && !toolchain_is_there()) {
        result_set(result, CAUSE_TOOLS, "needs clang and llvm-spirv of one major version on PATH");
        return module;
    }
    const char *directory = make_temporary_directory();
    text_add_shell_word(&quoted, directory);
    write_file(directory, "source.cl", unit->source, strlen(unit->source));
    if (own)
        write_device_info(directory, device);

    char *output AUTO_FREE = format_string("%s/module", directory),
                 *words AUTO_FREE = option_words(unit->options), *printed AUTO_FREE = NULL;
    char *line AUTO_FREE =
        own ? own_command(own, unit->route, words, quoted.data)
            : toolchain_command(device, unit->route, unit->needs, words, quoted.data);
    int status =
        run_command_within(line, limit_of_at_least(settings->build_timeout, LEAST_COMPILE_SECONDS),
                           OUTPUT_IN_RECORD, &printed);
    if (status == 0 && stat(output, &made) == 0 && made.st_size > 0)
        module = read_file(output, LARGEST_MODULE);
    else
        report_failure(own, status, printed, result);
    if (module.data && !own) {
        drop_repeated_decorations(&module);
        refuse_unsupported(&module, device, result);
    }
    if (module.data && !own && unit->narrows_atomics)
        *unit->narrows_atomics = toolchain_narrowed_atomics(directory);
    remove_temporary_directory(directory);
    return module;
}

void keep_module(struct test_case *c, struct unit *unit, struct text module)
{
    unit->module = case_keep(c, module.data);
    unit->module_size = module.length;
}

struct compilation compilation_of(const struct test_case *c, const struct unit *unit)
{
    return (struct compilation){ unit->source, unit->how.options, c->route, c->needs, NULL };
}

void compile_case(struct test_case *c, const struct device *device, const struct settings *settings,
                  struct result *result)
{
    FOR_EACH_UNIT(unit, c) {
        const struct compilation compilation = compilation_of(c, unit);

        if (c->offline && !unit->module)
            keep_module(c, unit, compile_offline(&compilation, device, settings, result));
    }
}

/* Drops the module, and returns whether there was one. */
static bool compiles(const struct compilation *unit, const struct device *device,
                     const struct settings *settings)
{
    struct result result AUTO(result_free) = { 0 };
    struct text module AUTO(text_free) = compile_offline(unit, device, settings, &result);
    return module.data != NULL;
}

void withhold_for_narrowed_atomics(const struct test_case *c, const struct device *device,
                                   const struct settings *settings, struct result *result)
{
    bool narrows = false;

    FOR_EACH_LAUNCH(step, c) {
        const struct program *p = &c->programs[step->program];

        for (size_t u = 0; !narrows && step->launch.shape.groups > 1 && u < p->unit_count; u++) {
            const char *whole = p->units[u].source;

            if (!whole)
                continue;
            char *reached AUTO_FREE =
                p->unit_count > 1 ? copy_string(whole) : source_only(whole, &step->launch.entry, 1);
            struct compilation unit = { reached, p->units[u].how.options, c->route, c->needs,
                                        &narrows };

            /* A unit that does not compile once it is cut down to one kernel is looked at whole. */
            if (strstr(reached, "atom") && !compiles(&unit, device, settings)) {
                unit.source = whole;
                compiles(&unit, device, settings);
            }
        }
    }
    if (narrows)
        result_set(result, CAUSE_NOT_JUDGED,
                   "llvm-spirv makes 1.x atomics atomic only within a group, which may explain "
                   "this: %s",
                   result->message);
}

void require_compiler(const struct settings *settings)
{
    FOR_EACH_ROUTE(route, settings->plan.routes)
        if (route_is_spirv(route) && !settings->cases.compiler && !toolchain_is_there())
            fatal("--via spirv and spirv-opt need clang and llvm-spirv of one major version, %d "
                  "or later, on PATH. On Debian 12, install clang-15, llvm-spirv-15 and "
                  "spirv-tools. Or name your own compiler with --compiler",
                  OLDEST_MAJOR);
}

static void compile_trivial_kernel(const struct settings *settings, const struct device *device,
                                   enum route route)
{
    const struct shape shape = shape_1d(1, 1);
    char *options AUTO_FREE =
        build_options(&(struct test){ 0 }, device, &shape, settings->cases.build_options);
    const struct compilation unit = { embedded_text("kernels/trivial.cl"), options,
                                      .route = route };
    struct result result = { 0 };
    struct text module AUTO(text_free) = compile_offline(&unit, device, settings, &result);

    interrupt_finish();
    if (!module.data)
        fatal("--via %s: a trivial kernel cannot be compiled for device %s: %s%s%s",
              route_names[route], device->id, result.message, result.output ? "\n" : "",
              result.output ? result.output : "");
}

void check_compiler(const struct settings *settings, const struct survey *survey)
{
    bool own = settings->cases.compiler;

    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++)
        FOR_EACH_ROUTE(route, settings->plan.routes)
            if (route_is_offline(route, own) && device_has(d, route_needs(route, own)))
                compile_trivial_kernel(settings, d, route);
}
