#include "suite/case/describe.h"

#include "suite/base/random.h"
#include "suite/case/answers.h"
#include "suite/case/provider.h"

/* Error codes of OpenCL. */
enum { OUT_OF_RESOURCES = -5, INVALID_WORK_GROUP_SIZE = -54, INVALID_WORK_ITEM_SIZE = -55 };

void require(const struct trial *t, bool holds, const char *mistake)
{
    if (!holds)
        fatal("%s: %s", t->test->name, mistake);
}

size_t device_limit(const struct device *d, enum trial_limit limit)
{
    const size_t limits[TRIAL_LIMIT_COUNT] = {
        d->parameter_bytes,
        d->constant_arguments,
        d->constant_bytes,
        d->local_memory,
        d->alignment,
        d->address_bits,
        MIN(d->max_group_items, d->max_sizes[0]),
        MAX(d->compute_units, 1),
        d->cpu && !d->gpu,
        device_has(d, NEED(API_3_1)),
        [TRIAL_PRINTF_BYTES] = d->printf_bytes,
#define IMAGE_LIMIT(name, member, query, least, ...) [TRIAL_##name] = d->member,
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
    };

    return limits[limit];
}

size_t trial_limit(const struct trial *t, enum trial_limit limit)
{
    require(t, (size_t)limit < TRIAL_LIMIT_COUNT, "there is no such limit");
    t->draft->c->limits_read |= 1U << limit;
    return device_limit(t->draft->device, limit);
}

_Noreturn void leave_body(struct trial *t, const char *reason, enum cause cause)
{
    t->draft->c->skip = reason;
    t->draft->c->skip_cause = cause;
    longjmp(t->draft->too_large, 1);
}

void *trial_memory(struct trial *t, size_t count, size_t size)
{
    return case_keep(t->draft->c, allocate(count, size));
}

void *keep_copy(struct trial *t, const void *bytes, size_t size)
{
    return memcpy(trial_memory(t, size, 1), bytes, size);
}

void next_launch(struct trial *t, const char *entry, struct shape shape)
{
    shape_complete(&shape);
    add_step(t, STEP_LAUNCH)->launch = (struct launch){ .entry = entry, .shape = shape };
    if (!(t->test->shapes & SHAPE_ABOVE_MAX))
        return;
    current_launch(t)->above_limit = true;
    trial_expect_status(t, INVALID_WORK_GROUP_SIZE);
    trial_expect_status(t, INVALID_WORK_ITEM_SIZE);
    trial_expect_status(t, OUT_OF_RESOURCES);
}

struct buffer *find_buffer(struct trial *t, const char *name)
{
    struct test_case *c = t->draft->c;

    for (size_t i = 0; i < c->buffer_count; i++)
        if (strcmp(c->buffers[i].name, name) == 0)
            return &c->buffers[i];
    fatal("%s: the body has declared no buffer called \"%s\"", t->test->name, name);
}

size_t buffer_index(struct trial *t, const char *name)
{
    return (size_t)(find_buffer(t, name) - t->draft->c->buffers);
}

struct buffer *find_range(struct trial *t, const char *name, size_t first, size_t count)
{
    struct buffer *b = find_buffer(t, name);

    require(t, count > 0 && first < b->count && count <= b->count - first,
            "a range is empty, or goes past the end of its buffer");
    return b;
}

struct buffer *add_buffer(struct trial *t, const char *name, enum type type, size_t count)
{
    struct test_case *c = t->draft->c;
    /* OpenCL has no empty buffer. */
    struct buffer buffer = { .name = name, .type = type, .count = MAX(count, 1) };
    size_t most = t->draft->device->max_buffer;

    if (buffer.count > MAX_BUFFER_BYTES / MAX(type_size(type), 1))
        leave_body(t, "a buffer would be above the limit of 256 MiB",
                   test_is_users(t->test) ? CAUSE_NOT_JUDGED : CAUSE_NOT_APPLICABLE);
    if (most && buffer_bytes(&buffer) > most)
        leave_body(t, case_keep(c, buffer_refusal(t->draft->device)), CAUSE_LIMIT);
    buffer.initial = trial_memory(t, buffer.count, type_size(type));
    if (c->step_count)
        add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER, .buffer = c->buffer_count });
    APPEND(c->buffers, c->buffer_count, buffer);
    return &c->buffers[c->buffer_count - 1];
}

void *input_copy(struct trial *t, const char *name, enum type type, size_t count,
                 const void *values)
{
    void *initial = add_buffer(t, name, type, count)->initial;
    return values ? memcpy(initial, values, count * type_size(type)) : initial;
}

static void *expect(struct trial *t, struct buffer *buffer)
{
    buffer->role = ROLE_RESULT;
    buffer->want = keep_copy(t, buffer->initial, buffer_bytes(buffer));
    return buffer->want;
}

static struct buffer *add_poisoned(struct trial *t, const char *name, enum type type, size_t count)
{
    struct buffer *buffer = add_buffer(t, name, type, count);

    memset(buffer->initial, POISON_BYTE, buffer_bytes(buffer));
    buffer->poisoned = true;
    buffer->role = ROLE_FREE;
    buffer->per_item = count == t->shape.items && !t->shape.automatic;
    return buffer;
}

void *output(struct trial *t, const char *name, enum type type, size_t count)
{
    return expect(t, add_poisoned(t, name, type, count));
}

uint32_t *output_u32(struct trial *t, const char *name, size_t count)
{
    return output(t, name, U32, count);
}

void *output_table(struct trial *t, const char *name, enum type type, size_t row_length,
                   const char *labels)
{
    size_t rows = 1;

    for (const char *c = labels; *c; c++)
        rows += *c == ',';
    struct buffer *buffer = add_poisoned(t, name, type, rows * row_length);
    buffer->per_item = row_length == t->shape.items && !t->shape.automatic;
    buffer->row_labels = labels;
    buffer->row_length = row_length;
    return expect(t, buffer);
}

void *output_rows(struct trial *t, const char *name, enum type type, const char *labels)
{
    return output_table(t, name, type, t->shape.items, labels);
}

void scratch(struct trial *t, const char *name, enum type type, size_t count)
{
    add_poisoned(t, name, type, count);
}

void *updated(struct trial *t, const char *name)
{
    return expect(t, find_buffer(t, name));
}

void updated_freely(struct trial *t, const char *name)
{
    find_buffer(t, name)->role = ROLE_FREE;
}

double *tolerance(struct trial *t, const char *name)
{
    struct buffer *buffer = find_buffer(t, name);

    buffer->tolerance = trial_memory(t, buffer->count, sizeof *buffer->tolerance);
    return buffer->tolerance;
}

/* The body's own value if it has given one. Poison would stand for "not written". */
static uint64_t member_of(const struct buffer *b, size_t element, struct value_set set)
{
    const uint64_t own = value_load(b->type, b->want, element),
                   initial = value_load(b->type, b->initial, element);

    return own != initial && set_contains(b->type, set, own) ? own
           : set.low[0] != initial                           ? set.low[0]
                                                             : set.high[set.parts - 1];
}

void expect_set(struct trial *t, const char *name, size_t element, struct value_set set)
{
    struct buffer *b = find_range(t, name, element, 1);

    require(t, b->role == ROLE_RESULT, "a set is expected of a buffer that is no output");
    require(t, set.parts <= SET_PARTS && (set.parts || (set.nan && type_is_float(b->type))),
            "an expected set is empty, or has too many parts");
    value_store(b->type, b->want, element,
                set.parts ? member_of(b, element, set) : value_from_real(b->type, (double)NAN));
    store_set(t->draft->c, b, element, set);
}

void trial_place(struct trial *t, const char *name, enum trial_memory_kind kind)
{
    require(t, (size_t)kind < TRIAL_MEMORY_KIND_COUNT, "there is no such kind of memory");
    place_buffer(t->draft->c, find_buffer(t, name), kind);
    if (memory_kind_of(find_buffer(t, name))->addressed &&
        (sizeof(void *) < 8 || trial_limit(t, TRIAL_ADDRESS_BITS) < 64))
        skip_case(t, "needs addresses of 64 bits, on the host and on the device");
}

void trial_pipe(struct trial *t, const char *name, size_t packet_bytes, size_t packets)
{
    require(t, packet_bytes && packets, "a pipe has no packets, or empty ones");
    input_copy(t, name, U8, packet_bytes * packets, NULL);
    find_buffer(t, name)->packet_bytes = packet_bytes;
    trial_place(t, name, TRIAL_PIPE);
}

void read_by_mapping(struct trial *t, const char *name)
{
    find_buffer(t, name)->mapped = true;
}

void show_counters(struct trial *t, const char *name, const char *const *labels)
{
    find_buffer(t, name)->counter_labels = labels;
}

void explain_elements(struct trial *t, const char *name, explanation *explain, const void *data)
{
    struct buffer *buffer = find_buffer(t, name);

    buffer->per_item = false;
    buffer->explain = explain;
    buffer->explained_by = data;
}

struct array add_fact(struct trial *t, const char *name, enum type type, size_t count,
                      const void *values)
{
    struct test_case *c = t->draft->c;
    const void *copy = keep_copy(t, values, count * type_size(type));
    struct array array = { name, type, count, copy, copy };

    APPEND(c->oracle.facts, c->oracle.fact_count, array);
    return array;
}

void fact(struct trial *t, const char *name, uint64_t value)
{
    add_fact(t, name, U64, 1, &value);
}

void facts(struct trial *t, const char *name, enum type type, size_t count, const void *values)
{
    add_fact(t, name, type, count, values);
}

void trial_expect_line(struct trial *t, const char *line)
{
    struct test_case *c = t->draft->c;
    const char *earlier = c->oracle.lines ? c->oracle.lines : "";

    require(t, *line && !strchr(line, '\n'), "an expected line is empty, or holds a newline");
    c->oracle.lines = case_keep(c, format_string("%s%s\n", earlier, line));
}

void check_with(struct trial *t, const char *file, const char *name, checker_function *function)
{
    const struct provider *provider = t->test->provider;
    struct test_case *c = t->draft->c;
    uint32_t *start = trial_memory(t, t->shape.groups + 1, sizeof *start);

    for (size_t g = 0; g <= t->shape.groups; g++)
        start[g] = (uint32_t)shape_group(&t->shape, g).first;
    add_fact(t, "group_start", U32, t->shape.groups + 1, start);
    c->oracle.checker = function;
    c->oracle.checker_name = name;
    c->oracle.checker_source = case_keep(c, provider->checker_source(t->test, file));
}

void measure_with(struct trial *t, measure_function *measure, const void *data)
{
    t->draft->c->oracle.measure = measure;
    t->draft->c->oracle.measure_data = data;
}

void trial_need(struct trial *t, uint64_t needs)
{
    case_need(t->draft->c, needs);
}

bool is_embedded(struct trial *t)
{
    const bool is_full = device_has(t->draft->device, NEED(FULL_PROFILE));

    trial_need(t, is_full ? NEED(FULL_PROFILE) : 0);
    return !is_full;
}

void need_limit(struct trial *t, enum trial_limit limit, size_t least, const char *of_what)
{
    if (is_embedded(t) && trial_limit(t, limit) < least)
        leave_body(t, case_keep(t->draft->c, format_string("needs %zu %s", least, of_what)),
                   CAUSE_CAPABILITY);
}

void need_named(struct trial *t, const char *ids)
{
    t->draft->c->needs = caps_or(t->draft->c->needs, caps_named(ids));
}

void depends_on_rounding(struct trial *t)
{
    case_need(t->draft->c, NEED(ROUND_TO_NEAREST));
}

void expect_local_memory(struct trial *t, size_t bytes)
{
    current_launch(t)->least_local_memory = bytes;
}

void skip_case(struct trial *t, const char *reason)
{
    t->draft->c->skip = reason;
    t->draft->c->skip_cause = CAUSE_NOT_APPLICABLE;
}

void leave_unjudged(struct trial *t, const char *reason)
{
    t->draft->c->skip = reason;
    t->draft->c->skip_cause = CAUSE_NOT_JUDGED;
}

static void run_body(struct trial *t)
{
    if (!setjmp(t->draft->too_large))
        t->test->body(t);
}

struct test_case *describe_for(const struct device *device, const struct test *test,
                               const struct shape *shape, uint64_t seed,
                               const struct user_input *user, struct draw_list forced)
{
    struct test_case *c = allocate(1, sizeof *c);
    struct draft draft = { .c = c,
                           .seed_of_test = hash_string(seed, test->name),
                           .seed = hash_shape(hash_string(seed, test->name), shape),
                           .forced = forced,
                           .device = device };
    struct trial t = { .test = test, .shape = *shape, .user = user, .draft = &draft };

    *c = (struct test_case){ .name = test->name,
                             .spec = test->spec,
                             .flags = test->flags,
                             .shape = *shape,
                             .needs = test_needs(test) };
    trial_add_program(&t, test->kernel, test->defines);
    trial_add_queue(&t, false);
    if (test->entry)
        next_launch(&t, test->entry, *shape);
    run_body(&t);
    if (!c->skip && (test->flags & TEST_VARIES_CALLS))
        vary_calls(&t);
    if (!c->skip) {
        check_steps(&t);
        finish_images(&t);
    }
    FOR_EACH_BUFFER(b, c)
        turn_tolerance_into_sets(c, b);
    FOR_EACH_LAUNCH(step, c)
        case_need(c, shape_is_uniform(&step->launch.shape) ? 0 : NEED(NON_UNIFORM));
    return c;
}

struct test_case *describe(const struct test *test, const struct shape *shape, uint64_t seed,
                           const struct user_input *user, struct draw_list forced)
{
    const struct device least = { .language = 300,
                                  .parameter_bytes = 1024,
                                  .constant_arguments = 8,
                                  .constant_bytes = 65536,
                                  .local_memory = 32768,
                                  .printf_bytes = 1 << 20,
                                  .alignment = 128,
                                  .address_bits = 64,
#define IMAGE_LIMIT(name, member, query, least, ...) .member = (least),
#include "suite/case/image_limits.h"
#undef IMAGE_LIMIT
                                  .max_group_items = 1,
                                  .max_sizes = { 1, 1, 1 },
                                  .cpu = true,
                                  .has = all_caps() };

    return describe_for(&least, test, shape, seed, user, forced);
}
