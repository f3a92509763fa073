#include "suite/base/files.h"
#include "suite/cli/options.h"
#include "suite/user/capture_file.h"

static _Noreturn void offer_header(const struct settings *settings, const char *file)
{
    char *problem = NULL, *header = draft_header(settings, file, &problem),
         *path = header_path(file);

    if (!header)
        fatal("%s has no header between /*! and !*/, and none can be made for it: %s", file,
              problem);
    fputs(header, stdout);
    fflush(stdout);
    fatal("%s has no header between /*! and !*/, so nothing says how to launch it. Put the one "
          "that was printed %s %s, and edit its sizes and values",
          file, strcmp(path, file) == 0 ? "at the top of" : "into", path);
}

bool names_user_file(const char *operand)
{
    return is_kernel_file(operand) || is_litmus_file(operand) || is_c_file(operand) ||
           is_capture(operand);
}

void load_operand_files(struct options *options)
{
    struct settings *s = &options->settings;
    size_t kept = 0;

    for (size_t i = 0; i < s->plan.patterns.count; i++) {
        const char *operand = s->plan.patterns.strings[i];
        if (!names_user_file(operand))
            s->plan.patterns.strings[kept++] = operand;
        else
            list_add_once(&s->cases.files, operand);
    }
    for (size_t i = 0; i < s->cases.files.count; i++)
        if (!is_c_file(s->cases.files.strings[i]) && !is_capture(s->cases.files.strings[i]))
            watch_file(s->cases.files.strings[i]);
    s->plan.patterns.count = kept;
    s->cases.library = user_tests_compile(&options->user_tests, s->cases.files);
    const char *bare = first_file_without_header(s->cases.files);
    if (bare)
        offer_header(s, bare);
    if (s->cases.files.count) {
        user_tests_load(&options->user_tests, &s->cases, true);
        s->plan.catalogue = &options->user_tests.catalogue;
    }
}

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
    .options = RUN_OPTIONS " against tolerance",
    .run = try_files,
};
