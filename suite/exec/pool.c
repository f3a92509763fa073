#include "suite/exec/pool.h"

#include <pthread.h>
#include <stdatomic.h>

void tell_listener(const struct listener *listener, struct news news)
{
    listener->hear(listener->data, &news);
}

void notify(const struct listener *listener, const struct device *device, unsigned flags,
            const char *format, ...)
{
    struct text text AUTO(text_free) = { 0 };
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    tell_listener(listener,
                  (struct news){ NOTICE, .device = device, .message = text.data, .flags = flags });
}

unsigned staleness(const struct known_entry *entry)
{
    return NOTICE_STALE | (entry->built_in ? 0 : NOTICE_PROBLEM);
}

struct pool {
    void (*work)(void *data, size_t number);
    void *data;
    atomic_size_t started;
};

static void *run_thread(void *data)
{
    struct pool *pool = data;

    pool->work(pool->data, ++pool->started);
    return NULL;
}

void run_on_threads(size_t count, void (*work)(void *data, size_t number), void *data)
{
    pthread_t *threads AUTO_FREE = allocate(count, sizeof *threads);
    struct pool pool = { work, data, 0 };

    for (size_t i = 1; i < count; i++)
        if (pthread_create(&threads[i], NULL, run_thread, &pool) != 0)
            fatal("cannot start %zu threads; lower --jobs", count);
    work(data, 0);
    for (size_t i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
}
