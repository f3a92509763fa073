#include "suite/runtime/programs.h"

_Static_assert(TRIAL_MOST_PROGRAMS <= RECENT_PROGRAMS, "a case's programs are kept together");

struct built {
    char *key;
    /* Why it did not build. Once may be chance; after twice, or in a witness, it is not built
     * again. */
    struct result refusal;
    unsigned refusals;
    bool wanted_later;
    struct variable handle;
    struct kernel *kernels;
    size_t kernel_count;
};

static void built_free(const struct caller *c, struct built *built)
{
    if (!built)
        return;
    for (size_t i = 0; i < built->kernel_count; i++) {
        release(c, FUNCTION_clReleaseKernel, &built->kernels[i].handle);
        free(built->kernels[i].entry);
    }
    release(c, FUNCTION_clReleaseProgram, &built->handle);
    result_free(&built->refusal);
    free(built->kernels);
    free(built->key);
    free(built);
}

void program_cache_free(const struct caller *c, struct program_cache *cache)
{
    for (size_t i = 0; i < KEPT_PROGRAMS; i++)
        built_free(c, cache->kept[i]);
}

/* Two equal programs of one case stay two. */
static char *key_of(const struct program_cache *cache, const struct test_case *tc, size_t index)
{
    const struct program *p = &tc->programs[index];
    struct text key = { 0 };

    text_printf(&key, "%zu %d %s\n", index, (int)tc->route,
                p->first_options ? p->first_options : "");
    for (const struct specialisation *s = p->constants; s && s < p->constants + p->constant_count;
         s++)
        text_printf(&key, "constant %" PRIu32 " %d %" PRIx64 "\n", s->id, s->after_first_build,
                    value_load(s->value.type, s->value.before, 0));
    if (p->keeps_state)
        text_printf(&key, "after %zu kernels\n", cache->kernels_made);
    /* A driver may go wrong when one kernel object takes SVM and a buffer in turn, which the
     * captured program need not have asked of it. */
    for (size_t b = 0; (tc->flags & TEST_CAPTURED) && b < tc->buffer_count; b++)
        if (buffer_is_shared(&tc->buffers[b]))
            text_printf(&key, "svm %zu\n", b);
    for (size_t u = 0; u < p->unit_count; u++) {
        const struct trial_unit *how = &p->units[u].how;
        char *text AUTO_FREE = unit_text(tc, &p->units[u]);

        text_printf(&key, " %d%d%d %s\n%s\n%zu %s", how->in_library, how->saved, how->in_pieces,
                    how->options, how->header_name ? how->header_name : "", strlen(text), text);
    }
    return text_take(&key);
}

/* Where the program with this key is; or else the place that a new one may take. */
static size_t place_for(const struct program_cache *cache, const char *key)
{
    size_t at = 0, stale = 0;

    for (; at < KEPT_PROGRAMS && cache->kept[at]; at++) {
        if (strcmp(cache->kept[at]->key, key) == 0)
            return at;
        if (at >= RECENT_PROGRAMS - 1 && !cache->kept[at]->wanted_later)
            stale = at;
    }
    return stale ? stale : MIN(at, KEPT_PROGRAMS - 1);
}

/* Takes the key. Moves the program with it to the front, or else a new one. */
static struct built *bring_forward(const struct caller *c, struct program_cache *cache, char *key)
{
    size_t at = place_for(cache, key);
    struct built *found = cache->kept[at];

    if (found && strcmp(found->key, key) == 0) {
        free(key);
    } else {
        built_free(c, found);
        found = allocate(1, sizeof *found);
        found->key = key;
    }
    memmove(cache->kept + 1, cache->kept, at * sizeof *cache->kept);
    return cache->kept[0] = found;
}

static void build(const struct caller *c, const struct context *context,
                  const struct program_cache *cache, struct test_case *tc, size_t index)
{
    struct built *built = cache->used[index];
    const struct program *p = &tc->programs[index];

    release(c, FUNCTION_clReleaseProgram, &built->handle);
    built->handle = variable(c, "cl_program", "%s%zu", prefixed(c->listing, "program"), index);
    for (struct unit *u = p->units; tc->offline && u < p->units + p->unit_count; u++)
        if (!u->module && !has_failed(c))
            context->hooks.compile(context->hooks.data, tc, u, c->result);
    if (!has_failed(c))
        build_program(c, context, tc, index, cache->dump_directory, &built->handle);
    result_free(&built->refusal);
    built->refusals = has_failed(c) ? built->refusals + 1 : 0;
    built->refusals += tc->known_to_fail && c->result->cause == CAUSE_BUILD_REFUSED;
    if (has_failed(c))
        built->refusal = result_copy(c->result);
}

const struct variable *program_of(const struct program_cache *cache, const struct step *launch)
{
    return &cache->used[launch->program]->handle;
}

static struct kernel *find_kernel(const struct program_cache *cache, const struct step *launch)
{
    const struct built *built = cache->used[launch->program];

    for (size_t i = 0; i < built->kernel_count; i++)
        if (strcmp(built->kernels[i].entry, launch->launch.entry) == 0)
            return &built->kernels[i];
    return NULL;
}

const struct kernel *kernel_of(const struct program_cache *cache, const struct step *launch)
{
    return find_kernel(cache, launch);
}

static void add_kernel(const struct caller *c, const struct context *context,
                       struct program_cache *cache, const struct step *launch)
{
    struct built *built = cache->used[launch->program];
    size_t n = cache->kernels_made++;
    struct kernel k = { .handle = variable(c, "cl_kernel", "kernel%zu", n),
                        .max_items = variable(c, "size_t", "limit%zu", n),
                        .multiple = variable(c, "size_t", "multiple%zu", n),
                        .local_memory = variable(c, "cl_ulong", "local_bytes%zu", n) };

    CREATE(c, &k.handle, clCreateKernel, value_of(&built->handle), string(c, launch->launch.entry));
    struct operand kernel = value_of(&k.handle), device = value_of(&context->id);
    CALL(c, clGetKernelWorkGroupInfo, kernel, device, WORD(CL_KERNEL_WORK_GROUP_SIZE),
         WORD(sizeof(size_t)), into(c, &k.max_items), NONE);
    CALL(c, clGetKernelWorkGroupInfo, kernel, device,
         WORD(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), WORD(sizeof(size_t)),
         into(c, &k.multiple), NONE);
    CALL(c, clGetKernelWorkGroupInfo, kernel, device, WORD(CL_KERNEL_LOCAL_MEM_SIZE),
         WORD(sizeof(cl_ulong)), into(c, &k.local_memory), NONE);
    if (has_failed(c)) {
        release(c, FUNCTION_clReleaseKernel, &k.handle);
        return;
    }
    k.entry = copy_string(launch->launch.entry);
    APPEND(built->kernels, built->kernel_count, k);
}

/* A driver may need local memory of its own for each such argument, and tell only once they are
 * set. */
static void weigh_local_arguments(const struct caller *c, const struct context *context,
                                  struct kernel *k, const struct launch *l)
{
    struct variable reported = { .name = k->local_memory.name };
    size_t bytes = 0;

    for (size_t i = 0; i < l->argument_count; i++) {
        if (l->arguments[i].kind != ARGUMENT_LOCAL)
            continue;
        bytes += l->arguments[i].bytes;
        /* More than the device has is never set. */
        if (bytes > context->device->local_memory)
            return;
        CALL(c, clSetKernelArg, value_of(&k->handle), number(c, i),
             number(c, l->arguments[i].bytes), NONE);
    }
    if (bytes)
        CALL(c, clGetKernelWorkGroupInfo, value_of(&k->handle), value_of(&context->id),
             WORD(CL_KERNEL_LOCAL_MEM_SIZE), WORD(sizeof(cl_ulong)), address_of(c, &reported),
             NONE);
    k->beyond_arguments =
        MAX(k->beyond_arguments, reported.is.wide > bytes ? (size_t)reported.is.wide - bytes : 0);
}

void use_programs(const struct caller *c, const struct context *context,
                  struct program_cache *cache, struct test_case *tc)
{
    for (size_t i = 0; i < tc->program_count && !has_failed(c); i++) {
        struct built *built = cache->used[i] = bring_forward(c, cache, key_of(cache, tc, i));

        built->wanted_later |= tc->flags & TEST_KEEPS_PROGRAM;
        if (built->refusals > 1) {
            result_set(c->result, built->refusal.cause, "%s", built->refusal.message);
            c->result->output = copy_string(built->refusal.output);
        } else if (built->refusals || !built->handle.set) {
            build(c, context, cache, tc, i);
        }
    }
    FOR_EACH_LAUNCH(step, tc) {
        if (!has_failed(c) && !kernel_of(cache, step))
            add_kernel(c, context, cache, step);
        if (!has_failed(c))
            find_kernel(cache, step)->beyond_arguments = 0;
    }
    FOR_EACH_LAUNCH(step, tc)
        if (!has_failed(c))
            weigh_local_arguments(c, context, find_kernel(cache, step), &step->launch);
}
