/* The messages between the supervisor and a worker process: JSON objects with a "type".
 *
 *   to the worker           from the worker
 *   list                    ready, with the devices
 *   open                    phase..., ready
 *   run                     phase..., then a case as results.jsonl has it, with any "reply"
 *   close                   closed
 *
 * While it opens or runs, a worker may ask `compile`, and with a proxy (proxy.h) `describe` and
 * `check`. The answer has the type of the question. A worker that dies may first send `fatal`,
 * `no-memory`, or a `frame` for each frame of its stack. */
#ifndef WORKER_PROTOCOL_H
#define WORKER_PROTOCOL_H

#include "suite/base/stack.h"
#include "suite/worker/worker.h"

json_t *message_new(const char *type);
/* The message may be NULL. */
bool message_is(const json_t *message, const char *type);
json_t *fatal_report(const char *problem);
/* An array with each string as json_of_text gives it. */
json_t *list_to_json(const struct string_list *list);

/* ---- The supervisor's side ---- */

/* A remote worker is not told of the user's files, which it could not read. */
json_t *open_message(const struct worker_setup *setup);
json_t *answer_compile(const json_t *question, const struct device *device,
                       const struct settings *settings);
/* From an array of `frame` messages, up to clcheck's call into the driver. NULL if there are none.
 * To be freed. */
char *backtrace_of(const json_t *messages);

/* ---- The worker's side ---- */

/* An `open` message. The setup points to the other two members. */
struct open_request {
    struct worker_setup setup;
    struct device device;
    struct case_options cases;
};

void open_request_read(const json_t *message, struct open_request *request);
void open_request_free(struct open_request *request);

/* Takes the reference. */
void send_to_supervisor(json_t *message);
/* NULL once the supervisor is gone. */
json_t *receive_from_supervisor(void);
/* Takes the question, and ends the process unless its answer comes. */
json_t *ask_supervisor(json_t *question);
/* As compile_offline, in the supervisor. */
struct text ask_for_module(const struct compilation *unit, struct result *result);
/* These two do not allocate, so that a dying worker can call them. */
_Noreturn void report_no_memory(void);
void report_frame(const struct frame *frame, size_t depth);

/* ---- drivers.c ---- */
/* The request has the "icds" of --icd, or none for the installed drivers, a "wrapper" and a
 * "timeout". The answer's "drivers" each have a "library" and the "origin" that named it, unless
 * they are left to the loader; the worker's `ready` message or a "problem"; and its "output". */
json_t *answer_drivers(const json_t *request);

#endif
