#include "suite/builtin/kernel.h"

#include "suite/case/device.h"

bool takes_memory(const struct builtin *function)
{
    return function->spaces || function->form == FORM_COPY;
}

bool have_one_kernel(const struct builtin *a, const struct builtin *b)
{
    return a->form == b->form && takes_memory(a) == takes_memory(b);
}

void begin_builtin_kernel(struct text *text, const struct builtin *function)
{
    text_add(text, "#include \"builtin/calls.h\"\n\n"
                   "kernel void " BUILTIN_KERNEL
                   "(uint which, uint count, uint stride, global uchar *x, global uchar *y,\n"
                   "                      global uchar *z, global uchar *w, global uchar *out");
    if (takes_memory(function))
        text_add(text, ",\n                      global uchar *spare, local widest *tile, constant "
                       "uchar *table");
    if (function->across)
        text_add(
            text,
            ",\n                      global const uint *picks, uint chosen, global uint *map");
    text_add(text, ")\n{\n    size_t i = get_global_id(0);\n");
    if (function->across)
        text_printf(text, "    %s;\n",
                    function->form == FORM_SUB_GROUP ? "SUB_GROUP" : "WORK_GROUP");
    /* PoCL 7.1 miscompiles a switch that it knows to be uniform, which is another test's subject.
     */
    text_printf(text, "\n    switch (%s) {\n",
                function->form == FORM_ALONE ? "i < count ? which : ~0u" : "which");
}

void end_builtin_kernel(struct text *text)
{
    text_add(text, "    }\n}\n");
}

static size_t start_in_bytes(const struct pack *pack, size_t index, size_t operand)
{
    return start_in(pack, index, operand) *
           type_size(vector_of(&pack->overloads[index], operand).type);
}

/* The item's own value, or with `as_pointer` the first scalar of all items. */
static void add_access(struct text *text, const struct pack *pack, size_t index, size_t operand,
                       bool as_pointer)
{
    static const char *const buffers[] = { "x", "y", "z", "w", "out" };
    const struct vector v = vector_of(&pack->overloads[index], operand);

    text_add(text, as_pointer ? "ALL(" : "OWN(");
    text_add(text, vector_name(v.type, as_pointer ? 1 : v.lanes).text);
    text_printf(text, ", %s, %zu)", buffers[operand], start_in_bytes(pack, index, operand));
}

static void add_orders(struct text *text, enum orders orders, int count)
{
    for (int i = 0; orders && i < count; i++)
        text_add(text, ", RELAXED");
    text_add(text, orders == ORDER_AND_SCOPE ? ", IN_GROUP" : "");
}

/* $f is the function, $T the scalar type, $n the lanes and $G both; $N is the most lanes in the
 * pack. $x, $y, $z and $w are the operands, and $o the result; $X and $O point to all of them, and
 * $b is where $X begins. $s and $S are the spaces of the two pointers. $e is the order and the
 * scope, and $E has two orders. */
static void add_word(struct text *text, const struct pack *pack, size_t index, char letter)
{
    const struct builtin_overload *o = &pack->overloads[index];
    char *called AUTO_FREE = called_name(o);

    if (strchr("xyzwo", letter))
        add_access(text, pack, index, strcspn("xyzwo", (char[]){ letter, '\0' }), false);
    else if (strchr("XO", letter))
        add_access(text, pack, index, letter == 'X' ? 0 : THE_RESULT, true);
    else if (strchr("TG", letter))
        text_add(text, vector_name(o->type, letter == 'T' ? 1 : o->lanes).text);
    else if (strchr("nN", letter))
        text_printf(text, "%u", (letter == 'n' ? o : pack->overloads)->lanes);
    else if (letter == 'b')
        text_printf(text, "%zu", start_in_bytes(pack, index, 0));
    else if (strchr("eE", letter))
        add_orders(text, o->orders, letter == 'e' ? 1 : 2);
    else
        text_add(text,
                 letter == 'f' ? called : space_name(letter == 's' ? o->space : o->expected_space));
}

void add_builtin_case(struct text *text, const struct pack *pack, size_t number)
{
    static const char *const usual[] = { "$o = $f($x);", "$o = $f($x, $y);", "$o = $f($x, $y, $z);",
                                         "$o = $f($x, $y, $z, $w);" };

    text_printf(text, "    case %zu:\n", number);
    for (size_t i = 0; i < pack->count; i++) {
        const struct builtin *f = pack->overloads[i].function;

        text_add(text, takes_memory(f) ? "        { " : "        ");
        for (const char *at = f->statement ? f->statement : usual[operand_count(f) - 1]; *at;
             at++) {
            if (*at == '$')
                add_word(text, pack, i, *++at);
            else
                text_add_bytes(text, at, 1);
        }
        text_add(text, takes_memory(f) ? " }\n" : "\n");
    }
    text_add(text, "        break;\n");
}
