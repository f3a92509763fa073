/* The messages between the supervisor and a worker process. Each has a "type".
 *
 *   to the worker           from the worker
 *   list                    ready, with the devices
 *   open                    phase..., ready
 *   run                     phase..., then a case as results.jsonl has it, with any "reply"
 *   close                   closed
 *
 * While it opens or runs, a worker may send `compile`, which gets `module`. Its last words may be
 * `fatal`, `no-memory`, or a `frame` for each frame of its stack. With a proxy (proxy.h) it also
 * sends `describe` and `check`, whose answers have the same type.
 *
 * A relay passes all those on, and has messages of its own:
 *
 *   to the relay            from the relay
 *   drivers                 drivers, with the libraries of its machine
 *   start                   ended, once the worker has
 *   stop                    stop, with how the worker ended, its output and its dumps
 *   prove                   prove, with what became of a reproducer
 *                           beat, several times a second while the host waits */
#ifndef WORKER_PROTOCOL_H
#define WORKER_PROTOCOL_H

#include "suite/base/stack.h"
#include "suite/worker/channel.h"
#include "suite/worker/worker.h"

enum message_type {
    MESSAGE_LIST,
    MESSAGE_OPEN,
    MESSAGE_RUN,
    MESSAGE_CLOSE,
    MESSAGE_MODULE,
    MESSAGE_READY,
    MESSAGE_PHASE,
    MESSAGE_CASE,
    MESSAGE_CLOSED,
    MESSAGE_COMPILE,
    MESSAGE_FATAL,
    MESSAGE_NO_MEMORY,
    MESSAGE_FRAME,
    MESSAGE_DESCRIBE,
    MESSAGE_CHECK,
    MESSAGE_DRIVERS,
    MESSAGE_START,
    MESSAGE_ENDED,
    MESSAGE_STOP,
    MESSAGE_PROVE,
    MESSAGE_BEAT,
    MESSAGE_UNKNOWN
};

enum message_type type_of(const json_t *message);
/* Gives the object that type, and returns it. */
json_t *typed(enum message_type type, json_t *object);

json_t *list_message(const char *library);
json_t *open_message(const struct worker_setup *setup);
/* What it points to lasts as long as the process. */
struct worker_setup setup_from(const json_t *message);
/* `given` may be NULL. */
json_t *run_message(const struct job *job, const struct test_case *given);

/* For a worker: takes the question, and ends the process unless an answer of that type comes. */
json_t *ask_supervisor(struct channel *channel, json_t *question, enum message_type type);
json_t *fatal_report(const char *problem);

/* A relay's sign of life. It tells a slow or dead link from a silent driver. */
struct beat {
    uint64_t bytes, orders; /* that it has read; an order is any whole message */
    double quiet;           /* seconds for which its worker has owed a word */
};

json_t *beat_message(struct beat beat);
struct beat beat_from(const json_t *message);

json_t *compile_message(const struct compilation *unit);
/* Compiles what the message asks for, and returns the answer. */
json_t *answer_compile(const json_t *message, const struct device *device,
                       const struct settings *settings);
/* As compile_offline. */
struct module module_from(const json_t *message, struct result *result);

/* These send to the supervisor without allocating, so that a dying worker can call them. */
void send_no_memory(void);
void send_frame(const struct frame *frame, size_t depth);
/* Its strings are to be freed. */
struct frame frame_from(const json_t *message);

/* The whole life of a worker process, and of a relay. */
int worker_main(void);
int relay_main(void);

#endif
