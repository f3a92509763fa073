#include "suite/cli/options.h"
#include "suite/user/capture_file.h"

static int try_files(struct options *options)
{
    const struct settings *s = &options->settings;

    load_operand_files(options);
    if (!s->cases.files.count)
        fatal("'try' needs a file whose name ends in .cl, .spv or .litmus, or a directory with "
              "a " CAPTURE_FILE "; see 'clcheck try --help'");
    return run_command.run(options);
}

const struct command try_command = {
    .name = "try",
    .operands = "FILE... [PATTERN...]",
    .summary =
        "Run your own kernels, a capture or litmus tests like built-in tests.\n"
        "The files are one .cl or .spv file and a .c file with its reference; or any number of\n"
        "captures, .litmus files, and kernels with a header in the form of piglit's program "
        "tester.\n"
        "For a kernel with no header, it prints one to start from. The tests are named try/...",
    .options = RUN_OPTIONS " " COMPARING_OPTIONS,
    .run = try_files,
};
