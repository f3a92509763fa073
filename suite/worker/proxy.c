#include "suite/worker/proxy.h"

#include "suite/case/answers.h"
#include "suite/case/case_json.h"
#include "suite/result/judge.h"
#include "suite/result/observations.h"
#include "suite/runtime/runtime.h"
#include "suite/worker/protocol.h"

#include <pthread.h>

/* ---- The supervisor's side ---- */

/* The user's code is written for a worker, where it has one thread. */
static pthread_mutex_t users_code = PTHREAD_MUTEX_INITIALIZER;

bool needs_proxy(const struct device *device, const struct case_options *options)
{
    return device->remote && (options->files.count || options->text_file);
}

struct case_options options_without_files(const struct case_options *options)
{
    struct case_options bare = *options;

    bare.files.count = 0;
    bare.library = bare.text_file = NULL;
    return bare;
}

void add_proxy_row(json_t *order, const struct test *test)
{
    json_t *row = json_object();

    json_set_count(row, "shapes", test->shapes);
    json_set_count(row, "min_items", test->min_items);
    json_set_count(row, "max_items", test->max_items);
    json_object_set_new(order, "row", row);
}

json_t *answer_describe(struct proxy *proxy, const json_t *message)
{
    struct shape shape;

    if (!proxy->job || shape_from_json(message, &shape))
        fatal("a worker asks for a case that it was not given");
    case_free(proxy->c);
    pthread_mutex_lock(&users_code);
    proxy->c = job_case(proxy->job, &shape, &proxy->target);
    pthread_mutex_unlock(&users_code);

    struct test_case sent = *proxy->c;
    const bool has_users_checker = sent.oracle.checker && proxy->target.options->library;
    if (has_users_checker)
        sent.oracle.checker_name = sent.oracle.checker_source = NULL;
    return typed(MESSAGE_DESCRIBE, json_pack("{so sb}", "case", case_to_json(&sent),
                                             "has_users_checker", has_users_checker));
}

json_t *answer_check(struct proxy *proxy, const json_t *message)
{
    struct result seen = { 0 };

    if (!proxy->c)
        fatal("a worker asks about a case that it was not given");
    char *printed = text_of_json(json_object_get(message, "printed"));
    outputs_from_json(proxy->c, json_object_get(message, "buffers"));
    pthread_mutex_lock(&users_code);
    char *difference =
        judge(proxy->c, printed ? printed : "", device_is_guarded(proxy->target.device), &seen);
    pthread_mutex_unlock(&users_code);

    json_t *answer =
        json_pack("{sb sb so so}", "right", !difference, "note", seen.status == STATUS_NOTE,
                  "message", json_of_text(difference ? difference : seen.message), "outcomes",
                  json_of_text(observed(seen.observations, OBSERVED_OUTCOMES)));
    json_set_count(answer, "interleaving", seen.interleaving);
    result_free(&seen);
    free(difference);
    free(printed);
    return typed(MESSAGE_CHECK, answer);
}

/* ---- The worker's side ---- */

/* A checker is given nothing but its evidence. */
static struct channel *supervisor;

static void copy_words(char *to, size_t room, const json_t *words)
{
    char *text = text_of_json(words);

    snprintf(to, room, "%s", text ? text : "");
    free(text);
}

static bool ask_for_verdict(struct evidence *e)
{
    json_t *buffers = json_array();

    for (const struct array *a = e->arrays; a < e->arrays + e->array_count; a++)
        json_array_append_new(buffers, json_of_bytes(a->after, a->count * type_size(a->type)));
    json_t *answer =
        ask_supervisor(supervisor,
                       typed(MESSAGE_CHECK, json_pack("{so so}", "buffers", buffers, "printed",
                                                      json_of_text(e->printed))),
                       MESSAGE_CHECK);
    const bool right = json_get_flag(answer, "right");

    copy_words(e->message, sizeof e->message, json_object_get(answer, "message"));
    copy_words(e->outcomes, sizeof e->outcomes, json_object_get(answer, "outcomes"));
    e->note = json_get_flag(answer, "note");
    e->interleaving = json_get_count(answer, "interleaving");
    json_decref(answer);
    return right;
}

static struct test_case *ask_for_case(const struct job *job, const struct shape *shape)
{
    json_t *question = json_object();

    shape_to_json(shape, question);
    json_t *answer =
        ask_supervisor(supervisor, typed(MESSAGE_DESCRIBE, question), MESSAGE_DESCRIBE);
    struct test_case *c = case_from_json(json_object_get(answer, "case"));
    c->known_to_fail = job->witness;
    if (json_get_flag(answer, "has_users_checker"))
        c->oracle.checker = ask_for_verdict;
    json_decref(answer);
    return c;
}

void use_proxy(const json_t *order, struct channel *channel, struct test *test, struct job *job)
{
    const json_t *row = json_object_get(order, "row");

    if (!row)
        return;
    supervisor = channel;
    test->shapes = (unsigned)json_get_count(row, "shapes");
    test->min_items = (size_t)json_get_count(row, "min_items");
    test->max_items = (size_t)json_get_count(row, "max_items");
    job->described_by = ask_for_case;
}
