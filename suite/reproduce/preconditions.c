/* The part of a reproducer that turns away a device on which the case is not valid. */
#include "suite/reproduce/writer.h"

/* Every device has this much. */
#define LEAST_LOCAL_MEMORY 1024
#define LEAST_BUFFER (1 << 20)

/* Either may be NULL. */
static const char *joined(struct listing *l, const char *a, const char *operator, const char * b)
{
    return !a ? b : !b ? a : list_words(l, "(%s %s %s)", a, operator, b);
}

static const char *at_least(struct listing *l, unsigned version)
{
    return version ? list_words(l, "version() >= %u", version / 10) : NULL;
}

/* A name that older headers lack is given as its number. */
static const char *query_test(struct listing *l, const struct device_query *q)
{
    static const char *const forms[][3] = { [QUERY_BITS] = { "has_bits", ", ", ")" },
                                            [QUERY_LISTS] = { "lists", ", ", ")" },
                                            [QUERY_AT_LEAST] = { "number_of", ") >= ", "" },
                                            [QUERY_AT_MOST] = { "number_of", ") <= ", "" } };
    const char *name =
        starts_with(q->spelling, "CL_") ? q->spelling : list_words(l, "%#" PRIx32, q->name);

    if (q->form == QUERY_SAYS)
        return list_words(l, "says(%s, %s)", name, list_literal(l, q->text));
    if (q->form == QUERY_VERSION)
        return list_words(l, "has_version(%s, %#" PRIx64 ")", list_literal(l, q->text), q->value);
    const char *const *form = forms[q->form];
    return list_words(l, "%s(%s%s%" PRIu64 "%s", form[0], name, form[1], q->value, form[2]);
}

/* As the runtime decides whether a device has it. */
static void list_need(struct listing *l, const struct capability *c)
{
    const char *test = NULL;

    FOR_EACH_WORD(name, c->extensions)
        test = joined(l, test, "&&", list_words(l, "has_extension(\"%s\")", name));
    test =
        joined(l, c->feature ? list_words(l, "has_feature(\"%s\")", c->feature) : NULL, "||", test);
    test = joined(l, test, "&&", c->query.form == QUERY_NONE ? NULL : query_test(l, &c->query));
    test = joined(l, at_least(l, c->version), "&&", test);
    if (!test)
        return;
    test = joined(l, at_least(l, c->core_in), "||", test);
    test = joined(l, c->in_2_0 ? "version() < 30" : NULL, "||", test);
    test = joined(l, c->in_full_profile ? "says(CL_DEVICE_PROFILE, \"FULL\")" : NULL, "||", test);
    list_line(l, "need(%s, %s);", test, list_literal(l, c->words));
}

/* Another device may rightly refuse a module. */
static void list_module_needs(struct writer *w)
{
    const struct device *device = w->r->device;
    struct listing *l = &w->body;
    uint64_t minor = 0;

    if (case_takes_binaries(w->c)) {
        list_line(l, "need(says(CL_DEVICE_NAME, %s), \"the device that the binary was made for\");",
                  list_literal(&w->body, device->name));
        return;
    }
    FOR_EACH_UNIT(u, w->c)
        minor = MAX(minor, u->module_size >= 8 ? value_load(U32, u->module, 1) >> 8 & 255 : 0);
    if (!caps_have(device->assumed, NEED(SPIRV)))
        list_line(l,
                  "need(says(CL_DEVICE_IL_VERSION, \"SPIR-V_1.%" PRIu64 "\"), \"SPIR-V 1.%" PRIu64
                  "\");",
                  minor, minor);
    list_line(l, "need(number_of(CL_DEVICE_ADDRESS_BITS) == %u, \"addresses of %u bits\");",
              device->address_bits, device->address_bits);
}

/* The body has fitted the case to these, so another device may rightly fail it. */
static void list_limits(struct writer *w)
{
    static const struct {
        const char *query, *relation, *words;
    } limits[] = {
        [TRIAL_PARAMETER_BYTES] = { "MAX_PARAMETER_SIZE)", ">=", "bytes of arguments" },
        [TRIAL_CONSTANT_ARGUMENTS] = { "MAX_CONSTANT_ARGS)", ">=", "constant arguments" },
        [TRIAL_CONSTANT_BYTES] = { "MAX_CONSTANT_BUFFER_SIZE)", ">=", "bytes of constant memory" },
        [TRIAL_LOCAL_BYTES] = { "LOCAL_MEM_SIZE)", ">=", "bytes of local memory" },
        [TRIAL_ALIGNMENT] = { "MEM_BASE_ADDR_ALIGN) / 8", "==", "bytes as its alignment" },
        [TRIAL_ADDRESS_BITS] = { "ADDRESS_BITS)", "==", "address bits" },
        [TRIAL_PRINTF_BYTES] = { "PRINTF_BUFFER_SIZE)", ">=", "bytes for printf" },
#define IMAGE_LIMIT(name, member, query, least, relation, words)                                   \
    [TRIAL_##name] = { #query ")", relation, words },
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
    };
    const unsigned read = w->c->limits_read;

    for (enum trial_limit i = 0; i < COUNT(limits); i++)
        if ((read & 1U << i) && limits[i].query)
            list_line(&w->body, "need(number_of(CL_DEVICE_%s %s %zu, \"%zu %s\");", limits[i].query,
                      limits[i].relation, device_limit(w->r->device, i),
                      device_limit(w->r->device, i), limits[i].words);
    if ((read & 1U << TRIAL_HAS_3_1) && device_advertises(w->r->device, NEED(API_3_1)))
        list_line(&w->body, "need(version() >= 31, \"the rules of OpenCL 3.1\");");
}

/* The case has the host's idea of the driver's answers, or numbers that need a wide size_t. */
static bool depends_on_size_t(const struct test_case *c)
{
    bool depends = false;

    for (const struct step *s = c->steps; s < c->steps + c->step_count; s++)
        depends |= s->kind == STEP_QUERY;
    FOR_EACH_LAUNCH(step, c)
        for (unsigned d = 0; d < step->launch.shape.dims; d++)
            depends |=
                (uint64_t)step->launch.shape.offset[d] + step->launch.shape.global[d] > UINT32_MAX;
    return depends;
}

bool suits_one_kind_of_device(const struct test_case *c)
{
    return (c->flags & TEST_CONTENDED) && (c->limits_read & 1U << TRIAL_IS_CPU);
}

static void list_kind_of_device(struct writer *w)
{
    const bool cpu = device_limit(w->r->device, TRIAL_IS_CPU);

    list_line(&w->body,
              "need((number_of(CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) %s "
              "CL_DEVICE_TYPE_CPU, \"a device that is %sa CPU, for its groups to overlap\");",
              cpu ? "==" : "!=", cpu ? "" : "not ");
}

/* A run skips a case that passes these limits. A reproducer has been seen to keep to them. */
static void list_room(struct writer *w)
{
    const struct test_case *c = w->c;
    size_t local[3] = { 0 }, bytes = 0;

    FOR_EACH_LAUNCH(step, c)
        for (unsigned d = 0; d < step->launch.shape.dims && !step->launch.above_limit; d++)
            local[d] = MAX(local[d], step->launch.shape.local[d]);
    for (size_t i = 0; i < c->buffer_count; i++)
        bytes += buffer_bytes(&c->buffers[i]) + 3 * guard_bytes(w->r->device);
    for (unsigned d = 0; d < 3; d++)
        if (local[d] > 1)
            list_line(&w->body, "need(most_items_along(%u) >= %zu, \"%zu items in dimension %u\");",
                      d, local[d], local[d], d);
    if (bytes > LEAST_BUFFER)
        list_line(&w->body,
                  "need(number_of(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= %zu, \"larger buffers\");",
                  bytes);
}

void list_needs(struct writer *w)
{
    const struct test_case *c = w->c;
    struct listing *l = &w->body;
    size_t local_bytes = 0, guard = guard_bytes(w->r->device);
    unsigned version = 0;

    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        version = MAX(version, language_in(p->options) / 10);
    if (version > 11 && caps_empty(w->r->device->assumed))
        list_line(l, "need(version() >= %u, \"OpenCL %u.%u\");", version, version / 10,
                  version % 10);
    /* Without a compiler, a reproducer's build says so, unless it is meant to be refused. */
    if (caps_have(c->needs, NEED(COMPILER)) &&
        (l->for_any_device || (c->flags & TEST_MUST_NOT_BUILD)))
        list_line(l, "need(number_of(CL_DEVICE_COMPILER_AVAILABLE), \"a compiler\");");
    const struct caps unchecked =
        caps_or(w->r->device->assumed, caps_of(NEED(COMPILER) | NEED(SPIRV)));
    FOR_EACH_CAPABILITY(capability, caps_minus(with_foundations(c->needs), unchecked))
        list_need(l, capability);
    if (l->for_any_device)
        list_room(w);
    if (l->for_any_device && suits_one_kind_of_device(c))
        list_kind_of_device(w);
    if (depends_on_size_t(c))
        list_line(l, "need(sizeof(size_t) == %zu, \"a size_t of %zu bytes\");", sizeof(size_t),
                  sizeof(size_t));
    list_limits(w);
    if (c->offline || !case_has_source(c))
        list_module_needs(w);
    if (strstr(c->programs[0].options, "-D UNBOUNDED"))
        list_line(l, "need(has_bits(CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU), \"a CPU device, since it "
                     "may hang\");");
    FOR_EACH_LAUNCH(step, c) {
        size_t bytes = 0;
        for (size_t i = 0; i < step->launch.argument_count; i++)
            bytes += step->launch.arguments[i].kind == ARGUMENT_LOCAL
                         ? step->launch.arguments[i].bytes
                         : 0;
        local_bytes = MAX(local_bytes, bytes);
    }
    if (local_bytes > LEAST_LOCAL_MEMORY)
        list_line(l, "need(number_of(CL_DEVICE_LOCAL_MEM_SIZE) >= %zu, \"more local memory\");",
                  local_bytes);
    if (guard) {
        list_declaration(l, "cl_uint alignment");
        list_line(l, "clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof alignment, "
                     "&alignment, NULL);");
        list_line(l, "need(alignment / 8 <= %zu, \"sub-buffers at multiples of %zu bytes\");",
                  guard, guard);
    }
}
