/* The statements that the generator makes, one row each: its traits, which control.c explains, and
 * the call that adds it to `block`. It is included where STATEMENT is defined. */

/* clang-format off */
STATEMENT(STATEMENT_DECLARATION, 0, add_declaration(g, block))
STATEMENT(STATEMENT_UPDATE, 0, add_update(g, block))
STATEMENT(STATEMENT_OUTPUT, 0, add_output(g, block))
STATEMENT(STATEMENT_COPY, 0, add_aggregate_copy(g, block))
STATEMENT(STATEMENT_REPOINTING, 0, add_repointing(g, block))
STATEMENT(STATEMENT_SHARED_WRITE, 0, add_shared_write(g, block))
STATEMENT(STATEMENT_ATOMIC, 0, add_atomic(g, block))
STATEMENT(STATEMENT_BARRIER, TOGETHER, add_barrier(g, block, 0))
STATEMENT(STATEMENT_EXCHANGE, TOGETHER, add_exchange(g, block))
STATEMENT(STATEMENT_COLLECTIVE, TOGETHER, add_collective(g, block))
STATEMENT(STATEMENT_UNTAKEN_EXIT, 0, add_untaken_exit(g, block))
STATEMENT(STATEMENT_EXIT, TOGETHER | NESTS, add_branch(g, block, g->scope.together, true))
STATEMENT(STATEMENT_ITEM_EXIT, APART | NESTS, add_branch(g, block, g->scope.together, true))
STATEMENT(STATEMENT_BRANCH, NESTS, add_branch(g, block, true, false))
STATEMENT(STATEMENT_ITEM_BRANCH, NESTS, add_branch(g, block, false, false))
STATEMENT(STATEMENT_SWITCH, NESTS, add_switch(g, block))
STATEMENT(STATEMENT_LABELLED, NESTS, add_labelled(g, block))
STATEMENT(STATEMENT_LOOP, NESTS | REPEATS, add_loop(g, block, true))
STATEMENT(STATEMENT_ITEM_LOOP, NESTS | REPEATS, add_loop(g, block, false))
STATEMENT(STATEMENT_GUARDED_LOOP, TOGETHER | NESTS | REPEATS, add_guarded_loop(g, block))
STATEMENT(STATEMENT_SWEEP, NESTS | LONG, add_sweep(g, block))
STATEMENT(STATEMENT_CALL, NESTS | REPEATS, add_call(g, block))
#undef STATEMENT
/* clang-format on */
