#include "suite/result/tally.h"

#include "suite/result/accuracy.h"

#define SIZES_SHOWN 12
#define OUTPUT_LINES_SHOWN 8
#define TOOL_LINES_SHOWN 3
#define FRAMES_SHOWN 12

const char *const verdict_names[VERDICT_COUNT] = { "skip", "pass", "note", "known", "fail" };

enum verdict result_verdict(const struct result *result)
{
    if (status_is_failure(result->status))
        return result->expected ? VERDICT_KNOWN : VERDICT_FAIL;
    return result->status == STATUS_SKIP   ? VERDICT_SKIP
           : result->status == STATUS_NOTE ? VERDICT_NOTE
                                           : VERDICT_PASS;
}

int compare_size_tallies(const void *left, const void *right)
{
    const struct size_tally *a = left, *b = right;

    if (a->dims != b->dims)
        return a->dims - b->dims;
    for (unsigned d = 0; d < 3; d++)
        if (a->local[d] != b->local[d])
            return a->local[d] < b->local[d] ? -1 : 1;
    return 0;
}

/* Joins `size` to the last of the first `count` sizes if it is the same one. */
static bool join_last(struct tally *tally, size_t count, struct size_tally size)
{
    struct size_tally *last = count ? &tally->sizes[count - 1] : NULL;

    if (!last || compare_size_tallies(last, &size) != 0)
        return false;
    last->statuses |= size.statuses;
    last->verdict = MAX(last->verdict, size.verdict);
    return true;
}

void tally_add(struct tally *tally, const struct result *result)
{
    enum verdict verdict = result_verdict(result);
    const struct shape *shape = &result->shape;
    struct size_tally size = {
        { (uint32_t)shape->local[0], (uint32_t)shape->local[1], (uint32_t)shape->local[2] },
        (uint8_t)(shape->automatic ? 0 : shape->dims),
        (uint8_t)(1U << result->status),
        (uint8_t)verdict,
    };
    bool smaller = verdict > VERDICT_PASS && shape->items < tally->example.shape.items;

    if (!tally->cases || verdict > tally->verdict || (verdict == tally->verdict && smaller)) {
        result_free(&tally->example);
        tally->example = result_copy(result);
        tally->verdict = verdict;
    }
    tally->cases++;
    tally->statuses[result->status]++;
    tally->verdicts[verdict]++;
    tally->contended |= result->attempts > 0;
    tally->may_also |= result->may_also;
    tally->interleaving += result->interleaving;
    tally->ms += result->ms;
    observations_add(&tally->observations, result->observations);
    if (shape->dims && !join_last(tally, tally->size_count, size))
        APPEND(tally->sizes, tally->size_count, size);
}

void tally_finish(struct tally *tally)
{
    size_t kept = 0;

    if (tally->size_count)
        qsort(tally->sizes, tally->size_count, sizeof *tally->sizes, compare_size_tallies);
    for (size_t i = 0; i < tally->size_count; i++)
        if (!join_last(tally, kept, tally->sizes[i]))
            tally->sizes[kept++] = tally->sizes[i];
    tally->size_count = kept;
}

void tally_free(struct tally *tally)
{
    result_free(&tally->example);
    json_decref(tally->observations);
    free(tally->sizes);
    *tally = (struct tally){ 0 };
}

struct spelling spell_size_tally(const struct size_tally *size)
{
    const size_t local[] = { size->local[0], size->local[1], size->local[2] };
    return size->dims ? spell_sizes(size->dims, local) : (struct spelling){ "auto" };
}

void add_sizes(struct text *text, const struct tally *tally, enum verdict verdict,
               const char *separator, size_t most)
{
    const struct size_tally *sizes = tally->sizes;

    for (size_t i = 0, shown = 0; i < tally->size_count && shown <= most; i++) {
        size_t last = i;

        if (sizes[i].verdict != verdict)
            continue;
        text_add(text, shown ? separator : "");
        text_add(text, shown++ == most ? "..." : spell_size_tally(&sizes[i]).text);
        while (sizes[i].dims == 1 && last + 1 < tally->size_count && sizes[last + 1].dims == 1 &&
               sizes[last + 1].verdict == verdict &&
               sizes[last + 1].local[0] == sizes[last].local[0] + 1)
            last++;
        if (last > i + 1 && shown <= most) {
            text_printf(text, "-%" PRIu32, sizes[last].local[0]);
            i = last;
        }
    }
}

/* The last `most` lines of `lines`, indented. */
static void add_detail(struct text *text, const char *label, const char *lines, size_t most)
{
    char *copy AUTO_FREE = copy_string(lines ? lines : ""), *cursor = trim(copy);
    size_t left = 1;

    for (const char *c = cursor; *c; c++)
        left += *c == '\n';
    text_printf(text, "%s%s", *cursor ? "\n  " : "", *cursor ? label : "");
    for (const char *line, *separator = ""; *copy && (line = next_field(&cursor, '\n')); left--) {
        if (left <= most) {
            text_printf(text, "%s%s", separator, line);
            separator = "\n    ";
        }
    }
}

/* A pass of such a test says little unless its threads ran at the same time. */
static bool needs_overlap(const struct tally *tally)
{
    return tally->contended || observed(tally->observations, OBSERVED_LOADS);
}

bool tally_lacks_power(const struct tally *tally)
{
    const char *twins = observed(tally->observations, OBSERVED_TWINS);

    if (tally->verdict != VERDICT_PASS)
        return false;
    return twins ? !histogram_total(twins)
                 : needs_overlap(tally) && tally->interleaving < LEAST_INTERLEAVING;
}

char *tally_power(const struct tally *tally)
{
    const char *twins = observed(tally->observations, OBSERVED_TWINS);
    const uint64_t count = twins ? histogram_total(twins) : tally->interleaving;
    const char *who = tally->contended ? "groups" : "items";

    if (twins && tally->verdict != VERDICT_PASS)
        return NULL;
    if (twins)
        return count ? format_string(
                           "the forbidden outcome is absent, and its twins showed it %" PRIu64
                           " time%s",
                           count, plural(count))
                     : copy_string("no twin showed the forbidden outcome, so this device gave the "
                                   "test no power");
    if (!needs_overlap(tally))
        return NULL;
    if (!count)
        return format_string("%s never interleaved, so a race may have gone unseen", who);
    return format_string("%s interleaved %" PRIu64 " time%s%s", who, count, plural(count),
                         tally_lacks_power(tally) ? " only, so a race may have gone unseen" : "");
}

static void add_observations(struct text *text, const struct tally *tally)
{
    char *power AUTO_FREE = tally_power(tally);
    const struct accuracy accuracy = accuracy_from_json(tally->observations);

    if (accuracy.share >= 0 && tally->verdict < VERDICT_KNOWN)
        text_printf(text, "; worst %s ulps", spell_ulps(accuracy.ulps).text);
    if (!caps_empty(tally->example.assumed)) {
        char *ids AUTO_FREE = capability_ids(tally->example.assumed, ", ");
        text_printf(text, "; assuming %s", ids);
    }
    if (power)
        text_printf(text, "; %s", power);
    add_detail(text, "counts: ", observed(tally->example.observations, OBSERVED_COUNTS), SIZE_MAX);
    add_detail(text, "outcomes: ", observed(tally->observations, OBSERVED_OUTCOMES), SIZE_MAX);
    add_detail(text, "twins: ", observed(tally->observations, OBSERVED_TWINS), SIZE_MAX);
}

unsigned tally_failures(const struct tally *tally)
{
    unsigned statuses = 0;

    for (enum status s = 0; s < STATUS_COUNT; s++)
        statuses |= tally->statuses[s] ? 1U << s : 0;
    return statuses & FAILURE_BITS;
}

static void add_failure_counts(struct text *text, const struct tally *tally)
{
    unsigned statuses = tally_failures(tally);
    const char *separator = "\n  by status: ";

    for (enum status s = 0; (statuses & (statuses - 1)) && s < STATUS_COUNT; s++) {
        if (statuses & 1U << s) {
            text_printf(text, "%s%zu %s", separator, tally->statuses[s], status_names[s]);
            separator = ", ";
        }
    }
    if (tally->example.after)
        text_add(text, "\n  its replay line first runs the earlier cases that it may need");
    if (tally->example.may_also & 1U << STATUS_PASS)
        text_add(text, "\n  this case does not fail every time");
}

static void add_backtrace(struct text *text, const char *backtrace)
{
    char *copy AUTO_FREE = copy_string(backtrace ? backtrace : ""), *cursor = copy;
    const char *line;

    for (size_t i = 0; i < FRAMES_SHOWN && (line = next_line(&cursor)); i++)
        text_printf(text, "%s\n    %s", i ? "" : "\n  backtrace:", line);
}

char *tally_describe(const struct tally *tally, const char *spec)
{
    const struct result *example = &tally->example;
    size_t matching = tally->verdicts[tally->verdict], skipped = tally->statuses[STATUS_SKIP];
    struct text text = { 0 }, sizes AUTO(text_free) = { 0 };

    if (tally->verdict == VERDICT_SKIP) {
        char *reason AUTO_FREE = clean_line(example->message ? example->message : "");
        text_add(&text, reason);
        add_detail(&text, "doubt: ", example->doubt, SIZE_MAX);
        add_detail(&text, "",
                   example->cause == CAUSE_TOOLS || is_unjudged(example) ? example->output : NULL,
                   TOOL_LINES_SHOWN);
        return text_take(&text);
    }
    if (tally->verdict == VERDICT_PASS) {
        text_printf(&text, "%zu case%s", matching, plural(matching));
        if (skipped)
            text_printf(&text, ", %zu skipped", skipped);
        add_observations(&text, tally);
        return text_take(&text);
    }
    add_sizes(&sizes, tally, tally->verdict, ", ", SIZES_SHOWN);
    text_printf(&text, "%zu of %zu cases, at local %s", matching, tally->cases,
                sizes.length ? sizes.data : result_local(example).text);
    add_observations(&text, tally);
    add_detail(&text, "doubt: ", example->doubt, SIZE_MAX);
    add_detail(&text, "", example->message, SIZE_MAX);
    add_detail(&text, "", example->checked, SIZE_MAX);
    add_failure_counts(&text, tally);
    add_detail(&text, "driver's output: ", example->output, OUTPUT_LINES_SHOWN);
    add_backtrace(&text, example->backtrace);
    add_detail(&text, "known: ", example->known, SIZE_MAX);
    add_detail(&text, "", example->remark, SIZE_MAX);
    add_detail(&text, "relies on: ", tally->verdict == VERDICT_NOTE ? NULL : spec, SIZE_MAX);
    add_detail(&text, "replay: ", example->replay, SIZE_MAX);
    return text_take(&text);
}
