# shellcheck shell=bash
# Short forms of clcheck's commands, and of questions about their results, for scenarios.

# try ARGUMENT...: `clcheck try` on the scenarios' device, with a fixed seed.
try() {
    clcheck try --device "$(device)" --seed 7 "$@"
}

# repro ARGUMENT...: the same for `clcheck repro`.
repro() {
    clcheck repro --device "$(device)" --seed 7 "$@"
}

# replay LINE ARGUMENT...: runs a replay line as a shell would, with more arguments.
replay() {
    bash -c "$1"' "$@"' replay "${@:2}"
}

# first_with DIRECTORY STATUS KEY: that key of the first case with that status. There must be one.
first_with() {
    cases "$1" status "$3" | awk -F '\t' -v want="$2" '$1 == want && !found++ { print $2 } END { exit !found }'
}

# count_with DIRECTORY STATUS: the number of cases with that status.
count_with() {
    cases "$1" status | awk -v want="$2" '$0 == want { count++ } END { print count + 0 }'
}

# completeness DIRECTORY: "complete" if the last line of its results says so, or else "incomplete".
completeness() {
    if [[ $(tail -n 1 "$1/results.jsonl") == *'"complete":true'* ]]; then
        echo complete
    else
        echo incomplete
    fi
}

# only_tools COMMAND...: makes $D/bin, a directory for PATH that has these commands and no other.
only_tools() {
    local name
    mkdir "$D/bin"
    for name; do ln -s "$(command -v "$name")" "$D/bin"; done
}

# ---- Saving time ----

# Prints the path of Oclgrind's driver, or nothing if that is not installed.
oclgrind_driver() {
    local program
    program=$(command -v oclgrind) || return 0
    find "${program%/*}"/../lib* -maxdepth 2 -name liboclgrind-rt-icd.so -print -quit
}

# Comes first in a scenario that any driver will do for. Oclgrind starts and builds several times
# faster than PoCL, so it becomes the device, unless the user has chosen a device or the drivers.
prefer_oclgrind() {
    local driver
    driver=$(oclgrind_driver)
    [[ -n $driver && ! -v SELFTEST_DEVICE && ! -v OCL_ICD_VENDORS && ! -v OCL_ICD_FILENAMES ]] || return 0
    mkdir "$D/.vendors"
    echo "$driver" >"$D/.vendors/oclgrind.icd"
    export OCL_ICD_VENDORS=$D/.vendors SELFTEST_DEVICE=0:0
}
