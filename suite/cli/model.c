#include "suite/cli/options.h"
#include "suite/litmus/parse.h"

static void print_outcomes(const struct litmus *p, const struct exploration *e)
{
    if (e->racing[0])
        printf("  lines %u and %u race\n", MIN(e->racing[0]->line, e->racing[1]->line),
               MAX(e->racing[0]->line, e->racing[1]->line));
    for (const struct litmus_outcome *o = e->outcomes; o < e->outcomes + e->count; o++) {
        if (o->broken != AXIOM_NONE && !o->is_asked_for)
            continue;
        fputs(o->is_asked_for ? "  *" : "   ", stdout);
        for (unsigned i = 0; i < p->observed_count; i++) {
            const struct litmus_observed *v = &p->observed[i];

            if (v->is_register)
                printf(" %u:%s", v->thread, p->threads[v->thread].registers[v->number]);
            else
                printf(" %s", p->locations[v->number].name);
            printf("=%" PRId32, o->values[i]);
        }
        if (o->broken == AXIOM_NONE)
            puts(o->interleaves ? "  ordinary" : "  weak");
        else
            printf("  forbidden by %s\n", axiom_words[o->broken]);
    }
}

/* Returns whether the file got a verdict. */
static bool judge_file(const char *path, const struct options *options)
{
    char *text AUTO_FREE = read_text_file(path, MAX_LITMUS_BYTES);
    struct litmus *p AUTO_FREE = allocate(1, sizeof *p);
    char *problem AUTO_FREE = litmus_parse(path, text, p);
    struct exploration *e AUTO_FREE = problem ? NULL : explore_litmus(p, options->rules);

    problem = e ? litmus_refusal(path, e) : problem;
    if (e && !problem) {
        char *shown AUTO_FREE = clean_line(path);

        printf("%s %s %s\n", shown, e->allows_question ? "allowed" : "forbidden",
               e->racing[0] ? "racy" : "race-free");
        if (options->console.verbose)
            print_outcomes(p, e);
    } else {
        fflush(stdout);
        complain("%s", problem);
    }
    return !problem;
}

static int model(struct options *options)
{
    const struct string_list *files = &options->settings.plan.patterns;
    bool judged = true;

    if (!files->count)
        fatal("'model' needs a .litmus file; see 'clcheck model --help'");
    for (size_t i = 0; i < files->count; i++)
        judged &= judge_file(files->strings[i], options);
    return judged ? EXIT_EXPECTED : EXIT_USAGE;
}

static const struct option_help helps[] = {
    { "verbose", "also print every outcome that the model allows" },
    { 0 },
};

const struct command model_command = {
    .name = "model",
    .operands = "FILE.litmus...",
    .summary = "Say what OpenCL's memory model allows of litmus tests.\n"
               "Each file gets a line: its path, whether its outcome is allowed or forbidden, and "
               "whether\n"
               "it is race-free or racy. With --verbose, its outcomes follow. No device is used.",
    .options = "rules verbose ",
    .helps = helps,
    .run = model,
};
