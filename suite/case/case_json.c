/* Each part of a case has one function, which names its fields once for both directions. */
#include "suite/case/case.h"

#include "suite/base/mapped.h"

struct codec {
    json_t *object;
    struct test_case *reading; /* NULL while writing */
    bool names_files;
};

static uint64_t code_number(struct codec *k, const char *key, uint64_t value)
{
    if (k->reading)
        return (uint64_t)json_integer_value(json_object_get(k->object, key));
    if (value)
        json_object_set_new(k->object, key, json_integer(value_signed(I64, value)));
    return value;
}

#define NUMBER(k, owner, field, type)                                                              \
    ((owner)->field = (type)code_number(k, #field, (uint64_t)(owner)->field))

static const char *code_text(struct codec *k, const char *key, const char *text)
{
    if (k->reading)
        return case_keep(k->reading, text_of_json(json_object_get(k->object, key)));
    if (text)
        json_object_set_new(k->object, key, json_of_text(text));
    return text;
}

#define TEXT(k, owner, field) ((owner)->field = code_text(k, #field, (owner)->field))

static void *code_bytes(struct codec *k, const char *key, const void *bytes, size_t size)
{
    if (!k->reading) {
        const char *path = bytes && k->names_files ? path_of_mapping(bytes) : NULL;

        json_object_set_new(k->object, key,
                            path ? json_pack("{so}", "file", json_of_text(path))
                                 : json_of_bytes(bytes, size));
        return (void *)bytes;
    }
    char *path AUTO_FREE = text_of_json(json_object_get(json_object_get(k->object, key), "file"));
    if (path)
        return (void *)mapped_file(path, size, NULL);
    struct text read = bytes_of_json(json_object_get(k->object, key));
    if (read.data && read.length != size)
        fatal("a written case has %zu bytes of \"%s\", and not %zu", read.length, key, size);
    return case_keep(k->reading, read.data);
}

/* The object under `key`. */
static struct codec within(const struct codec *k, const char *key)
{
    if (!k->reading)
        json_object_set_new(k->object, key, json_object());
    return (struct codec){ json_object_get(k->object, key), k->reading, k->names_files };
}

/* Codes each element as an object of its own. When it reads, it returns a new array. */
static void *code_list(struct codec *k, const char *key, void *elements, size_t *count, size_t size,
                       void (*code)(struct codec *k, void *element))
{
    if (!k->reading)
        json_object_set_new(k->object, key, json_array());
    json_t *list = json_object_get(k->object, key);
    if (k->reading) {
        *count = json_array_size(list);
        elements = allocate(*count, size);
    }
    for (size_t i = 0; i < *count; i++) {
        if (!k->reading)
            json_array_append_new(list, json_object());
        code(&(struct codec){ json_array_get(list, i), k->reading, k->names_files },
             (char *)elements + i * size);
    }
    return elements;
}

#define LIST(k, owner, field, count, code)                                                         \
    ((owner)->field =                                                                              \
         code_list(k, #field, (owner)->field, &(owner)->count, sizeof *(owner)->field, code))

/* A later launch may be far larger than the shape of a result can be. */
static void code_shape(struct codec *k, struct shape *shape)
{
    static const char *const dimensions[] = { "x", "y", "z" };

    NUMBER(k, shape, dims, unsigned);
    NUMBER(k, shape, automatic, bool);
    for (unsigned d = 0; d < MIN(shape->dims, 3); d++) {
        struct codec along = within(k, dimensions[d]);

        shape->local[d] = (size_t)code_number(&along, "local", shape->local[d]);
        shape->global[d] = (size_t)code_number(&along, "global", shape->global[d]);
        shape->offset[d] = (size_t)code_number(&along, "offset", shape->offset[d]);
    }
    if (k->reading)
        shape_complete(shape);
}

static void code_unit(struct codec *k, void *element)
{
    struct unit *u = element;

    TEXT(k, u, file);
    TEXT(k, u, source);
    TEXT(k, &u->how, options);
    TEXT(k, &u->how, header_name);
    NUMBER(k, &u->how, in_library, bool);
    NUMBER(k, &u->how, saved, bool);
    NUMBER(k, &u->how, in_pieces, bool);
    NUMBER(k, u, module_size, size_t);
    u->module = code_bytes(k, "module", u->module, u->module_size);
}

static void code_array(struct codec *k, void *element)
{
    struct array *a = element;

    TEXT(k, a, name);
    NUMBER(k, a, type, enum type);
    NUMBER(k, a, count, size_t);
    a->after = a->before = code_bytes(k, "values", a->before, a->count * type_size(a->type));
}

static void code_constant(struct codec *k, void *element)
{
    struct specialisation *s = element;

    NUMBER(k, s, id, uint32_t);
    NUMBER(k, s, after_first_build, bool);
    code_array(k, &s->value);
}

static void code_program(struct codec *k, void *element)
{
    struct program *p = element;

    TEXT(k, p, options);
    TEXT(k, p, first_options);
    NUMBER(k, p, keeps_state, bool);
    LIST(k, p, units, unit_count, code_unit);
    void *constants = code_list(k, "constants", (void *)p->constants, &p->constant_count,
                                sizeof *p->constants, code_constant);
    p->constants = k->reading ? case_keep(k->reading, constants) : constants;
}

static void code_label(struct codec *k, void *element)
{
    const char **label = element;

    *label = code_text(k, "label", *label);
}

static void code_buffer(struct codec *k, void *element)
{
    struct buffer *b = element;
    size_t labels = b->counter_labels ? b->count : 0;

    TEXT(k, b, name);
    NUMBER(k, b, type, enum type);
    NUMBER(k, b, count, size_t);
    NUMBER(k, b, kind, enum trial_memory_kind);
    NUMBER(k, b, role, enum role);
    NUMBER(k, b, poisoned, bool);
    NUMBER(k, b, mapped, bool);
    NUMBER(k, b, untyped, bool);
    NUMBER(k, b, per_item, bool);
    NUMBER(k, b, is_of_device, bool);
    NUMBER(k, &b->records, start, size_t);
    NUMBER(k, &b->records, size, size_t);
    b->initial = code_bytes(k, "initial", b->initial, buffer_bytes(b));
    b->want = code_bytes(k, "want", b->want, buffer_bytes(b));
    b->forms = code_bytes(k, "forms", b->forms, b->count);
    for (size_t p = 0; p < SET_PARTS; p++) {
        b->low[p] = code_bytes(k, p ? "second_low" : "low", b->low[p], buffer_bytes(b));
        b->high[p] = code_bytes(k, p ? "second_high" : "high", b->high[p], buffer_bytes(b));
    }
    TEXT(k, b, row_labels);
    NUMBER(k, b, row_length, size_t);
    b->image = code_bytes(k, "image", b->image, sizeof *b->image);
    b->picture = code_bytes(k, "picture", b->picture, sizeof *b->picture);
    NUMBER(k, b, packet_bytes, size_t);
    void *list = code_list(k, "counter_labels", (void *)b->counter_labels, &labels,
                           sizeof *b->counter_labels, code_label);
    if (k->reading && case_keep(k->reading, list) && labels)
        b->counter_labels = list;
}

static void code_argument(struct codec *k, void *element)
{
    struct argument *a = element;

    NUMBER(k, a, kind, enum argument_kind);
    NUMBER(k, a, buffer, size_t);
    NUMBER(k, a, offset, size_t);
    NUMBER(k, a, bytes, size_t);
    NUMBER(k, a, kept, bool);
    NUMBER(k, a, is_store, bool);
    NUMBER(k, &a->sampler, addressing, enum trial_addressing);
    NUMBER(k, &a->sampler, normalized, bool);
    NUMBER(k, &a->sampler, linear, bool);
    NUMBER(k, &a->sampler, by_properties, bool);
    if (a->kind == ARGUMENT_VALUE)
        code_array(k, &a->value);
}

static void code_index(struct codec *k, void *element)
{
    size_t *index = element;

    *index = (size_t)code_number(k, "index", *index);
}

static void code_launch(struct codec *k, struct launch *l)
{
    TEXT(k, l, entry);
    code_shape(k, &l->shape);
    LIST(k, l, arguments, argument_count, code_argument);
    LIST(k, l, reached, reached_count, code_index);
    NUMBER(k, l, least_local_memory, size_t);
    NUMBER(k, l, above_limit, bool);
}

static void code_transfer(struct codec *k, struct transfer *t)
{
    NUMBER(k, t, to, size_t);
    NUMBER(k, t, to_offset, size_t);
    NUMBER(k, t, from, size_t);
    NUMBER(k, t, from_offset, size_t);
    NUMBER(k, t, bytes, size_t);
    code_array(k, &t->values);
    t->box = code_bytes(k, "box", t->box, sizeof *t->box);
}

static void code_step(struct codec *k, void *element)
{
    struct step *s = element;

    NUMBER(k, s, kind, enum step_kind);
    NUMBER(k, s, program, size_t);
    NUMBER(k, s, queue, size_t);
    NUMBER(k, s, manner, enum trial_manner);
    NUMBER(k, s, forms, unsigned);
    NUMBER(k, s, subject, size_t);
    NUMBER(k, s, query, enum trial_query);
    LIST(k, s, waits, wait_count, code_index);
    NUMBER(k, s, status_count, size_t);
    memmove(s->statuses, code_bytes(k, "statuses", s->statuses, sizeof s->statuses),
            sizeof s->statuses);
    if (s->kind == STEP_LAUNCH)
        code_launch(k, &s->launch);
    else
        code_transfer(k, &s->transfer);
}

static void code_queue(struct codec *k, void *element)
{
    bool *out_of_order = element;

    *out_of_order = code_number(k, "out_of_order", *out_of_order);
}

static void code_oracle(struct codec k, struct oracle *o)
{
    TEXT(&k, o, checker_name);
    TEXT(&k, o, checker_source);
    TEXT(&k, o, lines);
    TEXT(&k, o, litmus);
    TEXT(&k, o, loads);
    TEXT(&k, o, peer);
    LIST(&k, o, facts, fact_count, code_array);
    if (!k.reading || !o->checker_name)
        return;
    o->checker = (checker_function *)find_function(o->checker_name);
    if (!o->checker)
        fatal("a written case has the checker %s, which this program lacks", o->checker_name);
}

static void code_case(struct codec *k, struct test_case *c)
{
    TEXT(k, c, name);
    TEXT(k, c, spec);
    NUMBER(k, c, flags, unsigned);
    NUMBER(k, c, limits_read, unsigned);
    code_shape(k, &c->shape);
    NUMBER(k, c, offline, bool);
    LIST(k, c, programs, program_count, code_program);
    LIST(k, c, buffers, buffer_count, code_buffer);
    LIST(k, c, out_of_order, queue_count, code_queue);
    LIST(k, c, steps, step_count, code_step);
    code_oracle(within(k, "oracle"), &c->oracle);
    TEXT(k, c, skip);
    NUMBER(k, c, skip_cause, enum cause);
}

json_t *case_to_json(const struct test_case *c, bool names_files)
{
    struct codec k = { json_pack("{so}", "needs", ids_to_json(c->needs)), NULL, names_files };

    json_set_route(k.object, c->route);
    /* Writing stores into each field the value that it has. */
    code_case(&k, (struct test_case *)c);
    return k.object;
}

struct test_case *case_from_json(const json_t *object)
{
    struct test_case *c = allocate(1, sizeof *c);

    c->needs = ids_from_json(json_object_get(object, "needs"));
    c->route = (enum route)MAX(json_get_route(object), 0);
    code_case(&(struct codec){ (json_t *)object, c, false }, c);
    return c;
}
