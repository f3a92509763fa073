ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -include config.h -I$(top_srcdir) $(CHECK_CFLAGS) $(JANSSON_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(SANITIZER_FLAGS)
LDADD = libsuite.a $(OPENCL_LIBS) $(CHECK_LIBS) $(JANSSON_LIBS)

reference_files = \
	reference/algorithms.c reference/algorithms.h \
	reference/arithmetic.c reference/arithmetic.h \
	reference/atomic.c reference/atomic.h \
	reference/barrier.c reference/barrier.h \
	reference/cells.c reference/cells.h \
	reference/checker.h \
	reference/count.c reference/count.h \
	reference/decode.c reference/decode.h \
	reference/generic.c reference/generic.h \
	reference/interpreter.c reference/interpreter.h \
	reference/litmus.c reference/litmus.h \
	reference/lock.c reference/lock.h \
	reference/machine.c reference/machine.h \
	reference/query.c reference/query.h \
	reference/reduced.c reference/reduced.h \
	reference/scan.c reference/scan.h \
	reference/subgroup.c reference/subgroup.h \
	reference/team.c reference/team.h \
	reference/tree.c reference/tree.h \
	reference/tree_check.c reference/tree_check.h \
	reference/value.h \
	reference/work_items.c reference/work_items.h

kernel_files = \
	kernels/atomic/each_operation.cl \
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
	kernels/count/histogram.cl \
	kernels/count/words.cl \
	kernels/decode/decode.cl \
	kernels/generic/access.cl \
	kernels/generic/atomic_add.cl \
	kernels/generic/convert.cl \
	kernels/generic/vectors.cl \
	kernels/group/collectives.cl kernels/group/collectives.h \
	kernels/items.h \
	kernels/litmus/litmus.cl \
	kernels/lock/reader_writer.cl \
	kernels/lock/relaunch.cl \
	kernels/lock/rounds.cl \
	kernels/lock/semaphore.h \
	kernels/lock/spin.cl \
	kernels/lock/try.cl \
	kernels/query/features.cl \
	kernels/query/limits.cl \
	kernels/scan/algorithms.cl \
	kernels/scan/hillis_steele.cl \
	kernels/scan/networks.cl \
	kernels/scan/tree.cl \
	kernels/scan/whole_array.cl \
	kernels/subgroup/lanes.cl \
	kernels/subgroup/progress.cl \
	kernels/trivial.cl \
	kernels/types.h

known_failure_files = \
	expected/drivers/intel-cpu-2026.txt \
	expected/drivers/nvidia.txt \
	expected/drivers/oclgrind-21.10.txt \
	expected/drivers/pocl-3.1.txt \
	expected/drivers/pocl-5.0.txt \
	expected/drivers/pocl-6.0.txt \
	expected/drivers/pocl-7.1.txt \
	expected/drivers/rusticl-22.3.txt

suite_files = \
	suite/cl/api.c suite/cl/api.h \
	suite/cl/context.c suite/cl/context.h \
	suite/cl/devices.c suite/cl/devices.h \
	suite/cl/executor.c suite/cl/executor.h \
	suite/cl/launch.c suite/cl/launch.h \
	suite/cl/programs.c suite/cl/programs.h \
	suite/core/base.c suite/core/base.h \
	suite/core/clcheck.h \
	suite/core/command.c suite/core/command.h \
	suite/core/description.c suite/core/description.h \
	suite/core/device.c suite/core/device.h \
	suite/core/files.c suite/core/files.h \
	suite/core/inputs.c \
	suite/core/job.c suite/core/job.h \
	suite/core/oracle.c suite/core/oracle.h \
	suite/core/outside.h \
	suite/core/profile.c suite/core/profile.h \
	suite/core/random.c suite/core/random.h \
	suite/core/result.c suite/core/result.h \
	suite/core/shape.c suite/core/shape.h \
	suite/core/source.c suite/core/source.h \
	suite/core/text.c suite/core/text.h \
	suite/core/verdict.c suite/core/verdict.h \
	suite/gen/control.c \
	suite/gen/data.c \
	suite/gen/edits.c suite/gen/edits.h \
	suite/gen/expressions.c \
	suite/gen/generate.c suite/gen/generate.h \
	suite/gen/generated.c suite/gen/generated.h \
	suite/gen/generator.h \
	suite/gen/nodes.c suite/gen/nodes.h \
	suite/gen/print.c suite/gen/print.h \
	suite/gen/reduce.c suite/gen/reduce.h \
	suite/gen/sharing.c \
	suite/report/baseline.c suite/report/baseline.h \
	suite/report/bug_report.c suite/report/bug_report.h \
	suite/report/bundle.c suite/report/bundle.h \
	suite/report/console.c suite/report/console.h \
	suite/report/diff.c suite/report/diff.h \
	suite/report/header_file.c suite/report/header_file.h \
	suite/report/html.c \
	suite/report/hunt_reporter.c suite/report/hunt_reporter.h \
	suite/report/journal.c suite/report/journal.h \
	suite/report/junit.c \
	suite/report/merge.c suite/report/merge.h \
	suite/report/reporter.c suite/report/reporter.h \
	suite/report/reports.c suite/report/reports.h \
	suite/report/reproducer.c suite/report/reproducer.h \
	suite/report/results.c suite/report/results.h \
	suite/report/tally.c suite/report/tally.h \
	suite/run/capture.c suite/run/capture.h \
	suite/run/channel.c suite/run/channel.h \
	suite/run/drivers.c suite/run/drivers.h \
	suite/run/hunt.c suite/run/hunt.h \
	suite/run/interrupt.c suite/run/interrupt.h \
	suite/run/known.c suite/run/known.h \
	suite/run/lane.c suite/run/lane.h \
	suite/run/link.c suite/run/link.h \
	suite/run/plan.c suite/run/plan.h \
	suite/run/process.c suite/run/process.h \
	suite/run/progress.h \
	suite/run/schedule.c suite/run/schedule.h \
	suite/run/settings.c suite/run/settings.h \
	suite/run/shard.c suite/run/shard.h \
	suite/run/shrink.c suite/run/shrink.h \
	suite/run/supervisor.c suite/run/supervisor.h \
	suite/run/survey.c suite/run/survey.h \
	suite/run/triage.c suite/run/triage.h \
	suite/run/worker.c suite/run/worker.h \
	suite/run/worker_main.c \
	suite/tests/atomic.c \
	suite/tests/barrier.c \
	suite/tests/catalogue.c suite/tests/catalogue.h \
	suite/tests/count.c \
	suite/tests/decode.c \
	suite/tests/families.h \
	suite/tests/generic.c \
	suite/tests/group.c \
	suite/tests/litmus.c \
	suite/tests/lock.c \
	suite/tests/query.c \
	suite/tests/scan.c \
	suite/tests/subgroup.c \
	suite/tests/teams.h \
	suite/user/header.c suite/user/header.h \
	suite/user/header_argument.c suite/user/header_argument.h \
	suite/user/header_tests.c suite/user/header_tests.h \
	suite/user/program_file.c suite/user/program_file.h \
	suite/user/user_tests.c suite/user/user_tests.h

cli_files = \
	suite/cli/baseline.c \
	suite/cli/devices.c \
	suite/cli/diff.c \
	suite/cli/fuzz.c \
	suite/cli/list.c \
	suite/cli/main.c \
	suite/cli/merge.c \
	suite/cli/options.c suite/cli/options.h \
	suite/cli/repro.c \
	suite/cli/run.c \
	suite/cli/try.c

selftest_files = \
	suite/selftest/cases.c \
	suite/selftest/examples.c \
	suite/selftest/fuzz.c \
	suite/selftest/header.c \
	suite/selftest/known.c \
	suite/selftest/main.c \
	suite/selftest/power.c \
	suite/selftest/rack.c \
	suite/selftest/results.c \
	suite/selftest/selftest.h \
	suite/selftest/shapes.c \
	suite/selftest/supervisor.c \
	suite/selftest/support.c \
	suite/selftest/text.c \
	suite/selftest/trees.c \
	suite/selftest/try.c \
	suite/selftest/usage.c

injector_files = \
	suite/selftest/injector/compiler.c \
	suite/selftest/injector/injector.h \
	suite/selftest/injector/runtime.c

# ---- The program ----

noinst_LIBRARIES = libsuite.a
libsuite_a_SOURCES = $(reference_files) $(suite_files)
nodist_libsuite_a_SOURCES = embedded.c

bin_PROGRAMS = clcheck
clcheck_SOURCES = $(cli_files)
# The tests that `clcheck try` loads call back into the program.
clcheck_LDFLAGS = -rdynamic

pkginclude_HEADERS = suite/core/clcheck.h
referencedir = $(pkgincludedir)/reference
reference_HEADERS = reference/checker.h reference/value.h
pkgconfigdir = $(datadir)/pkgconfig
pkgconfig_DATA = clcheck.pc
examplesdir = $(docdir)/examples
dist_examples_DATA = examples/mirror.cl examples/mirror.c examples/tree-sum.cl \
	examples/ci/github-actions.yml examples/ci/gitlab-ci.yml
recipesdir = $(examplesdir)
dist_recipes_SCRIPTS = examples/ci/parallel-ssh.sh examples/ci/slurm-array.sh
doc_DATA = README.md LICENSE
manualdir = $(docdir)/docs
manual_DATA = docs/architecture.md docs/bug-reports.md docs/ci.md docs/coverage.md docs/defects.md \
	docs/fuzzing.md docs/known-failures.md docs/measurements.md docs/report.png docs/usage.md \
	docs/writing-a-test.md
dist_man_MANS = docs/clcheck.1

template_files = suite/core/clcheck.h suite/report/templates/repro.c.in \
	suite/report/templates/report.html
embedded_files = $(kernel_files) $(known_failure_files) $(reference_files) $(template_files)

embedded.c: $(embedded_files) scripts/embed Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/scripts/embed $(srcdir) $(embedded_files) >$@.tmp && mv $@.tmp $@

# ---- Tests ----

check_PROGRAMS = selftest injector.so
selftest_SOURCES = $(selftest_files)

# Preloaded into programs that may have no sanitizer's runtime.
injector_so_SOURCES = $(injector_files)
injector_so_CFLAGS = -std=c11 -fPIC $(WARNING_CFLAGS)
injector_so_LDFLAGS = -shared
injector_so_LDADD =

TESTS = selftest scripts/suite.test
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export LSAN_OPTIONS=suppressions='$(abs_srcdir)/suite/selftest/leaks.txt':print_suppressions=0;

# The installed program must not need the source tree.
installcheck-local:
	$(AM_TESTS_ENVIRONMENT) cd / && '$(DESTDIR)$(bindir)/clcheck' try '$(DESTDIR)$(examplesdir)/mirror.cl' '$(DESTDIR)$(examplesdir)/mirror.c' --local 3
	$(AM_TESTS_ENVIRONMENT) cd / && '$(DESTDIR)$(bindir)/clcheck' run decode --profile smoke --seed 1

# ---- Measurements. CLCHECK_FLAGS goes to the script. ----

EXTRA_PROGRAMS = stopwatch.so
stopwatch_so_SOURCES = suite/bench/stopwatch.c
stopwatch_so_CFLAGS = $(injector_so_CFLAGS)
stopwatch_so_LDFLAGS = -shared
stopwatch_so_LDADD =

mutants validate bench compare-cts: clcheck$(EXEEXT) injector.so$(EXEEXT) stopwatch.so$(EXEEXT)
	PYTHONDONTWRITEBYTECODE=1 $(srcdir)/scripts/$@ $(CLCHECK_FLAGS)

bench-merge: clcheck$(EXEEXT)
	$(srcdir)/scripts/$@

coverage: clcheck$(EXEEXT)
	$(srcdir)/scripts/coverage >coverage.tmp && mv coverage.tmp $(srcdir)/docs/coverage.md

.PHONY: compare-cts mutants validate bench bench-merge coverage

# The build directory has a scripts/ too, whose logs would pass for a finished test.
dist-hook:
	cd '$(distdir)/scripts' && rm -rf __pycache__ suite.log suite.trs

CLEANFILES = embedded.c $(EXTRA_PROGRAMS)
EXTRA_DIST = $(kernel_files) $(template_files) LICENSE README.md docs expected scripts \
	suite/selftest/injector/faults.cl suite/selftest/leaks.txt
