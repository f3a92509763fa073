#include "suite/user/header_tests.h"

#include "reference/image.h"
#include "suite/case/answers.h"
#include "suite/case/describe.h"
#include "suite/user/user_tests.h"

#include <regex.h>

/* The distance from this value to the next one away from zero. */
static double ulp_at(enum type type, uint64_t bits)
{
    uint64_t size = bits & type_mask(type) / 2;

    if (!isfinite(value_real(type, size)))
        return 0;
    size -= isfinite(value_real(type, size + 1)) ? 0U : 1U;
    return value_real(type, size + 1) - value_real(type, size);
}

/* The fourth lane of a vector of three may hold anything. */
static void allow_any_padding(struct trial *t, const char *name, const struct header_argument *a)
{
    for (size_t i = 0; a->lanes == 3 && i < a->length; i++)
        store_set(t->draft->c, find_buffer(t, name), 4 * i + 3, set_of_all(a->type));
}

static void expect_values(struct trial *t, const char *name, const struct header_argument *a,
                          void *want)
{
    struct buffer *b = find_buffer(t, name);

    store_written(a, &a->out, want);
    for (size_t i = 0; a->tolerance > 0 && i < b->count; i++) {
        const uint64_t bits = value_load(a->type, want, i);

        store_set(
            t->draft->c, b, i,
            set_around(a->type, bits, a->tolerance * (a->in_ulps ? ulp_at(a->type, bits) : 1)));
    }
    for (size_t i = 0; a->out.count && i < a->length * a->lanes; i++)
        if (a->out.ranges[i % a->out.count].parts)
            allow_also(t->draft->c, b, i / a->lanes * stored_lanes(a) + i % a->lanes,
                       a->out.ranges[i % a->out.count]);
    allow_any_padding(t, name, a);
}

static void leave_open(struct trial *t, const char *name, const struct header_argument *a)
{
    updated_freely(t, name);
    find_buffer(t, name)->untyped = a->untyped;
    allow_any_padding(t, name, a);
}

/* Its values may be written in the other sign, or as the bits of floats. One with both arg_in and
 * arg_out may be of either access. */
static void make_header_image(struct trial *t, const char *name, const struct header_argument *a)
{
    struct trial_image image = a->image;

    image.access = !a->out.given ? TRIAL_READ_ONLY
                   : a->in.given ? TRIAL_READ_OR_WRITE
                                 : TRIAL_WRITE_ONLY;
    find_buffer(t, name)->type = image_storage(&image);
    make_image(t, name, image);
}

static void add_header_argument(struct trial *t, size_t index, const struct header_argument *a)
{
    size_t count = a->length * stored_lanes(a);
    char *name = trial_memory(t, 32, 1);

    snprintf(name, 32, "arg%zu", index);
    if (a->is_sampler) {
        trial_pass_sampler(t, a->sampler);
    } else if (a->in.null) {
        local_memory(t, count * type_size(a->type));
    } else if (!a->buffer) {
        void *values = trial_memory(t, count, type_size(a->type));
        store_written(a, &a->in, values);
        argument(t, name, a->type, count, values);
    } else if (!a->in.given && a->out.open) {
        scratch(t, name, a->type, count);
        leave_open(t, name, a);
    } else if (!a->in.given) {
        expect_values(t, name, a, output(t, name, a->type, count));
    } else {
        if (a->in.random)
            input(t, name, a->type, count);
        else
            store_written(a, &a->in, input_copy(t, name, a->type, count, NULL));
        if (a->out.given && !a->out.open)
            expect_values(t, name, a, updated(t, name));
        else
            leave_open(t, name, a);
    }
    if (a->is_image)
        make_header_image(t, name, a);
}

static void body(struct trial *t)
{
    const struct header_case *c = t->test->parameters;

    if (c->header->needs_images)
        need_named(t, "images");
    if (c->test && c->test->too_large) {
        leave_unjudged(t, "the limits are 2147483647 items in a dimension, and 65536 in a group");
        return;
    }
    for (size_t i = 0; c->test && t->test->entry && i < c->test->argument_count; i++)
        add_header_argument(t, i, &c->test->arguments[i]);
    if (c->header->second_unit) {
        trial_add_unit(t, 0, t->test->kernel);
        trial_set_unit(t, 0, (struct trial_unit){ .options = c->header->second_unit });
    }
    /* A header does not say which item an element belongs to. */
    for (size_t i = 0; i < t->draft->c->buffer_count; i++)
        t->draft->c->buffers[i].per_item = false;
}

static bool matches(const char *pattern, const char *string)
{
    regex_t regex;

    if (!pattern || regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return true;
    bool found = regexec(&regex, string, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static char *refusal(const struct test *test, const struct device *device)
{
    const struct header_case *c = test->parameters;
    const struct header *h = c->header;

    if (!matches(h->platform_regex, device->platform) || !matches(h->device_regex, device->name))
        return copy_string("its header's regex asks for another platform or device");
    char *features AUTO_FREE = names_stating(device->has);
    FOR_EACH_WORD(word, h->extensions)
        if (!has_word(device->extensions, word) && !has_word(features, word))
            return format_string("needs %s", word);
    if (!c->test || !c->test->too_large)
        return NULL;
    /* The plan never sees such a shape, so it cannot hold it against the device's limits. */
    const struct shape shape = header_shape(c->test);
    return device_refusal(device, &shape);
}

/* OpenCL C 2.0 has without asking what 3.0 makes optional. */
static uint64_t needs_of_language(unsigned version)
{
    if (version >= 310)
        return NEED(C30) | NEED(C31);
    if (version >= 300)
        return NEED(C30);
    if (version >= 200)
        return NEED(GENERIC) | NEED(PROGRAM_SCOPE) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE);
    return 0;
}

uint64_t needs_of_options(const char *options)
{
    return needs_of_language(language_in(options));
}

static uint64_t language_needs(const struct header *h)
{
    const uint64_t needs = needs_of_language(MAX(10 * h->lowest, language_in(h->options)));
    return needs ? needs : h->lowest >= 12 ? NEED(C12) : 0;
}

static char *show(const struct test *test)
{
    const struct header_case *c = test->parameters;
    return copy_string(c->source);
}

static struct text module(const struct test *test, const char *file)
{
    (void)test;
    return program_file_module(file);
}

static struct shape only_shape(const struct test *test)
{
    const struct header_case *c = test->parameters;
    return c->test && !c->test->too_large ? header_shape(c->test) : shape_1d(1, 1);
}

struct test header_row(const struct header_case *c)
{
    static const struct provider provider = {
        .show = show, .refusal = refusal, .module = module, .only_shape = only_shape
    };
    const struct header *h = c->header;

    return (struct test){ .entry = c->test && !h->must_not_build ? c->test->kernel : NULL,
                          .defines = h->options,
                          .spec = "the expected values in its header",
                          .body = body,
                          .needs = language_needs(h),
                          .shapes = SHAPES_ALL | SHAPE_AUTO,
                          .flags = (h->must_not_build ? TEST_MUST_NOT_BUILD : 0) |
                                   (c->test && c->test->must_fail ? TEST_MUST_FAIL : 0),
                          .parameters = c,
                          .provider = &provider };
}
