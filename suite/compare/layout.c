#include "suite/compare/layout.h"

#include "suite/base/scanner.h"

#define LARGEST_ELEMENT ((size_t)1 << 20)
#define DEEPEST_TYPE 32
/* A pointer is followed through so many variables and calls that come before their use. */
#define PASSES 4

void add_layout(struct layout_list *list, struct layout layout)
{
    for (struct layout *l = list->layouts; l && l < list->layouts + list->count; l++) {
        if (l->size == layout.size && memcmp(l->types, layout.types, layout.size) == 0) {
            l->is_declared |= layout.is_declared;
            return;
        }
    }
    layout.types = memcpy(allocate(layout.size, 1), layout.types, layout.size);
    APPEND(list->layouts, list->count, layout);
}

void add_scalar_layout(struct layout_list *list, enum type type)
{
    uint8_t types[sizeof(uint64_t)];

    add_layout(list,
               (struct layout){ memset(types, (int)type, sizeof types), type_size(type), false });
}

void layout_list_free(struct layout_list *list)
{
    while (list->count)
        free(list->layouts[--list->count].types);
    free(list->layouts);
    list->layouts = NULL;
}

/* ---- From a type's spelling to its bytes ---- */

/* Its `bytes` are empty where the type is not known, or has an attribute that changes its layout.
 */
struct placed {
    struct text bytes;
    size_t alignment;
};

static void add_bytes(struct text *bytes, enum type type, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_add_bytes(bytes, &(char){ (char)type }, 1);
}

static void pad(struct text *bytes, size_t alignment)
{
    add_bytes(bytes, NO_TYPE, (alignment - bytes->length % alignment) % alignment);
}

static struct placed placed_type(const json_t *declarations, const char *spelling,
                                 const json_t *unnamed, unsigned depth);

/* A union is read as its first member. The bytes beyond that have no type, but are no padding. */
static struct placed placed_record(const json_t *declarations, const json_t *record, unsigned depth)
{
    const bool is_union = same_string(json_get_string(record, "tagUsed"), "union");
    struct placed whole = { .alignment = 1 };
    const json_t *latest_record = NULL;

    FOR_EACH_CHILD(child, record) {
        latest_record = node_is(child, "RecordDecl") ? child : latest_record;
        if (node_is(child, "RecordDecl") || node_is(child, "IndirectFieldDecl"))
            continue;
        struct placed member AUTO_FREE = { 0 };
        if (node_is(child, "FieldDecl") && !node_child(child, 0))
            member = placed_type(declarations,
                                 json_get_string(json_object_get(child, "type"), "qualType"),
                                 latest_record, depth + 1);
        if (!member.bytes.length || whole.bytes.length > LARGEST_ELEMENT) {
            text_free(&whole.bytes);
            return whole;
        }
        whole.alignment = MAX(whole.alignment, member.alignment);
        if (is_union && whole.bytes.length) {
            add_bytes(&whole.bytes, U8,
                      member.bytes.length - MIN(member.bytes.length, whole.bytes.length));
            for (size_t i = 0; i < member.bytes.length; i++)
                whole.bytes.data[i] = (char)(whole.bytes.data[i] ? whole.bytes.data[i] : U8);
        } else {
            pad(&whole.bytes, member.alignment);
            text_add_bytes(&whole.bytes, member.bytes.data, member.bytes.length);
        }
    }
    pad(&whole.bytes, whole.alignment);
    return whole;
}

static struct placed placed_name(const json_t *declarations, const char *name, unsigned depth)
{
    const json_t *declaration = json_object_get(declarations, name),
                 *type = node_child(declaration, 0), *tag = json_object_get(type, "ownedTagDecl");

    if (node_is(tag, "RecordDecl"))
        declaration = json_object_get(declarations, json_get_string(tag, "id"));
    if (node_is(declaration, "RecordDecl"))
        return placed_record(declarations, declaration, depth);
    if (!declaration || node_child(declaration, 1))
        return (struct placed){ 0 };
    return placed_type(declarations,
                       json_get_string(json_object_get(declaration, "type"), "qualType"), NULL,
                       depth + 1);
}

static struct placed placed_element(const json_t *declarations, const char *spelling,
                                    const json_t *unnamed, unsigned depth)
{
    static const char qualifiers[] =
        "__global __constant __local __private __generic const volatile restrict";
    const struct arithmetic_type type = has_word(spelling, "enum")
                                            ? (struct arithmetic_type){ I32, 1 }
                                            : arithmetic_type_of(spelling);
    struct placed placed = { .alignment =
                                 type_size(type.scalar) * (type.lanes == 3 ? 4 : type.lanes) };
    struct text name AUTO(text_free) = { 0 };

    if (type.scalar) {
        add_bytes(&placed.bytes, type.scalar, type_size(type.scalar) * type.lanes);
        pad(&placed.bytes, placed.alignment);
        return placed;
    }
    if (strchr(spelling, '('))
        return unnamed ? placed_record(declarations, unnamed, depth) : (struct placed){ 0 };
    FOR_EACH_WORD(word, spelling)
        if (!has_word(qualifiers, word))
            text_printf(&name, "%s%s", name.length ? " " : "", word);
    return placed_name(declarations, text_string(&name), depth);
}

static struct placed placed_type(const json_t *declarations, const char *spelling,
                                 const json_t *unnamed, unsigned depth)
{
    if (!spelling || depth > DEEPEST_TYPE)
        return (struct placed){ 0 };
    char *element AUTO_FREE = format_string("%.*s", (int)strcspn(spelling, "["), spelling);
    struct placed placed = placed_element(declarations, element, unnamed, depth);

    for (const char *at = spelling; (at = strchr(at, '[')); at++) {
        struct text one AUTO(text_free) = placed.bytes;
        const size_t count = strtoul(at + 1, NULL, 10);

        placed.bytes = (struct text){ 0 };
        for (size_t i = 0; one.length && count <= LARGEST_ELEMENT / one.length && i < count; i++)
            text_add_bytes(&placed.bytes, one.data, one.length);
    }
    return placed;
}

/* ---- From pointers to the parameters that they come from ---- */

struct survey_of_pointers {
    json_t *declarations; /* of types, by name and by id; of functions that have a body, by name */
    json_t *origins; /* by the id of a variable: a bit for each parameter that it may point into */
    struct layout_list *lists;
    size_t count;
    unsigned reinterpreted; /* a bit for each floating type that is taken for an integer */
};

static void gather_declarations(json_t *declarations, const json_t *node)
{
    const char *name = json_get_string(node, "name");

    if (node_is(node, "TypedefDecl") && name)
        json_object_set(declarations, name, (json_t *)node);
    if (node_is(node, "RecordDecl") && json_get_flag(node, "completeDefinition")) {
        char *tag AUTO_FREE =
            format_string("%s %s", json_get_string(node, "tagUsed"), name ? name : "");

        json_object_set(declarations, tag, (json_t *)node);
        json_object_set(declarations, json_get_string(node, "id"), (json_t *)node);
    }
    FOR_EACH_CHILD(child, node) {
        if (node_is(node, "FunctionDecl") && node_is(child, "CompoundStmt") && name)
            json_object_set(declarations, name, (json_t *)node);
        gather_declarations(declarations, child);
    }
}

static uint64_t bit_of(size_t parameter)
{
    return UINT64_C(1) << MIN(parameter, 62);
}

static uint64_t origins_of(const struct survey_of_pointers *s, const json_t *node)
{
    const char *id = json_get_string(json_object_get(node, "referencedDecl"), "id");
    uint64_t origins = id ? json_get_count(s->origins, id) : 0;

    /* A value that is read through a pointer does not point where that does. */
    if (node_is(node, "ImplicitCastExpr") && arithmetic_type_of(node_type(node, "type")).scalar)
        return 0;
    FOR_EACH_CHILD(child, node)
        origins |= origins_of(s, child);
    return origins;
}

static void add_origins(const struct survey_of_pointers *s, const json_t *variable,
                        uint64_t origins)
{
    const char *id = json_get_string(variable, "id");

    if (id && origins && strchr(node_type(variable, "type"), '*'))
        json_set_count(s->origins, id, json_get_count(s->origins, id) | origins);
}

static void add_pointee(const struct survey_of_pointers *s, const json_t *pointer, uint64_t origins)
{
    const char *spelling = node_type(pointer, "type");
    char *pointee AUTO_FREE = format_string("%.*s", (int)strcspn(spelling, "*"), spelling);
    struct placed placed AUTO_FREE = { 0 };

    if (!origins || !strchr(spelling, '*') || strchr(spelling, '*') != strrchr(spelling, '*') ||
        has_word(pointee, "const"))
        return;
    placed = placed_type(s->declarations, pointee, NULL, 0);
    uint8_t *types = (uint8_t *)placed.bytes.data;
    const size_t size = types && memcmp(types, types + 1, placed.bytes.length - 1) == 0
                            ? type_size((enum type) * types)
                            : placed.bytes.length;
    for (size_t i = 0; types && i < s->count; i++)
        if (origins & bit_of(i))
            add_layout(&s->lists[i],
                       (struct layout){ types, size, node_is(pointer, "ParmVarDecl") });
}

static void follow_pointers(struct survey_of_pointers *s, const json_t *node, bool is_last_pass)
{
    const char *callee = json_get_string(node_callee(node), "name");
    const json_t *function = callee ? json_object_get(s->declarations, callee) : NULL;

    if (node_is(node, "VarDecl"))
        add_origins(s, node, origins_of(s, node));
    if (same_string(json_get_string(node, "opcode"), "="))
        add_origins(s, json_object_get(node_child(node, 0), "referencedDecl"),
                    origins_of(s, node_child(node, 1)));
    for (size_t i = 0; node_is(node_child(function, i), "ParmVarDecl"); i++)
        add_origins(s, node_child(function, i), origins_of(s, node_child(node, i + 1)));
    if (is_last_pass && node_is(node, "CStyleCastExpr"))
        add_pointee(s, node, origins_of(s, node));
    if (callee && starts_with(callee, "as_"))
        s->reinterpreted |= 1U << arithmetic_type_of(node_type(node_child(node, 1), "type")).scalar;
    FOR_EACH_CHILD(child, node)
        follow_pointers(s, child, is_last_pass);
}

static int rank_of(const struct layout *layout)
{
    return layout->size == 1
               ? 2
               : layout->size <= sizeof(uint64_t) && !type_is_float((enum type) * layout->types);
}

/* Floats and structs, then integers, then bytes. */
static void put_likeliest_first(struct layout_list *list)
{
    for (size_t i = 1; i < list->count; i++) {
        for (struct layout *l = &list->layouts[i]; l > list->layouts && rank_of(l) < rank_of(l - 1);
             l--) {
            const struct layout held = *l;

            *l = l[-1];
            l[-1] = held;
        }
    }
}

struct layout_list *parameter_layouts(const json_t *tree, const char *kernel, size_t *count)
{
    json_t *declarations AUTO_DECREF = json_object(), *origins AUTO_DECREF = json_object();
    struct survey_of_pointers s = { .declarations = declarations, .origins = origins };

    gather_declarations(declarations, tree);
    const json_t *function = json_object_get(declarations, kernel);
    if (!node_is(function, "FunctionDecl"))
        return NULL;
    for (; node_is(node_child(function, s.count), "ParmVarDecl"); s.count++)
        add_origins(&s, node_child(function, s.count), bit_of(s.count));
    s.lists = allocate(s.count, sizeof *s.lists);
    for (size_t i = 0; i < s.count; i++)
        add_pointee(&s, node_child(function, i), bit_of(i));
    for (unsigned pass = 1; pass <= PASSES; pass++)
        follow_pointers(&s, tree, pass == PASSES);
    for (struct layout_list *list = s.lists; list < s.lists + s.count; list++) {
        put_likeliest_first(list);
        for (enum type type = F32; list->count && type <= F16; type++)
            if ((s.reinterpreted >> type & 1) && list->layouts->size == type_size(type))
                add_scalar_layout(list, type);
    }
    *count = s.count;
    return s.lists;
}
