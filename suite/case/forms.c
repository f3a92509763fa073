/* Varies what the specification leaves to the caller of a command. */
#include "suite/base/random.h"
#include "suite/case/describe.h"

#define MOST_FURTHER_WAITS 20

/* They are earlier commands of a queue that is in order, so the step waits for them anyway. */
static void add_idle_waits(struct random *random, struct step *step, const size_t *earlier,
                           size_t count)
{
    const uint64_t most = random_one_in(random, 4) ? MOST_FURTHER_WAITS : 2;

    for (uint64_t left = 1 + random_upto(random, most - 1); left > 0; left--) {
        APPEND(step->waits, step->wait_count, earlier[random_upto(random, count - 1)]);
        size_t *last = &step->waits[step->wait_count - 1],
               *other = &step->waits[random_upto(random, step->wait_count - 1)], held = *last;

        *last = *other;
        *other = held;
    }
}

void vary_calls(struct trial *t)
{
    struct test_case *c = t->draft->c;
    const uint32_t choice = draw_from(t, "forms of calls", 0, 1, 999);
    struct random random = { hash_number(0, choice) };
    size_t *earlier AUTO_FREE = allocate(c->step_count, sizeof *earlier), count = 0;
    int shut = 0;

    for (size_t i = 0; choice && i < c->step_count; i++) {
        struct step *step = &c->steps[i];

        shut += (step->kind == STEP_GATE) - (step->kind == STEP_OPEN_GATE);
        if (shut || !step_is_command(step) || step->status_count || step->forms)
            continue;
        step->forms = (unsigned)random_upto(&random, TRIAL_ALL_FORMS);
        if (step->queue)
            continue;
        if (count && random_one_in(&random, 3))
            add_idle_waits(&random, step, earlier, count);
        earlier[count++] = i;
    }
}
