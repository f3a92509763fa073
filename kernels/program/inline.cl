/* An inline definition is no external one (C99, 6.7.4), so two units may have it. The unit that is
 * built with -D EXTERNAL makes its own the external one, by `extern` in the definition or, with
 * -D DECLARED, in a declaration. With -D STATIC each unit has a function of its own. */
#include "parameters.h"

#if defined(STATIC)
#define STORAGE static
#elif defined(EXTERNAL) && !defined(DECLARED)
#define STORAGE extern
#else
#define STORAGE
#endif

STORAGE inline uint tripled(uint x)
{
#ifdef SIGNED
    /* The same value. A unit that has signed arithmetic may get a newer kind of object than one
     * that has none. */
    return (uint)(3 * (int)(x & 0xffff)) + 3 * (x & 0xffff0000);
#else
    return 3 * x;
#endif
}

#ifdef EXTERNAL
#ifdef DECLARED
extern uint tripled(uint x);
#endif
#else
kernel void calls_inline(PARAMETERS)
{
    RESULT = tripled(X) + 1;
}
#endif
