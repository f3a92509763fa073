/* Which worst errors moved between two runs. */
#include "suite/report/accuracy_table.h"
#include "suite/report/diff.h"
#include "suite/result/accuracy.h"

/* Added to both sides of a ratio, so that a slight move away from 0 does not come first. */
#define SLIGHT_ERROR 0.5

static bool look_alike(double a, double b)
{
    return strcmp(spell_ulps(a).text, spell_ulps(b).text) == 0;
}

static void compare_errors(struct pairing *p, const struct row *old, const struct row *new)
{
    const struct accuracy a = accuracy_from_json(old->tally.observations),
                          b = accuracy_from_json(new->tally.observations);
    /* Where the bound varies, the worst input need not be the one with the most ulps. */
    const bool by_share =
        (a.bound_varies || b.bound_varies) && isfinite(a.bound) && isfinite(b.bound);
    const double from = by_share ? a.share : a.ulps, to = by_share ? b.share : b.ulps;

    if (a.share < 0 || b.share < 0 || from == to ||
        (look_alike(from, to) && look_alike(a.ulps, b.ulps)))
        return;
    struct accuracy_line before AUTO(accuracy_line_free) = accuracy_line(old),
                                after AUTO(accuracy_line_free) = accuracy_line(new);
    struct text errors = { 0 };
    const bool same_inputs = tried_every_input(&a) && tried_every_input(&b) && a.inputs == b.inputs;

    text_printf(&errors, "%s -> %s ulps", before.cells[CELL_ULPS], after.cells[CELL_ULPS]);
    if (by_share)
        text_printf(&errors, " (%s -> %s of the bound)", spell_ulps(from).text,
                    spell_ulps(to).text);
    const struct move move = {
        .rose = to > from,
        .growth = (to + SLIGHT_ERROR) / (from + SLIGHT_ERROR),
        .function = copy_string(after.cells[CELL_FUNCTION]),
        .type = copy_string(after.cells[CELL_TYPE]),
        .errors = text_take(&errors),
        .input = b.ulps > 0 && *b.worst ? copy_string(b.worst) : NULL,
        .doubt = same_inputs ? NULL
                             : format_string("may come from sampling (tried %s -> %s)",
                                             before.cells[CELL_TRIED], after.cells[CELL_TRIED]),
    };
    APPEND(p->moves, p->move_count, move);
}

static int by_growth(const void *left, const void *right)
{
    const struct move *a = left, *b = right;
    const int names = strcmp(a->function, b->function);

    if (a->growth != b->growth)
        return a->growth > b->growth ? -1 : 1;
    return names ? names : strcmp(a->type, b->type);
}

void find_moves(struct pairing *p)
{
    size_t count;
    const struct row **rows AUTO_FREE = measured_rows(p->new, &count);

    for (size_t i = 0; i < count; i++) {
        const struct row *old = find_row(p->old, rows[i]->name);

        if (old)
            compare_errors(p, old, rows[i]);
    }
    if (p->move_count)
        qsort(p->moves, p->move_count, sizeof *p->moves, by_growth);
}

void moves_free(struct pairing *p)
{
    FOR_EACH_MOVE(m, p) {
        free(m->function);
        free(m->type);
        free(m->errors);
        free(m->input);
        free(m->doubt);
    }
    free(p->moves);
}
