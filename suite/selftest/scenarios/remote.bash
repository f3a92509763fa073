# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --remote, over links that are made of pipes.

# It has another working directory, so it finds none of the user's files. The function that $FILTER names can spoil
# what it sends.
remote_end() {
    cd / || exit
    export TMPDIR=$D/remote-tmp
    echo $$ >>"$D/relays"
    if [[ -v FILTER ]]; then
        exec > >("$FILTER")
    fi
    exec clcheck "$@"
}

REMOTE=--remote=$D/remote_end
mkdir "$D/remote-tmp"

# same_results STATUS COMMAND...: runs it into ./here, and with --remote into ./there.
same_results() {
    make_program remote_end
    exits "$@" --out here
    exits "$@" --out there "$REMOTE"
    same_cases here there
    test -s relays
    rmdir remote-tmp
}

test_a_remote_run_has_the_results_of_a_local_one() {
    same_results 0 one_case count/words/four-letters
}

slow_a_remote_run_has_the_shapes_of_a_local_one() {
    same_results 0 suite decode/legacy scan/compaction --local 3,max
}

slow_a_remote_hunt_has_the_kernels_of_a_local_one() {
    same_results 0 clcheck fuzz --device "$(device)" --seed 3 --count 1 --expected none
}

slow_the_users_text_stays_on_the_host() {
    printf 'that is that' >text
    same_results 0 suite count/words/any-length --local 3 --text text --words that,is
    has "$(cases there counts | sed -n 1p)" 'that: 2, is: 1'
}

slow_the_users_checker_runs_on_the_host() {
    echo 'kernel void k(global uint *out) { out[get_global_id(0)] = get_local_size(0); }' >k.cl
    cat >k.c <<'END'
#include <clcheck.h>

static bool not_three(struct evidence *e)
{
    snprintf(e->message, sizeof e->message, "it is three");
    return after_u32(e, "out")[0] != 3;
}

static void body(struct trial *t)
{
    scratch(t, "out", U32, t->shape.items);
    CHECK_WITH(t, "k.c", not_three);
}

CLCHECK_TESTS({ .name = "k", .entry = "k", .body = body });
END
    same_results 1 clcheck try k.cl k.c --device "$(device)" --seed 7 --local 3,max-1
    has "$(cases there status message | grep ^fail)" 'it is three'
    has "$(cases there status)" pass
}

slow_dumps_and_reproducers_come_to_the_host() {
    make_program remote_end
    FAULT=litter exits 0 one_case "$REMOTE" "$BROKEN" --dump dump
    test -e dump/*/worker-*/litter.dot
    test -s dump/*/decode-*/binary
    FAULT=idle-launch exits 0 clcheck repro decode/legacy --device "$(device)" --local 2 --global 4 --time 0 \
        "$BROKEN" "$REMOTE"
    has "$out" 'shows the failure'
    test -s repro/REPORT.md
}

slow_a_remote_drivers_death_is_its_own() {
    make_program remote_end
    FAULT=null-pointer exits 1 one_case "$REMOTE" "$BROKEN" --out crash
    same "$(cases crash status)" crash
    has "$(cases crash backtrace)" injector.so
    has "$(cases crash replay)" --remote
    FAULT=hang-in-build exits 1 one_case "$REMOTE" "$BROKEN" --build-timeout 0.2 --out hang
    same "$(cases hang status)" timeout
}

# ---- Links that drop ----

# Sets $relay to the process at the remote end.
start_a_long_launch() {
    make_program remote_end
    FAULT=slow-launch FAULT_TICKS=3000 start_suite decode/legacy --local 2 --global 4 "$REMOTE" --out o
    relay=$(tail -n 1 relays)
}

the_case_runs_again() {
    job_exits 0
    has "$err" 'dropped during decode/legacy'
    same "$(cases o status)" pass
    has "$(cases o message)" 'dropped in the launch phase'
}

test_a_link_that_is_cut_costs_no_case() {
    start_a_long_launch
    kill -KILL "$relay"
    the_case_runs_again
}

slow_a_machine_that_ends_the_worker_before_the_relay_costs_no_case() {
    start_a_long_launch
    kill "$worker"
    wait_until is_gone "$worker"
    kill "$relay"
    the_case_runs_again
}

cut_and_stay_away() {
    local line
    while IFS= read -r line && [[ $line != *describe* ]]; do
        printf '%s\n' "$line"
    done
    if [[ $line == *describe* ]]; then
        touch "$D/gone"
    fi
}

remote_end_until_gone() {
    [[ ! -e $D/gone ]] || exit 255
    FILTER=cut_and_stay_away remote_end "$@"
}

# The run tries to reach it for three times --timeout.
slow_a_machine_that_stays_away_is_lost() {
    make_program remote_end_until_gone
    exits 1 one_case scan/compaction --jobs 1 --remote "$D/remote_end_until_gone" --timeout 10 --build-timeout 60
    has "$out" 'did not come back' 'is lost: the link of --remote dropped'
}

# ---- Slow links ----
# A local run first fills the driver's cache, so that no compile counts against a limit.

# The answer arrives in pieces, over six seconds.
trickle_the_answer() {
    local line
    while IFS= read -r line; do
        if [[ $line == *'"type":"case"'* ]]; then
            for _ in {1..60}; do
                printf ' '
                sleep 0.1
            done
        fi
        printf '%s\n' "$line"
    done
}

slow_a_slow_link_is_no_hang() {
    make_program remote_end
    exits 0 one_case
    FILTER=trickle_the_answer exits 0 one_case "$REMOTE" --timeout 5 --build-timeout 60
}

stall_in_the_build() {
    local line
    while IFS= read -r line; do
        printf '%s\n' "$line"
        if [[ $line == *'"phase":"build"'* ]]; then
            sleep 7
        fi
    done
}

slow_a_link_that_stalls_is_no_hang() {
    make_program remote_end
    exits 0 one_case
    FILTER=stall_in_the_build exits 0 one_case "$REMOTE" --build-timeout 5
}

# ---- Commands that are not what --remote needs ----

# says STATUS MESSAGE OPTION...
says() {
    exits "$1" clcheck devices --device "$(device)" "${@:3}"
    has "$err" "$2"
}

another_version() {
    clcheck "$@" | sed -u 's/source /&1/'
}

slow_a_strange_remote_end_gets_a_clear_message() {
    make_program another_version
    says 0 "came before clcheck's greeting: Welcome" --remote 'printf Welcome; clcheck'
    says 2 'need the same version' --remote "$D/another_version"
    says 2 'status 1 before clcheck answered, and printed: no login' --remote 'echo no login; false'
    says 2 'gave no greeting' --remote yes
    says 2 'on the machine of --remote: --icd: cannot read ./absent' --remote clcheck --icd ./absent
}

test_the_small_relay_runs_tests_that_it_has_and_those_that_it_lacks() {
    exits 0 suite decode/legacy math/optimiser/barrier/f32 --local 2 --global 4 --out here
    exits 0 suite decode/legacy math/optimiser/barrier/f32 --local 2 --global 4 --out there --remote clcheck-relay
    same_cases here there
    FAULT=last-of-odd-groups-dropped exits 1 suite math/optimiser/barrier/f32 --local 2 --global 10 "$BROKEN" --remote clcheck-relay
}

slow_the_small_relay_refuses_a_sweep() {
    exits 2 clcheck accuracy exp --type f32 --device "$(device)" --remote clcheck-relay
    has "$err" 'needs MPFR'
}
