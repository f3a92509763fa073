/* The remote end of a link. It starts and stops workers on its own machine, and passes their
 * messages on. It never calls OpenCL, so it lives to say how a worker has ended. */
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/remote/link.h"
#include "suite/remote/proof.h"
#include "suite/worker/drivers.h"
#include "suite/worker/protocol.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#define LARGEST_DUMP (256 * MEBIBYTE)
#define BEAT_MILLISECONDS 100
/* A countdown from this is a stopwatch that stands still while the process is stopped. */
#define AGES 1e9

struct relay {
    struct channel host;
    struct process worker;
    uint64_t cases; /* that the worker has been given */
    bool has_told_end;
    const char *directory; /* of the worker, for its scratch and its dumps */
    bool dumps;
    char *cache_name; /* the host's name for `cache` */
    const char *cache;
    _Atomic uint64_t bytes, orders; /* as in a beat */
    _Atomic bool is_obeying;
    bool is_awaited; /* the worker owes an answer */
    struct countdown quiet;
    double last_beat;
};

/* Each write costs a link more than a short phase takes, so phases wait for the next message or
 * beat. A launch does not, since it may take the machine down. */
static void pass_on(json_t *message)
{
    char *line = json_dumps(message, JSON_COMPACT);

    printf("%s\n", line);
    if (type_of(message) != MESSAGE_PHASE ||
        same_string(json_get_string(message, "phase"), phase_names[PHASE_LAUNCH]))
        fflush(stdout);
    free(line);
    json_decref(message);
}

static void report_fatal(const char *message)
{
    pass_on(fatal_report(message));
}

/* Nobody reads an idle link, so it gets no beats. */
static void *beat_while_obeying(void *relay)
{
    const struct relay *r = relay;

    while (!interrupted()) {
        poll(NULL, 0, BEAT_MILLISECONDS);
        if (r->is_obeying)
            pass_on(beat_message((struct beat){ r->bytes, r->orders, 0 }));
    }
    return NULL;
}

/* It comes right after all that the worker has said, so its silence is real. */
static void beat(struct relay *r)
{
    countdown_is_over(&r->quiet);
    if (now() < r->last_beat + BEAT_MILLISECONDS / 1e3)
        return;
    pass_on(beat_message(
        (struct beat){ r->bytes, r->orders, r->is_awaited ? AGES - r->quiet.left : 0 }));
    r->last_beat = now();
}

/* A cache lasts while the host asks for the same one. */
static void choose_cache(struct relay *r, char *name)
{
    if (!same_string(name, r->cache_name)) {
        if (r->cache)
            remove_temporary_directory(r->cache);
        r->cache = name ? make_temporary_directory() : NULL;
    }
    free(r->cache_name);
    r->cache_name = name;
}

static void start_worker(struct relay *r, const json_t *order)
{
    char *library = text_of_json(json_object_get(order, "library")),
         *wrapper = text_of_json(json_object_get(order, "wrapper"));

    choose_cache(r, text_of_json(json_object_get(order, "cache")));
    r->directory = make_temporary_directory();
    r->has_told_end = r->dumps = false;
    r->cases = 0;
    process_start(&r->worker, library,
                  &(struct settings){ .wrapper = wrapper, .cache_directory = r->cache });
    free(wrapper);
    free(library);
}

/* The host has named directories of its own. With --dump, the scratch lies among the dumps. */
static void move_directories(struct relay *r, json_t *opening)
{
    char *dump = text_of_json(json_object_get(opening, "dump")),
         *scratch = text_of_json(json_object_get(opening, "scratch")),
         *own = format_string("%s%s", r->directory, dump ? scratch + strlen(dump) : "/scratch");

    r->dumps = dump;
    make_directory(own);
    json_object_set_new(opening, "scratch", json_of_text(own));
    json_object_set_new(opening, "dump", json_of_text(dump ? r->directory : NULL));
    free(own);
    free(scratch);
    free(dump);
}

static void add_dump(const char *path, const char *name, void *dumps)
{
    struct text bytes;
    char *problem = try_read_file(path, LARGEST_DUMP, &bytes);

    if (problem)
        complain("%s, so it is left out of --dump", problem);
    else
        json_array_append_new(dumps, json_pack("{so so}", "name", json_of_text(name), "bytes",
                                               json_of_bytes(bytes.data, bytes.length)));
    text_free(&bytes);
    free(problem);
}

static json_t *stop_worker(struct relay *r, double grace)
{
    const bool has_ended = r->has_told_end;
    char *output;
    const struct ending ending = process_stop(&r->worker, grace, &output);
    json_t *dumps = json_array(),
           *answer = json_pack("{sb si so}", "signal", ending.how == BY_SIGNAL, "number",
                               ending.number, "dumps", dumps);

    /* A machine that shuts down signals its processes one by one. */
    if (has_ended && ended_from_outside(ending))
        await_own_signal();
    json_set_string(answer, "output", output);
    if (r->dumps)
        visit_files(r->directory, add_dump, dumps);
    remove_temporary_directory(r->directory);
    free(output);
    return typed(MESSAGE_STOP, answer);
}

static void obey(struct relay *r, json_t *order)
{
    const enum message_type type = type_of(order);
    json_t *answer = NULL;

    r->orders++;
    r->is_obeying = true;
    r->is_awaited = false;
    if (type == MESSAGE_DRIVERS) {
        answer = answer_drivers(order);
    } else if (type == MESSAGE_PROVE) {
        answer = answer_proof(order);
    } else if (type == MESSAGE_START && !r->worker.id) {
        start_worker(r, order);
    } else if (type == MESSAGE_UNKNOWN || !r->worker.id) {
        fatal("'relay' is for clcheck's own use, and the link of --remote must not change what it "
              "carries");
    } else if (type == MESSAGE_STOP) {
        answer = stop_worker(r, json_number_value(json_object_get(order, "grace")));
    } else {
        if (type == MESSAGE_OPEN)
            move_directories(r, order);
        r->cases += type == MESSAGE_RUN;
        process_send(&r->worker, json_incref(order));
        r->is_awaited = true;
    }
    r->is_obeying = false;
    r->quiet = countdown_start(AGES);
    /* What a signal has cut short is no answer. */
    if (answer && !interrupted())
        pass_on(json_incref(answer));
    json_decref(answer);
    json_decref(order);
}

static void hear_worker(struct relay *r)
{
    enum wait_event event;

    for (json_t *message; (event = process_wait(&r->worker, NULL, &message)) == EVENT_MESSAGE;) {
        const enum message_type type = type_of(message);

        if (type == MESSAGE_UNKNOWN) {
            json_decref(message);
            continue;
        }
        pass_on(message);
        /* A case that has cut the link comes again as a worker's first, and must show its phase. */
        if (r->cases <= 1)
            fflush(stdout);
        r->is_awaited &= type == MESSAGE_PHASE || type == MESSAGE_FRAME;
        r->quiet = countdown_start(AGES);
    }
    r->has_told_end = event == EVENT_ENDED;
    r->is_awaited &= !r->has_told_end;
    if (r->has_told_end)
        pass_on(typed(MESSAGE_ENDED, json_object()));
}

/* Returns whether the host is still there. */
static bool serve_once(struct relay *r)
{
    struct pollfd polled[] = { { r->host.socket, POLLIN, 0 },
                               { interrupt_descriptor(), POLLIN, 0 },
                               { r->worker.id && !r->has_told_end ? r->worker.channel.socket : -1,
                                 POLLIN, 0 } };

    poll(polled, COUNT(polled), LOOK_MILLISECONDS);
    const size_t unread = r->host.unread.length;
    if (interrupted() || (polled[0].revents && !channel_read(&r->host)))
        return false;
    r->bytes += r->host.unread.length - unread;
    for (json_t *order; (order = channel_take(&r->host));)
        obey(r, order);
    if (r->worker.id && !r->has_told_end)
        hear_worker(r);
    /* A long order may be on its way. */
    if (r->is_awaited || (polled[0].revents && r->host.unread.length))
        beat(r);
    return true;
}

int relay_main(void)
{
    struct relay r = { .host.socket = STDIN_FILENO };
    char *greeting = link_greeting();
    pthread_t beater;

    interrupt_catch();
    make_streams_raw();
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    fputs(greeting, stdout);
    fflush(stdout);
    free(greeting);
    on_fatal(report_fatal);
    if (pthread_create(&beater, NULL, beat_while_obeying, &r) != 0)
        fatal("cannot start a thread");
    while (serve_once(&r))
        continue;
    if (r.worker.id)
        process_stop(&r.worker, 0, NULL);
    remove_temporary_directories();
    /* The other thread may be stuck in a write, with the lock of the stream. */
    _Exit(EXIT_SUCCESS);
}
