# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# A mistake on the command line is exit status 2, with its cause.

# refused MESSAGE ARGUMENT...
refused() {
    exits 2 clcheck "${@:2}"
    has "$err" "$1"
}

test_an_unknown_command_or_option_is_refused() {
    refused "unknown command 'frobnicate'" frobnicate
    refused "unknown option '--bogus'" run --bogus
    refused "unknown option '--prof'" run --prof smoke
}

test_a_wrong_value_is_refused() {
    refused '--seed needs a value' run --seed
    refused "--seed '-1'" run --seed -1
    refused 'at least 1' run --local 0
    refused dimensions run --local 4x4 --global 16
    refused 'the limit is' run --global 99999x99999
    refused seconds run --timeout soon
    refused 'word 2 is empty' run --words a,,b
    refused 'limit of 16 bytes' run --words abcdefghijklmnopq
    refused 'expected K/N' run --shard 3/2 --seed 1
    refused 'a route is source, spirv' run --via ptx
    refused 'There are: all, compiler' run --assume magic
    refused printable run --label $'two\nlines'
}

test_options_that_do_not_go_together_are_refused() {
    refused '--shard needs --seed' run --shard 1/2
    refused '--shard needs --seed' fuzz --shard 1/2
    refused '--compiler needs --via' run --via link --compiler cc
    refused 'exclude each other' run --quiet --verbose
    refused "is for 'diff'" run --format markdown
    refused 'goes with one test' repro "$SOURCE/expected/formats/1" --seed 1
    refused '--resume needs --out' run --resume
    refused 'two directories' diff .
}

test_a_run_of_no_test_is_refused() {
    refused "no test matches 'sca'" run sca
    refused 'no test is left' run scan --exclude scan
    refused 'named in full' run 'lock/block*'
    CK_RUN_SUITE=nope refused CK_RUN_SUITE run
    exits 2 suite decode/legacy --local 65536 --global 65536
    has "$err" 'nothing ran'
}

test_a_run_on_no_device_is_refused() {
    mkdir vendors
    OCL_ICD_FILENAMES='' OCL_ICD_VENDORS=$D/vendors refused 'no OpenCL device' run
    refused 'matches no device' run --device 'no such'
}

test_a_file_that_cannot_be_read_is_refused() {
    refused 'absent: No such file' run --text absent
    refused 'absent: No such file' run --expected absent
    refused 'absent: No such file' run --icd "$D/absent"
    refused 'absent/results.jsonl: No such file' merge absent --out m
    truncate -s 33M big
    refused 'limit of 32 MiB' run --text big
    gzip <"$SOURCE/expected/formats/1/results.jsonl" >r.gz
    refused compressed baseline r.gz
}

to_a_full_disk() {
    "$@" >/dev/full
}

test_output_that_cannot_be_written_is_an_error() {
    touch file
    refused 'not a directory' run --out file
    mkdir o
    ln -s /dev/full o/results.jsonl
    exits 2 one_case --out o
    has "$err" 'No space left'
    exits 2 to_a_full_disk clcheck list
    has "$err" 'No space left'
}
