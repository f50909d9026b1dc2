# make fuzz       runs each libFuzzer target for FUZZ_SECONDS (ONLY=word picks targets by name)
#
# An input that fails is left in build/fuzz/. Once the fault is fixed, copy it to
# tests/fuzz/corpus/TARGET/, which `make test` replays.

FUZZ_SECONDS ?= 180
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SELECTED := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*$(ONLY)*_fuzz.c))
FUZZ_OBJECTS := $(patsubst %.c,build/fuzz/objects/%.o,$(LIBRARY_SOURCES) $(SERVICE_SOURCES))

.PHONY: fuzz

fuzz:
	@packaging/install-packages build fuzz
	@$(MAKE) --no-print-directory -j$(JOBS) $(FUZZ_SELECTED:%=build/fuzz/%_fuzz)
	@set -e; for target in $(FUZZ_SELECTED); do \
		mkdir -p build/fuzz/corpus/$$target; \
		build/fuzz/$${target}_fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=4096 \
			-verbosity=0 -print_final_stats=1 -artifact_prefix=build/fuzz/$$target- \
			build/fuzz/corpus/$$target tests/fuzz/corpus/$$target; \
	done

build/fuzz/objects/%.o: %.c
	@echo '  CC  $@'
	@mkdir -p $(@D)
	@clang-22 $(LANGUAGE) $(SANITIZERS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

build/fuzz/objects/common/assets.o: build/generated/assets.inc

build/fuzz/libtilejudge.a: $(FUZZ_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

build/fuzz/%_fuzz: build/fuzz/objects/tests/fuzz/%_fuzz.o build/fuzz/objects/tests/fuzz/fuzz.o \
		build/fuzz/libtilejudge.a
	@echo '  LD  $@'
	@clang-22 $(SANITIZERS) -fsanitize=fuzzer $(LINK) $^ $(SERVICE_LIBRARIES) $(LIBRARIES) -o $@

test-programs: $(FUZZ_TARGETS:%=build/sanitize/fuzz/%_replay)

build/sanitize/fuzz/%_replay: $(addprefix build/sanitize/objects/tests/fuzz/,%_fuzz.o fuzz.o replay.o) \
		build/sanitize/libservice.a build/sanitize/libtilejudge.a
	@echo '  LD  $@'
	@mkdir -p $(@D)
	@$(CC) $(SANITIZERS) $(LINK) $^ $(SERVICE_LIBRARIES) $(LIBRARIES) -o $@

# The API loads a problem by running the service's program, which it looks for beside its own.
build/fuzz/routes_fuzz: | build/fuzz/tilejudge-service
build/sanitize/fuzz/routes_replay: | build/sanitize/fuzz/tilejudge-service
build/fuzz/tilejudge-service build/sanitize/fuzz/tilejudge-service: | $(PROGRAMS:%=build/%)
	@mkdir -p $(@D) && ln -sfr build/tilejudge-service $@
