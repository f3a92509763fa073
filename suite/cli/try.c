#include "suite/base/watch.h"
#include "suite/cli/options.h"
#include "suite/user/user_tests.h"

void load_operand_files(struct options *options)
{
    struct settings *s = &options->settings;
    size_t kept = 0;

    for (size_t i = 0; i < s->plan.patterns.count; i++) {
        const char *operand = s->plan.patterns.strings[i];
        if (!is_kernel_file(operand) && !is_litmus_file(operand) && !is_c_file(operand))
            s->plan.patterns.strings[kept++] = operand;
        else
            list_add_once(&s->cases.files, operand);
    }
    for (size_t i = 0; i < s->cases.files.count; i++)
        if (!is_c_file(s->cases.files.strings[i]))
            watch_file(s->cases.files.strings[i]);
    s->plan.patterns.count = kept;
    s->cases.library = user_tests_compile(s->cases.files);
    if (s->cases.files.count)
        s->plan.catalogue = user_catalogue(&s->cases);
}

static int try_files(struct options *options)
{
    const struct settings *s = &options->settings;

    load_operand_files(options);
    if (!s->cases.files.count)
        fatal("'try' needs a file whose name ends in .cl or .litmus; see 'clcheck try --help'");
    return run_command.run(options);
}

const struct command try_command = {
    .name = "try",
    .operands = "FILE... [PATTERN...]",
    .summary =
        "Run your own kernels or litmus tests like built-in tests.\n"
        "The files are one .cl file and a .c file with its reference, or any number of .cl files\n"
        "with a header in the form of piglit's program tester, or .litmus files.\n"
        "The tests are named try/...",
    .options = RUN_OPTIONS,
    .run = try_files,
};
