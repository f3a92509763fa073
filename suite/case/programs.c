/* What a body calls for several programs, and for programs of several units. */
#include "suite/case/describe.h"

static struct program *find_program(struct trial *t, size_t program)
{
    require(t, program < t->draft->c->program_count, "a program is named that is not there");
    return &t->draft->c->programs[program];
}

size_t trial_add_program(struct trial *t, const char *file, const char *options)
{
    struct test_case *c = t->draft->c;

    require(t, c->program_count < TRIAL_MOST_PROGRAMS, "a case has at most 4 programs");
    APPEND(c->programs, c->program_count, (struct program){ .options = options });
    trial_add_unit(t, c->program_count - 1, file);
    return c->program_count - 1;
}

size_t trial_add_module(struct trial *t, const void *module, size_t bytes, const char *options)
{
    const size_t program = trial_add_program(t, "module.spv", options);
    struct unit *unit = find_program(t, program)->units;

    require(t, module && bytes, "a module is empty");
    unit->module = keep_copy(t, module, bytes);
    unit->module_size = bytes;
    case_need(t->draft->c, NEED(SPIRV));
    return program;
}

void trial_add_unit(struct trial *t, size_t program, const char *file)
{
    struct program *p = find_program(t, program);

    APPEND(p->units, p->unit_count, (struct unit){ .file = file });
    case_need(t->draft->c, p->unit_count > 1 ? NEED(LINKER) : 0);
}

void trial_set_unit(struct trial *t, size_t program, struct trial_unit how)
{
    struct program *p = find_program(t, program);

    require(t, !how.replace || (*how.replace && how.with),
            "a replacement lacks one of its two texts");
    require(t, !how.header_name || p->unit_count > 1,
            "the first unit of a program cannot be a header");
    p->units[p->unit_count - 1].how = how;
}

void trial_build_twice(struct trial *t, size_t program, const char *first_options)
{
    find_program(t, program)->first_options = first_options;
}

void trial_specialise(struct trial *t, size_t program, uint32_t id, enum type type, uint64_t bits)
{
    struct program *p = find_program(t, program);
    struct specialisation *all = trial_memory(t, p->constant_count + 1, sizeof *all);
    void *value = trial_memory(t, 1, type_size(type));

    require(t, p->unit_count == 1, "only a program of one module can be specialised");
    value_store(type, value, 0, bits);
    for (size_t i = 0; i < p->constant_count; i++)
        all[i] = p->constants[i];
    all[p->constant_count++] =
        (struct specialisation){ id, { "constant", type, 1, value, value }, p->first_options };
    p->constants = all;
    need_named(t, "specialisation");
}

void trial_use_program(struct trial *t, size_t program)
{
    find_program(t, program);
    latest_step(t)->program = program;
}
