# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Cases that need more memory than a worker may have.

# A sanitizer's allocator has a limit of its own, and cannot start under that of the shell.
export ASAN_OPTIONS=$ASAN_OPTIONS:max_allocation_size_mb=1500:allocator_may_return_null=1
# Each thread and arena takes address space.
export POCL_MAX_PTHREAD_COUNT=2 POCL_CPU_MAX_CU_COUNT=2 MALLOC_ARENA_MAX=2

with_little_memory() {
    if (ulimit -v 2500000 && clcheck --version) >/dev/null 2>&1; then
        ulimit -v 2500000
    fi
    exec "$@"
}

slow_a_case_that_is_too_large_is_skipped_before_it_is_filled() {
    make_program with_little_memory
    exits 2 suite group/arithmetic/i64 --assume collectives --local 64 --global 16777216 \
        --wrapper "$D/with_little_memory" --out o
    same "$(cases o status)" skip
    has "$(cases o message)" limit
}

slow_a_lack_of_memory_costs_one_case() {
    make_program with_little_memory
    cp "$SOURCE/examples/mirror.cl" .
    sed '0,/^{/s//{ trial_memory(t, t->shape.group_items == 2 ? 3000 : 1, 1 << 20);/' "$SOURCE/examples/mirror.c" >mirror.c
    exits 1 clcheck try mirror.cl mirror.c --device "$(device)" --local 2,3 --global 6 \
        --wrapper "$D/with_little_memory" --out o
    same "$(cases o status | xargs)" 'error pass'
    same "$(cases o cause | sed -n 1p)" no-memory
    has "$(tail -n 1 o/results.jsonl)" '"complete":true'
}
