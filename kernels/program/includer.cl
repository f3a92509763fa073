/* Both headers come from the host, as programs. */
#include "parameters.h"

#include "deep/er/term.h"
#ifdef ANGLED
#include <factor.h>
#else
#include "factor.h"
#endif

kernel void uses_headers(PARAMETERS)
{
    RESULT = scaled(X) + TERM;
}
