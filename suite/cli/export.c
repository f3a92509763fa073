#include "suite/reproduce/export.h"

#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/exec/survey.h"
#include "suite/toolchain/offline.h"

static struct survey choose_device(const struct settings *settings)
{
    if (!settings->selectors.count && !settings->icds.count && !settings->remote) {
        FOR_EACH_ROUTE(route, settings->plan.routes)
            if (route_is_offline(route, settings->cases.compiler))
                fatal("--via %s makes a module for one device; name that with --device",
                      route_names[route]);
        return survey_of_any_device();
    }
    struct survey survey = survey_devices(settings);
    if (survey.count > 1)
        fatal("'export' writes cases for one device, but %zu match; name one with --device, such "
              "as %s",
              survey.count, survey.devices->id);
    return survey;
}

static void tell(const struct exported *done, const struct options *options)
{
    FOR_EACH_MEMBER(reason, count, done->left_out)
        printf("left out %" JSON_INTEGER_FORMAT ": %s\n", json_integer_value(count), reason);
    if (!done->written) {
        complain("no case is left, so nothing was written");
        return;
    }
    printf("wrote %zu case%s of seed %" PRIu64 " and a Makefile in %s; 'make check' there runs "
           "them\n",
           done->written, plural(done->written), options->settings.plan.seed, options->out);
    if (done->unjudged)
        complain("the export is incomplete: %zu case%s could not be written; use --exclude to do "
                 "without",
                 done->unjudged, plural(done->unjudged));
}

static int export_cases(struct options *options)
{
    const struct settings *settings = &options->settings;

    if (!options->out)
        fatal("'export' needs --out, the directory to write into");
    load_operand_files(options);
    if (!settings->cases.files.count)
        check_built_in_options(options);
    struct test_list tests AUTO_FREE = select_tests(&settings->plan, false);
    export_check_directory(options->out);
    require_compiler(settings);
    interrupt_catch();

    struct survey survey AUTO(survey_free) = choose_device(settings);
    struct plan plan AUTO(plan_free) = plan_make(&settings->plan, &settings->cases, &tests, &survey,
                                                 known_load("none", settings->plan.catalogue));
    const struct exported done = export_plan(&plan, settings, options->out);
    interrupt_finish();
    tell(&done, options);
    json_decref(done.left_out);
    return !done.written ? EXIT_USAGE : done.unjudged ? EXIT_UNEXPECTED : EXIT_EXPECTED;
}

static const struct option_help helps[] = {
    { "device",
      "write the cases for this device: P:D, cpu, gpu, or part of a name (default: for any)" },
    { "icd", "write them for this driver's device: a library's path or name, or an .icd file" },
    { "repeat", "write each case with N seeds" },
    { "tests", "your own kernels and litmus files are exported too; repeatable" },
    { "timeout", "seconds after which a program calls its launch a hang (default: 60)" },
    { "build-timeout", "seconds that it allows for its build as well (default: as --timeout)" },
    { "wrapper", "list the devices under this shell command" },
    { "out", "write the programs and their Makefile there" },
    { 0 },
};

const struct command export_command = {
    .name = "export",
    .operands = "[FILE...] [PATTERN...] --out DIR",
    .summary =
        "Write cases as stand-alone C programs, with a Makefile.\n"
        "They need only OpenCL and a C library, and suit a simulator or a bare board. Without\n"
        "--device, --icd or --remote no driver is loaded, and the cases are for any device.",
    .options = "device icd remote profile seed local global offset via compiler assume exclude "
               "repeat build-options text words timeout build-timeout wrapper out tests",
    .helps = helps,
    .run = export_cases,
};
