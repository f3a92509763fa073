#include "suite/core/description.h"

#include "suite/core/outside.h"
#include "suite/core/random.h"
#include "suite/core/source.h"

void *trial_memory(struct trial *t, size_t count, size_t size)
{
    struct description *d = t->description;
    void *block = allocate(count, size);

    APPEND(d->blocks, d->block_count, block);
    return block;
}

static void *trial_copy(struct trial *t, const void *bytes, size_t size)
{
    return memcpy(trial_memory(t, size, 1), bytes, size);
}

size_t buffer_bytes(const struct buffer *buffer)
{
    return buffer->count * type_size(buffer->type);
}

struct string_list description_kernels(const struct description *d, struct string_list companions)
{
    struct string_list kernels = { 0 };

    for (size_t i = 0; i < companions.count; i++)
        list_add_once(&kernels, companions.strings[i]);
    for (size_t i = 0; i < d->launch_count; i++)
        list_add_once(&kernels, d->launches[i].entry);
    return kernels;
}

char *test_source(const struct test *test, struct string_list kernels)
{
    if (test->outside)
        return copy_string(test->outside->source);
    char *path = format_string("kernels/%s", test->kernel), *whole = source_assemble(path);
    char *part = source_only(whole, kernels.strings, kernels.count);

    free(whole);
    free(path);
    return part;
}

char *source_alone(const struct test *test)
{
    /* The user's file is shown whole, and their body may be what crashed. */
    if (test->outside)
        return copy_string(test->outside->source);

    const struct user_input user = { 0 };
    struct shape shape = shape_1d(MAX(test->min_items, 1), MAX(test->min_items, 1));
    struct description *d = describe(test, &shape, 0, &user, (struct draw_list){ 0 });
    struct string_list kernels = description_kernels(d, (struct string_list){ 0 });
    char *source = test_source(test, kernels);

    free(kernels.strings);
    description_free(d);
    return source;
}

static struct launch *current_launch(struct trial *t)
{
    return &t->description->launches[t->description->launch_count - 1];
}

static void add_argument(struct trial *t, struct argument argument)
{
    struct launch *launch = current_launch(t);
    APPEND(launch->arguments, launch->argument_count, argument);
}

void next_launch(struct trial *t, const char *entry, struct shape shape)
{
    struct description *d = t->description;

    shape_complete(&shape);
    APPEND(d->launches, d->launch_count, (struct launch){ .entry = entry, .shape = shape });
}

static struct buffer *find_buffer(struct trial *t, const char *name)
{
    struct description *d = t->description;

    for (size_t i = 0; i < d->buffer_count; i++)
        if (strcmp(d->buffers[i].name, name) == 0)
            return &d->buffers[i];
    fatal("%s: the body has declared no buffer called \"%s\"", t->test->name, name);
}

struct buffer *add_buffer(struct trial *t, const char *name, enum type type, size_t count)
{
    struct description *d = t->description;
    /* OpenCL has no empty buffer. */
    struct buffer buffer = { .name = name, .type = type, .count = MAX(count, 1) };

    if (buffer_bytes(&buffer) > MAX_BUFFER_BYTES)
        skip_case(t, "a buffer would be above the limit of 256 MiB");
    buffer.initial = trial_memory(t, buffer.count, type_size(type));
    add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER, .buffer = d->buffer_count });
    APPEND(d->buffers, d->buffer_count, buffer);
    return &d->buffers[d->buffer_count - 1];
}

void pass_buffer(struct trial *t, const char *name)
{
    size_t index = (size_t)(find_buffer(t, name) - t->description->buffers);
    add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER, .buffer = index });
}

void repeat_arguments(struct trial *t, size_t launch, size_t count)
{
    const struct description *d = t->description;

    if (launch + 1 >= d->launch_count || count > d->launches[launch].argument_count)
        fatal("%s: there is no earlier launch %zu with %zu arguments", t->test->name, launch,
              count);
    for (size_t i = 0; i < count; i++)
        add_argument(t, d->launches[launch].arguments[i]);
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
    buffer->want = trial_copy(t, buffer->initial, buffer_bytes(buffer));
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

void *output_rows(struct trial *t, const char *name, enum type type, const char *labels)
{
    size_t rows = 1;

    for (const char *c = labels; *c; c++)
        rows += *c == ',';
    struct buffer *buffer = add_poisoned(t, name, type, rows * t->shape.items);
    buffer->per_item = !t->shape.automatic;
    buffer->row_labels = labels;
    return expect(t, buffer);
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

void read_by_mapping(struct trial *t, const char *name)
{
    find_buffer(t, name)->mapped = true;
}

void show_counters(struct trial *t, const char *name, const char *const *labels)
{
    find_buffer(t, name)->counter_labels = labels;
}

void local_memory(struct trial *t, size_t bytes)
{
    add_argument(t, (struct argument){ .kind = ARGUMENT_LOCAL, .bytes = MAX(bytes, 1) });
}

static struct array add_fact(struct trial *t, const char *name, enum type type, size_t count,
                             const void *values)
{
    struct description *d = t->description;
    const void *copy = trial_copy(t, values, count * type_size(type));
    struct array array = { name, type, count, copy, copy };

    APPEND(d->facts, d->fact_count, array);
    return array;
}

void fact(struct trial *t, const char *name, uint64_t value)
{
    add_fact(t, name, U64, 1, &value);
}

void argument(struct trial *t, const char *name, enum type type, size_t count, const void *values)
{
    add_argument(t, (struct argument){ .kind = ARGUMENT_VALUE,
                                       .bytes = count * type_size(type),
                                       .value = add_fact(t, name, type, count, values) });
}

uint32_t argument_u32(struct trial *t, const char *name, uint32_t value)
{
    argument(t, name, U32, 1, &value);
    return value;
}

void check_with(struct trial *t, const char *file, const char *name, checker_function *function)
{
    uint32_t *start = trial_memory(t, t->shape.groups + 1, sizeof *start);

    for (size_t g = 0; g <= t->shape.groups; g++)
        start[g] = (uint32_t)shape_group(&t->shape, g).first;
    add_fact(t, "group_start", U32, t->shape.groups + 1, start);
    t->description->checker = function;
    t->description->checker_name = name;
    t->description->checker_file = file;
}

void depends_on_rounding(struct trial *t)
{
    t->description->depends_on_rounding = true;
}

void expect_local_memory(struct trial *t, size_t bytes)
{
    current_launch(t)->least_local_memory = bytes;
}

void skip_case(struct trial *t, const char *reason)
{
    t->description->skip = reason;
}

struct description *describe(const struct test *test, const struct shape *shape, uint64_t seed,
                             const struct user_input *user, struct draw_list forced)
{
    struct description *d = allocate(1, sizeof *d);

    d->trial = (struct trial){ .test = test, .shape = *shape, .user = user, .description = d };
    d->forced = forced;
    d->seed = hash_number(hash_string(seed, test->name), shape->dims);
    for (unsigned i = 0; i < shape->dims; i++)
        d->seed = hash_number(hash_number(hash_number(d->seed, shape->local[i]), shape->global[i]),
                              shape->offset[i]);
    if (test->entry)
        next_launch(&d->trial, test->entry, *shape);
    test->body(&d->trial);
    return d;
}

void description_free(struct description *d)
{
    if (!d)
        return;
    for (size_t i = 0; i < d->launch_count; i++)
        free(d->launches[i].arguments);
    for (size_t i = 0; i < d->block_count; i++)
        free(d->blocks[i]);
    free(d->blocks);
    free(d->buffers);
    free(d->launches);
    free(d->facts);
    free(d->drawn.draws);
    free(d);
}
