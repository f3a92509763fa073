/* A part of a sweep in which the device screens its own results, by kernels/math/sweep.cl. */
#include "suite/accuracy/sweep.h"

#include "suite/accuracy/gauge.h"
#include "suite/base/random.h"
#include "suite/case/describe.h"
#include "suite/case/source.h"
#include "suite/math/kernel.h"

/* Some compilers for CPUs use vector instructions only for vectors. */
#define LANES_ON_CPU 8U
/* Enough to fill a large GPU. */
#define ITEMS_ON_GPU 65536
#define LEAST_STEPS 32
/* A whole number, so that it serves integer results too. */
#define PLANTED_RESULT 37
#define CANARY_STRIDE 1021

struct device_sweep {
    const struct space *space;
    struct screening_report report;
    size_t canaries, planted;
};

static void define_result(struct text *text, const struct subject *s, unsigned k, const char *name,
                          const char *exact)
{
    const char *type = type_name(output_type(s, MIN(k, output_count(s) - 1)));

    text_printf(text, "#define %s %s\n#define OF_%s of_%s\n#define %s %s\n", name, type, name, type,
                exact, k < output_count(s) ? screen_of(s->overload.function, k)->text : "(V)0");
}

static char *source_of(const struct space *space, bool is_cpu)
{
    const struct subject *s = &space->subject;
    struct text text AUTO(text_free) = { 0 };

    text_printf(&text,
                "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define WIDTH %u\n#define BLOCK "
                "%u\n#define LANES %u\n#define RUN_INPUTS %d\n"
                "#define PLANTED_RESULT %d\n#define CANARY_STRIDE %d\n#define OPERAND %s\n#define "
                "TRUE_IS %d\n"
                "#define HAS_SECOND %d\n#define SECOND_IS_ROUNDED %d\n#define DEVICE_FLUSHES %d\n",
                space->width,
                is_cpu              ? LEAST_STEPS
                : space->width == 3 ? 16
                                    : space->width,
                is_cpu ? LANES_ON_CPU : 1, RUN_INPUTS, PLANTED_RESULT, CANARY_STRIDE,
                type_name(argument_type(s, argument_count(s) - 1)),
                gives_truth(s) && space->width > 1 ? -1 : 1, output_count(s) > 1,
                s->overload.function->second.unary != NULL,
                (space->rules.flushes & TYPE_BIT(F32)) != 0);
    define_result(&text, s, 0, "RESULT", "EXACT");
    define_result(&text, s, 1, "SECOND", "SECOND_EXACT");
    text_add(&text, "#define CALL ");
    add_math_call(&text, s, space->width, "&q");
    text_add(&text, "\n#include \"math/sweep.cl\"\n");

    char *whole AUTO_FREE = source_assemble_text(text.data);
    return source_only(whole, (const char *[]){ "sweep" }, 1);
}

static struct measurement measure(const struct test_case *c, const void *data)
{
    const struct device_sweep *d = data;
    struct screening_report report = d->report;
    const size_t items = report.run_count * report.per_run, steps = RUN_INPUTS / report.per_run;
    struct gauge g = gauge_open(d->space);

    report.findings = c->buffers[c->buffer_count - 1].got;
    gauge_add_findings(&g, &report);
    for (size_t i = 0; i < d->canaries; i++) {
        const size_t item = i * CANARY_STRIDE % items;

        gauge_check_canary(&g, report.runs[item / report.per_run],
                           item % report.per_run * steps + d->planted % steps, PLANTED_RESULT,
                           &report.findings[items + i]);
    }
    return gauge_close(&g, (uint64_t)report.run_count * RUN_INPUTS);
}

void describe_device_sweep(struct trial *t, const struct space *space, const struct run_id *ids,
                           size_t count)
{
    const bool is_cpu = trial_limit(t, TRIAL_IS_CPU);
    const size_t group = MIN(SWEEP_GROUP_ITEMS, trial_limit(t, TRIAL_GROUP_ITEMS));
    struct device_sweep *d = trial_memory(t, 1, sizeof *d);
    struct run *runs = trial_memory(t, count, sizeof *runs);
    size_t per_run = 1;

    while (count * per_run < (is_cpu ? 8 * group : ITEMS_ON_GPU) &&
           per_run < RUN_INPUTS / LEAST_STEPS)
        per_run *= 2;
    const size_t items = count * per_run, all = (items + 2 * group - 1) / group * group;
    *d = (struct device_sweep){ space,
                                { NULL, ids, runs, count, per_run },
                                all - items,
                                hash_number(space->seed, ids->number) % RUN_INPUTS };

    t->draft->c->programs->units->source = case_keep(t->draft->c, source_of(space, is_cpu));
    next_launch(t, "sweep", shape_1d(group, all));
    uint32_t *words = input_copy(t, "runs", U32, 4 * count, NULL);
    for (size_t r = 0; r < count; r++) {
        runs[r] = screened_run(space, ids[r]);
        const bool is_like_last = r && runs[r].first >> 23 == runs[r - 1].first >> 23;
        const uint32_t bound =
            is_like_last ? words[4 * r - 1]
                         : (uint32_t)value_from_real(F32, (double)bound_of_run(space, runs[r]));

        memcpy(words + 4 * r, (uint32_t[]){ runs[r].first, runs[r].shift, runs[r].y, bound },
               4 * sizeof *words);
    }
    screen_terms_of(space, input_copy(t, "terms", F64, 2 * (size_t)TERMS_OF_RESULT, NULL));
    argument_u32(t, "steps", (uint32_t)(RUN_INPUTS / per_run));
    argument_u32(t, "first_canary", (uint32_t)items);
    argument_u32(t, "planted", (uint32_t)d->planted);
    scratch(t, "findings", F64, 4 * all);
    measure_with(t, measure, d);
}
