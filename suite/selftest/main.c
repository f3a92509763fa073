/* Runs the self-tests, and prints TAP. CK_RUN_SUITE and CK_RUN_CASE select tests of drivers, so the
 * groups here are chosen by the first argument instead. */
#include "suite/selftest/selftest.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/self.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#define MOST_LANES 4
/* Their slow tests need a driver's threads to overlap, and so need every processor. */
#define CONTENDED_GROUPS "power litmus export"

static struct registered_group {
    const char *name;
    void (*add_tests)(TCase *group);
} * groups;
static size_t group_count;

void register_group(const char *name, void (*add_tests)(TCase *group))
{
    APPEND(groups, group_count, (struct registered_group){ name, add_tests });
}

/* Makes one stream of TAP of all that Check prints. Its exit status says whether all passed. */
static FILE *filter_output(void)
{
    struct text command AUTO(text_free) = { 0 };
    char *program AUTO_FREE = format_string("%s/suite/selftest/tap.bash", source_directory());

    text_add(&command, "LC_ALL=C bash ");
    text_add_shell_word(&command, program);
    FILE *filter = popen(command.data, "we"); /* NOLINT(cert-env33-c): its one variable is quoted */
    if (!filter || dup2(fileno(filter), STDOUT_FILENO) < 0)
        fatal("cannot start bash");
    return filter;
}

static bool runs_alone(const char *group)
{
    return runs_slow_tests() && has_word(CONTENDED_GROUPS, group);
}

/* Two processes that build one program at once can trip over each other in PoCL's cache. */
static void use_own_cache(unsigned lane)
{
    char *name AUTO_FREE = format_string("selftest-cache/%u", lane),
               *path AUTO_FREE = absolute_path(name);

    make_directory(path);
    setenv("POCL_CACHE_DIR", path, 1);
}

/* Each lane is a process, which takes the next group that no other has. Returns whether all lanes
 * came to their end. */
static bool run_side_by_side(SRunner *runner, struct string_list names)
{
    atomic_size_t *taken =
        mmap(NULL, sizeof *taken, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const unsigned count = MIN(usable_processors(), MOST_LANES);
    pid_t lanes[MOST_LANES];
    bool ended = true;

    for (unsigned lane = 0; lane < count; lane++) {
        if (taken == MAP_FAILED || (lanes[lane] = fork()) < 0)
            fatal("cannot start the self-tests' processes");
        if (lanes[lane])
            continue;
        use_own_cache(lane);
        for (size_t i; (i = (*taken)++) < names.count;)
            if (!runs_alone(names.strings[i]))
                srunner_run(runner, NULL, names.strings[i], CK_SILENT);
        _exit(EXIT_SUCCESS);
    }
    for (unsigned lane = 0; lane < count; lane++)
        ended &= wait_for_child(lanes[lane]) == 0;
    return ended;
}

int main(int argc, char **argv)
{
    if (argc > 2 && same_string(argv[1], "--cases"))
        return print_cases(argv[2], argv + 3);

    Suite *suite = suite_create("selftest");
    unsetenv("CK_RUN_SUITE");
    unsetenv("CK_RUN_CASE");
    unsetenv("CK_FORK");
    /* Some tests run make, which cannot reach the job server of the make that runs them. */
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    for (size_t i = 0; i < group_count; i++)
        groups[i].add_tests(add_group(suite, groups[i].name));
    add_scenarios(suite);

    FILE *filter = filter_output();
    SRunner *runner = srunner_create(suite);
    const struct string_list names = group_names();

    srunner_set_tap(runner, "-");
    const bool ended = argc > 1 || run_side_by_side(runner, names);
    for (size_t i = 0; i < names.count; i++)
        if (argc > 1 ? same_string(names.strings[i], argv[1]) : runs_alone(names.strings[i]))
            srunner_run(runner, NULL, names.strings[i], CK_SILENT);
    srunner_free(runner);
    fflush(stdout);
    close(STDOUT_FILENO);
    return pclose(filter) == 0 && ended ? EXIT_SUCCESS : EXIT_FAILURE;
}
