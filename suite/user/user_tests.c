#include "suite/user/user_tests.h"

#include "suite/base/files.h"
#include "suite/sequence/test.h"
#include "suite/sequence/text.h"
#include "suite/tests/catalogue.h"
#include "suite/user/capture_tests.h"
#include "suite/user/header_tests.h"

#include <ctype.h>
#include <unistd.h>

static void *keep(struct user_tests *u, void *block)
{
    APPEND(u->blocks, u->block_count, block);
    return block;
}

/* piglit's name for a header that stands alone, and names the file of its source. */
static bool is_header_file(const char *name)
{
    return has_extension(name, ".program_test");
}

bool is_kernel_file(const char *name)
{
    return has_extension(name, ".cl") || is_header_file(name) || is_spirv_file(name);
}

bool is_litmus_file(const char *name)
{
    return has_extension(name, ".litmus");
}

bool is_c_file(const char *name)
{
    return has_extension(name, ".c");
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
    char *name = format_string(USER_PREFIX "%s%s", u->folders, stem);

    for (unsigned number = 2; json_object_get(u->names, name); number++) {
        free(name);
        name = format_string(USER_PREFIX "%s%s-%u", u->folders, stem, number);
    }
    json_object_set_new(u->names, name, json_true());
    row.name = keep(u, name);
    row.flags |= u->catalogue.has_smoke ? TEST_SMOKE : 0;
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
    char *text AUTO_FREE = is_spirv_file(kernel_file) && access(path, F_OK) != 0
                               ? copy_string("")
                               : read_text_file(path, MAX_PROGRAM_BYTES);

    watch_file(path);
    return is_header_file(path) ? format_string("/*!%s\n!*/", skip_bom(text)) : copy_string(text);
}

bool has_header(const char *kernel_file)
{
    char *text AUTO_FREE = text_with_header(kernel_file);

    return strstr(text, "/*!") &&
           (strstr(text, "!*/") || strcasestr(text, "[test]") || strcasestr(text, "[config]"));
}

static void load_sequence(struct user_tests *u, const char *path, const char *text)
{
    struct sequence_test *parameters = keep(u, allocate(1, sizeof *parameters));
    const char *problem = sequence_parse(path, text, &parameters->sequence);
    struct test row = sequence_row(parameters);

    if (problem)
        fatal("%s", problem);
    parameters->source = keep(u, program_file_read(path, ""));
    row.kernel = keep(u, copy_string(path));
    add_row(u, row, format_string("%s/calls", slug_of_file(u, path)));
}

static void load_header_tests(struct user_tests *u, struct header *h, const char *path,
                              const struct case_options *options)
{
    const char *file = slug_of_file(u, path), *of_header = keep(u, header_path(path));
    char *text AUTO_FREE = text_with_header(path);

    if (has_sequence_header(text)) {
        load_sequence(u, path, text);
        return;
    }
    const char *problem = header_parse(of_header, text, h);
    if (problem)
        fatal("%s", problem);
    if (h->open_line && !has_other_device(options))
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
    if (is_header_file(path) && !h->source_file)
        fatal("%s: its [config] has no program_source_file", path);
    const char *source = keep(
        u, program_file_read(h->source_file ? keep(u, path_beside(path, h->source_file)) : path,
                             all_options));
    for (size_t i = 0; i < MAX(h->test_count, 1); i++) {
        struct header_case *c = keep(u, allocate(1, sizeof *c));

        *c = (struct header_case){ .source = source,
                                   .header = h,
                                   .test = h->test_count ? &h->tests[i] : NULL };
        const char *words = !c->test ? "build" : c->test->name ? c->test->name : c->test->kernel;
        struct test row = header_row(c);
        row.kernel = keep(u, copy_string(path));
        row.spec = has_other_device(options) ? SPEC_OF_PEER : row.spec;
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
    u->catalogue.launches_made += options->trees.count ? 0 : MAX(capture->launches_made, launches);
    if (u->catalogue.count == earlier)
        fatal("%s holds no launch", path);
}

/* In a tree, the tests have the file's name too, since each file has a table of its own. */
static void load_c_tests(struct user_tests *u, const struct user_file *file, const char *libraries)
{
    struct provider *provider;
    const struct test *table = reference_table(file, libraries, &provider);

    keep(u, provider);
    for (; table->name; table++) {
        struct test row = *table;

        if (!row.entry || !row.body)
            fatal("%s: the test %s needs an .entry and a .body", file->reference, row.name);
        row.kernel = file->path;
        row.spec = row.spec ? row.spec : "its reference in C";
        row.sizes = row.sizes ? row.sizes : EVERY_CLASS;
        row.provider = provider;
        add_row(u, row,
                format_string("%s%s%s", *file->folders ? slug_of_file(u, file->path) : "",
                              *file->folders ? "/" : "",
                              slug(u, row.name, strlen(row.name), true)));
    }
}

static void load_file(struct user_tests *u, size_t index, const struct case_options *options,
                      bool aloud)
{
    const struct user_file *file = &u->files.files[index];

    u->folders = *file->folders ? slug(u, file->folders, strlen(file->folders), true) : "";
    if (file->reference)
        load_c_tests(u, file, options->libraries);
    else if (is_capture(file->path))
        load_capture(u, &u->captures[index], file->path, options, aloud);
    else if (is_litmus_file(file->path))
        load_litmus_test(u, file->path);
    else
        load_header_tests(u, &u->headers[index], file->path, options);
}

void user_tests_load(struct user_tests *u, struct case_options *options, bool is_supervisor)
{
    const struct catalogue *built_in = built_in_catalogue();

    u->names = json_object();
    u->files = find_user_files(options);
    u->headers = keep(u, allocate(u->files.count, sizeof *u->headers));
    u->captures = keep(u, allocate(u->files.count, sizeof *u->captures));
    for (const struct user_file *f = u->files.files;
         is_supervisor && f < u->files.files + u->files.count; f++)
        if (f->reference)
            u->catalogue.hash_of_references += compile_reference(f->reference, &options->libraries);
    for (size_t i = 0; options->trees.count && i < built_in->count; i++)
        APPEND(u->rows, u->catalogue.count, built_in->tests[i]);
    u->catalogue.has_smoke = options->trees.count;
    for (size_t i = 0; i < u->files.count; i++)
        load_file(u, i, options, is_supervisor);
    u->catalogue.tests = keep(u, u->rows);
    catalogue_index(&u->catalogue);
    keep(u, u->catalogue.by_name);
}

void user_tests_free(struct user_tests *u)
{
    for (size_t i = 0; i < u->files.count; i++) {
        header_free(&u->headers[i]);
        capture_free(&u->captures[i]);
    }
    for (size_t i = 0; i < u->block_count; i++)
        free(u->blocks[i]);
    free(u->blocks);
    json_decref(u->names);
    user_files_free(&u->files);
}
