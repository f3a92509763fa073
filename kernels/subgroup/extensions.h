/* An extension is off until a program enables it. */

#ifdef cl_khr_subgroup_ballot
#pragma OPENCL EXTENSION cl_khr_subgroup_ballot : enable
#endif
#ifdef cl_khr_subgroup_clustered_reduce
#pragma OPENCL EXTENSION cl_khr_subgroup_clustered_reduce : enable
#endif
#ifdef cl_khr_subgroup_extended_types
#pragma OPENCL EXTENSION cl_khr_subgroup_extended_types : enable
#endif
#ifdef cl_khr_subgroup_non_uniform_arithmetic
#pragma OPENCL EXTENSION cl_khr_subgroup_non_uniform_arithmetic : enable
#endif
#ifdef cl_khr_subgroup_non_uniform_vote
#pragma OPENCL EXTENSION cl_khr_subgroup_non_uniform_vote : enable
#endif
#ifdef cl_khr_subgroup_rotate
#pragma OPENCL EXTENSION cl_khr_subgroup_rotate : enable
#endif
#ifdef cl_khr_subgroup_shuffle
#pragma OPENCL EXTENSION cl_khr_subgroup_shuffle : enable
#endif
#ifdef cl_khr_subgroup_shuffle_relative
#pragma OPENCL EXTENSION cl_khr_subgroup_shuffle_relative : enable
#endif
#ifdef cl_intel_subgroups
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#endif
#ifdef cl_intel_subgroups_char
#pragma OPENCL EXTENSION cl_intel_subgroups_char : enable
#endif
#ifdef cl_intel_subgroups_short
#pragma OPENCL EXTENSION cl_intel_subgroups_short : enable
#endif
#ifdef cl_intel_subgroups_long
#pragma OPENCL EXTENSION cl_intel_subgroups_long : enable
#endif
#ifdef cl_intel_subgroup_local_block_io
#pragma OPENCL EXTENSION cl_intel_subgroup_local_block_io : enable
#endif
#ifdef cl_intel_required_subgroup_size
#pragma OPENCL EXTENSION cl_intel_required_subgroup_size : enable
#endif
