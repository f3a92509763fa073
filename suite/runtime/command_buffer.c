/* The case's command buffer: launches are recorded in it, replayed and updated. */
#include "suite/runtime/api.h"
#include "suite/runtime/dispatch.h"
#include "suite/runtime/run.h"

static void create_command_buffer(struct run *r, const struct step *step)
{
    static const cl_ulong may_change[] = { 0x1293, 2, 0 };
    const struct caller *c = r->c;

    r->command_buffer = variable(c, "void *", "command_buffer");
    CREATE(c, &r->command_buffer, clCreateCommandBufferKHR, WORD(1),
           address_of(c, &r->queues[step->queue]),
           case_has_manner(r->tc, TRIAL_UPDATING)
               ? spelled(c, may_change, "((cl_ulong[]){ 0x1293, 2, 0 }) /* mutable */")
               : NONE);
}

void record_launch(struct run *r, const struct step *step, struct operand kernel,
                   struct range range)
{
    const struct caller *c = r->c;
    struct remains *own = &r->remains[step_number(r, step)];

    if (!r->last_point)
        create_command_buffer(r, step);
    own->point = variable(c, "cl_uint", "point%zu", step_number(r, step));
    own->mutable = variable(c, "void *", "recorded%zu", step_number(r, step));
    CALL(c, clCommandNDRangeKernelKHR, value_of(&r->command_buffer), NONE, NONE, kernel, range.dims,
         range.offset, range.global, range.local, number(c, r->last_point != NULL),
         r->last_point ? address_of(c, r->last_point) : NONE, into(c, &own->point),
         case_has_manner(r->tc, TRIAL_UPDATING) ? into(c, &own->mutable) : NONE);
    r->last_point = &own->point;
}

void replay_launches(struct run *r, struct command k)
{
    const struct operand buffer = value_of(&r->command_buffer);

    if (r->last_point)
        CALL(r->c, clFinalizeCommandBufferKHR, buffer);
    r->last_point = NULL;
    CALL(r->c, clEnqueueCommandBufferKHR, WORD(0), NONE, buffer, k.count, k.waits, k.event);
}

struct argument_list {
    struct dispatch_argument *arguments;
    cl_uint count;
    const char *text;
};

/* Those that the step does not keep, and that are pointers or else are not. */
static struct argument_list new_arguments(struct run *r, const struct launch *l, bool pointers)
{
    struct argument_list list = { allocate(l->argument_count, sizeof *list.arguments), 0, "" };

    for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++) {
        if (a->kept || pointers != (a->kind == ARGUMENT_BUFFER &&
                                    buffer_is_shared(&r->tc->buffers[a->buffer])))
            continue;
        const struct operand size = argument_size(r->c, a),
                             value = pointers ? memory_pointer(&r->memory, a->buffer, a->offset)
                                              : argument_value(r, a);
        const cl_uint index = (cl_uint)(a - l->arguments);

        list.arguments[list.count++] =
            (struct dispatch_argument){ index, (size_t)size.number, value.pointer };
        list.text = list_words(r->c->listing, "%s { %u, %s, %s },", list.text, index, size.text,
                               value.text);
    }
    list.text = list.count
                    ? list_words(r->c->listing, "(struct dispatch_argument[]){%s }", list.text)
                    : "NULL";
    return list;
}

/* A NULL would leave the earlier offset, so an update that has none gives zeros. */
void update_launch(struct run *r, const struct step *step, struct range range)
{
    static const cl_uint of_a_dispatch = 0;
    const struct caller *c = r->c;
    const struct shape *shape = &step->launch.shape;
    const struct variable *command = &r->remains[step->subject].mutable;
    const bool reshapes = caps_within(caps_named("mutable-shapes"), r->tc->needs);
    const struct operand offset = reshapes ? sizes(c, shape->dims, shape->offset) : NONE,
                         global = reshapes ? range.global : NONE,
                         local = reshapes ? range.local : NONE;
    struct argument_list plain AUTO_FREE = new_arguments(r, &step->launch, false),
                               pointers AUTO_FREE = new_arguments(r, &step->launch, true);
    const struct dispatch_update update = { .command = command->is.pointer,
                                            .argument_count = plain.count,
                                            .pointer_count = pointers.count,
                                            .arguments = plain.count ? plain.arguments : NULL,
                                            .pointers = pointers.count ? pointers.arguments : NULL,
                                            .offset = offset.pointer,
                                            .global = global.pointer,
                                            .local = local.pointer };
    const void *const updates[] = { &update };

    CALL(c, clUpdateMutableCommandsKHR, value_of(&r->command_buffer), WORD(1),
         spelled(c, &of_a_dispatch, "&(cl_uint){ 0 }"),
         spelled(
             c, updates,
             "((void *[]){ &(struct dispatch_update){ %s, %u, %u, 0, 0, %s, %s, NULL, %s, %s, %s "
             "} })",
             command->name, plain.count, pointers.count, plain.text, pointers.text, offset.text,
             global.text, local.text));
}
