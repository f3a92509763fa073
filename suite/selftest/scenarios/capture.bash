# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# `capture`, and the replay of what it has recorded.
. "$SOURCE/suite/selftest/shorthand.bash"

# The exit status of samples/customer.c on a device that cannot play a scene.
LACKING=77

capture() {
    clcheck capture --out c "$@"
}

# Makes c a copy of the stored capture.
copy_sample() {
    rm -rf c
    cp -R "$SOURCE/expected/formats/1/capture" c
    chmod -R u+w c
}

host_has_64_bits() {
    [[ $(getconf LONG_BIT) == 64 ]]
}

# ---- Recording ----

# is_replayed SCENE LAUNCHES: the program prints the same when it is captured, and its launches pass.
is_replayed() {
    build_customer
    run ./customer "$1"
    [[ $status != "$LACKING" ]] || skip "the device lacks what the scene '$1' needs"
    local alone=$out
    exits 0 capture ./customer "$1"
    same "$out" "$alone"
    # The replay must not need the included file.
    rm customer.cl
    exits 0 try c --out o
    same "$(count_with o pass)" "$2"
}

is_replayed_and_judged() {
    is_replayed "$@"
    FAULT=idle-launch exits 1 try c "$BROKEN"
}

test_a_program_is_captured_unchanged_and_replayed() {
    prefer_oclgrind
    is_replayed_and_judged plain 3
}

slow_a_program_is_captured_and_replayed_on_the_installed_driver() {
    is_replayed_and_judged plain 3
}

slow_arguments_that_share_memory_are_replayed() {
    is_replayed_and_judged aliases 3
}

slow_a_mapped_buffer_is_replayed() {
    is_replayed_and_judged mapped 1
}

slow_shared_virtual_memory_is_replayed() {
    # A launch that follows a stored pointer of 32 bits is skipped.
    local launches=1
    if host_has_64_bits; then launches=2; fi
    is_replayed_and_judged shared "$launches"
}

slow_launches_of_several_threads_are_replayed() {
    is_replayed_and_judged threads 20
}

slow_a_linked_program_is_replayed() {
    is_replayed_and_judged linked 1
}

test_images_and_samplers_are_replayed() {
    prefer_oclgrind
    is_replayed_and_judged image 1
    exits 0 clcheck list c
    has "$out" 'try/c/paint/1: kernel paint, program program-2.cl, global 64, local 8' \
        '0 image2d_t to: RGBA UNORM_INT8 image of 64x2x1, changed' '2 sampler_t s: ADDRESS_CLAMP_TO_EDGE, nearest'
}

slow_unified_shared_memory_is_replayed() {
    host_has_64_bits || skip 'needs pointers of 64 bits'
    is_replayed_and_judged unified 2
}

slow_launches_of_a_command_buffer_are_replayed() {
    is_replayed_and_judged commands 4
}

slow_a_program_with_variables_is_replayed_from_its_first_launch() {
    is_replayed_and_judged variable 3
    exits 0 try c try/c/keep/3 --repeat 2
}

slow_a_refused_launch_is_named_and_spoils_no_later_one() {
    build_customer
    REFUSED=yes run capture ./customer variable
    [[ $status != "$LACKING" ]] || skip 'needs variables at program scope'
    has "$err" 'launch 2 of keep will not replay, nor later ones like it: the driver refused'
    exits 0 try c try/c/keep/5 --out o
    same "$(count_with o pass)" 1
}

slow_a_remapped_command_buffer_still_runs() {
    build_customer
    REMAPPED=yes run ./customer commands
    [[ $status != "$LACKING" ]] || skip 'needs cl_khr_command_buffer_multi_device'
    local alone=$out
    REMAPPED=yes exits 0 capture ./customer commands
    same "$out" "$alone"
    has "$err" 'its command buffer has been remapped' 'captured 0 of 4'
}

slow_a_grid_above_the_limit_of_built_in_tests_is_replayed() {
    is_replayed_and_judged wide 1
    exits 0 try c --global 25165824 --local 64
}

test_a_file_that_a_macro_names_is_captured() {
    prefer_oclgrind
    echo '#error not this one' >other.cl
    is_replayed named-include 1
    lacks "$(<c/capture.jsonl)" '"lasting"'
    exits 0 clcheck list c --dump sources
    has "$(<sources/program-2.cl)" 'kernel void thirds' '#error not this one'
    has "$(<sources/program-2.cl.options)" '-D NAME=customer'
}

slow_specialization_constants_are_replayed() {
    require_spirv
    require_installed clang-15 llvm-spirv-15
    build_customer
    cat >module.cl <<'END'
int __attribute__((overloadable)) __spirv_SpecConstant(int, int);
kernel void thirds(global int *out) { out[get_global_id(0)] = __spirv_SpecConstant(7, 1); }
END
    clang-15 -c -emit-llvm --target=spir64 -cl-std=CL1.2 -O0 module.cl -o module.bc
    llvm-spirv-15 module.bc -o module.spv
    CONSTANT=yes exits 0 capture ./customer spirv
    grep -q '"constants":{"7":"d2040000"}' c/capture.jsonl
    exits 0 try c
}

test_a_binary_is_replayed_but_the_user_is_told_of_it() {
    prefer_oclgrind
    build_customer
    exits 0 capture ./customer plain binary
    has "$err" '1 of them will not replay on another device' OPENCV_OPENCL_CACHE_ENABLE=0
    exits 0 try c
}

test_repeats_leave_room_for_a_late_kernel() {
    prefer_oclgrind
    build_customer
    exits 0 capture --limit 1 ./customer repeats
    has "$err" 'repeats of kernels that are in the capture' '; 0 skipped'
    exits 0 clcheck list c try/c/thirds try/c/add/128
    same "$(grep -c ^try <<<"$out")" 2
}

slow_a_module_is_captured_and_tried() {
    require_spirv
    require_installed clang-15 llvm-spirv-15
    build_customer
    clang-15 -c -emit-llvm --target=spir64 -cl-std=CL1.2 -O0 -D STEP=2 customer.cl -o module.bc
    llvm-spirv-15 module.bc -o module.spv
    exits 0 capture ./customer spirv
    exits 0 try c/

    exits 2 try module.spv
    # A driver need not tell the types of a module's arguments, and the user then fills them in.
    sed -E 's/struct .* # the driver does not tell its type/buffer float[64] random/' "$D/.out" >module.header
    exits 0 try module.spv try/module/thirds --against "$(device)"
    FAULT=idle-launch exits 0 repro c "$BROKEN"
    cmp repro/kernel.spv module.spv
}

slow_what_cannot_be_captured_is_named() {
    build_customer
    exits 0 capture --limit 1 ./customer gate floats large
    has "$err" 'launch 1 of add, and later ones like it: it may be waiting for a user event' \
        'launch 3 of add, and later ones like it: the capture has reached its --limit'
    test "$(cat c/bytes/* | wc -c)" -le 1048576
    exits 1 try c --out o
    same "$(count_with o skip)" 2
    same "$(count_with o pass)" 2
}

test_the_layer_does_not_wait_for_the_program() {
    build_customer
    ./customer callback >alone
    timeout 120 clcheck capture ./customer callback >under-the-layer
    cmp alone under-the-layer
}

launch_beside_another_is_captured() {
    rm -rf c
    exits 0 capture ./customer beside
    [[ $err != *'may be waiting for a user event'* ]]
}

# On a busy machine, the layer may take the launch for one that waits for the user event, and skip it.
test_outputs_that_another_queue_may_have_written_are_not_kept() {
    build_customer
    wait_until launch_beside_another_is_captured
    has "$err" 'launch 2 of add has no outputs: another command'
}

test_launches_are_chosen_and_equal_bytes_are_stored_once() {
    prefer_oclgrind
    build_customer
    exits 0 capture --kernel 'a*' --launch 1,4-5 ./customer plain floats plain
    same "$(try c --dry-run | cut -d ' ' -f 1 | xargs)" 'try/c/add/1 try/c/add/4 try/c/add/5'
    same "$(find c/bytes -name '*-8192' | wc -l)" 3
}

slow_the_programs_ending_is_passed_on() {
    build_customer
    exits 3 capture ./customer plain leave
    exits 2 capture ./customer plain
    rm -r c
    exits $((128 + 6)) capture ./customer plain abort
    exits 0 try c --out o
    same "$(count_with o pass)" 3
}

test_a_layer_that_was_not_loaded_is_reported() {
    prefer_oclgrind
    build_customer
    exits 3 capture env -u OPENCL_LAYERS -u LD_PRELOAD ./customer plain leave
    has "$err" 'the layer was never loaded'
    exits 127 capture ./absent
    test ! -e c
}

# is_captured_without_layers COMMAND...: to which the scene is added. The loader is told of no layer.
is_captured_without_layers() {
    [[ -e $BUILD/clcheck-preload.so ]] || skip 'needs the GNU C library'
    rm -rf c o
    exits 0 capture env -u OPENCL_LAYERS "$@" plain image
    exits 0 try c --out o
    same "$(count_with o pass)" 4
}

test_a_loader_that_takes_no_layers_is_no_obstacle() {
    prefer_oclgrind
    build_customer
    is_captured_without_layers ./customer
    # The program's loader is then not among the libraries that all others see.
    cc -pthread -shared -fPIC -Dmain=play "$SAMPLES/customer.c" -lOpenCL -o customer.so
    cc "$SAMPLES/opener.c" -ldl -o opener
    is_captured_without_layers ./opener ./customer.so
}

test_a_program_that_asks_its_loader_for_each_function_is_captured() {
    prefer_oclgrind
    cc "$SAMPLES/opener.c" -ldl -o opener
    exits 0 capture env -u OPENCL_LAYERS ./opener libOpenCL.so.1
    exits 0 try c
    rm -r c
    exits 0 capture ./opener libOpenCL.so.1
    has "$err" 'captured 1 of 1 launch'
}

slow_a_library_that_forwards_to_the_loader_is_no_obstacle() {
    prefer_oclgrind
    cc "$SAMPLES/opener.c" -ldl -o opener
    cc -shared -fPIC "$SAMPLES/forwarder.c" -ldl -o forwarder.so
    exits 0 capture ./opener ./forwarder.so
    has "$err" 'captured 1 of 1 launch'
}

slow_a_program_with_a_sanitizer_starts() {
    echo 'int main(void) { return 7; }' >plain.c
    run sh -c 'cc -fsanitize=address plain.c && ./a.out'
    [[ $status == 7 ]] || skip 'needs AddressSanitizer'
    exits 7 capture ./a.out
}

slow_the_preloaded_library_can_be_left_out() {
    exits 0 capture --no-preload env
    lacks "$out" clcheck-preload
}

# The injector finds the functions that it stands in for with RTLD_NEXT.
test_another_preloaded_library_keeps_working() {
    prefer_oclgrind
    build_customer
    FAULT_EDIT='#include=>#define kernel kernel __attribute__((unused))
#include' FAULT_LOG=$D/seen exits 0 ./broken clcheck capture ./customer plain
    has "$err" 'captured 3 of 3'
    test -s seen
}

# ---- Launches that are not judged ----

test_every_report_counts_the_launches_that_were_not_judged() {
    prefer_oclgrind
    build_customer
    exits 0 capture --limit 1 ./customer floats large large large
    exits 1 try c --out o
    has "$out" '1 of the 4 launches that the program made was checked' \
        '1 passed, 0 failed, 3 not judged; the run is incomplete'
    has "$(grep -e '<h1' -e '<p>1 of' -e '</td>' o/report.html)" \
        'The run is incomplete' '3 not judged' '1 of the 4 launches'
    has "$(<o/junit.xml)" 'tests="4" failures="0" errors="3" skipped="0"'

    exits 1 clcheck merge o --out m
    has "$(<m/summary.md)" 'The run is incomplete' '| **incomplete** | 0 | 0 | 1 | 0 | 0 | 3 |' \
        '1 of the 4 launches' '- 3 cases: not captured'
    exits 1 try c --format tap
    same "$(grep -c '^not ok . - try/c/add/. on [0-9:]*$' <<<"$out")" 3
}

slow_launches_that_were_not_selected_are_not_missing() {
    build_customer
    exits 0 capture --limit 1 ./customer floats large
    exits 0 try c try/c/thirds
    rm -r c
    exits 0 capture --kernel thirds --limit 1 ./customer floats large
    exits 0 try c
    has "$out" '1 of the 2 launches'
}

# A line of a capture ends with its checksum, so this scenario gives that too.
test_launches_that_the_layer_cannot_see_are_missing() {
    prefer_oclgrind
    copy_sample
    echo '{"type":"notice","message":"unseen","sum":"26f983482906dabf"}' >>c/capture.jsonl
    exits 1 try c try/c/thirds
    has "$out" 'launches may be missing: unseen'
}

slow_a_capture_that_is_cut_off_is_incomplete() {
    prefer_oclgrind
    copy_sample
    sed -i '7,$d' c/capture.jsonl
    exits 1 try c
    has "$out" 'launches may be missing: the capture is cut off' '1 of the 1 or more launches'
    exits 1 try c try/c/thirds
    exits 0 try c try/c/thirds/1
}

slow_a_launch_that_changes_a_stored_pointer_is_not_judged() {
    host_has_64_bits || skip 'needs pointers of 64 bits'
    build_customer
    sed -i 's/.*holder.0..*/if (!get_global_id(0)) holder[0] += 4;/' customer.cl
    run capture ./customer shared
    [[ $status != "$LACKING" ]] || skip 'needs shared virtual memory'
    FAULT_EDIT='+= 4=>+= 8' exits 1 try c try/c/follow "$BROKEN"
    has "$out" 'the pointers that it may store are not compared'
}

slow_a_launch_that_never_returned_is_replayed() {
    copy_sample
    sed -i '/"type":"after"/,$d' c/capture.jsonl
    exits 1 try c
    has "$out" 'nothing says what is right' '0 passed, 0 failed'
    FAULT=segfault-in-launch exits 1 try c "$BROKEN"
    has "$out" 'CRASH try/c/thirds/1'
    sed -i '/"type":"built"/,$d' c/capture.jsonl
    FAULT=segfault-in-build exits 1 try c try/c/build/1 "$BROKEN"
}

# The source names an extension of the capturing device, and the fault takes that from its list.
slow_only_the_error_of_a_build_shows_that_the_device_lacks_something() {
    local extension=cl_khr_byte_addressable_store
    build_customer
    printf '#ifdef %s\n#endif\n' "$extension" >>customer.cl
    exits 0 capture ./customer floats

    export FAULT=atomics-not-advertised
    FAULT_EDIT='0.333333f=>oops' run try c "$BROKEN" --out unrelated
    same "$(cases unrelated status)" error
    same "$(completeness unrelated)" complete
    FAULT_EDIT=$'0.333333f=>0;\n#error '"$extension"$'\n' run try c "$BROKEN" --out named
    same "$(cases named status)" skip
    same "$(completeness named)" complete
}

# ---- Differences ----

slow_a_buffer_that_is_written_beside_its_sub_buffer_is_a_doubt() {
    build_customer
    exits 0 capture ./customer overlap
    FAULT=idle-launch exits 1 try c "$BROKEN"
    has "$out" 'doubt: The arguments 0 and 1 are different objects for the same memory'
}

slow_a_difference_names_the_first_launch() {
    copy_sample
    FAULT_EDIT='= 7;=>= 8;' exits 1 try c "$BROKEN"
    has "$out" 'differs from the capture on Portable Computing Language 3.1+debian: whole[0]: expected 8, got 9' \
        $': try/c/relay/1\n'
}

# The buffer's type is a typedef. Its one product has one right value.
slow_a_tolerance_stands_in_for_the_samples() {
    prefer_oclgrind
    copy_sample
    export FAULT_EDIT='0.333333f=>0.333334f'
    exits 1 try c try/c/thirds "$BROKEN"
    exits 0 try c try/c/thirds "$BROKEN" --tolerance 1e-5
    export FAULT_EDIT='0.333333f=>0.3334f'
    exits 1 try c try/c/thirds "$BROKEN" --tolerance 1e-5
    exits 0 try c try/c/thirds "$BROKEN" --compare thirds:out=float:1e-3
    exits 2 try c --compare thirds:outt=ignore
    has "$err" 'no launch has such a buffer'
}

slow_the_worst_launch_is_named_and_reproduced() {
    prefer_oclgrind
    build_customer
    exits 0 capture ./customer plain floats
    export FAULT_EDIT='get_global_id(0)] =>get_global_id(0) ^ 1] '
    exits 1 try c "$BROKEN"
    has "$out" 'the first launch that differs on 0:0: try/c/add/1' '  1. try/c/thirds/1: '
    exits 0 repro c "$BROKEN" --time 0
    has "$out" '4 launches fail' 'try/c/thirds/1 on'
}

# storing STATUS TYPE STATEMENT [LINE...]: the verdict on a kernel whose statement stores E, which is 0
# when it is captured and 1 on the broken driver. The lines come before the kernel.
storing() {
    printf '%s\n' '#define E 0' "${@:4}" >customer.cl
    echo "kernel void thirds(global $2 *out) { uint i = get_global_id(0); $3; }" >>customer.cl
    rm -rf c o
    exits 0 capture ./customer floats
    FAULT_EDIT='define E 0=>define E 1' run try c "$BROKEN" --out o
    same "$(cases o status) ${*:2}" "$*"
}

slow_integers_that_look_like_floats_have_no_tolerance() {
    prefer_oclgrind
    build_customer
    storing fail id 'out[i] = 1000000000 + i + E' 'typedef unsigned int id;'
    storing fail word "out[i] = (word){ { 'A' + E, 'B', 'C', 'D' } }" 'typedef struct { char c[4]; } word;'
    storing fail pair 'out[i] = (pair){ 1.5f, E }' 'typedef struct { float f; int n; } pair;'
    storing fail quad 'out[i].v = (uint4)(1, 2, 3, 4 + E)' \
        'typedef struct { float3 v; } other;' 'typedef struct { uint4 v; } quad;'
}

slow_a_large_value_gives_no_tolerance_to_a_small_one() {
    prefer_oclgrind
    build_customer
    storing fail float4 'out[i] = (float4)(1e6f, 1e6f, 1e6f, 1 + E)'
    storing fail float 'out[i] = i ? E : 1e20f'
    storing fail half 'if (E) vstore_half_rtz(1.0009f + i, i, out); else vstore_half(1.0009f + i, i, out)'
}

# No device is known to flush denormals, or to lose a sign.
slow_denormals_and_the_sign_of_zero_are_compared() {
    prefer_oclgrind
    build_customer
    storing fail float 'out[i] = as_float(5 + E)'
    storing fail float 'out[i] = E ? 0.0f : -0.0f'
}

slow_a_name_that_only_seems_to_stand_for_a_float_has_no_tolerance() {
    prefer_oclgrind
    build_customer
    storing fail Float 'out[i] = 1000000000 + E' 'typedef uint Float;'
    storing fail T 'out[i] = 1000000000 + E' '/* typedef float T; */ typedef unsigned int T;'
    storing fail T 'out[i].n = 1000000000 + E' \
        '#if 0' 'typedef float T;' '#else' 'typedef struct { int n; } T;' '#endif'
    storing fail T 'out[i] = 1000000000 + E' '#define float int' 'typedef float T;'
}

slow_a_type_that_is_known_is_compared_as_such() {
    prefer_oclgrind
    build_customer
    storing pass T 'out[i] = exp(1.0f + i / 64.0f) * (1 + E * 0x1p-23f)' \
        '#ifndef H' '#define H' typedef 'float4 /* ! */ T ;' 'typedef T U;' 'typedef struct { T t; } S;' '#endif'
    storing pass float3 'vstore4((float4)(1, 2, 3, E), i, (global float *)out)'
}

# ---- The stored format ----

test_the_sample_of_format_1_is_read_whole() {
    prefer_oclgrind
    copy_sample
    printf '\357\273\277' >dos
    sed 's/$/\r\n/' c/capture.jsonl >>dos
    mv dos c/capture.jsonl
    # The exit status is left aside: two of its launches were not captured.
    run try c/capture.jsonl --out o
    same "$err" ''
    same "$(cases o status | wc -l)" 11
    test "$(count_with o pass)" -ge 7
}

test_the_sample_of_format_2_is_read_whole() {
    prefer_oclgrind
    run try "$SOURCE/expected/formats/2/capture" --out o
    same "$err" ''
    same "$(cases o status | wc -l)" 11
    same "$(count_with o fail)" 0
    test "$(count_with o pass)" -ge 6
}

# complains STATUS COMPLAINT: of the damaged capture, which is then made whole again.
complains() {
    exits "$1" try c try/c/add/1
    has "$err" "$2"
    copy_sample
}

test_a_damaged_line_is_named() {
    prefer_oclgrind
    copy_sample
    truncate -s -150 c/capture.jsonl
    complains 0 'c/capture.jsonl is cut off at line'
    sed -i '$d' c/capture.jsonl
    head -c 99 /dev/zero >>c/capture.jsonl
    complains 0 'is cut off at line'
    sed -i '5s/"64"/"32"/' c/capture.jsonl
    complains 2 'c/capture.jsonl:5: the capture is damaged: the line does not match'
    sed -i '5s/^{//' c/capture.jsonl
    complains 2 'c/capture.jsonl:5: the capture is damaged'
    sed -i 3d c/capture.jsonl
    complains 2 'refers to a line that is missing'
    sed -i '1s/"format":1/"format":3/' c/capture.jsonl
    complains 2 'has the format 3'
    truncate -s 0 c/capture.jsonl
    complains 2 'c/capture.jsonl is empty'
}

test_damaged_bytes_are_named() {
    prefer_oclgrind
    copy_sample
    rm c/bytes/*-8192
    complains 2 '-8192: No such file'
    truncate -s 5 c/bytes/*-8192
    complains 2 'it has 5 bytes, and not 8192'
    for file in c/bytes/*-8192; do
        printf xx | dd of="$file" conv=notrunc status=none
    done
    complains 2 'its bytes are not those that were captured'
}
