# make test-vm    runs the sandbox's verdict table on Debian's stock kernel, under qemu
# make test-soak  makes 20,000 sandboxed runs on busy cores, and looks for leaks and wrong verdicts

SANDBOX_TEST_PROGRAMS := $(addprefix build/sandbox/,tilejudge-run empty workload workload-dynamic escape_probe environment driver)

.PHONY: test-vm test-soak

test-programs bench-programs: $(SANDBOX_TEST_PROGRAMS)
build/sanitize/tests/sandbox/sandbox_test: | build/sandbox/workload

test-vm:
	@packaging/install-packages build vm
	@$(MAKE) --no-print-directory -j$(JOBS) $(SANDBOX_TEST_PROGRAMS)
	@tests/sandbox/vm.sh

test-soak:
	@packaging/install-packages build
	@$(MAKE) --no-print-directory -j$(JOBS) $(SANDBOX_TEST_PROGRAMS)
	@python3 -B tests/sandbox/soak.py

# $(call link_test_program,FLAGS). What runs in the sandbox is never sanitized.
link_test_program = echo '  LD  $@' && mkdir -p $(@D) && $(CC) $(LANGUAGE) $(WARNINGS) -O2 $^ $(1) -o $@

build/sandbox/tilejudge-run: build/tilejudge-run
	@mkdir -p $(@D) && ln -sf ../tilejudge-run $@
build/sandbox/%: tests/sandbox/%.c
	@$(call link_test_program,-static -lm)
build/sandbox/workload-dynamic: tests/sandbox/workload.c
	@$(call link_test_program,-lm)
build/sandbox/environment: tests/sandbox/environment.c
	@$(call link_test_program,-lseccomp)
build/sandbox/driver: build/objects/tests/sandbox/driver.o build/libtilejudge.a
	@$(call link_test_program,$(CFLAGS) $(LDFLAGS))
