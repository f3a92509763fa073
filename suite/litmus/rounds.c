/* Draws the rounds of a litmus case. A round is one launch for the test and one for each of its
 * twins, all under the same stress. */
#include "suite/litmus/harness.h"

#include "suite/case/describe.h"
#include "suite/litmus/stress.h"

#define MOST_ROUNDS 256
#define MOST_SEEN_BYTES ((size_t)48 << 20)
/* In words. The host has to write and read them all. */
#define MOST_CELLS (1U << 20)
/* A load takes about a nanosecond on a CPU, and up to a microsecond from a GPU to the host. */
#define CPU_SPIN_LIMIT 3000000U
#define GPU_SPIN_LIMIT 20000U

static unsigned common_divisor(unsigned a, unsigned b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* One item of each group runs the test, in step with the other groups of its instance. Where the
 * test has more work-groups than the device has compute units, a group runs several. */
static void place_in_step(const struct trial *t, struct random *random, const struct placement *s,
                          struct litmus_plan *p)
{
    const unsigned units = (unsigned)MIN(trial_limit(t, TRIAL_COMPUTE_UNITS), MOST_PACED_SEATS),
                   hosts = s->host != NULL;

    p->team_groups = MIN(s->parts, MAX(units, 2) - hosts);
    p->seats = p->team_groups + hosts;
    p->teams = hosts ? 1 : MIN(MAX(units / p->seats / 2, 1), 4);
    p->lanes = 1;
    p->visits = s->local ? LOCAL_CELLS : 4096 / p->teams;
    p->patience = trial_limit(t, TRIAL_IS_CPU) ? CPU_SPIN_LIMIT : GPU_SPIN_LIMIT;
    p->pace = PICK(random, 1, 2, 4);
    p->groups = 4 * p->teams * p->team_groups;
}

/* Nobody waits: there are so many instances that some of them overlap. The groups of a launch drift
 * apart, so many short launches show more than a few long ones. */
static void place_freely(const struct trial *t, struct random *random, const struct placement *s,
                         size_t items, struct litmus_plan *p)
{
    const unsigned units = (unsigned)MIN(trial_limit(t, TRIAL_COMPUTE_UNITS), 256);
    const unsigned groups = trial_limit(t, TRIAL_IS_CPU) ? (unsigned)MIN(t->shape.groups, 8)
                            : s->parts > 1               ? units * PICK(random, 1, 2, 4, 8)
                                                         : units * PICK(random, 1, 2) / 2;

    const unsigned most_instances = PICK(random, 4096, 8192, 8192, 16384);

    p->team_groups = p->seats = MAX(s->parts, 1);
    p->lanes = (unsigned)MIN(items, LOCAL_CELLS);
    p->visits = s->barriers ? 1 : PICK(random, 1, 2, 2, 4, 4, 8);
    p->visits = s->local ? MIN(p->visits, LOCAL_CELLS / p->lanes) : p->visits;
    p->teams = MIN(MAX(groups / p->team_groups, 1), most_instances / MAX(p->visits * p->lanes, 1));
    p->pace = 1;
    p->groups = p->teams * p->team_groups + (s->parts > 1 ? draw_noisy_groups(t, random) : 0);
}

/* Returns how many words it takes. */
static size_t spread_cells(struct random *random, const struct litmus *program,
                           struct litmus_plan *p)
{
    p->locations = MAX(program->location_count, 1);
    while (p->mask < p->instances - 1)
        p->mask = 2 * p->mask + 1;
    const unsigned room =
        (p->patience ? MOST_CELLS / 8 : MOST_CELLS) / MAX(p->locations * (p->mask + 1), 1);
    const bool share_lines = random_one_in(random, 16);
    for (size_t i = 0; i < COUNT(p->strides); i++) {
        const unsigned stride = PICK(random, 1, 2, 4, 8, 32, 32);

        p->multipliers[i] = share_lines || random_one_in(random, 3)
                                ? 1
                                : 2 * (unsigned)random_upto(random, 32767) + 1;
        p->strides[i] = share_lines ? p->locations : MIN(stride, room);
        p->apart = share_lines ? 1 : MAX(p->apart, (p->mask + 1) * p->strides[i]);
    }
    return FIRST_CELL + (size_t)p->locations * MAX(p->apart, p->mask + 1);
}

/* A CPU's driver may compile the kernel anew for each local size. */
static struct shape shape_of_round(const struct trial *t, struct random *random, size_t round)
{
    size_t items = MIN(PICK(random, 32, 32, 64, 128), trial_limit(t, TRIAL_GROUP_ITEMS));

    return round == 0 || trial_limit(t, TRIAL_IS_CPU) ? t->shape : shape_1d(items, items);
}

/* Three threads overlap far more rarely than two. */
static size_t round_count(const struct trial *t, const struct litmus *program,
                          const struct placement *s)
{
    const size_t groups = t->shape.groups;

    if (trial_limit(t, TRIAL_IS_CPU) || s->host)
        return (groups + 63) / 64;
    return s->parts == 1 ? (groups + 7) / 8 : program->thread_count > 2 ? 3 * groups : groups;
}

struct rounds draw_rounds(struct trial *t, const struct litmus *program, const struct placement *s,
                          size_t instance_bytes)
{
    const bool in_step = s->host || (trial_limit(t, TRIAL_IS_CPU) && s->parts > 1 && !s->barriers);
    const size_t most = MIN(round_count(t, program, s), MOST_ROUNDS);
    /* All of the stress follows from the case's one draw. */
    struct random random = { hash_number(t->draft->seed, draw(t, "stress", 0, 9)) };
    struct rounds r = { 0 };

    r.plans = trial_memory(t, most, sizeof *r.plans);
    r.shapes = trial_memory(t, most, sizeof *r.shapes);
    for (; r.count < most && r.instances * instance_bytes < MOST_SEEN_BYTES; r.count++) {
        struct litmus_plan *p = &r.plans[r.count];
        struct shape shape = shape_of_round(t, &random, r.count);

        if (in_step)
            place_in_step(t, &random, s, p);
        else
            place_freely(t, &random, s, shape.group_items, p);
        p->instances = p->teams * p->visits * p->lanes;
        p->shuffle = random_one_in(&random, 12) ? 1 : 1 + (unsigned)random_upto(&random, p->groups);
        while (common_divisor(p->shuffle, p->groups) != 1)
            p->shuffle++;
        p->block = s->in_sub_groups ? PICK(&random, 1, 2, 4) : PICK(&random, 1, 16, 32, 32, 64);
        p->block = MIN(p->block, MAX(p->lanes / s->most_members, 1));
        p->stress = draw_stress(t, &random, p->teams * p->team_groups, s->widest > SCOPE_GROUP);
        size_t cells = spread_cells(&random, program, p);
        r.cells = MAX(r.cells, cells);
        r.noise = MAX(r.noise, noise_words(&p->stress, p->groups));
        for (unsigned d = 0; d < 3; d++)
            shape.global[d] = shape.local[d] * (d ? 1 : p->groups);
        r.shapes[r.count] = shape;
        r.instances += p->instances;
    }
    return r;
}
