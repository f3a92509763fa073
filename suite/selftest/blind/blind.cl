// Narrow faults modelled on the bugs of real drivers, written by a model that had not seen the suite.
// A section with no text is a fault of the host API, which images.c, modules.c, extensions.c or calls.c makes.
// A function with enable_if takes the place of the one overload that has its parameters; every other
// overload stays the driver's. The guards are for a program whose headers get the section too.
//: layer-tie-rounds-up image/layer-at-a-tie read_imagei() of a 1-D array rounds a layer halfway between two up, and not to the even one
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) int4 blind_wrong(read_only image1d_array_t blind_i, sampler_t blind_s, float2 blind_c)
{
    if (blind_c.y - floor(blind_c.y) == 0.5f)
        blind_c.y = ceil(blind_c.y);
    return read_imagei(blind_i, blind_s, blind_c);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
int4 read_imagei(read_only image1d_array_t blind_i, sampler_t blind_s, float2 blind_c)
{
    return blind_wrong(blind_i, blind_s, blind_c);
}
#endif
#define faulty_read_imagei read_imagei
//: border-in-z-lacks-alpha image/border/3d read_imagef() of a 3-D CL_RG image at integer coordinates gives a border with alpha 0 before the first slice and past the last
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) float4 blind_wrong(read_only image3d_t blind_i, sampler_t blind_s, int4 blind_c)
{
    float4 blind_r = read_imagef(blind_i, blind_s, blind_c);
    if (get_image_channel_order(blind_i) == CLK_RG && blind_r.x == 0 && blind_r.y == 0 &&
        (blind_c.z < 0 || blind_c.z >= get_image_depth(blind_i)))
        blind_r.w = 0;
    return blind_r;
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
float4 read_imagef(read_only image3d_t blind_i, sampler_t blind_s, int4 blind_c)
{
    return blind_wrong(blind_i, blind_s, blind_c);
}
#endif
#define faulty_read_imagef read_imagef
//: depth-write-wraps image/write/2d-array-depth write_imagef() to a CL_UNORM_INT16 depth array wraps a value above 1, where it should saturate
#if __OPENCL_C_VERSION__ >= 120 && defined(cl_khr_depth_images) && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) void blind_wrong(write_only image2d_array_depth_t blind_i, int4 blind_c, float blind_d)
{
    if (get_image_channel_data_type(blind_i) == CLK_UNORM_INT16 && blind_d > 1)
        blind_d = (convert_uint_sat_rte(blind_d * 65535) & 0xffff) / 65535.0f;
    write_imagef(blind_i, blind_c, blind_d);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
void write_imagef(write_only image2d_array_depth_t blind_i, int4 blind_c, float blind_d)
{
    blind_wrong(blind_i, blind_c, blind_d);
}
#endif
#define faulty_write_imagef write_imagef
//: dim-of-3d-ends-in-1 image/query get_image_dim() of a read-only 3-D image has 1 in w, and not 0
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) int4 blind_wrong(read_only image3d_t blind_i)
{
    return (int4)(get_image_dim(blind_i).xyz, 1);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
int4 get_image_dim(read_only image3d_t blind_i)
{
    return blind_wrong(blind_i);
}
#endif
#define faulty_get_image_dim get_image_dim
//: sampler-default-not-normalised image/sampler/properties a sampler whose properties leave CL_SAMPLER_NORMALIZED_COORDS out takes unnormalised coordinates
//: srgb-fill-encodes-alpha image/fill/2d a fill of an sRGB image encodes alpha like a colour
//: copied-array-ignores-slice-pitch image/contents/2d-array a 2-D array made with CL_MEM_COPY_HOST_PTR ignores the slice pitch of the host data
//: volume-to-array-copy-from-slice-0 image/host/2d-array a copy from a 3-D image to a 2-D array ignores the z of its source origin
//: image-of-sub-buffer-starts-at-0 image/shared a 1-D image made from a sub-buffer lies at the start of the parent buffer
//: map-slice-pitch-of-region image/host/3d a map of a 3-D image reports the slice pitch of the region, and not that of the image
//: upsample-extends-low-half builtin/upsample upsample() of short3 extends the sign of the low half into the high one
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) int3 blind_wrong(short3 blind_h, ushort3 blind_l)
{
    return upsample(blind_h, (ushort3)0) | convert_int3(as_short3(blind_l));
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
int3 upsample(short3 blind_h, ushort3 blind_l)
{
    return blind_wrong(blind_h, blind_l);
}
#endif
#define faulty_upsample upsample
//: any-of-long8-tests-bit-31 builtin/any any() of a long8 tests bit 31 of the upper four lanes, and not bit 63
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) int blind_wrong(long8 blind_x)
{
    return any(blind_x.lo) | any(blind_x.hi << 32);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
int any(long8 blind_x)
{
    return blind_wrong(blind_x);
}
#endif
#define faulty_any any
//: aligned-half3-store-steps-by-3 full:math/vstore_half/f32x3 vstorea_half3_rtz() of floats to local memory counts its offset in threes
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) void blind_wrong(float3 blind_x, size_t blind_o, __local half *blind_p)
{
    vstore_half3_rtz(blind_x, blind_o, blind_p);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
void vstorea_half3_rtz(float3 blind_x, size_t blind_o, __local half *blind_p)
{
    blind_wrong(blind_x, blind_o, blind_p);
}
#endif
#define faulty_vstorea_half3_rtz vstorea_half3_rtz
//: widening-shuffle2-ignores-second full:builtin/shuffle2/i16 shuffle2() of two short4 to a short16 takes its upper eight lanes from the first operand alone
#if __OPENCL_C_VERSION__ >= 120 && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) short16 blind_wrong(short4 blind_x, short4 blind_y, ushort16 blind_m)
{
    return (short16)(shuffle2(blind_x, blind_y, blind_m.lo), shuffle(blind_x, blind_m.hi));
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
short16 shuffle2(short4 blind_x, short4 blind_y, ushort16 blind_m)
{
    return blind_wrong(blind_x, blind_y, blind_m);
}
#endif
#define faulty_shuffle2 shuffle2
//: local-ulong-min-is-signed atomic/atom/local/u64 atom_min() on a ulong in local memory compares with signs
#if __OPENCL_C_VERSION__ >= 120 && defined(cl_khr_int64_extended_atomics) && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) ulong blind_wrong(volatile __local ulong *blind_p, ulong blind_x)
{
    return (ulong)atom_min((volatile __local long *)blind_p, (long)blind_x);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
ulong atom_min(volatile __local ulong *blind_p, ulong blind_x)
{
    return blind_wrong(blind_p, blind_x);
}
#endif
#define faulty_atom_min atom_min
//: long-scan-loses-carry group/arithmetic/i64 work_group_scan_exclusive_add() on long sums the two halves apart, and loses the carry
#if __OPENCL_C_VERSION__ >= 200 && (__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_work_group_collective_functions)) && !defined(BLIND_GUARD)
#define BLIND_GUARD
static inline __attribute__((unused)) long blind_wrong(long blind_x)
{
    uint blind_l = work_group_scan_exclusive_add((uint)blind_x);
    uint blind_h = work_group_scan_exclusive_add((uint)(blind_x >> 32));
    return (long)upsample(blind_h, blind_l);
}
static inline __attribute__((unused, overloadable, enable_if(1, "")))
long work_group_scan_exclusive_add(long blind_x)
{
    return blind_wrong(blind_x);
}
#endif
#define faulty_work_group_scan_exclusive_add work_group_scan_exclusive_add
//: short-spec-constant-cut spirv/constant a specialisation constant of 16 bits gets only the low byte of its value
//: wide-switch-literal-cut spirv/control the literals of an OpSwitch on 64 bits are extended from their low word
//: group-loses-conversion-decorations spirv/decoration SaturatedConversion and FPRoundingMode are lost when a decoration group carries them
//: usm-host-argument-loses-offset order/usm/host a kernel argument that points into a host allocation of cl_intel_unified_shared_memory becomes its base
//: update-with-size-keeps-offset order/command-buffer an update of a mutable dispatch that changes both global size and offset keeps the old offset
//: reserved-read-of-wide-packet order/pipe read_pipe() from a reservation rounds its index down to an even one for packets of more than eight bytes
#define BLIND_FIFTH(a, b, c, d, e, ...) e
#define BLIND_RESERVED(p, id, index, to) read_pipe(p, id, (uint)(index) & (sizeof *(to) > 8 ? ~1u : ~0u), to)
#define faulty_read_pipe(...) BLIND_FIFTH(__VA_ARGS__, BLIND_RESERVED, read_pipe, read_pipe, 0)(__VA_ARGS__)
//: queued-rect-write-ignores-host-z launch/buffer/boxes a write of a box that does not block ignores the z of its host origin
//: spaced-define-loses-value program/link/variable clCompileProgram defines NAME as 1 for "-D NAME=NUMBER", with a space
//: rect-copy-skips-last-of-three order/forms a copy of a box does not wait for the last event of a list of three or more
