#include "suite/remote/link.h"

#include "suite/base/embedded.h"
#include "suite/base/files.h"
#include "suite/base/group.h"
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/worker/protocol.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#define GREETING "clcheck relay: "
#define LONGEST_BANNER MEBIBYTE
#define BANNER_SHOWN 200
/* A link may be silent for --timeout, or for this long if that is more. */
#define LEAST_SILENT_SECONDS 10
/* A machine has so many times as long to come back. */
#define SILENCES_TO_RESTART 3
#define RECONNECT_MILLISECONDS 2000
#define CLOSING_SECONDS 2

struct link {
    pid_t id;
    struct channel channel;
    double patience;
    struct countdown silence; /* since the last byte came */
    uint64_t sent;            /* messages */
    struct beat beat;         /* the latest */
    double delivered;         /* when the relay was last seen to get what is sent */
    bool dropped;
};

/* The lock is held while a link is made, since sshd refuses many logins at once. */
static struct {
    pthread_mutex_t lock;
    pid_t owner;
    struct link **idle;
    size_t idle_count;
    unsigned processors; /* 0 until a link has been made */
    bool given_up;
} pool = { .lock = PTHREAD_MUTEX_INITIALIZER };

/* ---- The greeting ---- */

/* The two ends describe the same cases only if they are built from the same source, and cases
 * travel in the byte order of their machine. To be freed. */
static char *own_release(void)
{
    const uint16_t one = 1;

    return format_string(PACKAGE_VERSION " (source %s, %s-endian)", source_checksum,
                         *(const uint8_t *)&one ? "little" : "big");
}

char *link_greeting(void)
{
    char *release = own_release(),
         *greeting = format_string("\n" GREETING "%u %s\n", usable_processors(), release);

    free(release);
    return greeting;
}

static const char *find_greeting(const struct text *read)
{
    const char *start = memmem(text_string(read), read->length, GREETING, strlen(GREETING));
    return start && strchr(start, '\n') ? start : NULL;
}

/* To be freed. */
static char *shown_banner(const char *bytes, size_t length)
{
    char *clean = clean_text(bytes, MIN(length, BANNER_SHOWN)), *shown = clean_line(trim(clean));

    free(clean);
    return shown;
}

static void check_greeting(const char *command, char *line)
{
    const char *processors = next_word(&line);
    char *theirs = clean_line(trim(line)), *ours = own_release();
    uint64_t count = 0;

    if (strcmp(theirs, ours) != 0 || !parse_u64(processors, &count))
        fatal("--remote '%s' runs clcheck %s, but this is %s. Both ends need the same version, "
              "built from the same source",
              command, theirs, ours);
    pool.processors = (unsigned)MAX(MIN(count, UINT16_MAX), 1);
    free(theirs);
    free(ours);
}

/* Takes all up to the end of the greeting out of what was read. */
static void take_greeting(const char *command, struct text *read)
{
    const size_t banner = (size_t)(find_greeting(read) - read->data),
                 length = banner + strcspn(read->data + banner, "\n") + 1;

    if (!pool.processors && strspn(read->data, " \r\n") < banner) {
        char *shown = shown_banner(read->data, banner);
        complain("--remote: ignoring a login banner or other text that came before clcheck's "
                 "greeting: %s",
                 shown);
        free(shown);
    }
    read->data[length - 1] = '\0';
    check_greeting(command, read->data + banner + strlen(GREETING));
    read->length -= length;
    memmove(read->data, read->data + length, read->length + 1);
}

/* ---- Making and closing ---- */

static struct ending close_link(struct link *link, double grace)
{
    channel_close(&link->channel);
    group_await(link->id, grace, false);
    const struct ending ending = ending_of(group_kill(link->id));
    free(link);
    return ending;
}

/* Waits a moment, and notes whether the link has dropped. */
static void listen_once(struct link *link)
{
    struct pollfd polled[] = { { link->channel.socket, POLLIN, 0 },
                               { interrupt_descriptor(), POLLIN, 0 } };

    poll(polled, COUNT(polled), LOOK_MILLISECONDS);
    if (polled[0].revents) {
        link->dropped |= !channel_read(&link->channel);
        link->silence = countdown_start(link->patience);
    } else {
        link->dropped |= countdown_is_over(&link->silence);
    }
}

static _Noreturn void refuse_command(const char *command, struct link *link, bool is_silent)
{
    const struct text *read = &link->channel.unread;
    char *shown = shown_banner(text_string(read), read->length);
    const double patience = link->patience;
    const struct spelling ending = spell_ending(close_link(link, is_silent ? 0 : CLOSING_SECONDS));

    interrupt_finish();
    if (is_silent)
        fatal("--remote '%s' gave no greeting of clcheck in %g s%s%s. The command must not ask for "
              "a password, and must pass output on as it comes; --timeout gives it more time",
              command, patience, *shown ? ", but printed: " : "", shown);
    fatal("--remote '%s' %s before clcheck answered%s%s. With the word 'relay' added, the command "
          "must run this version of clcheck",
          command, ending.text, *shown ? ", and printed: " : "", shown);
}

/* NULL if the remote machine does not answer. */
static struct link *connect_once(const char *command, double patience)
{
    struct link *link = allocate(1, sizeof *link);
    char *line = format_string("%s relay", command);
    struct countdown limit = countdown_start(patience);
    const struct text *read = &link->channel.unread;
    bool is_silent = false;
    int ends[2];

    socket_pair(ends);
    link->id = group_start(line, (int[]){ ends[1], ends[1], STDERR_FILENO }, 3);
    link->channel.socket = ends[0];
    link->silence = countdown_start(0);
    close(ends[1]);
    free(line);
    while (!find_greeting(read) && !link->dropped && !is_silent && !interrupted()) {
        listen_once(link);
        is_silent = countdown_is_over(&limit) || read->length > LONGEST_BANNER;
    }
    link->patience = patience;
    if (find_greeting(read)) {
        take_greeting(command, &link->channel.unread);
        return link;
    }
    if (!pool.processors)
        refuse_command(command, link, is_silent);
    close_link(link, 0);
    return NULL;
}

static struct link *connect_with_retries(const char *command, double patience)
{
    const double began = now();
    struct link *link = NULL;

    for (bool is_first = true; !pool.given_up && !interrupted(); is_first = false) {
        if ((link = connect_once(command, patience)))
            break;
        if (is_first)
            complain("the machine of --remote does not answer; waiting for it to come back");
        pool.given_up = patience > 0 && now() - began > SILENCES_TO_RESTART * patience;
        poll(&(struct pollfd){ interrupt_descriptor(), POLLIN, 0 }, 1, RECONNECT_MILLISECONDS);
    }
    return link;
}

/* A copy of the process must leave its parent's links alone. */
static void lock_pool(void)
{
    pthread_mutex_lock(&pool.lock);
    pool.idle_count = pool.owner == getpid() ? pool.idle_count : 0;
    pool.owner = getpid();
}

struct link *link_take(const char *command, const struct settings *settings)
{
    lock_pool();
    struct link *link =
        pool.idle_count ? pool.idle[--pool.idle_count]
                        : connect_with_retries(
                              command, limit_of_at_least(settings->timeout, LEAST_SILENT_SECONDS));
    pthread_mutex_unlock(&pool.lock);
    return link;
}

void links_close(void)
{
    lock_pool();
    while (pool.idle_count)
        close_link(pool.idle[--pool.idle_count], CLOSING_SECONDS);
    pthread_mutex_unlock(&pool.lock);
}

void link_give_back(struct link *link)
{
    if (link && link->dropped) {
        close_link(link, CLOSING_SECONDS);
        /* The idle ones have most likely dropped with it. */
        links_close();
    } else if (link) {
        lock_pool();
        APPEND(pool.idle, pool.idle_count, link);
        pthread_mutex_unlock(&pool.lock);
    }
}

unsigned remote_processors(void)
{
    return pool.processors;
}

/* ---- Messages ---- */

void link_send(struct link *link, json_t *message)
{
    if (!link || link->dropped) {
        json_decref(message);
        return;
    }
    link->dropped = !channel_send_within(&link->channel, message, link->patience);
    link->sent++;
    link->beat.quiet = 0;
    link->delivered = now();
    link->silence = countdown_start(link->patience);
}

static void take_beat(struct link *link, const json_t *message)
{
    const struct beat beat = beat_from(message);

    if (beat.orders == link->sent || beat.bytes != link->beat.bytes)
        link->delivered = now();
    link->dropped |= link->patience > 0 && now() - link->delivered > link->patience;
    link->beat = beat;
}

/* The next message that is no beat. After foreign text, a message may have been lost. */
static json_t *take_message(struct link *link)
{
    for (json_t *message; (message = channel_take(&link->channel)); json_decref(message)) {
        if (type_of(message) == MESSAGE_FATAL)
            fatal("on the machine of --remote: %s", json_get_string(message, "problem"));
        if (type_of(message) == MESSAGE_UNKNOWN) {
            complain("the link of --remote carried text that is not clcheck's. Only the remote "
                     "program's standard output may go there, and not its standard error");
            channel_forget(&link->channel);
            link->dropped = true;
        } else if (type_of(message) == MESSAGE_BEAT) {
            take_beat(link, message);
        } else {
            link->beat.quiet = 0;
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
        if (link->beat.orders == link->sent && link->beat.quiet > limit->left)
            return EVENT_TIMEOUT;
    }
    return EVENT_MESSAGE;
}

json_t *link_ask(struct link *link, json_t *order)
{
    const enum message_type type = type_of(order);
    const struct countdown endless = countdown_start(0);
    json_t *answer;

    link_send(link, order);
    while (link_wait(link, &endless, &answer) == EVENT_MESSAGE && type_of(answer) != type)
        json_decref(answer);
    /* After a signal, the answer would be taken for that of the next order. */
    if (link && !answer)
        link->dropped = true;
    return answer;
}

json_t *ask_relay(const char *command, const struct settings *settings, json_t *order)
{
    json_t *answer = NULL;

    for (int i = 0; i < MOST_ASKINGS && !answer; i++) {
        struct link *link = link_take(command, settings);

        answer = link_ask(link, json_incref(order));
        link_give_back(link);
    }
    json_decref(order);
    return answer;
}

/* ---- Turns ---- */

static pthread_rwlock_t turn = PTHREAD_RWLOCK_INITIALIZER;

/* Whoever waits to be alone keeps the gate shut, or the others would never all be out. */
void links_enter(bool alone)
{
    static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;

    pthread_mutex_lock(&gate);
    if (alone)
        pthread_rwlock_wrlock(&turn);
    else
        pthread_rwlock_rdlock(&turn);
    pthread_mutex_unlock(&gate);
}

void links_leave(void)
{
    pthread_rwlock_unlock(&turn);
}
