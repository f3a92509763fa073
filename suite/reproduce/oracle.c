#include "suite/reproduce/oracle.h"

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

    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        for (size_t u = 0; u < p->unit_count; u++)
            prints |= strstr(p->units[u].source, "printf") != NULL;
    return prints && has_checker(c);
}

/* NULL where equality decides. Without guards, what the reference leaves alone is not defined. */
static double *bounds_of(const struct writer *w, const struct buffer *b)
{
    bool undefined = b->poisoned && !device_is_guarded(w->r->device), needed = false;
    double *bounds = allocate(b->count, sizeof *bounds);

    for (size_t i = 0; b->role == ROLE_RESULT && i < b->count; i++) {
        bounds[i] =
            undefined && value_load(b->type, b->want, i) == value_load(b->type, b->initial, i)
                ? (double)INFINITY
            : b->tolerance ? b->tolerance[i]
                           : 0;
        needed |= bounds[i] > 0;
    }
    if (needed)
        return bounds;
    free(bounds);
    return NULL;
}

static void list_comparison(struct writer *w, const struct buffer *b, const char *stem)
{
    const char *want = b->role == ROLE_INPUT
                           ? list_words(&w->body, "%s_initial", stem)
                           : add_array(w, stem, "expected", b->type, b->count, b->want);
    double *bounds = bounds_of(w, b);

    /* Floats go through the judge's own comparison, which knows about NaNs and zeros. */
    const bool by_value = bounds || type_is_float(b->type);

    w->uses_values |= by_value;
    if (by_value)
        list_line(&w->body, "compare_within(%s, %s, %zu, %s_got, %s, %s);", literal(w, b->name),
                  type_constants[b->type], b->count, stem, want,
                  bounds ? add_array(w, stem, "bounds", F64, b->count, bounds) : "NULL");
    else
        list_line(&w->body, "COMPARE(%s, %s_got, %s, %s);", literal(w, b->name), stem, want,
                  type_is_signed(b->type) ? "\"%lld\", long long" : "\"%llu\", unsigned long long");
    /* An input must keep its very bits, such as those of a NaN. */
    if (b->role == ROLE_INPUT && type_is_float(b->type))
        list_line(&w->body, "wrong_values += !wrong_values && memcmp(%s_got, %s, %zu);", stem, want,
                  buffer_bytes(b));
    free(bounds);
}

static void list_evidence(struct writer *w, const char *name, enum type type, size_t count,
                          const char *before, const char *after)
{
    list_line(&w->body, "    { %s, %s, %zu, %s, %s },", literal(w, name), type_constants[type],
              count, before, after);
}

static void list_checkers(struct writer *w)
{
    const struct test_case *c = w->c;
    const struct oracle *o = &c->oracle;
    struct listing *l = &w->body;

    list_line(l, "const struct array arrays[] = {");
    for (const struct buffer *b = c->buffers; b < c->buffers + c->buffer_count; b++) {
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
    struct text got = { 0 };

    for (const struct buffer *b = w->c->buffers; b < w->c->buffers + w->c->buffer_count; b++) {
        const char *stem = buffer_name(&w->body, w->c, b);

        if (!b->poisoned)
            add_array(w, stem, "initial", b->type, b->count, b->initial);
        text_printf(&got, "%sstatic %s %s_got[%zu];", got.length ? " " : "", c_type(b->type), stem,
                    b->count);
    }
    text_printf(&w->data, "%s\n", text_string(&got));
    text_free(&got);
}

void list_oracle(struct writer *w)
{
    add_buffer_arrays(w);
    for (const struct buffer *b = w->c->buffers; b < w->c->buffers + w->c->buffer_count; b++)
        if (b->role != ROLE_FREE)
            list_comparison(w, b, buffer_name(&w->body, w->c, b));
    if (has_checker(w->c))
        list_checkers(w);
}

/* A checker may use the names of the template for its own ends. */
static void hide_names(struct text *text, const struct oracle *o, bool begin)
{
    static const char *const names[] = { "source",
                                         "module",
                                         "platform",
                                         "device",
                                         "code",
                                         "on_error",
                                         "wrong_values",
                                         "messages",
                                         "finish",
                                         "need",
                                         "made",
                                         "must_refuse",
                                         "built",
                                         "text_of",
                                         "number_of",
                                         "has_bits",
                                         "says",
                                         "version",
                                         "has_feature",
                                         "choose_device",
                                         "guarded",
                                         "run_case",
                                         "first_status",
                                         "watch",
                                         "most_items_along",
                                         "lacks_memory",
                                         "tries",
                                         "own_tries",
                                         "overlaps",
                                         "awaits_overlap",
                                         "ended_by_driver",
                                         "blame",
                                         "verdict",
                                         "blame_unless_refused",
                                         "blame_unless_short_of_memory",
                                         "blame_unless_short_of_resources" };

    for (size_t i = 0; i < COUNT(names); i++) {
        if (!source_has_name(o->checker_source, names[i]) || strcmp(names[i], o->checker_name) == 0)
            continue;
        if (begin)
            text_printf(text, "#define %s checker_%s\n", names[i], names[i]);
        else
            text_printf(text, "#undef %s\n", names[i]);
    }
}

void add_reference(struct text *text, const struct writer *w)
{
    const struct oracle *o = &w->c->oracle;

    if (o->checker && !o->checker_source)
        fatal("%s: the file of its checker %s cannot be read", w->c->name, o->checker_name);
    if (w->uses_values || has_checker(w->c))
        text_printf(text, "#include \"reference/%s.h\"\n", has_checker(w->c) ? "checker" : "value");
    if (o->lines)
        text_add(text, "#include \"reference/printed.h\"\n");
    if (!o->checker)
        return;
    hide_names(text, o, true);
    text_printf(text, "%s\n", o->checker_source);
    hide_names(text, o, false);
}
