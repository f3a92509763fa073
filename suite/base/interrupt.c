#include "suite/base/interrupt.h"

#include "suite/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int caught;
static int wake[2] = { -1, -1 };

static void on_signal(int number)
{
    int saved = errno, none = 0;

    if (atomic_compare_exchange_strong(&caught, &none, number) && write(wake[1], "", 1) < 0)
        _exit(EXIT_UNEXPECTED);
    errno = saved;
}

void interrupt_catch(void)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
    struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART }, before;

    if (pipe2(wake, O_CLOEXEC) != 0)
        fatal("cannot create a pipe: %s", strerror(errno));
    /* One that is ignored, as under nohup, stays ignored. */
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

bool interrupted(void)
{
    return caught != 0;
}

int interrupt_descriptor(void)
{
    return wake[0];
}

void await_own_signal(void)
{
    poll(&(struct pollfd){ wake[0], POLLIN, 0 }, 1, 1000);
}

void interrupt_finish(void)
{
    if (!caught)
        return;
    remove_temporary_directories();
    fflush(NULL);
    signal(caught, SIG_DFL);
    raise(caught);
}
