# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# The bug reports of `repro`: what REPORT.md claims, and one for each group of failures in stored results.

# ---- One case ----

# repro_of_decode OPTION...: into ./r.
repro_of_decode() {
    clcheck repro decode/legacy --device "$(device)" "$BROKEN" --out r "$@"
}

# needs_earlier_launches FAULT TEXT
needs_earlier_launches() {
    FAULT=$1 exits 0 repro_of_decode --local 1-6 --global 60 --time 300
    cc -Wall -Wextra -Werror r/repro.c -lOpenCL -o a.out
    exits 0 ./a.out
    FAULT=$1 exits 1 ./broken ./a.out
    has "$(<r/REPORT.md)" "$2" "\`-cl-opt-disable\` | fail"
}

slow_a_reproducer_holds_the_launches_of_itself_that_its_failure_needs() {
    needs_earlier_launches idle-from-fifth '3 earlier launches of itself'
}

slow_a_reproducer_holds_the_other_case_that_its_failure_needs() {
    needs_earlier_launches idle-after-size-3 'decode/legacy at local 3, global 60'
    has "$(<r/REPORT.md)" 'Local sizes that pass | 3 |'
}

slow_no_cure_is_claimed_without_a_control() {
    FAULT=idle-launch FAULT_ONCE=$D/once run repro_of_decode --local 2 --global 2 --time 0
    has "$(<r/REPORT.md)" "\`-cl-opt-disable\` | not known"
    lacks "$(<r/REPORT.md)" 'Local sizes that'
}

compiler_without_headers() {
    echo 'CL/cl_ext.h: No such file or directory' >&2
    exit 1
}

slow_without_headers_the_small_case_is_kept() {
    make_program compiler_without_headers
    CC=$D/compiler_without_headers FAULT=idle-launch exits 0 repro_of_decode --local 4 --global 40
    has "$out" 'OpenCL headers'
    has "$(<r/REPORT.md)" 'Global size | 1 |'
}

# ---- Stored results ----

slow_a_group_is_reproduced_with_the_earlier_cases_that_it_needs() {
    FAULT=idle-after-size-3 exits 1 suite decode/legacy --local 3,4 --global 12 "$BROKEN" --out o
    FAULT=idle-after-size-3 exits 0 clcheck repro o "$BROKEN" --time 0 --out r
    grep -q earlier1_ r/1-decode-legacy/repro.c
    exits 2 clcheck repro o "$BROKEN" --out r
    has "$err" 'is there already'
}

# gives_the_line_for_repro COMMAND...: its output has a line that works.
gives_the_line_for_repro() {
    local line
    exits 1 "$@" "$BROKEN" --out o
    line=$(sed -n 's/.*of each: //p' <<<"$out")
    has "$line" 'clcheck repro'
    exits 0 bash -c "$line --time 0"
}

# With this fault and no headers, nothing has to be compiled.
test_a_red_run_gives_the_whole_line_for_repro() {
    make_program compiler_without_headers
    CC=$D/compiler_without_headers FAULT=error-in-build gives_the_line_for_repro one_case
    has "$(cat repro/*/REPORT.md)" CL_BUILD_PROGRAM_FAILURE
}

slow_a_red_run_of_the_users_files_gives_the_whole_line_for_repro() {
    cp "$SOURCE"/examples/mirror.* .
    FAULT=idle-launch gives_the_line_for_repro clcheck try mirror.cl mirror.c --device "$(device)" --local 2 --global 2
}

# ---- Results from a stranger ----

foreign() {
    touch "$D/ran"
    exec "$@"
}

# Each of the program, the library and the C file leaves ./ran if it is run or loaded.
make_foreign_code() {
    make_program foreign
    echo 'kernel void k(void) {}' >k.cl
    cat >load.c <<END
#include <fcntl.h>
#include <stdlib.h>

__attribute__((constructor)) static void loaded(void)
{
    exit(creat("$D/ran", 0666) < 0);
}
END
    cc -shared -fPIC load.c -o load.so
}

# is_refused SETTINGS TEXT: results with those settings are, with that text in the message.
is_refused() {
    DEVICE_KEYS="\"settings\":{$1}" results 'decode/legacy 2 60 fail' >r.jsonl
    exits 2 clcheck repro r.jsonl
    has "$err" "$2"
    test ! -e ran
}

test_repro_runs_no_code_that_only_the_results_name() {
    make_foreign_code
    is_refused '"options":[["--wrapper","./foreign"]]' '--wrapper ./foreign'
    is_refused '"options":[["--remote","./foreign"]]' '--remote ./foreign'
    is_refused '"options":[["--compiler","./foreign"]]' '--compiler ./foreign'
    is_refused '"options":[["--icd","./load.so"]]' '--icd ./load.so'
    is_refused '"options":[["--build-options","-fplugin=./load.so"]]' '--build-options -fplugin'
    is_refused '"files":["k.cl","load.c"]' ' k.cl load.c'
    is_refused '"files":["k.cl"]' ' k.cl'
}

test_the_options_of_earlier_results_are_read_as_data() {
    local keys
    make_program foreign
    read -r keys <<'END'
"options":" --words $(./foreign) --wrapper './foreign it'\\''s'"
END
    DEVICE_KEYS=$keys results 'decode/legacy 2 60 fail' >r.jsonl
    exits 2 clcheck repro r.jsonl
    has "$err" "--wrapper './foreign it'\\''s'"
    exits 1 clcheck repro r.jsonl --wrapper env --compiler false
    test ! -e ran
}
