#include "suite/base/stack.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

/* The unwinder takes a lock of the loader, which another thread may hold for good. */
#define UNWIND_SECONDS 5

static const int numbers[] = { SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS };
static struct sigaction earlier[COUNT(numbers)];
static void (*report_frame)(const struct frame *frame, size_t depth);
static volatile sig_atomic_t fatal_signal;

static struct frame frame_at(const char *address)
{
    Dl_info info, own;
    struct stat status;

    if (!dladdr(address, &info) || !dladdr(numbers, &own))
        return (struct frame){ 0 };
    struct frame frame = { info.dli_fbase == own.dli_fbase ? OWN_MODULE : info.dli_fname,
                           info.dli_sname, (uint64_t)(address - (const char *)info.dli_fbase), 0 };
    if (stat(info.dli_fname, &status) == 0)
        frame.module_bytes = (uint64_t)status.st_size;
    return frame;
}

struct walk {
    uintptr_t after; /* the frames up to this return address are our own */
    size_t depth;
};

/* Each frame is reported as it is found, since a damaged stack can end the walk and the process. */
static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data)
{
    struct walk *walk = data;
    int exact = 0;
    uintptr_t number = _Unwind_GetIPInfo(context, &exact);
    const char *address;

    if (walk->after || !number) {
        walk->after = walk->after == number ? 0 : walk->after;
        return _URC_NO_REASON;
    }
    /* A return address is that of the instruction after the call. */
    number -= !exact;
    memcpy(&address, &number, sizeof address);
    struct frame frame = frame_at(address);
    report_frame(&frame, walk->depth++);
    return walk->depth < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void stack_report_from(const void *address)
{
    _Unwind_Backtrace(visit_frame, &(struct walk){ (uintptr_t)address, 0 });
}

static void give_up(int number)
{
    (void)number;
    signal(fatal_signal, SIG_DFL);
    kill(getpid(), fatal_signal);
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    int saved = errno;
    size_t i = 0;

    (void)context;
    while (numbers[i] != number)
        i++;
    /* All threads of a kernel tend to fault together, and the first to return ends the process. */
    while (atomic_flag_test_and_set(&busy))
        poll(NULL, 0, 10);
    sigaction(number, &earlier[i], NULL);
    earlier[i] = (struct sigaction){ .sa_handler = SIG_DFL };
    fatal_signal = number;
    struct sigaction alarmed;
    sigaction(SIGALRM, &(struct sigaction){ .sa_handler = give_up, .sa_flags = SA_ONSTACK },
              &alarmed);
    alarm(UNWIND_SECONDS);
    stack_report_from(__builtin_return_address(0));
    alarm(0);
    sigaction(SIGALRM, &alarmed, NULL);
    atomic_flag_clear(&busy);
    /* An instruction that faulted does so again. */
    if (!info || info->si_code <= 0 || number == SIGTRAP || number == SIGSYS)
        raise(number);
    errno = saved;
}

static void catch_signal(size_t i)
{
    struct sigaction before,
        action = { .sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK };

    /* A fault of the unwinder itself then ends the process, and does not come back here. */
    for (size_t n = 0; n < COUNT(numbers); n++)
        sigaddset(&action.sa_mask, numbers[n]);
    if (sigaction(numbers[i], &action, &before) == 0 && before.sa_sigaction != on_fault)
        earlier[i] = before;
}

void stack_catch(void (*report)(const struct frame *frame, size_t depth))
{
    static char spare[1 << 18];
    stack_t present;

    report_frame = report;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){ .ss_sp = spare, .ss_size = sizeof spare }, NULL);
    for (size_t i = 0; i < COUNT(numbers); i++)
        catch_signal(i);
}

void stack_catch_again(void)
{
    if (report_frame)
        catch_signal(0);
}
