#include "suite/worker/protocol.h"

#include "suite/base/record.h"
#include "suite/base/self.h"
#include "suite/worker/process.h"

#include <sys/socket.h>

#define LONGEST_FRAME_STRING 2000

json_t *message_new(const char *type)
{
    return json_pack("{ss}", "type", type);
}

bool message_is(const json_t *message, const char *type)
{
    return same_string(json_get_string(message, "type"), type);
}

json_t *fatal_report(const char *problem)
{
    char *clean AUTO_FREE = clean_text(problem, strlen(problem));
    return json_pack("{ss ss}", "type", "fatal", "problem", clean);
}

json_t *list_to_json(const struct string_list *list)
{
    json_t *array = json_array();

    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_of_text(list->strings[i]));
    return array;
}

/* A worker keeps no unread bytes between these calls, since the supervisor sends one message and
 * then waits for the answer. */
void send_to_supervisor(json_t *message)
{
    leave_if_forked();
    channel_send_within(&(struct channel){ .socket = WORKER_SOCKET }, message, 0);
}

json_t *receive_from_supervisor(void)
{
    struct channel channel = { .socket = WORKER_SOCKET };
    json_t *message = NULL;

    while (!message && channel_read(&channel))
        message = channel_take(&channel);
    text_free(&channel.unread);
    return message;
}

json_t *ask_supervisor(json_t *question)
{
    send_to_supervisor(json_incref(question));

    json_t *answer = receive_from_supervisor();
    if (!message_is(answer, json_get_string(question, "type")))
        fatal("the supervisor sent no '%s'", json_get_string(question, "type"));
    json_decref(question);
    return answer;
}

/* ---- open ---- */

#define OPEN(member, kind) FIELD(struct open_request, member, kind)
static const struct field open_fields[] = {
    OPEN(setup.dump_directory, BYTES), OPEN(setup.scratch, BYTES),
    OPEN(setup.number, NUMBER),        OPEN(setup.first_route, NUMBER),
    OPEN(cases.build_options, BYTES),  OPEN(cases.text_file, BYTES),
    OPEN(cases.words, BYTES),          OPEN(cases.compiler, BYTES),
    OPEN(cases.against, BYTES),        OPEN(cases.against_options, BYTES),
    OPEN(cases.libraries, BYTES),      { 0 }
};

json_t *open_message(const struct worker_setup *setup)
{
    struct open_request request = { .setup = *setup, .cases = *setup->cases };

    if (setup->device->remote) {
        request.cases.files.count = request.cases.trees.count = 0;
        request.cases.libraries = request.cases.text_file = NULL;
    }
    json_t *message =
        json_pack("{ss so so so}", "type", "open", "device", device_to_json(setup->device), "files",
                  list_to_json(&request.cases.files), "trees", list_to_json(&request.cases.trees));
    return record_write(message, open_fields, &request);
}

static struct string_list list_from_json(const json_t *texts)
{
    struct string_list list = { 0 };

    FOR_EACH_ELEMENT(i, text, texts)
        APPEND(list.strings, list.count, text_of_json(text));
    return list;
}

void open_request_read(const json_t *message, struct open_request *request)
{
    struct case_options *cases = &request->cases;

    *request =
        (struct open_request){ .setup = { &request->device, cases, .output = WORKER_OUTPUT },
                               .device = device_from_json(json_object_get(message, "device")) };
    record_read(message, open_fields, request);
    cases->files = list_from_json(json_object_get(message, "files"));
    cases->trees = list_from_json(json_object_get(message, "trees"));
}

static void free_list(struct string_list *list)
{
    while (list->count)
        free((void *)list->strings[--list->count]);
    free(list->strings);
}

void open_request_free(struct open_request *request)
{
    free_list(&request->cases.files);
    free_list(&request->cases.trees);
    device_free(&request->device);
    record_free(open_fields, request);
}

/* ---- compile ---- */

static const struct field compile_fields[] = { FIELD(struct compilation, source, BYTES),
                                               FIELD(struct compilation, options, BYTES),
                                               FIELD(struct compilation, route, NUMBER),
                                               { 0 } };

json_t *answer_compile(const json_t *question, const struct device *device,
                       const struct settings *settings)
{
    struct compilation unit = { .needs = ids_from_json(json_object_get(question, "needs")) };
    struct result result AUTO(result_free) = { 0 };

    record_read(question, compile_fields, &unit);
    struct text module AUTO(text_free) = compile_offline(&unit, device, settings, &result);
    json_t *answer =
        json_pack("{ss so so}", "type", "compile", "module",
                  json_of_bytes(module.data, module.length), "result", result_to_json(&result));
    record_free(compile_fields, &unit);
    return answer;
}

struct text ask_for_module(const struct compilation *unit, struct result *result)
{
    json_t *question = json_pack("{ss so}", "type", "compile", "needs", ids_to_json(unit->needs));
    json_t *answer AUTO_DECREF = ask_supervisor(record_write(question, compile_fields, unit));
    const struct text module = bytes_of_json(json_object_get(answer, "module"));
    struct result theirs AUTO(result_free) = { 0 };

    if (!result_from_json(json_object_get(answer, "result"), &theirs) &&
        theirs.cause != CAUSE_NONE) {
        result_set(result, theirs.cause, "%s", theirs.message);
        result->output = copy_string(theirs.output);
    }
    return module;
}

/* ---- From a worker that dies ---- */

/* The first newline ends whatever another thread was in the middle of. */
static void send_line(const char *line)
{
    leave_if_forked();
    send(WORKER_SOCKET, "\n", 1, MSG_NOSIGNAL);
    send(WORKER_SOCKET, line, strlen(line), MSG_NOSIGNAL);
}

void report_no_memory(void)
{
    send_line("{\"type\":\"no-memory\"}\n");
    _Exit(EXIT_FAILURE);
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

void report_frame(const struct frame *frame, size_t depth)
{
    static char module[2 * LONGEST_FRAME_STRING + 3], symbol[sizeof module],
        line[3 * sizeof module];

    snprintf(line, sizeof line,
             "{\"type\":\"frame\",\"depth\":%zu,\"module\":%s,\"symbol\":%s,\"offset\":%" PRIu64
             ",\"bytes\":%" PRIu64 "}\n",
             depth, in_hex(frame->module, module), in_hex(frame->symbol, symbol), frame->offset,
             frame->module_bytes);
    send_line(line);
}

char *backtrace_of(const json_t *messages)
{
    struct frame frames[MOST_FRAMES];
    size_t count = 0;

    for (bool is_last = false; !is_last && count < MOST_FRAMES; count++) {
        const json_t *message = json_array_get(messages, count);

        /* A frame at another depth is of another thread. */
        if (!message || json_get_count(message, "depth") != count)
            break;
        frames[count] =
            (struct frame){ bytes_of_json(json_object_get(message, "module")).data,
                            bytes_of_json(json_object_get(message, "symbol")).data,
                            json_get_count(message, "offset"), json_get_count(message, "bytes") };
        is_last = count && same_string(frames[count].module, OWN_MODULE) &&
                  !same_string(frames[count - 1].module, OWN_MODULE);
    }
    char *backtrace = count ? stack_describe(frames, count) : NULL;
    while (count--) {
        free((void *)frames[count].module);
        free((void *)frames[count].symbol);
    }
    return backtrace;
}
