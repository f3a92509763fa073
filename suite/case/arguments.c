/* What a body calls for the arguments of a launch, but for those that declare a buffer. */
#include "suite/case/describe.h"

struct launch *current_launch(struct trial *t)
{
    struct step *step = latest_step(t);

    if (step->kind != STEP_LAUNCH)
        fatal("%s: an argument must follow its launch, before any other step", t->test->name);
    return &step->launch;
}

void add_argument(struct trial *t, struct argument argument)
{
    struct launch *launch = current_launch(t);
    APPEND(launch->arguments, launch->argument_count, argument);
}

void pass_buffer(struct trial *t, const char *name)
{
    add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER, .buffer = buffer_index(t, name) });
}

void repeat_arguments(struct trial *t, size_t launch, size_t count)
{
    const struct step *earlier = next_launch_step(t->draft->c, NULL);

    for (size_t i = 0; earlier && i < launch; i++)
        earlier = next_launch_step(t->draft->c, earlier);
    if (!earlier || earlier == latest_step(t) || count > earlier->launch.argument_count)
        fatal("%s: there is no earlier launch %zu with %zu arguments", t->test->name, launch,
              count);
    for (size_t i = 0; i < count; i++)
        add_argument(t, earlier->launch.arguments[i]);
}

void local_memory(struct trial *t, size_t bytes)
{
    add_argument(t, (struct argument){ .kind = ARGUMENT_LOCAL, .bytes = MAX(bytes, 1) });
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

void pass_null(struct trial *t, bool as_object)
{
    add_argument(t,
                 (struct argument){ .kind = as_object ? ARGUMENT_NULL_OBJECT : ARGUMENT_NO_VALUE });
}

void pass_part(struct trial *t, const char *name, size_t first, size_t count)
{
    size_t size = type_size(find_range(t, name, first, count)->type);

    add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER,
                                       .buffer = buffer_index(t, name),
                                       .offset = first * size,
                                       .bytes = count * size });
}

/* NULL if no earlier step has set the arguments of the latest step's kernel. */
static const struct launch *last_set(const struct trial *t)
{
    const struct step *latest = latest_step(t);

    for (const struct step *step = latest; step > t->draft->c->steps;)
        if ((--step)->kind == STEP_LAUNCH && step->program == latest->program &&
            step->manner != TRIAL_CLONED && step->manner != TRIAL_IN_OWN_THREAD &&
            strcmp(step->launch.entry, latest->launch.entry) == 0)
            return &step->launch;
    return NULL;
}

void keep_arguments(struct trial *t, size_t count)
{
    size_t first = current_launch(t)->argument_count;
    const struct launch *earlier = last_set(t);

    require(t, earlier && first + count <= earlier->argument_count,
            "an argument is kept that no earlier launch of the kernel has set");
    for (size_t i = first; earlier && i < first + count; i++) {
        struct argument kept = earlier->arguments[i];

        require(t, kept.kind != ARGUMENT_BUFFER || !kept.bytes,
                "a part of a buffer cannot be kept");
        kept.kept = true;
        add_argument(t, kept);
    }
}

void drop_argument(struct trial *t)
{
    require(t, current_launch(t)->argument_count > 0, "the launch has no argument to drop");
    current_launch(t)->argument_count--;
}

void trial_reach(struct trial *t, const char *name)
{
    struct launch *launch = current_launch(t);

    require(t, buffer_has_address(find_buffer(t, name)),
            "a pointer can be stored only to memory that has an address");
    APPEND(launch->reached, launch->reached_count, buffer_index(t, name));
}
