/* From the numbers of OpenCL in a capture to the images and samplers of a case. */
#include "reference/image.h"
#include "suite/user/capture_file.h"

/* Sets `index` to that of the row with this constant, or to the number of rows. */
#define FIND_ROW(index, rows, member, number)                                                      \
    for ((index) = 0; (size_t)(index) < COUNT(rows) && (rows)[index] member.value != (number);)    \
    (index)++

static enum trial_access access_of(const json_t *launch, size_t memory)
{
    static const char *const names[] = { [TRIAL_READ_ONLY] = "read_only",
                                         [TRIAL_WRITE_ONLY] = "write_only",
                                         [TRIAL_READ_OR_WRITE] = "",
                                         [TRIAL_READ_AND_WRITE] = "read_write" };
    int access = -1;

    FOR_EACH_ELEMENT(i, argument, json_object_get(launch, "arguments")) {
        const int own = find_name(names, COUNT(names), json_get_string(argument, "access"));

        if (json_object_get(argument, "memory") && json_get_count(argument, "memory") == memory)
            access = own >= 0 && (access < 0 || access == own)
                         ? own
                         : MAX(MAX(access, own), TRIAL_READ_OR_WRITE);
    }
    return (enum trial_access)MAX(access, 0);
}

bool captured_image(const json_t *launch, size_t memory, struct trial_image *image)
{
    const json_t *state =
        json_object_get(json_array_get(json_object_get(launch, "memory"), memory), "image");

    *image = (struct trial_image){ .access = access_of(launch, memory) };
    FIND_ROW(image->type, image_types, .constant, json_get_count(state, "type"));
    FIND_ROW(image->order, channel_orders, .constant, json_get_count(state, "order"));
    FIND_ROW(image->channel_type, channel_types, .constant, json_get_count(state, "channel_type"));
    for (size_t d = 0; d < COUNT(image->size); d++)
        image->size[d] =
            (uint32_t)json_integer_value(json_array_get(json_object_get(state, "size"), d));
    return image->type < TRIAL_IMAGE_TYPE_COUNT && image->order < TRIAL_CHANNEL_ORDER_COUNT &&
           image->channel_type < TRIAL_CHANNEL_TYPE_COUNT && image_is_possible(image);
}

bool captured_sampler(const json_t *argument, struct trial_sampler *sampler)
{
    const json_t *state = json_object_get(argument, "sampler");

    *sampler = (struct trial_sampler){ .normalized = json_get_flag(state, "normalized"),
                                       .linear = json_get_flag(state, "linear") };
    FIND_ROW(sampler->addressing, addressing_modes, , json_get_count(state, "addressing"));
    return sampler->addressing <
           (sampler->normalized ? TRIAL_ADDRESSING_COUNT : TRIAL_ADDRESS_REPEAT);
}
