#include "suite/case/answers.h"

bool output_is_open(const struct test_case *c, const struct buffer *b)
{
    return b->role == ROLE_FREE && !c->oracle.checker;
}

bool case_has_open_outputs(const struct test_case *c)
{
    for (size_t i = 0; i < c->buffer_count; i++)
        if (output_is_open(c, &c->buffers[i]))
            return true;
    return false;
}

/* ---- Sets ---- */

struct value_sets sets_of(const struct buffer *b)
{
    if (b->role == ROLE_INPUT)
        return (struct value_sets){ .type = b->type, .want = b->initial };
    return (struct value_sets){
        b->type, b->want, b->forms, { b->low[0], b->low[1] }, { b->high[0], b->high[1] }
    };
}

static void *own_copy(struct test_case *c, const void *list, size_t bytes)
{
    return list ? memcpy(case_keep(c, allocate(bytes, 1)), list, bytes) : NULL;
}

void own_sets(struct test_case *c, struct buffer *b)
{
    b->forms = own_copy(c, b->forms, b->count);
    for (size_t p = 0; p < SET_PARTS; p++) {
        b->low[p] = own_copy(c, b->low[p], buffer_bytes(b));
        b->high[p] = own_copy(c, b->high[p], buffer_bytes(b));
    }
}

void store_set(struct test_case *c, struct buffer *b, size_t element, struct value_set set)
{
    if (!b->forms)
        b->forms = case_keep(c, allocate(b->count, 1));
    b->forms[element] = (uint8_t)(set.parts | (set.nan ? FORM_NAN : 0));
    for (unsigned p = 0; p < MIN(set.parts, SET_PARTS); p++) {
        if (!b->low[p]) {
            b->low[p] = case_keep(c, allocate(buffer_bytes(b), 1));
            b->high[p] = case_keep(c, allocate(buffer_bytes(b), 1));
        }
        value_store(b->type, b->low[p], element, set.low[p]);
        value_store(b->type, b->high[p], element, set.high[p]);
    }
}

void allow_also(struct test_case *c, struct buffer *b, size_t element, struct value_set set)
{
    const struct value_sets sets = sets_of(b);

    if (b->forms && b->forms[element] && !set_join(b->type, &set, further_set(&sets, element)))
        fatal("%s: the values allowed for %s[%zu] are more than %d intervals", c->name, b->name,
              element, SET_PARTS);
    store_set(c, b, element, set);
}

void turn_tolerance_into_sets(struct test_case *c, struct buffer *b)
{
    if (b->role != ROLE_RESULT)
        return;
    for (size_t i = 0; b->tolerance && i < b->count; i++)
        if (b->tolerance[i] > 0)
            allow_also(c, b, i,
                       set_around(b->type, value_load(b->type, b->want, i), b->tolerance[i]));
    b->tolerance = NULL;
}

void allow_unwritten(struct test_case *c, struct buffer *b)
{
    own_sets(c, b);
    for (size_t i = 0; b->poisoned && b->role == ROLE_RESULT && i < b->count; i++)
        if (value_load(b->type, b->want, i) == value_load(b->type, b->initial, i))
            store_set(c, b, i, set_of_all(b->type));
}

static bool gives_up_signed_zeros(const struct test_case *c)
{
    static const char *const options[] = { "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations",
                                           "-cl-fast-relaxed-math" };

    FOR_EACH_UNIT(u, c)
        for (size_t i = 0; u->how.options && i < COUNT(options); i++)
            if (has_word(u->how.options, options[i]))
                return true;
    return false;
}

static void allow_both_zeros(struct test_case *c, struct buffer *b)
{
    const struct value_set zeros = set_of_zeros(b->type);

    for (size_t i = 0; i < b->count; i++) {
        const struct value_sets sets = sets_of(b);

        if (set_contains(b->type, zeros, value_load(b->type, b->want, i)) ||
            set_contains(b->type, further_set(&sets, i), zeros.low[0]) ||
            set_contains(b->type, further_set(&sets, i), zeros.high[0]))
            allow_also(c, b, i, zeros);
    }
}

void allow_what_options_give_up(struct test_case *c)
{
    FOR_EACH_BUFFER(b, c) {
        if (b->role != ROLE_RESULT || !type_is_float(b->type) || !gives_up_signed_zeros(c))
            continue;
        own_sets(c, b);
        allow_both_zeros(c, b);
    }
}

/* To the farther end of the interval that holds the value; 0 if none does. */
static double width_around(enum type type, struct value_set set, uint64_t bits)
{
    for (unsigned p = 0; p < MIN(set.parts, SET_PARTS); p++)
        if (set_contains(type, set_between(type, set.low[p], set.high[p]), bits))
            return MAX(value_distance(type, set.low[p], bits),
                       value_distance(type, bits, set.high[p]));
    return 0;
}

void reopen_output(struct test_case *c, struct buffer *b)
{
    const struct value_sets sets = sets_of(b);
    const struct value_set all = set_of_all(b->type);
    const bool was_of_device = b->is_of_device;

    *b = (struct buffer){ .name = b->name,
                          .type = b->type,
                          .count = b->count,
                          .kind = b->kind,
                          .role = ROLE_FREE,
                          .mapped = b->mapped,
                          .untyped = b->untyped,
                          .image = b->image,
                          .picture = b->picture,
                          .packet_bytes = b->packet_bytes,
                          .initial = b->initial };
    if (sets.forms)
        b->tolerance = case_keep(c, allocate(b->count, sizeof *b->tolerance));
    for (size_t i = 0; sets.forms && i < b->count; i++) {
        const struct value_set set = further_set(&sets, i);

        if (set.parts && set.low[0] == all.low[0] && set.high[0] == all.high[0])
            store_set(c, b, i, set);
        else if (sets.want && !was_of_device)
            b->tolerance[i] = width_around(b->type, set, value_load(b->type, sets.want, i));
    }
}

void expect_answer(struct test_case *c, struct buffer *b, const void *answer)
{
    b->role = ROLE_RESULT;
    b->is_of_device = true;
    b->want = (void *)answer;
    own_sets(c, b);
    turn_tolerance_into_sets(c, b);
    if (type_is_float(b->type) && gives_up_signed_zeros(c))
        allow_both_zeros(c, b);
}

void retype_buffer(struct buffer *b, enum type type)
{
    b->count = buffer_bytes(b) / type_size(type);
    b->type = type;
    b->per_item = false;
    b->picture = NULL;
    b->row_labels = NULL;
    b->forms = NULL;
    for (size_t p = 0; p < SET_PARTS; p++)
        b->low[p] = b->high[p] = NULL;
}

/* ---- Between processes ---- */

/* An entry is false for a buffer that is not open, and true for one that is unchanged. */
json_t *outputs_to_json(const struct test_case *c, bool with_answered)
{
    json_t *outputs = json_array();

    FOR_EACH_BUFFER(b, c)
        json_array_append_new(
            outputs, !b->got || !(output_is_open(c, b) || (with_answered && b->is_of_device))
                         ? json_false()
                     : memcmp(b->got, b->initial, buffer_bytes(b)) == 0
                         ? json_true()
                         : json_of_bytes(b->got, buffer_bytes(b)));
    return outputs;
}

void outputs_from_json(struct test_case *c, const json_t *outputs)
{
    for (size_t i = 0; i < c->buffer_count; i++) {
        struct buffer *b = &c->buffers[i];
        const json_t *entry = json_array_get(outputs, i);
        const struct text bytes = bytes_of_json(entry);

        if (bytes.data && bytes.length != buffer_bytes(b))
            fatal("%s: its body gives another case each time", c->name);
        b->got = bytes.data ? case_keep(c, bytes.data) : json_is_true(entry) ? b->initial : NULL;
    }
}
