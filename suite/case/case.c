#include "suite/case/case.h"

#include "suite/case/device.h"
#include "suite/case/source.h"

struct unit *next_unit(const struct test_case *c, const struct unit *previous)
{
    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++) {
        for (struct unit *u = p->units; u < p->units + p->unit_count; u++) {
            if (!previous)
                return u;
            previous = u == previous ? NULL : previous;
        }
    }
    return NULL;
}

const struct step *next_launch_step(const struct test_case *c, const struct step *previous)
{
    for (size_t i = previous ? (size_t)(previous - c->steps) + 1 : 0; i < c->step_count; i++)
        if (c->steps[i].kind == STEP_LAUNCH)
            return &c->steps[i];
    return NULL;
}

void *case_keep(struct test_case *c, void *block)
{
    APPEND(c->blocks, c->block_count, block);
    return block;
}

void case_need(struct test_case *c, uint64_t needs)
{
    c->needs = caps_or(c->needs, caps_of(needs));
}

void case_free(struct test_case *c)
{
    if (!c)
        return;
    for (size_t i = 0; i < c->program_count; i++)
        free(c->programs[i].units);
    for (size_t i = 0; i < c->step_count; i++) {
        free(c->steps[i].launch.arguments);
        free(c->steps[i].launch.reached);
        free(c->steps[i].waits);
    }
    for (size_t i = 0; i < c->block_count; i++)
        free(c->blocks[i]);
    free(c->blocks);
    free(c->programs);
    free(c->buffers);
    free(c->out_of_order);
    free(c->steps);
    free(c->oracle.facts);
    free(c->drawn.draws);
    free(c);
}

void case_free_at(struct test_case **c)
{
    case_free(*c);
}

size_t buffer_bytes(const struct buffer *buffer)
{
    return buffer->count * type_size(buffer->type);
}

const struct memory_kind *memory_kind_of(const struct buffer *buffer)
{
    static const struct memory_kind kinds[] = {
#define MEMORY_KIND(name, family, flags, ...) { __VA_ARGS__ },
#include "suite/case/memory_kinds.h"
#undef MEMORY_KIND
    };

    return &kinds[buffer->kind];
}

void place_buffer(struct test_case *c, struct buffer *buffer, enum trial_memory_kind kind)
{
    buffer->kind = kind;
    c->needs = caps_or(c->needs, caps_named(memory_kind_of(buffer)->needs));
    if (buffer->image)
        c->needs = caps_or(c->needs, image_needs(buffer->image));
    if (buffer->image && buffer->image->type == TRIAL_2D && buffer_is_object(buffer))
        c->needs = caps_or(c->needs, caps_named("2d-from-buffer"));
}

bool buffer_is_shared(const struct buffer *buffer)
{
    return memory_kind_of(buffer)->handle == HANDLE_POINTER;
}

bool buffer_is_object(const struct buffer *buffer)
{
    return memory_kind_of(buffer)->handle == HANDLE_OBJECT;
}

bool buffer_has_address(const struct buffer *buffer)
{
    return buffer_is_shared(buffer) || memory_kind_of(buffer)->addressed;
}

bool buffer_is_hosts_own(const struct buffer *buffer)
{
    return memory_kind_of(buffer)->handle == HANDLE_NONE;
}

bool step_is_command(const struct step *step)
{
    return step->kind < STEP_GATE && step->manner != TRIAL_RECORDED &&
           step->manner != TRIAL_IN_OWN_THREAD && step->manner != TRIAL_UPDATING;
}

bool case_has_source(const struct test_case *c)
{
    FOR_EACH_UNIT(u, c)
        if (!u->source)
            return false;
    return true;
}

bool case_takes_binaries(const struct test_case *c)
{
    return c->offline && c->route == ROUTE_BINARY;
}

char *unit_text(const struct test_case *c, const struct unit *unit)
{
    const struct text module = { .data = (char *)unit->module, .length = unit->module_size };

    return unit->source
               ? copy_string(unit->source)
               : source_for_module(case_takes_binaries(c) ? "A binary" : "SPIR-V", &module);
}

bool step_is_transfer(const struct step *step)
{
    return step->kind >= STEP_WRITE && step->kind <= STEP_WRITE_ADDRESS;
}

bool case_has_manner(const struct test_case *c, enum trial_manner manner)
{
    for (size_t i = 0; i < c->step_count; i++)
        if (c->steps[i].manner == manner)
            return true;
    return false;
}

void add_launched_kernels(const struct test_case *c, size_t program, struct string_list *kernels)
{
    FOR_EACH_LAUNCH(step, c)
        if (step->program == program)
            list_add_once(kernels, step->launch.entry);
}

bool case_includes_relatively(const struct test_case *c)
{
    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        for (const char *at = p->options; (at = strstr(at, "-I")); at += 2)
            if ((at == p->options || strchr(" \t\n", at[-1])) &&
                at[2 + strspn(at + 2, " \t\"")] != '/')
                return true;
    return false;
}
