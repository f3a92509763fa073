/* The messages between the supervisor and a worker process. Each has a "type".
 *
 *   to the worker           from the worker
 *   list                    ready, with the devices
 *   open                    phase..., ready
 *   run                     phase..., then a case as results.jsonl has it, with any "reply"
 *   close                   closed
 *
 * While it opens or runs, a worker may send `compile`, which gets `module`. Its last words may be
 * `fatal`, `no-memory`, or a `frame` for each frame of its stack. */
#ifndef EXEC_PROTOCOL_H
#define EXEC_PROTOCOL_H

#include "suite/base/stack.h"
#include "suite/exec/worker.h"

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

/* The whole life of a worker process. */
int worker_main(void);

#endif
