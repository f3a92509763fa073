/* The buffers, arguments and steps of one captured launch. */
#include "suite/user/capture_tests.h"

#include "reference/image.h"
#include "suite/case/answers.h"
#include "suite/user/header.h"

/* What the arguments that point into one memory say of it. */
struct usage {
    const char *name;
    enum type type; /* NO_TYPE if they do not say, or disagree */
    size_t lanes;
    bool is_used, is_written;
};

enum type captured_type(const json_t *argument, size_t *lanes)
{
    const char *name = json_get_string(argument, "type");
    char *bare AUTO_FREE =
        format_string("%.*s", name ? (int)strcspn(name, "* ") : 0, name ? name : "");
    const enum type type = type_with_name(bare, lanes);

    /* "Half" and "FLOAT" are a program's own names, which may stand for anything. */
    return type && starts_with(bare, type_name(type)) ? type : NO_TYPE;
}

static bool is_pointed_to(const json_t *launch, size_t index)
{
    FOR_EACH_ELEMENT(m, memory, json_object_get(launch, "memory"))
        FOR_EACH_ELEMENT(p, pointer, json_object_get(memory, "pointers"))
            if (json_get_count(pointer, "memory") == index)
                return true;
    return false;
}

static const char *name_of(struct trial *t, const json_t *argument, size_t index)
{
    const char *name = json_get_string(argument, "name");
    return case_keep(t->draft->c, name ? clean_line(name) : format_string("arg%zu", index));
}

/* An argument that may write has the last word on the type. A stored pointer has no known type. */
static struct usage usage_of(struct trial *t, const json_t *launch, size_t memory)
{
    struct usage u = { .name = case_keep(t->draft->c, format_string("memory%zu", memory)) };

    FOR_EACH_ELEMENT(i, argument, json_object_get(launch, "arguments")) {
        const bool writes = !json_get_flag(argument, "const");
        size_t lanes = 1;
        const enum type type = captured_type(argument, &lanes);

        if (!json_object_get(argument, "memory") || json_get_count(argument, "memory") != memory)
            continue;
        if (!u.is_used || (writes && !u.is_written))
            u = (struct usage){ name_of(t, argument, i), type, lanes, true, writes };
        else if (writes == u.is_written && (type != u.type || lanes != u.lanes))
            u.type = NO_TYPE;
    }
    if (is_pointed_to(launch, memory))
        u.type = NO_TYPE;
    return u;
}

/* Addresses differ from run to run. Those before the launch are written anew by steps. */
static void hide_pointers(struct trial *t, struct buffer *b, const json_t *pointers, bool before)
{
    FOR_EACH_ELEMENT(i, pointer, pointers) {
        const size_t element = (size_t)json_get_count(pointer, "at") / sizeof(uint64_t);

        store_set(t->draft->c, b, element, set_of_all(b->type));
        if (before)
            value_store(U64, b->initial, element, 0);
    }
}

/* One launch of the case, whose buffers follow those of the earlier ones. */
struct replayed {
    const struct capture *capture;
    const json_t *launch;
    size_t first_buffer;
    bool is_last;
    bool answering;
};

static void allow_undefined_bits(struct test_case *c, struct buffer *b, size_t lanes)
{
    const size_t per_pixel = b->image ? image_pixel_bytes(b->image) / type_size(b->type) : 1;

    for (size_t i = 3; lanes == 3 && i < b->count; i += 4)
        store_set(c, b, i, set_of_all(b->type));
    for (size_t lane = 0; b->image && lane < per_pixel; lane++)
        for (size_t i = lane; !image_defined_bits(b->image, lane) && i < b->count; i += per_pixel)
            store_set(c, b, i, set_of_all(b->type));
}

static void *contents_of(struct test_case *c, const struct capture *capture, const json_t *memory,
                         bool will_change)
{
    const void *mapped = will_change ? NULL : mapped_memory(capture, memory);

    return mapped ? (void *)mapped
                  : case_keep(c, stored_bytes(capture, json_object_get(memory, "bytes")).data);
}

static void add_memory(struct trial *t, const struct replayed *r, size_t index)
{
    struct test_case *c = t->draft->c;
    const json_t *before = json_array_get(json_object_get(r->launch, "memory"), index),
                 *after = json_array_get(
                     json_object_get(json_object_get(r->launch, "after"), "memory"), index),
                 *pointers[] = { json_object_get(before, "pointers"),
                                 json_object_get(after, "pointers") };
    struct usage u = usage_of(t, r->launch, index);
    struct trial_image image;
    const bool is_image = captured_image(r->launch, index, &image);
    const size_t bytes = stored_size(before);

    u.type = is_image ? image_storage(&image) : u.type;
    const bool has_pointers = json_array_size(pointers[0]) || json_array_size(pointers[1]),
               is_typed = u.type != NO_TYPE && bytes % type_size(u.type) == 0;
    const enum type type = has_pointers ? U64 : is_typed ? u.type : bytes % 4 ? U8 : U32;
    const char *name = r->is_last ? u.name
                                  : case_keep(c, format_string("%s of launch %s", u.name,
                                                               json_get_string(r->launch, "id")));
    APPEND(c->buffers, c->buffer_count,
           (struct buffer){ .name = name,
                            .type = type,
                            .count = bytes / type_size(type),
                            .role = ROLE_FREE,
                            .untyped = !is_typed && !has_pointers,
                            .initial = contents_of(c, r->capture, before, has_pointers) });

    struct buffer *b = &c->buffers[c->buffer_count - 1];
    if (is_image)
        make_image(t, name, image);
    else
        place_buffer(c, b, (enum trial_memory_kind)captured_kind(before));
    hide_pointers(t, b, pointers[0], true);
    hide_pointers(t, b, pointers[1], false);
    allow_undefined_bits(c, b, is_typed && !has_pointers ? u.lanes : 1);
    if (u.is_used && !u.is_written && !has_pointers && json_equal(before, after)) {
        b->role = ROLE_INPUT;
    } else if (r->answering && after) {
        expect_answer(c, b, contents_of(c, r->capture, after, false));
    }
}

static void write_pointers(struct trial *t, const json_t *memories, size_t first_buffer)
{
    FOR_EACH_ELEMENT(m, memory, memories)
        FOR_EACH_ELEMENT(p, pointer, json_object_get(memory, "pointers"))
            add_step(t, STEP_WRITE_ADDRESS)->transfer =
                (struct transfer){ .to = first_buffer + m,
                                   .to_offset = (size_t)json_get_count(pointer, "at") /
                                                sizeof(void *) * sizeof(void *),
                                   .from = first_buffer + (size_t)json_get_count(pointer, "memory"),
                                   .from_offset = (size_t)json_get_count(pointer, "offset"),
                                   .bytes = sizeof(void *) };
}

static void add_value(struct trial *t, const json_t *captured, size_t index)
{
    struct text value AUTO(text_free) = bytes_of_json(json_object_get(captured, "value"));
    size_t lanes;
    enum type type = captured_type(captured, &lanes);

    if (type == NO_TYPE || value.length % type_size(type))
        type = value.length % 4 ? U8 : U32;
    argument(t, name_of(t, captured, index), type, value.length / type_size(type),
             text_string(&value));
}

static void add_captured_argument(struct trial *t, const json_t *captured, size_t index,
                                  size_t first_buffer)
{
    const size_t memory = first_buffer + (size_t)json_get_count(captured, "memory"),
                 offset = (size_t)json_get_count(captured, "offset"),
                 bytes = (size_t)json_get_count(captured, "bytes");
    struct trial_sampler sampler;

    if (json_object_get(captured, "memory"))
        add_argument(
            t, (struct argument){
                   .kind = ARGUMENT_BUFFER,
                   .buffer = memory,
                   .offset = offset,
                   .bytes = bytes < buffer_bytes(&t->draft->c->buffers[memory]) ? bytes : 0 });
    else if (json_object_get(captured, "local"))
        local_memory(t, (size_t)json_get_count(captured, "local"));
    else if (json_object_get(captured, "value"))
        add_value(t, captured, index);
    else if (captured_sampler(captured, &sampler))
        trial_pass_sampler(t, sampler);
    else
        pass_null(t, false);
}

static void add_launch(struct trial *t, struct replayed r)
{
    struct test_case *c = t->draft->c;
    const json_t *memories = json_object_get(r.launch, "memory");
    struct replayed earlier = r;

    earlier.is_last = false;
    if ((earlier.launch = json_object_get(r.launch, "follows")))
        add_launch(t, earlier);
    r.first_buffer = c->buffer_count;
    for (size_t i = 0; i < json_array_size(memories); i++)
        add_memory(t, &r, i);

    const size_t steps = c->step_count;
    write_pointers(t, memories, r.first_buffer);
    const bool has_pointers = c->step_count > steps;
    next_launch(t, json_get_string(r.launch, "kernel"),
                r.is_last ? t->shape : captured_shape(r.launch));
    FOR_EACH_ELEMENT(i, captured, json_object_get(r.launch, "arguments"))
        add_captured_argument(t, captured, i, r.first_buffer);
    latest_step(t)->forms = json_get_flag(r.launch, "indirect") ? TRIAL_REACHING_ALL : 0;
    for (size_t i = r.first_buffer; has_pointers && i < c->buffer_count; i++)
        if (buffer_is_shared(&c->buffers[i]))
            APPEND(current_launch(t)->reached, current_launch(t)->reached_count, i);
}

void describe_captured_launch(struct trial *t, const struct capture *capture, const json_t *launch,
                              bool answering)
{
    t->draft->c->programs->keeps_state = json_get_flag(launch, "lasting");
    add_launch(t, (struct replayed){ capture, launch, .is_last = true, .answering = answering });
}
