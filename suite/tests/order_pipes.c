/* order/pipe: packets from one launch to the next. */
#include "suite/tests/families.h"

struct parameters {
    const char *reader;
    uint32_t words; /* of a packet, beyond its first two */
    bool asks;      /* the pipe is then just large enough */
    bool wraps;     /* it has room for one round and a few packets, and not for both */
    bool is_ahead;  /* both rounds are written before the first is read */
};

static void ask(struct trial *t, const char *entry, const char *name, uint32_t held, uint32_t most)
{
    next_launch(t, entry, shape_1d(1, 1));
    pass_buffer(t, "pipe");

    uint32_t *answers = output_table(t, name, U32, 1, "packets,most packets,refuses");
    answers[0] = held;
    answers[1] = most;
    answers[2] = 1;
}

static void write_second_round(struct trial *t)
{
    next_launch(t, t->test->entry, t->shape);
    repeat_arguments(t, 0, 3);
    argument_u32(t, "second turn", 1);
}

static uint32_t sum_of_packet(uint32_t value, uint32_t words)
{
    uint32_t sum = value;

    for (uint32_t i = 0; i < words; i++)
        sum = 3 * sum + value * (i + 2);
    return sum;
}

/* Two rounds of packets are written and read. */
static void through_pipe(struct trial *t)
{
    const struct parameters *p = PARAMETERS(t);
    const uint32_t packets = 2 * (uint32_t)t->shape.items,
                   room = p->asks ? packets
                                  : (p->wraps ? 1 : 2) * packets + draw(t, "spare packets", 1, 5);

    trial_pipe(t, "pipe", (2 + p->words) * sizeof(uint32_t), room);
    const uint32_t *in = input_u32(t, "in", packets);
    input_copy(t, "refused", U32, t->shape.items, NULL);
    updated(t, "refused");
    argument_u32(t, "turn", 0);
    uint32_t *out = counters(t, "out", U32, packets);
    drop_argument(t);
    for (uint32_t round = 0; round < 2; round++) {
        if (round == (p->is_ahead ? 0 : 1))
            write_second_round(t);
        if (p->asks)
            ask(t, "ask_when_full", numbered(t, "full", round), packets, room);
        next_launch(t, p->reader, t->shape);
        pass_buffer(t, "pipe");
        pass_buffer(t, "out");
        pass_buffer(t, "refused");
        if (p->asks)
            ask(t, "ask_when_empty", numbered(t, "empty", round), 0, room);
        for (size_t i = 0; i < packets; i++)
            out[i] = 3 * out[i] + sum_of_packet(in[i] + round * 0x10001, p->words);
    }
}

#define ROW(name_, writer, reader_, words_, ...)                                                   \
    {                                                                                              \
        .name = "order/pipe/" name_, .kernel = "order/pipes.cl", .entry = writer,                  \
        .defines = "-D WORDS=" #words_,                                                            \
        .spec = "OpenCL API 3.0, Pipes; OpenCL C 3.0, Pipe Functions", .body = through_pipe,       \
        .also_needs = "pipes", .max_items = 64, .sizes = 2,                                        \
        WITH(.reader = reader_, .words = words_, __VA_ARGS__)                                      \
    }

static const struct test tests[] = {
    ROW("plain", "write_plainly", "read_plainly", 1, .asks = false),
    ROW("first-in-first-out", "write_plainly", "read_plainly", 1, .is_ahead = true),
    ROW("around-its-end", "write_by_item", "read_plainly", 1, .wraps = true),
    ROW("full-and-empty", "write_plainly", "read_plainly", 1, .asks = true),
    ROW("reserved-by-item", "write_by_item", "read_by_item", 1, .asks = false),
    ROW("reserved-by-group", "write_by_group", "read_by_group", 1, .asks = false),
    ROW("large-packets", "write_by_item", "read_plainly", 61, .asks = false),
};

const struct family order_pipes = { .tests = tests, .count = COUNT(tests) };
