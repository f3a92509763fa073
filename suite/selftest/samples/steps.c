/* A test for each thing that a case can hold beyond launches from one source on one queue. */
#include <clcheck.h>

#define MEM_COPY_OVERLAP (-8)

/* Completes a launch of `scale`, whose buffer has been passed. */
static void scale(struct trial *t, uint32_t *x, uint32_t factor, uint32_t addend)
{
    argument_u32(t, "addend", addend);
    for (size_t i = 0; i < t->shape.items; i++)
        x[i] = factor * x[i] + addend;
}

static uint32_t *begin(struct trial *t)
{
    input_u32(t, "x", t->shape.items);
    uint32_t *x = updated(t, "x");

    scale(t, x, 3, 1);
    return x;
}

static void launch_again(struct trial *t, const char *entry)
{
    next_launch(t, entry, t->shape);
    pass_buffer(t, "x");
}

static void programs(struct trial *t)
{
    uint32_t *x = begin(t);

    launch_again(t, "scale");
    trial_use_program(t, trial_add_program(t, "steps.cl", "-D FACTOR=5u"));
    scale(t, x, 5, 2);

    size_t linked = trial_add_program(t, "caller.cl", NULL);
    trial_add_unit(t, linked, "callee.cl");
    launch_again(t, "halve");
    trial_use_program(t, linked);
    for (size_t i = 0; i < t->shape.items; i++)
        x[i] /= 2;
}

/* The write is held back, so a launch that does not wait for it comes first. */
static void ordered(struct trial *t)
{
    uint32_t *x = begin(t);
    size_t first = trial_step(t), gate = trial_gate(t);

    x[0] = 77;
    size_t write = trial_write(t, "x", 0, 1, x);
    trial_wait_for(t, first);
    trial_wait_for(t, gate);
    launch_again(t, "scale");
    trial_use_queue(t, trial_add_queue(t, *(const int *)t->test->parameters));
    trial_wait_for(t, write);
    scale(t, x, 3, 2);
    size_t second = trial_step(t);
    trial_copy(t, "x", 1, "x", 0, 1);
    trial_wait_for(t, second);
    x[1] = x[0];
    trial_open_gate(t, gate);
}

static void placed(struct trial *t)
{
    uint32_t *x = begin(t);

    trial_place(t, "x", (enum trial_memory_kind) * (const int *)t->test->parameters);
    x[1] = 77;
    trial_write(t, "x", 1, 1, x + 1);
    trial_copy(t, "x", 2, "x", 1, 1);
    x[2] = 77;
    launch_again(t, "scale");
    scale(t, x, 3, 2);
}

static void refused(struct trial *t)
{
    begin(t);
    trial_copy(t, "x", 0, "x", 1, 2);
    trial_expect_status(t, MEM_COPY_OVERLAP);
}

static void printed(struct trial *t)
{
    const uint32_t *x = begin(t);
    char line[64];

    launch_again(t, "tell");
    for (size_t i = 0; i < t->shape.items; i++) {
        snprintf(line, sizeof line, "item %zu has %" PRIu32, i, x[i]);
        trial_expect_line(t, line);
    }
}

#define ROW(name_, body_, variant_)                                                                \
    {                                                                                              \
        .name = name_, .entry = "scale", .body = body_, .parameters = &(const int){ variant_ },    \
        .min_items = 3                                                                             \
    }

CLCHECK_TESTS(ROW("programs", programs, 0), ROW("two-queues", ordered, false),
              ROW("out-of-order", ordered, true), ROW("host-pointer", placed, TRIAL_HOST_POINTER),
              ROW("svm-coarse", placed, TRIAL_SVM_COARSE), ROW("svm-fine", placed, TRIAL_SVM_FINE),
              ROW("svm-system", placed, TRIAL_SVM_SYSTEM), ROW("refused", refused, 0),
              ROW("printed", printed, 0));
