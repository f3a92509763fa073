#include "suite/reproduce/export.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/case/source.h"
#include "suite/reproduce/reproducer.h"
#include "suite/reproduce/writer.h"
#include "suite/toolchain/offline.h"

/* No kernel is built, so these stand in for its limit and for its preferred multiple. */
#define LARGEST_GROUP 256
#define USUAL_MULTIPLE 32
#define RACE_REPEATS 10
#define ENDLESS_SECONDS 1e9

struct survey survey_of_any_device(void)
{
    json_t *facts AUTO_DECREF = json_pack(
        "{ss ss sb si si si si s[iii] si si si si si si so}", "id", "0:0", "name", "any device",
        "gpu", true, "language", 310, "address_bits", 64, "compute_units", 8, "max_group_items",
        LARGEST_GROUP, "max_sizes", LARGEST_GROUP, LARGEST_GROUP, LARGEST_GROUP, "local_memory",
        32768, "max_buffer", 32 << 20, "alignment", 128, "parameter_bytes", 1024,
        "constant_arguments", 8, "constant_bytes", 65536, "has", ids_to_json(all_caps()));
    struct survey survey = { 0 };

    APPEND(survey.devices, survey.count, device_from_json(facts));
    /* A case for a device with these would refuse to run on the many that lack them. */
    survey.devices->has = caps_minus(survey.devices->has, caps_named("denormals half-denormals"));
    return survey;
}

static bool is_any_device(const struct device *device)
{
    return !*device->platform;
}

/* A case for any device must not ask for OpenCL 3.1, nor be held to its rules, unless it needs it.
 */
static struct device device_for(const struct task *task)
{
    const struct caps of_3_1 = caps_of(NEED(API_3_1) | NEED(C31));
    struct device device = *task->device;

    if (is_any_device(&device) && caps_empty(caps_and(test_needs(task->test), of_3_1))) {
        device.has = caps_minus(device.has, of_3_1);
        device.language = 300;
    }
    return device;
}

static size_t stand_in_size(const struct job *job, const struct device *device)
{
    const struct test *test = job->test;
    const struct local_size *size = &job->request.local;
    size_t items = MIN(MIN(device->max_group_items, device->max_sizes[0]), LARGEST_GROUP);

    if (test->shapes & SHAPE_ABOVE_MAX)
        return device->max_group_items + 1;
    items = MIN(items, test->max_items ? test->max_items : items);
    if (size->kind == LOCAL_MULTIPLE)
        items =
            MIN(items - (items > 1 && size->adjust > 0), MAX(USUAL_MULTIPLE, test->min_items + 1));
    return (size_t)MAX((int64_t)accepted_below(test, items) + size->adjust, 1);
}

/* A program has no status for a note. NULL if the test gives verdicts. */
static const char *why_no_verdict(const struct test *test, const struct device *device)
{
    if (test->flags & (TEST_MAY_BLOCK | TEST_LEFT_OPEN | TEST_MAY_NOT_BUILD))
        return "the specification leaves its outcome open";
    if ((test->flags & TEST_FROM_C30) && !device_has(device, NEED(C30)))
        return "its outcome is left open before OpenCL 3.0";
    if (test->flags & TEST_MUST_FAIL)
        return "its header expects it to fail";
    return test->flags & TEST_UNANSWERED ? "nothing says what is right for it" : NULL;
}

struct exporter {
    const struct settings *settings;
    const char *directory;
    struct user_input user;
    struct device device;
    struct exported done;
};

static void leave_out(struct exporter *e, const char *reason, size_t count)
{
    char *line AUTO_FREE = format_string("%.*s", (int)strcspn(reason, "\n"), reason);

    json_set_count(e->done.left_out, line, json_get_count(e->done.left_out, line) + count);
}

/* If the case cannot be written, the result says why. */
static void complete(struct exporter *e, struct test_case *c, struct result *result)
{
    char *lack AUTO_FREE = given_up_by(c->needs, e->settings->cases.build_options);

    lack = lack ? lack : missing_needs(&e->device, c->needs);
    if (c->skip)
        result_set(result, c->skip_cause, "%s", c->skip);
    else if (lack)
        result_set(result, CAUSE_CAPABILITY, "%s", lack);
    else if (c->oracle.measure)
        result_set(result, CAUSE_NOT_APPLICABLE,
                   "several runs of a sweep need MPFR; give --global 1");
    else if (c->offline && is_any_device(&e->device) && !(c->flags & TEST_BRINGS_MODULE))
        result_set(result, CAUSE_NOT_APPLICABLE,
                   "its module is made for one device; name that with --device");
    else
        compile_case(c, &e->device, e->settings, result);
    if (result->cause != CAUSE_NONE || !route_is_spirv(c->route) || e->settings->cases.compiler)
        return;

    struct result wrong AUTO(result_free) = { 0 };
    result_set(&wrong, CAUSE_WRONG_VALUE, "a wrong value would be no verdict");
    withhold_for_narrowed_atomics(c, &e->device, e->settings, &wrong);
    if (wrong.cause == CAUSE_NOT_JUDGED)
        result_set(result, CAUSE_TOOLS, "llvm-spirv makes 1.x atomics atomic only within a group");
}

/* Such as "scan.tree-sum.i32+link.3.c". To be freed. */
static char *file_name(const struct task *task, size_t number, const char *ending)
{
    const bool is_routed = task->route != ROUTE_SOURCE;
    char *name = format_string("%s%s%s.%zu%s", task->test->name, is_routed ? "+" : "",
                               is_routed ? route_names[task->route] : "", number, ending);

    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '.';
    return name;
}

static void write_case(struct exporter *e, struct test_case *c, const struct result *result,
                       const char *name)
{
    const struct settings *s = e->settings;
    const double seconds =
        s->timeout > 0 && s->build_timeout > 0 ? s->timeout + s->build_timeout : ENDLESS_SECONDS;
    char *text AUTO_FREE = reproducer_text(
        &(struct reproducer){ .c = c,
                              .device = &e->device,
                              .result = result,
                              .repeats = c->flags & TEST_CONTENDED ? RACE_REPEATS : 1,
                              .seconds = (unsigned)ceil(MIN(seconds, ENDLESS_SECONDS)) });

    if (!e->done.written++) {
        make_directory(e->directory);
        replace_file(e->directory, "Makefile", embedded_text("suite/reproduce/export.mk"));
    }
    refuse_to_overwrite(e->directory, name);
    replace_file(e->directory, name, text);
}

/* Takes the name. Returns whether the case suits only one kind of device. */
static bool export_case(struct exporter *e, struct job job, char *name)
{
    struct result result AUTO(result_free) = job_result(&job);
    bool for_one_kind = false;

    job.apart = true;
    result.shape = request_resolve(&job.request, stand_in_size(&job, &e->device));
    if (admit_shape(job.test, &e->device, &result)) {
        struct test_case *c AUTO_CASE = job_case(
            &job, &result.shape, &(struct target){ &e->device, &e->settings->cases, &e->user });

        complete(e, c, &result);
        if (result.cause == CAUSE_NONE)
            write_case(e, c, &result, name);
        for_one_kind = suits_one_kind_of_device(c);
    }
    if (result.cause != CAUSE_NONE)
        leave_out(e, result.message, 1);
    e->done.unjudged += status_is_failure(result.status) || is_unjudged(&result);
    free(name);
    return for_one_kind;
}

/* The stand-in for any device is a GPU, and groups are made to overlap otherwise on a CPU. Two
 * compute units are the least on which they can. */
static void export_for_any_cpu(struct exporter *e, struct job job, char *name)
{
    const struct device any = e->device;

    e->device.cpu = true;
    e->device.gpu = false;
    e->device.compute_units = 2;
    export_case(e, job, name);
    e->device = any;
}

static void export_task(struct exporter *e, const struct plan *plan, const struct task *task)
{
    struct case_list cases AUTO(case_list_free) = task_cases(plan, task);
    char *refusal AUTO_FREE = test_refusal(task->test, task->route, &e->device, plan->cases);
    const char *reason = refusal ? refusal
                         : cases.withheld
                             ? "it is known to hang this device, and is not named in full"
                             : why_no_verdict(task->test, &e->device);

    if (reason)
        leave_out(e, reason, cases.count);
    if (!refusal && (task->test->flags & (TEST_MUST_FAIL | TEST_UNANSWERED)))
        e->done.unjudged += cases.count;
    for (size_t i = 0; !reason && i < cases.count && !interrupted(); i++) {
        const struct job job = case_at(&cases, i).job;

        if (export_case(e, job, file_name(task, i + 1, ".c")) && is_any_device(&e->device))
            export_for_any_cpu(e, job, file_name(task, i + 1, "-cpu.c"));
    }
}

void export_check_directory(const char *directory)
{
    refuse_to_overwrite(directory, "Makefile");
}

struct exported export_plan(const struct plan *plan, const struct settings *settings,
                            const char *directory)
{
    struct exporter e = { .settings = settings, .directory = directory };

    if (plan->case_count > MOST_EXPORTED_CASES)
        fatal("that would be %zu cases, and the limit is %d; name fewer tests or sizes",
              plan->case_count, MOST_EXPORTED_CASES);
    e.user = user_input_load(&settings->cases);
    e.done.left_out = json_object();
    for (const struct task *task = plan->tasks; task < plan->tasks + plan->task_count; task++) {
        e.device = device_for(task);
        export_task(&e, plan, task);
    }
    user_input_free(&e.user);
    return e.done;
}
