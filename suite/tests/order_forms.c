/* order/forms: each command of each kind of memory, in each form that a caller may give it. */
#include "suite/case/describe.h"
#include "suite/tests/chains.h"

#define LONGEST_LIST 33
#define ROOM 1024

struct parameters {
    enum trial_memory_kind kind;
};

struct chains {
    struct chain x, y, host, seen;
};

static struct chains begin(struct trial *t)
{
    const struct chains c = { idle_chain(t, "x"), idle_chain(t, "y"), idle_chain(t, "host"),
                              idle_chain(t, "seen") };

    trial_place(t, "x", PARAMETERS(t)->kind);
    trial_place(t, "y", PARAMETERS(t)->kind);
    trial_place(t, "host", TRIAL_HOST_ONLY);
    trial_place(t, "seen", TRIAL_HOST_ONLY);
    give_chain(t, c.x);
    trial_host_wait(t);
    return c;
}

/* Another thread lets the next launch go a moment later. */
static void hold_back_a_launch(struct trial *t, struct chain x)
{
    const size_t gate = trial_gate(t);

    advance(t, x);
    trial_wait_for(t, gate);
    trial_open_gate(t, gate);
    trial_set_manner(t, TRIAL_IN_OWN_THREAD);
}

static void copy_on_host(struct trial *t, struct chain to, struct chain from)
{
    trial_copy_on_host(t, to.name, from.name);
    memcpy(to.want, from.want, t->shape.items * sizeof *to.want);
}

/* A blocking read has its values when it returns, and a blocking write no longer needs its own. */
static void blocking(struct trial *t)
{
    const struct chains c = begin(t);

    for (unsigned forms = TRIAL_BLOCKING; forms <= (TRIAL_BLOCKING | TRIAL_WITH_EVENT);
         forms += TRIAL_WITH_EVENT) {
        hold_back_a_launch(t, c.x);
        copy(t, c.host, c.x);
        trial_set_forms(t, forms);
        copy_on_host(t, c.seen, c.host);
        advance(t, c.y);
        copy(t, c.host, c.y);
        trial_host_wait(t);
        hold_back_a_launch(t, c.x);
        copy(t, c.x, c.host);
        trial_set_forms(t, forms);
        copy_on_host(t, c.host, c.seen);
        combine(t, c.y, c.x);
        trial_host_wait(t);
        copy(t, c.x, c.seen);
        combine(t, c.y, c.x);
        trial_host_wait(t);
    }
}

/* What the host reads goes back to the device, so that every turn counts in the end. */
static void mappings(struct trial *t)
{
    const struct chains c = begin(t);
    const unsigned choices = TRIAL_ALL_FORMS / TRIAL_WITH_EVENT + 1,
                   first = draw(t, "first", 0, choices - 1);

    for (unsigned turn = 0; turn < choices; turn++) {
        /* A mapping has no use for this bit, which keeps the others from being drawn. */
        const unsigned forms = TRIAL_BLOCKING | (first + turn) % choices * TRIAL_WITH_EVENT;

        advance(t, c.x);
        copy(t, c.host, c.x);
        trial_set_manner(t, TRIAL_BY_MAPPING);
        trial_set_forms(t, forms);
        /* One of the two writes comes at an even step, and the other at an odd one. */
        for (int write = 0; write < 2; write++) {
            overwrite(t, c.x);
            trial_set_manner(t, TRIAL_BY_MAPPING);
            trial_set_forms(t, forms);
            combine(t, c.y, c.x);
            advance(t, c.y);
        }
        copy(t, c.x, c.host);
        combine(t, c.y, c.x);
    }
}

enum command {
    LAUNCH,
    WRITE,
    FILL,
    COPY,
    READ,
    MARKER,
    BARRIER,
    WRITE_BOX,
    COPY_BOX,
    READ_BOX,
    COMMANDS
};

static size_t copy_as_box(struct trial *t, struct chain to, struct chain from)
{
    const uint32_t bytes = (uint32_t)(t->shape.items * sizeof *to.want);

    memcpy(to.want, from.want, bytes);
    return trial_copy_box(t, to.name, from.name, &(struct trial_box){ .size = { bytes, 1, 1 } });
}

static size_t add_command(struct trial *t, const struct chains *c, enum command command)
{
    return command == LAUNCH     ? advance(t, c->x)
           : command == WRITE    ? overwrite(t, c->x)
           : command == FILL     ? fill(t, c->x)
           : command == COPY     ? copy(t, c->x, c->y)
           : command == READ     ? copy(t, c->host, c->x)
           : command == MARKER   ? trial_marker(t)
           : command == BARRIER  ? trial_barrier(t)
           : command == READ_BOX ? copy_as_box(t, c->host, c->x)
                                 : copy_as_box(t, c->x, command == COPY_BOX ? c->y : c->host);
}

/* The command waits for a list in which only one event is late. That is a launch behind a
 * user event. */
static void wait_for_list(struct trial *t, const struct chains *c, const size_t queues[3],
                          enum command command, size_t length, size_t late)
{
    const size_t gate = trial_gate(t);
    size_t awaited[LONGEST_LIST];

    for (size_t i = 0; i < length; i++) {
        awaited[i] = i == late ? advance(t, c->x) : trial_marker(t);
        trial_use_queue(t, queues[i == late]);
        if (i == late)
            trial_wait_for(t, gate);
    }
    add_command(t, c, command);
    trial_use_queue(t, queues[2]);
    for (size_t i = 0; i < length; i++)
        trial_wait_for(t, awaited[i]);
    const size_t last = combine(t, c->y, c->x);
    trial_open_gate(t, gate);
    /* A command that came too early shows only in what the late launch has left. */
    trial_host_wait(t);
    trial_wait_for(t, awaited[late]);
    trial_wait_for(t, last);
    combine(t, c->y, c->x);
    trial_host_wait(t);
    if (command == READ || command == READ_BOX) {
        copy(t, c->x, c->host);
        combine(t, c->y, c->x);
        trial_host_wait(t);
    }
}

/* Each command has the late event last in a long list, first in a short one, and anywhere. */
static void lists(struct trial *t)
{
    const struct chains c = begin(t);
    const size_t queues[] = { trial_add_queue(t, false), trial_add_queue(t, false),
                              trial_add_queue(t, false) };

    /* A box of a sub-buffer is the subject of launch/buffer/boxes. */
    const bool has_boxes = PARAMETERS(t)->kind == TRIAL_WHOLE_BUFFER;

    for (enum command command = LAUNCH; command < (has_boxes ? COMMANDS : WRITE_BOX); command++) {
        const size_t longer = draw(t, numbered(t, "long list", command), 17, LONGEST_LIST),
                     shorter = draw(t, numbered(t, "short list", command), 3, 8);

        wait_for_list(t, &c, queues, command, longer, longer - 1);
        wait_for_list(t, &c, queues, command, shorter,
                      draw(t, numbered(t, "late", command), 0, (uint32_t)shorter - 2));
    }
}

/* ---- Bytes at any place ---- */

struct bytes {
    const char *name;
    uint8_t *want;
};

static struct bytes add_bytes(struct trial *t, const char *name, enum trial_memory_kind kind)
{
    input_copy(t, name, U8, ROOM, draw_bits(t, name, U8, ROOM));
    drop_argument(t);
    trial_place(t, name, kind);
    return (struct bytes){ name, updated(t, name) };
}

/* A kernel goes over all of it, so that no later command hides what an earlier one did. */
static void stir(struct trial *t, struct bytes all, struct bytes from, bool is_first)
{
    uint32_t to_words[ROOM / 4], from_words[ROOM / 4];

    if (!is_first)
        next_launch(t, "combine", t->shape);
    current_launch(t)->shape = shape_1d(t->shape.items, ROOM / 4 / t->shape.items * t->shape.items);
    pass_buffer(t, all.name);
    pass_buffer(t, from.name);
    memcpy(to_words, all.want, ROOM);
    memcpy(from_words, from.want, ROOM);
    ref_combine(to_words, from_words, current_launch(t)->shape.items, add_addend(t));
    memcpy(all.want, to_words, ROOM);
}

static void copy_bytes(struct trial *t, struct bytes to, struct bytes from, const uint32_t words[3])
{
    const size_t count = 1 + words[0] % (ROOM / 3), to_first = words[1] % (ROOM - count),
                 from_first = words[2] % (ROOM - count);

    trial_copy(t, to.name, to_first, from.name, from_first, count);
    memcpy(to.want + to_first, from.want + from_first, count);
}

/* Each size of pattern is repeated once, and many times. Then copies begin and end at any byte. */
static void any_bytes(struct trial *t)
{
    const struct bytes x = add_bytes(t, "x", PARAMETERS(t)->kind),
                       y = add_bytes(t, "y", PARAMETERS(t)->kind),
                       sum = add_bytes(t, "sum", PARAMETERS(t)->kind),
                       host = add_bytes(t, "host", TRIAL_HOST_ONLY);
    const uint8_t *pattern = draw_bits(t, "pattern", U8, 256);
    const uint32_t *words = draw_many(t, "places", 128, 0, 9999);

    stir(t, sum, x, true);
    for (size_t turn = 0; turn < 16; turn++, words += 2) {
        const size_t size = (size_t)1 << turn / 2, slots = ROOM / size,
                     count = size * (turn % 2 ? 2 + words[0] % (slots / 2) : 1),
                     first = size * (1 + words[1] % (slots - count / size - 1));

        trial_fill(t, "x", first, count, pattern + turn, size);
        for (size_t i = 0; i < count; i++)
            x.want[first + i] = pattern[turn + i % size];
        stir(t, sum, x, false);
    }
    for (size_t turn = 0; turn < 10; turn++, words += 9) {
        copy_bytes(t, x, host, words);
        copy_bytes(t, y, x, words + 3);
        copy_bytes(t, host, y, words + 6);
        stir(t, sum, x, false);
        stir(t, sum, y, false);
        /* A write may take its bytes as soon as it is enqueued. */
        trial_host_wait(t);
    }
}

#define ROW(name_, entry_, body_, spec_, kind_, needs_)                                            \
    {                                                                                              \
        .name = name_, .kernel = "steps.cl", .entry = entry_, .body = body_, .spec = spec_,        \
        .needs = NEED(C12), .also_needs = needs_, WITH(.kind = TRIAL_##kind_),                     \
        .shapes = SHAPE_ONE_GROUP, OF_SIX                                                          \
    }
#define COMMANDS_OF(name, spec, kind, needs)                                                       \
    ROW("order/forms/" name "/blocking", "advance", blocking, spec, kind, needs),                  \
        ROW("order/forms/" name "/wait-lists", "advance", lists, spec, kind, needs),               \
        ROW("order/forms/" name "/any-bytes", "combine", any_bytes, spec, kind, needs)
#define MAPPINGS_OF(name, spec, kind, needs)                                                       \
    ROW("order/forms/" name "/mappings", "advance", mappings, spec, kind, needs)
#define BUFFERS "OpenCL API 3.0, Reading, Writing and Copying Buffer Objects"
#define MAPPED "OpenCL API 3.0, Mapping Buffer Objects"

static const struct test tests[] = {
    COMMANDS_OF("buffer", BUFFERS, WHOLE_BUFFER, NULL),
    COMMANDS_OF("sub-buffer", BUFFERS, BUFFER, NULL),
    COMMANDS_OF("svm-coarse", SPEC_SVM, SVM_COARSE, "c20 svm-coarse"),
    COMMANDS_OF("svm-fine", SPEC_SVM, SVM_FINE, "c20 svm-fine"),
    COMMANDS_OF("usm-host", SPEC_USM, USM_HOST, "usm-host"),
    COMMANDS_OF("usm-shared", SPEC_USM, USM_SHARED, "usm-shared"),
    COMMANDS_OF("usm-device", SPEC_USM, USM_DEVICE, "usm-device"),
    MAPPINGS_OF("buffer", MAPPED, WHOLE_BUFFER, NULL),
    MAPPINGS_OF("sub-buffer", MAPPED, BUFFER, NULL),
    MAPPINGS_OF("host-pointer", MAPPED, HOST_POINTER, NULL),
    MAPPINGS_OF("host-allocated", MAPPED, WHOLE_HOST_ALLOCATED, NULL),
    MAPPINGS_OF("svm-coarse", SPEC_SVM, SVM_COARSE, "c20 svm-coarse"),
    MAPPINGS_OF("svm-fine", SPEC_SVM, SVM_FINE, "c20 svm-fine"),
};

const struct family order_forms = { .tests = tests, .count = COUNT(tests) };
