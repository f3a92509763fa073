#include "suite/base/self.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

static pid_t own_id;
static char own_path[PATH_MAX];
static struct stat own_file;

void self_prepare(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
            _Exit(EXIT_USAGE);
    /* While it is ignored, no child has an exit status. */
    signal(SIGCHLD, SIG_DFL);
    /* A write past the limit of a file's size then fails, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    own_id = getpid();
    if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0)
        stat(own_path, &own_file);
}

void make_streams_raw(void)
{
    struct termios mode;

    if (tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    cfmakeraw(&mode);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    if (isatty(STDERR_FILENO) && !freopen("/dev/null", "w", stderr))
        _Exit(EXIT_USAGE);
}

unsigned usable_processors(void)
{
    cpu_set_t usable;

    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? (unsigned)CPU_COUNT(&usable) : 1;
}

bool self_was_replaced(void)
{
    struct stat file;

    return stat(own_path, &file) != 0 || file.st_dev != own_file.st_dev ||
           file.st_ino != own_file.st_ino;
}

/* The real path is preferred, since it gives the process its name, and a wrapper may hide /proc. */
char *self_path(void)
{
    if (!*own_path)
        fatal("cannot find this program in /proc/self/exe");
    return self_was_replaced() ? format_string("/proc/%d/exe", (int)own_id) : copy_string(own_path);
}

const char *library_path_of(const void *symbol)
{
    Dl_info info;

    return symbol && dladdr(symbol, &info) ? info.dli_fname : NULL;
}

void leave_if_forked(void)
{
    if (own_id && getpid() != own_id)
        _Exit(EXIT_SUCCESS);
}

int run_in_child(int (*function)(void *data), void *data)
{
    fflush(NULL);
    pid_t child = fork();

    if (child < 0)
        fatal("cannot start a process: %s", strerror(errno));
    if (child)
        return wait_for_child(child);
    own_id = getpid();
    forget_temporary_directories();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int status = function(data);
    remove_temporary_directories();
    interrupt_finish();
    fflush(NULL);
    _Exit(status);
}
