#include "suite/reduce/trims.h"

#include "suite/base/includes.h"
#include "suite/case/source.h"
#include "suite/reduce/shapes.h"
#include "suite/toolchain/syntax.h"

/* Enough for any vector. */
#define LEAST_ELEMENTS 4

struct test_case *case_with_source(const struct test_case *c, char *source)
{
    struct test_case *view = case_view(c);

    view->programs->units->source = case_keep(view, source);
    return view;
}

static bool is_one_launch(const struct test_case *c)
{
    return c->step_count == 1 && c->steps->kind == STEP_LAUNCH;
}

/* ---- The shape ---- */

static bool attempt_shape(void *data, const struct shape *shape)
{
    const struct trimmer *t = data;
    struct test_case *c = case_view(*t->best);

    c->shape = c->steps->launch.shape = *shape;
    return t->attempt(t->data, c);
}

void trim_shape(struct trimmer *t)
{
    if (is_one_launch(*t->best))
        shrink_shape((*t->best)->shape, COARSE_STEPS, attempt_shape, t);
}

/* ---- The source ---- */

void trim_source(const struct trimmer *t, const struct device *device)
{
    char *expanded =
        preprocessed(source_of(*t->best), (*t->best)->programs->units->how.options, device);
    struct string_list kernels AUTO_FREE = { 0 };

    if (expanded) {
        struct test_case *c = case_with_source(*t->best, expanded);

        c->programs->options = c->programs->units->how.options =
            case_keep(c, options_without(c->programs->units->how.options, "-D -I"));
        t->attempt(t->data, c);
    }
    add_launched_kernels(*t->best, 0, &kernels);
    if (kernels.count)
        t->attempt(t->data,
                   case_with_source(
                       *t->best, source_only(source_of(*t->best), kernels.strings, kernels.count)));
}

/* ---- Arguments ---- */

/* NULL if the kernel has no such parameter, as far as can be seen. To be freed. */
static char *without_parameter(const char *source, const char *kernel, size_t index)
{
    const char *name = source_find_name(source, kernel), *start = name ? strchr(name, '(') : NULL;

    for (size_t i = 0; start && i < index; i++)
        start = *end_of_argument(start + 1) == ',' ? end_of_argument(start + 1) : NULL;
    if (!start)
        return NULL;
    const char *end = end_of_argument(start + 1);
    if (index)
        return format_string("%.*s%s", (int)(start - source), source, end);
    return format_string("%.*s%s", (int)(start + 1 - source), source, *end == ',' ? end + 1 : end);
}

/* One that is in use fails the build, which is quick. */
void trim_parameters(const struct trimmer *t)
{
    for (size_t i = is_one_launch(*t->best) ? (*t->best)->steps->launch.argument_count : 0;
         i-- > 0;) {
        char *source = without_parameter(source_of(*t->best), (*t->best)->steps->launch.entry, i);

        if (!source)
            continue;
        struct test_case *c = case_with_source(*t->best, source);
        struct launch *l = &c->steps->launch;
        memmove(l->arguments + i, l->arguments + i + 1,
                (--l->argument_count - i) * sizeof *l->arguments);
        t->attempt(t->data, c);
    }
}

/* ---- Buffers ---- */

static size_t uses_of(const struct launch *l, size_t buffer, bool as_part)
{
    size_t uses = 0;

    for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++)
        uses += a->kind == ARGUMENT_BUFFER && a->buffer == buffer &&
                (!as_part || a->bytes || a->offset);
    return uses;
}

static void drop_buffer(const struct trimmer *t, size_t index)
{
    struct test_case *c = case_view(*t->best);
    struct launch *l = &c->steps->launch;

    memmove(c->buffers + index, c->buffers + index + 1,
            (--c->buffer_count - index) * sizeof *c->buffers);
    for (struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++)
        a->buffer -= a->kind == ARGUMENT_BUFFER && a->buffer > index;
    t->attempt(t->data, c);
}

/* Oclgrind refuses one that is too short. */
static void shorten_buffer(const struct trimmer *t, size_t index)
{
    const size_t whole = (*t->best)->buffers[index].count;

    for (size_t count = LEAST_ELEMENTS; count < whole; count *= 2) {
        struct test_case *c = case_view(*t->best);

        c->buffers[index].count = count;
        c->buffers[index].picture = NULL;
        if (t->attempt(t->data, c))
            return;
    }
}

void trim_buffers(const struct trimmer *t)
{
    if (!is_one_launch(*t->best) || (*t->best)->steps->launch.reached_count)
        return;
    for (size_t i = (*t->best)->buffer_count; i-- > 0;) {
        if (!uses_of(&(*t->best)->steps->launch, i, false))
            drop_buffer(t, i);
        else if (!uses_of(&(*t->best)->steps->launch, i, true) && !(*t->best)->buffers[i].image &&
                 !(*t->best)->buffers[i].packet_bytes)
            shorten_buffer(t, i);
    }
}
