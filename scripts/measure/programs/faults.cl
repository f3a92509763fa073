/* Miscompilations of real programs, to measure how many the comparison of their launches finds. A model wrote them
 * without reading that comparison. The OpenCL C specification forbids each under its program's build options.
 * Each begins with a line
 *
 *     //: NAME PROGRAM TEST DESCRIPTION
 *
 * TEST is one launch whose output the fault changes on Intel's CPU runtime. What follows the line is as in
 * suite/selftest/injector/faults.cl. */

//: unorm8-write-truncates ffmpeg try/ffmpeg/avgblur_horiz/1 subtle: write_imagef() truncates to UNORM_INT8, up to a whole step out where 0.6 is allowed
#define faulty_write_imagef(i, p, v) write_imagef(i, p, get_image_channel_data_type(i) == CLK_UNORM_INT8 ? floor((v) * 255.0f + 0.001f) / 255.0f : (v))
//: corner-not-clamped ffmpeg try/ffmpeg/convolution_global/1 subtle: a read past both the right and the bottom edge gives zero, not the corner pixel
#define faulty_read_imagef(i, s, p) (all((p) >= get_image_dim(i)) ? (float4)0.0f : read_imagef(i, s, p))
//: hypot-adds-magnitudes ffmpeg try/ffmpeg/prewitt_global/1 gross: hypot() is the sum of the magnitudes
#define faulty_hypot(a, b) (fabs(a) + fabs(b))
//: uint4-lane-has-8-bits ffmpeg try/ffmpeg/horiz_sum/1 subtle: the last lane of convert_uint4() keeps only 8 bits
#define faulty_convert_uint4(v) (convert_uint4(v) & (uint4)(~0u, ~0u, ~0u, 0xffu))
//: dot-of-three-lanes ffmpeg try/ffmpeg/weight_accum/1 gross: dot() of float4 leaves the fourth lane out
#define faulty_dot(a, b) dot((a).xyz, (b).xyz)
//: atomic-add-loses-last-item ffmpeg try/ffmpeg/tonemap/1 subtle: atomic_add() adds nothing for the last work-item of a 16x16 group
#define faulty_atomic_add(p, v) atomic_add(p, get_local_id(0) == 15 && get_local_id(1) == 15 ? 0 : (v))
//: powr-64-ulps ffmpeg try/ffmpeg/tonemap/1 subtle: powr() is 64 ulps too small, where 16 are allowed
float low_powr(float x, float y) { float r = powr(x, y); return isnormal(r) ? as_float(as_int(r) - 64) : r; }
#define faulty_powr(x, y) low_powr(x, y)
//: unsharp-barriers-are-fences ffmpeg try/ffmpeg/unsharp_local/1 gross: barrier() only fences
#define faulty_barrier(f) mem_fence(f)
//: last-column-read-from-neighbour ffmpeg try/ffmpeg/transpose/1 subtle: read_imagef() clamps x to one short of the last column
#define faulty_read_imagef(i, s, p) read_imagef(i, s, (int2)(min((p).x, get_image_width(i) - 2), (p).y))

//: uchar-ties-round-up opencv try/opencv/rgb2hls/1 subtle: convert_uchar_sat_rte() rounds ties away from zero, not to even
#define faulty_convert_uchar_sat_rte(x) convert_uchar_sat(round((float)(x)))
//: sincos-cosine-32-ulps opencv try/opencv/kf/3 subtle: the cosine that sincos() stores is 32 ulps out, where 4 are allowed
float far_sincos(float x, float *c) { float s = sincos(x, c); if (isnormal(*c)) *c = as_float(as_int(*c) - 32); return s; }
#define faulty_sincos(x, c) far_sincos(x, c)
//: log-lane-5-24-ulps opencv try/opencv/kf/6 subtle: lane 5 of log() of float8 is 24 ulps out, where 3 are allowed
__attribute__((overloadable)) float far_log(float x) { return log(x); }
__attribute__((overloadable)) float8 far_log(float8 x) { float8 r = log(x); if (isnormal(r.s5)) r.s5 = as_float(as_int(r.s5) + 24); return r; }
#define faulty_log(x) far_log(x)
//: rint-truncates opencv try/opencv/warpperspective/1 subtle: rint() rounds toward zero
#define faulty_rint(x) trunc(x)
//: rtn-truncates-negatives opencv try/opencv/transform/1 subtle: convert_int_rtn() rounds negative numbers toward zero
#define faulty_convert_int_rtn(x) convert_int_rtz(x)
//: atomic-inc-loses-one-item opencv try/opencv/fill_accum_local/1 subtle: atomic_inc() adds nothing for one work-item of one large group
#define faulty_atomic_inc(p) atomic_add(p, get_local_size(0) > 1024 && get_local_id(0) == 1024 && get_group_id(1) == 45 ? 0 : 1)
//: uchar-min-is-signed opencv try/opencv/medianfilter5/1 gross: min() of uchar compares as signed
//= a=min(a,b)=>a=(char)a<(char)b?a:b
//: vload3-repeats-lane opencv try/opencv/pyrdown/1 gross: vload3() gives the second element again as the third
#define faulty_vload3(o, p) (vload3(o, p).xyy)
//: sqrt-of-12-bits opencv try/opencv/matchtemplate_ccoeff_normed/1 gross: sqrt() is a hardware estimate of 12 bits, never refined
#define faulty_sqrt(x) as_float(as_uint(sqrt((float)(x))) & 0xfffff000u)

//: sin-sign-lost-past-pi openmm try/openmm/generaterandomnumbers/1 subtle: sin() loses its sign from pi to pi + 1/64
float faulty_sin(float x) { return x > M_PI_F && x < M_PI_F + 0.015625f ? fabs(sin(x)) : sin(x); }
//: erf-80-ulps openmm try/openmm/computebondedforces/1 subtle: erf() is 80 ulps too small, where 16 are allowed
float faulty_erf(float x) { float r = erf(x); return isnormal(r) ? as_float(as_int(r) - 80) : r; }
//: sqrt-24-ulps openmm try/openmm/applysettletopositions/1 subtle: sqrt() is 24 ulps too large, where 3 are allowed
float high_sqrt(float x) { float r = sqrt(x); return isnormal(r) ? as_float(as_int(r) + 24) : r; }
#define faulty_sqrt(x) high_sqrt(x)
//: atom-add-loses-carry openmm try/openmm/gridspreadcharge/1 gross: the 64-bit atom_add() carries nothing from its low half to its high half
ulong add_halves(volatile __global uint *p, ulong v) { uint low = atomic_add(p, (uint)v); return upsample(atomic_add(p + 1, (uint)(v >> 32)), low); }
#define faulty_atom_add(p, v) add_halves((volatile __global uint *)(p), v)
//: fma-addend-loses-6-bits openmm try/openmm/vkfft_main/2 subtle: fma() drops the low 6 bits of its addend
#define faulty_fma(a, b, c) fma(a, b, as_float(as_uint(c) & ~63u))
//: floor-lane-z-truncates openmm try/openmm/computenonbonded/1 subtle: the last lane of floor() of float3 rounds toward zero
__attribute__((overloadable)) float faulty_floor(float x) { return floor(x); }
__attribute__((overloadable)) float3 faulty_floor(float3 x) { return (float3)(floor(x.xy), trunc(x.z)); }
//: sum-skips-last-atom openmm try/openmm/computekineticenergy/1 subtle: a strided loop ends one element early
//= (v.w != 0)=>(v.w != 0 && index + 1 != NUM_ATOMS)
//: one-item-adds-wrong-lane openmm try/openmm/integratelangevinmiddlepart3/1 subtle: the last work-item of the first group adds lane y for lane z
//= pos.z += delta.z=>pos.z += get_global_id(0) == 63 ? delta.y : delta.z
//: native-exp-is-base-2 openmm try/openmm/reciprocalconvolution/1 gross: native_exp() has base 2
#define faulty_native_exp native_exp2

//: store-keeps-last-lane hashcat try/hashcat/gpu_bzero/2 subtle: the last work-item's store of a uint4 leaves its last lane as it was
//= buf[gid] = r;=>if (gid + 1 == gid_max) r.w = buf[gid].w; buf[gid] = r;
//: struct-copy-loses-last-member hashcat try/hashcat/l_markov/1 subtle: one work-item's copy of a struct has zero for its last member
//= pws_buf_l[gid] = pw;=>if (gid == 17) pw.pw_len = 0; pws_buf_l[gid] = pw;
//: largest-remainder-is-zero hashcat try/hashcat/r_markov/1 subtle: a 64-bit remainder of one less than the divisor comes out as zero
//= val % len=>(val + 1) % len ? val % len : 0
//: rotate-idiom-off-by-one hashcat try/hashcat/m00100_s04/1 gross: in a rotation written as two shifts, the right shift goes one bit too far
//= >> (32 - n)=>>> (33 - n)
//: found-lane-off-by-one hashcat try/hashcat/m00100_s04/10 subtle: one member of a struct, stored in a rare branch, has the neighbouring lane's index
//= .il_pos     ==>.il_pos = 1 ^

//: imageui-drops-low-bit darktable try/darktable/rawprepare_1f/1 subtle: read_imageui() clears the lowest bit
#define faulty_read_imageui(i, s, p) (read_imageui(i, s, p) & ~1u)
//: copysign-ignores-sign darktable try/darktable/sharpen_mix/1 subtle: copysign() loses the sign
#define faulty_copysign(a, b) fabs(a)
//: mix-operands-swapped darktable try/darktable/rcd_step_3_1/1 gross: mix() takes its two ends in the wrong order
#define faulty_mix(a, b, t) mix(b, a, t)
//: cos-is-a-short-series darktable try/darktable/vignette/1 gross: cos() is a series with no range reduction, 0.02 out near pi where 2^-11 is allowed
#define faulty_cos(x) (1.0f - (x) * (x) * (0.5f - (x) * (x) * (1.0f / 24 - (x) * (x) * (1.0f / 720 - (x) * (x) / 40320))))
//: cmpxchg-loses-one-item darktable try/darktable/splat/1 subtle: atomic_cmpxchg() reports success and stores nothing for one work-item
#define faulty_atomic_cmpxchg(p, old, new) (get_global_id(0) == 64 && get_global_id(1) == 70 ? (old) : atomic_cmpxchg(p, old, new))
//: blue-written-as-half darktable try/darktable/exposure/1 subtle: write_imagef() rounds the third channel of a float image to the precision of half
float4 half_blue(float4 v) { v.z = as_float((as_uint(v.z) + 0x1000u) & 0xffffe000u); return v; }
#define faulty_write_imagef(i, p, ...) write_imagef(i, p, half_blue(__VA_ARGS__))
//: last-pixel-read-from-row-above darktable try/darktable/guided_filter_split_rgb_image/1 subtle: read_imagef() of the last pixel gives the one above it
__attribute__((overloadable)) int2 above_last(int2 p, int2 size) { return all(p == size - 1) ? (int2)(p.x, max(p.y - 1, 0)) : p; }
__attribute__((overloadable)) float2 above_last(float2 p, int2 size) { return p; }
#define faulty_read_imagef(i, s, p) read_imagef(i, s, above_last(p, get_image_dim(i)))
//: table-index-loses-carry darktable try/darktable/colorout/1 subtle: (t + 1) >> 8 becomes t >> 8, wrong for one index in 256
//= (t + 1) >> 8=>t >> 8
//: fmin-is-fmax darktable try/darktable/velvia/1 gross: fmin() gives the larger operand
#define faulty_fmin(a, b) fmax(a, b)

//: gemm-lane-operand-of-11-bits leela-zero try/leela-zero/xgemmbatched/2 subtle: the second lane of a multiply-add cuts an operand to the precision of half
//= cvec.y , avec.y,=>cvec.y, as_float(as_uint(avec.y) & 0xffffe000u),
//: gemm-barriers-are-fences leela-zero try/leela-zero/xgemmbatched/1 gross: barrier() only fences
#define faulty_barrier(f) mem_fence(f)
//: folded-constant-is-short leela-zero try/leela-zero/in_transform/1 subtle: a float literal is read to only five digits, 114 ulps out
//= 1.4142135623730951f=>1.4142f
//: last-point-fails-bounds-test leela-zero try/leela-zero/out_transform_fused_bn_in/1 subtle: a bounds test takes the board's last point to be outside
//= b < H && a < W=>b < H && a < W - (b == H - 1)
//: select-becomes-fabs leela-zero try/leela-zero/out_transform_fused_bn/1 gross: a select between a value and zero becomes the absolute value
//= ? acc : ZERO=>? acc : -acc
//: local-read-repeats-row leela-zero try/leela-zero/convolve1/1 subtle: in the remainder of an unrolled loop, one read of local memory has the previous row
//= chan_buff_size + 7)=>chan_buff_size + 7 - (out_lane == 5 && lx == 4))
//: last-item-ends-loop-early leela-zero try/leela-zero/merge/1 subtle: the last work-item along one dimension skips its loop's last turn
//= c < channels;=>c < channels - (gy == 360);
