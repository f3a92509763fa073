#include "suite/litmus/recipes.h"

#include "suite/base/text.h"
#include "suite/case/clcheck.h"
#include "suite/litmus/words.h"

#include <ctype.h>

#define LOCATION_NAMES "xyzw"

/* What an ordering is made of, so that a place can take some and leave others. */
enum {
    OF_NOTHING = 1 << 0,
    OF_ACCESSES = 1 << 1,
    OF_FENCES = 1 << 2,
    OF_BOTH = 1 << 3,
    OF_UPDATES = 1 << 4,
    OF_COMPARISONS = 1 << 5,
    OF_DEFAULTS = 1 << 6,
    OF_BARRIER = 1 << 7,
    OF_BASICS = OF_NOTHING | OF_ACCESSES | OF_FENCES,
    OF_MOST = OF_BASICS | OF_BOTH | OF_UPDATES | OF_COMPARISONS,
};

struct ordering {
    const char *name;
    unsigned forbids, made_of;
    /* Of a store and a load that synchronize, and of the other accesses. */
    enum litmus_order release, acquire, others;
    /* A fence between a thread's two accesses, or ORDER_PLAIN. One that only releases or only
     * acquires stands where that is needed. */
    enum litmus_order fence;
    bool fails; /* its comparisons */
};

#define RELAXED .release = ORDER_RELAXED, .acquire = ORDER_RELAXED, .others = ORDER_RELAXED
#define ACQ_REL .release = ORDER_RELEASE, .acquire = ORDER_ACQUIRE, .others = ORDER_RELAXED
#define SEQ_CST .release = ORDER_SEQ_CST, .acquire = ORDER_SEQ_CST, .others = ORDER_SEQ_CST

static const struct ordering orderings[] = {
    { "relaxed", BY_COHERENCE, OF_NOTHING, RELAXED },
    { "acq-rel", BY_ACQ_REL, OF_ACCESSES, ACQ_REL },
    { "acq-rel-fence", BY_ACQ_REL, OF_FENCES, RELAXED, .fence = ORDER_ACQ_REL },
    { "release-fence", BY_ACQ_REL, OF_BOTH, ORDER_RELAXED, ORDER_ACQUIRE, ORDER_RELAXED,
      .fence = ORDER_RELEASE },
    { "acquire-fence", BY_ACQ_REL, OF_BOTH, ORDER_RELEASE, ORDER_RELAXED, ORDER_RELAXED,
      .fence = ORDER_ACQUIRE },
    { "acq-rel-rmw", BY_ACQ_REL, OF_UPDATES, ACQ_REL },
    { "acq-rel-cas", BY_ACQ_REL, OF_COMPARISONS, ACQ_REL },
    { "acq-rel-failed-cas", BY_ACQ_REL, OF_COMPARISONS, ACQ_REL, .fails = true },
    { "barrier", BY_BARRIER, OF_BARRIER, ACQ_REL },
    { "seq-cst", BY_SEQ_CST, OF_ACCESSES, SEQ_CST },
    { "seq-cst-fence", BY_FENCES, OF_FENCES, RELAXED, .fence = ORDER_SEQ_CST },
    { "seq-cst-mixed", BY_SOME_FENCES, OF_BOTH, SEQ_CST, .fence = ORDER_SEQ_CST },
    { "seq-cst-rmw", BY_SEQ_CST, OF_UPDATES, SEQ_CST },
    { "seq-cst-default", BY_SEQ_CST, OF_DEFAULTS, SEQ_CST },
};

struct place {
    const char *name;
    enum litmus_scope scope;
    enum { APART, PAIRED, TOGETHER, IN_SUB_GROUP, HOST_FIRST, HOST_LAST } threads;
    unsigned takes; /* orderings that are made of these */
    unsigned most_threads;
    unsigned local; /* a bit for each location in local memory */
    bool unequal;   /* every other thread has work-group scope */
};

/* With PAIRED the first two threads share a group, and synchronize at work-group scope. */
static const struct place places[] = {
    { "local", SCOPE_GROUP, TOGETHER, OF_MOST | OF_BARRIER, 3, .local = 15 },
    { "work-group", SCOPE_GROUP, TOGETHER, OF_MOST | OF_BARRIER, .most_threads = 3 },
    { "device", SCOPE_DEVICE, APART, OF_MOST | OF_DEFAULTS, .most_threads = 4 },
    { "all-devices", SCOPE_ALL_DEVICES, APART, OF_BASICS | OF_UPDATES, .most_threads = 3 },
    { "sub-group", SCOPE_SUB_GROUP, IN_SUB_GROUP, OF_BASICS, .most_threads = 3 },
    { "device-in-group", SCOPE_DEVICE, TOGETHER, OF_BASICS, .most_threads = 2 },
    { "both-spaces", SCOPE_GROUP, TOGETHER, OF_FENCES, 3, .local = 2 },
    { "two-scopes", SCOPE_DEVICE, PAIRED, OF_ACCESSES | OF_UPDATES | OF_BARRIER,
      .most_threads = 4 },
    { "unequal-scopes", SCOPE_DEVICE, TOGETHER, OF_BASICS, 3, .unequal = true },
    { "host-first", SCOPE_ALL_DEVICES, HOST_FIRST, OF_BASICS | OF_UPDATES, .most_threads = 2 },
    { "host-last", SCOPE_ALL_DEVICES, HOST_LAST, OF_BASICS | OF_UPDATES, .most_threads = 2 },
};

/* A relaxed test of a cycle forbids little. It shows how weak the device is. */
static bool belongs(const struct pattern *p, const struct ordering *o, const struct place *place)
{
    const bool shows_weakness =
        o->made_of == OF_NOTHING && !p->plain && (p->threads == 2 || place->threads == APART);

    if (!(o->made_of & place->takes) || p->threads > place->most_threads ||
        !((o->forbids & p->forbidden_by) || shows_weakness))
        return false;
    if (place->threads == PAIRED)
        return p->starts_paired && p->threads > 2 && o->release == ORDER_RELEASE;
    return !p->plain || place->threads < HOST_FIRST;
}

/* ---- Text. Without one to write to, only the needs are gathered. ---- */

struct writer {
    const struct recipe *recipe;
    struct text *code, *question;
    uint64_t needs;
    unsigned thread, loads;
    unsigned used, synchronizing; /* a bit for each location */
};

PRINTF_LIKE(2) static void put(struct text *text, const char *format, ...)
{
    va_list arguments;

    if (!text)
        return;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

/* That of the location 1 is also that of the first link. */
static enum litmus_scope scope_at(const struct writer *w, unsigned location)
{
    const struct place *place = w->recipe->place;
    bool narrow = place->unequal ? w->thread % 2 : place->threads == PAIRED && location == 1;

    return narrow ? SCOPE_GROUP : place->scope;
}

static bool is_plain(const struct writer *w, unsigned location)
{
    return w->recipe->pattern->plain && !(w->synchronizing & 1U << location);
}

static bool has_fences_only(const struct writer *w)
{
    return w->recipe->ordering->forbids == BY_SOME_FENCES && w->thread % 2;
}

static void put_atomic(struct writer *w, const struct pattern_access *a)
{
    const struct ordering *o = w->recipe->ordering;
    const bool stores = a->kind == PATTERN_STORE,
               ordered = a->synchronizes || o->others == ORDER_SEQ_CST;
    const enum litmus_order order = has_fences_only(w) ? ORDER_RELAXED
                                    : !a->synchronizes ? o->others
                                    : stores           ? o->release
                                                       : o->acquire;
    const enum litmus_scope scope = scope_at(w, a->location);
    const bool updates = ordered && o->made_of == OF_UPDATES, implicit = o->made_of == OF_DEFAULTS;
    const char name = LOCATION_NAMES[a->location], *suffix = implicit ? "" : "_explicit";

    w->needs |= access_needs(order, scope);
    if (stores)
        put(w->code, "atomic_%s%s(%c, %d", updates ? "exchange" : "store", suffix, name, a->value);
    else if (a->kind == PATTERN_INCREMENT)
        put(w->code, "atomic_fetch_add%s(%c, 1", suffix, name);
    else if (updates)
        put(w->code, "atomic_fetch_or%s(%c, 0", suffix, name);
    else if (ordered && o->made_of == OF_COMPARISONS)
        put(w->code, "%d;\n  atomic_compare_exchange_strong_explicit(%c, &r%u, %d, %s",
            o->fails ? 9 : a->value, name, w->loads, a->value, order_words[order]);
    else
        put(w->code, "atomic_load%s(%c", suffix, name);
    if (!implicit)
        put(w->code, ", %s, %s", order_words[order], scope_words[scope]);
    put(w->code, ");\n");
}

/* A guarded access is made only if the thread has loaded what `guard` does in the outcome. */
static void put_access(struct writer *w, const struct pattern_access *a,
                       const struct pattern_access *guard)
{
    const char name = LOCATION_NAMES[a->location];

    if (guard && a->kind != PATTERN_STORE)
        put(w->code, "  int r%u = 0;\n", w->loads);
    if (guard)
        put(w->code, "  if (r%u == %d)\n  ", w->loads - 1, guard->value);
    put(w->code, "  ");
    if (a->kind != PATTERN_STORE)
        put(w->code, "%sr%u = ", guard ? "" : "int ", w->loads);
    if (!is_plain(w, a->location))
        put_atomic(w, a);
    else if (a->kind == PATTERN_STORE)
        put(w->code, "*%c = %d;\n", name, a->value);
    else
        put(w->code, "*%c;\n", name);
    if (a->kind != PATTERN_STORE)
        put(w->question, " /\\ %u:r%u=%d", w->thread, w->loads++, a->value);
}

static const char *flags_of(const struct place *place)
{
    return fence_flag_words((place->local ? REGION_BIT(REGION_LOCAL) : 0) |
                            (place->local == 15 ? 0 : REGION_BIT(REGION_GLOBAL)));
}

static void put_fence(struct writer *w, const struct pattern_access *pair)
{
    const struct ordering *o = w->recipe->ordering;
    const enum litmus_scope scope = scope_at(w, 0);

    if (o->fence == ORDER_PLAIN || (o->fence == ORDER_RELEASE && !pair[1].synchronizes) ||
        (o->fence == ORDER_ACQUIRE && !pair[0].synchronizes) ||
        (o->forbids == BY_SOME_FENCES && !has_fences_only(w)))
        return;
    w->needs |= fence_needs(o->fence, scope);
    put(w->code, "  atomic_work_item_fence(%s, %s, %s);\n", flags_of(w->recipe->place),
        order_words[o->fence], scope_words[scope]);
}

static bool is_barrier(const struct writer *w, const struct pattern_access *a)
{
    return w->recipe->ordering->made_of == OF_BARRIER && a->location == 1;
}

static void put_signature(const struct writer *w)
{
    const struct place *place = w->recipe->place;
    const unsigned last = w->recipe->pattern->threads - 1;
    const char *separator = "";

    put(w->code, "P%u@", w->thread);
    if ((place->threads == HOST_FIRST && w->thread == 0) ||
        (place->threads == HOST_LAST && w->thread == last))
        put(w->code, "host (");
    else
        put(w->code, "%swg %u, dev 0 (", place->threads == IN_SUB_GROUP ? "sg 0, " : "",
            place->threads == APART    ? w->thread
            : place->threads == PAIRED ? MAX(w->thread, 1) - 1
                                       : 0);
    for (unsigned i = 0; i < PATTERN_THREADS; i++) {
        if (!(w->used & 1U << i))
            continue;
        put(w->code, "%s%s %s* %c", separator, place->local & 1U << i ? "local" : "global",
            is_plain(w, i) ? "int" : "atomic_int", LOCATION_NAMES[i]);
        separator = ", ";
    }
    put(w->code, ") {\n");
}

/* With plain data, a thread goes on only if it has seen the flag. All threads of a group must reach
 * a barrier; those that are not at its link do so first. */
static void put_thread(struct writer *w)
{
    const struct recipe *r = w->recipe;
    const struct pattern_access *pair = r->pattern->accesses[w->thread];
    const bool guards = r->pattern->plain && pair[0].synchronizes && !is_barrier(w, &pair[0]);
    const bool passes_barrier = r->ordering->made_of == OF_BARRIER && w->thread > 0 &&
                                (w->thread == 1 || r->place->threads == TOGETHER);

    put_signature(w);
    if (passes_barrier)
        put(w->code, "  barrier(%s);\n", flags_of(r->place));
    if (!is_barrier(w, &pair[0]))
        put_access(w, &pair[0], NULL);
    if (pair[1].kind)
        put_fence(w, pair);
    if (pair[1].kind && is_barrier(w, &pair[1]))
        put(w->code, "  barrier(%s);\n", flags_of(r->place));
    else if (pair[1].kind)
        put_access(w, &pair[1], guards ? &pair[0] : NULL);
    put(w->code, "}\n");
}

/* Returns what it needs. */
static uint64_t put_test(const struct recipe *r, struct text *code, struct text *question)
{
    const struct pattern *p = r->pattern;
    struct writer w = { r, code, question,
                        .needs = access_needs(ORDER_RELAXED, MAX(r->place->scope, SCOPE_GROUP)) };

    for (unsigned t = 0; t < p->threads; t++) {
        for (const struct pattern_access *a = p->accesses[t]; a < p->accesses[t] + 2; a++) {
            w.used |= a->kind && !is_barrier(&w, a) ? 1U << a->location : 0;
            w.synchronizing |= a->synchronizes ? 1U << a->location : 0;
        }
    }
    put(code, "OPENCL %s\n{", r->name);
    for (unsigned i = 0; i < PATTERN_THREADS; i++)
        if (w.used & 1U << i)
            put(code, " [%c] = 0;", LOCATION_NAMES[i]);
    put(code, " }\n");
    for (; w.thread < p->threads; w.thread++)
        put_thread(&w);
    for (unsigned i = 0; i < PATTERN_THREADS; i++)
        if (p->finals[i])
            put(question, " /\\ %c=%d", LOCATION_NAMES[i], p->finals[i]);
    return w.needs | (r->place->threads >= HOST_FIRST ? NEED(SVM_ATOMICS) : 0) |
           (r->place->unequal ? NEED(API_3_1) : 0) | (r->place->local ? NEED(LOCAL_8K) : 0);
}

char *recipe_text(const struct recipe *recipe)
{
    struct text code = { 0 }, question AUTO(text_free) = { 0 };

    put_test(recipe, &code, &question);
    text_printf(&code, "exists (%s)\n", text_string(&question) + strlen(" /\\ "));
    return text_take(&code);
}

static struct recipe recipe_of(const struct pattern *p, const struct ordering *o,
                               const struct place *place)
{
    struct recipe r = { .place_name = place->name,
                        .spans_groups =
                            place->threads != TOGETHER && place->threads != IN_SUB_GROUP,
                        .in_sub_group = place->threads == IN_SUB_GROUP,
                        .pattern = p,
                        .ordering = o,
                        .place = place };

    snprintf(r.name, sizeof r.name, "litmus/%s/%s/%s", p->name, o->name, place->name);
    for (size_t from = strlen("litmus/"), to = 0; r.name[from]; from++)
        r.entry[to++] = isalnum((unsigned char)r.name[from]) ? r.name[from] : '_';
    r.needs = put_test(&r, NULL, NULL);
    return r;
}

const struct recipe *all_recipes(size_t *count)
{
    static struct recipe *recipes;
    static size_t recipe_count;
    size_t pattern_count = 0;
    const struct pattern *patterns = recipes ? NULL : make_patterns(&pattern_count);

    for (const struct place *place = places; place < places + COUNT(places); place++)
        for (const struct ordering *o = orderings; o < orderings + COUNT(orderings); o++)
            for (size_t i = 0; i < pattern_count; i++)
                if (belongs(&patterns[i], o, place))
                    APPEND(recipes, recipe_count, recipe_of(&patterns[i], o, place));
    *count = recipe_count;
    return recipes;
}
