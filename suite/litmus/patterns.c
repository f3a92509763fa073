/* A cycle is a ring of threads that each access two locations, joined by links. A link says how one
 * thread's second access comes before the next thread's first, on a location of their own. No
 * interleaving can satisfy all links of a ring (Shasha and Snir, 1988; Alglave and others, 2010).
 */
#include "suite/litmus/patterns.h"

#include "suite/base/text.h"

/* clang-format off */
#define W(location, value) { PATTERN_STORE, location, value, false }
#define R(location, value) { PATTERN_LOAD, location, value, false }
#define ADD(location, value) { PATTERN_INCREMENT, location, value, false }
#define RELEASE(location, value) { PATTERN_STORE, location, value, true }
#define ACQUIRE(location, value) { PATTERN_LOAD, location, value, true }
/* clang-format on */

enum link {
    READS_FROM,
    COHERENCE,
    FROM_READ,
    FROM_READ_VIA,
    COHERENCE_VIA,
    SEQUENCE_VIA,
    LINK_COUNT
};

static const struct {
    const char *name;
    struct pattern_access from, to, via; /* `via` is the one access of a further thread */
    int final;
} links[LINK_COUNT] = {
    [READS_FROM] = { "rf", RELEASE(0, 1), ACQUIRE(0, 1), .final = 0 },
    [COHERENCE] = { "co", W(0, 1), W(0, 2), .final = 2 },
    [FROM_READ] = { "fr", R(0, 0), W(0, 1), .final = 0 },
    [FROM_READ_VIA] = { "frrf", R(0, 0), R(0, 1), W(0, 1), 0 },
    [COHERENCE_VIA] = { "corf", W(0, 1), R(0, 2), W(0, 2), 2 },
    [SEQUENCE_VIA] = { "rs", RELEASE(0, 1), ACQUIRE(0, 2), ADD(0, 1), 0 },
};

/* As the literature calls them. */
static const char *const known_names[][2] = {
    { "rf-fr", "message-passing" },
    { "fr-fr", "store-buffering" },
    { "rf-rf", "load-buffering" },
    { "rf-rf-fr", "isa2" },
    { "rf-frrf", "wrc" },
    { "fr-frrf", "rwc" },
    { "frrf-frrf", "iriw" },
    { "fr-rs", "release-sequence" },
    { "plain-message-passing", "plain-message" },
};

/* Cycles on one location. */
static const struct pattern coherent[] = {
    { "read-coherence", { { W(0, 1), W(0, 2) }, { R(0, 2), R(0, 1) } }, .threads = 2 },
    { "write-coherence", { { W(0, 1), R(0, 2) }, { W(0, 2), R(0, 1) } }, .threads = 2 },
    { "read-write-coherence",
      { { R(0, 2), W(0, 1) }, { W(0, 2) } },
      .threads = 2,
      .finals = { 2 } },
    { "write-write-coherence",
      { { W(0, 1), W(0, 2) }, { R(0, 2), W(0, 3) } },
      .threads = 2,
      .finals = { 1 } },
    { "two-readers",
      { { R(0, 1), R(0, 2) }, { R(0, 2), R(0, 1) }, { W(0, 1) }, { W(0, 2) } },
      .threads = 4 },
    { "lost-update", { { ADD(0, 0), R(0, 1) }, { ADD(0, 0), R(0, 1) } }, .threads = 2 },
    { "lost-store", { { ADD(0, 0) }, { W(0, 2), R(0, 1) } }, .threads = 2 },
};

static struct pattern *patterns;
static size_t pattern_count;

static void add_pattern(struct pattern p, const char *prefix, const char *name)
{
    snprintf(p.name, sizeof p.name, "%s%s", prefix, name);
    for (size_t i = 0; i < COUNT(known_names); i++)
        if (strcmp(p.name, known_names[i][0]) == 0)
            snprintf(p.name, sizeof p.name, "%s", known_names[i][1]);
    APPEND(patterns, pattern_count, p);
}

/* A ring of links that all synchronize would be a cycle in happens-before, and one other link
 * breaks coherence. With more, only the total order helps. OpenCL's seq_cst fences order less than
 * its seq_cst accesses: not through a further thread, and two stores only with a fence at each. */
static unsigned what_forbids(const enum link *ring, unsigned length)
{
    unsigned others = 0, kinds = 0;

    for (unsigned i = 0; i < length; i++) {
        others += !links[ring[i]].from.synchronizes;
        kinds |= 1U << ring[i];
    }
    if (kinds & 1U << SEQUENCE_VIA)
        return others <= 1 ? BY_ACQ_REL : 0;
    return BY_SEQ_CST | (others <= 1 ? BY_ACQ_REL | BY_BARRIER | BY_FENCES : 0) |
           (kinds < 1U << FROM_READ_VIA ? BY_FENCES : 0) |
           (kinds & ~(1U << READS_FROM | 1U << FROM_READ) ? 0 : BY_SOME_FENCES);
}

static void add_cycle(const enum link *ring, unsigned length)
{
    struct pattern p = { .threads = length,
                         .forbidden_by = what_forbids(ring, length),
                         .starts_paired = ring[0] == READS_FROM };
    struct text name AUTO(text_free) = { 0 };
    unsigned carriers = 0;

    for (unsigned i = 0; i < length; i++) {
        const unsigned next = (i + 1) % length;
        struct pattern_access *places[] = { &p.accesses[i][1], &p.accesses[next][0], NULL };

        *places[0] = links[ring[i]].from;
        *places[1] = links[ring[i]].to;
        if (links[ring[i]].via.kind) {
            places[2] = p.accesses[p.threads++];
            *places[2] = links[ring[i]].via;
        }
        for (size_t k = 0; k < COUNT(places) && places[k]; k++)
            places[k]->location = next;
        p.finals[next] = links[ring[i]].final;
        carriers += ring[i] == COHERENCE || ring[i] == FROM_READ;
        text_printf(&name, "%s%s", i ? "-" : "", links[ring[i]].name);
    }
    if (p.forbidden_by)
        add_pattern(p, "", name.data);
    /* One link carries data, and the others make that safe. */
    if (carriers == 1 && (p.forbidden_by & BY_BARRIER)) {
        p = patterns[pattern_count - 1];
        p.plain = true;
        p.forbidden_by = BY_ACQ_REL | BY_BARRIER;
        add_pattern(p, "plain-", patterns[pattern_count - 1].name);
    }
}

/* Of all rotations of a ring, only the least counts. */
static bool is_least(const enum link *ring, unsigned length)
{
    for (unsigned turn = 1; turn < length; turn++) {
        unsigned i = 0;

        while (i < length && ring[(i + turn) % length] == ring[i])
            i++;
        if (i < length && ring[(i + turn) % length] < ring[i])
            return false;
    }
    return true;
}

static void extend_ring(enum link *ring, unsigned length, unsigned threads, unsigned wanted)
{
    if (threads == wanted && length >= 2 && is_least(ring, length))
        add_cycle(ring, length);
    for (enum link link = 0; threads < wanted && link < LINK_COUNT; link++) {
        ring[length] = link;
        extend_ring(ring, length + 1, threads + 1 + (links[link].via.kind != NO_ACCESS), wanted);
    }
}

const struct pattern *make_patterns(size_t *count)
{
    enum link ring[PATTERN_THREADS];

    for (size_t i = 0; i < COUNT(coherent); i++) {
        APPEND(patterns, pattern_count, coherent[i]);
        patterns[i].forbidden_by = BY_COHERENCE;
    }
    for (unsigned threads = 2; threads <= PATTERN_THREADS; threads++)
        extend_ring(ring, 0, 0, threads);
    *count = pattern_count;
    return patterns;
}
