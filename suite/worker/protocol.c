#include "suite/worker/protocol.h"

#include "suite/base/self.h"
#include "suite/case/case_json.h"
#include "suite/worker/process.h"

#include <sys/socket.h>

#define LONGEST_FRAME_STRING 2000

static const char *const type_names[MESSAGE_UNKNOWN] = {
    "list",  "open",    "run",     "close", "module",    "ready", "phase",
    "case",  "closed",  "compile", "fatal", "no-memory", "frame", "describe",
    "check", "drivers", "start",   "ended", "stop",      "prove", "beat"
};

enum message_type type_of(const json_t *message)
{
    int type = find_name(type_names, COUNT(type_names), json_get_string(message, "type"));
    return type < 0 ? MESSAGE_UNKNOWN : (enum message_type)type;
}

json_t *typed(enum message_type type, json_t *object)
{
    json_set_string(object, "type", type_names[type]);
    return object;
}

json_t *list_message(const char *library)
{
    return typed(MESSAGE_LIST, json_pack("{so}", "library", json_of_text(library)));
}

json_t *open_message(const struct worker_setup *setup)
{
    json_t *message =
        json_pack("{so so so so}", "device", device_to_json(setup->device), "cases",
                  case_options_to_json(setup->cases), "dump", json_of_text(setup->dump_directory),
                  "scratch", json_of_text(setup->scratch));

    json_set_count(message, "number", setup->number);
    json_set_route(message, setup->first_route);
    return typed(MESSAGE_OPEN, message);
}

struct worker_setup setup_from(const json_t *message)
{
    static struct device device;
    static struct worker_setup setup;

    device = device_from_json(json_object_get(message, "device"));
    setup =
        (struct worker_setup){ .device = &device,
                               .cases = case_options_from_json(json_object_get(message, "cases")),
                               .dump_directory = text_of_json(json_object_get(message, "dump")),
                               .scratch = text_of_json(json_object_get(message, "scratch")),
                               .number = (unsigned)json_get_count(message, "number"),
                               .first_route = (enum route)MAX(json_get_route(message), 0),
                               .output = WORKER_OUTPUT };
    return setup;
}

json_t *run_message(const struct job *job, const struct test_case *given)
{
    json_t *message = job_to_json(job);

    if (given)
        json_object_set_new(message, "case", case_to_json(given));
    return typed(MESSAGE_RUN, message);
}

json_t *ask_supervisor(struct channel *channel, json_t *question, enum message_type type)
{
    channel_send(channel, question);
    json_t *answer = channel_receive(channel);
    if (type_of(answer) != type)
        fatal("the supervisor sent no '%s'", type_names[type]);
    return answer;
}

json_t *fatal_report(const char *problem)
{
    char *clean = clean_text(problem, strlen(problem));
    json_t *message = typed(MESSAGE_FATAL, json_pack("{ss}", "problem", clean));

    free(clean);
    return message;
}

json_t *beat_message(struct beat beat)
{
    return typed(MESSAGE_BEAT, json_pack("{sI sI sf}", "bytes", (json_int_t)beat.bytes, "orders",
                                         (json_int_t)beat.orders, "quiet", beat.quiet));
}

struct beat beat_from(const json_t *message)
{
    return (struct beat){ json_get_count(message, "bytes"), json_get_count(message, "orders"),
                          json_number_value(json_object_get(message, "quiet")) };
}

json_t *compile_message(const struct compilation *unit)
{
    json_t *message = json_pack("{so so so}", "needs", ids_to_json(unit->needs), "source",
                                json_of_text(unit->source), "options", json_of_text(unit->options));

    json_set_route(message, unit->route);
    return typed(MESSAGE_COMPILE, message);
}

json_t *answer_compile(const json_t *message, const struct device *device,
                       const struct settings *settings)
{
    char *source = text_of_json(json_object_get(message, "source")),
         *options = text_of_json(json_object_get(message, "options"));
    const struct compilation unit = { source, options, (enum route)MAX(json_get_route(message), 0),
                                      ids_from_json(json_object_get(message, "needs")) };
    struct result result = { 0 };
    struct module module = compile_offline(&unit, device, settings, &result);
    json_t *answer =
        json_pack("{so sb so}", "module", json_of_bytes(module.bytes.data, module.bytes.length),
                  "narrows_atomics", module.narrows_atomics, "result", result_to_json(&result));

    result_free(&result);
    text_free(&module.bytes);
    free(options);
    free(source);
    return typed(MESSAGE_MODULE, answer);
}

struct module module_from(const json_t *message, struct result *result)
{
    struct result theirs;

    if (!result_from_json(json_object_get(message, "result"), &theirs) &&
        theirs.cause != CAUSE_NONE) {
        result_set(result, theirs.cause, "%s", theirs.message);
        result->output = copy_string(theirs.output);
    }
    result_free(&theirs);
    return (struct module){ bytes_of_json(json_object_get(message, "module")),
                            json_get_flag(message, "narrows_atomics") };
}

/* The first newline ends whatever another thread was in the middle of. */
static void send_last_words(const char *line)
{
    leave_if_forked();
    send(WORKER_SOCKET, "\n", 1, MSG_NOSIGNAL);
    send(WORKER_SOCKET, line, strlen(line), MSG_NOSIGNAL);
}

void send_no_memory(void)
{
    send_last_words("{\"type\":\"no-memory\"}\n");
}

/* As json_of_bytes. */
static const char *in_hex(const char *string, char hex[2 * LONGEST_FRAME_STRING + 3])
{
    size_t length = 1;

    if (!string)
        return "null";
    hex[0] = '"';
    for (size_t i = 0; i < LONGEST_FRAME_STRING && string[i]; i++)
        length += (size_t)snprintf(hex + length, 3, "%02x", (unsigned char)string[i]);
    memcpy(hex + length, "\"", 2);
    return hex;
}

void send_frame(const struct frame *frame, size_t depth)
{
    static char module[2 * LONGEST_FRAME_STRING + 3], symbol[sizeof module],
        line[3 * sizeof module];

    snprintf(line, sizeof line,
             "{\"type\":\"frame\",\"depth\":%zu,\"module\":%s,\"symbol\":%s,\"offset\":%" PRIu64
             ",\"bytes\":%" PRIu64 "}\n",
             depth, in_hex(frame->module, module), in_hex(frame->symbol, symbol), frame->offset,
             frame->module_bytes);
    send_last_words(line);
}

struct frame frame_from(const json_t *message)
{
    return (struct frame){ bytes_of_json(json_object_get(message, "module")).data,
                           bytes_of_json(json_object_get(message, "symbol")).data,
                           json_get_count(message, "offset"), json_get_count(message, "bytes") };
}
