#include "suite/user/user_tests.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/case/source.h"
#include "suite/user/capture_tests.h"
#include "suite/user/header_tests.h"

#include <ctype.h>
#include <dlfcn.h>
#include <unistd.h>

static void *keep(struct user_tests *u, void *block)
{
    APPEND(u->blocks, u->block_count, block);
    return block;
}

bool is_kernel_file(const char *name)
{
    return has_extension(name, ".cl") || is_spirv_file(name);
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
const char *user_tests_compile(struct user_tests *u, struct string_list files)
{
    static const char *const headers[] = { "suite/case/clcheck.h",      "suite/case/capabilities.h",
                                           "suite/case/memory_kinds.h", "reference/checker.h",
                                           "reference/value.h",         "reference/value_set.h",
                                           "reference/image_format.h",  "reference/image.h" };
    const char *c_file = find_file(files, is_c_file);
    struct text command AUTO(text_free) = { 0 };

    if (!c_file)
        return NULL;
    if (files.count != 2 || !find_file(files, is_kernel_file))
        fatal("%s goes with exactly one .cl file or .spv file", c_file);
    free(read_text_file(c_file, MAX_PROGRAM_BYTES));

    const char *directory = make_temporary_directory();
    char *library = keep(u, format_string("%s/tests.so", directory));
    make_directory(keep(u, format_string("%s/reference", directory)));
    for (size_t i = 0; i < COUNT(headers); i++)
        write_file(directory,
                   starts_with(headers[i], "suite/") ? base_name(headers[i]) : headers[i],
                   embedded_text(headers[i]), strlen(embedded_text(headers[i])));
    text_add(&command, C_COMPILER
             " -O2 -g -fPIC -shared -Wl,-Bsymbolic -Werror=implicit-function-declaration -I ");
    text_add_shell_word(&command, directory);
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
    return library;
}

/* Letters, digits, dots and underscores, with a dash for each run of anything else. */
static const char *slug(struct user_tests *u, const char *words, size_t length, bool keep_slashes)
{
    struct text name = { 0 };

    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)words[i];
        if (isalnum(c) || c == '_' || c == '.' || (c == '/' && keep_slashes))
            text_printf(&name, "%c", tolower(c));
        else if (name.length && !ends_with(name.data, "-"))
            text_add(&name, "-");
    }
    if (name.length && ends_with(name.data, "-"))
        name.data[--name.length] = '\0';
    return name.length ? keep(u, name.data) : "test";
}

static const char *slug_of_file(struct user_tests *u, const char *path)
{
    return slug(u, base_name(path), (size_t)(strrchr(path, '.') - base_name(path)), false);
}

/* Takes the name, which lacks the prefix. Tests of the same name are told apart by a number. */
static void add_row(struct user_tests *u, struct test row, char *stem)
{
    char *name = format_string(USER_PREFIX "%s", stem);

    for (unsigned number = 2; json_object_get(u->names, name); number++) {
        free(name);
        name = format_string(USER_PREFIX "%s-%u", stem, number);
    }
    json_object_set_new(u->names, name, json_true());
    row.name = keep(u, name);
    free(stem);
    if (is_spirv_file(row.kernel) && !(row.flags & TEST_CAPTURED)) {
        row.flags |= TEST_BRINGS_MODULE;
        row.own_route = ROUTE_SPIRV;
    }
    APPEND(u->rows, u->catalogue.count, row);
}

char *header_path(const char *kernel_file)
{
    const size_t stem = strlen(kernel_file) - strlen(".spv");
    return is_spirv_file(kernel_file) ? format_string("%.*s.header", (int)stem, kernel_file)
                                      : copy_string(kernel_file);
}

/* That of a module may be missing. To be freed. */
static char *text_with_header(const char *kernel_file)
{
    char *path AUTO_FREE = header_path(kernel_file);
    char *text = is_spirv_file(kernel_file) && access(path, F_OK) != 0
                     ? copy_string("")
                     : read_text_file(path, MAX_PROGRAM_BYTES);

    watch_file(path);
    return text;
}

const char *first_file_without_header(struct string_list files)
{
    for (size_t i = 0; !find_file(files, is_c_file) && i < files.count; i++) {
        const char *file = files.strings[i];
        char *text AUTO_FREE =
            is_kernel_file(file) && !is_capture(file) ? text_with_header(file) : NULL;

        if (text && !(strstr(text, "/*!") && (strstr(text, "!*/") || strcasestr(text, "[test]") ||
                                              strcasestr(text, "[config]"))))
            return file;
    }
    return NULL;
}

static void load_header_tests(struct user_tests *u, struct header *h, const char *path,
                              const struct case_options *options)
{
    const char *file = slug_of_file(u, path), *of_header = keep(u, header_path(path));
    char *text AUTO_FREE = text_with_header(path), *problem = header_parse(of_header, text, h);

    if (problem)
        fatal("%s", problem);
    if (h->open_line && !options->against)
        fatal("%s:%zu: an arg_out of this test has no values, so nothing says what is right; add "
              "them, or name another device with --against",
              of_header, h->open_line);
    if (h->highest && h->highest < 12 && !(h->options && strstr(h->options, "-cl-std="))) {
        char *own AUTO_FREE = h->options;
        h->options = format_string("-cl-std=CL1.1 %s", own ? own : "");
    }

    char *all_options AUTO_FREE =
        format_string("%s %s", h->options ? h->options : "",
                      options->build_options ? options->build_options : "");
    const char *source = keep(u, program_file_read(path, all_options));
    for (size_t i = 0; i < MAX(h->test_count, 1); i++) {
        struct header_case *c = keep(u, allocate(1, sizeof *c));

        *c = (struct header_case){ .source = source,
                                   .header = h,
                                   .test = h->test_count ? &h->tests[i] : NULL };
        const char *words = !c->test ? "build" : c->test->name ? c->test->name : c->test->kernel;
        struct test row = header_row(c);
        row.kernel = keep(u, copy_string(path));
        row.spec = options->against ? SPEC_OF_PEER : row.spec;
        add_row(u, row, format_string("%s/%s", file, slug(u, words, strlen(words), false)));
    }
}

static void load_litmus_test(struct user_tests *u, const char *path)
{
    const struct test row = litmus_file_row(keep(u, copy_string(path)));

    keep(u, (void *)row.parameters);
    add_row(u, row, copy_string(slug_of_file(u, path)));
}

static char *captured_name(struct user_tests *u, const char *directory, const json_t *entry,
                           size_t builds)
{
    const char *kernel = json_get_string(entry, "kernel");
    struct text name = { 0 };

    text_add(&name, directory);
    if (kernel)
        text_printf(&name, "/%s", slug(u, kernel, strlen(kernel), false));
    if (same_string(json_get_string(entry, "type"), CAPTURE_GAP))
        text_add(&name, "/missing");
    else if (kernel)
        text_printf(&name, "/%" PRIu64, json_get_count(entry, "number"));
    else
        text_printf(&name, "/build/%zu", builds);
    return name.data;
}

static void load_capture(struct user_tests *u, struct capture *capture, const char *path,
                         const struct case_options *options, bool aloud)
{
    const size_t earlier = u->catalogue.count;
    const char *file = keep(u, copy_string(path));
    size_t builds = 0, launches = 0;

    *capture = capture_read(path);
    if (aloud && capture->damage)
        complain("%s", capture->damage);
    u->catalogue.may_lack_launches |= add_gaps(capture) || !capture->is_counted;

    const char *real = keep(u, realpath(capture->directory, NULL)),
               *name = base_name(real ? real : capture->directory),
               *directory = slug(u, name, strlen(name), false);
    FOR_EACH_ELEMENT(i, entry, capture->entries) {
        struct captured *c = keep(u, allocate(1, sizeof *c));

        *c = (struct captured){ capture, options, entry, NULL };
        builds += same_string(json_get_string(entry, "type"), "program");
        if (!captured_has_row(c))
            continue;
        struct test row = captured_row(c);
        keep(u, c->build_options);
        row.kernel = file;
        launches += !!(row.flags & TEST_LAUNCH_OF_PROGRAM);
        add_row(u, row, captured_name(u, directory, entry, builds));
    }
    u->catalogue.launches_made += MAX(capture->launches_made, launches);
    if (u->catalogue.count == earlier)
        fatal("%s holds no launch", path);
}

/* A kernel file with a C file. Its tests find it by their provider, since their parameters are the
 * user's. */
struct pair {
    struct provider provider;
    const char *source, *c_file;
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

static void load_c_tests(struct user_tests *u, const char *kernel_file, const char *c_file,
                         const char *library)
{
    /* It is never closed, since the code in it may have left threads running. */
    void *handle = dlopen(library, RTLD_NOW);

    if (!handle)
        fatal("cannot load %s: %s", c_file, dlerror());
    const struct test *table = dlsym(handle, "clcheck_tests");
    if (!table || !table->name)
        fatal("%s has no table of tests: end it with CLCHECK_TESTS({ .name = ..., .entry = ..., "
              ".body = ... });",
              c_file);

    struct pair *pair = keep(u, allocate(1, sizeof *pair));
    *pair = (struct pair){ pair_provider, keep(u, program_file_read(kernel_file, table->defines)),
                           c_file };
    for (; table->name; table++) {
        struct test row = *table;

        if (!row.entry || !row.body)
            fatal("%s: the test %s needs an .entry and a .body", c_file, row.name);
        row.kernel = keep(u, copy_string(kernel_file));
        row.spec = row.spec ? row.spec : "its reference in C";
        row.sizes = row.sizes ? row.sizes : EVERY_CLASS;
        row.provider = &pair->provider;
        add_row(u, row, copy_string(slug(u, row.name, strlen(row.name), true)));
    }
}

void user_tests_load(struct user_tests *u, const struct case_options *options, bool aloud)
{
    const struct string_list files = options->files;

    u->names = json_object();
    u->file_count = files.count;
    u->headers = keep(u, allocate(files.count, sizeof *u->headers));
    u->captures = keep(u, allocate(files.count, sizeof *u->captures));
    if (options->library)
        load_c_tests(u, find_file(files, is_kernel_file), find_file(files, is_c_file),
                     options->library);
    for (size_t i = 0; !options->library && i < files.count; i++) {
        if (is_capture(files.strings[i]))
            load_capture(u, &u->captures[i], files.strings[i], options, aloud);
        else if (is_litmus_file(files.strings[i]))
            load_litmus_test(u, files.strings[i]);
        else
            load_header_tests(u, &u->headers[i], files.strings[i], options);
    }
    u->catalogue.tests = keep(u, u->rows);
}

void user_tests_free(struct user_tests *u)
{
    for (size_t i = 0; i < u->file_count; i++) {
        header_free(&u->headers[i]);
        capture_free(&u->captures[i]);
    }
    for (size_t i = 0; i < u->block_count; i++)
        free(u->blocks[i]);
    free(u->blocks);
    json_decref(u->names);
}
