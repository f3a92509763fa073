#include "suite/litmus/stress.h"

#include "suite/case/describe.h"

struct stress draw_stress(const struct trial *t, struct random *random, unsigned groups,
                          bool shared)
{
    struct stress s = { .groups = groups, .words = 1, .spacing = 1, .own = shared ? 0 : 1 };

    if (trial_limit(t, TRIAL_IS_CPU))
        return s;
    if (shared) {
        s.words = PICK(random, 1, 2, 4, 16, 64);
        s.spacing = PICK(random, 1, 32, 64, 1056);
    }
    s.pattern = (unsigned)random_upto(random, 8);
    s.before = PICK(random, 0, 0, 0, 1, 4);
    s.skew = PICK(random, 0, 1, 1, 4);
    s.beside = PICK(random, 8, 8, 32, 128);
    s.lanes = random_one_in(random, 3);
    return s;
}

unsigned draw_noisy_groups(const struct trial *t, struct random *random)
{
    unsigned units = (unsigned)MIN(trial_limit(t, TRIAL_COMPUTE_UNITS), 256);

    return trial_limit(t, TRIAL_IS_CPU) ? 0 : units * PICK(random, 0, 1, 1, 2) / 2;
}

size_t noise_words(const struct stress *s, size_t groups)
{
    return groups * s->own + (size_t)s->words * s->spacing;
}

void add_stress(struct trial *t)
{
    struct random random = { hash_number(t->draft->seed, trial_step(t)) };
    struct shape *shape = &current_launch(t)->shape;
    const struct stress s = draw_stress(t, &random, (unsigned)shape->groups, true);
    const unsigned last = shape->dims - 1;
    const size_t layer = shape->groups / (shape->global[last] / shape->local[last]);

    shape->global[last] += (draw_noisy_groups(t, &random) + layer - 1) / layer * shape->local[last];
    shape_complete(shape);
    input_copy(t, "stress", U32, sizeof s / sizeof(uint32_t), &s);
    input_copy(t, "noise", U32, noise_words(&s, shape->groups), NULL);
    updated_freely(t, "noise");
}
