#include "suite/reduce/cvise.h"

#include "suite/base/command.h"
#include "suite/base/includes.h"
#include "suite/base/output.h"
#include "suite/case/source.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT_STYLE "'{BasedOnStyle: LLVM, ColumnLimit: 100, MaxEmptyLinesToKeep: 0}'"

/* C-Vise runs it in a directory that holds the candidate. It names that directory to us, and waits
 * for a word. */
#define TEST_SCRIPT                                                                                \
    "#!/bin/sh\n"                                                                                  \
    "mkfifo answer && exec 3<>answer && pwd >\"$CLCHECK_REQUESTS\" && read -r word <&3 &&\n"       \
    "    test \"$word\" = yes\n"

struct server {
    const struct cvise_test *test;
    FILE *requests;
    size_t number;
    pthread_t thread;
};

static bool is_named(const char *path, void *name)
{
    return strcmp(base_name(path), name) == 0;
}

bool cvise_is_installed(void)
{
    char name[] = "cvise";
    return find_on_path(name, is_named, name);
}

/* C-Vise kills the tests that it no longer needs, and removes their directories. */
static void serve(const struct server *server, const char *directory)
{
    char *path AUTO_FREE = format_string("%s/kernel.cl", directory),
               *answer AUTO_FREE = format_string("%s/answer", directory);
    /* This succeeds only while the test waits. With a reader of our own, no write raises SIGPIPE.
     */
    const int to_test = open(answer, O_WRONLY | O_NONBLOCK | O_CLOEXEC),
              own = open(answer, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct text source AUTO(text_free) = { 0 };

    free(try_read_file(path, 2 * MAX_PROGRAM_BYTES, &source));
    if (to_test >= 0 && own >= 0)
        dprintf(to_test, "%s\n",
                source.data && server->test->is_interesting(server->test->data, server->number,
                                                            source.data)
                    ? "yes"
                    : "no");
    if (to_test >= 0)
        close(to_test);
    if (own >= 0)
        close(own);
}

/* An empty line ends it. */
static void *run_server(void *data)
{
    const struct server *server = data;
    char *line AUTO_FREE = NULL;
    size_t room = 0;

    for (ssize_t length; (length = getline(&line, &room, server->requests)) > 1;) {
        line[length - 1] = '\0';
        serve(server, line);
    }
    return NULL;
}

char *cvise_reduce(const char *source, enum cvise_grain grain, const struct cvise_test *test,
                   double seconds)
{
    const char *passes =
        embedded_text(grain == CVISE_STATEMENTS ? "suite/reduce/cvise-statements.json"
                                                : "suite/reduce/cvise-tokens.json");
    const char *directory = make_temporary_directory();
    char *path AUTO_FREE = format_string("%s/requests", directory), *printed AUTO_FREE = NULL;
    struct text command AUTO(text_free) = { 0 };
    struct server *servers AUTO_FREE = allocate(test->jobs, sizeof *servers);
    FILE *requests = mkfifo(path, 0600) == 0 ? fopen(path, "r+e") : NULL;

    if (!requests)
        fatal("cannot make the pipe %s: %s", path, strerror(errno));
    write_file(directory, "kernel.cl", source, strlen(source));
    write_file(directory, "test.sh", TEST_SCRIPT, strlen(TEST_SCRIPT));
    write_file(directory, "passes.json", passes, strlen(passes));
    for (size_t i = 0; i < test->jobs; i++) {
        servers[i] = (struct server){ .test = test, .requests = requests, .number = i };
        if (pthread_create(&servers[i].thread, NULL, run_server, &servers[i]) != 0)
            fatal("cannot start %zu threads", test->jobs);
    }
    text_add(&command, "cd ");
    text_add_shell_word(&command, directory);
    text_printf(&command,
                " && chmod +x test.sh && CLCHECK_REQUESTS=$PWD/requests TMPDIR=$PWD exec cvise --n "
                "%zu --tidy --shaddap --skip-key-off --no-timing --pass-group-file passes.json "
                "./test.sh kernel.cl",
                test->jobs);
    const int status = run_command_within(command.data, seconds, OUTPUT_IN_RECORD, &printed);
    const int writer = open(path, O_WRONLY | O_CLOEXEC);
    for (size_t i = 0; i < test->jobs; i++)
        if (write(writer, "\n", 1) != 1)
            fatal("cannot write to the pipe %s: %s", path, strerror(errno));
    for (size_t i = 0; i < test->jobs; i++)
        pthread_join(servers[i].thread, NULL);
    /* It also exits 0 when its first test fails. */
    char *problem =
        status == COMMAND_CUT_SHORT || (status == 0 && !strstr(printed, "C-Vise cannot run"))
            ? NULL
            : format_string("C-Vise ended early:\n%s", printed);
    close(writer);
    fclose(requests);
    remove_temporary_directory(directory);
    return problem;
}

static bool take_formatter(const char *path, void *command)
{
    const char *version = base_name(path) + strlen("clang-format");
    const bool fits = !version[strspn(version, "-0123456789.")];

    if (fits)
        text_add_shell_word(command, path);
    return fits;
}

char *formatted_source(const char *source)
{
    struct text command AUTO(text_free) = { 0 }, formatted = { 0 };

    if (!find_on_path("clang-format", take_formatter, &command))
        return copy_string(source);
    const char *directory = make_temporary_directory();
    char *path AUTO_FREE = format_string("%s/kernel.cl", directory);
    write_file(directory, "kernel.cl", source, strlen(source));
    text_add(&command, " -i -style=" FORMAT_STYLE " ");
    text_add_shell_word(&command, path);
    run_command_line(command.data);
    formatted = read_file(path, 4 * MAX_PROGRAM_BYTES);
    remove_temporary_directory(directory);
    return text_take(&formatted);
}
