#include "suite/result/likely_cause.h"

#include "suite/base/random.h"
#include "suite/base/stack.h"

#include <ctype.h>

#define TOP_FRAMES 3
#define LONGEST_WORDS 200
#define UNNAMED "some function of "

static const char *find_first(const char *text, const char *const *openings, size_t count)
{
    const char *start = NULL;

    for (size_t i = 0; text && !start && i < count; i++)
        start = strstr(text, openings[i]);
    return start;
}

/* ---- Backtraces ---- */

static bool is_c_runtime(const char *module)
{
    static const char *const modules[] = { "libc.",     "libc-",      "libpthread",
                                           "libstdc++", "libgcc_s",   "libasan",
                                           "ld-linux",  "linux-gate", "linux-vdso" };

    for (size_t i = 0; i < COUNT(modules); i++)
        if (starts_with(module, modules[i]))
            return true;
    return false;
}

struct crash_site {
    bool in_allocator, in_kernel;
};

/* Adds the innermost frames of the driver to `frames`, if that is given. A kernel's own code has
 * none: it is in no module, or with PoCL in one that is named after the kernel. */
static struct crash_site find_site(const struct result *result, bool with_offsets,
                                   struct text *frames)
{
    static const char *const allocators[] = { "alloc", "free", "memalign" };
    char *copy AUTO_FREE = copy_string(result->backtrace ? result->backtrace : ""), *cursor = copy,
               *line, *in;
    struct crash_site site = { false, false };

    for (size_t count = 0;
         count < TOP_FRAMES && (line = next_line(&cursor)) && (in = strstr(line, " in "));) {
        *in = '\0';
        in += strlen(" in ");
        next_word(&line);
        const char *function = line, *module = next_field(&in, ','),
                   *name = *function == '?' ? module : function;
        const size_t length = with_offsets || name == function ? strlen(name) : strcspn(name, ".+");

        if (is_c_runtime(module)) {
            site.in_allocator |= !count && find_first(function, allocators, COUNT(allocators)) &&
                                 !strstr(function, "bad_alloc");
            continue;
        }
        site.in_kernel = !strchr(module, '+') || starts_with(function, "_pocl_kernel_");
        if (site.in_kernel || starts_with(module, OWN_MODULE "+"))
            break;
        if (frames)
            text_printf(frames, "%s%s%.*s", count ? ", from " : "",
                        length < strlen(name) ? UNNAMED : "", (int)length, name);
        count++;
    }
    return site;
}

bool died_in_allocator(const struct result *result)
{
    return find_site(result, false, NULL).in_allocator;
}

bool died_in_kernel(const struct result *result)
{
    return find_site(result, false, NULL).in_kernel;
}

/* ---- The guess ---- */

/* Takes the words. */
static struct likely_cause exactly(char *words)
{
    struct likely_cause cause = { hash_string(0, words), NULL };
    char *line AUTO_FREE =
        format_string("%.*s", (int)MIN(strcspn(words, "\n"), LONGEST_WORDS), words);

    cause.words = clean_line(trim(line));
    free(words);
    return cause;
}

static struct likely_cause by_line(const char *start)
{
    return exactly(format_string("%.*s", (int)strcspn(start, "\n"), start));
}

/* A path, or a place in a file such as "input.cl:3:". */
static bool is_place(const char *word)
{
    const char *colon = strchr(word, ':');
    return (strchr(word, '/') && word[1]) || (colon && isdigit((unsigned char)colon[1]));
}

/* A count, an address, or a compiler's name for a value, such as "t12". The digits within a symbol
 * such as "_Z3madfff" and those of an error code do not change from case to case. */
static bool is_number(const char *word)
{
    size_t letters = 0;

    for (const char *at = word; *at; at++)
        letters += isalpha((unsigned char)*at) != 0;
    return strpbrk(word, "0123456789") && !starts_with(word, "(-") &&
           (letters < 3 || strstr(word, "0x") || isdigit((unsigned char)*word));
}

/* By a line that may hold what differs from case to case. */
static struct likely_cause by_gist(const char *start)
{
    char *line AUTO_FREE = format_string("%.*s", (int)strcspn(start, "\n"), start), *cursor = line;
    struct text words = { 0 };
    uint64_t key = 1;

    for (const char *word; (word = next_word(&cursor));) {
        if (is_place(word))
            continue;
        text_printf(&words, "%s ", word);
        key = is_number(word) ? key : hash_string(key, word);
    }
    return (struct likely_cause){ key, exactly(text_take(&words)).words };
}

/* With nothing from the driver to go by, tests whose names begin with the same two parts go
 * together, since they share a kernel or a feature. */
static struct likely_cause by_subject(const char *what, const char *test)
{
    size_t length = strcspn(test, "/");

    length += test[length] ? 1 + strcspn(test + length + 1, "/") : 0;
    /* A captured launch has its kernel's name, and then its number. */
    uint64_t number;
    if (starts_with(test, USER_PREFIX) && test[length] && strrchr(test, '/') > test + length &&
        parse_u64(strrchr(test, '/') + 1, &number))
        length = (size_t)(strrchr(test, '/') - test);
    return exactly(format_string("%s %.*s", what, (int)length, test));
}

static struct likely_cause cause_of_crash(const struct result *r, const char *message)
{
    struct text frames AUTO(text_free) = { 0 };
    const struct crash_site site = find_site(r, true, &frames);
    return site.in_allocator ? exactly(copy_string("a damaged heap"))
           : site.in_kernel  ? by_subject("a crash in the kernels of", r->test)
           : frames.length   ? exactly(format_string("a crash in %s", frames.data))
                             : by_line(message);
}

/* The first line of the message has the call, its error, and then the options, which differ by
 * test. */
static struct likely_cause cause_of_refusal(const char *message)
{
    const char *options = strstr(message, " with options");
    char *reason AUTO_FREE = reason_for_refusal(message);
    return reason ? by_gist(reason)
                  : exactly(format_string(
                        "%.*s, with no reason in the build log",
                        (int)(options ? (size_t)(options - message) : strcspn(message, "\n")),
                        message));
}

struct likely_cause likely_cause_of(const struct result *failure)
{
    static const char *const fixed[] = { "Assertion", "panicked at", "UNREACHABLE" };
    static const char *const varying[] = { "LLVM ERROR", "undefined symbol" };
    const char *message = failure->message ? failure->message : "", *start;

    if (failure->doubt)
        return by_subject("perhaps a mistake of the kernel's own in", failure->test);
    if (failure->status == STATUS_FAIL)
        return by_subject(failure->cause == CAUSE_OVERWRITTEN ? "writes out of bounds in"
                          : failure->cause == CAUSE_DIFFERS   ? "differences in"
                                                              : "wrong answers in",
                          failure->test);
    if ((start = find_first(failure->output, fixed, COUNT(fixed))))
        return by_line(start);
    if ((start = find_first(failure->output, varying, COUNT(varying))))
        return by_gist(start);
    if (failure->status == STATUS_TIMEOUT)
        return by_subject(failure->phase == PHASE_BUILD ? "builds that do not end in" : "hangs in",
                          failure->test);
    if (failure->status == STATUS_CRASH)
        return cause_of_crash(failure, message);
    return failure->cause == CAUSE_BUILD_REFUSED ? cause_of_refusal(message) : by_gist(message);
}

/* ---- Symptoms ---- */

/* Takes the words, and leaves out those with a number or a path. */
static struct symptom steady(char *words)
{
    struct text text = { 0 };
    char *cursor = words;

    for (const char *word; (word = next_word(&cursor));)
        if (!strpbrk(word, "/0123456789"))
            text_printf(&text, "%s%s", text.length ? " " : "", word);
    free(words);
    text_add(&text, text.length ? "" : "an error");
    return (struct symptom){ text_take(&text), false };
}

/* Users' files of findings hold these words, so they are not chosen as reason_in_log would. */
static char *words_of_refusal(const char *message)
{
    static const char *const openings[] = { "error: ", "Cannot find", "undefined", "rror" };
    const char *rest = message + strcspn(message, "\n"), *gap = strstr(rest, LOG_GAP);
    char *log AUTO_FREE =
        format_string("%.*s", (int)(gap ? (size_t)(gap - rest) : strlen(rest)), rest);
    const char *start = find_first(log, openings, COUNT(openings));

    while (start && starts_with(start, "rror") && start[-1] != '\n')
        start--;
    return by_line(start ? start : "a build is refused with no error in its log").words;
}

/* The C library prints "PROGRAM: FILE:LINE: FUNCTION: " before it. Many functions assert the same.
 */
static struct symptom of_assertion(const char *output, const char *assertion)
{
    const char *function = assertion;

    while (function > output && function[-1] != '\n' &&
           !(function - output > 2 && starts_with(function - 2, ": ") &&
             isdigit((unsigned char)function[-3])))
        function--;
    const bool named = function > output && function[-1] == ' ' && assertion - function > 2;
    char *words =
        format_string("%.*s%s%.*s", (int)strcspn(assertion, "\n"), assertion, named ? " In " : "",
                      named ? (int)(assertion - function) - 2 : 0, function);

    return (struct symptom){ exactly(words).words, true };
}

struct symptom symptom_of(const struct result *failure)
{
    static const char *const complaints[] = { "Assertion", "UNREACHABLE", "panicked at",
                                              "LLVM ERROR", "undefined symbol" };
    const char *complaint = find_first(failure->output, complaints, COUNT(complaints));
    const char *message = failure->message ? failure->message : "";
    const bool launched = failure->phase > PHASE_BUILD;

    if (failure->status == STATUS_FAIL || failure->status == STATUS_TIMEOUT)
        return (struct symptom){ launched ? NULL : copy_string("the build does not end"), false };
    if (complaint && starts_with(complaint, complaints[0]))
        return of_assertion(failure->output, complaint);
    if (complaint)
        return steady(by_line(complaint).words);
    if (failure->status != STATUS_CRASH)
        return steady(failure->doubt                          ? likely_cause_of(failure).words
                      : failure->cause == CAUSE_BUILD_REFUSED ? words_of_refusal(message)
                                                              : by_line(message).words);

    struct text text = { 0 };
    struct crash_site site = find_site(failure, false, &text);
    char *frames AUTO_FREE = text_take(&text);
    /* The module of a kernel may have no symbols, but it is not named as a library is. */
    site.in_kernel |=
        launched && starts_with(frames, UNNAMED) && !starts_with(frames, UNNAMED "lib");
    const bool placed = *frames && !site.in_kernel && !site.in_allocator;
    struct symptom symptom = { placed     ? exactly(format_string("a crash in %s", frames)).words
                               : launched ? NULL
                                          : copy_string("a crash of the compiler"),
                               placed && !strstr(frames, UNNAMED) && strstr(frames, ", from ") };
    return symptom;
}
