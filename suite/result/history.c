#include "suite/result/history.h"

#include <strings.h>

struct shape_request request_of(const struct result *result)
{
    struct shape_request request = { .local.exact = { 1, { 1 } } };

    if (result->shape.dims)
        return request_for(&result->shape);
    if (*result->size)
        local_size_parse(result->size, &request.local);
    return request;
}

void history_add(struct history *history, const struct test *test, const struct result *result)
{
    if (!test || result->phase != PHASE_COMPARE ||
        (result->status != STATUS_PASS && result->status != STATUS_FAIL))
        return;
    if (history->count == MOST_EARLIER)
        memmove(history->jobs, history->jobs + 1, --history->count * sizeof *history->jobs);
    history->jobs[history->count++] = (struct job){ .test = test,
                                                    .request = request_of(result),
                                                    .seed = result->seed,
                                                    .route = result->route,
                                                    .among_quick = result->among_quick };
}

struct history history_for(const struct history *all, const struct job *job, bool own_only)
{
    struct history part = { .count = 0 };

    for (size_t i = 0; i < all->count; i++)
        if (all->jobs[i].route == job->route && (!own_only || all->jobs[i].test == job->test))
            part.jobs[part.count++] = all->jobs[i];
    return part;
}

void add_case_spelling(struct text *text, const struct shape_request *request, uint64_t seed)
{
    const struct extent *global = &request->global, *offset = &request->offset;

    text_printf(text, "local=%s", spell_local_size(&request->local).text);
    if (global->dims)
        text_printf(text, ",global=%s", spell_sizes(global->dims, global->at).text);
    if (offset->at[0] || offset->at[1] || offset->at[2])
        text_printf(text, ",offset=%s", spell_sizes(offset->dims, offset->at).text);
    text_printf(text, ",seed=%" PRIu64, seed);
}

char *history_spell(const struct history *history, const struct test *own)
{
    struct text text = { 0 };

    for (const struct job *job = history->jobs; job < history->jobs + history->count; job++) {
        text_add(&text, text.length ? ";" : "");
        add_case_spelling(&text, &job->request, job->seed);
        if (job->test != own)
            text_printf(&text, ",test=%s", job->test->name);
    }
    return history->count ? text_take(&text) : NULL;
}

static const char *parse_part(const char *key, const char *value, struct spelled_case *c)
{
    if (strcasecmp(key, "local") == 0)
        return local_size_parse(value, &c->request.local);
    if (strcasecmp(key, "global") == 0)
        return global_size_parse(value, &c->request.global);
    if (strcasecmp(key, "offset") == 0)
        return extent_parse(value, 0, SIZE_MAX, &c->request.offset);
    if (strcasecmp(key, "seed") == 0)
        return parse_u64(value, &c->seed) ? NULL : "the seed must be a whole number";
    if (strcasecmp(key, "test") != 0)
        return "a case has the keys local, global, offset, seed and test";
    free(c->test);
    c->test = clean_line(value);
    return NULL;
}

static const char *parse_case(char *list, struct spelled_case *c)
{
    const struct shape_request *r = &c->request;

    for (char *part; (part = next_field(&list, ','));) {
        const char *key = next_field(&part, '=');
        const char *problem =
            part ? parse_part(key, part, c) : "a case looks like local=3,global=21,seed=8812";
        if (problem)
            return problem;
    }
    if (r->local.kind == LOCAL_EXACT && !r->local.exact.dims)
        return "a case has no local size";
    const unsigned dims =
        r->local.kind == LOCAL_AUTO ? MAX(r->global.dims, 1) : MAX(r->local.exact.dims, 1);
    if ((r->global.dims && r->global.dims != dims) || (r->offset.dims && r->offset.dims != dims))
        return "a case's sizes differ in their number of dimensions";
    return NULL;
}

const char *spelled_cases_parse(const char *text, struct spelled_cases *cases)
{
    FOR_EACH_FIELD(one, text, ';') {
        APPEND(cases->all, cases->count, (struct spelled_case){ 0 });
        const char *problem = cases->count > MOST_EARLIER
                                  ? "the limit is 32 cases"
                                  : parse_case(one, &cases->all[cases->count - 1]);
        if (problem)
            return problem;
    }
    return NULL;
}

void spelled_cases_free(struct spelled_cases *cases)
{
    while (cases->count)
        free(cases->all[--cases->count].test);
    free(cases->all);
    cases->all = NULL;
}

bool can_be_witness(const struct result *result)
{
    struct spelled_cases after AUTO(spelled_cases_free) = { 0 };
    bool can = !result->after ||
               (!spelled_cases_parse(result->after, &after) && after.count < MOST_EARLIER);

    for (size_t i = 0; i < after.count; i++)
        can &= !after.all[i].test;
    return can;
}

struct history history_of(const struct spelled_cases *cases, const struct catalogue *catalogue,
                          const struct test *own, enum route route)
{
    struct history history = { .count = 0 };

    for (const struct spelled_case *c = cases->all; history.count < cases->count; c++)
        history.jobs[history.count++] =
            (struct job){ .test = c->test ? catalogue_find(catalogue, c->test) : own,
                          .request = c->request,
                          .seed = c->seed,
                          .route = route };
    return history;
}
