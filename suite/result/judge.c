#include "suite/result/judge.h"

#include "reference/image.h"
#include "reference/printed.h"
#include "suite/case/answers.h"
#include "suite/case/source.h"
#include "suite/result/observations.h"
#include "suite/result/picture.h"

static bool element_right(const struct buffer *b, size_t i, bool poisoned)
{
    const struct value_sets sets = sets_of(b);
    const uint64_t expected = value_load(b->type, sets.want, i);

    if (expected == value_load(b->type, b->got, i))
        return true;
    if (b->role == ROLE_INPUT)
        return false;
    return (!poisoned && b->poisoned && expected == value_load(b->type, b->initial, i)) ||
           sets_allow(&sets, i, b->got);
}

static void name_pixel(struct text *text, const struct trial_image *image, size_t element)
{
    const size_t byte = element * type_size(image_storage(image)),
                 in_slice = byte % image_slice_pitch(image);

    text_printf(text, " (%s %s, ", channel_orders[image->order].constant.spelling,
                channel_types[image->channel_type].constant.spelling);
    if (image_is_gap(image, element))
        text_add(text, "outside its pixels)");
    else
        text_printf(text, "pixel %zu, %zu, %zu)",
                    in_slice % image_row_pitch(image) / image_pixel_bytes(image),
                    in_slice / image_row_pitch(image), byte / image_slice_pitch(image));
}

static void name_element(struct text *text, const struct buffer *b, const struct shape *shape,
                         size_t i)
{
    text_add(text, b->name);
    if (b->row_labels) {
        const char *label = b->row_labels;
        for (; i >= b->row_length; i -= b->row_length)
            label += strcspn(label, ",") + 1;
        text_printf(text, "[%.*s]", (int)strcspn(label, ","), label);
    }
    text_printf(text, "[%zu]", i);
    if (b->image)
        name_pixel(text, b->image, i);
    if (b->explain)
        b->explain(text, b->explained_by, i);
    if (b->per_item) {
        struct group g = shape_find_slot(shape, i);
        text_printf(text, " (group %zu, item %zu)", g.index, i - g.first);
    }
}

/* NULL if the buffer is right, or else a message. */
static char *compare_in_order(const struct buffer *b, const struct shape *shape, bool poisoned)
{
    const struct value_sets sets = sets_of(b);
    const void *want = sets.want;
    size_t first = 0, differing = 0;
    struct text text = { 0 };

    if (b->role == ROLE_FREE || memcmp(want, b->got, buffer_bytes(b)) == 0)
        return NULL;
    for (size_t i = 0; i < b->count; i++)
        if (!element_right(b, i, poisoned) && differing++ == 0)
            first = i;
    if (!differing)
        return NULL;

    uint64_t expected = value_load(b->type, want, first), got = value_load(b->type, b->got, first);
    uint64_t initial = value_load(b->type, b->initial, first);
    text_add(&text, b->role == ROLE_INPUT ? "the input was changed: " : "");
    name_element(&text, b, shape, first);
    if (b->poisoned && expected == initial)
        text_add(&text, ": expected no write");
    else
        text_printf(&text, ": expected %s", value_show(b->type, expected).text);
    text_add(&text, further_set_show(&sets, first).text);
    if (b->poisoned && got == initial)
        text_add(&text, ", but it was never written");
    else
        text_printf(&text, ", got %s", value_show(b->type, got).text);
    text_printf(&text, "; %zu of %zu values differ", differing, b->count);
    if (b->untyped && b->role == ROLE_RESULT)
        text_add(&text, "; the type is not known, so every bit is compared");
    return text_take(&text);
}

static char *compare(const struct buffer *b, const struct shape *shape, bool poisoned)
{
    if (!b->records.size)
        return compare_in_order(b, shape, poisoned);
    struct buffer sorted = *b;
    void *got AUTO_FREE = memcpy(allocate(buffer_bytes(b), 1), b->got, buffer_bytes(b));

    sort_records(sorted.got = got, buffer_bytes(b), b->records);
    char *problem AUTO_FREE = compare_in_order(&sorted, shape, poisoned);
    return problem ? format_string("%s, once its records of %zu bytes are sorted", problem,
                                   b->records.size)
                   : NULL;
}

bool buffer_is_right(const struct buffer *b)
{
    struct buffer plain = *b;

    plain.per_item = false;
    char *problem AUTO_FREE = compare(&plain, NULL, true);
    return !problem;
}

bool case_may_print(const struct test_case *c)
{
    FOR_EACH_UNIT(u, c)
        if (!u->source || source_has_name(u->source, "printf"))
            return true;
    return false;
}

static char *show_growth(const struct buffer *b)
{
    struct text text = { 0 };

    for (size_t i = 0; i < b->count; i++) {
        uint64_t growth = value_combine(OP_SUB, b->type, value_load(b->type, b->got, i),
                                        value_load(b->type, b->initial, i));
        char *label AUTO_FREE = clean_line(b->counter_labels[i]);
        text_printf(&text, "%s%s: %" PRIu64, i ? ", " : "", label, growth);
    }
    return text_take(&text);
}

static char *ask_checkers(const struct test_case *c, const char *printed, struct result *seen)
{
    const struct oracle *oracle = &c->oracle;
    size_t count = c->buffer_count + oracle->fact_count;
    struct array *arrays AUTO_FREE = allocate(count, sizeof *arrays);
    struct evidence e = {
        .arrays = arrays, .array_count = count, .printed = printed, .loads = oracle->loads
    };

    for (size_t i = 0; i < c->buffer_count; i++) {
        const struct buffer *b = &c->buffers[i];
        arrays[i] = (struct array){ b->name, b->type, b->count, b->initial, b->got };
    }
    for (size_t i = 0; i < oracle->fact_count; i++)
        arrays[c->buffer_count + i] = oracle->facts[i];
    bool right = (!oracle->checker || oracle->checker(&e)) &&
                 (!oracle->lines || check_lines(&e, oracle->lines));
    if (right && e.note)
        result_set(seen, CAUSE_LEFT_OPEN, "%s", e.message);
    observe(&seen->observations, OBSERVED_OUTCOMES, e.outcomes);
    observe(&seen->observations, OBSERVED_TWINS, e.twins);
    observe(&seen->observations, OBSERVED_LOADS, e.loads);
    observe(&seen->observations, OBSERVED_OUTCOME_KINDS, e.outcome_kinds);
    seen->interleaving += e.interleaving;
    if (right)
        return NULL;
    return oracle->litmus ? format_string("%s.\n%s", e.message, oracle->litmus)
                          : copy_string(e.message);
}

/* A confirmed failure stands, whatever else may have been missed. */
static char *take_measurement(struct measurement m, struct result *seen)
{
    observations_add(&seen->observations, m.observations);
    seen->narrower = m.narrower;
    if (!m.failure && m.doubt)
        result_set(seen, CAUSE_NOT_JUDGED, "%s", m.doubt);
    else if (!m.failure && m.is_unbounded)
        result_set(seen, CAUSE_LEFT_OPEN, "the specification sets no bound on its error");
    json_decref(m.observations);
    free(m.doubt);
    return m.failure;
}

char *judge(const struct test_case *c, const char *printed, bool poisoned, struct result *seen)
{
    char *problem = NULL;

    FOR_EACH_BUFFER(b, c) {
        if (!problem && b->got && (problem = compare(b, &c->shape, poisoned)) && b->picture) {
            char *picture AUTO_FREE = picture_of(b, element_right, poisoned);
            observe(&seen->observations, OBSERVED_PICTURE, picture);
        }
        if (b->counter_labels && b->got) {
            char *counts AUTO_FREE = show_growth(b);
            observe(&seen->observations, OBSERVED_COUNTS, counts);
        }
    }
    if (!problem && c->oracle.peer && !c->oracle.lines && *printed && case_may_print(c))
        result_set(seen, CAUSE_NOT_JUDGED, PRINTING_NOT_COMPARED);
    if (problem && c->oracle.peer) {
        char *whole = format_string("differs from %s: %s", c->oracle.peer, problem);
        free(problem);
        return whole;
    }
    if (!problem && c->oracle.measure)
        return take_measurement(c->oracle.measure(c, c->oracle.measure_data), seen);
    if (problem || (!c->oracle.checker && !c->oracle.lines))
        return problem;
    return ask_checkers(c, printed, seen);
}
