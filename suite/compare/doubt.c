/* Whose bug it is: a user's kernel that fails runs on Oclgrind, with its checks. */
#include "suite/compare/oclgrind.h"

#include "suite/worker/proxy.h"

/* Oclgrind is some thousand times slower than a device. The launches of one kernel share this. */
#define SECONDS_A_KERNEL 30.0
#define SECONDS_A_RUN 10.0

#define UNCHECKED "Oclgrind has not checked the kernel: "

/* Oclgrind does not know that an atomic with a fence orders other accesses. */
static bool may_lock(const struct result *run)
{
    return has_called(run, "mem_fence") && (has_called(run, "atomic_") || has_called(run, "atom_"));
}

/* To be freed. */
static char *unchecked(const struct result *run, const struct test_case *c)
{
    char *error AUTO_FREE =
        run->cause == CAUSE_BUILD_REFUSED ? error_in_build_log(run->message, c, "") : NULL;
    return error ? format_string(UNCHECKED "it does not build there: %.*s",
                                 (int)strcspn(error, "\n"), error)
           : run->status == STATUS_TIMEOUT
               ? copy_string(UNCHECKED "it takes too long there")
               : format_string(UNCHECKED "%.*s", (int)strcspn(run->message, "\n"), run->message);
}

/* C forbids these, but older compilers only warn of them. So a program may build for years, and
 * then be rightly refused. */
static void check_refused_build(struct oclgrind *o, const struct test_case *c,
                                struct result *failure)
{
    static const char strictly[] =
        "#pragma clang diagnostic error \"-Wincompatible-pointer-types\"\n"
        "#pragma clang diagnostic error \"-Wint-conversion\"\n"
        "#pragma clang diagnostic error \"-Wimplicit-int\"\n";
    struct test_case unlaunched = *c;

    unlaunched.step_count = unlaunched.buffer_count = 0;
    struct result lenient AUTO(result_free) =
        oclgrind_run(o, &unlaunched, CHECK_RACES, "", NULL, 0),
                          strict AUTO(result_free) =
                              oclgrind_run(o, &unlaunched, CHECK_RACES, strictly, NULL, 0);
    if (lenient.status != STATUS_PASS)
        failure->checked = unchecked(&lenient, c);
    else if (strict.cause == CAUSE_BUILD_REFUSED)
        failure->doubt = error_in_build_log(strict.message, c, strictly);
    else
        failure->checked = copy_string("It builds on Oclgrind.");
}

/* Adds what is left unchecked, for a kernel that is clean otherwise. */
static void check_initialisation(struct oclgrind *o, const struct test_case *c, unsigned extent,
                                 struct text *gaps, struct result *failure)
{
    struct result run AUTO(result_free) =
        oclgrind_run(o, c, CHECK_UNINITIALISED | extent, "", NULL, SECONDS_A_RUN);
    failure->doubt = copy_string(run.doubt);
    if (run.status != STATUS_PASS)
        text_printf(gaps, " Its check for uninitialised values %s on this kernel.",
                    run.status == STATUS_TIMEOUT ? "takes too long" : "fails");
}

/* Stores of one value to one place are a race too. Many real kernels have them and work, so they do
 * not count as a doubt. */
static void conclude(struct oclgrind *o, const struct test_case *c, unsigned checks,
                     const char *gaps, struct result *failure)
{
    struct result run AUTO(result_free) =
        checks & CHECK_RACES
            ? oclgrind_run(o, c, checks | CHECK_EQUAL_WRITES, "", NULL, SECONDS_A_RUN)
            : (struct result){ 0 };

    failure->checked = run.doubt
                           ? format_string("The kernel has a race, in which several items store "
                                           "the same value in one place. "
                                           "Oclgrind finds nothing else.%s\n%s",
                                           gaps, run.doubt)
                           : format_string("Oclgrind finds no mistake in the kernel.%s", gaps);
}

static void check(struct oclgrind *o, const struct test_case *c, struct result *failure)
{
    struct result run AUTO(result_free) =
        oclgrind_run(o, c, CHECK_RACES | CHECK_CALLS, "", NULL, SECONDS_A_RUN);
    struct text gaps AUTO(text_free) = { 0 };
    unsigned extent = 0;

    if (run.status == STATUS_TIMEOUT && !run.doubt && c->shape.groups > 2) {
        extent = CHECK_ENDS_ONLY;
        result_free(&run);
        run = oclgrind_run(o, c, CHECK_RACES | CHECK_CALLS | extent, "", NULL, SECONDS_A_RUN);
        text_add(&gaps, " For lack of time it ran only the first and the last group.");
    }
    const bool has_lock = run.doubt && may_lock(&run);
    if (has_lock) {
        result_free(&run);
        run = oclgrind_run(o, c, CHECK_CALLS | extent, "", NULL, SECONDS_A_RUN);
        text_add(&gaps, " It sees races, but cannot tell whether the kernel's atomics and fences "
                        "rule them out.");
    }
    if (run.doubt)
        failure->doubt = copy_string(run.doubt);
    else if (run.status != STATUS_PASS)
        failure->checked = unchecked(&run, c);
    else if (has_called(&run, "strided_copy"))
        text_add(&gaps, " It cannot follow uninitialised values through a strided copy.");
    else if (reads_images(c))
        text_add(&gaps, " It cannot follow uninitialised values in a kernel that reads an image.");
    else
        check_initialisation(o, c, extent, &gaps, failure);
    if (!failure->doubt && !failure->checked && failure->cause == CAUSE_DIFFERS && !extent &&
        depends_on_local_size(o, c, SECONDS_A_RUN))
        failure->doubt = copy_string(
            "The outputs depend on the local size, which the launch leaves to the driver");
    if (!failure->doubt && !failure->checked)
        conclude(o, c, extent | (has_lock ? 0 : CHECK_RACES), text_string(&gaps), failure);
}

static void check_in_time(struct oclgrind *o, const struct test_case *c, struct result *failure)
{
    char *kernel AUTO_FREE =
        clean_line(next_launch_step(c, NULL) ? next_launch_step(c, NULL)->launch.entry : c->name);
    const double spent = json_number_value(json_object_get(o->seconds, kernel)), start = now();

    if (spent > SECONDS_A_KERNEL)
        failure->checked = copy_string(
            UNCHECKED "its other launches have used up the time; the replay line checks this one");
    else if (failure->phase == PHASE_BUILD)
        check_refused_build(o, c, failure);
    else
        check(o, c, failure);
    json_object_set_new(o->seconds, kernel, json_real(spent + now() - start));
}

static size_t end_of(const struct test_case *c, const struct argument *a)
{
    return a->bytes ? a->offset + a->bytes : buffer_bytes(&c->buffers[a->buffer]);
}

/* Oclgrind runs such a launch as the program's author would expect. To be freed. */
static char *overlap_of_objects(const struct test_case *c)
{
    FOR_EACH_LAUNCH(step, c) {
        const struct argument *first = step->launch.arguments,
                              *end = first + step->launch.argument_count;

        for (const struct argument *a = first; a < end; a++)
            for (const struct argument *b = first; b < a; b++)
                if (a->kind == ARGUMENT_BUFFER && b->kind == ARGUMENT_BUFFER &&
                    a->buffer == b->buffer && buffer_is_object(&c->buffers[a->buffer]) &&
                    c->buffers[a->buffer].role != ROLE_INPUT &&
                    (a->offset != b->offset || a->bytes != b->bytes) && a->offset < end_of(c, b) &&
                    b->offset < end_of(c, a))
                    return format_string(
                        "The arguments %td and %td are different objects for the same memory, and "
                        "the kernel may write it. "
                        "That is undefined (OpenCL API 3.0, Creating Buffer Objects)",
                        b - first, a - first);
    }
    return NULL;
}

void cast_doubt(struct oclgrind *o, const struct device *tested, const struct job *job,
                struct result *failure)
{
    const bool in_own_code = failure->phase == PHASE_COMPARE &&
                             (failure->status == STATUS_CRASH || failure->status == STATUS_TIMEOUT);

    if (!(status_is_failure(failure->status) || failure->cause == CAUSE_VARIES) || in_own_code ||
        (failure->phase <= PHASE_BUILD && failure->cause != CAUSE_BUILD_REFUSED) ||
        failure->cause == CAUSE_UNEXPECTED_PASS || !failure->shape.dims)
        return;
    struct test_case *c AUTO_CASE =
        describe_in_supervisor(job, &failure->shape, tested, &o->settings->cases);

    failure->doubt = failure->phase > PHASE_BUILD ? overlap_of_objects(c) : NULL;
    /* The memory model has looked for races in a litmus test. */
    if (!c->oracle.litmus && !failure->doubt) {
        if (!case_has_source(c))
            failure->checked = copy_string(UNCHECKED "there is no source");
        else if (!o->settings->oclgrind)
            failure->checked = copy_string(UNCHECKED "it is not installed (Debian: oclgrind)");
        else
            check_in_time(o, c, failure);
    }
}
