ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -include config.h -I$(top_srcdir) $(CHECK_CFLAGS) $(JANSSON_CFLAGS) $(MPFR_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(SANITIZER_FLAGS)
# The catalogue, in the second library, has two families from the first.
LDADD = libsuite.a libworker.a libsuite.a libworker.a $(OPENCL_LIBS) $(CHECK_LIBS) $(JANSSON_LIBS) $(MPFR_LIBS)

plain_reference_files = \
	reference/active.c reference/active.h \
	reference/algorithms.c reference/algorithms.h \
	reference/arguments.c reference/arguments.h \
	reference/atomic.c reference/atomic.h \
	reference/barrier.c reference/barrier.h \
	reference/builtin/across.c reference/builtin/across.h \
	reference/builtin/lanes.c reference/builtin/lanes.h \
	reference/checker.h \
	reference/conversions.c reference/conversions.h \
	reference/count.c reference/count.h \
	reference/decode.c reference/decode.h \
	reference/formats.c reference/formats.h \
	reference/generic.c reference/generic.h \
	reference/grid.c reference/grid.h \
	reference/handover.c reference/handover.h \
	reference/idioms.c reference/idioms.h \
	reference/image.h \
	reference/image/conversion.c \
	reference/image/formats.c \
	reference/image/masked.c reference/image/masked.h \
	reference/image/sampler.c \
	reference/image/uses.c reference/image/uses.h \
	reference/image_format.h \
	reference/integers.c reference/integers.h \
	reference/litmus.c reference/litmus.h \
	reference/lock.c reference/lock.h \
	reference/memory.c reference/memory.h \
	reference/model/axiom.h \
	reference/model/explore.c reference/model/explore.h \
	reference/model/program.h \
	reference/model/relation.h \
	reference/model/rules.c reference/model/rules.h \
	reference/model/values.c reference/model/values.h \
	reference/modules.c reference/modules.h \
	reference/printed.c reference/printed.h \
	reference/program.c reference/program.h \
	reference/progress.c reference/progress.h \
	reference/query.c reference/query.h \
	reference/reals.c reference/reals.h \
	reference/reduced.c reference/reduced.h \
	reference/scan.c reference/scan.h \
	reference/sequence.c reference/sequence.h \
	reference/steps.c reference/steps.h \
	reference/subgroup.c reference/subgroup.h \
	reference/team.c reference/team.h \
	reference/value.h \
	reference/value_set.h \
	reference/work_items.c reference/work_items.h

mpfr_reference_files = \
	reference/interpreter/arithmetic.c reference/interpreter/arithmetic.h \
	reference/interpreter/built_ins.c reference/interpreter/built_ins.h \
	reference/interpreter/cells.c reference/interpreter/cells.h \
	reference/interpreter/interpreter.c reference/interpreter/interpreter.h \
	reference/interpreter/machine.c reference/interpreter/machine.h \
	reference/interpreter/number.h \
	reference/interpreter/real_functions.h \
	reference/interpreter/reals.c reference/interpreter/reals.h \
	reference/interpreter/tree.c reference/interpreter/tree.h \
	reference/interpreter/tree_check.c reference/interpreter/tree_check.h \
	reference/math/allowed.c reference/math/allowed.h \
	reference/math/conditions.c \
	reference/math/convert.c reference/math/convert.h \
	reference/math/discrete.c \
	reference/math/format.h \
	reference/math/formula.c reference/math/formula.h \
	reference/math/formula_text.c \
	reference/math/functions.c reference/math/functions.h \
	reference/math/meanings.h \
	reference/math/rounded.c \
	reference/math/rules.c reference/math/rules.h

reference_files = $(plain_reference_files) $(mpfr_reference_files)

kernel_files = \
	kernels/atomic/algorithms.cl \
	kernels/atomic/each_operation.cl \
	kernels/atomic/floats.cl \
	kernels/atomic/operations.h \
	kernels/barrier/async.cl \
	kernels/barrier/branches.cl \
	kernels/barrier/exchange.h \
	kernels/barrier/fences.cl \
	kernels/barrier/guarded.cl \
	kernels/barrier/held.cl \
	kernels/barrier/long_loops.cl \
	kernels/barrier/loops.cl \
	kernels/barrier/private.cl \
	kernels/barrier/reduced.cl \
	kernels/barrier/untaken.cl \
	kernels/barrier/work_items.cl \
	kernels/builtin/calls.h \
	kernels/compare/perturb.h \
	kernels/count/histogram.cl \
	kernels/count/words.cl \
	kernels/decode/decode.cl \
	kernels/generic/access.cl \
	kernels/generic/atomic_add.cl \
	kernels/generic/convert.cl \
	kernels/generic/vectors.cl \
	kernels/group/collectives.cl \
	kernels/group/collectives.h \
	kernels/image/access.cl \
	kernels/image/extensions.h \
	kernels/image/use.cl \
	kernels/items.h \
	kernels/launch/arguments.cl \
	kernels/launch/constant_pointers.cl \
	kernels/launch/constants.cl \
	kernels/launch/conversions.cl \
	kernels/launch/grids.cl \
	kernels/launch/idioms.cl \
	kernels/launch/integers.cl \
	kernels/launch/largest.cl \
	kernels/launch/memory.cl \
	kernels/launch/printf.cl \
	kernels/launch/reals.cl \
	kernels/launch/structs.cl \
	kernels/launch/variables.cl \
	kernels/litmus/harness.h \
	kernels/litmus/plan.h \
	kernels/lock/reader_writer.cl \
	kernels/lock/relaunch.cl \
	kernels/lock/rounds.cl \
	kernels/lock/semaphore.h \
	kernels/lock/spin.cl \
	kernels/lock/try.cl \
	kernels/math/screen.h \
	kernels/math/sweep.cl \
	kernels/math/types.h \
	kernels/order/children.cl \
	kernels/order/pipes.cl \
	kernels/order/pointers.cl \
	kernels/program/alike.cl \
	kernels/program/callee.cl \
	kernels/program/caller.cl \
	kernels/program/extensions.cl \
	kernels/program/factor_header.h \
	kernels/program/helpers.cl \
	kernels/program/includer.cl \
	kernels/program/inline.cl \
	kernels/program/names.cl \
	kernels/program/neighbours.cl \
	kernels/program/nested.cl \
	kernels/program/options.cl \
	kernels/program/parameters.h \
	kernels/program/parts.cl \
	kernels/program/switches.cl \
	kernels/program/table.cl \
	kernels/program/term_header.h \
	kernels/program/variable.cl \
	kernels/program/waiter.cl \
	kernels/program/waiting.cl \
	kernels/query/features.cl \
	kernels/query/limits.cl \
	kernels/scan/algorithms.cl \
	kernels/scan/hillis_steele.cl \
	kernels/scan/networks.cl \
	kernels/scan/tree.cl \
	kernels/scan/whole_array.cl \
	kernels/sequence/kernels.cl \
	kernels/spirv/access-chains.spvasm \
	kernels/spirv/alignment.spvasm \
	kernels/spirv/carries.spvasm \
	kernels/spirv/composites-of-vectors.spvasm \
	kernels/spirv/composites.spvasm \
	kernels/spirv/constant-length.spvasm \
	kernels/spirv/constant-operations.spvasm \
	kernels/spirv/constants.spvasm \
	kernels/spirv/conversions.spvasm \
	kernels/spirv/copies.spvasm \
	kernels/spirv/debugging-names.spvasm \
	kernels/spirv/decoration-group.spvasm \
	kernels/spirv/entry-points.spvasm \
	kernels/spirv/exchange.spvasm \
	kernels/spirv/expect-assume.spvasm \
	kernels/spirv/exporter.spvasm \
	kernels/spirv/generic-refused.spvasm \
	kernels/spirv/generic.spvasm \
	kernels/spirv/grouped-conversions.spvasm \
	kernels/spirv/importer.spvasm \
	kernels/spirv/initialiser.spvasm \
	kernels/spirv/intel-shuffles.spvasm \
	kernels/spirv/joined-vectors.spvasm \
	kernels/spirv/modules.txt \
	kernels/spirv/no-wrap.spvasm \
	kernels/spirv/once-first.spvasm \
	kernels/spirv/once-second.spvasm \
	kernels/spirv/parameters.spvasm \
	kernels/spirv/phi-cycle.spvasm \
	kernels/spirv/phi-edges.spvasm \
	kernels/spirv/pointer-comparisons.spvasm \
	kernels/spirv/pointer-difference.spvasm \
	kernels/spirv/pointer-numbers.spvasm \
	kernels/spirv/remainders.spvasm \
	kernels/spirv/shared/address32.spvasm \
	kernels/spirv/shared/address64.spvasm \
	kernels/spirv/shared/attributes.spvasm \
	kernels/spirv/shared/converter.spvasm \
	kernels/spirv/shared/entries.spvasm \
	kernels/spirv/shared/kernel.spvasm \
	kernels/spirv/shared/mix.spvasm \
	kernels/spirv/shared/once.spvasm \
	kernels/spirv/shared/records.spvasm \
	kernels/spirv/shifts.spvasm \
	kernels/spirv/shuffles.spvasm \
	kernels/spirv/structured.spvasm \
	kernels/spirv/switch-narrow.spvasm \
	kernels/spirv/switch-wide.spvasm \
	kernels/spirv/waiter.spvasm \
	kernels/spirv/wide-constant.spvasm \
	kernels/spirv/wide-products.spvasm \
	kernels/steps.cl \
	kernels/stress.h \
	kernels/stress_plan.h \
	kernels/subgroup/active.cl \
	kernels/subgroup/ballot.cl \
	kernels/subgroup/extensions.h \
	kernels/subgroup/intel.cl \
	kernels/subgroup/lanes.cl \
	kernels/subgroup/progress.cl \
	kernels/trivial.cl \
	kernels/types.h

known_failure_files = \
	expected/drivers/clover-22.3.txt \
	expected/drivers/intel-cpu-2026.txt \
	expected/drivers/intel-fpga-2023.txt \
	expected/drivers/nvidia.txt \
	expected/drivers/oclgrind-21.10.txt \
	expected/drivers/pocl-3.1.txt \
	expected/drivers/pocl-5.0.txt \
	expected/drivers/pocl-6.0.txt \
	expected/drivers/pocl-7.1.txt \
	expected/drivers/rusticl-22.3.txt \
	expected/drivers/rusticl-26.txt \
	expected/drivers/zink-26.2.txt \
	expected/findings/intel-cpu-2026.txt \
	expected/findings/oclgrind-21.10.txt \
	expected/findings/pocl-7.1.txt \
	expected/findings/rusticl-26.txt

# What runs where the device is. It needs no MPFR, and only what Android's C library has.
worker_files = \
	suite/base/base.c suite/base/base.h \
	suite/base/bisect.c suite/base/bisect.h \
	suite/base/command.c suite/base/command.h \
	suite/base/embedded.h \
	suite/base/files.c suite/base/files.h \
	suite/base/group.c suite/base/group.h \
	suite/base/includes.c suite/base/includes.h \
	suite/base/interrupt.c suite/base/interrupt.h \
	suite/base/json.c suite/base/json.h \
	suite/base/macros.c suite/base/macros.h \
	suite/base/mapped.c suite/base/mapped.h \
	suite/base/markdown.c \
	suite/base/output.c suite/base/output.h \
	suite/base/page_end.c suite/base/page_end.h \
	suite/base/random.c suite/base/random.h \
	suite/base/record.c suite/base/record.h \
	suite/base/scanner.c suite/base/scanner.h \
	suite/base/self.c suite/base/self.h \
	suite/base/spread.c suite/base/spread.h \
	suite/base/stack.c suite/base/stack.h \
	suite/base/stack_names.c \
	suite/base/text.c suite/base/text.h \
	suite/base/watch.c \
	suite/builtin/calls.c suite/builtin/calls.h \
	suite/builtin/kernel.c suite/builtin/kernel.h \
	suite/builtin/operands.c suite/builtin/operands.h \
	suite/builtin/overloads.c suite/builtin/overloads.h \
	suite/builtin/table.c suite/builtin/table.h \
	suite/case/answers.c suite/case/answers.h \
	suite/case/arguments.c \
	suite/case/capabilities.h \
	suite/case/capability.c suite/case/capability.h \
	suite/case/case.c suite/case/case.h \
	suite/case/case_json.c \
	suite/case/cause.h \
	suite/case/check_steps.c \
	suite/case/clcheck.h \
	suite/case/describe.c suite/case/describe.h \
	suite/case/device.c suite/case/device.h \
	suite/case/device_images.c \
	suite/case/forms.c \
	suite/case/image_limits.h \
	suite/case/images.c \
	suite/case/inputs.c \
	suite/case/job.c suite/case/job.h \
	suite/case/memory_kinds.h \
	suite/case/options.c suite/case/options.h \
	suite/case/overrule.c \
	suite/case/programs.c \
	suite/case/provider.c suite/case/provider.h \
	suite/case/quick.c suite/case/quick.h \
	suite/case/route.c suite/case/route.h \
	suite/case/shape.c suite/case/shape.h \
	suite/case/source.c suite/case/source.h \
	suite/case/steps.c \
	suite/case/view.c suite/case/view.h \
	suite/image/bodies.h \
	suite/image/colours.c suite/image/colours.h \
	suite/image/in_kernels.c \
	suite/image/launches.c suite/image/launches.h \
	suite/image/on_host.c \
	suite/image/subject.c suite/image/subject.h \
	suite/litmus/code.c \
	suite/litmus/harness.c suite/litmus/harness.h \
	suite/litmus/kernel.c suite/litmus/kernel.h \
	suite/litmus/parse.c suite/litmus/parse.h \
	suite/litmus/patterns.c suite/litmus/patterns.h \
	suite/litmus/placement.c suite/litmus/placement.h \
	suite/litmus/reader.h \
	suite/litmus/recipes.c suite/litmus/recipes.h \
	suite/litmus/rounds.c \
	suite/litmus/stress.c suite/litmus/stress.h \
	suite/litmus/tokens.c \
	suite/litmus/verdicts.c suite/litmus/verdicts.h \
	suite/litmus/words.c suite/litmus/words.h \
	suite/math/device_rules.c suite/math/device_rules.h \
	suite/remote/link.c suite/remote/link.h \
	suite/remote/relay.c suite/remote/relay.h \
	suite/remote/script.c suite/remote/script.h \
	suite/result/accuracy.c suite/result/accuracy.h \
	suite/result/build_log.c \
	suite/result/history.c suite/result/history.h \
	suite/result/judge.c suite/result/judge.h \
	suite/result/likely_cause.c suite/result/likely_cause.h \
	suite/result/observations.c suite/result/observations.h \
	suite/result/picture.c suite/result/picture.h \
	suite/result/result.c suite/result/result.h \
	suite/result/tally.c suite/result/tally.h \
	suite/result/verdict.c \
	suite/runtime/api.c suite/runtime/api.h \
	suite/runtime/arguments.c \
	suite/runtime/batch.c suite/runtime/batch.h \
	suite/runtime/buffer_memory.c \
	suite/runtime/build.c \
	suite/runtime/call.c suite/runtime/call.h \
	suite/runtime/command.c suite/runtime/command.h \
	suite/runtime/command_buffer.c \
	suite/runtime/context.c suite/runtime/context.h \
	suite/runtime/devices.c \
	suite/runtime/dispatch.h \
	suite/runtime/dump.c \
	suite/runtime/functions.h \
	suite/runtime/host_thread.h \
	suite/runtime/image_memory.c \
	suite/runtime/launch.c \
	suite/runtime/listing.c suite/runtime/listing.h \
	suite/runtime/memory.c suite/runtime/memory.h \
	suite/runtime/operand.c \
	suite/runtime/perform.c \
	suite/runtime/pixel_transfer.c \
	suite/runtime/programs.c suite/runtime/programs.h \
	suite/runtime/prototype.h \
	suite/runtime/run.c suite/runtime/run.h \
	suite/runtime/runtime.c suite/runtime/runtime.h \
	suite/runtime/shared_memory.c \
	suite/runtime/signatures.c \
	suite/runtime/steps.c \
	suite/runtime/threads.h \
	suite/runtime/transfer.c \
	suite/tests/atomic.c \
	suite/tests/atomic_algorithms.c \
	suite/tests/atomic_floats.c \
	suite/tests/barrier.c \
	suite/tests/builtin.c \
	suite/tests/catalogue.c suite/tests/catalogue.h \
	suite/tests/chains.h \
	suite/tests/count.c \
	suite/tests/decode.c \
	suite/tests/edges.h \
	suite/tests/families.h \
	suite/tests/generic.c \
	suite/tests/group.c \
	suite/tests/image.c \
	suite/tests/image_uses.c \
	suite/tests/largest.h \
	suite/tests/launch_arguments.c \
	suite/tests/launch_buffers.c \
	suite/tests/launch_conversions.c \
	suite/tests/launch_grids.c \
	suite/tests/launch_integers.c \
	suite/tests/launch_memory.c \
	suite/tests/launch_printf.c \
	suite/tests/launch_reals.c \
	suite/tests/launch_structs.c \
	suite/tests/litmus.c \
	suite/tests/lock.c \
	suite/tests/order.c \
	suite/tests/order_forms.c \
	suite/tests/order_pipes.c \
	suite/tests/order_svm.c \
	suite/tests/order_updates.c \
	suite/tests/program.c \
	suite/tests/program_routes.c \
	suite/tests/query.c \
	suite/tests/scan.c \
	suite/tests/spirv.c \
	suite/tests/subgroup.c \
	suite/tests/teams.h \
	suite/toolchain/offline.c suite/toolchain/offline.h \
	suite/toolchain/spirv.c suite/toolchain/spirv.h \
	suite/toolchain/syntax.c suite/toolchain/syntax.h \
	suite/toolchain/tools.c \
	suite/worker/admission.c \
	suite/worker/channel.c suite/worker/channel.h \
	suite/worker/drivers.c \
	suite/worker/main.c \
	suite/worker/process.c suite/worker/process.h \
	suite/worker/protocol.c suite/worker/protocol.h \
	suite/worker/proxy.c suite/worker/proxy.h \
	suite/worker/worker.c suite/worker/worker.h

host_files = \
	suite/accuracy/device_sweep.c \
	suite/accuracy/gauge.c suite/accuracy/gauge.h \
	suite/accuracy/host_screen.c suite/accuracy/host_screen.h \
	suite/accuracy/screens.h \
	suite/accuracy/space.c suite/accuracy/space.h \
	suite/accuracy/sweep.c suite/accuracy/sweep.h \
	suite/capture/format.c suite/capture/format.h \
	suite/compare/devices.c suite/compare/devices.h \
	suite/compare/doubt.c \
	suite/compare/layout.c suite/compare/layout.h \
	suite/compare/oclgrind.c suite/compare/oclgrind.h \
	suite/compare/oclgrind_log.c \
	suite/compare/peer.c suite/compare/peer.h \
	suite/compare/perturb.c suite/compare/perturb.h \
	suite/compare/sampler.c suite/compare/sampler.h \
	suite/compare/spread.c suite/compare/spread.h \
	suite/exec/backend.h \
	suite/exec/batch.c suite/exec/batch.h \
	suite/exec/budget.c suite/exec/budget.h \
	suite/exec/excuse.c suite/exec/excuse.h \
	suite/exec/in_process_backend.c \
	suite/exec/pool.c suite/exec/pool.h \
	suite/exec/process_backend.c \
	suite/exec/recheck.c \
	suite/exec/request.c suite/exec/request.h \
	suite/exec/rerun.c suite/exec/rerun.h \
	suite/exec/runner.c suite/exec/runner.h \
	suite/exec/schedule.c suite/exec/schedule.h \
	suite/exec/session.c suite/exec/session.h \
	suite/exec/slot.c suite/exec/slot.h \
	suite/exec/supervisor.c \
	suite/exec/survey.c suite/exec/survey.h \
	suite/fuzz/batch.c suite/fuzz/batch.h \
	suite/fuzz/block.c \
	suite/fuzz/draw.c suite/fuzz/draw.h \
	suite/fuzz/earlier.c suite/fuzz/earlier.h \
	suite/fuzz/finding.c suite/fuzz/finding.h \
	suite/fuzz/fuzzer.c suite/fuzz/fuzzer.h \
	suite/fuzz/hunt.c suite/fuzz/hunt.h \
	suite/fuzz/investigation.c \
	suite/fuzz/known_bugs.c suite/fuzz/known_bugs.h \
	suite/fuzz/old_bug.c \
	suite/fuzz/recognition.c suite/fuzz/recognition.h \
	suite/fuzz/since.c suite/fuzz/since.h \
	suite/fuzz/stages.h \
	suite/fuzz/triage.c suite/fuzz/triage.h \
	suite/fuzz/witness.c \
	suite/generate/calls.c \
	suite/generate/constructs.c suite/generate/constructs.h \
	suite/generate/constructs_table.h \
	suite/generate/control.c \
	suite/generate/data.c \
	suite/generate/expressions.c \
	suite/generate/functions.c suite/generate/functions.h \
	suite/generate/generate.c suite/generate/generate.h \
	suite/generate/generated.c suite/generate/generated.h \
	suite/generate/generator.h \
	suite/generate/idioms.c \
	suite/generate/images.c \
	suite/generate/launches.c suite/generate/launches.h \
	suite/generate/loops.c \
	suite/generate/nodes.c suite/generate/nodes.h \
	suite/generate/odds.c suite/generate/odds.h \
	suite/generate/odds_table.h \
	suite/generate/print.c suite/generate/print.h \
	suite/generate/print_nodes.c \
	suite/generate/printer.h \
	suite/generate/reals.c \
	suite/generate/sequence_constructs.c \
	suite/generate/sequences.c suite/generate/sequences.h \
	suite/generate/sharing.c \
	suite/generate/statements_table.h \
	suite/generate/typed.c \
	suite/math/calls.c suite/math/calls.h \
	suite/math/formulas.c suite/math/formulas.h \
	suite/math/inputs.c suite/math/inputs.h \
	suite/math/kernel.c suite/math/kernel.h \
	suite/math/layout.c suite/math/layout.h \
	suite/math/pool.c suite/math/pool.h \
	suite/math/recipes.c suite/math/recipes.h \
	suite/math/subject.c suite/math/subject.h \
	suite/plan/known.c suite/plan/known.h \
	suite/plan/known_entry.c suite/plan/known_entry.h \
	suite/plan/options.h \
	suite/plan/plan.c suite/plan/plan.h \
	suite/plan/profile.c suite/plan/profile.h \
	suite/plan/progress.h \
	suite/plan/replay.c suite/plan/replay.h \
	suite/plan/run_settings.c suite/plan/run_settings.h \
	suite/plan/select.c suite/plan/select.h \
	suite/plan/settings.h \
	suite/plan/shard.c \
	suite/reduce/cvise.c suite/reduce/cvise.h \
	suite/reduce/failure.c suite/reduce/failure.h \
	suite/reduce/interesting.c suite/reduce/interesting.h \
	suite/reduce/judge.h \
	suite/reduce/removal.c \
	suite/reduce/sequence.c suite/reduce/sequence.h \
	suite/reduce/shapes.c suite/reduce/shapes.h \
	suite/reduce/shrink.c \
	suite/reduce/source.c suite/reduce/source.h \
	suite/reduce/tree.c suite/reduce/tree.h \
	suite/reduce/tree_edits.c suite/reduce/tree_edits.h \
	suite/reduce/trims.c suite/reduce/trims.h \
	suite/report/accuracy_html.c \
	suite/report/accuracy_table.c suite/report/accuracy_table.h \
	suite/report/baseline.c \
	suite/report/built.c suite/report/built.h \
	suite/report/console.c suite/report/console.h \
	suite/report/diff.c suite/report/diff.h \
	suite/report/diff_accuracy.c \
	suite/report/diff_hunts.c \
	suite/report/diff_text.c \
	suite/report/groups.c suite/report/groups.h \
	suite/report/html.c \
	suite/report/hunt_summary.c suite/report/hunt_summary.h \
	suite/report/journal.c suite/report/journal.h \
	suite/report/junit.c \
	suite/report/merge.c \
	suite/report/page_data.c \
	suite/report/reach.c \
	suite/report/reporter.c suite/report/reporter.h \
	suite/report/reports.c suite/report/reports.h \
	suite/report/results.c suite/report/results.h \
	suite/report/summary.c \
	suite/reproduce/bug_report.c \
	suite/reproduce/bundle.c suite/reproduce/bundle.h \
	suite/reproduce/experiments.c suite/reproduce/experiments.h \
	suite/reproduce/export.c suite/reproduce/export.h \
	suite/reproduce/header_file.c \
	suite/reproduce/oracle.c \
	suite/reproduce/preconditions.c \
	suite/reproduce/reproducer.c suite/reproduce/reproducer.h \
	suite/reproduce/verify.c suite/reproduce/verify.h \
	suite/reproduce/writer.c suite/reproduce/writer.h \
	suite/sequence/fields.c suite/sequence/fields.h \
	suite/sequence/order.c suite/sequence/order.h \
	suite/sequence/rules.c suite/sequence/rules.h \
	suite/sequence/test.c suite/sequence/test.h \
	suite/sequence/text.c suite/sequence/text.h \
	suite/tests/accuracy.c \
	suite/tests/math.c \
	suite/user/capture_file.c suite/user/capture_file.h \
	suite/user/capture_images.c \
	suite/user/capture_memory.c \
	suite/user/capture_sources.c \
	suite/user/capture_tests.c suite/user/capture_tests.h \
	suite/user/header.c suite/user/header.h \
	suite/user/header_argument.c \
	suite/user/header_image.c \
	suite/user/header_tests.c suite/user/header_tests.h \
	suite/user/litmus_file.c \
	suite/user/program_file.c \
	suite/user/reference_file.c \
	suite/user/tree.c \
	suite/user/user_tests.c suite/user/user_tests.h \
	suite/user/witness_file.c suite/user/witness_file.h

suite_files = $(worker_files) $(host_files)

cli_files = \
	suite/cli/accuracy.c \
	suite/cli/baseline.c \
	suite/cli/capture.c \
	suite/cli/devices.c \
	suite/cli/diff.c \
	suite/cli/draft_header.c \
	suite/cli/export.c \
	suite/cli/fuzz.c \
	suite/cli/list.c \
	suite/cli/list_capture.c \
	suite/cli/main.c \
	suite/cli/merge.c \
	suite/cli/model.c \
	suite/cli/options.c suite/cli/options.h \
	suite/cli/repro.c suite/cli/repro.h \
	suite/cli/repro_groups.c \
	suite/cli/run.c \
	suite/cli/stored_job.c \
	suite/cli/try.c \
	suite/cli/user_files.c

layer_files = \
	suite/base/base.c \
	suite/base/files.c \
	suite/base/includes.c \
	suite/base/json.c \
	suite/base/macros.c \
	suite/base/random.c \
	suite/base/scanner.c \
	suite/base/text.c \
	suite/capture/command_buffers.c \
	suite/capture/extensions.c \
	suite/capture/format.c suite/capture/format.h \
	suite/capture/images.c \
	suite/capture/kernels.c \
	suite/capture/launches.c \
	suite/capture/layer.c suite/capture/layer.h \
	suite/capture/lines.c \
	suite/capture/memory.c \
	suite/capture/objects.c \
	suite/capture/programs.c \
	suite/capture/rows.h \
	suite/capture/snapshot.c \
	suite/capture/sources.c \
	suite/capture/store.c \
	suite/capture/waiting.c \
	suite/capture/writers.c

selftest_files = \
	suite/selftest/accuracy_reports.c \
	suite/selftest/baseline.c \
	suite/selftest/batches.c \
	suite/selftest/blame.c \
	suite/selftest/cases.c \
	suite/selftest/examples.c \
	suite/selftest/excuses.c \
	suite/selftest/fuzz.c \
	suite/selftest/header.c \
	suite/selftest/images.c \
	suite/selftest/known.c \
	suite/selftest/likely_causes.c \
	suite/selftest/main.c \
	suite/selftest/math.c \
	suite/selftest/model.c \
	suite/selftest/power.c \
	suite/selftest/remote.c \
	suite/selftest/reruns.c \
	suite/selftest/results.c \
	suite/selftest/resume.c \
	suite/selftest/routes.c \
	suite/selftest/scanner.c \
	suite/selftest/scenario.c \
	suite/selftest/scripted.c suite/selftest/scripted.h \
	suite/selftest/selftest.h \
	suite/selftest/sequences.c \
	suite/selftest/sets.c \
	suite/selftest/shapes.c \
	suite/selftest/shrinker.c \
	suite/selftest/supervisor.c \
	suite/selftest/support.c \
	suite/selftest/text.c \
	suite/selftest/trees.c \
	suite/selftest/unusual.c \
	suite/selftest/verdict.c

injector_files = \
	suite/selftest/injector/arguments.c \
	suite/selftest/injector/compiler.c \
	suite/selftest/injector/conduct.c \
	suite/selftest/injector/images.c \
	suite/selftest/injector/injector.h \
	suite/selftest/injector/order.c \
	suite/selftest/injector/programs.c \
	suite/selftest/injector/routes.c \
	suite/selftest/injector/runtime.c

# ---- The program ----

noinst_LIBRARIES = libworker.a
libworker_a_SOURCES = $(plain_reference_files) $(worker_files)
nodist_libworker_a_SOURCES = embedded.c checksum.c
libsuite_a_SOURCES = $(mpfr_reference_files) $(host_files)

bin_PROGRAMS = clcheck-relay
clcheck_relay_SOURCES = suite/cli/relay_main.c
# It finds the checker of a case by its name.
clcheck_relay_LDFLAGS = -rdynamic
clcheck_relay_LDADD = libworker.a $(OPENCL_LIBS) $(CHECK_LIBS) $(JANSSON_LIBS)

layerexecdir = $(pkglibdir)
layerexec_PROGRAMS =
if !RELAY_ONLY
noinst_LIBRARIES += libsuite.a
bin_PROGRAMS += clcheck
layerexec_PROGRAMS += clcheck-layer.so
if HAVE_DLVSYM
layerexec_PROGRAMS += clcheck-preload.so
endif
endif

clcheck_SOURCES = $(cli_files)
# The tests that `clcheck try` loads call back into the program.
clcheck_LDFLAGS = -rdynamic
clcheck_CPPFLAGS = $(AM_CPPFLAGS) -DLAYER_DIRECTORY='"$(layerexecdir)"'

# The loader puts it into the user's program, which has no sanitizer's runtime.
clcheck_layer_so_SOURCES = $(layer_files)
clcheck_layer_so_CFLAGS = -std=c11 -pthread -fPIC -fvisibility=hidden $(WARNING_CFLAGS)
clcheck_layer_so_LDFLAGS = -shared -Wl,-z,nodelete
clcheck_layer_so_LDADD = $(JANSSON_LIBS)
clcheck_preload_so_SOURCES = suite/base/symbols.c suite/base/symbols.h suite/capture/calls.h \
	suite/capture/preload.c
clcheck_preload_so_CFLAGS = $(clcheck_layer_so_CFLAGS)
clcheck_preload_so_LDFLAGS = -shared -Wl,-Bsymbolic
clcheck_preload_so_LDADD =

pkginclude_HEADERS = suite/case/clcheck.h suite/case/capabilities.h suite/case/memory_kinds.h
referencedir = $(pkgincludedir)/reference
reference_HEADERS = reference/checker.h reference/image.h reference/image_format.h \
	reference/value.h reference/value_set.h
pkgconfigdir = $(datadir)/pkgconfig
pkgconfig_DATA = clcheck.pc
examplesdir = $(docdir)/examples
dist_examples_DATA = examples/mirror.cl examples/mirror.c examples/publish.litmus examples/tree-sum.cl \
	examples/ci/github-actions.yml examples/ci/github-actions-nightly.yml examples/ci/gitlab-ci.yml
recipesdir = $(examplesdir)
dist_recipes_SCRIPTS = examples/ci/parallel-ssh.sh examples/ci/slurm-array.sh
cmakeexampledir = $(examplesdir)/cmake
dist_cmakeexample_DATA = examples/cmake/CMakeLists.txt
doc_DATA = README.md CHANGELOG.md LICENSE
manualdir = $(docdir)/docs
manual_DATA = docs/architecture.md docs/bug-reports.md docs/built-ins.md docs/capture.md docs/ci.md docs/coverage.md docs/defects.md docs/devices.md \
	docs/floating-point.md docs/fuzzing.md docs/images.md docs/known-failures.md docs/measurements.md docs/memory-model.md docs/report.png docs/reports.md docs/routes.md docs/usage.md \
	docs/writing-a-test.md
reportsdir = $(manualdir)/reports
reports_DATA = \
	docs/reports/intel-ballot-before-switch.md \
	docs/reports/intel-constant-nan.md \
	docs/reports/intel-count-of-literal.md \
	docs/reports/intel-guarded-remainder.md \
	docs/reports/intel-max-of-complement.md \
	docs/reports/intel-three-lanes.md \
	docs/reports/intel-to-an-allocation.md \
	docs/reports/mesa-dead-call.md \
	docs/reports/mesa-greatest-with-negative-zero.md \
	docs/reports/mesa-load-in-unentered.md \
	docs/reports/mesa-nested-barrier.md \
	docs/reports/mesa-pointer-and-name.md \
	docs/reports/mesa-through-half.md \
	docs/reports/mesa-without-sampler.md \
	docs/reports/mesa-zero-over-zero.md \
	docs/reports/nvidia-arrays-around-label.md \
	docs/reports/nvidia-box-at-the-end.md \
	docs/reports/nvidia-chosen-negative-zero.md \
	docs/reports/nvidia-constant-infinity.md \
	docs/reports/nvidia-overlapping-parts.md \
	docs/reports/nvidia-struct-and-its-member.md \
	docs/reports/pocl-array-without-barrier.md \
	docs/reports/pocl-cloned-null.md \
	docs/reports/pocl-collective-after.md \
	docs/reports/pocl-even-in-uneven.md \
	docs/reports/pocl-global-id-after.md \
	docs/reports/pocl-strided-updates.md \
	docs/reports/pocl-update-on-both-sides.md \
	docs/reports/pocl-value-from-switch.md \
	docs/reports/pocl-volatile-from-call.md
dist_man_MANS = docs/clcheck.1
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/clcheck

completion/clcheck: scripts/completion.bash
	$(AM_V_GEN)$(MKDIR_P) completion && cat $(srcdir)/scripts/completion.bash >$@

template_files = $(pkginclude_HEADERS) suite/reproduce/repro.c.in \
	suite/base/page_end.c suite/base/page_end.h suite/base/spread.c suite/base/spread.h \
	suite/base/standalone.h.in suite/case/quick.txt suite/reproduce/export.mk \
	suite/reduce/cvise-statements.json suite/reduce/cvise-tokens.json \
	suite/report/page/page.html suite/report/page/page.css suite/report/page/address.js \
	suite/report/page/details.js suite/report/page/elements.js suite/report/page/groups.js \
	suite/report/page/kernel.js suite/report/page/page.js suite/report/page/plot.js \
	suite/report/page/reasons.js suite/report/page/results.js suite/report/page/search.js \
	suite/report/page/sizes.js suite/report/page/tables.js \
	suite/runtime/dispatch.h suite/runtime/host_thread.h suite/runtime/threads.h
embedded_files = $(kernel_files) $(known_failure_files) $(reference_files) $(template_files)

embedded.c: $(embedded_files) scripts/build/embed Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/scripts/build/embed $(srcdir) $(embedded_files) >$@.tmp && mv $@.tmp $@

# The two ends of --remote compare it. A checkout with other line endings has the same.
summed_files = $(kernel_files) suite/case/quick.txt $(reference_files) $(suite_files)
checksum.c: $(summed_files) Makefile
	$(AM_V_GEN)(cd $(srcdir) && cat $(summed_files)) | tr -d '\r' | cksum | \
		sed 's/ .*/";/; s/^/const char source_checksum[] = "/' >$@.tmp && mv $@.tmp $@

# ---- Tests ----

check_PROGRAMS = selftest injector.so tracer.so unusual.so
selftest_SOURCES = $(selftest_files)
selftest_LDFLAGS = -rdynamic

# Preloaded into programs that may have no sanitizer's runtime.
injector_so_SOURCES = $(injector_files)
injector_so_CFLAGS = -std=c11 -fPIC $(WARNING_CFLAGS)
injector_so_LDFLAGS = -shared
injector_so_LDADD =

tracer_so_SOURCES = suite/selftest/tracer/tracer.c
tracer_so_CFLAGS = $(injector_so_CFLAGS)
tracer_so_LDFLAGS = -shared
tracer_so_LDADD =

unusual_so_SOURCES = suite/selftest/unusual/unusual.c
unusual_so_CFLAGS = $(injector_so_CFLAGS)
unusual_so_LDFLAGS = -shared
unusual_so_LDADD =

TESTS = selftest scripts/ci/suite.test
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
# GCC 12's LeakSanitizer misreads a driver's thread-local block at some addresses, and then crashes.
# clcheck has no C++, and Oclgrind deletes an image as if it were a buffer.
AM_TESTS_ENVIRONMENT = export ASAN_OPTIONS=intercept_tls_get_addr=0:new_delete_type_mismatch=0 LSAN_OPTIONS=suppressions='$(abs_srcdir)/suite/selftest/leaks.txt':print_suppressions=0;

check-slow: all-am $(check_PROGRAMS)
	+$(srcdir)/scripts/ci/check-slow $(STEPS)

# The installed program must not need the source tree.
installcheck-local:
	$(AM_TESTS_ENVIRONMENT) '$(DESTDIR)$(bindir)/clcheck' capture --out installed-capture true
	$(AM_TESTS_ENVIRONMENT) cd / && '$(DESTDIR)$(bindir)/clcheck' try '$(DESTDIR)$(examplesdir)/mirror.cl' '$(DESTDIR)$(examplesdir)/mirror.c' --local 3
	$(AM_TESTS_ENVIRONMENT) cd / && '$(DESTDIR)$(bindir)/clcheck' run decode --profile smoke --seed 1

# ---- Measurements. CLCHECK_FLAGS goes to the script. ----

EXTRA_PROGRAMS = blind.so reported.so stopwatch.so
blind_so_SOURCES = suite/selftest/blind/blind.h suite/selftest/blind/calls.c suite/selftest/blind/extensions.c \
	suite/selftest/blind/images.c suite/selftest/blind/modules.c
blind_so_CFLAGS = $(injector_so_CFLAGS)
blind_so_LDFLAGS = -shared
blind_so_LDADD = -lm

reported_so_SOURCES = suite/selftest/reported/reported.c suite/selftest/reported/reported.h \
	suite/selftest/reported/reported_kernels.c suite/selftest/reported/reported_memory.c
reported_so_CFLAGS = $(injector_so_CFLAGS) -pthread
reported_so_LDFLAGS = -shared
reported_so_LDADD =

stopwatch_so_SOURCES = scripts/measure/stopwatch.c
stopwatch_so_CFLAGS = $(injector_so_CFLAGS)
stopwatch_so_LDFLAGS = -shared
stopwatch_so_LDADD =

mutants validate bench compare-cts: clcheck$(EXEEXT) injector.so$(EXEEXT) blind.so$(EXEEXT) reported.so$(EXEEXT) stopwatch.so$(EXEEXT)
	PYTHONDONTWRITEBYTECODE=1 $(srcdir)/scripts/measure/$@ $(CLCHECK_FLAGS)

bench-merge: clcheck$(EXEEXT)
	$(srcdir)/scripts/measure/$@

coverage: clcheck$(EXEEXT)
	$(srcdir)/scripts/build/coverage >coverage.tmp && mv coverage.tmp $(srcdir)/docs/coverage.md

modules:
	$(srcdir)/scripts/build/assemble >modules.tmp && mv modules.tmp $(srcdir)/kernels/spirv/modules.txt

.PHONY: check-slow compare-cts mutants validate bench bench-merge coverage modules

# The build directory has a scripts/ too, whose logs would pass for a finished test.
dist-hook:
	cd '$(distdir)/scripts' && rm -rf */__pycache__ ci/suite.log ci/suite.trs measure/*.o measure/.d*

clean-local:
	rm -rf selftest-cache

CLEANFILES = embedded.c checksum.c completion/clcheck $(EXTRA_PROGRAMS)
EXTRA_DIST = $(kernel_files) $(template_files) CHANGELOG.md LICENSE README.md docs expected scripts \
	suite/selftest/blind/blind.cl suite/selftest/reported/reported.cl \
	suite/selftest/injector/faults.cl suite/selftest/leaks.txt suite/selftest/samples \
	suite/selftest/scenario.bash suite/selftest/shorthand.bash suite/selftest/tap.bash suite/selftest/scenarios
