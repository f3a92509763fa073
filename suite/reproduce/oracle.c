/* The part of a reproducer that judges what the device gave. */
#include "suite/reproduce/writer.h"

#include "suite/case/answers.h"
#include "suite/case/source.h"

static const char *const type_constants[] = { "NO_TYPE", "I8",  "U8",  "I16", "U16", "I32",
                                              "U32",     "I64", "U64", "F32", "F64", "F16" };

static bool has_checker(const struct test_case *c)
{
    return c->oracle.checker || c->oracle.lines;
}

bool reads_printing(const struct test_case *c)
{
    bool prints = false;

    FOR_EACH_UNIT(u, c)
        prints |= !u->source || strstr(u->source, "printf");
    return prints && has_checker(c);
}

static const char *add_ends(struct writer *w, const struct buffer *b, const char *stem,
                            const char *suffix, const void *ends)
{
    return ends ? add_array(w, stem, suffix, b->type, b->count, ends) : "NULL";
}

/* Returns the name of the buffer's `struct value_sets`. */
static const char *list_sets(struct writer *w, const struct buffer *b, const char *stem,
                             const char *want)
{
    const char *forms = b->forms ? add_array(w, stem, "forms", U8, b->count, b->forms) : "NULL";
    const char *low = add_ends(w, b, stem, "low", b->low[0]);
    const char *high = add_ends(w, b, stem, "high", b->high[0]);
    const char *second_low = add_ends(w, b, stem, "second_low", b->low[1]);
    const char *second_high = add_ends(w, b, stem, "second_high", b->high[1]);

    list_line(&w->body, "const struct value_sets %s_sets = { %s, %s, %s, { %s, %s }, { %s, %s } };",
              stem, type_constants[b->type], want, forms, low, second_low, high, second_high);
    return list_words(&w->body, "&%s_sets", stem);
}

/* A format, and what turns a value into its argument. */
static const char *way_to_show(enum type type)
{
    return type == F16            ? "\"%.9g\", half_to_real"
           : type == F32          ? "\"%.9g\", (double)"
           : type == F64          ? "\"%.17g\", (double)"
           : type_is_signed(type) ? "\"%lld\", (long long)"
                                  : "\"%llu\", (unsigned long long)";
}

/* An input and an exact integer have only one right bit pattern, and need no code for sets. */
static void list_comparison(struct writer *w, struct buffer b, const char *stem)
{
    struct listing *l = &w->body;
    const char *want = b.role == ROLE_INPUT
                           ? list_words(l, "%s_initial", stem)
                           : add_array(w, stem, "expected", b.type, b.count, b.want);
    const char *further = "0, \"\"";

    if (!device_is_guarded(w->r->device))
        allow_unwritten(w->r->c, &b);
    w->uses_values |= b.type == F16 || b.records.size;
    if (b.role == ROLE_RESULT && (b.forms || type_is_float(b.type))) {
        const char *sets = list_sets(w, &b, stem, want);

        further = list_words(l, "sets_allow(%s, i, %s_got), further_set_show(%s, i).text", sets,
                             stem, sets);
        w->uses_values = true;
    }
    if (b.records.size)
        list_line(l, "sort_records(%s_got, sizeof %s_got, (struct records){ %zu, %zu });", stem,
                  stem, b.records.start, b.records.size);
    list_line(l, "COMPARE(%s, %s_got, %s, %s, %s);", list_literal(&w->body, b.name), stem, want,
              further, way_to_show(b.type));
}

static void list_evidence(struct writer *w, const char *name, enum type type, size_t count,
                          const char *before, const char *after)
{
    list_line(&w->body, "    { %s, %s, %zu, %s, %s },", list_literal(&w->body, name),
              type_constants[type], count, before, after);
}

static void list_checkers(struct writer *w)
{
    const struct test_case *c = w->c;
    const struct oracle *o = &c->oracle;
    struct listing *l = &w->body;

    list_line(l, "const struct array arrays[] = {");
    FOR_EACH_BUFFER(b, c) {
        const char *stem = buffer_name(l, c, b), *before = list_words(l, "%s_initial", stem);
        if (b->poisoned) {
            text_printf(&w->data, "static %s %s[%zu];\n", c_type(b->type), before, b->count);
            before = list_words(l, "memset(%s, POISON_BYTE, %zu)", before, buffer_bytes(b));
        }
        list_evidence(w, b->name, b->type, b->count, before, list_words(l, "%s_got", stem));
    }
    for (const struct array *f = o->facts; f < o->facts + o->fact_count; f++) {
        const char *name =
            add_array(w, "fact", list_words(l, "%td", f - o->facts), f->type, f->count, f->before);
        list_evidence(w, f->name, f->type, f->count, name, name);
    }
    list_line(l, "    { 0 } };");
    list_line(l, "struct evidence e = { .arrays = arrays, .array_count = %zu, .printed = %s };",
              c->buffer_count + o->fact_count, reads_printing(c) ? "printed" : "\"\"");
    if (o->checker)
        list_line(l, "if (!wrong_values && !%s(&e))\n%*sfinish(BUG, \"%%s\", e.message);",
                  o->checker_name, 4 * (int)l->depth + 4, "");
    if (o->lines) {
        add_source(&w->data, "expected_lines", o->lines);
        list_line(l,
                  "if (!wrong_values && !check_lines(&e, expected_lines))\n%*sfinish(BUG, \"%%s\", "
                  "e.message);",
                  4 * (int)l->depth + 4, "");
    }
    list_line(l,
              "if (!wrong_values && e.note)\n%*sfinish(CANNOT_RUN, \"needs an outcome that the "
              "specification settles: %%s\", e.message);",
              4 * (int)l->depth + 4, "");
}

void add_buffer_arrays(struct writer *w)
{
    struct text got AUTO(text_free) = { 0 };

    FOR_EACH_BUFFER(b, w->c) {
        const char *stem = buffer_name(&w->body, w->c, b);

        if (!b->poisoned)
            add_array(w, stem, "initial", b->type, b->count, b->initial);
        text_printf(&got, "%sstatic %s %s_got[%zu];", got.length ? " " : "", c_type(b->type), stem,
                    b->count);
    }
    text_printf(&w->data, "%s\n", text_string(&got));
}

void list_oracle(struct writer *w)
{
    add_buffer_arrays(w);
    FOR_EACH_BUFFER(b, w->c)
        if (b->role != ROLE_FREE)
            list_comparison(w, *b, buffer_name(&w->body, w->c, b));
    if (has_checker(w->c))
        list_checkers(w);
}

/* A checker may use the names of the template for its own ends. */
static void hide_names(struct text *text, const struct oracle *o, bool begin)
{
    static const char names[] =
        "source module platform device code on_error wrong_values messages finish need made "
        "must_refuse built text_of number_of has_bits lists says version has_feature has_extension "
        "has_version lists_format "
        "choose_device guarded run_case first_status watch most_items_along lacks_memory tries "
        "own_tries overlaps awaits_overlap ended_by_driver blame verdict blame_unless_refused "
        "blame_unless_short_of_memory blame_unless_short_of_resources";

    FOR_EACH_WORD(name, names) {
        if (!source_has_name(o->checker_source, name) || strcmp(name, o->checker_name) == 0)
            continue;
        if (begin)
            text_printf(text, "#define %s checker_%s\n", name, name);
        else
            text_printf(text, "#undef %s\n", name);
    }
}

void add_reference(struct text *text, const struct writer *w)
{
    const struct oracle *o = &w->c->oracle;

    if (o->checker && !o->checker_source)
        fatal("%s: the file of its checker %s cannot be read", w->c->name, o->checker_name);
    if (w->uses_values)
        text_add(text, "#include \"reference/value_set.h\"\n");
    if (has_checker(w->c))
        text_add(text, "#include \"reference/checker.h\"\n");
    if (o->lines)
        text_add(text, "#include \"reference/printed.h\"\n");
    if (!o->checker)
        return;
    hide_names(text, o, true);
    text_printf(text, "%s\n", o->checker_source);
    hide_names(text, o, false);
}
