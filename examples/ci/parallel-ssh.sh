#!/bin/sh
# parallel-ssh.sh SEED SHARDS OUT HOST,HOST... [OPTION...]
#
# Runs the shards on hosts with like devices, one at a time on each, and merges them into OUT/all.
# Each host needs clcheck on its PATH. With the same OUT again, it goes on where it stopped.
#
# For a hunt that is red only for a regression, set COMMAND=fuzz, and give options such as
#     --icd today/libdriver.so --since last-week/libdriver.so --time 900
set -eu
seed=$1 shards=$2 out=$3 hosts=$4
shift 4
mkdir -p "$out"

# The hosts keep their part under a name that belongs to this OUT alone.
test -s "$out/id" || echo "$(date +%s)-$$" >"$out/id"
remote="clcheck-shards/$(cat "$out/id")/{}"
options=$([ $# -eq 0 ] || parallel -0 --shellquote ::: "$@" | tr '\n' ' ')

# A shard's exit status is not the verdict: the merge gives that, and names a shard that is missing.
# Results that this attempt did not add to are not sent back, since clcheck has refused them.
seq "$shards" | parallel --jobs 1 --sshlogin "$hosts" --results "$out/shard-{}.jsonl" \
    "before=\$(cat $remote/results.jsonl 2>/dev/null | cksum);
     clcheck ${COMMAND:-run} --seed $seed --shard {}/$shards --out $remote --resume $options >&2;
     test \"\$before\" = \"\$(cksum <$remote/results.jsonl)\" || cat $remote/results.jsonl" \
    >/dev/null 2>&1 || true

rm -rf "$out/all"
find "$out" -maxdepth 1 -name 'shard-*.jsonl' -size +0 -exec clcheck merge --out "$out/all" {} + ||
    exit 1
test -e "$out/all/results.jsonl" || { echo "no shard came back; see $out/*.err" >&2; exit 2; }
