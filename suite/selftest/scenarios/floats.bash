# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The family `math` and `clcheck accuracy`, on a driver with and without a fault.
. "$SOURCE/suite/selftest/shorthand.bash"

WITHOUT_DOUBLES="--wrapper=env UNUSUAL=minimal LD_PRELOAD=$INJECTOR:$BUILD/unusual.so"

accuracy() {
    clcheck accuracy --device "$(device)" --seed 7 --expected none "$@"
}

# tried DIRECTORY: the number of inputs that its sweeps have tried.
tried() {
    cases "$1" tried | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

# Gives the driver a fault that makes one float wrong: 0x1.2349e6p+1.
break_one_float() {
    export FAULT=one-float FAULT_FILE=$D/faults.cl
    printf '%s\n' '//: one-float - -' \
        '#define faulty_sqrt(x) (sqrt(x) * (_Generic((x), float: (x), default: 0) == 0x1.2349e6p+1f ? 1.000001f : 1))' >faults.cl
}

# ---- math ----

# is_allowed_only_when_given FAULT OPTION TEST
is_allowed_only_when_given() {
    FAULT=$1 exits 1 suite "$3" "$BROKEN"
    has "$out" "FAIL $3"
    exits 0 suite "$3" --build-options "$2"
}

test_an_option_that_the_driver_forces_fails_and_one_that_the_user_gives_passes() {
    is_allowed_only_when_given unsafe-math-forced -cl-unsafe-math-optimizations math/optimiser/grouping/f32
}

slow_so_it_is_with_flushing_and_with_finite_maths() {
    is_allowed_only_when_given denormals-flushed -cl-denorms-are-zero math/optimiser/denormals/f32
    is_allowed_only_when_given finite-math-forced -cl-finite-math-only math/not_equal/f32/edges
}

test_the_embedded_profile_is_held_to_its_own_bounds() {
    prefer_oclgrind
    export FAULT=three-ulps FAULT_FILE=$D/faults.cl
    printf '%s\n' '//: three-ulps - -' '#define faulty_log1p(x) (x > 1 && x < 1.5f ? up(up(up(log1p(x)))) : log1p(x))' \
        '#define up(x) nextafter(x, (__typeof__(x))9)' >faults.cl
    exits 1 suite math/log1p/f32/normal "$BROKEN"
    exits 0 suite math/log1p/f32/normal "$WITHOUT_DOUBLES"
    FAULT_EDIT='log1p(x)=>1.001f * log1p(x)' exits 1 suite math/log1p/f32/normal "$WITHOUT_DOUBLES"
}

# ---- accuracy ----

slow_a_sweep_finds_one_wrong_float_and_its_reproducer_needs_no_mpfr() {
    break_one_float
    exits 1 accuracy sqrt --type f32 --fail-fast "$BROKEN" --out o
    has "$out" 'sqrt at 0x1.2349e6p+1' 'ulps off; the bound is 3'
    exits 1 replay "$(first_with o fail replay)"

    exits 0 clcheck repro o "$BROKEN" --time 0 --out r
    cc -Wall -Wextra -Werror r/*/repro.c -lOpenCL -o a.out
    exits 1 ./broken ./a.out
    exits 0 ./a.out
}

test_a_device_without_doubles_is_screened_by_the_host() {
    break_one_float
    exits 1 accuracy sqrt --type f32 --fail-fast "$WITHOUT_DOUBLES"
    has "$out" 'sqrt at 0x1.2349e6p+1' 'ulps off; the bound is 4'
}

slow_a_known_failure_at_an_edge_hides_no_other_wrong_result() {
    prefer_oclgrind
    local at_zero='-Dfabs(x)=((x)==0?1:fabs(x))' also_at_3='-Dfabs(x)=((x)==0||(x)==3?1:fabs(x))'
    exits 1 accuracy fabs --type f64 --build-options "$at_zero" --out o
    clcheck baseline o >known.txt
    has "$(<known.txt)" 'accuracy/fabs/f64  fail,edges'
    exits 0 clcheck accuracy fabs --type f64 --device "$(device)" --seed 7 --expected known.txt --build-options "$at_zero"
    exits 1 clcheck accuracy fabs --type f64 --device "$(device)" --seed 7 --expected known.txt --build-options "$also_at_3"
    has "$out" 'fabs at 0x1.8p+1'
}

# is_noticed EDIT: of the screen's text.
is_noticed() {
    rm -rf o
    FAULT_EDIT=$1 run suite accuracy/exp/f32 --local 1 --global 512 --offset 514 "$BROKEN" --out o
    test "$status" != 0
    has "$(cases o message)" 'the screen'
}

test_a_screen_that_sees_nothing_gives_no_pass() {
    is_noticed 'size_of(far - near) / distance=>(V)0'
}

slow_nor_does_one_that_is_inexact_or_gives_up() {
    exits 0 suite accuracy/exp/f32 --local 1 --global 512 --offset 514
    is_noticed '(1 / 120.0=>(1 / 121.0'
    is_noticed 'done < steps=>done < BLOCK'
    is_noticed 'findings[id] =>if (id % 2) findings[id] '
}

slow_a_sweep_that_ran_out_of_time_is_resumed() {
    exits 0 accuracy erf --type f32 --time 6 --out o
    local first
    first=$(tried o)
    exits 0 accuracy erf --type f32 --time 6 --out o --resume
    test "$(tried o)" -gt "$first"
    same "$(cases o offset | sort | uniq -d)" ''
}

test_shards_of_a_sweep_add_up_to_the_whole() {
    prefer_oclgrind
    for shard in 1 2; do accuracy floor ceil trunc --type f64 --dry-run --shard "$shard/2"; done >shards
    exits 0 accuracy floor ceil trunc --type f64 --dry-run
    same "$(grep -o 'accuracy/[^ ]*' shards | sort)" "$(grep -o 'accuracy/[^ ]*' <<<"$out" | sort)"
    has "$out" accuracy/floor/f64
}

test_a_mistaken_function_or_type_is_refused() {
    exits 2 accuracy sine
    has "$err" "no function is called 'sine'"
    exits 2 accuracy sin --type float
    has "$err" 'expected f16, f32 or f64'
    exits 2 accuracy half_sin --type f64
    has "$err" "'half_sin' has none of the types"
}
