# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# A program that is a module, and has no source.

slow_a_body_can_bring_a_module_beside_source() {
    require_spirv
    echo 'kernel void step(global uint *x) { *x = *x * 3; }' >triple.cl
    printf '%s\n' '/*!' '[test]' 'kernel_name: step' 'global_size: 1' 'arg_out: 0 buffer uint[1] 0' 'arg_in: 0 buffer uint[1] 0' '!*/' \
        "$(cat triple.cl)" >whole.cl
    exits 0 clcheck try whole.cl --device "$(device)" --via spirv --dump dump
    od -An -v -tu1 dump/*/*whole*/module.spv | sed 's/[0-9][0-9]*/&,/g' >module.h
    echo 'kernel void add(global uint *x) { *x = *x + 1; }' >k.cl
    cat >k.c <<END
#include <clcheck.h>

static const unsigned char module[] = { $(cat module.h) };

static void body(struct trial *t)
{
    const uint32_t x = *input_u32(t, "x", 1);

    *(uint32_t *)updated(t, "x") = (x + 1) * 3;
    next_launch(t, "step", t->shape);
    trial_use_program(t, trial_add_module(t, module, sizeof module, NULL));
    pass_buffer(t, "x");
}

CLCHECK_TESTS({ .name = "both", .entry = "add", .body = body });
END
    exits 0 clcheck try k.cl k.c --device "$(device)" --local 1 --global 1 --via source,link,binary
    has "$out" '3 passed'
    FAULT=idle-launch same_calls try k.cl k.c try/both --device "$(device)" --seed 7 --local 1 --global 1
    grep -q clCreateProgramWithIL run.trace
}
