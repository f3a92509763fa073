#include "suite/user/user_tests.h"

#include "suite/base/command.h"
#include "suite/case/source.h"
#include "suite/user/header_tests.h"
#include "suite/user/litmus_file.h"
#include "suite/user/program_file.h"

#include <ctype.h>
#include <dlfcn.h>
#include <strings.h>
#include <unistd.h>

static struct test *rows;
static size_t row_count;
static void **kept;
static size_t kept_count;

static void *keep(void *memory)
{
    APPEND(kept, kept_count, memory);
    return memory;
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_kernel_file(const char *name)
{
    return has_extension(name, ".cl");
}

bool is_litmus_file(const char *name)
{
    return has_extension(name, ".litmus");
}

bool is_c_file(const char *name)
{
    return has_extension(name, ".c");
}

static const char *find_file(struct string_list files, bool (*is_wanted)(const char *))
{
    for (size_t i = 0; i < files.count; i++)
        if (is_wanted(files.strings[i]))
            return files.strings[i];
    return NULL;
}

/* Against this very program's headers, so that no installed ones are needed, or can differ. With
 * -Bsymbolic, the user's names never meet ours. */
const char *user_tests_compile(struct string_list files)
{
    static const char *const headers[][2] = { { "suite/case/clcheck.h", "clcheck.h" },
                                              { "suite/case/capabilities.h", "capabilities.h" },
                                              { "reference/checker.h", "reference/checker.h" },
                                              { "reference/value.h", "reference/value.h" } };
    const char *c_file = find_file(files, is_c_file);
    struct text command = { 0 };

    if (!c_file)
        return NULL;
    if (files.count != 2 || !find_file(files, is_kernel_file))
        fatal("%s goes with exactly one .cl file", c_file);
    free(read_text_file(c_file, MAX_PROGRAM_BYTES));

    const char *directory = make_temporary_directory();
    char *library = keep(format_string("%s/tests.so", directory));
    make_directory(keep(format_string("%s/reference", directory)));
    for (size_t i = 0; i < COUNT(headers); i++)
        write_file(directory, headers[i][1], embedded_text(headers[i][0]),
                   strlen(embedded_text(headers[i][0])));
    text_add(&command, C_COMPILER
             " -O2 -g -fPIC -shared -Wl,-Bsymbolic -Werror=implicit-function-declaration -I ");
    text_add_shell_word(&command, directory);
    text_add(&command, " -o ");
    text_add_shell_word(&command, library);
    text_add(&command, *c_file == '-' ? " -x c ./" : " -x c ");
    text_add_shell_word(&command, c_file);
    text_add(&command, " -lm >&2");
    int status = run_command_line(command.data);
    text_free(&command);
    if (status != 0)
        fatal(status == COMMAND_NOT_FOUND ? "%s needs a C compiler: install one, or name it in CC"
                                          : "%s does not compile",
              c_file);
    return library;
}

/* Letters, digits, dots and underscores, with a dash for each run of anything else. */
static void add_slug(struct text *name, const char *words, size_t length, bool keep_slashes)
{
    size_t start = name->length;

    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)words[i];
        if (isalnum(c) || c == '_' || c == '.' || (c == '/' && keep_slashes))
            text_printf(name, "%c", tolower(c));
        else if (name->length > start && !ends_with(name->data, "-"))
            text_add(name, "-");
    }
    if (name->length > start && ends_with(name->data, "-"))
        name->data[--name->length] = '\0';
    if (name->length == start)
        text_add(name, "test");
}

/* Takes the name. Tests of the same name are told apart by a number. */
static void add_row(struct test row, struct text *name, json_t *taken)
{
    size_t length = name->length;

    for (unsigned number = 2; json_object_get(taken, name->data); number++) {
        name->length = length;
        text_printf(name, "-%u", number);
    }
    json_object_set_new(taken, name->data, json_true());
    row.name = keep(text_take(name));
    APPEND(rows, row_count, row);
}

static void load_header_tests(const char *path, json_t *taken)
{
    const char *file = base_name(path);
    struct header *h = keep(allocate(1, sizeof *h));
    char *text = read_text_file(path, MAX_PROGRAM_BYTES), *problem = header_parse(path, text, h);

    if (problem)
        fatal("%s", problem);
    if (!h->found)
        fatal("%s has no header between /*! and !*/, so nothing says what is right; add one, or "
              "name a C file beside it",
              path);
    free(text);
    if (h->highest && h->highest < 12 && !(h->options && strstr(h->options, "-cl-std="))) {
        char *own = h->options;
        h->options = format_string("-cl-std=CL1.1 %s", own ? own : "");
        free(own);
    }

    const char *source = keep(program_file_read(path));
    for (size_t i = 0; i < MAX(h->test_count, 1); i++) {
        struct header_case *c = keep(allocate(1, sizeof *c));
        struct text name = { 0 };

        *c = (struct header_case){ .source = source,
                                   .header = h,
                                   .test = h->test_count ? &h->tests[i] : NULL };
        const char *words = !c->test ? "build" : c->test->name ? c->test->name : c->test->kernel;
        struct test row = header_row(c);
        row.kernel = keep(copy_string(path));
        text_add(&name, USER_PREFIX);
        add_slug(&name, file, strlen(file) - strlen(".cl"), false);
        text_add(&name, "/");
        add_slug(&name, words, strlen(words), false);
        add_row(row, &name, taken);
    }
}

static void load_litmus_test(const char *path, json_t *taken)
{
    const char *file = base_name(path);
    struct test row = litmus_file_row(keep(copy_string(path)));
    struct text name = { 0 };

    keep((void *)row.parameters);
    text_add(&name, USER_PREFIX);
    add_slug(&name, file, strlen(file) - strlen(".litmus"), false);
    add_row(row, &name, taken);
}

/* A kernel file with a C file. There is only one such pair in a process. */
static struct {
    const char *source, *kernel_directory, *c_directory;
} pair;

static char *show_pair(const struct test *test)
{
    (void)test;
    return copy_string(pair.source);
}

static char *source_of_pair(const struct test *test, const char *file, struct string_list kernels)
{
    (void)kernels;
    if (file == test->kernel)
        return show_pair(test);
    char *path = format_string("%s/%s", pair.kernel_directory, file),
         *source = program_file_read(path);
    free(path);
    return source;
}

/* Only a reproducer needs it. */
static char *checker_of_pair(const struct test *test, const char *file)
{
    char *path = format_string("%s/%s", pair.c_directory, file);
    char *text = access(path, R_OK) == 0 ? read_text_file(path, MAX_PROGRAM_BYTES) : NULL;
    char *source = text ? copy_string(skip_bom(text)) : NULL;

    (void)test;
    free(text);
    free(path);
    return source;
}

static const struct provider pair_provider = { .source = source_of_pair,
                                               .show = show_pair,
                                               .checker_source = checker_of_pair };

static void load_c_tests(const char *kernel_file, const char *c_file, const char *library,
                         json_t *taken)
{
    void *handle = dlopen(library, RTLD_NOW);

    if (!handle)
        fatal("cannot load %s: %s", c_file, dlerror());
    const struct test *table = dlsym(handle, "clcheck_tests");
    if (!table || !table->name)
        fatal("%s has no table of tests: end it with CLCHECK_TESTS({ .name = ..., .entry = ..., "
              ".body = ... });",
              c_file);

    pair.source = keep(program_file_read(kernel_file));
    pair.kernel_directory = keep(directory_of(kernel_file));
    pair.c_directory = keep(directory_of(c_file));
    for (; table->name; table++) {
        struct test row = *table;
        struct text name = { 0 };

        if (!row.entry || !row.body)
            fatal("%s: the test %s needs an .entry and a .body", c_file, row.name);
        row.kernel = keep(copy_string(kernel_file));
        row.spec = row.spec ? row.spec : "its reference in C";
        row.sizes = row.sizes ? row.sizes : EVERY_CLASS;
        row.provider = &pair_provider;
        text_add(&name, USER_PREFIX);
        add_slug(&name, row.name, strlen(row.name), true);
        add_row(row, &name, taken);
    }
}

const struct catalogue *user_catalogue(const struct case_options *options)
{
    static struct catalogue catalogue;
    struct string_list files = options->files;
    const char *library = options->library;
    json_t *taken = json_object();

    if (library)
        load_c_tests(find_file(files, is_kernel_file), find_file(files, is_c_file), library, taken);
    for (size_t i = 0; !library && i < files.count; i++)
        (is_litmus_file(files.strings[i]) ? load_litmus_test : load_header_tests)(files.strings[i],
                                                                                  taken);
    json_decref(taken);
    catalogue = (struct catalogue){ .tests = rows, .count = row_count };
    return &catalogue;
}
