#include "suite/worker/proxy.h"

#include "suite/base/record.h"
#include "suite/case/answers.h"
#include "suite/result/judge.h"
#include "suite/result/observations.h"
#include "suite/runtime/runtime.h"
#include "suite/worker/protocol.h"

#include <pthread.h>

/* What a worker must know of a test to choose a shape for it. */
static const struct field test_fields[] = { FIELD(struct test, shapes, NUMBER),
                                            FIELD(struct test, min_items, NUMBER),
                                            FIELD(struct test, max_items, NUMBER),
                                            { 0 } };

/* ---- The supervisor's side ---- */

/* The user's code is written for a worker, where it has one thread. */
static pthread_mutex_t users_code = PTHREAD_MUTEX_INITIALIZER;

struct test_case *describe_in_supervisor(const struct job *job, const struct shape *shape,
                                         const struct device *device,
                                         const struct case_options *options)
{
    struct user_input *user = allocate(1, sizeof *user);

    *user = user_input_load(options);
    pthread_mutex_lock(&users_code);
    struct test_case *c = job_case(job, shape, &(struct target){ device, options, user });
    pthread_mutex_unlock(&users_code);
    case_keep(c, (void *)user->text);
    case_keep(c, user);
    return c;
}

void proxy_begin(struct proxy *proxy, const struct job *job, json_t *request)
{
    if (!proxy->device->remote)
        return;
    json_t *offer = record_write(json_object(), test_fields, job->test);

    proxy->job = job;
    json_object_set_new(offer, "needed",
                        json_boolean(test_is_users(job->test) || proxy->options->text_file));
    json_object_set_new(request, "proxy", offer);
}

void proxy_end(struct proxy *proxy)
{
    case_free(proxy->c);
    *proxy = (struct proxy){ .device = proxy->device, .options = proxy->options };
}

json_t *answer_describe(struct proxy *proxy, const json_t *question)
{
    struct shape shape;

    if (!proxy->job || shape_from_json(question, &shape))
        fatal("a worker asks for a case that it was not given");
    case_free(proxy->c);
    proxy->c = describe_in_supervisor(proxy->job, &shape, proxy->device, proxy->options);

    struct test_case sent = *proxy->c;
    const bool has_users_checker =
        sent.oracle.checker && test_is_users(proxy->job->test) && !sent.oracle.litmus;
    if (sent.oracle.measure)
        fatal("a sweep needs MPFR where the device is; give --remote the whole clcheck, and not "
              "clcheck-relay");
    if (has_users_checker)
        sent.oracle.checker_name = sent.oracle.checker_source = NULL;
    return json_pack("{ss so sb}", "type", "describe", "case", case_to_json(&sent, false),
                     "has_users_checker", has_users_checker);
}

json_t *answer_check(struct proxy *proxy, const json_t *question)
{
    struct result seen AUTO(result_free) = { 0 };

    if (!proxy->c)
        fatal("a worker asks about a case that it was not given");
    char *printed AUTO_FREE = text_of_json(json_object_get(question, "printed"));
    outputs_from_json(proxy->c, json_object_get(question, "buffers"));
    pthread_mutex_lock(&users_code);
    char *difference AUTO_FREE =
        judge(proxy->c, printed ? printed : "", device_is_guarded(proxy->device), &seen);
    pthread_mutex_unlock(&users_code);

    json_t *answer = json_pack("{ss sb sb so so}", "type", "check", "right", !difference, "note",
                               seen.status == STATUS_NOTE, "message",
                               json_of_text(difference ? difference : seen.message), "outcomes",
                               json_of_text(observed(seen.observations, OBSERVED_OUTCOMES)));
    json_set_count(answer, "interleaving", seen.interleaving);
    return answer;
}

/* ---- The worker's side ---- */

static void copy_words(char *to, size_t room, const json_t *words)
{
    char *text AUTO_FREE = text_of_json(words);

    snprintf(to, room, "%s", text ? text : "");
}

static bool ask_for_verdict(struct evidence *e)
{
    json_t *buffers = json_array();

    for (const struct array *a = e->arrays; a < e->arrays + e->array_count; a++)
        json_array_append_new(buffers, json_of_bytes(a->after, a->count * type_size(a->type)));
    json_t *answer AUTO_DECREF = ask_supervisor(json_pack(
        "{ss so so}", "type", "check", "buffers", buffers, "printed", json_of_text(e->printed)));
    const bool right = json_get_flag(answer, "right");

    copy_words(e->message, sizeof e->message, json_object_get(answer, "message"));
    copy_words(e->outcomes, sizeof e->outcomes, json_object_get(answer, "outcomes"));
    e->note = json_get_flag(answer, "note");
    e->interleaving = json_get_count(answer, "interleaving");
    return right;
}

static struct test_case *ask_for_case(const struct job *job, const struct shape *shape)
{
    json_t *question = message_new("describe");

    shape_to_json(shape, question);
    json_t *answer AUTO_DECREF = ask_supervisor(question);
    struct test_case *c = case_from_json(json_object_get(answer, "case"));
    c->known_to_fail = job->witness;
    if (json_get_flag(answer, "has_users_checker"))
        c->oracle.checker = ask_for_verdict;
    return c;
}

void use_proxy(const json_t *request, struct test *test, struct job *job)
{
    const json_t *offer = json_object_get(request, "proxy");

    if (offer && (json_get_flag(offer, "needed") || !job->test)) {
        record_read(offer, test_fields, test);
        job->described_by = ask_for_case;
    }
}
