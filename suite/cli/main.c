#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/cli/options.h"
#include "suite/remote/relay.h"
#include "suite/tests/catalogue.h"
#include "suite/worker/worker.h"

static const struct command *const commands[] = {
    &run_command,   &repro_command,    &try_command,     &export_command,  &capture_command,
    &fuzz_command,  &accuracy_command, &model_command,   &devices_command, &list_command,
    &merge_command, &diff_command,     &baseline_command
};

static void print_usage(FILE *stream)
{
    fputs("Usage: clcheck COMMAND [OPTIONS]\n"
          "Checks OpenCL drivers by running kernels against plain C references.\n\n",
          stream);
    for (size_t i = 0; i < COUNT(commands); i++)
        fprintf(stream, "  %-9s %.*s\n", commands[i]->name,
                (int)strcspn(commands[i]->summary, "\n"), commands[i]->summary);
    fputs("\n'clcheck COMMAND --help' lists a command's options; 'clcheck --version' the version.\n"
          "Exit status: 0 all as expected, 1 an unexpected result, 2 nothing could be tested.\n",
          stream);
}

static int dispatch(int argc, char **argv)
{
    const char *name = argv[0];

    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_EXPECTED;
    }
    if (strcmp(name, "--version") == 0) {
        puts(PACKAGE_STRING);
        return EXIT_EXPECTED;
    }
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            struct options options AUTO(options_free) = options_parse(commands[i], argc, argv);
            int status = commands[i]->run(&options);
            return status == EXIT_USAGE ? usage_status : status;
        }
    }
    fatal("unknown command '%s'; see 'clcheck --help'", name);
}

static const struct catalogue *catalogue_for(struct case_options *cases)
{
    static struct user_tests tests;

    if (!has_users_tests(cases))
        return built_in_catalogue();
    user_tests_load(&tests, cases, false);
    return &tests.catalogue;
}

int main(int argc, char **argv)
{
    self_prepare();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "worker") == 0)
        return worker_main(catalogue_for);
    if (strcmp(argv[1], "relay") == 0)
        return relay_main();

    int status = dispatch(argc - 1, argv + 1);
    remove_temporary_directories();
    interrupt_finish();
    flush_file(stdout, "the standard output");
    return status;
}
