/* The supervisor's side of the protocol with a worker process. It keeps the time of each phase, and
 * turns a worker's death into a result. */
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/base/watch.h"
#include "suite/exec/backend.h"
#include "suite/remote/transport.h"
#include "suite/worker/protocol.h"
#include "suite/worker/proxy.h"

/* A short --timeout is meant for cases, not for a driver's start. */
#define LEAST_START_SECONDS 30
#define EXIT_SECONDS 10
/* A link that drops while a worker starts costs no case. */
#define MOST_STARTS 8

struct dialogue {
    const struct device *device;
    const struct settings *settings;
    struct transport transport;
    struct proxy proxy; /* during a case that needs one */
    bool link_dropped;
};

static enum worker_state state_of(const struct dialogue *d)
{
    return d->transport.is_open ? WORKER_READY : d->link_dropped ? WORKER_UNREACHABLE : WORKER_GONE;
}

struct stack {
    struct frame frames[MOST_FRAMES];
    size_t count;
    bool whole; /* the rest is clcheck's own, or another thread's */
};

/* It ends with clcheck's call into the driver. */
static void take_frame(struct stack *s, const json_t *message)
{
    s->whole |= json_get_count(message, "depth") != s->count || s->count == MOST_FRAMES;
    if (s->whole)
        return;
    const struct frame *frame = &s->frames[s->count];
    s->frames[s->count++] = frame_from(message);
    s->whole = s->count > 1 && same_string(frame->module, OWN_MODULE) &&
               !same_string(frame[-1].module, OWN_MODULE);
}

static void stack_free(struct stack *s)
{
    while (s->count--) {
        free((void *)s->frames[s->count].module);
        free((void *)s->frames[s->count].symbol);
    }
}

static double time_limit(const struct settings *settings, enum phase phase, double launch_seconds)
{
    double limit = settings->timeout;

    if (phase == PHASE_BUILD)
        return settings->build_timeout;
    if (phase == PHASE_START)
        return limit > 0
                   ? limit_of_at_least(settings->build_timeout, MAX(limit, LEAST_START_SECONDS))
                   : 0;
    return limit > 0 && launch_seconds > 0 && phase == PHASE_LAUNCH ? MIN(limit, launch_seconds)
                                                                    : limit;
}

static void blame(struct dialogue *d, enum wait_event event, double limit,
                  const struct stack *stack, struct result *result)
{
    bool ours = result->phase == PHASE_DESCRIBE || result->phase == PHASE_COMPARE;
    const char *hint = ours ? ", which runs the test's own code and not the driver's" : "";
    struct ending ending = transport_stop(&d->transport, event == EVENT_ENDED, &result->output);

    d->link_dropped = ending.how == BY_DROPPED_LINK;
    if (d->link_dropped)
        return;
    if (event == EVENT_TIMEOUT) {
        result_set(result, CAUSE_NO_ANSWER, "no answer after %g s in the %s phase%s", limit,
                   phase_names[result->phase], hint);
        return;
    }
    result_set(result, ending.how == BY_SIGNAL ? CAUSE_SIGNAL : CAUSE_EXIT,
               "the process %s in the %s phase%s", spell_ending(ending).text,
               phase_names[result->phase], hint);
    if (stack->count && !interrupted())
        result->backtrace = stack_describe(stack->frames, stack->count);
    if (ended_from_outside(ending)) {
        await_own_signal();
        result_remark(result, "That signal mostly comes from outside, as when memory runs out.");
    }
}

static void follow(const json_t *message, struct result *result)
{
    int phase = find_name(phase_names, PHASE_COUNT, json_get_string(message, "phase"));

    if (phase >= 0)
        result->phase = (enum phase)phase;
    if (json_object_get(message, "global"))
        shape_from_json(message, &result->shape);
}

static json_t *answer_question(struct dialogue *d, const json_t *question)
{
    if (type_of(question) == MESSAGE_COMPILE)
        return answer_compile(question, d->device, d->settings);
    return type_of(question) == MESSAGE_DESCRIBE ? answer_describe(&d->proxy, question)
                                                 : answer_check(&d->proxy, question);
}

/* Follows the worker's journal up to its answer. Returns NULL, with the worker gone and the result
 * saying why, if none comes. */
static json_t *await_answer(struct dialogue *d, enum message_type wanted, double launch_seconds,
                            struct result *result)
{
    double limit = time_limit(d->settings, result->phase, launch_seconds);
    struct countdown countdown = countdown_start(limit);
    struct stack stack = { 0 };
    json_t *message = NULL;

    for (; d->transport.is_open; json_decref(message), message = NULL) {
        enum wait_event event = transport_wait(&d->transport, &countdown, &message);
        enum message_type type = type_of(message);

        if (type == wanted)
            break;
        if (event != EVENT_MESSAGE) {
            blame(d, event, limit, &stack, result);
        } else if (type == MESSAGE_FATAL) {
            fatal("%s", json_get_string(message, "problem"));
        } else if (type == MESSAGE_NO_MEMORY) {
            transport_stop(&d->transport, 0, NULL);
            result_set(result, CAUSE_NO_MEMORY,
                       "clcheck itself ran out of memory in the %s phase, so the case did not run",
                       phase_names[result->phase]);
        } else if (type == MESSAGE_FRAME) {
            take_frame(&stack, message);
        } else if (type == MESSAGE_COMPILE || type == MESSAGE_DESCRIBE || type == MESSAGE_CHECK) {
            transport_send(&d->transport, answer_question(d, message));
            countdown = countdown_start(limit);
        } else if (type == MESSAGE_PHASE) {
            follow(message, result);
            limit = time_limit(d->settings, result->phase, launch_seconds);
            countdown = countdown_start(limit);
        }
    }
    stack_free(&stack);
    return message;
}

static void start(struct dialogue *d, const struct worker_setup *setup, struct result *result)
{
    const struct case_options bare = options_without_files(setup->cases);
    struct worker_setup told = *setup;
    struct settings own = *d->settings;

    told.cases = d->device->remote ? &bare : setup->cases;
    own.cache_directory = setup->cache_directory;
    d->link_dropped = false;
    transport_start(&d->transport, d->device->remote, d->device->library, &own);
    transport_send(&d->transport, open_message(&told));

    json_t *answer = await_answer(d, MESSAGE_READY, 0, result);
    if (json_get_string(answer, "problem")) {
        result_set(result, CAUSE_CALL_FAILED, "%s", json_get_string(answer, "problem"));
        transport_stop(&d->transport, 0, &result->output);
    }
    json_decref(answer);
}

static enum worker_state open_dialogue(void **worker, const struct worker_setup *setup,
                                       const struct settings *settings, struct result *result)
{
    struct dialogue *d = *worker = allocate(1, sizeof *d);
    bool was_replaced = self_was_replaced();
    struct result asked = result_copy(result);

    *d = (struct dialogue){ .device = setup->device, .settings = settings };
    require_files_unchanged();
    start(d, setup, result);
    for (int starts = 1; starts < MOST_STARTS && !interrupted(); starts++) {
        /* Then this worker may be another program, or half of one. */
        const bool is_replaced = !was_replaced && self_was_replaced();

        if (!is_replaced && !d->link_dropped)
            break;
        was_replaced |= is_replaced;
        if (d->transport.is_open)
            transport_stop(&d->transport, 0, NULL);
        result_free(result);
        *result = result_copy(&asked);
        start(d, setup, result);
    }
    require_files_unchanged();
    result_free(&asked);
    return state_of(d);
}

static json_t *order_case(struct dialogue *d, const struct job *job, const struct test_case *given,
                          double launch_seconds, struct result *result)
{
    const struct case_options *options = &d->settings->cases;
    json_t *order = run_message(job, given);
    struct user_input user = { 0 };

    if (!given && needs_proxy(d->device, options)) {
        user = user_input_load(options->text_file, options->words);
        d->proxy = (struct proxy){ job, { d->device, options, &user }, NULL };
        add_proxy_row(order, job->test);
    }
    transport_send(&d->transport, order);
    json_t *answer = await_answer(d, MESSAGE_CASE, launch_seconds, result);
    case_free(d->proxy.c);
    d->proxy = (struct proxy){ 0 };
    user_input_free(&user);
    return answer;
}

static enum worker_state run_case(void *worker, const struct job *job,
                                  const struct test_case *given, double launch_seconds,
                                  struct result *result)
{
    struct dialogue *d = worker;
    double began = now();
    struct result sent = { 0 };
    json_t *answer = order_case(d, job, given, launch_seconds, result);

    if (!answer) {
        result->ms = round((now() - began) * 1e3);
    } else if (result_from_json(answer, &sent) || !same_string(sent.test, result->test) ||
               sent.seed != result->seed) {
        transport_stop(&d->transport, 0, &result->output);
        result_set(result, CAUSE_EXIT, "the process gave an answer that is not of this case");
        result_free(&sent);
    } else {
        result_free(result);
        *result = sent;
        if (job->reply_to)
            *job->reply_to = json_incref(json_object_get(answer, "reply"));
    }
    json_decref(answer);
    return state_of(d);
}

/* What a process does after the driver has released everything is not held against the driver, but
 * a wrapper such as valgrind speaks through the exit status. */
static char *dismiss(struct dialogue *d, bool *problem)
{
    struct countdown countdown =
        countdown_start(limit_of_at_least(d->settings->timeout, EXIT_SECONDS));
    struct stack stack = { 0 };
    struct text complaint = { 0 };
    enum wait_event event = EVENT_MESSAGE;

    transport_send(&d->transport, typed(MESSAGE_CLOSE, json_object()));
    for (bool closed = false; !closed && event == EVENT_MESSAGE;) {
        json_t *message;

        event = transport_wait(&d->transport, &countdown, &message);
        closed = type_of(message) == MESSAGE_CLOSED;
        if (type_of(message) == MESSAGE_FRAME)
            take_frame(&stack, message);
        json_decref(message);
    }
    struct ending ending =
        transport_stop(&d->transport, event == EVENT_TIMEOUT ? 0 : EXIT_SECONDS, NULL);
    if (ending.how == BY_DROPPED_LINK)
        event = EVENT_INTERRUPTED;
    if (event == EVENT_TIMEOUT || event == EVENT_ENDED)
        text_printf(&complaint, "a worker %s while the driver released its context",
                    event == EVENT_TIMEOUT ? "hung" : spell_ending(ending).text);
    else if (event == EVENT_MESSAGE && !interrupted() &&
             (ending.how != BY_EXIT || ending.number != 0))
        text_printf(&complaint, "a worker %s after its last case", spell_ending(ending).text);
    *problem = complaint.length && (event != EVENT_MESSAGE || ending.how == BY_EXIT);
    if (complaint.length && stack.count) {
        char *backtrace = stack_describe(stack.frames, stack.count);
        text_printf(&complaint, "\n%s", backtrace);
        free(backtrace);
    }
    stack_free(&stack);
    return complaint.data;
}

static char *close_dialogue(void *worker, bool *problem)
{
    struct dialogue *d = worker;
    char *complaint = d->transport.is_open && problem ? dismiss(d, problem) : NULL;

    if (d->transport.is_open)
        transport_stop(&d->transport, 0, NULL);
    free(d);
    return complaint;
}

const struct backend process_backend = { open_dialogue, run_case, close_dialogue };
