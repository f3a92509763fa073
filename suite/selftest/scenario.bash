#!/bin/bash
# scenario.bash FILE FUNCTION: runs one scenario of scenarios/, from the build directory, with $D as its
# scratch and working directory. The first command that fails ends it. Exit status 77 is a skip.
# This file also has all that a scenario may use.
# shellcheck disable=SC2034 # the scenarios read the variables
set -Eeuo pipefail
shopt -s inherit_errexit

BUILD=$PWD
SOURCE=$(cd "${srcdir:-.}" && pwd)
SAMPLES=$SOURCE/suite/selftest/samples
TRACER=$BUILD/tracer.so
# An option: the driver under test gets the fault that $FAULT names.
BROKEN=--wrapper=$D/broken
export PATH=$BUILD:$PATH INJECTOR=$BUILD/injector.so FAULT_FILE=$SOURCE/suite/selftest/injector/faults.cl
# ASan minds a preloaded library unless it is told not to.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0
out='' err='' status=0

# ---- Ending a scenario ----

# fail MESSAGE
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]:-} == "${BASH_SOURCE[0]}" ]]; do frame=$((frame + 1)); done
    printf '%s:%s: %.4000s\n' "${BASH_SOURCE[frame]##*/}" "${BASH_LINENO[frame - 1]}" "$*" >>"$D/.failure"
    exit 1
}

# skip REASON: a scenario that cannot run here says so. It never just returns, which is a pass.
skip() {
    echo "$*" >"$D/.skip"
    exit 77
}

# ---- Running ----

# run COMMAND...: sets $status, $out and $err, and never fails. They lack their last newline.
run() {
    status=0
    "$@" >"$D/.out" 2>"$D/.err" || status=$?
    out=$(tr -d '\0' <"$D/.out") err=$(tr -d '\0' <"$D/.err")
}

# exits STATUS COMMAND...: the same, for a command that must end with that status.
exits() {
    run "${@:2}"
    [[ $status == "$1" ]] || fail "exit $status, not $1: ${*:2}: ${out:0:1500} ${err:0:1500}"
}

# The number of the device that scenarios use: the first one, unless the user has set SELFTEST_DEVICE.
device() {
    echo "${SELFTEST_DEVICE:-${SELFTEST_FIRST_DEVICE:-there is no device}}"
}

# suite ARGUMENT...: `clcheck run` on that device, with a fixed seed and no known failures.
suite() {
    clcheck run --device "$(device)" --seed 7 --expected none "$@"
}

# one_case ARGUMENT...: the same for one small case. Scenarios share it, so that the driver builds it only once.
one_case() {
    suite decode/legacy --local 2 --global 4 "$@"
}

# three_tests ARGUMENT...: the same for one case each of three tests.
three_tests() {
    one_case count/words/four-letters count/words/any-length "$@"
}

# cases DIRECTORY KEY...: those keys of each case in its results.jsonl, with tabs between them.
cases() {
    "$BUILD/selftest" --cases "$1/results.jsonl" "${@:2}"
}

# known_failures ENTRY...: prints a file of known failures for the device.
known_failures() {
    clcheck devices --json --device "$(device)" | sed -n 's/.*"platform": "\(.*\)",/platform: \1/p'
    printf '%s\n' "$@"
}

# results CASE...: prints the results.jsonl of a made-up run. A CASE is "TEST LOCAL GLOBAL STATUS [MORE JSON KEYS]".
# $DRIVER and $SEED set the driver's version and the run's seed, and $DEVICE_KEYS adds JSON keys to the device.
results() {
    local row name items global ending keys
    printf '{"type":"run","format":1,"seed":"%s","devices":[' "${SEED:-1}"
    printf '{"id":"0:0","platform":"P","name":"N","driver":"%s"%s}]}\n' "${DRIVER:-1}" "${DEVICE_KEYS:+,$DEVICE_KEYS}"
    for row; do
        read -r name items global ending keys <<<"$row"
        printf '{"type":"case","test":"%s","device":"0:0","local":[%s],"global":[%s],' "$name" "$items" "$global"
        printf '"offset":[0],"seed":"1","status":"%s","message":"m"%s}\n' "$ending" "${keys:+,$keys}"
    done
    echo '{"type":"end","complete":true}'
}

# make_program FUNCTION: makes ./FUNCTION, a program that calls it, as for --wrapper or --remote.
# It has all the functions, and the variables that are exported, such as $D.
make_program() {
    printf '#!/bin/bash\n%s\n%s "$@"\n' "$(declare -f)" "$1" >"$D/$1"
    chmod +x "$D/$1"
}

# ---- Runs in the background ----

# start_suite ARGUMENT...: starts what `suite` runs, and sets $job to its process. Its driver gets the fault that
# $FAULT names, once. Returns when that has struck, with the worker's process in $worker.
start_suite() {
    make_program broken_and_noted
    rm -f "$D/struck"
    FAULT_ONCE=$D/struck clcheck run --device "$(device)" --seed 7 --expected none --wrapper "$D/broken_and_noted" \
        "$@" >"$D/.job-out" 2>"$D/.job-err" &
    job=$!
    wait_until has_struck_or_ended
    [[ -e $D/struck ]] || fail "the run ended before the fault struck: $(cat "$D/.job-out" "$D/.job-err")"
    worker=$(<"$D/worker")
}

broken_and_noted() {
    echo $$ >"$D/worker"
    exec "$D/broken" "$@"
}

has_struck_or_ended() {
    [[ -e $D/struck ]] || is_gone "$job"
}

# job_exits STATUS: as `exits`, for that run.
job_exits() {
    status=0
    wait "$job" || status=$?
    out=$(<"$D/.job-out") err=$(<"$D/.job-err")
    [[ $status == "$1" ]] || fail "exit $status, not $1: ${out:0:1500} ${err:0:1500}"
}

# wait_until COMMAND...: fails if the command has not succeeded after two minutes.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.02
    done
}

# is_gone PROCESS: whether it has ended, and its parent has seen that.
is_gone() {
    [[ ! -e /proc/$1 ]]
}

# no_worker_is_left: whether all processes have ended that were started with LEFT=$D in their environment.
no_worker_is_left() {
    ! grep -qsazxF "LEFT=$D" /proc/[0-9]*/environ
}

# ---- Assertions ----

# same GOT WANT
same() {
    [[ $1 == "$2" ]] || fail "got \"$1\", not \"$2\""
}

# has TEXT PART...
has() {
    local part
    for part in "${@:2}"; do [[ $1 == *"$part"* ]] || fail "\"$part\" is not in: $1"; done
}

# lacks TEXT PART...
lacks() {
    local part
    for part in "${@:2}"; do [[ $1 != *"$part"* ]] || fail "\"$part\" is in: $1"; done
}

# same_cases DIRECTORY DIRECTORY: they have the same cases with the same results, but for their order, their times
# and the --remote of their replay lines.
same_cases() {
    local directory
    for directory; do
        sed -n '/"type":"case"/{s/,"ms".*//; s/ --remote [^"]*//; p}' "$directory/results.jsonl" | sort >"$directory.cases"
    done
    test -s "$1.cases"
    exits 0 diff "$1.cases" "$2.cases"
}

# ---- Requirements ----

# require_installed COMMAND...
require_installed() {
    local name
    for name; do command -v "$name" >/dev/null || skip "needs $name, which is not installed"; done
}

# After `run`: skips if clcheck ran nothing, and named a capability that the device lacks.
skip_if_lacking() {
    [[ $status != 2 || $out != *': needs '* ]] || skip "needs $(sed -n '/: needs /{s/.*: needs //p;q}' <<<"$out")"
}

# With SELFTEST_EVERY_ROUTE in the environment, the lack of SPIR-V is a failure.
require_spirv() {
    run suite barrier/branch/argument --local 2 --global 2 --via spirv
    if [[ $status == 2 && ! -v SELFTEST_EVERY_ROUTE ]]; then
        [[ $out != *'needs SPIR-V'* ]] || skip 'needs a device that takes SPIR-V'
        [[ $err != *llvm-spirv-15* ]] || skip 'needs the tools that make SPIR-V'
    fi
    [[ $status == 0 ]] || fail "SPIR-V does not work: $out $err"
}

# ---- Shared steps ----

# Makes ./customer, a program to be captured.
build_customer() {
    cp "$SAMPLES/customer.cl" .
    cc -pthread "$SAMPLES/customer.c" -lOpenCL -o customer
}

# same_calls run|try ARGUMENT...: for a case that the injector makes fail. Its r/repro.c must exit 1 with the
# injector and 0 without, and make the calls that the run makes, which are left in run.trace.
same_calls() {
    rm -rf r ./*.trace
    exits 0 clcheck repro "${@:2}" --time 0 "$BROKEN" --out r
    cc -Wall -Wextra -Werror r/repro.c -lOpenCL -o r/a.out
    exits 1 ./broken r/a.out
    TRACE=$D/repro.trace exits 0 env LD_PRELOAD="$TRACER" r/a.out
    TRACE=$D/run.trace exits 0 clcheck "$@" --wrapper "env LD_PRELOAD=$TRACER"
    grep -q clEnqueueNDRangeKernel run.trace
    # The list of a device's image formats takes a context of its own.
    sed -i '1{N;/^clCreateContext.*\nclReleaseContext/d}' run.trace
    exits 0 diff run.trace repro.trace
}

# shellcheck disable=SC2016 # the wrapper expands them
printf '#!/bin/sh\nLD_PRELOAD=$INJECTOR exec "$@"\n' >"$D/broken"
chmod +x "$D/broken"
trap 'fail "exit $?: $BASH_COMMAND"' ERR
# shellcheck source=/dev/null
. "$1"
cd "$D"
"$2"
