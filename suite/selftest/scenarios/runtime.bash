# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The runtime carries out all that a case can hold, and a reproducer makes the same calls.
. "$SOURCE/suite/selftest/shorthand.bash"

STEPS=("$SAMPLES/steps.cl" "$SAMPLES/steps.c")
TWO_GROUPS=(--local 4 --global 8)
# Edits that break the kernel of most built-in tests here, and that of samples/steps.cl.
WRONG_STEP='] + k;=>] + k + 1;'
WRONG_SUM='+ addend=>+ addend + 1'

# ---- The calls of a reproducer ----

# reproduces EDIT CALLS run|try ARGUMENT...: the case passes, and fails with the edit. Its reproducer
# makes the calls of its run, and these are among them.
reproduces() {
    local call words=("${@:3}" --device "$(device)" --seed 7)
    run clcheck "${words[@]}" --expected none
    skip_if_lacking
    [[ $status == 0 ]] || fail "${*:3} does not pass on the sound driver: $out $err"
    # `repro` tries fifteen local sizes. This keeps PoCL from compiling the kernel for each.
    POCL_WORK_GROUP_SPECIALIZATION=0 FAULT_EDIT=$1 same_calls "${words[@]}"
    for call in $2; do
        grep -q "^$call " run.trace || fail "${*:3} does not call $call"
    done
}

# sample_calls TEST EDIT CALL...: for a test of samples/steps.c.
sample_calls() {
    reproduces "$2" "${*:3}" try "${STEPS[@]}" "try/$1" "${TWO_GROUPS[@]}"
}

# built_in_calls TEST EDIT CALL...
built_in_calls() {
    reproduces "$2" "${*:3}" run "$1" --local 6 --global 6
}

test_a_reproducer_makes_the_calls_of_its_run() {
    prefer_oclgrind
    sample_calls host-pointer "$WRONG_SUM" clBuildProgram clSetKernelArg clEnqueueWriteBuffer
}

slow_a_reproducer_makes_the_calls_of_two_queues() {
    sample_calls two-queues "$WRONG_SUM" \
        clCreateUserEvent clSetUserEventStatus clFlush clEnqueueWriteBuffer clEnqueueCopyBuffer clReleaseEvent
}

slow_a_reproducer_makes_the_calls_that_link() {
    sample_calls programs 'x / 2=>x / 3' clCompileProgram clLinkProgram
    built_in_calls program/link/library '100 * PART=>PART' clLinkProgram
    built_in_calls program/link/headers 'FACTOR 3=>FACTOR 4' clCompileProgram
}

slow_a_reproducer_makes_the_calls_of_a_kernel_that_prints() {
    sample_calls printed 'has %u=>has 1%u' clFinish
}

slow_a_reproducer_makes_the_calls_of_buffers() {
    sample_calls host-pointer "$WRONG_SUM" clCreateSubBuffer
    sample_calls refused "$WRONG_SUM" clEnqueueCopyBuffer
    built_in_calls count/words/four-letters 'atomic_inc=>atomic_dec' clEnqueueMapBuffer clEnqueueUnmapMemObject
    built_in_calls launch/buffer/awaited-parts/host-allocated "$WRONG_STEP" clCreateSubBuffer
    built_in_calls launch/buffer/mapped/plain "$WRONG_STEP" clEnqueueMapBuffer clEnqueueReadBuffer
    built_in_calls launch/buffer/boxes/plain "$WRONG_STEP" clEnqueueCopyBufferRect clEnqueueReadBufferRect
}

slow_a_reproducer_makes_the_calls_of_kernels_and_arguments() {
    reproduces 'atomic_xchg(s, 0u)=>(void)0' clCreateKernel run lock/relaunch/retry "${TWO_GROUPS[@]}"
    built_in_calls launch/argument/null 'c[SLOT], last)=>c[SLOT], 0)' clSetKernelArg
}

slow_a_reproducer_makes_the_calls_of_events() {
    built_in_calls order/pairs/two-queues "$WRONG_STEP" clEnqueueFillBuffer clGetEventInfo
    built_in_calls order/barrier/in-order/listed "$WRONG_STEP" clEnqueueBarrierWithWaitList
    built_in_calls order/host/wait-for-events "$WRONG_STEP" clWaitForEvents
}

# Each of the following needs a capability of its own, and is skipped by itself.

slow_a_reproducer_makes_the_calls_of_an_out_of_order_queue() {
    sample_calls out-of-order "$WRONG_SUM" clCreateCommandQueue
}

slow_a_reproducer_makes_the_calls_of_coarse_svm() {
    sample_calls svm-coarse "$WRONG_SUM" clSVMAlloc clEnqueueSVMMemcpy clSetKernelArgSVMPointer clSVMFree
    built_in_calls order/svm/coarse/in-turn "$WRONG_STEP" clEnqueueSVMMap clEnqueueSVMUnmap
    built_in_calls order/svm/coarse/stored-by-host '3 * =>4 * ' clSetKernelExecInfo
}

slow_a_reproducer_makes_the_calls_of_fine_svm() {
    sample_calls svm-fine "$WRONG_SUM" clSVMAlloc
}

slow_a_reproducer_makes_the_calls_of_system_svm() {
    sample_calls svm-system "$WRONG_SUM" clSetKernelArgSVMPointer
}

slow_a_reproducer_makes_the_calls_of_a_cloned_kernel() {
    built_in_calls launch/argument/cloned '3 * x[=>4 * x[' clCloneKernel
}

slow_a_reproducer_makes_the_calls_of_a_command_buffer() {
    built_in_calls order/command-buffer/replayed "$WRONG_STEP" \
        clCreateCommandBufferKHR clCommandNDRangeKernelKHR clEnqueueCommandBufferKHR
}

slow_a_reproducer_makes_the_calls_of_a_queue_on_the_device() {
    built_in_calls order/children/after-parent '3 * x[=>4 * x[' clCreateCommandQueueWithProperties
}

# ---- Steps ----

# edit_steps SED-SCRIPT: makes a copy of the sample here, with its steps changed.
edit_steps() {
    cp "$SAMPLES/steps.cl" .
    sed "$1" "$SAMPLES/steps.c" >steps.c
}

slow_a_launch_that_does_not_wait_changes_the_answer() {
    FAULT=waits-ignored exits 1 try "${STEPS[@]}" try/two-queues "${TWO_GROUPS[@]}" "$BROKEN" --out o
    same "$(cases o cause)" wrong-value
}

slow_a_call_that_must_fail_is_held_to_that() {
    prefer_oclgrind
    edit_steps 's/"x", 1, 2)/"x", 2, 1)/'
    exits 1 try steps.cl steps.c try/refused "${TWO_GROUPS[@]}" --out o
    same "$(cases o cause)" wrong-status
    exits 0 repro steps.cl steps.c try/refused "${TWO_GROUPS[@]}" --time 0
}

test_a_gate_that_stays_shut_is_a_mistake_of_the_test() {
    prefer_oclgrind
    edit_steps /trial_open_gate/d
    exits 2 try steps.cl steps.c try/two-queues "${TWO_GROUPS[@]}"
    has "$err" 'every gate must be opened'
}

test_only_what_is_printed_during_the_steps_is_judged() {
    prefer_oclgrind
    FAULT=chatter-in-build exits 0 try "${STEPS[@]}" try/printed "${TWO_GROUPS[@]}" "$BROKEN" --out o
    has "$(first_with o pass output)" 'item 0 is noise'
}

# ---- The reproducer's text ----

slow_a_checker_may_have_names_that_a_reproducer_has_too() {
    prefer_oclgrind
    echo 'kernel void k(global uint *x) { x[get_global_id(0)] = 5; }' >k.cl
    cat >own.h <<'EOF'
static const int code = 6;
static int need(void) { return code; }
static bool is_six(struct evidence *e) { return *after_u32(e, "x") == need() || wrong(e, "not six"); }
EOF
    cat >k.c <<'EOF'
#include <clcheck.h>
#include "own.h"
static void body(struct trial *t) { scratch(t, "x", U32, t->shape.items); CHECK_WITH(t, "own.h", is_six); }
CLCHECK_TESTS({ .name = "k", .entry = "k", .body = body });
EOF
    exits 0 repro k.cl k.c try/k "${TWO_GROUPS[@]}" --time 0
    has "$out" 'BUG: not six'
}

test_the_reproducer_of_a_small_kernel_is_short() {
    prefer_oclgrind
    FAULT_EDIT='3 * s[l]=>4 * s[l]' exits 0 repro barrier/held/local-argument "${TWO_GROUPS[@]}" "$BROKEN" --out r
    lines=$(wc -l <r/repro.c)
    ((lines < 200)) || fail "repro.c has $lines lines"
    exits 1 grep -i svm r/repro.c
}

# ---- Directories ----

test_what_a_driver_leaves_behind_stays_out_of_the_users_directory() {
    prefer_oclgrind
    local small=(decode/legacy --local 2 --global 2)
    mkdir here tmp
    cd here || exit
    export FAULT=litter TMPDIR=../tmp
    exits 0 suite "${small[@]}" "$BROKEN"
    CK_FORK=no LD_PRELOAD=$INJECTOR exits 0 suite "${small[@]}"
    same "$(find . ../tmp -mindepth 1)" ''
    exits 0 suite "${small[@]}" "$BROKEN" --dump dump
    exits 0 ls dump/*/worker-*/litter.dot
}

test_paths_stay_relative_to_the_users_directory() {
    prefer_oclgrind
    mkdir -p 'a b/inc'
    cd 'a b' || exit
    cp ../broken .
    echo '#define ONE 1' >inc/one.h
    echo '#define TWO 2' >two.h
    cat >k.cl <<'EOF'
/*!
[config]
build_options: -I inc
[test]
kernel_name: k
arg_out: 0 buffer int[1] 3
!*/
#include <one.h>
#include <two.h>
kernel void k(global int *x) { *x = ONE + TWO; }
EOF
    exits 0 try k.cl --build-options -I. --wrapper ./broken
}

# The calls of a run on a device that claims to be a GPU are left in ./calls.
as_a_gpu() {
    FAULT_AS_GPU=1 TRACE=$D/calls LD_PRELOAD=$TRACER:$INJECTOR exec "$@"
}

test_a_gpu_runs_cases_behind_one_transfer() {
    [[ $(clcheck devices --device "$(device)") != *Oclgrind* ]] || skip 'needs a device that has guard zones'
    export TRACER
    make_program as_a_gpu
    exits 0 one_case --repeat 9 --wrapper "$D/as_a_gpu"
    # One read for the first case, and one for the batch.
    same "$(grep -c ^clEnqueueReadBuffer calls) $(grep -c ^clEnqueueNDRangeKernel calls)" '2 9'
    FAULT=idle-from-fifth exits 1 one_case --repeat 9 --wrapper "$D/as_a_gpu" --out o
    same "$(cases o status | sed -n '1,3p' | uniq)" pass
    # The case whose guard zone was overwritten is the suspect, which runs last.
    FAULT_EDIT='message[g] = c;=>message[g] = c; if (get_local_size(0) == 3) message[get_global_size(0)] = 1;' \
        exits 1 suite decode/legacy --local 1-4 --global 12 --wrapper "$D/as_a_gpu" --out guard
    same "$(cases guard status | xargs)" 'pass pass pass fail'
}
