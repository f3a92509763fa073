#include "suite/remote/link.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/remote/relay.h"
#include "suite/worker/protocol.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#define LONGEST_BANNER MEBIBYTE
#define BANNER_SHOWN 200
/* A link may be silent for --timeout, or for this long if that is more. */
#define LEAST_SILENT_SECONDS 10
/* A machine has so many times as long to come back. */
#define SILENCES_TO_RESTART 3
#define RECONNECT_MILLISECONDS 2000
#define CLOSING_SECONDS 2
/* Of a request that is about no case, if links drop meanwhile. */
#define MOST_SENDINGS 4

struct link {
    struct link_pool *pool;
    pid_t id;
    struct channel channel;
    double timeout;
    struct countdown silence; /* since the last byte came */
    uint64_t sent;            /* requests */
    uint64_t bytes_read;      /* by the relay, as of its latest heartbeat */
    double worker_silence;    /* in seconds, as of a heartbeat after the latest message */
    double delivered;         /* when the relay was last seen to get what is sent */
    bool dropped;
};

struct link_pool {
    pthread_mutex_t gate;
    pthread_rwlock_t running; /* held by each case; for writing by one that runs alone */
    /* It guards the rest. It is held while a link is made, since sshd refuses many logins at once.
     */
    pthread_mutex_t lock;
    struct link **idle;
    size_t idle_count;
    unsigned processors; /* 0 until a link has been made */
    bool given_up;
};

/* ---- The greeting ---- */

static const char *find_greeting(const struct text *read)
{
    const char *start = memmem(read->data, read->length, GREETING, strlen(GREETING));
    return start && strchr(start, '\n') ? start : NULL;
}

/* To be freed. */
static char *shown_banner(const char *bytes, size_t length)
{
    char *clean AUTO_FREE = clean_text(bytes, MIN(length, BANNER_SHOWN));
    return clean_line(trim(clean));
}

/* Checks it, and takes all up to its end out of what was read. */
static void take_greeting(struct link_pool *pool, const char *command, struct text *read)
{
    const size_t banner = (size_t)(find_greeting(read) - read->data),
                 length = banner + strcspn(read->data + banner, "\n") + 1;
    char *line = read->data + banner + strlen(GREETING);
    uint64_t count = 0;

    if (!pool->processors && strspn(read->data, " \r\n") < banner) {
        char *shown AUTO_FREE = shown_banner(read->data, banner);
        complain("--remote: ignoring a login banner or other text that came before clcheck's "
                 "greeting: %s",
                 shown);
    }
    read->data[length - 1] = '\0';

    const char *processors = next_word(&line);
    char *theirs AUTO_FREE = clean_line(trim(line)), *ours AUTO_FREE = own_release();
    if (strcmp(theirs, ours) != 0 || !parse_u64(processors, &count))
        fatal("--remote '%s' runs clcheck %s, but this is %s. Both ends need the same version, "
              "built from the same source",
              command, theirs, ours);
    pool->processors = (unsigned)MAX(MIN(count, UINT16_MAX), 1);
    read->length -= length;
    memmove(read->data, read->data + length, read->length + 1);
}

/* ---- Making and closing ---- */

static struct group_ending close_link(struct link *link, double grace)
{
    channel_close(&link->channel);
    group_await(link->id, grace, false);
    const struct group_ending ending = group_kill(link->id);
    free(link);
    return ending;
}

/* Waits a moment, and notes whether the link has dropped. */
static void listen_once(struct link *link)
{
    if (channel_is_readable(&link->channel, LOOK_MILLISECONDS)) {
        link->dropped |= !channel_read(&link->channel);
        link->silence = countdown_start(link->timeout);
    } else {
        link->dropped |= countdown_is_over(&link->silence);
    }
}

static _Noreturn void refuse_command(const char *command, struct link *link, bool is_silent)
{
    const struct text *read = &link->channel.unread;
    char *shown = shown_banner(read->data, read->length);
    const double timeout = link->timeout;
    const struct spelling ending = spell_ending(close_link(link, is_silent ? 0 : CLOSING_SECONDS));

    interrupt_finish();
    if (is_silent)
        fatal("--remote '%s' gave no greeting of clcheck in %g s%s%s. The command must not ask for "
              "a password, and must pass output on as it comes; --timeout gives it more time",
              command, timeout, *shown ? ", but printed: " : "", shown);
    fatal("--remote '%s' %s before clcheck answered%s%s. With the word 'relay' added, the command "
          "must run this version of clcheck",
          command, ending.text, *shown ? ", and printed: " : "", shown);
}

/* NULL if the remote machine does not answer. */
static struct link *connect_once(struct link_pool *pool, const char *command, double timeout)
{
    struct link *link = allocate(1, sizeof *link);
    char *line AUTO_FREE = format_string("%s relay", command);
    struct countdown limit = countdown_start(timeout);
    const struct text *read = &link->channel.unread;
    bool is_silent = false;
    int ends[2];

    socket_pair(ends);
    *link = (struct link){ .pool = pool,
                           .id = group_start(line, (int[]){ ends[1], ends[1], STDERR_FILENO }, 3),
                           .channel.socket = ends[0],
                           .silence = countdown_start(0) };
    text_add(&link->channel.unread, "");
    close(ends[1]);
    while (!find_greeting(read) && !link->dropped && !is_silent && !interrupted()) {
        listen_once(link);
        is_silent = countdown_is_over(&limit) || read->length > LONGEST_BANNER;
    }
    link->timeout = timeout;
    if (find_greeting(read)) {
        take_greeting(pool, command, &link->channel.unread);
        return link;
    }
    if (!pool->processors)
        refuse_command(command, link, is_silent);
    close_link(link, 0);
    return NULL;
}

static struct link *connect_with_retries(struct link_pool *pool, const char *command,
                                         double timeout)
{
    const double began = now();
    struct link *link = NULL;

    for (bool is_first = true; !pool->given_up && !interrupted(); is_first = false) {
        if ((link = connect_once(pool, command, timeout)))
            break;
        if (is_first)
            complain("the machine of --remote does not answer; waiting for it to come back");
        pool->given_up = timeout > 0 && now() - began > SILENCES_TO_RESTART * timeout;
        poll(&(struct pollfd){ interrupt_descriptor(), POLLIN, 0 }, 1, RECONNECT_MILLISECONDS);
    }
    return link;
}

/* ---- The pool ---- */

struct link_pool *link_pool_open(void)
{
    struct link_pool *pool = allocate(1, sizeof *pool);

    pthread_mutex_init(&pool->gate, NULL);
    pthread_rwlock_init(&pool->running, NULL);
    pthread_mutex_init(&pool->lock, NULL);
    return pool;
}

static void close_idle_links(struct link_pool *pool)
{
    while (pool->idle_count)
        close_link(pool->idle[--pool->idle_count], CLOSING_SECONDS);
}

void link_pool_close(struct link_pool *pool)
{
    close_idle_links(pool);
    free(pool->idle);
    free(pool);
}

/* A case that waits to run alone keeps the gate shut, or new cases could starve it. */
void link_pool_enter(struct link_pool *pool, bool alone)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->gate);
    if (alone)
        pthread_rwlock_wrlock(&pool->running);
    else
        pthread_rwlock_rdlock(&pool->running);
    pthread_mutex_unlock(&pool->gate);
}

void link_pool_leave(struct link_pool *pool)
{
    if (pool)
        pthread_rwlock_unlock(&pool->running);
}

unsigned remote_processors(const struct link_pool *pool)
{
    return pool->processors;
}

struct link *link_take(const char *command, const struct settings *settings)
{
    struct link_pool *pool = settings->links;
    const double timeout = limit_of_at_least(settings->timeout, LEAST_SILENT_SECONDS);

    pthread_mutex_lock(&pool->lock);
    struct link *link = pool->idle_count ? pool->idle[--pool->idle_count]
                                         : connect_with_retries(pool, command, timeout);
    pthread_mutex_unlock(&pool->lock);
    return link;
}

static void give_back(struct link *link)
{
    if (!link)
        return;
    struct link_pool *pool = link->pool;
    const bool dropped = link->dropped;

    if (dropped)
        close_link(link, CLOSING_SECONDS);
    pthread_mutex_lock(&pool->lock);
    /* The idle ones have most likely dropped with it. */
    if (dropped)
        close_idle_links(pool);
    else
        APPEND(pool->idle, pool->idle_count, link);
    pthread_mutex_unlock(&pool->lock);
}

/* ---- Messages ---- */

void link_send(struct link *link, json_t *message)
{
    if (!link || link->dropped) {
        json_decref(message);
        return;
    }
    link->dropped = !channel_send_within(&link->channel, message, link->timeout);
    link->sent++;
    link->worker_silence = 0;
    link->delivered = now();
    link->silence = countdown_start(link->timeout);
}

static void take_heartbeat(struct link *link, const json_t *message)
{
    const bool has_all = json_get_count(message, "requests") == link->sent;

    if (has_all || json_get_count(message, "bytes") != link->bytes_read)
        link->delivered = now();
    link->dropped |= link->timeout > 0 && now() - link->delivered > link->timeout;
    link->bytes_read = json_get_count(message, "bytes");
    link->worker_silence = has_all ? json_number_value(json_object_get(message, "silence")) : 0;
}

/* The next message that is no heartbeat. After foreign text, a message may have been lost. */
static json_t *take_message(struct link *link)
{
    for (json_t *message; (message = channel_take(&link->channel)); json_decref(message)) {
        if (message_is(message, "fatal"))
            fatal("on the machine of --remote: %s", json_get_string(message, "problem"));
        if (!json_get_string(message, "type")) {
            complain("the link of --remote carried text that is not clcheck's. Only the remote "
                     "program's standard output may go there, and not its standard error");
            text_free(&link->channel.unread);
            link->dropped = true;
        } else if (message_is(message, "heartbeat")) {
            take_heartbeat(link, message);
        } else {
            link->worker_silence = 0;
            return message;
        }
    }
    return NULL;
}

enum wait_event link_wait(struct link *link, const struct countdown *limit, json_t **message)
{
    for (*message = NULL; !link || !(*message = take_message(link)); listen_once(link)) {
        if (interrupted())
            return EVENT_INTERRUPTED;
        if (!link || link->dropped)
            return EVENT_ENDED;
        if (link->worker_silence > limit->left)
            return EVENT_TIMEOUT;
    }
    return EVENT_MESSAGE;
}

/* Gives the link back. The answer has the type of the request; it is NULL if the link drops first.
 */
static json_t *ask_and_give_back(struct link *link, json_t *request)
{
    const struct countdown endless = countdown_start(0);
    json_t *answer;

    link_send(link, json_incref(request));
    while (link_wait(link, &endless, &answer) == EVENT_MESSAGE &&
           !message_is(answer, json_get_string(request, "type")))
        json_decref(answer);
    /* After a signal, the answer would be taken for that of the next request. */
    if (link && !answer)
        link->dropped = true;
    give_back(link);
    return answer;
}

json_t *ask_relay(const char *command, const struct settings *settings, json_t *request)
{
    json_t *answer = NULL;

    for (int i = 0; i < MOST_SENDINGS && !answer; i++)
        answer = ask_and_give_back(link_take(command, settings), request);
    return answer;
}

static void store_dump(const char *directory, const json_t *file)
{
    char *name AUTO_FREE = text_of_json(json_object_get(file, "name")),
               *path AUTO_FREE = format_string("%s/%s", directory, name ? name : ""),
               *parent AUTO_FREE = path_beside(path, ".");
    struct text bytes AUTO(text_free) = bytes_of_json(json_object_get(file, "bytes"));

    /* The remote machine has no say in what is written outside the directory. */
    if (name && bytes.data && !strstr(path + strlen(directory), "/../")) {
        make_directory(parent);
        write_file(parent, base_name(path), bytes.data, bytes.length);
    }
}

bool link_stop_worker(struct link *link, double grace, const char *dump_directory,
                      struct group_ending *ending, char **output)
{
    json_t *request AUTO_DECREF = json_pack("{ss sf}", "type", "stop", "grace", grace),
                    *answer AUTO_DECREF = ask_and_give_back(link, request);
    const json_t *dumps = json_object_get(answer, "dumps");
    const char *printed = json_get_string(answer, "output");

    *ending = (struct group_ending){ json_get_flag(answer, "signal"),
                                     (int)json_get_count(answer, "number") };
    if (output)
        *output = printed ? clean_text(printed, strlen(printed)) : NULL;
    for (size_t i = 0; dump_directory && i < json_array_size(dumps); i++)
        store_dump(dump_directory, json_array_get(dumps, i));
    return answer != NULL;
}
