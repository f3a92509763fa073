#include "suite/remote/relay.h"

#include "suite/base/embedded.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/remote/script.h"
#include "suite/worker/process.h"
#include "suite/worker/protocol.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#define LARGEST_DUMP (256 * MEBIBYTE)
#define HEARTBEAT_MILLISECONDS 100
/* A countdown from this is a stopwatch that stands still while the process is stopped. */
#define STOPWATCH_SECONDS 1e9

struct relay {
    struct channel host;
    struct process worker;
    uint64_t cases; /* that the worker has been given */
    bool has_ended;
    const char *directory; /* of the worker, for its scratch and its dumps */
    bool dumps;
    char *cache_name; /* the host's name for `cache` */
    const char *cache;
    _Atomic uint64_t bytes, requests; /* that it has read */
    _Atomic bool is_busy;
    bool is_awaited; /* the worker owes an answer */
    struct countdown stopwatch;
    double last_heartbeat;
};

char *own_release(void)
{
    const uint16_t one = 1;

    return format_string(PACKAGE_VERSION " (source %s, %s-endian)", source_checksum,
                         *(const uint8_t *)&one ? "little" : "big");
}

/* Each write costs a link more than a short phase takes, so phases wait for the next message or
 * heartbeat. A launch does not, since it may take the machine down. */
static void send_to_host(json_t *message)
{
    char *line AUTO_FREE = json_dumps(message, JSON_COMPACT);

    printf("%s\n", line);
    if (!message_is(message, "phase") ||
        same_string(json_get_string(message, "phase"), phase_names[PHASE_LAUNCH]))
        fflush(stdout);
    json_decref(message);
}

static void report_fatal(const char *message)
{
    send_to_host(fatal_report(message));
}

static void send_heartbeat(const struct relay *r, double silence)
{
    send_to_host(json_pack("{ss sI sI sf}", "type", "heartbeat", "bytes", (json_int_t)r->bytes,
                           "requests", (json_int_t)r->requests, "silence", silence));
}

/* Nobody reads an idle link, so it gets no heartbeats. */
static void *send_heartbeats_while_busy(void *relay)
{
    const struct relay *r = relay;

    while (!interrupted()) {
        poll(NULL, 0, HEARTBEAT_MILLISECONDS);
        if (r->is_busy)
            send_heartbeat(r, 0);
    }
    return NULL;
}

static void start_worker(struct relay *r, const json_t *request)
{
    struct driver_environment asked;

    record_read(request, driver_environment_fields, &asked);
    /* A cache lasts while the host asks for the same one. */
    if (!same_string(asked.cache_directory, r->cache_name)) {
        if (r->cache)
            remove_temporary_directory(r->cache);
        free(r->cache_name);
        r->cache_name = copy_string(asked.cache_directory);
        r->cache = r->cache_name ? make_temporary_directory() : NULL;
    }
    r->directory = make_temporary_directory();
    r->has_ended = r->dumps = false;
    r->cases = 0;
    process_start(&r->worker,
                  &(struct driver_environment){ asked.library, asked.wrapper, r->cache });
    record_free(driver_environment_fields, &asked);
}

/* The host has named directories of its own. With --dump, the scratch lies among the dumps. */
static void move_directories(struct relay *r, json_t *request)
{
    char *dump AUTO_FREE = text_of_json(json_object_get(request, "setup.dump_directory")),
               *scratch AUTO_FREE = text_of_json(json_object_get(request, "setup.scratch")),
               *own AUTO_FREE =
                   format_string("%s%s", r->directory, dump ? scratch + strlen(dump) : "/scratch");

    r->dumps = dump;
    make_directory(own);
    json_object_set_new(request, "setup.scratch", json_of_text(own));
    json_object_set_new(request, "setup.dump_directory", json_of_text(dump ? r->directory : NULL));
}

static void add_dump(const char *path, const char *name, void *dumps)
{
    struct text bytes AUTO(text_free) = { 0 };
    char *problem AUTO_FREE = try_read_file(path, LARGEST_DUMP, &bytes);

    if (problem)
        complain("%s, so it is left out of --dump", problem);
    else
        json_array_append_new(dumps, json_pack("{so so}", "name", json_of_text(name), "bytes",
                                               json_of_bytes(bytes.data, bytes.length)));
}

static json_t *stop_worker(struct relay *r, double grace)
{
    char *output AUTO_FREE = NULL;
    const struct group_ending ending = process_stop(&r->worker, grace, &output);
    json_t *dumps = json_array(),
           *answer = json_pack("{ss sb si so}", "type", "stop", "signal", ending.by_signal,
                               "number", ending.number, "dumps", dumps);

    /* A machine that shuts down signals its processes one by one. */
    if (r->has_ended && ended_from_outside(ending))
        await_own_signal();
    json_set_string(answer, "output", output);
    if (r->dumps)
        visit_files(r->directory, add_dump, dumps);
    remove_temporary_directory(r->directory);
    return answer;
}

static void serve_request(struct relay *r, json_t *request)
{
    json_t *answer AUTO_DECREF = NULL;

    r->requests++;
    r->is_busy = true;
    r->is_awaited = false;
    if (message_is(request, "drivers")) {
        answer = answer_drivers(request);
    } else if (message_is(request, "script")) {
        answer = answer_script(request);
    } else if (message_is(request, "start") && !r->worker.id) {
        start_worker(r, request);
    } else if (!json_get_string(request, "type") || !r->worker.id) {
        fatal("'relay' is for clcheck's own use, and the link of --remote must not change what it "
              "carries");
    } else if (message_is(request, "stop")) {
        answer = stop_worker(r, json_number_value(json_object_get(request, "grace")));
    } else {
        if (message_is(request, "open"))
            move_directories(r, request);
        r->cases += message_is(request, "run");
        process_send(&r->worker, json_incref(request));
        r->is_awaited = true;
    }
    r->is_busy = false;
    r->stopwatch = countdown_start(STOPWATCH_SECONDS);
    /* What a signal has cut short is no answer. */
    if (answer && !interrupted())
        send_to_host(json_incref(answer));
    json_decref(request);
}

static void forward_from_worker(struct relay *r)
{
    enum wait_event event;

    for (json_t *message; (event = process_wait(&r->worker, NULL, &message)) == EVENT_MESSAGE;) {
        if (!json_get_string(message, "type")) {
            json_decref(message);
            continue;
        }
        r->is_awaited &= message_is(message, "phase") || message_is(message, "frame");
        send_to_host(message);
        /* A case that has cut the link comes again as a worker's first, and must show its phase. */
        if (r->cases <= 1)
            fflush(stdout);
        r->stopwatch = countdown_start(STOPWATCH_SECONDS);
    }
    r->has_ended = event == EVENT_ENDED;
    r->is_awaited &= !r->has_ended;
    if (r->has_ended)
        send_to_host(message_new("ended"));
}

/* Returns whether the host is still there. */
static bool serve_once(struct relay *r)
{
    struct pollfd polled[] = { { r->host.socket, POLLIN, 0 },
                               { interrupt_descriptor(), POLLIN, 0 },
                               { r->worker.id && !r->has_ended ? r->worker.channel.socket : -1,
                                 POLLIN, 0 } };

    poll(polled, COUNT(polled), LOOK_MILLISECONDS);
    const size_t unread = r->host.unread.length;
    if (interrupted() || (polled[0].revents && !channel_read(&r->host)))
        return false;
    r->bytes += r->host.unread.length - unread;
    for (json_t *request; (request = channel_take(&r->host));)
        serve_request(r, request);
    if (r->worker.id && !r->has_ended)
        forward_from_worker(r);
    /* The worker's messages have just been passed on, so its silence is real. The host also waits
     * while a long request is on its way. */
    countdown_is_over(&r->stopwatch);
    if ((r->is_awaited || (polled[0].revents && r->host.unread.length)) &&
        now() >= r->last_heartbeat + HEARTBEAT_MILLISECONDS / 1e3) {
        send_heartbeat(r, r->is_awaited ? STOPWATCH_SECONDS - r->stopwatch.left : 0);
        r->last_heartbeat = now();
    }
    return true;
}

int relay_main(void)
{
    struct relay r = { .host.socket = STDIN_FILENO };
    char *release AUTO_FREE = own_release();
    pthread_t heartbeat_thread;

    interrupt_catch();
    make_streams_raw();
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    printf("\n" GREETING "%u %s\n", usable_processors(), release);
    fflush(stdout);
    on_fatal(report_fatal);
    if (pthread_create(&heartbeat_thread, NULL, send_heartbeats_while_busy, &r) != 0)
        fatal("cannot start a thread");
    while (serve_once(&r))
        continue;
    if (r.worker.id)
        process_stop(&r.worker, 0, NULL);
    remove_temporary_directories();
    /* The other thread may be stuck in a write, with the lock of the stream. */
    _Exit(EXIT_SUCCESS);
}
