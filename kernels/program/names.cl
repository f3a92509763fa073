/* Names that a program is free to use, but that a driver, its assembler or its host has a use for
 * too. C99 promises only 31 characters of an external name, so all differ within those. */
#include "items.h"
#include "parameters.h"

kernel void
one_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_(
    PARAMETERS)
{
    RESULT = 2 * X + 1;
}

kernel void
two_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_long_name_(
    PARAMETERS)
{
    RESULT = 3 * X + 1;
}

kernel void k(PARAMETERS)
{
    RESULT = 4 * X + 1;
}

kernel void k_workgroup(PARAMETERS)
{
    RESULT = 5 * X + 1;
}

kernel void K(PARAMETERS)
{
    RESULT = 6 * X + 1;
}

kernel void write(PARAMETERS)
{
    RESULT = 7 * X + 1;
}

kernel void index(PARAMETERS)
{
    RESULT = 8 * X + 1;
}

kernel void rax(PARAMETERS)
{
    RESULT = 9 * X + 1;
}

/* No header of the C library is included, so its names are free for what has no external linkage.
 * The compiler may want a memcpy and a memset of its own for the struct. */
static NOT_INLINED uint memcpy(uint x)
{
    return 2 * x;
}

static NOT_INLINED uint memset(uint x)
{
    return x + 3;
}

static NOT_INLINED uint abort(uint x)
{
    return 5 * x;
}

typedef struct {
    uint words[40];
} many_words;

kernel void of_the_c_library(PARAMETERS)
{
    many_words malloc = { { 0 } }, free;

    malloc.words[X % 40] = abort(memset(memcpy(X)));
    free = malloc;
    RESULT = free.words[X % 40] + free.words[(X % 40 + 1) % 40];
}

NOT_INLINED uint read(uint class)
{
    return class + 1;
}

NOT_INLINED uint y0(uint new)
{
    return 2 * new;
}

kernel void of_other_languages(PARAMETERS)
{
    uint this = X, shared = read(this), texture = y0(shared), namespace = texture + 1;
    RESULT = namespace;
}

constant uint environ[2] = { 0, 7 };

kernel void of_the_hosts_data(PARAMETERS)
{
    RESULT = X + environ[get_work_dim()];
}
