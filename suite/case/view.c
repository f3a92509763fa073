#include "suite/case/view.h"

#include "suite/base/includes.h"
#include "suite/case/describe.h"

static void *copy_of(const void *list, size_t count, size_t size)
{
    return count ? memcpy(allocate(count, size), list, count * size) : NULL;
}

#define OWN_LIST(list, count) ((list) = copy_of(list, count, sizeof *(list)))

struct test_case *case_view(const struct test_case *original)
{
    struct test_case *c = copy_of(original, 1, sizeof *original);

    c->blocks = NULL;
    c->block_count = 0;
    c->drawn = (struct draw_list){ 0 };
    OWN_LIST(c->programs, c->program_count);
    OWN_LIST(c->buffers, c->buffer_count);
    OWN_LIST(c->out_of_order, c->queue_count);
    OWN_LIST(c->steps, c->step_count);
    OWN_LIST(c->oracle.facts, c->oracle.fact_count);
    for (size_t i = 0; i < c->program_count; i++)
        OWN_LIST(c->programs[i].units, c->programs[i].unit_count);
    for (size_t i = 0; i < c->buffer_count; i++)
        c->buffers[i].got = NULL;
    for (size_t i = 0; i < c->step_count; i++) {
        struct step *step = &c->steps[i];

        OWN_LIST(step->waits, step->wait_count);
        OWN_LIST(step->launch.arguments, step->launch.argument_count);
        OWN_LIST(step->launch.reached, step->launch.reached_count);
    }
    return c;
}

static void edit_options(struct test_case *c, const char *dropped, const char *added)
{
    FOR_EACH_UNIT(u, c) {
        char *kept AUTO_FREE = options_without(u->how.options, dropped);

        u->how.options = trim(case_keep(c, format_string("%s %s", kept, added)));
    }
    for (size_t i = 0; i < c->program_count; i++)
        c->programs[i].options = c->programs[i].units->how.options;
}

void case_add_options(struct test_case *view, const char *options)
{
    edit_options(view, "", options);
}

void case_replace_options(struct test_case *view, const char *old, const char *new)
{
    FOR_EACH_UNIT(u, view) {
        const char *last = NULL;

        for (const char *at = u->how.options; old && *old && (at = strstr(at, old)); at++)
            last = at;
        if (last)
            u->how.options = case_keep(view, format_string("%.*s%s", (int)(last - u->how.options),
                                                           u->how.options, last + strlen(old)));
    }
    case_add_options(view, new);
}

static bool stores_addresses(const struct test_case *c)
{
    for (size_t i = 0; i < c->step_count; i++)
        if (c->steps[i].kind == STEP_WRITE_ADDRESS)
            return true;
    return false;
}

/* Places each buffer anew, so that the case needs what their kinds need. */
static void place_for(struct test_case *c, const struct device *device)
{
    bool lacks_kind = false;

    FOR_EACH_BUFFER(b, c)
        lacks_kind |= memory_kind_of(b)->like_a_buffer &&
                      !caps_within(caps_named(memory_kind_of(b)->needs), device->has);
    const bool substitutes = lacks_kind && !stores_addresses(c);
    FOR_EACH_BUFFER(b, c)
        place_buffer(c, b,
                     substitutes && memory_kind_of(b)->like_a_buffer ? TRIAL_BUFFER : b->kind);
    for (size_t i = 0; substitutes && i < c->step_count; i++)
        c->steps[i].launch.reached_count = 0;
}

struct test_case *case_for_other_device(const struct test_case *original,
                                        const struct device *device)
{
    /* What the language lacks, the build will say. */
    const uint64_t of_the_api = NEED(NON_UNIFORM) | NEED(OUT_OF_ORDER) | NEED(COMMAND_BUFFER) |
                                NEED(DEVICE_ENQUEUE) | NEED(API_2_1) | NEED(SUGGESTED_SIZE) |
                                NEED(LINKER);
    struct test_case *c = case_view(original);

    c->oracle.checker = NULL;
    c->oracle.checker_name = c->oracle.lines = c->oracle.peer = NULL;
    c->needs =
        caps_and(c->needs, caps_or(caps_of(of_the_api | (case_has_source(c) ? 0 : NEED(SPIRV))),
                                   caps_named("mutable-arguments mutable-shapes specialisation")));
    if (!(c->flags & TEST_BRINGS_MODULE)) {
        c->route = ROUTE_SOURCE;
        c->offline = false;
    }
    FOR_EACH_UNIT(u, c)
        u->module = u->source ? NULL : u->module;
    if (language_in(c->programs->options) > device->language)
        edit_options(c, "-cl-std=", "");
    if (!device->cpu && (c->flags & TEST_WAITS)) {
        c->skip = "its items wait without a bound, which may hang the device";
        c->skip_cause = CAUSE_WITHHELD;
    }
    place_for(c, device);
    FOR_EACH_BUFFER(b, c)
        *b = (struct buffer){ .name = b->name,
                              .type = b->type,
                              .count = b->count,
                              .kind = b->kind,
                              .role = ROLE_FREE,
                              .image = b->image,
                              .packet_bytes = b->packet_bytes,
                              .initial = b->initial };
    return c;
}

/* ---- As a test ---- */

#define EXCHANGE(a, b, type)                                                                       \
    do {                                                                                           \
        type held = (a);                                                                           \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

/* The draft keeps its own program, which the provider fills in. */
static void body(struct trial *t)
{
    struct test_case *view AUTO_CASE = case_view(t->test->parameters), *c = t->draft->c;

    EXCHANGE(*c, *view, struct test_case);
    EXCHANGE(c->programs, view->programs, struct program *);
}

static char *show(const struct test *test)
{
    const struct test_case *c = test->parameters;
    return copy_string(c->programs->units->source);
}

static struct shape only_shape(const struct test *test)
{
    const struct test_case *c = test->parameters;
    return c->shape;
}

struct test test_of_case(const struct test_case *c)
{
    static const struct provider provider = { .show = show, .only_shape = only_shape };

    return (struct test){ .name = c->name,
                          .kernel = c->programs->units->file,
                          .defines = c->programs->units->how.options,
                          .spec = c->spec,
                          .body = body,
                          .shapes = SHAPES_ALL | SHAPE_AUTO,
                          .flags = TEST_OWN_OPTIONS,
                          .parameters = c,
                          .provider = &provider };
}
