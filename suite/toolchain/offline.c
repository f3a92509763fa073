#include "suite/toolchain/offline.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/case/source.h"
#include "suite/toolchain/spirv.h"
#include "suite/toolchain/tools.h"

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
    struct text info = { 0 }, extensions = { 0 }, features = { 0 };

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
    text_free(&features);
    text_free(&extensions);
    text_free(&info);
}

static void add_path(struct text *line, const char *option, const char *directory, const char *name)
{
    text_printf(line, " %s=", option);
    text_add_shell_word(line, directory);
    text_printf(line, "/%s", name);
}

/* The arguments are those that the Khronos CTS gives to its offline compiler. */
static void add_own_command(struct text *line, const char *compiler, enum route route,
                            const char *words, const char *directory)
{
    text_printf(line, "%s --mode=%s", compiler, route_is_spirv(route) ? "spir-v" : "binary");
    add_path(line, "--source", directory, "source.cl");
    add_path(line, "--output", directory, "module");
    add_path(line, "--cl-device-info", directory, "device.txt");
    text_printf(line, " --%s%s", words, route == ROUTE_SPIRV ? " -cl-opt-disable" : "");
}

static void report_failure(bool own, int status, const char *printed, struct result *result)
{
    char *ending = status == COMMAND_CUT_SHORT ? copy_string("did not end in time")
                   : status                    ? format_string("ended with status %d", status)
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
    free(ending);
}

static void refuse_unsupported(struct text *module, const struct device *device,
                               struct result *result)
{
    char *missing = missing_needs(device, module_needs(module));
    const char *why = missing ? missing : module_flaw(module);

    if (!why && !state_listed_version(module, device->il_versions))
        why = "has a version of SPIR-V that the device does not list";
    if (why) {
        result_set(result, CAUSE_TOOLS, "the module that clang and llvm-spirv make of it %s", why);
        text_free(module);
    }
    free(missing);
}

struct module compile_offline(const struct compilation *unit, const struct device *device,
                              const struct settings *settings, struct result *result)
{
    if (!settings->cases.compiler && !toolchain_is_there()) {
        result_set(result, CAUSE_TOOLS, "needs clang and llvm-spirv of one major version on PATH");
        return (struct module){ 0 };
    }
    const char *directory = make_temporary_directory(), *own = settings->cases.compiler;
    char *source = format_string("%s/source.cl", directory),
         *output = format_string("%s/module", directory);
    char *words = option_words(unit->options), *printed;
    struct text line = { 0 }, module = { 0 };
    struct stat made;

    write_file(directory, "source.cl", unit->source, strlen(unit->source));
    if (own) {
        write_device_info(directory, device);
        add_own_command(&line, own, unit->route, words, directory);
    } else {
        toolchain_add_command(&line, device, unit->route, unit->needs, words, source, output);
    }
    int status = run_command_within(
        line.data, limit_of_at_least(settings->build_timeout, LEAST_COMPILE_SECONDS),
        OUTPUT_IN_RECORD, &printed);
    if (status == 0 && stat(output, &made) == 0 && made.st_size > 0)
        module = read_file(output, LARGEST_MODULE);
    else
        report_failure(own, status, printed, result);
    if (module.data && !own) {
        drop_repeated_decorations(&module);
        refuse_unsupported(&module, device, result);
    }
    bool narrows = module.data && !own && toolchain_narrowed_atomics(output);
    remove_temporary_directory(directory);
    text_free(&line);
    free(printed);
    free(words);
    free(output);
    free(source);
    return (struct module){ module, narrows };
}

static void keep_module(struct test_case *c, struct unit *unit, struct module module)
{
    unit->module = case_keep(c, module.bytes.data);
    unit->module_size = module.bytes.length;
}

static struct compilation compilation_of(const struct test_case *c, const struct unit *u,
                                         const char *source)
{
    return (struct compilation){ source, u->how.options, c->route, c->needs };
}

void compile_unit(struct test_case *c, struct unit *unit, const struct compiler *compiler,
                  struct result *result)
{
    const struct compilation compilation = compilation_of(c, unit, unit->source);

    keep_module(c, unit, compiler->compile(compiler->data, &compilation, result));
}

void compile_case(struct test_case *c, const struct device *device, const struct settings *settings,
                  struct result *result)
{
    for (const struct program *p = c->programs; c->offline && p < c->programs + c->program_count;
         p++) {
        for (struct unit *u = p->units; u < p->units + p->unit_count; u++) {
            const struct compilation compilation = compilation_of(c, u, u->source);
            if (!u->module)
                keep_module(c, u, compile_offline(&compilation, device, settings, result));
        }
    }
}

/* Returns whether the source compiles. */
static bool look_for_narrowing(const struct test_case *c, const struct unit *u, const char *source,
                               const struct compiler *compiler, bool *narrows)
{
    const struct compilation compilation = compilation_of(c, u, source);
    struct result result = { 0 };
    struct module module = compiler->compile(compiler->data, &compilation, &result);
    const bool compiles = module.bytes.data;

    *narrows = module.narrows_atomics;
    text_free(&module.bytes);
    result_free(&result);
    return compiles;
}

/* A unit that does not compile once it is cut down to one kernel is looked at whole. */
static bool narrows_atomics(const struct test_case *c, const struct step *launch,
                            const struct compiler *compiler)
{
    const struct program *p = &c->programs[launch->program];
    bool narrows = false;

    for (const struct unit *u = p->units; !narrows && u < p->units + p->unit_count; u++) {
        if (!u->source)
            continue;
        char *reached = p->unit_count > 1 ? copy_string(u->source)
                                          : source_only(u->source, &launch->launch.entry, 1);

        if (strstr(reached, "atom") && !look_for_narrowing(c, u, reached, compiler, &narrows))
            look_for_narrowing(c, u, u->source, compiler, &narrows);
        free(reached);
    }
    return narrows;
}

void withhold_for_narrowed_atomics(const struct test_case *c, const struct compiler *compiler,
                                   struct result *result)
{
    FOR_EACH_LAUNCH(step, c)
        if (result->status == STATUS_FAIL && step->launch.shape.groups > 1 &&
            narrows_atomics(c, step, compiler))
            result_set(result, CAUSE_NOT_JUDGED,
                       "llvm-spirv makes 1.x atomics atomic only within a group, which may explain "
                       "this: %s",
                       result->message);
}

void require_compiler(const struct settings *settings)
{
    FOR_EACH_ROUTE(route, settings->plan.routes)
        if (route_is_spirv(route) && !settings->cases.compiler)
            toolchain_require();
}

static void prove_route(const struct settings *settings, const struct device *device,
                        enum route route)
{
    const struct shape shape = shape_1d(1, 1);
    char *options =
        build_options(&(struct test){ 0 }, device, &shape, settings->cases.build_options);
    struct result result = { 0 };
    struct text module = compile_offline(&(struct compilation){ embedded_text("kernels/trivial.cl"),
                                                                options, route, caps_of(0) },
                                         device, settings, &result)
                             .bytes;

    interrupt_finish();
    if (!module.data)
        fatal("--via %s: a trivial kernel cannot be compiled for device %s: %s%s%s",
              route_names[route], device->id, result.message, result.output ? "\n" : "",
              result.output ? result.output : "");
    text_free(&module);
    free(options);
}

void prove_compiler(const struct settings *settings, const struct survey *survey)
{
    bool own = settings->cases.compiler;

    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++)
        FOR_EACH_ROUTE(route, settings->plan.routes)
            if (route_is_offline(route, own) && device_has(d, route_needs(route, own)))
                prove_route(settings, d, route);
}
