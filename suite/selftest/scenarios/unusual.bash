# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# A correct but unusual driver is not blamed. unusual/unusual.c plays the one that UNUSUAL names.
. "$SOURCE/suite/selftest/shorthand.bash"

PLAYED="--wrapper=env LD_PRELOAD=$BUILD/unusual.so"

# is_not_blamed DRIVER ARGUMENT...: but for the known failures of the real driver beneath.
is_not_blamed() {
    UNUSUAL=$1 exits 0 clcheck run --device "$(device)" --seed 1 "$PLAYED" "${@:2}" --out "$1"
    test "$(count_with "$1" pass)" -gt 2
}

# These tests meet what is unusual about the drivers.
slow_an_unusual_driver_is_not_blamed_at_its_limits() {
    for driver in strict minimal; do
        is_not_blamed "$driver" query/group-limit/plain query/local-memory/argument scan/hillis-steele/local/i32 \
            launch/argument/largest launch/memory/much-local subgroup/ballot/bits --local 4,max
    done
}

slow_a_strict_driver_is_not_blamed() {
    is_not_blamed strict
}

slow_a_minimal_driver_is_not_blamed() {
    is_not_blamed minimal
}

print_kernels() {
    clcheck fuzz --device "$(device)" --seed 1 --dry-run "$@"
}

test_generated_kernels_keep_to_the_least_limits() {
    UNUSUAL=minimal print_kernels --count 60 --expected none "$PLAYED" >kernels
    grep -q 'local uchar t' kernels
    exits 1 grep -E 'local uint t\[|^constant' kernels
}

test_a_kernel_file_of_a_newer_device_does_not_blame_an_older_one() {
    exits 0 print_kernels --count 1 --build-options -cl-std=CL3.1
    has "$out" 'clc_version_min: 30'
    lacks "$out" CL3.1

    printf '/*!\n[config]\nbuild_options: -cl-std=CL3.1\n!*/\nkernel void k() {}' >k.cl
    run try k.cl
    has "$out $err" 'needs OpenCL C 3.1'
}

# cannot_be_used DRIVER REASON
cannot_be_used() {
    UNUSUAL=$1 exits 2 suite decode/legacy "$PLAYED"
    has "$out $err" "$2"
    UNUSUAL=$1 run clcheck devices "$PLAYED"
    has "$out" "$2"
}

test_a_device_that_cannot_be_used_is_said_to_be_so() {
    cannot_be_used unavailable 'not available'
    cannot_be_used big-endian 'other byte order'
}

test_a_failed_allocation_is_red_but_no_known_failure() {
    UNUSUAL=out-of-memory exits 1 suite decode/legacy --local 64 --global 8192 "$PLAYED" --out o
    same "$(cases o cause)" no-memory
    lacks "$(clcheck baseline o)" decode
}

slow_what_opencl_3_1_requires_is_tested_whatever_the_device_lists() {
    UNUSUAL=hollow-3.1 run suite subgroup/rotate/u32 --local 8 "$PLAYED" --out o
    test "$status" != 2
    same "$(count_with o skip)" 0
}

# is_skipped_with OPTION ARGUMENT...
is_skipped_with() {
    rm -rf o
    exits 2 suite "${@:2}" --build-options "$1" --out o
    same "$(cases o status | uniq)" skip
    has "$(first_with o skip message)" 'needs '
}

slow_a_build_option_that_takes_a_capability_away_skips_its_tests() {
    is_skipped_with -cl-std=CL1.2 decode/c11
    is_skipped_with -cl-finite-math-only launch/convert/round/f32-to-i32
    is_skipped_with -cl-uniform-work-group-size barrier/loop/for --local 4 --global 7
}
