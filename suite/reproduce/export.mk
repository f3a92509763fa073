# Cases that clcheck has exported. Each .c file is a whole program that needs only OpenCL.
#
#     make          builds them; CC, CPPFLAGS, CFLAGS, LDFLAGS and LDLIBS work as usual
#     make check    runs them, and keeps what each printed in its .log file
#
# A program exits 0 if the driver is right, 1 if it is wrong, 2 if it cannot run, and 3 if its
# groups did not overlap. Only a case that needs what the device lacks is a skip. Any other case
# without a verdict is not judged, which fails the check.

# The ending of a program's name, such as .exe.
EXE =
# A command that starts a program, such as a simulator's launcher.
RUN =
# PLATFORM:DEVICE, or part of a name.
DEVICE =
LDLIBS = -lOpenCL -lm -pthread

cases = $(sort $(basename $(wildcard *.c)))

all: $(cases:=$(EXE))

$(cases:=$(EXE)): %$(EXE): %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

check: all
	@passed=0 failed=0 skipped=0 unjudged=0; \
	for source in *.c; do \
	    case=$${source%.c}; \
	    $(RUN) ./$$case$(EXE) $(if $(DEVICE),'$(DEVICE)') >$$case.log 2>&1 </dev/null; \
	    status=$$?; \
	    if [ $$status = 0 ] && grep -q '^correct' $$case.log; then \
	        passed=$$((passed + 1)); echo "pass $$case"; \
	    elif [ $$status = 2 ] && grep -q '^cannot run here: needs ' $$case.log; then \
	        skipped=$$((skipped + 1)); echo "skip $$case: $$(grep '^cannot run here' $$case.log)"; \
	    elif [ $$status = 2 ] || [ $$status = 3 ] && grep -Eq '^(cannot run here|not judged)' $$case.log; then \
	        unjudged=$$((unjudged + 1)); echo "NOT JUDGED $$case"; sed 's/^/  /' $$case.log; \
	    else \
	        failed=$$((failed + 1)); echo "FAIL $$case: status $$status"; sed 's/^/  /' $$case.log; \
	    fi; \
	done; \
	echo "$$passed passed, $$failed failed, $$skipped skipped, $$unjudged not judged"; \
	[ $$failed = 0 ] && [ $$unjudged = 0 ] && [ $$passed != 0 ]

clean:
	@for source in *.c; do rm -f $${source%.c}$(EXE) $${source%.c}.log; done

.PHONY: all check clean
