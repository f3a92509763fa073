#include "suite/core/job.h"

#include "suite/core/outside.h"

static void set_extent(json_t *object, const char *key, unsigned dims, const size_t *sizes)
{
    json_set_string(object, key, dims ? spell_sizes(dims, sizes).text : NULL);
}

static struct extent get_extent(const json_t *object, const char *key)
{
    const char *string = json_get_string(object, key);
    struct extent extent = { 0 };

    if (string)
        extent_parse(string, 0, SIZE_MAX, &extent);
    return extent;
}

json_t *job_to_json(const struct job *job)
{
    const struct shape_request *request = &job->request;
    json_t *draws = json_object();
    json_t *object = json_pack("{ss ss sb sb sb sb so}", "test", job->test->name, "local",
                               spell_local_size(&request->local).text, "non_uniform",
                               request->non_uniform, "apart", job->apart, "once", job->once,
                               "build_only", job->build_only, "draws", draws);

    set_extent(object, "global", request->global.dims, request->global.at);
    set_extent(object, "offset", request->offset.dims, request->offset.at);
    set_extent(object, "groups", 3, request->groups);
    json_set_seed(object, job->seed);
    json_set_string(object, "recipe", job->test->outside ? job->test->outside->recipe : NULL);
    for (size_t i = 0; i < job->forced.count; i++)
        json_set_count(draws, job->forced.draws[i].name, job->forced.draws[i].value);
    return object;
}

struct job job_from_json(const json_t *object)
{
    struct job job = {
        .request = { .global = get_extent(object, "global"),
                     .offset = get_extent(object, "offset"),
                     .non_uniform = json_is_true(json_object_get(object, "non_uniform")) },
        .apart = json_is_true(json_object_get(object, "apart")),
        .once = json_is_true(json_object_get(object, "once")),
        .build_only = json_is_true(json_object_get(object, "build_only")),
    };
    struct extent groups = get_extent(object, "groups");
    const char *name;
    json_t *value;

    local_size_parse(json_get_string(object, "local"), &job.request.local);
    memcpy(job.request.groups, groups.at, sizeof groups.at);
    json_get_seed(object, &job.seed);
    json_object_foreach(json_object_get(object, "draws"), name, value) {
        struct draw forced = { .value = (uint32_t)json_integer_value(value) };
        snprintf(forced.name, sizeof forced.name, "%s", name);
        APPEND(job.forced.draws, job.forced.count, forced);
    }
    return job;
}

struct result job_result(const struct job *job)
{
    struct result result = { .test = copy_string(job->test->name), .seed = job->seed };

    if (request_is_symbolic(&job->request))
        snprintf(result.size, sizeof result.size, "%.15s",
                 spell_local_size(&job->request.local).text);
    else
        result.shape = request_resolve(&job->request, 1);
    return result;
}
