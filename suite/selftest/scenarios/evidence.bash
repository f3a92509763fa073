# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# How far a device may differ from another. The other device is the same one. An edit of the source
# makes the tested one behave as another correct driver might, or as a wrong one.
. "$SOURCE/suite/selftest/shorthand.bash"

# kernel OUTPUT TYPE STATEMENTS [LINE...]: k.cl, which has 256 items in groups of 16. Each has its number
# `i`, a float `x` of its own from 0.3 up, and `out`, which points to that TYPE. OUTPUT is its buffer in the header.
kernel() {
    grep -Eq '^clang(-[0-9]+)?$' <<<"$(compgen -c clang)" || skip 'needs clang, which is not installed'
    {
        printf '%s\n' '/*!' '[config]' "build_options: ${OPTIONS:--w}" '[test]' 'kernel_name: k' 'global_size: 256' \
            'local_size: 16' "arg_in: 0 buffer $1 repeat 0" "arg_out: 0 buffer $1" \
            "arg_in: 1 buffer float[256] $(seq -s ' ' 0.3 0.0131 3.65)" '!*/' "${@:4}"
        echo "kernel void k(global $2 *out, global const float *in) { uint i = get_global_id(0); float x = in[i]; $3; }"
    } >k.cl
}

# verdict STATUS EDIT [OPTION...]: the edit must have changed an output, so that an exact comparison fails.
verdict() {
    rm -rf o
    FAULT_EDIT=$2 exits 1 try k.cl --against "$(device)" "$BROKEN" --compare 0=uchar:0
    FAULT_EDIT=$2 run try k.cl --against "$(device)" "$BROKEN" --out o "${@:3}"
    same "$(cases o status) after $2" "$1 after $2"
    message=$(cases o message)
}

# ULPS(x, n) is n steps further from zero.
ULPS='#define ULPS(x, n) as_float(as_int(x) + (n))'

test_floats_behind_bytes_may_differ_as_their_functions_may() {
    prefer_oclgrind
    kernel 'uchar[1024]' uchar '((global float *)out)[i] = ULPS(exp(x), 0) - 1.5f' "$ULPS"
    verdict pass 'x), 0)=>x), i % 2 ? 3 : -3)'
    verdict fail 'x), 0)=>x), i == 99 ? 24 : 0)'
    has "$message" 'arg0[99]: expected 3.4' '1 of 256 values differ' 'times what is allowed'
}

slow_a_list_may_come_in_any_order_but_must_keep_its_records() {
    prefer_oclgrind
    kernel 'int[513]' int 'if (x > 1) { int at = atomic_inc(out); out[1 + 2 * at] = i; out[2 + 2 * at] = 1000 + 3 * i; }'
    verdict pass 'get_global_id(0)=>255 - get_global_id(0)'
    verdict fail '3 * i=>3 * (i ^ 1)'
    has "$message" 'once its records of 8 bytes are sorted'
}

slow_a_product_may_be_fused_but_not_rounded_wrongly() {
    prefer_oclgrind
    kernel 'float[256]' float 'out[i] = x * x - 1.7f' '#pragma OPENCL FP_CONTRACT OFF'
    verdict pass 'x * x - 1.7f=>fma(x, x, -1.7f)'
    kernel 'float[256]' float 'out[i] = ULPS(x * x, 0)' "$ULPS"
    verdict fail 'x, 0)=>x, 1)'
}

slow_a_product_may_be_fused_with_only_one_of_its_sums() {
    prefer_oclgrind
    kernel 'float[256]' float 'float p = x * x, near = rint(x * 64) / 64; near *= near; out[i] = (near - p) + (p - near)' \
        '#pragma OPENCL FP_CONTRACT OFF'
    verdict pass '(p - near)=>fma(x, x, -near)'
    sed -i 's/float p = x \* x,/float2 q = (float2)(x, 0); q *= x; float p = q.x,/' k.cl
    verdict pass '(p - near)=>fma(x, x, -near)'
}

slow_an_exact_product_in_a_variable_loosens_no_sum() {
    prefer_oclgrind
    kernel 'int[256]' int 'float p = i * 0.5f; out[i] = (int)(p + 0.5f)'
    verdict fail 'p + 0.5f=>p'
}

slow_a_pixel_may_be_off_only_where_it_is_nearly_a_tie() {
    prefer_oclgrind
    kernel 'uchar[256]' uchar 'out[i] = convert_uchar_sat_rte(ULPS(sqrt((i / 2.0f) * (i / 2.0f)), 0))' "$ULPS"
    verdict pass ')), 0)=>)), 1)'
    verdict fail 'sat_rte(=>sat_rtp(0.01f + '
}

slow_a_sum_in_fixed_point_may_differ_as_its_terms_may() {
    prefer_oclgrind
    kernel 'int[4]' int 'atomic_add(out + i % 4, (int)(ULPS(sin(7 * x), 0) * 0x1p24f))' "$ULPS"
    verdict pass 'x), 0)=>x), 2)'
    verdict fail '0x1p24f=>(i == 9 ? 0x1.01p24f : 0x1p24f)'
}

slow_each_member_of_a_struct_has_its_own_type() {
    prefer_oclgrind
    kernel 'untyped[1024]' item 'out[i].c = i; out[i].f = ULPS(log(x + 1), 0); out[i].n = -1L - i; ((global char *)&out[i])[2] = 0' \
        "$ULPS" 'typedef struct { char c; float f; long n; } item;'
    verdict pass '1), 0)=>1), 2)'
    verdict fail '-1L=>-2L'
    verdict fail 'c = i=>c = i + (i == 3)'
}

slow_what_has_a_wide_bound_is_a_note() {
    prefer_oclgrind
    kernel 'float[256]' float 'out[i] = ULPS(native_exp(x), 0)' "$ULPS"
    verdict note 'x), 0)=>x), 3000)'
    has "$message" native_
    verdict fail 'native_exp(=>native_exp2('
    OPTIONS=-cl-fast-relaxed-math kernel 'float[256]' float 'out[i] = (x + 1000) - in[0]'
    verdict note '(x + 1000) - in[0]=>x + 999.7f'
    has "$message" 'fast maths'
}

slow_a_value_that_was_never_set_is_a_note() {
    kernel 'float[1024]' float4 'float4 v; v.xyz = x; out[i] = v'
    verdict note 'float4 v;=>float4 v = 9;'
    has "$message" 'a variable that was not set'
    verdict fail 'v.xyz = x=>v = 9; v.xy = x'
}

slow_outputs_that_depend_on_the_order_are_not_judged() {
    prefer_oclgrind
    kernel 'int[2]' int 'atomic_xchg(out, i)'
    verdict skip 'get_global_id(0)=>(77 + get_global_id(0)) % 256'
    same "$(cases o cause) $(completeness o)" 'varies incomplete'
    verdict pass 'get_global_id(0)=>(77 + get_global_id(0)) % 256' --compare arg0=ignore
}

slow_what_is_left_of_a_sum_may_differ_with_the_last_bit_of_a_term() {
    prefer_oclgrind
    kernel 'float[256]' float 'float y = ULPS(sin(x), 0), s = y + 3; out[i] = s - 3 - y' "$ULPS"
    verdict pass 'x), 0)=>x), 1)'
}

slow_an_integer_gets_none_of_the_liberties_of_floats() {
    prefer_oclgrind
    OPTIONS=-cl-fast-relaxed-math kernel 'int[256]' int 'out[i] = as_int(x) > 0 ? -1 - (int)i : 0'
    verdict fail '-1 - (int)i=>12345'
}

slow_pixels_that_look_like_nans_are_compared() {
    prefer_oclgrind
    kernel 'uchar[1024]' uchar 'if (i) vstore4((uchar4)(10, 20, 200, 255), i, out); else *(global float *)out = x'
    verdict fail '10, 20=>60, 20'
}

slow_a_nan_behind_bytes_may_have_any_payload() {
    prefer_oclgrind
    kernel 'uchar[1024]' uchar '((global float *)out)[i] = as_float(as_int(asin(x + 2)) | 0)'
    verdict pass '| 0=>| 0x12345'
    verdict fail '| 0=>& 0x12345'
}

slow_a_cast_leaves_floats_their_liberties() {
    prefer_oclgrind
    OPTIONS=-cl-denorms-are-zero kernel 'float[256]' float 'out[i] = as_float(i + 1); if (x < 0) *(global int *)out = 0'
    verdict pass 'i + 1=>0'
}

slow_padding_of_the_parameter_is_a_note_where_a_cast_reaches_it() {
    prefer_oclgrind
    kernel 'int[1024]' int3 '((global int4 *)out)[i] = (int4)(i, 1, 2, 3)'
    verdict note '2, 3)=>2, 999)'
    has "$message" padding
    verdict fail '2, 3)=>999, 3)'
}

slow_padding_in_one_type_hides_no_value_of_another() {
    prefer_oclgrind
    kernel 'float[1024]' float 'if (i) ((global float4 *)out)[i] = (float4)(x, 1, 2, 3); else *(global float3 *)out = 1'
    verdict fail '2, 3)=>2, 999)'
}

slow_a_sample_that_is_no_number_allows_only_that() {
    prefer_oclgrind
    kernel 'float[256]' float 'out[i] = acos(exp(x * 0 - 1e-9f)) + x'
    verdict fail ') + x=>) + x + 1000'
    verdict pass ') + x=>) + (i % 2 ? x : NAN)'
}

slow_the_preprocessor_knows_pragmas_and_standard_macros() {
    prefer_oclgrind
    kernel 'float[256]' float $'\n#pragma unroll N\nfor (int j = 0; j < N; j++) out[i] = ULPS(exp(x), 0)' "$ULPS" \
        '#if FLT_MANT_DIG == 24 && defined M_PI_F' '#define N 2' '#endif'
    verdict pass 'x), 0)=>x), 2)'
}

slow_a_scan_keeps_the_order_of_its_items() {
    OPTIONS=-cl-std=CL3.0 kernel 'int[256]' int 'out[i] = work_group_scan_inclusive_add((int)i) + 1'
    run try k.cl --against "$(device)"
    [[ $status == 0 ]] || skip 'needs work-group collective functions'
    verdict fail ') + 1=>) + 1000'
}

slow_a_list_may_come_in_any_order_after_a_broadcast() {
    OPTIONS=-cl-std=CL3.0 kernel 'int[257]' int \
        'int g = work_group_broadcast((int)get_group_id(0), 0); out[1 + atomic_inc(out)] = 100 * g + i % 16'
    run try k.cl --against "$(device)"
    [[ $status == 0 ]] || skip 'needs work-group collective functions'
    verdict note 'g + i % 16=>g + 15 - i % 16'
    verdict fail 'g + i % 16=>g + i % 15'
}

# Its one group fills the list in the same order each time, and an option reverses that.
slow_a_cpu_gives_the_samples_that_a_gpu_must_not() {
    [[ $(clcheck devices) == *'Portable Computing Language'* ]] || skip 'needs PoCL'
    kernel 'int[17]' int 'out[1 + atomic_inc(out)] = ITEM' '#ifndef ITEM' '#define ITEM i' '#endif'
    sed -i 's/^global_size: 256/global_size: 16/' k.cl
    FAULT_AS_GPU=yes exits 0 try k.cl --against-options -DITEM=15-i "$BROKEN"
    FAULT_AS_GPU=yes exits 1 try k.cl --against-options -DITEM=16-i "$BROKEN"
}

slow_the_user_has_the_last_word() {
    prefer_oclgrind
    kernel 'uchar[1024]' uchar 'vstore4(as_uchar4(ULPS(x, 0)), i, out)' "$ULPS"
    verdict fail 'x, 0)=>x, 50)'
    has "$message" 'Nothing in the kernel has a tolerance'
    verdict fail 'x, 0)=>x, 50)' --compare other:0=ignore
    has "$message" 'No --compare names'
    verdict pass 'x, 0)=>x, 50)' --compare k:0=float:1e-5
    verdict fail 'x, 0)=>x, 500)' --compare k:0=float:1e-5
    verdict pass ', i, out=>, 255 - i, out' --compare 0=unordered:4
}

slow_without_clang_the_message_says_what_is_missing() {
    prefer_oclgrind
    kernel 'float[256]' float 'out[i] = ULPS(exp(x), 0)' "$ULPS"
    only_tools clcheck env cc ld
    FAULT_EDIT='x), 0)=>x), 2)' exits 0 env PATH="$D/bin" clcheck try k.cl --device "$(device)" --against "$(device)" "$BROKEN"
    has "$out" 'the default of --tolerance' 'that needs clang'
    FAULT_EDIT='x), 0)=>x), 999)' exits 1 env PATH="$D/bin" clcheck try k.cl --device "$(device)" --against "$(device)" "$BROKEN"
}

slow_a_reproducer_allows_what_the_comparison_does() {
    prefer_oclgrind
    kernel 'int[513]' int 'int at = atomic_inc(out); out[1 + 2 * at] = i; out[2 + 2 * at] = 1000 + 3 * i'
    FAULT_EDIT='3 * i=>3 * (i ^ 1)' exits 0 repro k.cl --against "$(device)" "$BROKEN" --time 0
    cc repro/repro.c -lOpenCL
    FAULT_EDIT='get_global_id(0)=>255 - get_global_id(0)' exits 0 ./broken ./a.out
}
