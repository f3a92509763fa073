# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Whose bug it is: Oclgrind checks a user's kernel that fails.
. "$SOURCE/suite/selftest/shorthand.bash"

# doubts_are_right COUNT PATTERN...: of those tests of doubts.cl, the ones named bad-* have a mistake,
# in a line that is marked. The fault keeps the mistakes from doing harm on the device.
doubts_are_right() {
    require_installed oclgrind
    cp "$SAMPLES/doubts.cl" .
    FAULT=idle-launch exits 1 try doubts.cl "${@:2}" "$BROKEN" --out o
    same "$(count_with o fail)" "$1"

    local name doubt checked place='.*doubts\.cl:([0-9]+).*/\* here \*/'
    cases o test doubt checked | tr '\t' '\037' >verdicts
    while IFS=$'\037' read -r name doubt checked; do
        if [[ $name == */bad-* ]]; then
            [[ $doubt =~ $place ]] || fail "$name has no doubt with the marked line: $doubt $checked"
            has "$(sed -n "${BASH_REMATCH[1]}p" doubts.cl)" '/* here */'
        else
            same "$name: $doubt" "$name: "
            has "$name: $checked" 'Oclgrind finds no mistake'
        fi
    done <verdicts
}

test_a_race_gets_a_doubt_and_a_valid_kernel_none() {
    prefer_oclgrind
    doubts_are_right 2 try/doubts/bad-missing_barrier try/doubts/valid-exchange
}

slow_only_a_kernel_with_a_mistake_gets_a_doubt() {
    doubts_are_right 20
}

slow_a_doubt_heads_the_report_and_stops_the_reduction() {
    require_installed oclgrind
    cp "$SAMPLES/doubts.cl" .
    exits 0 repro doubts.cl try/doubts/bad-read_past_end
    has "$out" 'The source was not reduced: a kernel with a mistake'
    has "$(sed -n 3p repro/REPORT.md)" '**The kernel itself may be at fault'
}

test_stores_of_one_value_to_one_place_are_called_a_race() {
    prefer_oclgrind
    require_installed oclgrind
    printf '%s\n' '/*!' '[test]' 'kernel_name: k' 'global_size: 4' 'arg_out: 0 buffer int[1] 2' '!*/' \
        'kernel void k(global int *p) { *p = 1; }' >k.cl
    exits 1 try k.cl
    has "$out" 'The kernel has a race, in which several items store the same value' 'k.cl:7'
    lacks "$out" 'finds no mistake'
}

slow_what_only_older_compilers_take_is_a_doubt() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[config]
!*/
kernel void k(global int *p) { global float *q = p; }
EOF
    FAULT_EDIT='= p=>= oops' exits 1 try k.cl "$BROKEN" --out o
    has "$(first_with o error doubt)" 'k.cl:4: kernel void k'
}

slow_outputs_that_depend_on_the_drivers_choice_are_a_doubt() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
global_size: 64
arg_out: 0 buffer uint[64]
!*/
kernel void k(global uint *out) { out[get_global_id(0)] = get_local_size(0) + 100; }
EOF
    FAULT_EDIT='+ 100=>+ 999' exits 1 try k.cl --against oclgrind "$BROKEN" --out o
    has "$(first_with o fail doubt)" 'depend on the local size'
}

slow_the_order_of_a_list_is_no_doubt() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
global_size: 64 4
dimensions: 2
arg_in: 0 buffer uint[513] repeat 0
arg_out: 0 buffer uint[513]
!*/
kernel void k(global uint *out)
{
    for (int turn = 0; turn < 2; turn++)
        out[1 + atomic_inc(out)] = 9 * get_global_id(0) + get_global_id(1) + 100;
}
EOF
    FAULT_EDIT='+ 100=>+ 999' exits 1 try k.cl --against oclgrind "$BROKEN"
    has "$out" 'Oclgrind finds no mistake'
}

slow_a_check_that_could_not_run_says_why() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
arg_out: 0 buffer int[1] 1
!*/
#if __OPENCL_VERSION__ < 200
#error too old
#endif
kernel void k(global int *p) { *p = 2; }
EOF
    exits 1 try k.cl
    has "$out" 'Oclgrind has not checked the kernel: it does not build there: too old'
    only_tools clcheck ld
    exits 1 env PATH="$D/bin" clcheck try k.cl --device "$(device)"
    has "$out" 'it is not installed (Debian: oclgrind)'
}

test_a_doubt_is_found_after_earlier_kernels_have_used_up_oclgrinds_limit() {
    prefer_oclgrind
    require_installed oclgrind
    printf '%s\n' '/*!' '[config]' 'kernel_name: k' 'global_size: 200' 'local_size: 1' \
        '[test]' 'name: a' 'arg_out: 0 buffer int[200] repeat 77' \
        '[test]' 'name: b' 'arg_out: 0 buffer int[200] repeat 78' '!*/' \
        'kernel void k(global int *p) { int unset[2]; p[get_global_id(0)] = unset[get_local_id(0)]; }' >k.cl
    exits 1 try k.cl --jobs 1 --out o
    same "$(cases o doubt | grep -c 'Uninitialized value')" 2
}
