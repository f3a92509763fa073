/* Faults that try the harness, and not the tests. All but the first strike at a launch.
 *
 *   fork-in-release           as a buffer is released; the child returns too, and comes first
 *   slow-launch               takes FAULT_TICKS tenths of a second of running time
 *   slow-if-long              takes 22 s for a source of over 2000 bytes, and 4 s for over 500
 *   flood                     prints 200 MiB, and dies if most of that is still kept afterwards
 *   null-pointer, assertion   die as a real driver does, in a function that is not exported
 *   idle-from-fifth           the fifth launch of a process, and each later one, does nothing
 *   idle-after-size-3         so does a launch of another size after one of three items a group
 *   idle-at-times, segfault-at-times
 *                             every third launch does so, counted over all processes in FAULT_COUNT
 *   stray-access              dies in code that belongs to no library, as a kernel does
 *   own-alarm                 sets a handler at the first launch, and counts on it later
 *   helper                    leaves a process behind, which removes FAULT_ONCE as it ends
 *   damage                    a launch does nothing, and the next one of another program dies
 */
#include "suite/selftest/injector/injector.h"

#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FLOOD_MEBIBYTES 200

static int *volatile nowhere;

__attribute__((noinline)) static void fold_constants(void)
{
    *nowhere = 1;
}

__attribute__((noinline)) static void allocate_registers(void)
{
    assert(nowhere && "a register is free");
}

static void stray(void)
{
    void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void (*kernel)(void);

    memcpy(&kernel, &page, sizeof kernel);
    kernel();
}

static void on_alarm(int number)
{
    (void)number;
}

static void leave_helper(const char *path)
{
    const char *marker = getenv("FAULT_ONCE");

    if (!path || !marker || fork() != 0)
        return;
    setsid();
    for (int ticks = 0; access(path, F_OK) != 0 && ticks < 3000; ticks++)
        usleep(10000);
    unlink(marker);
    _exit(EXIT_SUCCESS);
}

static void flood(void)
{
    static char block[1 << 20];
    struct stat status;

    memset(block, 'x', sizeof block);
    for (int i = 0; i < FLOOD_MEBIBYTES; i++)
        fwrite(block, 1, sizeof block, stdout);
    for (int ticks = 0; fstat(STDOUT_FILENO, &status) == 0 && status.st_blocks * 512 > 16 << 20;
         ticks++)
        if (usleep(10000) == 0 && ticks == 1000)
            abort();
}

static bool is_its_turn(void)
{
    const char *path = getenv("FAULT_COUNT");
    int file = open(path ? path : "/dev/null", O_CREAT | O_WRONLY | O_APPEND, 0666);
    bool turn = write(file, "", 1) == 1 && lseek(file, 0, SEEK_CUR) % 3 == 1;

    close(file);
    return turn;
}

cl_int clReleaseMemObject(cl_mem memobj)
{
    static bool is_child;
    cl_int code = is_child ? CL_SUCCESS : REAL(clReleaseMemObject)(memobj);

    if (!is_child && strikes("fork-in-release") && !(is_child = fork() == 0))
        usleep(50000);
    return code;
}

bool launch_is_dropped(size_t local_size)
{
    static bool damaged, saw_size_3;
    static int launches;
    const char *ticks = getenv("FAULT_TICKS");
    const char *count = getenv("FAULT_COUNT");
    bool damages = strikes("damage");

    if (damaged && !program_is_target())
        fold_constants();
    for (long left = ticks && strikes("slow-launch") ? strtol(ticks, NULL, 10) : 0; left > 0;
         left--)
        usleep(100000);
    if (strikes("slow-if-long") && last_source_length() > 500)
        sleep(last_source_length() > 2000 ? 22 : 4);
    if (strikes("stray-access"))
        stray();
    if (fault_is("own-alarm") && !launches)
        sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_alarm }, NULL);
    if (strikes("own-alarm"))
        raise(SIGALRM);
    if (strikes("helper"))
        leave_helper(count);
    if (strikes("flood"))
        flood();
    if (strikes("null-pointer") || (strikes("segfault-at-times") && is_its_turn()))
        fold_constants();
    if (strikes("assertion"))
        allocate_registers();
    damaged |= damages;
    saw_size_3 |= local_size == 3;
    launches++;
    return damages || (launches >= 5 && strikes("idle-from-fifth")) ||
           (saw_size_3 && local_size != 3 && strikes("idle-after-size-3")) ||
           (strikes("idle-at-times") && is_its_turn());
}
