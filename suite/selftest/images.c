/* The reference of images, against answers that were worked out from the specification's formulas.
 */
#include "reference/image.h"
#include "suite/base/base.h"
#include "suite/selftest/selftest.h"

static struct trial_image one_pixel(enum trial_channel_order order, enum trial_channel_type type)
{
    return (struct trial_image){ TRIAL_2D, order, type, .size = { 1, 1, 1 } };
}

static const struct {
    enum trial_channel_order order;
    enum trial_channel_type type;
    uint64_t elements[4];
    double colour[4];
} pixels[] = {
    { TRIAL_BGRA, TRIAL_UNORM_INT8, { 51, 102, 255, 0 }, { 1, 0.4, 0.2, 0 } },
    { TRIAL_ARGB, TRIAL_SIGNED_INT8, { 1, 2, 0xfd, 4 }, { 2, -3, 4, 1 } },
    { TRIAL_RA, TRIAL_SNORM_INT16, { 0x8001, 0x7fff }, { -1, 0, 0, 1 } },
    { TRIAL_R, TRIAL_UNSIGNED_INT16, { 40000 }, { 40000, 0, 0, 1 } },
    { TRIAL_A, TRIAL_HALF_FLOAT, { 0xc100 }, { 0, 0, 0, -2.5 } },
    { TRIAL_LUMINANCE, TRIAL_UNORM_INT8, { 51 }, { 0.2, 0.2, 0.2, 1 } },
    { TRIAL_INTENSITY, TRIAL_UNORM_INT8, { 51 }, { 0.2, 0.2, 0.2, 0.2 } },
    { TRIAL_RGB, TRIAL_UNORM_SHORT_565, { 31 << 11 | 21 << 5 }, { 1, 1.0 / 3, 0, 1 } },
    { TRIAL_sRGBA, TRIAL_UNORM_INT8, { 188, 10, 255, 51 }, { 0.5028865, 0.0030353, 1, 0.2 } },
};

START_TEST(a_pixel_is_read_as_its_colour_and_written_from_it)
{
    const struct trial_image image = one_pixel(pixels[_i].order, pixels[_i].type);
    const struct stored_pixel stored = ref_write(&image, pixels[_i].colour);
    uint64_t memory[4] = { 0 };

    ck_assert_uint_eq(stored.count, image_element_count(&image));
    for (size_t i = 0; i < stored.count; i++) {
        value_store(image_storage(&image), memory, i, pixels[_i].elements[i]);
        ck_assert_uint_eq(stored.usual[i], pixels[_i].elements[i]);
    }

    const struct colour read =
        ref_pixel(&image, memory, (int32_t[3]){ 0 }, image_colour_type(&image), false);
    for (size_t lane = 0; lane < 4; lane++)
        ck_assert_double_eq_tol(read.lanes[lane].exact, pixels[_i].colour[lane], 1e-6);
}
END_TEST

static bool may_store(enum trial_channel_type type, double red, uint64_t bits)
{
    const struct trial_image image = one_pixel(TRIAL_R, type);
    const struct value_set set = ref_write(&image, (double[4]){ red }).sets[0];

    return set_contains(image_storage(&image), set, bits);
}

START_TEST(a_write_saturates_and_is_within_six_tenths_of_a_step)
{
    ck_assert(may_store(TRIAL_UNORM_INT8, 10.45 / 255, 10) &&
              may_store(TRIAL_UNORM_INT8, 10.45 / 255, 11));
    ck_assert(may_store(TRIAL_UNORM_INT8, 10.3 / 255, 10) &&
              !may_store(TRIAL_UNORM_INT8, 10.3 / 255, 11));
    ck_assert(may_store(TRIAL_UNORM_INT8, 7, 255) && !may_store(TRIAL_UNORM_INT8, 7, 254));
    ck_assert(may_store(TRIAL_SIGNED_INT8, -300, 0x80) &&
              !may_store(TRIAL_SIGNED_INT8, -300, 0xd4));
}
END_TEST

/* Of the two layers 10 20 30 40 and 50 60 70 80. */
static const struct {
    enum trial_addressing addressing;
    bool normalized, linear;
    double x, layer, red;
} samples[] = {
    { TRIAL_ADDRESS_NONE, false, false, 2.99, 0, 30 },
    { TRIAL_ADDRESS_CLAMP_TO_EDGE, false, false, -3, 0, 10 },
    { TRIAL_ADDRESS_CLAMP, false, false, 4, 0, 0 },
    { TRIAL_ADDRESS_CLAMP, false, true, 4, 0, 20 },
    { TRIAL_ADDRESS_CLAMP_TO_EDGE, false, true, 1.75, 0, 22.5 },
    { TRIAL_ADDRESS_REPEAT, true, false, -0.125, 0, 40 },
    { TRIAL_ADDRESS_REPEAT, true, true, 1, 0, 25 },
    { TRIAL_ADDRESS_MIRRORED_REPEAT, true, false, 1.375, 0, 30 },
    { TRIAL_ADDRESS_MIRRORED_REPEAT, true, true, -0.25, 0, 15 },
    /* A layer is never normalized, is rounded to even, and is clamped. */
    { TRIAL_ADDRESS_REPEAT, true, false, 0.125, 0.5, 10 },
    { TRIAL_ADDRESS_REPEAT, true, false, 0.125, 0.75, 50 },
    { TRIAL_ADDRESS_CLAMP, false, false, 0.5, 9, 50 },
};

START_TEST(a_sampler_gives_the_worked_value)
{
    static const float reds[] = { 10, 20, 30, 40, 50, 60, 70, 80 };
    const struct trial_image image = { TRIAL_1D_ARRAY, TRIAL_R, TRIAL_FLOAT, .size = { 4, 1, 2 } };
    const struct trial_sampler sampler = { samples[_i].addressing, samples[_i].normalized,
                                           .linear = samples[_i].linear };
    const struct colour read = ref_sample(
        &image, reds, sampler, (double[3]){ samples[_i].x, 0, samples[_i].layer }, F32, false, 80);

    ck_assert_double_eq_tol(read.lanes[0].exact, samples[_i].red, 1e-9);
    ck_assert_double_eq_tol(read.lanes[3].exact, 1, 1e-9);
    ck_assert(sampler.linear ? read.lanes[0].high - read.lanes[0].low < 6
                             : read.lanes[0].high == read.lanes[0].low);
}
END_TEST

TEST_GROUP("image_reference")
{
    tcase_add_loop_test(group, a_pixel_is_read_as_its_colour_and_written_from_it, 0,
                        (int)COUNT(pixels));
    tcase_add_test(group, a_write_saturates_and_is_within_six_tenths_of_a_step);
    tcase_add_loop_test(group, a_sampler_gives_the_worked_value, 0, (int)COUNT(samples));
}
