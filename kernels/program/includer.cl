/* Both headers come from the host, as programs. The second includes the first again. */
#include "parameters.h"

#include "deep/er/term.h"
#include <factor.h>

kernel void uses_headers(PARAMETERS)
{
    RESULT = scaled(X) + TERM;
}
