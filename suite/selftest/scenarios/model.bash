# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# `model`, which needs no driver.

write_programs() {
    cat >scopes.litmus <<'END'
OPENCL scopes
{}
P0@wg 0 (global atomic_int* y, int* d) {
    *d = 1;
    atomic_store_explicit(y, 1, memory_order_release, memory_scope_device);
}
P1@wg 0 (global atomic_int* y, int* d) {
    int a = atomic_load_explicit(y, memory_order_acquire, memory_scope_work_group);
    int b = 0;
    if (a) b = *d;
}
exists (1:a=1 /\ 1:b=0)
END
    cat >outside.litmus <<'END'
OPENCL outside
{}
P0 (int* x) {
    int i = 1;
    x[i] = 1;
}
exists (x=0)
END
}

test_the_command_gives_a_line_for_each_file_that_it_can_judge() {
    write_programs
    exits 2 clcheck model outside.litmus scopes.litmus
    same "$out" 'scopes.litmus allowed racy'
    has "$err" 'outside.litmus:5: this index can be outside its array'
}

test_the_rules_can_be_chosen_and_explained() {
    write_programs
    exits 0 clcheck model scopes.litmus --rules 3.1 --verbose
    has "$out" $'scopes.litmus forbidden race-free\n' '* 1:a=1 1:b=0  forbidden by the rule that a plain load'
}

slow_a_program_with_too_many_executions_is_refused() {
    local eight
    write_programs
    eight=$(printf 'atomic_store_explicit(x, VALUE, memory_order_relaxed); atomic_load(x); %.0s' {1..8})
    cat >large.litmus <<END
OPENCL large
{}
P0@wg 0 (global atomic_int* x) { ${eight//VALUE/1} }
P1@wg 1 (global atomic_int* x) { ${eight//VALUE/2} }
exists (x=0)
END
    exits 2 clcheck model large.litmus scopes.litmus
    same "$out" 'scopes.litmus allowed racy'
    has "$err" 'large.litmus: the program is above the limit of 100000 executions'
}
