# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# `repro` reduces the user's source.
. "$SOURCE/suite/selftest/shorthand.bash"

# The injected compiler takes `rotate` for `max`. A reducer that lets mistakes pass would find it
# shorter to drop the barrier, or the value that `sum` starts with. Sets REPRO to the command.
prepare() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
global_size: 64
local_size: 8
arg_in: 0 buffer uint[64] repeat 3 9 27
arg_out: 1 buffer uint[64]
arg_in: 2 uint 5
arg_out: 3 buffer uint[64]
!*/
#define ID get_global_id(0)
uint idle(uint x) { return x * x; }
kernel void k(global uint *in, global uint *out, uint spare, global uint *other)
{
    local uint s[8];
    uint sum = 0;
    s[get_local_id(0)] = idle(spare);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 8; i++)
        sum += s[i];
    other[ID] = sum;
    out[ID] = rotate(in[ID], 4U);
}
EOF
    export FAULT_EDIT='rotate=>max'
    REPRO=(clcheck repro k.cl --device "$(device)" --against oclgrind "$BROKEN")
}

slow_the_source_is_reduced_and_stays_valid() {
    require_installed cvise
    prepare
    exits 0 "${REPRO[@]}" --time 600
    has "$out" 'Oclgrind finds no race, bad access, uninitialised value'
    has "$(<repro/kernel.cl)" rotate
    lacks "$(<repro/kernel.cl)" barrier idle spare other
    has "$(<repro/REPORT.md)" 'Global size | 1 '
    cc repro/repro.c -lOpenCL
    exits 0 ./a.out

    mkdir own
    mv repro own/rotate
    exits 1 suite --tests own try/own "$BROKEN"
    has "$out" 'FAIL try/own/rotate/test/k'
    exits 0 suite --tests own try/own
}

# It would be shorter without the addressing mode, and with only one lane set.
slow_a_kernel_that_reads_an_image_stays_valid() {
    require_installed oclgrind cvise clang
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
arg_in: 0 image float4 1 2 3 4 image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer float[4]
!*/
const sampler_t s = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(read_only image2d_t from, global float4 *out)
{
    float4 v;
    v.yzw = 1;
    v.x = read_imagef(from, s, (int2)(0, 0)).x;
    *out = v;
}
EOF
    FAULT_EDIT='read_imagef=>2 * read_imagef' exits 0 repro k.cl --against "$(device)" "$BROKEN"
    has "$out" 'The source was reduced'
    has "$(<repro/kernel.cl)" CLK_ADDRESS_
    [[ $(<repro/kernel.cl) != *v.x* || $(<repro/kernel.cl) == *v.yzw* ]] || fail "lanes are not set: $(<repro/kernel.cl)"
}

# The tested device is right, and the other one is given a term that makes it wrong.
slow_what_oclgrind_disputes_is_not_called_a_bug() {
    require_installed cvise
    prepare
    sed -i 's/rotate(in.ID., 4U)/in[ID] + (ON_DEVICE)/; s/^#define ID .*/&\n#ifndef ON_DEVICE\n#define ON_DEVICE 0\n#endif/' k.cl
    exits 0 repro k.cl --against-options -DON_DEVICE=1
    has "$out" 'in doubt: '
    lacks "$out" BUG
    test ! -e repro/test.cl
}

has_lost_its_barrier() {
    local text
    [[ -e repro/kernel.cl ]] && text=$(<repro/kernel.cl) && [[ $text == *rotate* && $text != *barrier* ]]
}

slow_a_signal_keeps_the_best_so_far() {
    require_installed cvise
    prepare
    mkdir tmp
    TMPDIR=$D/tmp "${REPRO[@]}" &
    local reducer=$!
    # The reducer's own time limit ends this wait.
    until has_lost_its_barrier; do
        kill -0 "$reducer"
        sleep 0.1
    done
    kill "$reducer"
    exits $((128 + 15)) wait "$reducer"

    exits 0 rmdir tmp
    exits 1 grep barrier repro/repro.c
    cc repro/repro.c -lOpenCL
    exits 0 ./a.out
    exits 1 ./broken ./a.out
}

slow_without_cvise_it_says_what_to_install() {
    prepare
    only_tools clcheck oclgrind env cc as ld
    exits 0 env PATH="$D/bin" "${REPRO[@]}"
    has "$out" 'that needs C-Vise (Debian: cvise)' 'shows the failure'
}
