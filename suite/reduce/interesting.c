#include "suite/reduce/interesting.h"

#include "suite/case/answers.h"
#include "suite/case/source.h"
#include "suite/case/view.h"
#include "suite/compare/oclgrind.h"
#include "suite/compare/peer.h"
#include "suite/result/judge.h"
#include "suite/result/likely_cause.h"

#include <ctype.h>

#define LAUNCH_SECONDS 15
/* The most runs of a candidate, if the original fails only now and then. */
#define MOST_RUNS 10

/* Warnings of Clang, which Oclgrind builds with. Clang ignores a name that it does not know. */
static const char *const warnings[] = {
    "uninitialized",
    "sometimes-uninitialized",
    "return-type",
    "implicit-int",
    "implicit-function-declaration",
    "int-conversion",
    "incompatible-pointer-types",
    "compare-distinct-pointer-types",
    "pointer-integer-compare",
    "pointer-to-int-cast",
    "int-to-pointer-cast",
    "conditional-type-mismatch",
    "array-bounds",
    "array-bounds-pointer-arithmetic",
    "division-by-zero",
    "integer-overflow",
    "literal-conversion",
    "unsequenced",
    "null-dereference",
    "return-stack-address",
    "infinite-recursion",
    "format",
    "excess-initializers",
    "missing-declarations",
    "undefined-internal",
    "undefined-inline",
    "visibility",
    "gnu",
    "pedantic",
};

#define SEMICOLON_WARNING (UINT64_C(1) << COUNT(warnings))
#define ADDRESSING_WARNING (SEMICOLON_WARNING << 1)

struct tester {
    const struct failure *original;
    const struct settings *settings;
    struct session *tested;
    struct peer *peer;
    struct oclgrind *oclgrind;
};

struct tester *tester_open(const struct device *device, const struct settings *settings,
                           const struct failure *original)
{
    struct tester *t = allocate(1, sizeof *t);

    *t = (struct tester){ original, settings, session_open(device, settings),
                          peer_open_for_checked_cases(device, settings), oclgrind_open(settings) };
    return t;
}

void tester_close(struct tester *t)
{
    session_close(t->tested, NULL);
    peer_close(t->peer);
    oclgrind_close(t->oclgrind);
    free(t);
}

void assessment_free(struct assessment *assessment)
{
    free(assessment->refusal);
    case_free(assessment->answered);
    result_free(&assessment->result);
    *assessment = (struct assessment){ 0 };
}

/* ---- Validity ---- */

/* Clang only warns of a last member with no semicolon, and that warning has no name. */
static bool lacks_semicolon(const struct test_case *c)
{
    for (const char *at = c->programs->units->source; *at; at = next_token(at)) {
        const char *body = at;
        char last = ';';

        if (!is_name(at, "struct") && !is_name(at, "union"))
            continue;
        while (*body && !strchr("{;,)=", *body))
            body = next_token(body);
        for (int depth = 0; *body && (depth || *body == '{'); body = next_token(body)) {
            depth += (*body == '{') - (*body == '}');
            if (!depth && last != ';')
                return true;
            last = *body;
        }
    }
    return false;
}

/* Takes the text of a sampler's value. */
static bool is_partly_undefined(const char *start, const char *ends)
{
    char *value AUTO_FREE = format_string("%.*s", (int)strcspn(start, ends), start);

    return !strstr(value, "CLK_ADDRESS_") || strstr(value, "CLK_ADDRESS_NONE") ||
           (strstr(value, "_REPEAT") && !strstr(value, "CLK_NORMALIZED_COORDS_TRUE"));
}

/* Without a valid addressing mode, a read outside the image is undefined. Oclgrind does not report
 * it.
 */
static bool lacks_addressing(const struct test_case *c)
{
    for (const char *at = c->programs->units->source; *at; at = next_token(at)) {
        if (starts_with(at, "read_image") && *next_token(at) == '(') {
            const char *comma = end_of_argument(next_token(at) + 1);

            if (*comma != ',' || *end_of_argument(comma + 1) != ',')
                return true;
            const char *sampler = skip_blanks(comma + 1);
            if ((isdigit((unsigned char)*sampler) || starts_with(sampler, "CLK_")) &&
                is_partly_undefined(sampler, ","))
                return true;
        }
        if (is_name(at, "sampler_t") && *next_token(next_token(at)) == '=' &&
            is_partly_undefined(at, ";"))
            return true;
    }
    return false;
}

static struct result simulate(struct tester *t, const struct test_case *c, unsigned checks,
                              struct criteria criteria, json_t **outputs)
{
    struct text prelude AUTO(text_free) = { 0 };

    for (size_t i = 0; i < COUNT(warnings); i++)
        if (criteria.warnings >> i & 1)
            text_printf(&prelude, "#pragma clang diagnostic error \"-W%s\"\n", warnings[i]);
    return oclgrind_run(t->oclgrind, c, checks, text_string(&prelude), outputs, criteria.seconds);
}

static bool builds_with(struct tester *t, const struct test_case *c, uint64_t chosen)
{
    struct test_case unlaunched = *c;

    unlaunched.step_count = unlaunched.buffer_count = 0;
    struct result result AUTO(result_free) =
        simulate(t, &unlaunched, CHECK_RACES, (struct criteria){ .warnings = chosen }, NULL);
    return result.status == STATUS_PASS;
}

uint64_t warnings_absent_from(struct tester *t, const struct test_case *c, struct text *tolerated)
{
    uint64_t absent = (SEMICOLON_WARNING - 1) | (lacks_semicolon(c) ? 0 : SEMICOLON_WARNING) |
                      (lacks_addressing(c) ? 0 : ADDRESSING_WARNING);

    if (!(absent & ADDRESSING_WARNING))
        text_add(tolerated, "a read of an image without an addressing mode");
    if (builds_with(t, c, absent) || !builds_with(t, c, 0))
        return absent;
    for (size_t i = 0; i < COUNT(warnings); i++) {
        if (builds_with(t, c, UINT64_C(1) << i))
            continue;
        absent &= ~(UINT64_C(1) << i);
        text_printf(tolerated, "%s-W%s", tolerated->length ? ", " : "", warnings[i]);
    }
    return absent;
}

static char *first_line(const char *lead, const char *text)
{
    const char *error = strstr(text, "error: ");

    text = error ? error : text;
    return format_string("%s: %.*s", lead, (int)strcspn(text, "\n"), text);
}

static char *invalidity(const struct result *run)
{
    if (run->doubt)
        return first_line("Oclgrind finds a mistake in it", run->doubt);
    return run->status == STATUS_PASS ? NULL : first_line("Oclgrind cannot check it", run->message);
}

/* The checks that were left out of the first run. */
static void run_exempt_checks(struct tester *t, const struct test_case *c, struct criteria criteria,
                              struct assessment *found)
{
    if (found->result.status == STATUS_FAIL &&
        depends_on_local_size(t->oclgrind, c, criteria.seconds)) {
        found->refusal = copy_string("its outputs depend on a local size that the driver picks");
        return;
    }
    if (criteria.exemptions & EXEMPT_EQUAL_WRITES) {
        struct result run AUTO(result_free) =
            simulate(t, c, CHECK_RACES | CHECK_EQUAL_WRITES, criteria, NULL);
        found->exemptions |= run.doubt || run.status != STATUS_PASS ? EXEMPT_EQUAL_WRITES : 0;
    }
    if (reads_images(c)) {
        found->exemptions |= EXEMPT_UNCHECKED_VALUES;
    } else if (criteria.exemptions & EXEMPT_UNCHECKED_VALUES) {
        struct result run AUTO(result_free) = simulate(t, c, CHECK_UNINITIALISED, criteria, NULL);
        found->exemptions |= run.status != STATUS_PASS ? EXEMPT_UNCHECKED_VALUES : 0;
        found->refusal = run.doubt ? invalidity(&run) : NULL;
    }
}

/* ---- The failure ---- */

static struct test_case *answered_by(const struct test_case *c, const json_t *outputs)
{
    struct test_case *answered = case_view(c);

    outputs_from_json(answered, outputs);
    FOR_EACH_BUFFER(b, answered)
        if (b->got)
            expect_answer(answered, b, b->got);
    answered->oracle.peer = "Oclgrind";
    return answered;
}

/* Runs the case on the tested device until it fails, but at most so often. */
static struct result run_on_tested(struct tester *t, const struct test_case *c, json_t **outputs,
                                   double launch_seconds, unsigned tries)
{
    struct test name;
    const struct job job = job_of_case(c, outputs, &name);
    const struct request request = { &job, c, .launch_seconds = launch_seconds };

    return result_or_skip(run_again(t->tested, request, until_failure(tries)).last, &job);
}

bool *find_wrong_buffers(struct tester *t, const struct test_case *original,
                         const struct test_case *open)
{
    bool *wrong = allocate(original->buffer_count, sizeof *wrong), any = false;
    struct test_case *judged AUTO_CASE = case_view(original);
    struct result run AUTO(result_free) = { 0 };
    json_t *outputs AUTO_DECREF = NULL;

    if (t->original->result.status == STATUS_FAIL)
        run = run_on_tested(t, open, &outputs, 0, 1);
    outputs_from_json(judged, outputs);
    for (size_t i = 0; i < judged->buffer_count; i++) {
        const struct buffer *b = &judged->buffers[i];

        if (b->got && b->role != ROLE_FREE)
            any |= wrong[i] = b->role == ROLE_INPUT ? b->got != b->initial : !buffer_is_right(b);
    }
    for (size_t i = 0; !any && i < judged->buffer_count; i++)
        wrong[i] = judged->buffers[i].role != ROLE_FREE;
    return wrong;
}

static bool is_same_failure(const struct result *new, const struct result *original)
{
    if (!fails_alike(new, original))
        return false;
    if (new->status == STATUS_FAIL)
        return (new->cause == CAUSE_OVERWRITTEN) == (original->cause == CAUSE_OVERWRITTEN);
    struct likely_cause causes[] = { likely_cause_of(new), likely_cause_of(original) };
    free(causes[0].words);
    free(causes[1].words);
    return causes[0].key == causes[1].key;
}

static void make_it_fail(struct tester *t, struct assessment *found, json_t **outputs)
{
    const struct failure *original = t->original;
    const double seconds =
        original->result.status == STATUS_TIMEOUT ? HANG_SECONDS : LAUNCH_SECONDS;

    result_free(&found->result);
    found->result = run_on_tested(t, found->answered, outputs, seconds,
                                  original->failed < original->tries ? MOST_RUNS : 1);
    found->is_disputed = found->result.status == STATUS_PASS;
    if (!is_same_failure(&found->result, &original->result))
        found->refusal =
            copy_string(found->is_disputed ? "it gives the same outputs as on Oclgrind"
                                           : "it does not fail in the same way each time");
}

/* The tested device must lie outside what the other device allows, and Oclgrind within it. */
static void ask_peer(struct tester *t, const struct test_case *c, const json_t *simulated,
                     const json_t *tested, unsigned allowed, struct assessment *found)
{
    case_free(found->answered);
    found->answered = case_view(c);
    struct result run AUTO(result_free) = peer_answer(t->peer, found->answered, LAUNCH_SECONDS);
    if (run.status != STATUS_PASS) {
        found->refusal = first_line("it does not run on the other device", run.message);
        return;
    }
    const bool differs = found->result.cause == CAUSE_DIFFERS;
    struct result own AUTO(result_free) =
        differs ? peer_judge(t->peer, found->answered, tested) : (struct result){ 0 };
    if (differs && own.status != STATUS_FAIL) {
        found->refusal =
            format_string("it differs from %s by no more than is allowed", peer_name(t->peer));
        return;
    }
    /* Oclgrind cannot see this in a kernel that reads an image. */
    found->exemptions |= differs && peer_met_open_values(t->peer) ? EXEMPT_OPEN_VALUES : 0;
    if (found->exemptions & ~allowed) {
        found->refusal = copy_string("an output comes from a value that is not defined");
        return;
    }
    struct result third AUTO(result_free) = peer_judge(t->peer, found->answered, simulated);
    found->is_disputed = third.status == STATUS_FAIL;
    if (found->is_disputed)
        found->refusal = first_line("Oclgrind", third.message);
    else
        peer_widen(t->peer, found->answered, differs ? tested : simulated);
}

/* Oclgrind comes first: it is the quickest to refuse, and no device gets a kernel that has not been
 * seen to end. */
struct assessment test_candidate(struct tester *t, const struct test_case *candidate,
                                 struct criteria criteria)
{
    if ((criteria.warnings & SEMICOLON_WARNING) && lacks_semicolon(candidate))
        return (struct assessment){ .refusal = copy_string("a member lacks its semicolon") };
    if ((criteria.warnings & ADDRESSING_WARNING) && lacks_addressing(candidate))
        return (struct assessment){ .refusal =
                                        copy_string("a read of an image has no addressing mode") };
    json_t *outputs AUTO_DECREF = NULL, *tested AUTO_DECREF = NULL;
    struct result run AUTO(result_free) = simulate(
        t, candidate,
        CHECK_RACES | (criteria.exemptions & EXEMPT_EQUAL_WRITES ? 0 : CHECK_EQUAL_WRITES) |
            (criteria.exemptions & EXEMPT_UNCHECKED_VALUES ? 0 : CHECK_UNINITIALISED),
        criteria, &outputs);
    struct assessment found = { .refusal = invalidity(&run), .seconds = run.ms / 1000 };

    if (!found.refusal) {
        found.answered = answered_by(candidate, outputs);
        make_it_fail(t, &found, &tested);
    }
    if (!found.refusal)
        ask_peer(t, candidate, outputs, tested, criteria.exemptions, &found);
    if (!found.refusal)
        run_exempt_checks(t, candidate, criteria, &found);
    if (!found.refusal && found.result.status != STATUS_TIMEOUT)
        make_it_fail(t, &found, NULL);
    return found;
}
