#include "suite/builtin/overloads.h"

#include "suite/case/provider.h"

size_t operand_count(const struct builtin *function)
{
    return strlen(function->signature) - strlen("r:");
}

static enum type integer_of(size_t bytes, bool is_signed)
{
    enum type type = is_signed ? I8 : U8;

    while (type_size(type) < bytes)
        type += 2;
    return type;
}

struct vector vector_of(const struct builtin_overload *o, size_t operand)
{
    const struct builtin *f = o->function;
    const bool is_result = operand == THE_RESULT;
    const char letter = f->signature[is_result ? 0 : 2 + operand];
    const size_t size = type_size(o->type);
    struct vector v = { o->type, o->lanes, 0 };

    if (strchr("uim", letter))
        v.type = integer_of(size, letter == 'i');
    if (strchr("IU", letter))
        v.type = letter == 'I' ? I32 : U32;
    if (letter == 'w')
        v.type = integer_of(2 * size, type_is_signed(o->type));
    if (strchr("23+", letter))
        v.lanes = v.room = letter == '+' ? o->lanes + 2 : (unsigned)(letter - '0');
    else
        v.lanes = strchr("sIU", letter) ? 1 : strchr("rm", letter) ? o->other_lanes : o->lanes;
    if (!v.room)
        v.room =
            (v.lanes + (v.lanes == 3 && (is_result || !f->is_flat))) * MAX(f->spread[is_result], 1);
    return v;
}

size_t start_in(const struct pack *pack, size_t index, size_t operand)
{
    size_t start = 0;

    for (size_t i = 0; i < index; i++)
        start += vector_of(&pack->overloads[i], operand).room;
    return start;
}

const char *space_name(enum space space)
{
    static const char *const names[SPACE_COUNT] = { "global",   "local",   "private",
                                                    "constant", "generic", "shared" };
    return names[space];
}

char *called_name(const struct builtin_overload *o)
{
    return format_string("%s%s", o->function->name, o->orders ? "_explicit" : "");
}

/* ---- Tests ---- */

static bool is_generic(const struct builtin_overload *o)
{
    return o->space >= GENERIC;
}

static struct caps needs_of(const struct builtin_overload *o)
{
    const struct builtin *f = o->function;
    const bool is_atomic = starts_with(f->name, "atomic_");
    uint64_t needs = type_needs(o->type) | type_needs(vector_of(o, THE_RESULT).type);

    needs |= is_generic(o) ? NEED(GENERIC) : 0;
    needs |= is_atomic && type_size(o->type) == 8 ? NEED(ATOM64) : 0;
    needs |= f->has_orders && o->orders != ORDER_AND_SCOPE ? NEED(SCOPE_DEVICE) : 0;
    needs |= f->has_orders && o->orders == NO_ORDERS ? NEED(SEQ_CST) : 0;
    /* An exclusive scan begins with an infinity. */
    if (f->across == ACROSS_EXCLUSIVE && type_is_float(o->type))
        needs |= o->type == F16 ? NEED(HALF_INFINITIES) : NEED(INFINITIES);
    return caps_or(with_foundations(caps_named(f->needs)), caps_of(needs));
}

/* Such as "x3-local", or "scalar". To be freed. */
static char *detail_of(const struct builtin_overload *o)
{
    const struct builtin *f = o->function;
    struct text text = { 0 };

    text_printf(&text, "x%u", o->lanes);
    if (o->other_lanes)
        text_printf(&text, "-to-x%u", o->other_lanes);
    if (f->detail)
        text_printf(&text, "-%s", f->detail);
    if (f->spaces)
        text_printf(&text, "-%s", is_generic(o) ? "generic" : space_name(o->space));
    if (f->has_expected && !is_generic(o))
        text_printf(&text, "-%s", space_name(o->expected_space));
    text_add(&text, o->orders == ORDER_ALONE ? "-no-scope" : "");
    return text_take(&text);
}

/* Takes the ending. */
static char *name_of(const struct builtin_overload *o, char *ending)
{
    char *called AUTO_FREE = called_name(o), *own AUTO_FREE = ending;

    return format_string("builtin/%s/%s/%s", called, short_type_name(o->type), ending);
}

struct packs {
    struct pack *packs;
    size_t count;
};

/* The overloads that share a function, a type and their needs, in the order of the table. */
static void add_overload(struct packs *all, size_t first_alike, struct builtin_overload o)
{
    const struct caps needs = needs_of(&o);
    struct pack *pack = all->packs + first_alike;

    while (pack < all->packs + all->count &&
           (pack->overloads->type != o.type || pack->overloads->orders != o.orders ||
            strcmp(pack->overloads->function->name, o.function->name) != 0 ||
            memcmp(&pack->needs, &needs, sizeof needs) != 0))
        pack++;
    if (pack == all->packs + all->count) {
        APPEND(all->packs, all->count, (struct pack){ .needs = needs });
        pack = &all->packs[all->count - 1];
    }
    APPEND(pack->overloads, pack->count, o);
}

static void add_pointers(struct packs *all, size_t first_alike, struct builtin_overload o)
{
    const struct builtin *f = o.function;

    for (o.space = 0; o.space < SPACE_COUNT; o.space++) {
        if (f->spaces ? !(f->spaces >> o.space & 1) : o.space > 0)
            continue;
        const bool has_choice = f->has_expected && !is_generic(&o);

        for (o.expected_space = has_choice ? GLOBAL : o.space;
             o.expected_space <= (has_choice ? PRIVATE : o.space); o.expected_space++)
            for (o.orders = 0; o.orders < (f->has_orders ? ORDERS_COUNT : 1); o.orders++)
                add_overload(all, first_alike, o);
    }
}

static void add_function(struct packs *all, const struct builtin *f)
{
    const bool has_two_widths = *f->signature == 'r';
    /* A function's rows with the same needs follow each other. */
    size_t first_alike = all->count;

    while (first_alike &&
           strcmp(all->packs[first_alike - 1].overloads->function->name, f->name) == 0)
        first_alike--;
    for (enum type type = I8; type <= F16; type++)
        for (unsigned lanes = MOST_LANES; lanes && (f->types >> type & 1); lanes--)
            for (unsigned other = has_two_widths ? MOST_LANES : 0; f->widths >> lanes & 1;
                 other /= 2) {
                add_pointers(all, first_alike,
                             (struct builtin_overload){ f, type, lanes, .other_lanes = other });
                if (other <= 2)
                    break;
            }
}

/* The types take their turn from one function to the next. Drivers most often forget half, so it
 * mostly has a turn too. A function whose turn never comes gets its first pack of 32 bits, or else
 * its first. */
static void choose_sample(const struct packs *all)
{
    json_t *met AUTO_DECREF = json_object();

    for (int round = 0; round < 3; round++) {
        for (struct pack *pack = all->packs; pack < all->packs + all->count; pack++) {
            const struct builtin *f = pack->overloads->function;
            char *called AUTO_FREE = called_name(pack->overloads);

            if (round == 0
                    ? ((size_t)(pack - all->packs) + (size_t)(f - builtins)) % f->sampled == 0 ||
                          (pack->overloads->type == F16 && !f->spaces && f->form != FORM_SUB_GROUP)
                    : !json_object_get(met, called) &&
                          (round == 2 || type_size(pack->overloads->type) == 4)) {
                pack->is_sample = true;
                json_object_set_new(met, called, json_true());
            }
        }
    }
}

struct pack *all_packs(size_t *count)
{
    struct packs all = { 0 }, tests = { 0 };

    for (const struct builtin *f = builtins; f < builtins + builtin_count; f++)
        add_function(&all, f);
    choose_sample(&all);
    for (struct pack *pack = all.packs; pack < all.packs + all.count; pack++) {
        const struct builtin_overload *first = pack->overloads;

        if (pack->is_sample) {
            pack->name = name_of(
                first, pack->count == 1
                           ? detail_of(first)
                           : format_string("all%s%s", is_generic(first) ? "-generic" : "",
                                           first->orders == ORDER_ALONE ? "-no-scope" : ""));
            APPEND(tests.packs, tests.count, *pack);
        }
        for (size_t i = 0; i < pack->count && (pack->count > 1 || !pack->is_sample); i++)
            APPEND(tests.packs, tests.count,
                   (struct pack){ name_of(first + i, detail_of(first + i)), pack->overloads + i, 1,
                                  pack->needs, false });
    }
    free(all.packs);
    *count = tests.count;
    return tests.packs;
}
