#include "suite/accuracy/space.h"

#include "suite/accuracy/host_screen.h"
#include "suite/math/device_rules.h"
#include "suite/math/inputs.h"

/* Of a search. */
#define RUNS_BY_MPFR 48
#define RUNS_ON_HOST 2048
#define RUNS_ON_DEVICE 32768
#define MANY_UNITS 32

bool is_large_gpu(const struct device *device)
{
    return !device->cpu && device->compute_units >= MANY_UNITS;
}

struct space space_of(const struct recipe *recipe, const struct device *device,
                      const char *build_options)
{
    const struct math_function *f = recipe->function;
    struct space s = {
        .subject = { IS_FUNCTION, .overload = { f, recipe->type,
                                                f->chapter == OF_GEOMETRIC ? recipe->width : 1 } },
        .width = recipe->width,
        .rules = float_rules_of(device, build_options)
    };
    const bool truncates = s.rules.truncates & TYPE_BIT(F32),
               has_screen = recipe->type == F32 && screen_of(f, 0) &&
                            !(truncates && math_bound(s.subject.overload, &s.rules) == 0 &&
                              !f->means.discrete);
    /* Such options would loosen the screen's own arithmetic too. */
    const bool is_strict =
        !s.rules.unsafe && !s.rules.unsigned_zeros && !(s.rules.finite & TYPE_BIT(F64)) &&
        !s.rules.mad &&
        !(build_options && has_word(build_options, "-cl-single-precision-constant"));

    s.screening = !has_screen ? BY_MPFR
                  : is_strict && device_advertises(device, NEED(FP64) | NEED(INT64) | NEED(C12))
                      ? ON_DEVICE
                      : ON_HOST;
    s.is_exhaustive = f->chapter != OF_GEOMETRIC &&
                      signature_of(s.subject.overload).operand_count == 1 &&
                      (recipe->type == F16 || has_screen);
    return s;
}

uint64_t space_size(const struct space *s)
{
    return s->is_exhaustive ? type_mask(s->subject.overload.type) + 1 : 0;
}

/* ---- Runs ---- */

static struct random stream_of(const struct space *s, size_t run)
{
    return (struct random){ hash_number(s->seed, run) };
}

/* Some steps from the value, of up to so many bits, and of the same sign and class. */
static uint64_t near(enum type type, struct random *random, uint64_t bits, unsigned reach)
{
    const uint64_t moved =
        (bits ^ random_upto(random, (UINT64_C(1) << reach) - 1)) & type_mask(type);

    return !type_is_float(type) || value_class(type, bits) != FP_NORMAL ? bits : moved;
}

static struct operands draw_normal_operands(const struct space *s, struct random *random)
{
    const enum type second = subject_signature(&s->subject).operands[1];

    for (;;) {
        const struct operands o = draw_operands(&s->subject, random, ANY_OPERANDS);

        if (value_class(F32, o.at[0]) == FP_NORMAL && value_class(second, o.at[1]) == FP_NORMAL &&
            o.at[1])
            return o;
    }
}

struct run screened_run(const struct space *s, struct run_id id)
{
    const uint32_t index = (uint32_t)(id.number - SPECIAL_RUNS);
    struct random own = stream_of(s, id.number), of_focus = stream_of(s, id.focus);

    /* The steps go through the top 12 bits of the fraction. The factors are odd. */
    if (s->is_exhaustive)
        return (struct run){ index * 173 % 512 << 23 | index / 512 * 1267 % 2048, 11, 0 };
    const uint32_t shift = random_one_in(&own, 2) ? 11 : (uint32_t)random_upto(&own, 11);
    const unsigned reach = (unsigned)random_upto(&own, 23);
    struct operands o = draw_normal_operands(s, id.focus ? &of_focus : &own);

    for (unsigned i = 0; id.focus && i < 2; i++)
        o.at[i] = near(subject_signature(&s->subject).operands[i], &own, o.at[i], reach);
    return (struct run){ (uint32_t)o.at[0] & ~((uint32_t)(RUN_INPUTS - 1) << shift), shift,
                         (uint32_t)o.at[1] };
}

struct operands operands_in(struct run run, size_t step)
{
    return (struct operands){ { run.first + (step << run.shift), run.y } };
}

size_t focus_on(const struct space *s, struct run_id id, size_t step)
{
    if (s->is_exhaustive || id.focus)
        return id.focus;
    return s->screening == BY_MPFR    ? id.number * RUN_INPUTS + step
           : id.number < SPECIAL_RUNS ? 0
                                      : id.number;
}

/* Each input has a stream of its own, so that a later run can draw it again. */
static void draw_run(const struct space *s, struct run_id id, struct operands *operands)
{
    const struct signature signature = subject_signature(&s->subject);
    struct random random = stream_of(s, id.number);

    for (size_t i = 0; i < RUN_INPUTS; i++) {
        struct random of_input = stream_of(s, id.focus ? id.focus : id.number * RUN_INPUTS + i);
        const unsigned reach =
            (unsigned)random_upto(&random, (uint64_t)float_precision(s->subject.overload.type) - 1);

        operands[i] =
            draw_operands(&s->subject, &of_input, id.focus ? id.focus : id.number * RUN_INPUTS + i);
        for (unsigned k = 0; id.focus && k < signature.operand_count; k++)
            operands[i].at[k] = near(signature.operands[k], &random, operands[i].at[k], reach);
    }
}

void run_operands(const struct space *s, struct run_id id, struct operands operands[RUN_INPUTS])
{
    if (id.number < SPECIAL_RUNS || (s->screening == BY_MPFR && !s->is_exhaustive)) {
        draw_run(s, id, operands);
        return;
    }
    const struct run run = s->screening == BY_MPFR
                               ? (struct run){ (uint32_t)(id.number - SPECIAL_RUNS) % 16, 4, 0 }
                               : screened_run(s, id);
    for (size_t i = 0; i < RUN_INPUTS; i++)
        operands[i] = operands_in(run, i);
}

/* ---- Parts ---- */

static size_t run_count(const struct space *s)
{
    static const size_t of_search[] = { RUNS_BY_MPFR, RUNS_ON_HOST, RUNS_ON_DEVICE };

    return s->is_exhaustive ? (size_t)(space_size(s) / RUN_INPUTS) : of_search[s->screening];
}

/* It takes a second or so, and stays far from the watchdog of a small GPU. */
static size_t largest_part(const struct space *s, const struct device *device)
{
    size_t most = s->screening == BY_MPFR   ? 4
                  : s->screening == ON_HOST ? 1024
                  : !s->is_exhaustive       ? 4096
                  : is_large_gpu(device)    ? 65536
                                            : 8192;

    while (s->screening != ON_DEVICE && most > 2 &&
           most * RUN_INPUTS * 4 * sizeof(double) > device->max_buffer)
        most /= 2;
    return most;
}

/* Counted from the first run after the special ones. */
static size_t end_of_part(size_t start, size_t largest)
{
    return start == 0 ? 2 : MIN(4 * start, (start / largest + 1) * largest);
}

size_t part_count(const struct space *s, const struct device *device)
{
    const size_t largest = largest_part(s, device);
    size_t count = 1;

    for (size_t start = 0; start < run_count(s); start = end_of_part(start, largest))
        count++;
    return count;
}

struct shape shape_of_runs(struct run_id first, size_t count)
{
    struct shape shape = { first.focus ? 2 : 1,
                           { 1, 1, 1 },
                           { count, 1, 1 },
                           { first.number, first.focus },
                           .automatic = false };

    shape_complete(&shape);
    return shape;
}

struct shape part_shape(const struct space *s, const struct device *device, size_t index,
                        size_t focus)
{
    const size_t largest = largest_part(s, device);
    size_t start = 0;

    if (index == 0)
        return shape_of_runs((struct run_id){ 0, 0 }, SPECIAL_RUNS);
    for (size_t i = 1; i < index; i++)
        start = end_of_part(start, largest);
    return shape_of_runs(
        (struct run_id){ SPECIAL_RUNS + start, s->is_exhaustive || index % 2 ? 0 : focus },
        end_of_part(start, largest) - start);
}
