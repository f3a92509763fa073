// Faults modelled on public bug reports, written by a model that had not seen the suite.
// "after" marks a fault adapted from its source. A section with no text is a fault of the host API,
// which reported.c, reported_kernels.c or reported_memory.c makes.
//: rotate-of-small-constant launch/integer a 32-bit constant that fits in 16 bits is rotated as a short when the count is not constant (intel/intel-graphics-compiler#211)
#define REPORTED_IS_CONSTANT(x) __builtin_choose_expr(__builtin_constant_p(x), 1, 0)
#define faulty_rotate(x, n) ({ \
    __typeof__(rotate(x, n)) reported_x = (x), reported_n = (n); \
    __auto_type reported_r = rotate(reported_x, reported_n); \
    if (_Generic(reported_r, int: 1, uint: 1, default: 0) && REPORTED_IS_CONSTANT(x) && \
        !REPORTED_IS_CONSTANT(n) && *(__private uint *)&reported_x < 0x8000) \
        *(__private int *)&reported_r = rotate((short)*(__private int *)&reported_x, \
                                               (short)*(__private int *)&reported_n); \
    reported_r; })
//: shuffle-mask-not-wrapped launch/integer shuffle and shuffle2 do not ignore the high bits of a mask element (intel/compute-runtime#226)
#define REPORTED_SHUFFLE(call, mask, lanes) ({ \
    __auto_type reported_m = (mask); \
    __auto_type reported_r = call; \
    for (int reported_i = 0; reported_i < vec_step(reported_r); reported_i++) \
        if (reported_m[reported_i] >= (lanes)) \
            reported_r[reported_i] = 0; \
    reported_r; })
#define faulty_shuffle(x, mask) REPORTED_SHUFFLE(shuffle(x, reported_m), mask, vec_step(x))
#define faulty_shuffle2(x, y, mask) \
    REPORTED_SHUFFLE(shuffle2(x, y, reported_m), mask, 2 * vec_step(x))
//: mul-hi-long-loses-carry launch/integer mul_hi of longs is one too low for a negative product whose low half is zero (after jrprice/Oclgrind#16)
#define faulty_mul_hi(a, b) ({ \
    __typeof__(mul_hi(a, b)) reported_a = (a), reported_b = (b); \
    __auto_type reported_r = mul_hi(reported_a, reported_b); \
    if (_Generic(reported_r, long: 1, long2: 1, long3: 1, long4: 1, long8: 1, long16: 1, \
                 default: 0)) \
        for (int reported_i = 0; reported_i < vec_step(reported_r); reported_i++) \
            if (((__private long *)&reported_r)[reported_i] < 0 && \
                ((__private ulong *)&reported_a)[reported_i] * \
                ((__private ulong *)&reported_b)[reported_i] == 0) \
                ((__private long *)&reported_r)[reported_i]--; \
    reported_r; })
//: half-of-top-shorts-rounds-up launch/convert the largest shorts become 32768 as a half, although rounding is down or towards zero (after pocl/pocl#2264)
#define REPORTED_TO_HALF(convert, x) ({ \
    __auto_type reported_x = (x); \
    __auto_type reported_r = convert(reported_x); \
    if (_Generic(reported_x, short: 1, short2: 1, short3: 1, short4: 1, short8: 1, short16: 1, \
                 default: 0)) \
        for (int reported_i = 0; reported_i < vec_step(reported_r); reported_i++) \
            if (((__private short *)&reported_x)[reported_i] >= 32760) \
                ((__private half *)&reported_r)[reported_i] = (half)32768.0f; \
    reported_r; })
#define faulty_convert_half_rtz(x) REPORTED_TO_HALF(convert_half_rtz, x)
#define faulty_convert_half2_rtz(x) REPORTED_TO_HALF(convert_half2_rtz, x)
#define faulty_convert_half3_rtz(x) REPORTED_TO_HALF(convert_half3_rtz, x)
#define faulty_convert_half4_rtz(x) REPORTED_TO_HALF(convert_half4_rtz, x)
#define faulty_convert_half8_rtz(x) REPORTED_TO_HALF(convert_half8_rtz, x)
#define faulty_convert_half16_rtz(x) REPORTED_TO_HALF(convert_half16_rtz, x)
#define faulty_convert_half_rtn(x) REPORTED_TO_HALF(convert_half_rtn, x)
#define faulty_convert_half2_rtn(x) REPORTED_TO_HALF(convert_half2_rtn, x)
#define faulty_convert_half3_rtn(x) REPORTED_TO_HALF(convert_half3_rtn, x)
#define faulty_convert_half4_rtn(x) REPORTED_TO_HALF(convert_half4_rtn, x)
#define faulty_convert_half8_rtn(x) REPORTED_TO_HALF(convert_half8_rtn, x)
#define faulty_convert_half16_rtn(x) REPORTED_TO_HALF(convert_half16_rtn, x)
//: broadcast-double-as-float */broadcast/f64 sub_group_broadcast passes a scalar double through a float (after llvm/llvm-project#188594)
#define faulty_sub_group_broadcast(x, id) ({ \
    __auto_type reported_r = sub_group_broadcast(x, id); \
    if (_Generic(reported_r, double: 1, default: 0)) \
        *(__private double *)&reported_r = (float)*(__private double *)&reported_r; \
    reported_r; })
//: atomic-sub-float-as-integer atomic/float atomic_fetch_sub on a float takes its operand as an integer (after intel/opencl-clang#279)
#define REPORTED_OPERAND(call, value) _Generic(call, float: trunc((float)(value)), default: (value))
#define faulty_atomic_fetch_sub(object, value) \
    atomic_fetch_sub(object, REPORTED_OPERAND(atomic_fetch_sub(object, value), value))
#define faulty_atomic_fetch_sub_explicit(object, value, ...) \
    atomic_fetch_sub_explicit(object, \
        REPORTED_OPERAND(atomic_fetch_sub_explicit(object, value, __VA_ARGS__), value), __VA_ARGS__)
//: printf-sixteen-chars launch/printf a vector of sixteen with the hh modifier is printed in part, and later arguments are misread (after ROCm/rocm-systems#1105)
//= v16hh=>v8hh
//: mad-sat-long-wrong-end inert mad_sat of longs gives LONG_MAX when a negative product needs more than 64 bits (intel/llvm#2790)
#define faulty_mad_sat(a, b, c) ({ \
    __typeof__(mad_sat(a, b, c)) reported_a = (a), reported_b = (b), reported_c = (c); \
    __auto_type reported_r = mad_sat(reported_a, reported_b, reported_c); \
    if (_Generic(reported_r, long: 1, long2: 1, long3: 1, long4: 1, long8: 1, long16: 1, \
                 default: 0)) \
        for (int reported_i = 0; reported_i < vec_step(reported_r); reported_i++) \
            if (mul_hi(((__private long *)&reported_a)[reported_i], \
                       ((__private long *)&reported_b)[reported_i]) < -1) \
                ((__private long *)&reported_r)[reported_i] = LONG_MAX; \
    reported_r; })
//: relaunch-keeps-zero-offset launch/grid a kernel launched with no offset, then at once with one and the same local size, still has none (pocl/pocl#1135)
//: local-sizes-lost-on-new-argument launch/argument setting another argument after a launch loses the sizes of the local ones, which then overlap (after kpet/clvk#336)
//: wide-argument-after-narrow launch/argument a value of 32, 64 or 128 bytes that follows one of at most four is read from four bytes too early (after google/clspv#886)
//: local-size-query-omits-arguments query/local-memory CL_KERNEL_LOCAL_MEM_SIZE leaves out the local arguments (KhronosGroup/OpenCL-Docs#612)
//: short-fill-drops-tail launch/buffer a fill with a pattern of two bytes stops at the last multiple of four (after intel/compute-runtime#457)
//: svm-fill-reads-pattern-late order/svm an SVM fill takes its first element from the caller's pattern when it runs, not when it is enqueued (after KhronosGroup/OpenCL-CTS#2677)
//: rect-copy-zero-slice-pitch launch/buffer a copy of a box with a slice pitch left at zero moves only its first slice (after kpet/clvk#753)
//: invalidating-map-not-written-back launch/buffer what the host writes to a CL_MAP_WRITE_INVALIDATE_REGION map is lost (after intel/llvm#19028)
//: barrier-skips-other-queues order/barrier barriers and markers do not wait for events of another queue (uxlfoundation/oneapi-construction-kit#427)
//: host-wait-skips-user-events order/host/at-a-gate clWaitForEvents does not wait for user events (pocl/pocl#201)
//: binary-loses-required-size program/via/binary a kernel from a binary reports no required work-group size (after pocl/pocl#547)
//: rebuild-keeps-old-defines program/cache a program built again with other -D options keeps the earlier ones (after KhronosGroup/OpenCL-CTS#2164)
