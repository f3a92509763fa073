#!/bin/sh
# slurm-array.sh SEED SHARDS OUT [OPTION...]
#
# Runs the shards as a Slurm job array, waits, and merges them into OUT/all. The nodes must share OUT,
# and have clcheck on their PATH. Ask for devices with sbatch's variables, such as SBATCH_GRES=gpu:1.
# A task that is requeued goes on where it stopped.
#
# For a hunt that is red only for a regression, set COMMAND=fuzz, and give options such as
#     --icd today/libdriver.so --since last-week/libdriver.so --time 900
set -eu
seed=$1 shards=$2 out=$3
shift 3
test ! -e "$out" || { echo "$out is there already; name a new directory" >&2; exit 2; }
mkdir -p "$out"

# A task's exit status is not the verdict: the merge gives that, and names a shard that is missing.
sbatch --wait --exclusive --requeue --array "1-$shards" --job-name clcheck \
    --output "$out/shard-%a.log" /dev/stdin "${COMMAND:-run}" "$seed" "$shards" "$out" "$@" <<'TASK' || true
#!/bin/sh
command=$1 seed=$2 shards=$3 out=$4
shift 4
exec clcheck "$command" --seed "$seed" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --out "$out/shard-$SLURM_ARRAY_TASK_ID" --resume "$@"
TASK

exec clcheck merge "$out"/shard-*/ --out "$out/all"
