# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# --tests: a directory of the user's own tests joins the built-in ones.
. "$SOURCE/suite/selftest/shorthand.bash"

# A tree with a test of every kind, and with files that are none.
make_tree() {
    mkdir -p Own/{sums,.hidden} 'Own/with C'
    cp "$SOURCE"/examples/tree-sum.cl Own/sums
    cp "$SOURCE"/examples/mirror.c* 'Own/with C'
    cp -R "$SOURCE/expected/formats/1/capture" Own/sums/bug
    chmod -R u+w Own
    echo 'kernel void k(global float *p) { p[0] = 1 + 5; p[1] = 0.625f; p[2] = 7; }' >Own/part.cl
    printf '%s\r\n' '[config]' 'program_source_file: part.cl' '[test]' 'kernel_name: k' \
        'arg_out: 0 buffer float[3] 6 0.5..0.75 ANY' >Own/alone.program_test
    echo oops | tee Own/.hidden/k.cl >Own/notes.txt
}

test_a_tree_is_listed_and_run_with_the_built_in_tests() {
    prefer_oclgrind
    make_tree
    exits 0 clcheck list --tests Own/ --profile smoke
    has "$out" decode/legacy try/own/alone/k try/own/sums/tree-sum/ try/own/sums/bug/thirds/1 try/own/with-c/mirror/mirror
    exits 0 suite --tests Own decode/legacy try/own/alone try/own/sums/bug/thirds --out o
    same "$(cases o test | sort -u | xargs)" 'decode/legacy try/own/alone/k try/own/sums/bug/thirds/1'

    FAULT_EDIT='0.625f=>0.875f' exits 1 suite --tests Own try/own/alone "$BROKEN" --out failed
    has "$(first_with failed fail message)" 'arg0[1]: expected 0.5 (allowed: 0.5 to 0.75), got 0.875'
    FAULT_EDIT='0.625f=>0.875f' exits 1 replay "$(first_with failed fail replay)"
}

slow_a_tree_has_one_baseline_and_shards() {
    prefer_oclgrind
    make_tree
    local tests=(--tests Own decode/legacy try/own/alone try/own/with-c --profile smoke "$BROKEN")
    export FAULT_EDIT='1 + 5=>1 + 6'
    run suite "${tests[@]}" --shard 1/2 --out first
    run suite "${tests[@]}" --shard 2/2 --out second
    exits 1 clcheck merge first second --out all
    same "$(cases all test | sort -u | xargs)" 'decode/legacy try/own/alone/k try/own/with-c/mirror/mirror'
    clcheck baseline all >known
    exits 0 clcheck run --device "$(device)" "${tests[@]}" --expected known
    has "$out" 'KNOWN try/own/alone/k'

    exits 2 clcheck repro all "$BROKEN"
    has "$err" '--tests Own'
    exits 0 clcheck repro all "$BROKEN" --tests Own --time 0
}

slow_what_repro_writes_joins_a_tree() {
    prefer_oclgrind
    export FAULT_EDIT='7; }=>8; }'
    printf '%s\n' '/*!' '[test]' 'kernel_name: k' 'arg_out: 0 buffer int[1]' '!*/' \
        'kernel void k(global int *p) { *p = 7; }' >k.cl
    exits 0 repro k.cl --against "$(device)" "$BROKEN" --time 0 --out own/bug
    exits 1 suite --tests own try/own "$BROKEN"
    has "$out" 'FAIL try/own/bug/test/' '1 case in'
    exits 0 suite --tests own try/own
}

slow_a_tree_is_exported() {
    prefer_oclgrind
    make_tree
    exits 0 clcheck export --tests Own try/own/alone --out cases
    exits 0 make -s -C cases check
}

test_a_tree_in_which_something_would_not_run_is_refused() {
    mkdir Own
    exits 2 clcheck list --tests Own
    has "$err" 'Own holds no kernel'
    exits 2 clcheck list --tests absent
    has "$err" 'cannot read absent'
    make_tree
    echo 'kernel void k(void) {}' >Own/sums/forgotten.cl
    exits 2 clcheck list --tests Own
    has "$err" 'Own/sums/forgotten.cl has no header'
    mv Own/sums/{forgotten,sum}.cl
    exits 2 clcheck list --tests Own
    has "$err" 'Own/sums/sum.cl has no header'
}
