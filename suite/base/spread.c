#include "suite/base/spread.h"

#include <stdlib.h>

#ifdef __linux__
#include <dirent.h>
#include <sched.h>

/* A list of the threads that are held, with the processors that each had. */
struct spread {
    pid_t thread;
    cpu_set_t allowed;
    struct spread *next;
};

/* 0 at the end. */
static pid_t spread_next_thread(DIR *threads)
{
    for (const struct dirent *entry; threads && (entry = readdir(threads));)
        if (entry->d_name[0] != '.')
            return (pid_t)strtol(entry->d_name, NULL, 10);
    if (threads)
        closedir(threads);
    return 0;
}

/* Puts the thread, or with 0 the caller, in front of the list. */
static struct spread *spread_remember(pid_t thread, struct spread *list)
{
    struct spread *first = calloc(1, sizeof *first);

    if (!first || sched_getaffinity(thread, sizeof first->allowed, &first->allowed) != 0) {
        free(first);
        return list;
    }
    first->thread = thread;
    first->next = list;
    return first;
}

static void spread_hold(const struct spread *s, uint64_t choice)
{
    uint64_t left = choice % (uint64_t)CPU_COUNT(&s->allowed);
    size_t processor = 0;
    cpu_set_t one;

    while (!CPU_ISSET(processor, &s->allowed) || left-- > 0)
        processor++;
    CPU_ZERO(&one);
    CPU_SET(processor, &one);
    sched_setaffinity(s->thread, sizeof one, &one);
}

struct spread *spread_threads(uint64_t seed)
{
    struct spread *list = spread_remember(0, NULL);
    DIR *threads = list ? opendir("/proc/self/task") : NULL;

    for (pid_t thread; (thread = spread_next_thread(threads));) {
        seed = (seed ^ seed >> 29) * 0xbf58476d1ce4e5b9U + 0x9e3779b97f4a7c15U;
        list = spread_remember(thread, list);
        if (list->thread == thread)
            spread_hold(list, seed >> 32);
    }
    return list;
}

/* A thread that was started meanwhile has inherited one processor. It gets those of the caller,
 * which end the list. */
void unspread_threads(struct spread *spread)
{
    DIR *threads = spread ? opendir("/proc/self/task") : NULL;

    for (pid_t thread; spread && (thread = spread_next_thread(threads));) {
        const struct spread *s = spread;

        while (s->next && s->thread != thread)
            s = s->next;
        sched_setaffinity(thread, sizeof s->allowed, &s->allowed);
    }
    for (struct spread *next; spread; spread = next) {
        next = spread->next;
        free(spread);
    }
}
#else
struct spread *spread_threads(uint64_t seed)
{
    (void)seed;
    return NULL;
}

void unspread_threads(struct spread *spread)
{
    (void)spread;
}
#endif
