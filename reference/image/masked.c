/* The checker of an image whose format has bits that belong to no channel. */
#include "reference/image/masked.h"

bool check_defined_bits(struct evidence *e)
{
    const struct array *image = evidence_array(e, "image"), *wanted = evidence_array(e, "wanted"),
                       *masks = evidence_array(e, "defined bits");

    for (size_t i = 0; i < image->count; i++) {
        const uint64_t mask = value_load(masks->type, masks->before, i % masks->count),
                       want = value_load(image->type, wanted->before, i),
                       got = value_load(image->type, image->after, i);

        if ((want ^ got) & mask)
            return wrong(
                e, "image[%zu]: expected %#" PRIx64 " in the bits %#" PRIx64 ", got %#" PRIx64, i,
                want & mask, mask, got & mask);
    }
    return true;
}
