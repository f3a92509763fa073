#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
