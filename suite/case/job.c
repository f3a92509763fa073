#include "suite/case/job.h"

#include "suite/base/record.h"
#include "suite/case/answers.h"
#include "suite/case/source.h"

/* Debian's clang does not know OpenCL C 3.1, nor may a compiler of which it is only assumed. So
 * these get it only where they must. */
static unsigned language_of(const struct test *test, const struct device *device, bool uniform,
                            bool offline, const char *extra)
{
    /* Only from OpenCL C 2.0 has unsafe maths any bounds. */
    const bool is_relaxed = (test->flags & TEST_HAS_RELAXED_BOUNDS) &&
                            (has_unsafe_math(test->defines) || has_unsafe_math(extra));

    if (!test_is_modern(test) && uniform && !is_relaxed)
        return MIN(device->language, 120);
    if (caps_have(test_needs(test), NEED(C31)))
        return 310;
    return MIN(device->language, offline || caps_have(device->assumed, NEED(C31)) ? 300 : 310);
}

static char *options_with(const char *own, const struct test *test, const struct device *device,
                          unsigned language, const char *extra)
{
    bool chosen = (own && strstr(own, "-cl-std=")) || (extra && strstr(extra, "-cl-std="));
    struct text text AUTO(text_free) = { 0 };

    if (!chosen && !(test->flags & TEST_OWN_OPTIONS))
        text_printf(&text, " -cl-std=CL%u.%u", language / 100, language / 10 % 10);
    if (test->type != NO_TYPE)
        text_printf(&text, " -D T=%s", type_name(test->type));
    if ((test->flags & TEST_WAITS) && device->cpu && !device->gpu)
        text_add(&text, " -D UNBOUNDED");
    if (own && *own)
        text_printf(&text, " %s", own);
    if (extra && *extra)
        text_printf(&text, " %s", extra);
    return copy_string(text.length ? text.data + 1 : "");
}

char *build_options(const struct test *test, const struct device *device, const struct shape *shape,
                    const char *extra)
{
    return options_with(test->defines, test, device,
                        language_of(test, device, shape_is_uniform(shape), false, extra), extra);
}

static char *replaced(const char *source, const struct trial_unit *how)
{
    struct text text = { 0 };

    for (const char *at; (at = strstr(source, how->replace)); source = at + strlen(how->replace)) {
        text_add_bytes(&text, source, (size_t)(at - source));
        text_add(&text, how->with);
    }
    text_add(&text, source);
    return text_take(&text);
}

/* A unit that is linked with others stays whole, since they may call anything in it. */
static void complete_units(struct test_case *c, size_t index, const struct job *job,
                           struct caps has)
{
    const struct provider *provider = job->test->provider;
    const struct program *program = &c->programs[index];
    bool whole = program->unit_count > 1;
    struct string_list kernels AUTO_FREE =
        whole || index || job->apart
            ? (struct string_list){ 0 }
            : test_companions(job->test, (struct company){ has, job->among_quick });

    if (!whole)
        add_launched_kernels(c, index, &kernels);
    for (struct unit *u = program->units; u < program->units + program->unit_count; u++) {
        if (!u->module && (job->test->flags & TEST_BRINGS_MODULE)) {
            const struct text module = provider->module(job->test, u->file);
            u->module = case_keep(c, module.data);
            u->module_size = module.length;
        }
        if (!u->module && !u->source)
            u->source =
                case_keep(c, provider->source ? provider->source(job->test, u->file, kernels)
                                              : provider->show(job->test));
        if (u->source && job->apart && kernels.count)
            u->source = case_keep(c, source_only(u->source, kernels.strings, kernels.count));
        if (u->source && u->how.replace)
            u->source = case_keep(c, replaced(u->source, &u->how));
        u->how.options =
            u->how.options
                ? trim(case_keep(c, format_string("%s %s", program->options, u->how.options)))
                : program->options;
    }
}

/* NULL if the case's route can take the program, or else why not. */
static const char *route_refusal(const struct test_case *c, const struct program *p)
{
    if (!p->units->source && !(c->flags & TEST_BRINGS_MODULE) && case_takes_binaries(c))
        return "an offline compiler makes a binary of source only";
    if (case_takes_binaries(c) && p->unit_count > 1)
        return "an offline compiler makes a binary of one unit only";
    if (p->first_options && ((c->offline && !p->units->module) || c->route == ROUTE_LINK))
        return "only a program that is built from source can be built twice";
    for (const struct unit *u = p->units; c->offline && u < p->units + p->unit_count; u++)
        if (u->how.header_name || u->how.in_pieces)
            return "its subject is how the driver takes source, and by this route it gets none";
    return NULL;
}

enum route route_taken(const struct test *test, enum route asked)
{
    return test->own_route ? (enum route)test->own_route : asked;
}

static bool goes_offline(const struct test *test, enum route route,
                         const struct case_options *options)
{
    return route_is_offline(route, options->compiler || (test->flags & TEST_BRINGS_MODULE));
}

struct test_case *job_case(const struct job *job, const struct shape *shape,
                           const struct target *target)
{
    const struct case_options *options = target->options;

    if (job->described_by)
        return job->described_by(job, shape);
    struct test_case *c =
        describe_for(target->device, job->test, shape, job->seed, target->user, job->forced);

    c->known_to_fail = job->witness;
    c->route = route_taken(job->test, job->route);
    c->offline = goes_offline(job->test, c->route, options);
    case_need(c, route_needs(c->route, c->offline));
    unsigned language = language_of(job->test, target->device, shape_is_uniform(shape), c->offline,
                                    options->build_options);
    for (size_t i = 0; i < c->program_count; i++) {
        struct program *program = &c->programs[i];

        program->options = case_keep(c, options_with(program->options, job->test, target->device,
                                                     language, options->build_options));
        complete_units(c, i, job, target->device->has);
        if (!c->skip && (c->skip = route_refusal(c, program)))
            c->skip_cause = CAUSE_NOT_APPLICABLE;
    }
    allow_what_options_give_up(c);
    return c;
}

struct caps needs_by_route(const struct test *test, enum route route,
                           const struct case_options *options)
{
    route = route_taken(test, route);
    return caps_or(test_needs(test),
                   caps_of(route_needs(route, goes_offline(test, route, options))));
}

char *test_refusal(const struct test *test, enum route route, const struct device *device,
                   const struct case_options *options)
{
    if (test->own_route && route != ROUTE_SOURCE)
        return copy_string("the test has a route of its own");
    char *missing = missing_needs(device, needs_by_route(test, route, options));

    if (missing)
        return missing;
    route = route_taken(test, route);
    if ((test->flags & TEST_MUST_NOT_BUILD) && route_is_offline(route, options->compiler))
        return copy_string("needs a route by which the driver's own compiler can refuse it");
    if ((test->flags & TEST_OF_FRONT_END) && route_is_spirv(route) && !options->compiler)
        return copy_string(
            "needs a route by which its subject is the driver's, and not llvm-spirv's");
    return test->provider->refusal ? test->provider->refusal(test, device) : NULL;
}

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

#define OWN(member, kind) FIELD(struct job, member, kind)
static const struct field fields[] = { OWN(request.non_uniform, MARK),
                                       OWN(apart, MARK),
                                       OWN(among_quick, MARK),
                                       OWN(once, MARK),
                                       OWN(build_only, MARK),
                                       OWN(witness, MARK),
                                       OWN(beyond_limit, MARK),
                                       OWN(reply, NUMBER),
                                       { 0 } };

json_t *job_to_json(const struct job *job)
{
    const struct shape_request *request = &job->request;
    json_t *draws = json_object();
    json_t *object = json_pack("{ss ss so}", "test", job->test->name, "local",
                               spell_local_size(&request->local).text, "draws", draws);

    record_write(object, fields, job);
    set_extent(object, "global", request->global.dims, request->global.at);
    set_extent(object, "offset", request->offset.dims, request->offset.at);
    set_extent(object, "groups", 3, request->groups);
    json_set_seed(object, job->seed);
    json_set_route(object, job->route);
    for (size_t i = 0; i < job->forced.count; i++)
        json_set_count(draws, job->forced.draws[i].name, job->forced.draws[i].value);
    if (job->member_count)
        json_object_set_new(object, "members", json_array());
    for (size_t i = 0; i < job->member_count; i++)
        json_array_append_new(json_object_get(object, "members"), job_to_json(&job->members[i]));
    return object;
}

struct job job_from_json(const json_t *object, const struct test *test)
{
    struct job *members = NULL, job = {
        .test = test,
        .request = { .global = get_extent(object, "global"),
                     .offset = get_extent(object, "offset") },
        .route = (enum route)MAX(json_get_route(object), 0),
    };
    struct extent groups = get_extent(object, "groups");

    record_read(object, fields, &job);
    local_size_parse(json_get_string(object, "local"), &job.request.local);
    memcpy(job.request.groups, groups.at, sizeof groups.at);
    json_get_seed(object, &job.seed);
    FOR_EACH_MEMBER(name, value, json_object_get(object, "draws")) {
        struct draw forced = { .value = (uint32_t)json_integer_value(value) };
        snprintf(forced.name, sizeof forced.name, "%s", name);
        APPEND(job.forced.draws, job.forced.count, forced);
    }
    FOR_EACH_ELEMENT(i, member, json_object_get(object, "members"))
        APPEND(members, job.member_count, job_from_json(member, test));
    job.members = members;
    return job;
}

void job_free(struct job *job)
{
    free(job->forced.draws);
    free((void *)job->members);
}
