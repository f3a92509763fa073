# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --dump

test_a_dump_holds_source_options_and_log() {
    exits 0 one_case --dump dump
    grep -q 'kernel void decode' dump/*/decode-*/source.cl
    grep -q -e '-cl-std=CL1' dump/*/decode-*/options.txt
    test -e dump/*/decode-*/build.log
    test -s dump/*/decode-*/binary
}

slow_a_dump_holds_the_users_options() {
    exits 0 one_case --dump dump --build-options -DX=1
    grep -q -e '-cl-std=CL1.* -DX=1' dump/*/decode-*/options.txt
}
