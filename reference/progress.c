#include "reference/progress.h"

bool check_progress(struct evidence *e)
{
    const uint32_t *out = after_u32(e, "out");
    size_t gave_up = 0;

    for (size_t i = 0; i < evidence_array(e, "out")->count; i++) {
        if (out[i] > 1)
            return wrong(e, "out[%zu]: expected 0 or 1, got %" PRIu32, i, out[i]);
        gave_up += !out[i];
    }
    return !gave_up ||
           noted(e, "%zu items gave up their bounded wait for another sub-group", gave_up);
}
