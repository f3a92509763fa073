# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Litmus tests on a device, and what the reports say of their power.
. "$SOURCE/suite/selftest/shorthand.bash"

require_passing() {
    run suite "$@"
    skip_if_lacking
    [[ $out != *'already known on version'* ]] || skip "needs a driver that has no known failure in $1"
    [[ $status == 0 ]] || fail "$1 does not pass on the sound driver: $out $err"
}

# The file has every kind of operation, in a form that any device with OpenCL C 2.0 can run. Its
# twin lacks the barriers, and so shows the forbidden outcome even if the items run in turn.
test_a_users_file_runs_with_a_twin() {
    local relaxed='memory_order_relaxed, memory_scope_work_group'
    cat >Every.LITMUS <<EOF
OPENCL every
{ [x] = -5; atomic_int y[2] = { 1000, 7 }; [l] = 3; [e] = 4; }
P0@wg 0 (global atomic_int* x, global atomic_int* y, local int* l) {
  int a = atomic_fetch_max_explicit(x, -2, $relaxed);
  *l = *l * a;
  barrier(CLK_LOCAL_MEM_FENCE);
}
P1@wg 0 (global atomic_int* x, global atomic_int* y, local int* l, int* e) {
  barrier(CLK_LOCAL_MEM_FENCE);
  int b = atomic_load_explicit(y + (*l < 0), $relaxed);
  if (atomic_compare_exchange_strong_explicit(y, e, 1, memory_order_relaxed, $relaxed))
    b = 0;
  else
    *l = b - *e;
}
locations [x; y; e; l; 0:a] exists (1:b=1000)
EOF
    run try Every.LITMUS
    skip_if_lacking
    same "$status" 0
    has "$out" 'pass try/every on ' 'the forbidden outcome is absent, and its twins showed it ' \
        'outcomes: -2,1000,1000,-993,-5,7='
}

slow_a_built_in_test_passes() {
    require_passing litmus/plain-message/barrier/work-group
}

test_a_racy_file_gets_no_verdict_and_a_wrong_one_no_run() {
    cat >racy.litmus <<'EOF'
OPENCL r
{}
P0 (int* x) {
*x = 1; }
P1 (int* x) {
*x = 2; }
exists (x=1)
EOF
    FAULT=idle-launch exits 1 try racy.litmus "$BROKEN"
    has "$out" '0 failed, 1 not judged' 'lines 4 and 6 race under the rules of OpenCL 3.'

    cat >wrong.litmus <<'EOF'
OPENCL w
{}
P0 (int* x) {
*y = 1; }
exists (x=1)
EOF
    exits 2 try wrong.litmus
    has "$err" "wrong.litmus:4: 'y' is no parameter"
}

# A forbidden outcome gives the test's text, a histogram, the broken axiom and a reproducer.
is_reported_in_full() {
    require_passing "$1"
    export FAULT_EDIT='P1_r1 = atomic_load=>P1_r1 = 0 & atomic_load'
    # `repro` tries fifteen local sizes. This keeps PoCL from compiling the kernel for each.
    POCL_WORK_GROUP_SPECIALIZATION=0 exits 0 repro "$1" --time 0 "$BROKEN" --out r
    has "$out" 'shows the failure'
    has "$(<r/REPORT.md)" 'the forbidden outcome 1,0. It breaks write-read coherence' \
        'exists (1:r0=1 /\ 1:r1=0)' '    1,0(forbidden)='
    has "$(clcheck model r/test.litmus)" 'forbidden race-free'

    cc -Wall -Werror r/repro.c -lOpenCL
    run ./a.out
    [[ $status != 3 ]] || skip 'needs processors that are free to run two groups at once'
    same "$status" 0
}

slow_a_forbidden_outcome_between_groups_is_reported_in_full() {
    is_reported_in_full litmus/message-passing/acq-rel/device
}

slow_a_forbidden_outcome_between_host_and_device_is_reported_in_full() {
    is_reported_in_full litmus/message-passing/acq-rel/host-first
}

# passed TEST KEYS: a line of results.
passed() {
    printf '{"type":"case","test":"%s","device":"0:0","local":[1],"global":[1],"offset":[0],' "$1"
    printf '"seed":"1","status":"pass",%s}\n' "$2"
}

test_a_pass_with_no_power_is_told_from_one_with() {
    cat >r.jsonl <<EOF
{"type":"run","format":1,"seed":"1","devices":[{"id":"0:0","platform":"P","name":"N","driver":"1"}]}
$(passed a/shown '"twins":"all-relaxed=3000 P0-relaxed=0"')
$(passed a/shown '"twins":"all-relaxed=1000"')
$(passed a/unseen '"twins":"all-relaxed=0","attempts":1,"interleaving":5000')
$(passed a/met '"attempts":1,"interleaving":5000')
$(passed a/alone '"attempts":9,"interleaving":2')
{"type":"end","complete":true}
EOF
    exits 0 clcheck merge r.jsonl --out m --verbose
    has "$out" 'the forbidden outcome is absent, and its twins showed it 4000 times' \
        'so this device gave the test no power' 'groups interleaved 2 times only' \
        $'\n2 tests passed with no power'
    has "$(<m/summary.md)" '2 tests passed with no power'
}

test_default_has_a_sample_and_a_pattern_reaches_the_rest() {
    same "$(clcheck list litmus | wc -l)" 55
    test "$(clcheck list litmus --profile full | wc -l)" -ge 1000
    same "$(clcheck list litmus/iriw)" litmus/iriw/seq-cst/device
    clcheck list litmus/iriw litmus/rwc >both
    grep -qx litmus/rwc/seq-cst-rmw/device both
}
