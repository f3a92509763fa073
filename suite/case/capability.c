#include "suite/case/capability.h"

#include <ctype.h>
#include <strings.h>

/* For the names of its constants alone. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

/* Older headers lack these. */
#define DEVICE_SUB_GROUP_SIZES_INTEL 0x4108
#define DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES 0x12AA
#define DEVICE_SINGLE_FP_ATOMICS 0x4231
#define DEVICE_DOUBLE_FP_ATOMICS 0x4232
#define DEVICE_HALF_FP_ATOMICS 0x4233
#define DEVICE_HOST_MEM_CAPABILITIES 0x4190
#define DEVICE_DEVICE_MEM_CAPABILITIES 0x4191
#define DEVICE_SHARED_MEM_CAPABILITIES 0x4192
#define USM_ACCESS 1
#define DEVICE_MUTABLE_DISPATCH_CAPABILITIES 0x12B0
#define MUTABLE_SHAPES 7
#define MUTABLE_ARGUMENTS 8
#define DEVICE_KERNEL_CLOCK_CAPABILITIES 0x1076
#define DEVICE_CLOCK_BIT 1
#define GROUP_CLOCK_BIT 2
#define SUB_GROUP_CLOCK_BIT 4
/* In both global and local memory. */
#define FP_ATOMIC_ADD 0x20002
#define FP_ATOMIC_MIN_MAX 0x40004

#define BITS(name, bits) .query = { QUERY_BITS, name, bits, NULL, #name }
#define LISTS(name, size) .query = { QUERY_LISTS, name, size, NULL, #name }
#define SAYS(name, text) .query = { QUERY_SAYS, name, 0, text, #name }
#define AT_LEAST(name, number) .query = { QUERY_AT_LEAST, name, number, NULL, #name }
#define AT_MOST(name, number) .query = { QUERY_AT_MOST, name, number, NULL, #name }
#define FROM_VERSION(extension, ...)                                                               \
    .query = { QUERY_VERSION, CL_DEVICE_EXTENSIONS_WITH_VERSION, CL_MAKE_VERSION(__VA_ARGS__),     \
               extension, "CL_DEVICE_EXTENSIONS_WITH_VERSION" }

const struct capability capabilities[CAPABILITY_COUNT] = {
#define CAPABILITY(name, id_, words_, ...) { .id = id_, .words = words_, __VA_ARGS__ },
#include "suite/case/capabilities.h"
#undef CAPABILITY
};

const struct capability *next_capability(struct caps set, const struct capability *previous)
{
    for (size_t i = previous ? (size_t)(previous - capabilities) + 1 : 0; i < CAPABILITY_COUNT;
         i += 64 - i % 64) {
        const uint64_t rest = set.words[i / 64] >> i % 64;

        if (rest)
            return &capabilities[i + (size_t)__builtin_ctzll(rest)];
    }
    return NULL;
}

const struct capability *capability_with_id(const char *id)
{
    if (!id)
        return NULL;
    /* Every process looks up thousands as it makes the catalogue. Ids are in lower case. */
    const int initial = tolower((unsigned char)*id);

    for (size_t i = 0; i < CAPABILITY_COUNT; i++)
        if (*capabilities[i].id == initial && strcasecmp(capabilities[i].id, id) == 0)
            return &capabilities[i];
    return NULL;
}

void caps_add(struct caps *set, const struct capability *c)
{
    set->words[(c - capabilities) / 64] |= UINT64_C(1) << (c - capabilities) % 64;
}

struct caps all_caps(void)
{
    struct caps set = { 0 };

    for (size_t i = 0; i < CAPABILITY_COUNT; i++)
        caps_add(&set, &capabilities[i]);
    return set;
}

struct caps caps_of(uint64_t needs)
{
    return (struct caps){ { needs } };
}

struct caps caps_named(const char *ids)
{
    struct caps set = { 0 };

    FOR_EACH_WORD(id, ids) {
        if (!capability_with_id(id))
            fatal("no capability has the id '%s'", id);
        caps_add(&set, capability_with_id(id));
    }
    return set;
}

struct caps caps_or(struct caps a, struct caps b)
{
    for (size_t i = 0; i < COUNT(a.words); i++)
        a.words[i] |= b.words[i];
    return a;
}

struct caps caps_minus(struct caps a, struct caps b)
{
    for (size_t i = 0; i < COUNT(a.words); i++)
        a.words[i] &= ~b.words[i];
    return a;
}

struct caps caps_and(struct caps a, struct caps b)
{
    return caps_minus(a, caps_minus(a, b));
}

struct caps with_foundations(struct caps set)
{
    for (size_t i = CAPABILITY_COUNT; i-- > 0;)
        if (set.words[i / 64] >> i % 64 & 1)
            set = caps_or(set, caps_named(capabilities[i].within));
    return set;
}

bool caps_empty(struct caps set)
{
    return memcmp(&set, &(struct caps){ 0 }, sizeof set) == 0;
}

bool caps_within(struct caps part, struct caps whole)
{
    return caps_empty(caps_minus(part, whole));
}

bool caps_have(struct caps set, uint64_t needs)
{
    return caps_within(caps_of(needs), set);
}

unsigned language_for(struct caps set)
{
    unsigned language = 0;

    FOR_EACH_CAPABILITY(c, set)
        language = MAX(language, c->language);
    return language;
}

char *capability_ids(struct caps set, const char *separator)
{
    struct text text = { 0 };

    FOR_EACH_CAPABILITY(c, set) {
        text_add(&text, text.length ? separator : "");
        text_add(&text, c->id);
    }
    return text_take(&text);
}

char *spell_needs(struct caps set)
{
    struct text text = { 0 };

    FOR_EACH_CAPABILITY(c, set)
        text_printf(&text, "%s%s", text.length ? ", " : "needs ", c->words);
    return text.data;
}

char *names_stating(struct caps set)
{
    struct text text = { 0 };

    FOR_EACH_CAPABILITY(c, set)
        if (!c->in_full_profile && (c->feature || c->extensions))
            text_printf(&text, " %s", c->feature ? c->feature : c->extensions);
    return text_take(&text);
}

char *untested_extensions(const char *extensions)
{
    /* Every run rests on these two. */
    static const char always_used[] = "cl_khr_byte_addressable_store cl_khr_icd";
    struct text text = { 0 };

    FOR_EACH_WORD(name, extensions) {
        bool tested = has_word(always_used, name);

        FOR_EACH_CAPABILITY(c, all_caps())
            tested |= c->extensions && has_word(c->extensions, name);
        if (!tested)
            text_printf(&text, "%s%s", text.length ? " " : "", name);
    }
    return text_take(&text);
}

unsigned language_in(const char *options)
{
    static const char option[] = "-cl-std=CL";
    unsigned language = 0;

    for (const char *at = options; at && (at = strstr(at, option));) {
        at += strlen(option);
        if (isdigit((unsigned char)at[0]) && at[1] == '.' && isdigit((unsigned char)at[2]))
            language = (unsigned)(100 * (at[0] - '0') + 10 * (at[2] - '0'));
    }
    return language;
}

bool has_unsafe_math(const char *options)
{
    return options && (has_word(options, "-cl-unsafe-math-optimizations") ||
                       has_word(options, "-cl-fast-relaxed-math"));
}

char *given_up_by(struct caps set, const char *options)
{
    const unsigned chosen = language_in(options);

    FOR_EACH_WORD(option, options)
        FOR_EACH_CAPABILITY(c, set)
            if (c->given_up_by && has_word(c->given_up_by, option))
                return format_string("needs %s, which %s gives up", c->words, option);
    FOR_EACH_CAPABILITY(c, set)
        if (chosen && chosen < c->language)
            return format_string("needs %s, which -cl-std=CL%u.%u gives up", c->words, chosen / 100,
                                 chosen / 10 % 10);
    return NULL;
}

json_t *ids_to_json(struct caps set)
{
    json_t *ids = json_array();

    FOR_EACH_CAPABILITY(c, set)
        json_array_append_new(ids, json_string(c->id));
    return ids;
}

json_t *words_to_json(struct caps set)
{
    json_t *words = json_array();

    FOR_EACH_CAPABILITY(c, set)
        json_array_append_new(words, json_string(c->words));
    return words;
}

struct caps ids_from_json(const json_t *ids)
{
    struct caps set = { 0 };

    for (size_t i = 0; i < json_array_size(ids); i++) {
        const struct capability *c = capability_with_id(json_string_value(json_array_get(ids, i)));
        if (c)
            caps_add(&set, c);
    }
    return set;
}
