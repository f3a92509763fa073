#include "suite/result/result.h"

#include "suite/base/record.h"
#include "suite/result/accuracy.h"
#include "suite/result/observations.h"

const char *const status_names[STATUS_COUNT] = { "pass",    "fail", "error", "crash",
                                                 "timeout", "skip", "note" };
const char *const phase_names[PHASE_COUNT] = { "start",  "describe", "build",
                                               "launch", "read",     "compare" };

#define AS_ROW(name, id, status) { id, STATUS_##status },
static const struct {
    const char *name;
    enum status status;
} causes[CAUSE_COUNT] = { CAUSES(AS_ROW) };

#define OWN(member, kind) FIELD(struct result, member, kind)
static const struct field fields[] = { OWN(test, LINE),
                                       OWN(device, LINE),
                                       OWN(message, TEXT),
                                       OWN(replay, TEXT),
                                       OWN(known, TEXT),
                                       OWN(after, TEXT),
                                       OWN(remark, TEXT),
                                       OWN(output, TEXT),
                                       OWN(backtrace, TEXT),
                                       OWN(doubt, TEXT),
                                       OWN(checked, TEXT),
                                       OWN(expected, FLAG),
                                       OWN(witness, MARK),
                                       OWN(recurs, MARK),
                                       OWN(varies, MARK),
                                       OWN(among_quick, MARK),
                                       { 0 } };

bool status_is_failure(enum status status)
{
    return status >= STATUS_FAIL && status <= STATUS_TIMEOUT;
}

bool is_unjudged(const struct result *result)
{
    return result->cause == CAUSE_LINK_LOST || result->cause == CAUSE_NOT_JUDGED ||
           result->cause == CAUSE_INVALID_CASE ||
           (result->cause == CAUSE_VARIES && result->status == STATUS_SKIP);
}

bool fails_beyond_edges(const struct result *result)
{
    const struct accuracy measured = accuracy_from_json(result->observations);

    return result->status == STATUS_FAIL && measured.share >= 0 && !measured.fails_at_edges;
}

bool failed_to_build(const struct result *result)
{
    return (status_is_failure(result->status) && result->phase == PHASE_BUILD) ||
           result->cause == CAUSE_TOOLS;
}

bool hung_device(const struct result *result)
{
    return result->status == STATUS_TIMEOUT &&
           (result->phase == PHASE_LAUNCH || result->phase == PHASE_READ);
}

bool fails_alike(const struct result *a, const struct result *b)
{
    return a->status == b->status &&
           (a->cause == CAUSE_COMPILER_FAILED) == (b->cause == CAUSE_COMPILER_FAILED) &&
           (a->phase == PHASE_BUILD) == (b->phase == PHASE_BUILD);
}

enum status status_of(enum cause cause)
{
    return causes[cause].status;
}

void result_set_owned(struct result *result, enum cause cause, char *message)
{
    result->cause = cause;
    result_restate_owned(result, status_of(cause), message);
}

void result_remark(struct result *result, const char *line)
{
    result_restate(result, result->status, "%s\n%s", result->message, line);
}

void result_restate_owned(struct result *result, enum status status, char *message)
{
    free(result->message);
    result->message = clean_text(message, strlen(message));
    result->status = status;
    free(message);
}

struct spelling result_local(const struct result *result)
{
    struct spelling spelling = spell_local(&result->shape);

    if (!result->shape.dims)
        snprintf(spelling.text, sizeof spelling.text, "%s", result->size);
    return spelling;
}

void result_clear(struct result *result)
{
    free(result->message);
    result->message = NULL;
    result->cause = CAUSE_NONE;
    result->status = STATUS_PASS;
}

double gravity_of(const struct result *failure)
{
    return failure->excess > 0 ? failure->excess : (double)INFINITY;
}

struct result result_copy(const struct result *result)
{
    struct result copy = *result;

    record_copy_strings(fields, &copy);
    copy.observations = json_copy(copy.observations);
    return copy;
}

void result_free(struct result *result)
{
    record_free(fields, result);
    json_decref(result->observations);
    *result = (struct result){ 0 };
}

static json_t *statuses_to_json(unsigned statuses)
{
    json_t *names = json_array();

    for (enum status s = 0; s < STATUS_COUNT; s++)
        if (statuses & 1U << s)
            json_array_append_new(names, json_string(status_names[s]));
    return names;
}

static unsigned statuses_from_json(const json_t *names)
{
    unsigned statuses = 0;

    for (size_t i = 0; i < json_array_size(names); i++) {
        int status =
            find_name(status_names, STATUS_COUNT, json_string_value(json_array_get(names, i)));
        statuses |= status < 0 ? 0 : 1U << status;
    }
    return statuses;
}

json_t *result_to_json(const struct result *result)
{
    json_t *object = record_write(json_pack("{ss}", "type", "case"), fields, result);

    json_set_route(object, result->route);
    shape_to_json(&result->shape, object);
    if (result->narrower.dims) {
        json_object_set_new(object, "narrower", json_object());
        shape_to_json(&result->narrower, json_object_get(object, "narrower"));
    }
    json_set_string(object, "size", *result->size ? result->size : NULL);
    json_set_seed(object, result->seed);
    json_set_string(object, "status", status_names[result->status]);
    json_set_string(object, "phase", phase_names[result->phase]);
    json_set_string(object, "cause", result->cause ? causes[result->cause].name : NULL);
    if (!caps_empty(result->assumed))
        json_object_set_new(object, "assumed", ids_to_json(result->assumed));
    json_object_update(object, result->observations);
    if (result->may_also)
        json_object_set_new(object, "may_also", statuses_to_json(result->may_also));
    if (result->member)
        json_set_count(object, "member", result->member);
    if (result->attempts)
        json_set_count(object, "attempts", result->attempts);
    if (result->attempts || observed(result->observations, OBSERVED_LOADS))
        json_set_count(object, "interleaving", result->interleaving);
    if (result->excess > 0)
        json_object_set_new(object, "excess", json_real(result->excess));
    json_set_count(object, "index", result->index);
    json_object_set_new(object, "ms", json_real(result->ms));
    return object;
}

const char *result_from_json(const json_t *object, struct result *result)
{
    int status = find_name(status_names, STATUS_COUNT, json_get_string(object, "status"));
    int phase = find_name(phase_names, PHASE_COUNT, json_get_string(object, "phase"));
    const char *size = json_get_string(object, "size"), *cause = json_get_string(object, "cause");

    *result = (struct result){ .member = (size_t)json_get_count(object, "member") };
    const char *problem = shape_from_json(object, &result->shape);
    if (!problem && json_object_get(object, "narrower"))
        problem = shape_from_json(json_object_get(object, "narrower"), &result->narrower);
    if (problem)
        return problem;
    if (status < 0)
        return "\"status\" must be pass, fail, error, crash, timeout, skip or note";
    if (!json_get_seed(object, &result->seed))
        return "\"seed\" must be a number in a string";
    if (json_get_route(object) < 0)
        return "\"via\" must be source, spirv, spirv-opt, binary or link";
    result->route = (enum route)json_get_route(object);
    result->assumed = ids_from_json(json_object_get(object, "assumed"));
    for (enum cause i = CAUSE_NONE; cause && i < CAUSE_COUNT; i++)
        result->cause = strcmp(causes[i].name, cause) == 0 ? i : result->cause;
    result->status = (enum status)status;
    result->phase = phase < 0 ? PHASE_COMPARE : (enum phase)phase;
    record_read(object, fields, result);
    result->expected |= !status_is_failure(result->status);
    if (size && strlen(size) < sizeof result->size &&
        !local_size_parse(size, &(struct local_size){ 0 }))
        snprintf(result->size, sizeof result->size, "%s", size);
    observations_add(&result->observations, object);
    result->may_also = statuses_from_json(json_object_get(object, "may_also"));
    result->attempts = (unsigned)json_get_count(object, "attempts");
    result->interleaving = json_get_count(object, "interleaving");
    result->index =
        json_object_get(object, "index") ? (size_t)json_get_count(object, "index") : SIZE_MAX;
    result->excess = json_number_value(json_object_get(object, "excess"));
    result->ms = json_number_value(json_object_get(object, "ms"));
    return NULL;
}

struct result job_result(const struct job *job)
{
    struct result result = { .test = copy_string(job->test->name),
                             .seed = job->seed,
                             .route = job->route,
                             .among_quick = job->among_quick };

    if (request_is_symbolic(&job->request))
        snprintf(result.size, sizeof result.size, "%.15s",
                 spell_local_size(&job->request.local).text);
    else
        result.shape = request_resolve(&job->request, 1);
    return result;
}

bool admit_shape(const struct test *test, const struct device *device, struct result *result)
{
    const struct shape *shape = &result->shape;
    const char *unfit = shape_refusal(test, shape);
    char *beyond AUTO_FREE = test->shapes & SHAPE_ABOVE_MAX ? NULL : device_refusal(device, shape);

    if (unfit)
        result_set(result, CAUSE_NOT_APPLICABLE, "%s", unfit);
    else if (beyond)
        result_set(result, CAUSE_LIMIT, "%s", beyond);
    return result->cause == CAUSE_NONE;
}
