#include "reference/decode.h"
#include "suite/tests/families.h"

struct parameters {
    bool counter_a_group;
};

static void decode(struct trial *t)
{
    size_t n = t->shape.items, stride = PARAMETERS(t)->counter_a_group;
    size_t length = t->user->text ? t->user->text_length : draw(t, "length", 1, 2 * (uint32_t)n);

    if (length == 0) {
        skip_case(t, "the text is empty, so there is no code to decode");
        return;
    }
    const uint8_t *code = t->user->text ? input_copy(t, "code", U8, length, t->user->text)
                                        : input(t, "code", U8, length);
    argument_u32(t, "code_length", (uint32_t)length);
    const uint8_t *keys = input_within(t, "keys", U8, n, 0, draw(t, "long keys", 0, 1) ? 255 : 3);
    uint8_t *message = output(t, "message", U8, n);
    uint32_t *changed = counters(t, "changed", U32, stride ? t->shape.groups : 1);
    argument_u32(t, "stride", (uint32_t)stride);

    FOR_EACH_GROUP(g, t)
        changed[stride * g.index] += ref_decode(message, code, length, keys, g.first, g.items);
}

#define DECODE(name_, ...)                                                                         \
    {                                                                                              \
        .name = name_, .kernel = "decode/decode.cl", .entry = "decode", .body = decode,            \
        __VA_ARGS__                                                                                \
    }

static const struct test tests[] = {
    DECODE("decode/legacy", .spec = SPEC_DEVICE_WIDE_ATOMIC, .shapes = SHAPES_UNIFORM,
           .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    DECODE("decode/c11/explicit/group", .spec = SPEC_ATOMIC, .shapes = SHAPES_ALL,
           .needs = NEED(C20), .defines = "-D EXPLICIT=memory_scope_work_group",
           WITH(.counter_a_group = true)),
    DECODE("decode/c11/explicit/device", .spec = SPEC_ATOMIC, .shapes = SHAPES_ALL,
           .needs = NEED(SCOPE_DEVICE), .defines = "-D EXPLICIT=memory_scope_device", .sizes = 2),
    DECODE("decode/c11/plain", .spec = SPEC_ATOMIC, .shapes = SHAPES_ALL,
           .needs = NEED(SCOPE_DEVICE) | NEED(SEQ_CST), .defines = "-D PLAIN", .sizes = 2),
};

const struct family decode_family = { .tests = tests, .count = COUNT(tests) };
