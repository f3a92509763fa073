/* Reads a formula. */
#include "reference/math/formula.h"

#include <ctype.h>
#include <stdlib.h>

#define MOST_WORDS 9

struct words {
    char at[MOST_WORDS][24];
    unsigned count;
};

static struct words split(const char *text, size_t length)
{
    struct words w = { 0 };

    for (const char *at = text; (at += strspn(at, " ")) < text + length; at += strcspn(at, " ;")) {
        if (w.count == MOST_WORDS)
            abort();
        snprintf(w.at[w.count++], sizeof *w.at, "%.*s", (int)strcspn(at, " ;"), at);
    }
    return w;
}

static const struct math_function *operator_spelled(const char *before, const char *sign,
                                                    const char *after)
{
    char spelling[32];

    snprintf(spelling, sizeof spelling, "%s%.2s%s", before, sign, after);
    for (size_t i = 0; i < math_function_count; i++)
        if (math_functions[i].spelling && strcmp(math_functions[i].spelling, spelling) == 0)
            return &math_functions[i];
    abort();
}

static bool is_value(const char *word)
{
    return (isalpha((unsigned char)word[0]) && !word[1]) ||
           isdigit((unsigned char)word[*word == '-']);
}

static void add_value(struct formula_step *step, const char *word)
{
    if (step->value_count == sizeof step->values / sizeof *step->values)
        abort();
    step->values[step->value_count++] = isalpha((unsigned char)*word)
                                            ? (struct formula_value){ *word, 0 }
                                            : (struct formula_value){ 0, strtod(word, NULL) };
}

static struct formula_step parse_step(struct words w)
{
    struct formula_step step = { .target = *w.at[0], .is_compound = w.at[1][0] != '=' };

    if (w.count == 1)
        return (struct formula_step){ .kind = strcmp(w.at[0], "loop") == 0  ? DO_LOOP
                                              : strcmp(w.at[0], "end") == 0 ? DO_END
                                                                            : DO_BARRIER };
    if (step.is_compound)
        add_value(&step, w.at[0]);
    for (unsigned i = 2; i < w.count; i++)
        if (is_value(w.at[i]))
            add_value(&step, w.at[i]);
    step.kind = w.count > 6 && *w.at[w.count - 2] == ':' ? DO_CHOOSE
                : w.count == 7 && is_value(w.at[2])      ? DO_MULTIPLY_ADD
                : w.count == 3 && !step.is_compound      ? DO_COPY
                                                         : DO_CALL;
    w.at[1][1] = '\0';
    if (step.kind != DO_COPY)
        step.function =
            step.is_compound ? operator_spelled("x ", w.at[1], " y")
            : is_value(w.at[2])
                ? operator_spelled("x ", w.at[step.kind == DO_MULTIPLY_ADD ? 5 : 3], " y")
            : *w.at[2] == '-' ? operator_spelled("", "-", "x")
                              : math_function_named(w.at[2]);
    if (step.kind != DO_COPY && !step.function)
        abort();
    return step;
}

struct formula formula_parse(const char *text, bool contracts)
{
    struct formula formula = { .contracts = contracts };

    for (const char *at = text; *at; at += *at == ';') {
        if (formula.count == MOST_STEPS)
            abort();
        formula.steps[formula.count++] = parse_step(split(at, strcspn(at, ";")));
        at += strcspn(at, ";");
    }
    return formula;
}
