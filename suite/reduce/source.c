#include "suite/reduce/source.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/random.h"
#include "suite/case/answers.h"
#include "suite/reduce/cvise.h"
#include "suite/reduce/interesting.h"
#include "suite/reduce/trims.h"

#include <ctype.h>
#include <pthread.h>

#define MOST_THREADS 4
#define FIRST_SECONDS 10.0
#define PROGRESS_SECONDS 5
/* Of the time, for the trims that follow C-Vise. */
#define LAST_SHARE 0.05

struct reduction {
    struct reduction_request request;
    struct settings settings;
    struct tester *testers[MOST_THREADS];
    size_t jobs;
    struct test_case **kept; /* all that the best may borrow from */
    size_t kept_count;
    const struct test_case *base; /* of C-Vise's candidates */
    struct test test;
    struct text account;
    bool has_lost_cvise;

    pthread_mutex_t lock; /* guards all that follows */
    const struct test_case *best;
    struct assessment assessment; /* of the best; it has no answers until one has counted */
    struct criteria criteria;
    json_t *judged; /* whether each of C-Vise's sources counts, by its hash */
    size_t candidates;
    double last_progress;
    bool is_disputed; /* of the latest that came by itself */
};

/* Blank lines do not count. */
static size_t lines_of(const char *source)
{
    size_t lines = 0;

    for (; *(source += strspn(source, " \t\n")); source += strcspn(source, "\n"))
        lines++;
    return lines;
}

static size_t size_of(const char *source)
{
    size_t size = 0;

    for (; *source; source++)
        size += !isspace((unsigned char)*source);
    return size;
}

static bool is_over(const struct reduction *r)
{
    return interrupted() || now() > r->request.deadline;
}

static void tell_progress(struct reduction *r)
{
    if (now() < r->last_progress + PROGRESS_SECONDS)
        return;
    char *line AUTO_FREE = format_string(
        "%zu characters at local %s, global %s, after %zu candidates; %.0f s are left",
        size_of(source_of(r->best)), spell_local(&r->best->shape).text,
        spell_sizes(r->best->shape.dims, r->best->shape.global).text, r->candidates,
        MAX(r->request.deadline - now(), 0));
    r->request.progress(line);
    r->last_progress = now();
}

/* Takes both, and makes the case the best if `keeps` says so. */
static void conclude(struct reduction *r, struct test_case *c, struct assessment assessment,
                     bool keeps)
{
    r->candidates++;
    assessment_free(keeps ? &r->assessment : &assessment);
    if (!keeps) {
        case_free(c);
        return;
    }
    APPEND(r->kept, r->kept_count, c);
    r->best = c;
    r->assessment = assessment;
    make_directory(r->request.directory);
    replace_file(r->request.directory, "kernel.cl", source_of(c));
    tell_progress(r);
}

/* ---- Candidates that come one at a time ---- */

static void tighten_criteria(struct reduction *r)
{
    r->criteria.exemptions = r->assessment.exemptions;
    r->criteria.seconds = MIN(1 + 5 * r->assessment.seconds, 3 * FIRST_SECONDS);
}

/* Returns NULL if it is the best now, or else why not. To be freed. */
static char *refusal_of(struct reduction *r, struct test_case *c)
{
    struct assessment assessment =
        is_over(r)
            ? (struct assessment){ .refusal =
                                       copy_string("the time is over; --time gives it more") }
            : test_candidate(*r->testers, c, r->criteria);
    char *refusal = copy_string(assessment.refusal);

    r->is_disputed = assessment.is_disputed;
    conclude(r, c, assessment, !refusal);
    if (!refusal)
        tighten_criteria(r);
    return refusal;
}

static bool attempt(void *data, struct test_case *c)
{
    char *refusal = refusal_of(data, c);

    free(refusal);
    return !refusal;
}

/* ---- C-Vise's candidates ---- */

/* C-Vise offers the same candidate many times with other white space, so that does not count. */
static struct spelling key_of(const char *source)
{
    const bool has_lines = strchr(source, '#') || strstr(source, "//");
    struct spelling key;
    uint64_t hash = 0;

    for (; *source; source++)
        if (!isspace((unsigned char)*source) || (has_lines && *source == '\n'))
            hash = hash_number(hash, (unsigned char)*source);
    snprintf(key.text, sizeof key.text, "%" PRIx64, hash);
    return key;
}

/* The criteria stay as they are meanwhile, since C-Vise need not go on from our best. */
static bool is_interesting(void *data, size_t job, const char *source)
{
    struct reduction *r = data;
    const struct spelling key = key_of(source);

    pthread_mutex_lock(&r->lock);
    const json_t *earlier = json_object_get(r->judged, key.text);
    bool interesting = json_is_true(earlier);
    pthread_mutex_unlock(&r->lock);
    if (earlier || is_over(r))
        return interesting;

    struct test_case *c = case_with_source(r->base, copy_string(source));
    struct assessment assessment = test_candidate(r->testers[job], c, r->criteria);
    interesting = !assessment.refusal;
    pthread_mutex_lock(&r->lock);
    json_object_set_new(r->judged, key.text, json_boolean(interesting));
    conclude(r, c, assessment, interesting && size_of(source) < size_of(source_of(r->best)));
    pthread_mutex_unlock(&r->lock);
    return interesting;
}

static void run_cvise(struct reduction *r, enum cvise_grain grain, double seconds)
{
    r->base = r->best;
    json_object_clear(r->judged);
    char *problem AUTO_FREE =
        seconds > 0 ? cvise_reduce(source_of(r->base), grain,
                                   &(struct cvise_test){ is_interesting, r, r->jobs }, seconds)
                    : NULL;
    if (problem && !is_over(r)) {
        r->request.progress(problem);
        r->has_lost_cvise = true;
    }
    tighten_criteria(r);
}

/* ---- The whole ---- */

static const char *obstacle(const struct reduction_request *request, const struct failure *failure)
{
    const struct test_case *c = request->c;

    if (!case_has_source(c))
        return "there is no source";
    if (c->program_count > 1 || c->programs->unit_count > 1)
        return "its program has several units";
    if (c->oracle.checker || c->oracle.lines || (c->flags & TEST_MUST_NOT_BUILD))
        return "what is right for it cannot be taken from another device";
    if (failure->result.doubt)
        return "a kernel with a mistake of its own says nothing about a driver";
    if (needs_history(failure))
        return "it fails only after earlier launches";
    if (!may_launch(request->device, hung_device(&failure->result)))
        return "each step would hang the device again";
    if (!request->settings->oclgrind || !cvise_is_installed())
        return request->settings->oclgrind ? "that needs C-Vise (Debian: cvise)"
               : cvise_is_installed()
                   ? "that needs Oclgrind (Debian: oclgrind)"
                   : "that needs C-Vise and Oclgrind (Debian: cvise and oclgrind)";
    return NULL;
}

/* A changed kernel has other outputs, so each candidate gets its own answers. Only the buffers that
 * were wrong are judged, or the reduction could drift to a harmless difference in another. */
static struct test_case *with_open_outputs(struct tester *t, const struct test_case *original)
{
    struct test_case *c = case_view(original);

    FOR_EACH_BUFFER(b, c)
        reopen_output(c, b);
    bool *wrong AUTO_FREE = find_wrong_buffers(t, original, c);
    FOR_EACH_BUFFER(b, c)
        for (size_t i = 0; !wrong[b - c->buffers] && i < b->count; i++)
            store_set(c, b, i, set_of_all(b->type));
    return c;
}

/* Returns NULL, or why not even the kernel as it is counts. To be freed. */
static char *reduce(struct reduction *r, struct text *tolerated)
{
    struct trimmer trimmer = { &r->best, attempt, r };
    const double reserve = LAST_SHARE * (r->request.deadline - now());
    struct test_case *whole = with_open_outputs(*r->testers, r->request.c);

    APPEND(r->kept, r->kept_count, whole);
    r->best = whole;
    r->criteria =
        (struct criteria){ ALL_EXEMPTIONS, warnings_absent_from(*r->testers, whole, tolerated),
                           FIRST_SECONDS };
    const double start = now();
    char *refusal = refusal_of(r, case_view(whole));
    /* A smaller launch may do where the whole one is too slow for Oclgrind. */
    if (!refusal || now() > start + FIRST_SECONDS)
        trim_shape(&trimmer);
    if (!r->assessment.answered)
        return refusal;
    free(refusal);
    trim_source(&trimmer, r->request.device);
    trim_buffers(&trimmer);
    /* Each dropped parameter may leave a type that nothing uses. */
    static const enum cvise_grain grains[] = { CVISE_STATEMENTS, CVISE_TOKENS, CVISE_STATEMENTS };
    for (size_t i = 0; i < COUNT(grains); i++) {
        run_cvise(r, grains[i], r->request.deadline - reserve - now());
        trim_parameters(&trimmer);
        trim_shape(&trimmer);
        trim_buffers(&trimmer);
    }
    return NULL;
}

static void give_account(struct reduction *r, const char *tolerated)
{
    const size_t lines = lines_of(source_of(r->assessment.answered));

    text_printf(&r->account,
                "The source was reduced from %zu characters to %zu, which make %zu lines, in %zu "
                "candidates%s. Oclgrind finds no "
                "%sbad access%s in it, and it passes on %s.",
                size_of(source_of(r->request.c)), size_of(source_of(r->assessment.answered)), lines,
                r->candidates, interrupted() ? ", until a signal came" : "",
                r->assessment.exemptions & EXEMPT_EQUAL_WRITES ? "" : "race, ",
                r->assessment.exemptions & EXEMPT_UNCHECKED_VALUES
                    ? " or divergent barrier"
                    : ", uninitialised value or divergent barrier",
                r->assessment.answered->oracle.peer);
    if (r->has_lost_cvise)
        text_add(&r->account, " C-Vise ended early, so a smaller source may fail too.");
    if (r->assessment.exemptions & EXEMPT_UNCHECKED_VALUES)
        text_add(&r->account,
                 " Oclgrind's check for uninitialised values fails on it, as on the original.");
    if (r->assessment.exemptions & EXEMPT_EQUAL_WRITES)
        text_add(&r->account, " It has a race, as the original has: several items store the same "
                              "value in one place.");
    if (r->assessment.exemptions & EXEMPT_OPEN_VALUES)
        text_add(&r->account, " As in the original, some outputs come from a variable that is not "
                              "set, or from a conversion out of range. They are not judged.");
    if (*tolerated)
        text_printf(&r->account, " These warnings were let pass, since the original gets them: %s.",
                    tolerated);
}

static void hand_over(struct reduction *r, struct failure *failure)
{
    struct test_case *c = r->assessment.answered;
    struct result result = result_copy(&r->assessment.result);

    c->spec = case_keep(c, format_string("the outputs of %s", c->oracle.peer));
    c->programs->units->source = case_keep(c, formatted_source(source_of(c)));
    r->test = test_of_case(c);
    result.device = copy_string(failure->result.device);
    result.route = failure->result.route;
    const struct job job = { .test = &r->test,
                             .request = request_for(&c->shape),
                             .route = failure->job.route };
    failure_free(failure);
    *failure = (struct failure){
        .job = job, .result = result, .failed = failure->failed, .tries = failure->tries
    };
}

struct reduction *reduce_source(const struct reduction_request *request, struct failure *failure)
{
    struct reduction *r = allocate(1, sizeof *r);
    char *refusal AUTO_FREE = copy_string(obstacle(request, failure));
    struct text tolerated AUTO(text_free) = { 0 };

    *r = (struct reduction){ .request = *request,
                             .settings = *request->settings,
                             .jobs = (size_t)MIN(request->settings->jobs, MOST_THREADS),
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .judged = json_object() };
    if (!refusal) {
        /* No candidate is worth a place in the user's own caches. */
        r->settings.cache_directory = make_temporary_directory();
        r->settings.in_process = false;
        for (size_t i = 0; i < r->jobs; i++)
            r->testers[i] = tester_open(request->device, &r->settings, failure);
        refusal = reduce(r, &tolerated);
        for (size_t i = 0; i < r->jobs; i++)
            tester_close(r->testers[i]);
        remove_temporary_directory(r->settings.cache_directory);
    }
    if (refusal && r->is_disputed && failure->result.cause == CAUSE_DIFFERS)
        failure->result.doubt = format_string(
            "Oclgrind does not bear the expected values out, so they may be the wrong ones: %s",
            refusal);
    if (refusal) {
        text_printf(&r->account, "The source was not reduced: %s.", refusal);
    } else {
        hand_over(r, failure);
        give_account(r, text_string(&tolerated));
    }
    return r;
}

const char *reduction_account(const struct reduction *r)
{
    return text_string(&r->account);
}

void reduction_free(struct reduction *r)
{
    if (!r)
        return;
    assessment_free(&r->assessment);
    while (r->kept_count)
        case_free(r->kept[--r->kept_count]);
    free(r->kept);
    json_decref(r->judged);
    text_free(&r->account);
    free(r);
}
