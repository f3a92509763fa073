/* The constructs of host calls. No generated kernel has any of them. */
#include "suite/generate/sequences.h"
#include "suite/sequence/rules.h"

static void note_side(const struct sequence *s, const struct side *side, bool *has)
{
    const struct object *o = object_at(s, side);

    if (!o)
        return;
    has[CONSTRUCT_SHARED_POINTER] |= kind_of_object(o)->handle == HANDLE_POINTER;
    has[CONSTRUCT_HOST_POINTER] |= o->kind == TRIAL_HOST_POINTER ||
                                   o->kind == TRIAL_WHOLE_HOST_POINTER ||
                                   o->kind == TRIAL_IMAGE_HOST_POINTER;
    has[CONSTRUCT_IMAGE_OBJECT] |= o->form != OBJECT_BYTES;
    has[CONSTRUCT_PART] |= side->is_part;
}

struct constructs constructs_of_call(const struct sequence *s, const struct host_call *c)
{
    const bool is_launch = c->verb == VERB_LAUNCH;
    struct constructs set = { 0 };
    bool *has = set.has;

    note_side(s, &c->to, has);
    note_side(s, &c->from, has);
    has[CONSTRUCT_CLONED_KERNEL] = c->manner == TRIAL_CLONED;
    has[CONSTRUCT_KEPT_ARGUMENT] = is_launch && c->keeps;
    has[CONSTRUCT_LOCAL_ARGUMENT] = is_launch && c->kernel == KERNEL_SHARE;
    has[CONSTRUCT_CONSTANT_ARGUMENT] = is_launch && c->kernel == KERNEL_LOOK_UP;
    has[CONSTRUCT_NULL_ARGUMENT] = is_launch && c->kernel == KERNEL_COMBINE && !c->from.object;
    has[CONSTRUCT_USER_EVENT] = c->held_for;
    has[CONSTRUCT_OUT_OF_ORDER] = c->queue >= QUEUE_UNORDERED;
    has[CONSTRUCT_SECOND_QUEUE] = c->queue == QUEUE_SECOND;
    has[CONSTRUCT_MAPPING] = c->manner == TRIAL_BY_MAPPING;
    has[CONSTRUCT_RECTANGLE] = c->is_rectangle;
    has[CONSTRUCT_FILL] = c->verb == VERB_FILL;
    has[CONSTRUCT_COPY] = c->verb == VERB_COPY;
    has[CONSTRUCT_LAUNCH] = is_launch;
    return set;
}
