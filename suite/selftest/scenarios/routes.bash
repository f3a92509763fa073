# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The routes to a device, offline compilers, and capabilities that are only assumed.
. "$SOURCE/suite/selftest/shorthand.bash"

TEST=barrier/branch/argument
# A group that fits one vector would run in lockstep, and not miss its barriers.
SHAPE=(--seed 3 --local 129 --global 129)

# large_group ARGUMENT...: `clcheck run` with that shape.
large_group() {
    clcheck run --device "$(device)" "${SHAPE[@]}" "$@"
}

# Prints the routes that this device and this machine have, with commas between them. Any other
# must be refused by name.
usable_routes() {
    local route usable=()
    for route in source spirv spirv-opt binary link; do
        run large_group "$TEST" --via "$route"
        if [[ $status == 0 ]]; then
            usable+=("$route")
        elif [[ -v SELFTEST_EVERY_ROUTE || $status != 2 || $route != spirv* ]]; then
            fail "the route $route cannot be had here: $out $err"
        elif [[ $out != *'needs SPIR-V'* ]]; then
            has "$err" llvm-spirv-15
        fi
    done
    tr ' ' , <<<"${usable[*]}"
}

# is_caught_by_its_route ROUTE FAULT: and by no other, and is reproduced.
is_caught_by_its_route() {
    local routes
    routes=$(usable_routes)
    export FAULT=$2
    exits 1 large_group "$TEST" --via "$routes" "$BROKEN" --out o
    # The results name every route but the default one.
    same "$(cases o status via | grep -v '^pass')" $'fail\t'"${1#source}"
    exits 1 replay "$(first_with o fail replay)"

    # `repro` tries fifteen local sizes. This keeps PoCL from compiling the kernel for each.
    POCL_WORK_GROUP_SPECIALIZATION=0 same_calls run "$TEST" --device "$(device)" "${SHAPE[@]}" --via "$1"
    has "$(<r/REPORT.md)" "| Route | $1 |"
}

slow_a_fault_of_source_is_caught_by_that_route() {
    is_caught_by_its_route source source-loses-arguments
}

slow_a_fault_of_spirv_is_caught_by_that_route() {
    require_spirv
    is_caught_by_its_route spirv spirv-loses-barriers
}

slow_a_fault_of_optimised_spirv_is_caught_by_that_route() {
    require_spirv
    is_caught_by_its_route spirv-opt spirv-opt-loses-barriers
}

slow_a_fault_of_binaries_is_caught_by_that_route() {
    is_caught_by_its_route binary binary-loses-arguments
}

slow_a_fault_of_linking_is_caught_by_that_route() {
    is_caught_by_its_route link link-loses-arguments
}

with_broken_linker() {
    FAULT=link-loses-arguments large_group "$TEST" --via source,link "$BROKEN" "$@"
}

test_baselines_diffs_merges_and_reports_know_the_route() {
    prefer_oclgrind
    # Where a buffer's handle has four bytes, the fault takes that away too.
    local failure=fail
    [[ $(getconf LONG_BIT) == 64 ]] || failure=crash

    exits 1 with_broken_linker --out bad
    clcheck baseline bad >known
    has "$(<known)" $'\n'"$TEST@link  $failure"
    exits 0 with_broken_linker --expected known
    sed -i s/@link// known
    exits 1 with_broken_linker --expected known

    exits 0 large_group "$TEST" --via source,link --out good
    exits 1 clcheck merge bad --out m
    exits 1 clcheck diff good m
    has "$out" "REGRESSION $TEST via link: pass -> $failure" '--via link' '1 regressed, 0 lost'
    grep -q "name=\"$TEST via link\"" m/junit.xml
    grep -q "$TEST via link" m/report.html
    exits 2 large_group "$TEST" --via source --out good --resume
}

# own_and_generated_kernels_take ROUTES COUNT
own_and_generated_kernels_take() {
    exits 0 try "$SOURCE/examples/tree-sum.cl" --via "$1" --out o
    same "$(cases o status | uniq)" pass
    exits 0 clcheck fuzz --device "$(device)" --seed 51 --count 1 --expected none --via "$1" --out f
    same "$(count_with f pass)" "$2"
}

slow_a_users_file_and_a_generated_kernel_go_by_binary_and_link() {
    own_and_generated_kernels_take binary,link 2
}

slow_a_users_file_and_a_generated_kernel_take_any_route() {
    require_spirv
    own_and_generated_kernels_take all 5
}

test_without_the_tools_spirv_is_refused() {
    exits 2 env PATH="$D" "$BUILD/clcheck" run --via spirv-opt
    has "$err" llvm-spirv-15
}

slow_what_the_tools_refuse_is_not_the_drivers_failure() {
    require_spirv
    cat >spirv-val <<'EOF'
#!/bin/sh
! grep -q double_buffer "$1"
EOF
    chmod +x spirv-val
    PATH=$D:$PATH exits 0 large_group 'scan/hillis-steele/*/u32' --via spirv --out o
    same "$(count_with o pass)" 2
    same "$(first_with o skip cause)" tools
    same "$(first_with o skip test)" scan/hillis-steele/double-buffer/u32
}

# wrong_count VERDICT LANGUAGE GLOBAL-SIZE STATEMENT: of a kernel whose header expects the wrong value.
wrong_count() {
    cat >atomic_k.cl <<EOF
/*!
[config]
build_options: -cl-std=CL$2
[test]
kernel_name: k
global_size: $3
local_size: 2
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 77
!*/
kernel void other(global int *x) { atomic_dec(x); }
kernel void k(global int *x) { local int s; $4;
}
EOF
    exits 1 try atomic_k.cl --via spirv
    has "${*:2}: $out" "$1"
}

slow_a_wrong_value_is_not_judged_only_where_the_tools_narrow_a_shared_atomic() {
    require_spirv
    wrong_count 'the run is incomplete' 1.2 4 'atomic_inc(x)'
    wrong_count 'the run is incomplete' 3.0 4 'atomic_inc(x)'
    wrong_count ', 1 failed' 1.2 2 'atomic_inc(x)'
    wrong_count ', 1 failed' 1.2 4 's = 0; atomic_inc(&s)'
    wrong_count ', 1 failed' 1.2 4 '// atomic_inc(x)'
}

slow_a_case_whose_shared_atomic_the_tools_narrow_is_not_exported() {
    require_spirv
    run clcheck export atomic/legacy/global/u32 scan/hillis-steele/local/u32 --device "$(device)" --via spirv --local 2 --global 4 --out e
    same "$(echo e/*.c)" e/scan.hillis-steele.local.u32+spirv.1.c
}

slow_the_users_compiler_serves_a_device_that_has_none() {
    cat >trivial.cl <<'EOF'
/*!
[config]
!*/ kernel void trivial(global uint *in, global uint *out) { *out = *in + 1; }
EOF
    exits 0 try trivial.cl --dump dump
    exits 0 large_group decode/legacy --dump dump

    FAULT=no-compiler exits 1 large_group decode/legacy scan/compaction --via source,binary \
        --compiler "$SAMPLES/dumped-compiler" "$BROKEN" --out o
    same "$(count_with o skip)" 2
    same "$(count_with o pass)" 1
    same "$(first_with o error cause)" compiler-failed
    has "$(first_with o error message)" 'never seen'
}

test_a_compiler_that_compiles_nothing_is_refused() {
    exits 2 suite decode --via binary --compiler false
    has "$err" 'a trivial kernel cannot be compiled'
}

slow_an_assumed_capability_is_tested_and_said_to_be_assumed() {
    export FAULT=atomics-not-advertised
    exits 2 large_group atomic/atom/local/u32 "$BROKEN"
    exits 0 large_group atomic/atom/local/u32 "$BROKEN" --assume Atom32 --out o
    has "$out" 'assumed, though not advertised: atom32'
    same "$(first_with o pass assumed)" '["atom32"]'
    grep -q 'assumed: atom32' o/junit.xml
    grep -q 'assumed: atom32' o/report.html
    FAULT_EDIT='olds[=>olds[0 * ' exits 1 large_group atomic/atom/local/u32 "$BROKEN" --assume atom32
    has "$out" '--assume atom32'
}
