#include "suite/selftest/selftest.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/random.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#define LARGEST_OUTPUT (256 * MEBIBYTE)

static const char *directory;
static struct string_list names;

static void make_scratch(void)
{
    directory = make_temporary_directory();
    setenv("D", directory, 1);
}

TCase *add_group(Suite *suite, const char *name)
{
    TCase *group = tcase_create(name);

    tcase_add_checked_fixture(group, make_scratch, remove_temporary_directories);
    tcase_set_timeout(group, 900);
    suite_add_tcase(suite, group);
    list_add_once(&names, name);
    return group;
}

struct string_list group_names(void)
{
    return names;
}

bool runs_slow_tests(void)
{
    return getenv("SELFTEST_ALL");
}

bool is_chosen(const char *name)
{
    const char *part = getenv("SELFTEST_ONLY");
    return !part || strstr(name, part);
}

void add_samples(TCase *group, const TTest *test, int count, const char *quick)
{
    char number[16];

    for (int i = 0; i < count; i++) {
        snprintf(number, sizeof number, "%d", i);
        if (runs_slow_tests() || has_word(quick, number))
            tcase_add_loop_test(group, test, i, i + 1);
    }
}

void skip_test(const char *format, ...)
{
    struct text reason = { 0 };
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&reason, format, arguments);
    va_end(arguments);
    remove_temporary_directories();
    ck_abort_msg(SKIP_MARK "%.*s", (int)strcspn(reason.data, "\n"), reason.data);
    abort();
}

const char *source_directory(void)
{
    return getenv("srcdir") ? getenv("srcdir") : ".";
}

const char *scratch_path(const char *name)
{
    static char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/%s", directory, name);
    return path;
}

void scratch_file(const char *name, const char *content)
{
    write_file(directory, name, content, strlen(content));
}

const char *scratch_text(const char *name)
{
    static struct text text;

    if (access(scratch_path(name), F_OK) != 0)
        return NULL;
    text_free(&text);
    text = read_file(scratch_path(name), LARGEST_OUTPUT);
    return text_string(&text);
}

int run_into_scratch(const char *name, const char *const *words)
{
    const pid_t child = fork();

    if (child == 0) {
        const int input = open("/dev/null", O_RDONLY | O_CLOEXEC),
                  output = open(scratch_path(name), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

        if (input >= 0 && output >= 0 && dup2(input, STDIN_FILENO) >= 0 &&
            dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
            execvp(words[0], (char *const *)words);
        _exit(COMMAND_NOT_FOUND);
    }
    ck_assert_int_gt(child, 0);
    return wait_for_child(child);
}

const struct cases *cases_in(const char *name)
{
    static struct cases cases;
    char *path = format_string("%s/%s/results.jsonl", directory, name);
    char *text = read_text_file(path, LARGEST_OUTPUT), *cursor = text;

    while (cases.count)
        result_free(&cases.all[--cases.count]);
    free(cases.all);
    cases = (struct cases){ 0 };
    for (const char *line; (line = next_line(&cursor));) {
        json_t *object = json_loads(line, 0, NULL);
        struct result result;

        ck_assert_msg(object, "not JSON: %.500s", line);
        cases.complete = json_is_true(json_object_get(object, "complete"));
        if (same_string(json_get_string(object, "type"), "case")) {
            ck_assert_ptr_null(result_from_json(object, &result));
            cases.statuses[result.status]++;
            APPEND(cases.all, cases.count, result);
        }
        json_decref(object);
    }
    free(text);
    free(path);
    return &cases;
}

const struct result *first_with(const struct cases *cases, enum status status)
{
    for (size_t i = 0; i < cases->count; i++)
        if (cases->all[i].status == status)
            return &cases->all[i];
    ck_abort_msg("no case has the status %s", status_names[status]);
    abort();
}

static void mutate(struct random *random, struct text *text)
{
    static const char *const pieces[] = {
        "\n",    "\r",   " ",    "\\", "#", ":", ",", "=",     "[",          "]",
        "\"",    "{",    "}",    "-",  "x", "0", "3", "65536", "4294967296", "99999999999999999999",
        "1e999", "\xff", "null", "*"
    };
    size_t at = (size_t)random_upto(random, text->length),
           from = (size_t)random_upto(random, text->length);
    size_t span = (size_t)random_upto(random, random_one_in(random, 4) ? 80 : 3);
    struct text changed = { 0 };

    text_add_bytes(&changed, text->data, at);
    if (random_one_in(random, 3))
        text_add_bytes(&changed, text->data + from, MIN(span, text->length - from));
    else if (random_one_in(random, 2))
        text_add(&changed, pieces[random_upto(random, COUNT(pieces) - 1)]);
    text_add(&changed, text->data + (random_one_in(random, 2) ? at : MIN(at + span, text->length)));
    text_free(text);
    *text = changed;
}

void try_mutations(const char *sample, void (*try_text)(const char *text))
{
    struct random random = { 5 };
    uint64_t rounds = runs_slow_tests() ? 20000 : 2000;

    if (getenv("FUZZ_ROUNDS"))
        parse_u64(getenv("FUZZ_ROUNDS"), &rounds);
    while (rounds--) {
        struct text text = { 0 };
        text_add(&text, sample);
        for (uint64_t changes = 1 + random_upto(&random, 3); changes; changes--)
            mutate(&random, &text);
        try_text(text.data);
        text_free(&text);
    }
}
