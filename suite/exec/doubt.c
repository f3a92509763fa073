#include "suite/exec/doubt.h"

#include "suite/case/source.h"

/* Oclgrind is some thousand times slower than a device. The launches of one kernel share this. */
#define SECONDS_A_KERNEL 30.0
#define SECONDS_A_RUN 10.0

#define UNCHECKED "Oclgrind has not checked the kernel: "

static bool uses(const struct test_case *c, const char *name)
{
    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        for (size_t u = 0; u < p->unit_count; u++)
            if (source_has_name(p->units[u].source, name))
                return true;
    return false;
}

/* Oclgrind does not know that an atomic with a fence orders other accesses. */
static bool may_lock(const struct test_case *c)
{
    static const char *const atomics[] = { "atomic_cmpxchg", "atom_cmpxchg", "atomic_xchg",
                                           "atom_xchg",      "atomic_inc",   "atom_inc" };
    bool takes = false;

    for (size_t i = 0; i < COUNT(atomics); i++)
        takes |= uses(c, atomics[i]);
    return takes && (uses(c, "mem_fence") || uses(c, "write_mem_fence"));
}

static char *why_not(const struct result *run)
{
    const char *error = run->cause == CAUSE_BUILD_REFUSED ? strstr(run->message, "error: ") : NULL;

    if (error)
        return format_string("it does not build there: %.*s", (int)strcspn(error, "\n"), error);
    if (run->status == STATUS_TIMEOUT && run->phase != PHASE_BUILD)
        return copy_string("it takes too long there");
    return format_string("%.*s", (int)strcspn(run->message, "\n"), run->message);
}

/* Adds what is left unchecked, for a kernel that is clean otherwise. */
static void check_initialisation(struct oclgrind *o, const struct test_case *c, unsigned extent,
                                 struct text *gaps, struct result *failure)
{
    if (uses(c, "async_work_group_strided_copy")) {
        text_add(gaps, " It cannot follow uninitialised values through a strided copy.");
        return;
    }
    struct result run = oclgrind_run(o, c, CHECK_UNINITIALISED | extent, "", SECONDS_A_RUN);
    failure->doubt = copy_string(run.doubt);
    if (run.status != STATUS_PASS)
        text_printf(gaps, " Its check for uninitialised values %s on this kernel.",
                    run.status == STATUS_TIMEOUT ? "takes too long" : "fails");
    result_free(&run);
}

static void check(struct oclgrind *o, const struct test_case *c, struct result *failure)
{
    const unsigned races = may_lock(c) ? 0 : CHECK_RACES;
    struct result run = oclgrind_run(o, c, races, "", SECONDS_A_RUN);
    struct text gaps = { 0 };
    unsigned extent = 0;

    if (run.status == STATUS_TIMEOUT && !run.doubt && c->shape.groups > 2) {
        result_free(&run);
        run = oclgrind_run(o, c, races | (extent = CHECK_ENDS_ONLY), "", SECONDS_A_RUN);
        text_add(&gaps, " For lack of time it ran only the first and the last group.");
    }
    if (!races)
        text_add(&gaps, " It cannot look for races where atomics and fences guard data.");
    if (run.doubt) {
        failure->doubt = copy_string(run.doubt);
    } else if (run.status != STATUS_PASS) {
        char *why = why_not(&run);
        failure->checked = format_string(UNCHECKED "%s", why);
        free(why);
    } else {
        check_initialisation(o, c, extent, &gaps, failure);
        if (!failure->doubt)
            failure->checked = format_string("Oclgrind finds nothing wrong with the kernel.%s",
                                             text_string(&gaps));
    }
    text_free(&gaps);
    result_free(&run);
}

static void check_in_time(struct doubter *d, const struct settings *settings,
                          const struct test_case *c, struct result *failure)
{
    char *kernel = clean_line(next_launch_step(c, NULL)->launch.entry);
    const double spent = json_number_value(json_object_get(d->seconds, kernel)), start = now();

    if (!d->oclgrind)
        *d = (struct doubter){ oclgrind_open(settings), json_object() };
    if (spent > SECONDS_A_KERNEL)
        failure->checked = copy_string(
            UNCHECKED "its other launches have used up the time; the replay line checks this one");
    else
        check(d->oclgrind, c, failure);
    json_object_set_new(d->seconds, kernel, json_real(spent + now() - start));
    free(kernel);
}

void cast_doubt(struct doubter *d, const struct settings *settings, const struct device *device,
                const struct job *job, struct result *failure)
{
    const bool in_own_code = failure->phase == PHASE_COMPARE && failure->status != STATUS_FAIL;

    if (!status_is_failure(failure->status) || failure->phase <= PHASE_BUILD || in_own_code ||
        failure->cause == CAUSE_UNEXPECTED_PASS || !failure->shape.dims)
        return;
    struct user_input user = user_input_load(settings->cases.text_file, settings->cases.words);
    struct test_case *c =
        job_case(job, &failure->shape, &(struct target){ device, &settings->cases, &user });

    /* The memory model has looked for races in a litmus test. */
    if (!c->oracle.litmus && next_launch_step(c, NULL)) {
        if (c->flags & TEST_BRINGS_MODULE)
            failure->checked = copy_string(UNCHECKED "there is no source");
        else if (!settings->oclgrind)
            failure->checked = copy_string(UNCHECKED "it is not installed (Debian: oclgrind)");
        else
            check_in_time(d, settings, c, failure);
    }
    case_free(c);
    user_input_free(&user);
}

void doubter_close(struct doubter *d)
{
    oclgrind_close(d->oclgrind);
    json_decref(d->seconds);
    *d = (struct doubter){ 0 };
}
