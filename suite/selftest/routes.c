/* The checks of a SPIR-V module. scenarios/routes.bash tests the routes on a device. */
#include "suite/selftest/selftest.h"
#include "suite/toolchain/spirv.h"

#include <stdio.h>

static const char *flaw_of(uint32_t version, const uint32_t *words, size_t count)
{
    const uint32_t header[] = { 0x07230203, version, 0, 100, 0 };
    struct text module = { 0 };

    text_add_bytes(&module, (const char *)header, sizeof header);
    text_add_bytes(&module, (const char *)words, count * sizeof *words);
    const char *flaw = module_flaw(&module);
    text_free(&module);
    return flaw;
}

START_TEST(a_module_that_a_driver_may_refuse_is_known_as_such)
{
    /* OpConstant %7; then OpGroupNonUniformBroadcast, whose last word is the lane. */
    uint32_t broadcast[] = { 4 << 16 | 43, 1, 7, 3, 6 << 16 | 337, 1, 9, 7, 8, 7 };
    /* OpDecorate %5 LinkageAttributes "_Z1" Import. */
    uint32_t linkage[] = { 5 << 16 | 71, 5, 41, '_' | 'Z' << 8 | '1' << 16, 1 };

    ck_assert_ptr_null(flaw_of(0x10400, broadcast, COUNT(broadcast)));
    broadcast[9] = 8;
    assert_has(flaw_of(0x10400, broadcast, COUNT(broadcast)), "no constant");
    ck_assert_ptr_null(flaw_of(0x10500, broadcast, COUNT(broadcast)));

    assert_has(flaw_of(0x10400, linkage, COUNT(linkage)), "not translated");
    linkage[3] = 'f';
    ck_assert_ptr_null(flaw_of(0x10400, linkage, COUNT(linkage)));
}
END_TEST

START_TEST(a_module_with_the_translators_wrong_overflow_check_is_known_as_such)
{
    uint32_t named[11] = { 11 << 16 | 5, 7 };

    snprintf((char *)&named[2], 9 * sizeof *named, "%s", "spirv.llvm_umul_with_overflow_i32");
    assert_has(flaw_of(0x10400, named, COUNT(named)), "overflow");
    snprintf((char *)&named[2], 9 * sizeof *named, "%s", "spirv.llvm_fshl_i32");
    ck_assert_ptr_null(flaw_of(0x10400, named, COUNT(named)));
}
END_TEST

START_TEST(a_module_that_fences_one_item_needs_that_scope)
{
    /* OpConstant %7, which is the scope of an OpMemoryBarrier. */
    uint32_t words[] = {
        0x07230203, 0x10000, 0, 100, 0, 4 << 16 | 43, 1, 7, 4, 3 << 16 | 225, 7, 8
    };
    const struct text module = { .data = (char *)words, .length = sizeof words };

    ck_assert(caps_within(caps_named("fence-work-item"), module_needs(&module)));
    words[8] = 2;
    ck_assert(caps_empty(module_needs(&module)));
}
END_TEST

START_TEST(a_module_states_a_version_that_the_device_lists)
{
    uint32_t header[] = { 0x07230203, 0x10000, 0, 100, 0 };
    struct text module = { .data = (char *)header, .length = sizeof header };

    state_listed_version(&module, "SPIR-V_1.2 SPIR-V_1.0");
    ck_assert_uint_eq(header[1], 0x10000);
    state_listed_version(&module, "SPIR-V_1.3 SPIR-V_1.2");
    ck_assert_uint_eq(header[1], 0x10200);
    ck_assert(!state_listed_version(&module, "SPIR-V_1.4"));
}
END_TEST

TEST_GROUP("routes")
{
    tcase_add_test(group, a_module_that_a_driver_may_refuse_is_known_as_such);
    tcase_add_test(group, a_module_with_the_translators_wrong_overflow_check_is_known_as_such);
    tcase_add_test(group, a_module_that_fences_one_item_needs_that_scope);
    tcase_add_test(group, a_module_states_a_version_that_the_device_lists);
}
