#include "suite/base/spread.h"

#include "suite/base/random.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>

struct held {
    pid_t thread;
    cpu_set_t allowed;
};

struct spread {
    cpu_set_t own;
    struct held *threads;
    size_t count;
};

/* 0 at the end. */
static pid_t next_thread(DIR *threads)
{
    uint64_t id = 0;

    for (const struct dirent *entry; threads && (entry = readdir(threads));)
        if (parse_u64(entry->d_name, &id))
            return (pid_t)id;
    if (threads)
        closedir(threads);
    return 0;
}

static void hold(const struct held *h, struct random *random)
{
    uint64_t left = random_upto(random, (uint64_t)CPU_COUNT(&h->allowed) - 1);
    size_t processor = 0;
    cpu_set_t one;

    while (!CPU_ISSET(processor, &h->allowed) || left-- > 0)
        processor++;
    CPU_ZERO(&one);
    CPU_SET(processor, &one);
    sched_setaffinity(h->thread, sizeof one, &one);
}

struct spread *spread_threads(uint64_t seed)
{
    struct random random = { seed };
    struct spread own = { 0 };

    if (sched_getaffinity(0, sizeof own.own, &own.own) != 0)
        return NULL;
    DIR *threads = opendir("/proc/self/task");
    for (struct held h; (h.thread = next_thread(threads));) {
        if (sched_getaffinity(h.thread, sizeof h.allowed, &h.allowed) != 0)
            continue;
        APPEND(own.threads, own.count, h);
        hold(&h, &random);
    }
    struct spread *spread = allocate(1, sizeof *spread);
    *spread = own;
    return spread;
}

/* A thread that was started meanwhile has inherited one processor. */
void unspread_threads(struct spread *spread)
{
    if (!spread)
        return;
    DIR *threads = opendir("/proc/self/task");
    for (pid_t thread; (thread = next_thread(threads));) {
        const cpu_set_t *allowed = &spread->own;

        for (size_t i = 0; i < spread->count; i++)
            allowed = spread->threads[i].thread == thread ? &spread->threads[i].allowed : allowed;
        sched_setaffinity(thread, sizeof *allowed, allowed);
    }
    free(spread->threads);
    free(spread);
}
