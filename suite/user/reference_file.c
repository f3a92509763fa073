/* A kernel file with its reference in C: that file is compiled, and every process loads its table.
 */
#include "suite/user/user_tests.h"

#include "suite/base/command.h"
#include "suite/base/random.h"
#include "suite/case/source.h"

#include <dlfcn.h>
#include <unistd.h>

static char *library_of(const char *directory, const char *c_file)
{
    return format_string("%s/%" PRIx64 ".so", directory, hash_string(0, c_file));
}

static const char *directory_with_headers(void)
{
    static const char *const headers[] = { "suite/case/clcheck.h",      "suite/case/capabilities.h",
                                           "suite/case/memory_kinds.h", "reference/checker.h",
                                           "reference/value.h",         "reference/value_set.h",
                                           "reference/image_format.h",  "reference/image.h" };
    const char *directory = make_temporary_directory();
    char *inner AUTO_FREE = format_string("%s/reference", directory);

    make_directory(inner);
    for (size_t i = 0; i < COUNT(headers); i++)
        write_file(directory,
                   starts_with(headers[i], "suite/") ? base_name(headers[i]) : headers[i],
                   embedded_text(headers[i]), strlen(embedded_text(headers[i])));
    return directory;
}

/* Against this very program's headers, so that no installed ones are needed, or can differ. With
 * -Bsymbolic, the user's names never meet ours. */
uint64_t compile_reference(const char *c_file, const char **directory)
{
    char *text AUTO_FREE = read_text_file(c_file, MAX_PROGRAM_BYTES);
    struct text command AUTO(text_free) = { 0 };

    *directory = *directory ? *directory : directory_with_headers();
    char *library AUTO_FREE = library_of(*directory, c_file);
    text_add(&command, C_COMPILER
             " -O2 -g -fPIC -shared -Wl,-Bsymbolic -Werror=implicit-function-declaration -I ");
    text_add_shell_word(&command, *directory);
    text_add(&command, " -o ");
    text_add_shell_word(&command, library);
    text_add(&command, *c_file == '-' ? " -x c ./" : " -x c ");
    text_add_shell_word(&command, c_file);
    text_add(&command, " -lm >&2");
    int status = run_command_line(command.data);
    if (status != 0)
        fatal(status == COMMAND_NOT_FOUND ? "%s needs a C compiler: install one, or name it in CC"
                                          : "%s does not compile",
              c_file);
    return hash_string(0, text);
}

/* A kernel file with a C file. Its tests find it by their provider, since their parameters are the
 * user's. */
struct pair {
    struct provider provider;
    const char *c_file;
    char source[];
};

static char *show_pair(const struct test *test)
{
    return copy_string(((const struct pair *)test->provider)->source);
}

static char *source_of_pair(const struct test *test, const char *file, struct string_list kernels)
{
    (void)kernels;
    if (file == test->kernel)
        return show_pair(test);
    char *path AUTO_FREE = path_beside(test->kernel, file);
    return program_file_read(path, test->defines);
}

static struct text module_of_pair(const struct test *test, const char *file)
{
    char *path AUTO_FREE =
        file == test->kernel ? copy_string(file) : path_beside(test->kernel, file);

    if (!is_spirv_file(path))
        fatal("%s: beside a .spv file, every further file must be one too", path);
    return program_file_module(path);
}

/* Only a reproducer needs it. */
static char *checker_of_pair(const struct test *test, const char *file)
{
    char *path AUTO_FREE = path_beside(((const struct pair *)test->provider)->c_file, file);
    char *text AUTO_FREE = access(path, R_OK) == 0 ? read_text_file(path, MAX_PROGRAM_BYTES) : NULL;
    return text ? copy_string(skip_bom(text)) : NULL;
}

static const struct provider pair_provider = { .source = source_of_pair,
                                               .show = show_pair,
                                               .module = module_of_pair,
                                               .checker_source = checker_of_pair };

const struct test *reference_table(const struct user_file *file, const char *directory,
                                   struct provider **provider)
{
    char *library AUTO_FREE = library_of(directory, file->reference);
    /* It is never closed, since the code in it may have left threads running. */
    void *handle = dlopen(library, RTLD_NOW);

    if (!handle)
        fatal("cannot load %s: %s", file->reference, dlerror());
    const struct test *table = dlsym(handle, "clcheck_tests");
    if (!table || !table->name)
        fatal("%s has no table of tests: end it with CLCHECK_TESTS({ .name = ..., .entry = ..., "
              ".body = ... });",
              file->reference);

    char *source AUTO_FREE = program_file_read(file->path, table->defines);
    struct pair *pair = allocate(1, sizeof *pair + strlen(source) + 1);
    pair->provider = pair_provider;
    pair->c_file = file->reference;
    memcpy(pair->source, source, strlen(source));
    *provider = &pair->provider;
    return table;
}
