/* What the modules of kernels/spirv/ make of an item's two words. */
#ifndef REFERENCE_MODULES_H
#define REFERENCE_MODULES_H

#include <stdint.h>

#define MOST_CONSTANTS 7

struct module_input {
    uint32_t x, y;
    uint32_t mirrors_x;                 /* among groups of eight */
    uint64_t constants[MOST_CONSTANTS]; /* of specialisation, in the order of their module */
};

typedef uint32_t module_reference(const struct module_input *in);
module_reference ref_phi_cycle, ref_phi_edges, ref_switch_narrow, ref_switch_wide, ref_structured,
    ref_composites, ref_shuffles, ref_joined_vectors, ref_remainders, ref_shifts, ref_carries,
    ref_wide_products, ref_decorated_conversions, ref_access_chains, ref_initialiser, ref_copies,
    ref_pointer_comparisons, ref_pointer_numbers, ref_pointer_difference, ref_generic_casts,
    ref_first_word, ref_parameters, ref_no_wrap, ref_expect_assume, ref_round_trip,
    ref_entry_points, ref_constants, ref_wide_constant, ref_constant_operations,
    ref_constant_length, ref_importer, ref_once, ref_mirrored;

#endif
