# Unit tests are built with the sanitizers, and the command-line tests run a sanitized program.

# $(call select_tests,GLOB): the matching files whose path contains ONLY.
select_tests = $(foreach path,$(wildcard $(1)),$(if $(findstring $(or $(ONLY),/),$(path:tests/%=%)),$(path)))

UNIT_TESTS := $(patsubst %.c,build/sanitize/%,$(call select_tests,tests/*/*_test.c))
UNIT_SUPPORT := $(filter-out %/render_records.c,$(wildcard tests/support/*.c))
CLI_TESTS := $(call select_tests,tests/*/*.bats)
BROWSER_TESTS := $(call select_tests,tests/*/*_browser_test.py)
SERVICE_TESTS := $(filter-out $(BROWSER_TESTS),$(call select_tests,tests/service/*_test.py))
BENCHMARKS := $(wildcard tests/bench/*$(ONLY)*_bench.py)

.PHONY: test test-full test-postgres test-programs thread-programs bench bench-programs

test:
	@packaging/install-packages build test deb
	@$(MAKE) --no-print-directory -j$(JOBS) test-programs
	@tests/run $(UNIT_TESTS) $(CLI_TESTS) $(SERVICE_TESTS)

test-full:
	@packaging/install-packages build test deb
	@$(MAKE) --no-print-directory -j$(JOBS) test-programs thread-programs
	@TEST_FULL=1 tests/run $(UNIT_TESTS) $(CLI_TESTS) $(SERVICE_TESTS)

test-programs: all $(PROGRAMS:%=build/sanitize/%) $(UNIT_TESTS)

# The sandbox is not sanitized: shadow memory would spoil what it measures.
build/sanitize/tilejudge-run build/thread/tilejudge-run: build/tilejudge-run
	@mkdir -p $(@D) && cp -f $< $@

# For tests/cli/threads.bats.
thread-programs: build/thread/tilejudge build/thread/tilejudge-run

build/sanitize/tests/%: build/sanitize/objects/tests/%.o \
		$(UNIT_SUPPORT:%.c=build/sanitize/objects/%.o) build/sanitize/libservice.a \
		build/sanitize/libtilejudge.a | build/sanitize/tilejudge-run
	@echo '  LD  $@'
	@mkdir -p $(@D) && ln -sf ../../tilejudge-run $(@D)
	@$(CC) $(SANITIZERS) $(LINK) $^ $(SERVICE_LIBRARIES) $(LIBRARIES) -lcmocka -o $@

# The service's tests again, slow ones included, on a PostgreSQL cluster of their own.
test-postgres:
	@packaging/install-packages build test postgres
	@$(MAKE) --no-print-directory -j$(JOBS) $(PROGRAMS:%=build/sanitize/%) \
		build/sanitize/tests/service/database_test
	@TEST_FULL=1 tests/support/with-postgres.sh tests/run \
		build/sanitize/tests/service/database_test $(SERVICE_TESTS)

bench:
	@packaging/install-packages build bench postgres
	@$(MAKE) --no-print-directory -j$(JOBS) bench-programs
	@set -e; for benchmark in $(BENCHMARKS); do python3 -B "$$benchmark"; done

bench-programs: all
