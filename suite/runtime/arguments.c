/* The arguments of a launch, and the memory that it reaches without one. */
#include "reference/image.h"
#include "suite/runtime/run.h"

static void create_by_properties(const struct run *r, struct variable *made, struct trial_sampler s)
{
    const struct caller *c = r->c;
    const struct operand properties[][2] = {
        { s.normalized ? WORD(0) : WORD(CL_SAMPLER_NORMALIZED_COORDS), WORD(CL_FALSE) },
        { s.addressing == TRIAL_ADDRESS_CLAMP ? WORD(0) : WORD(CL_SAMPLER_ADDRESSING_MODE),
          image_word(c, addressing_modes[s.addressing]) },
        { s.linear ? WORD(CL_SAMPLER_FILTER_MODE) : WORD(0), WORD(CL_FILTER_LINEAR) },
    };
    cl_sampler_properties list[2 * COUNT(properties) + 1] = { 0 }, *next = list;
    const char *text = "";

    for (size_t i = 0; i < COUNT(properties); i++) {
        for (size_t k = 0; properties[i][0].number && k < 2; k++) {
            *next++ = properties[i][k].number;
            text = list_words(c->listing, "%s %s,", text, properties[i][k].text);
        }
    }
    CREATE(c, made, clCreateSamplerWithProperties, value_of(&r->context->context),
           spelled(c, list, "((cl_ulong[]){%s 0 })", text));
}

static const struct variable *sampler_of(struct run *r, struct trial_sampler s)
{
    const struct caller *c = r->c;
    const unsigned which = 8 * s.addressing + 4U * s.normalized + 2U * s.linear + s.by_properties;
    struct variable *made = &r->samplers[which];

    if (made->set)
        return made;
    *made = variable(c, "cl_sampler", "sampler%u", which);
    if (s.by_properties)
        create_by_properties(r, made, s);
    else
        CREATE(c, made, clCreateSampler, value_of(&r->context->context),
               s.normalized ? WORD(CL_TRUE) : WORD(CL_FALSE),
               image_word(c, addressing_modes[s.addressing]),
               s.linear ? WORD(CL_FILTER_LINEAR) : WORD(CL_FILTER_NEAREST));
    return made;
}

void release_samplers(struct run *r)
{
    for (size_t i = 0; i < COUNT(r->samplers); i++)
        release(r->c, FUNCTION_clReleaseSampler, &r->samplers[i]);
}

static bool is_image(const struct run *r, const struct argument *a)
{
    return r->tc->buffers[a->buffer].image && !a->is_store && !a->bytes;
}

struct operand argument_size(const struct caller *c, const struct argument *a)
{
    return a->kind == ARGUMENT_LOCAL || a->kind == ARGUMENT_VALUE ? number(c, a->bytes)
           : a->kind == ARGUMENT_SAMPLER                          ? WORD(sizeof(cl_sampler))
                                                                  : WORD(sizeof(cl_mem));
}

struct operand argument_value(struct run *r, const struct argument *a)
{
    static cl_mem no_object;

    if (a->kind == ARGUMENT_BUFFER)
        return address_of(r->c, is_image(r, a) ? memory_image(&r->memory, a->buffer)
                                               : memory_object(&r->memory, a->buffer));
    return a->kind == ARGUMENT_VALUE         ? values(r->c, &a->value)
           : a->kind == ARGUMENT_SAMPLER     ? address_of(r->c, sampler_of(r, a->sampler))
           : a->kind == ARGUMENT_NULL_OBJECT ? spelled(r->c, &no_object, "&(cl_mem){ NULL }")
                                             : NONE;
}

/* A sub-buffer that is made for it goes to `part`. */
static void set_argument(struct run *r, const struct step *step, size_t i, struct operand kernel,
                         struct variable *part)
{
    const struct caller *c = r->c;
    const struct argument *a = &step->launch.arguments[i];
    const struct operand size = argument_size(c, a);

    if (a->kind == ARGUMENT_BUFFER && !is_image(r, a)) {
        *part = variable(c, "cl_mem", "part%zu_%zu", step_number(r, step), i);
        family_of(&r->memory, a->buffer)
            ->pass(&r->memory, (struct span){ a->buffer, a->offset, a->bytes }, kernel,
                   number(c, i), part);
    } else if (a->kind == ARGUMENT_VALUE && step->manner == TRIAL_FROM_SCRATCH) {
        const struct variable scratch =
            lend(c, values(c, &a->value), size, step_number(r, step), i);

        CALL(c, clSetKernelArg, kernel, number(c, i), size, value_of(&scratch));
        spoil(c, &scratch, size);
    } else {
        const struct operand value = argument_value(r, a);

        CALL(c, clSetKernelArg, kernel, number(c, i), size, value);
    }
}

static void list_reached_memory(const struct run *r, const struct step *step, struct operand kernel)
{
    const struct caller *c = r->c;
    const struct launch *l = &step->launch;
    const void **pointers AUTO_FREE = allocate(l->reached_count, sizeof *pointers);
    const struct operand size = { .number = l->reached_count * sizeof *pointers,
                                  .text = list_words(c->listing, "%zu * sizeof(void *)",
                                                     l->reached_count) };
    const char *text = "";

    for (size_t i = 0; i < l->reached_count; i++) {
        struct operand pointer = memory_pointer(&r->memory, l->reached[i], 0);
        pointers[i] = pointer.pointer;
        text = list_words(c->listing, "%s %s,", text, pointer.text);
    }
    const struct variable list = lend(c, spelled(c, pointers, "((void *[]){%s })", text), size,
                                      step_number(r, step), l->argument_count);
    CALL(c, clSetKernelExecInfo, kernel, family_of(&r->memory, *l->reached)->list_of_reached, size,
         value_of(&list));
    spoil(c, &list, size);
}

static void let_reach_all(const struct run *r, const struct launch *l, struct operand kernel)
{
    static const cl_bool yes = CL_TRUE;
    const struct caller *c = r->c;

    for (size_t i = 0; i < l->reached_count; i++) {
        const cl_uint kind = family_of(&r->memory, l->reached[i])->reaching_all;
        size_t first = 0;

        while (family_of(&r->memory, l->reached[first])->reaching_all != kind)
            first++;
        if (first == i)
            CALL(c, clSetKernelExecInfo, kernel, number(c, kind), WORD(sizeof(cl_bool)),
                 spelled(c, &yes, "&(cl_bool){ CL_TRUE }"));
    }
}

void set_arguments(struct run *r, const struct step *step, struct operand kernel)
{
    const struct launch *l = &step->launch;
    struct remains *own = &r->remains[step_number(r, step)];

    own->parts = allocate(l->argument_count, sizeof *own->parts);
    for (size_t i = 0; i < l->argument_count; i++)
        if (!l->arguments[i].kept)
            set_argument(r, step, i, kernel, &own->parts[i]);
    if (l->reached_count && (step->forms & TRIAL_REACHING_ALL))
        let_reach_all(r, l, kernel);
    else if (l->reached_count)
        list_reached_memory(r, step, kernel);
}
