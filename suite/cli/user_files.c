/* Loads the user's own tests for a command, and refuses what would make no test. */
#include "suite/base/files.h"
#include "suite/cli/options.h"
#include "suite/user/capture_tests.h"

#include <ctype.h>
#include <glob.h>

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

/* As a whole name, and not as the end of a longer one. */
static bool mentions(const char *text, const char *path)
{
    for (const char *at = text; at && (at = strstr(at, base_name(path))); at++)
        if (at == text || !(isalnum((unsigned char)at[-1]) || strchr("-_.", at[-1])))
            return true;
    return false;
}

static bool is_mentioned_beside(const char *path)
{
    char *pattern AUTO_FREE = path_beside(path, "*");
    glob_t found = { 0 };
    bool is_mentioned = false;

    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !is_mentioned; i++) {
        struct text text AUTO(text_free) = { 0 };

        if (strcmp(found.gl_pathv[i], path) != 0)
            free(try_read_file(found.gl_pathv[i], MAX_PROGRAM_BYTES, &text));
        is_mentioned = mentions(text.data, path);
    }
    globfree(&found);
    return is_mentioned;
}

/* A kernel file that is no test must be a part of one, or it would pass by not running. */
static void refuse_bare_files(const struct user_tests *u)
{
    for (size_t i = 0; i < u->files.bare.count; i++) {
        const char *path = u->files.bare.strings[i];
        bool is_part = is_mentioned_beside(path);

        for (const struct test *t = u->catalogue.tests;
             !is_part && t < u->catalogue.tests + u->catalogue.count; t++) {
            char *source AUTO_FREE =
                test_is_users(t) && !(t->flags & TEST_CAPTURED) ? t->provider->show(t) : NULL;

            is_part = mentions(source, path);
        }
        if (!is_part)
            fatal("--tests: %s has no header and no C file of its name, and no other file uses it; "
                  "'clcheck try' offers it a header",
                  path);
    }
}

static bool is_overruled(const char *overrule, const struct test *test)
{
    const json_t *launch =
        test->flags & TEST_CAPTURED ? ((const struct captured *)test->parameters)->entry : NULL;

    FOR_EACH_ELEMENT(i, argument, json_object_get(launch, "arguments"))
        if (json_object_get(argument, "memory") &&
            overrule_names(
                overrule, json_get_string(launch, "kernel"),
                json_get_string(argument, "name") ? json_get_string(argument, "name") : "", i))
            return true;
    return !launch && test_is_users(test);
}

/* The buffers of other tests than a capture's are known only once their bodies have run. */
static void refuse_idle_overrules(const struct catalogue *catalogue, struct string_list overrules)
{
    for (size_t i = 0; i < overrules.count; i++) {
        size_t t = 0;

        while (t < catalogue->count && !is_overruled(overrules.strings[i], &catalogue->tests[t]))
            t++;
        if (t == catalogue->count)
            fatal("--compare '%s': no launch has such a buffer or image; 'clcheck list CAPTURE' "
                  "shows them",
                  overrules.strings[i]);
    }
}

void load_users_tests(struct options *options)
{
    struct settings *s = &options->settings;

    if (!has_users_tests(&s->cases) || s->plan.catalogue == &options->user_tests.catalogue)
        return;
    user_tests_load(&options->user_tests, &s->cases, true);
    s->plan.catalogue = &options->user_tests.catalogue;
    refuse_bare_files(&options->user_tests);
    refuse_idle_overrules(s->plan.catalogue, s->cases.overrules);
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
    if (s->cases.files.count && s->cases.trees.count)
        fatal("--tests goes with patterns, and not with files such as %s", *s->cases.files.strings);
    for (size_t i = 0; !find_file(s->cases.files, is_c_file) && i < s->cases.files.count; i++) {
        const char *file = s->cases.files.strings[i];

        if (is_kernel_file(file) && !is_capture(file) && !has_header(file))
            offer_header(s, file);
    }
    load_users_tests(options);
}
