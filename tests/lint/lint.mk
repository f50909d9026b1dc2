# Linters check all code. Compiler warnings and type checkers leave out tests/.
#
# Each check that passes leaves a stamp under build/lint, so a second run checks only what changed.
# `make build/lint/FILE.ok` checks one C, C++ or shell file.

CODE_DIRECTORIES := $(LIBRARY_DIRECTORIES) service cli packaging tests problems docs
C_FILES := $(call files_under,$(CODE_DIRECTORIES),-name '*.c' -o -name '*.cpp' -o -name '*.h')
PYTHON_FILES := $(call files_under,$(CODE_DIRECTORIES),-name '*.py')
SHELL_FILES := $(call files_under,$(CODE_DIRECTORIES),-name '*.sh' -o -name '*.bash' -o -name '*.bats') \
	tests/run packaging/install-packages $(wildcard .ci/*)

# Students' programs, which are checked in the standards of judge/language/definition/languages.yaml.
SAMPLE_C_FILES := $(filter problems/% lab/starter/% tests/fixtures/%,$(filter %.c,$(C_FILES)))
TEST_C_FILES := $(filter-out $(SAMPLE_C_FILES),$(filter tests/%.c,$(C_FILES)))
PRODUCT_C_FILES := $(filter-out $(SAMPLE_C_FILES) tests/%,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-all format

lint:
	@packaging/install-packages build test lint lint-languages
	@$(MAKE) --no-print-directory -k -j$(JOBS) lint-all

lint-all: $(patsubst %,build/lint/%.ok,flake8 mypy $(C_FILES) $(SHELL_FILES))

write_stamp = mkdir -p $(@D) && touch $@
# $(call run_quietly,COMMAND): prints the output of COMMAND only if it fails.
run_quietly = { output=$$($(1) 2>&1) || { printf '%s\n' "$$output"; false; }; }
check_format = clang-format-22 --dry-run --Werror $<
# $(call run_clang_tools,COMPILER_FLAGS)
run_clang_tools = $(call run_quietly,clang-tidy-22 --quiet $< -- $(1)) && $(check_format)

build/lint/%.h.ok: %.h .clang-format
	@$(check_format) && $(write_stamp)

# Some warnings come only from the optimiser. The object goes where `make` puts it, so that a build
# after `make lint` does not compile it again.
$(PRODUCT_C_FILES:%=build/lint/%.ok): build/lint/%.c.ok: %.c .clang-format .clang-tidy
	@mkdir -p $(@D) build/objects/$(<D)
	@$(CC) $(LANGUAGE) $(WARNINGS) -Werror $(CPPFLAGS) $(HARDENING) $(CFLAGS) \
		-MMD -MP -MF $@.d -MT $@ -MT build/objects/$*.o -c $< -o build/objects/$*.o
	@$(call run_clang_tools,$(LANGUAGE)) && $(write_stamp)
build/lint/cli/main.c.ok: build/generated/commands.inc
build/lint/common/assets.c.ok: build/generated/assets.inc

$(TEST_C_FILES:%=build/lint/%.ok): build/lint/%.ok: % .clang-format .clang-tidy
	@mkdir -p $(@D) && $(CC) $(LANGUAGE) -MM -MP -MF $@.d -MT $@ $<
	@$(call run_clang_tools,$(LANGUAGE)) && $(write_stamp)

$(SAMPLE_C_FILES:%=build/lint/%.ok): build/lint/%.ok: % .clang-format .clang-tidy
	@$(if $(filter tests/%,$<),,$(CC) -std=gnu17 $(WARNINGS) -Werror -O2 -S $< -o /dev/null)
	@$(call run_clang_tools,-std=gnu17) && $(write_stamp)

# As in grading, a problem's prelude comes first, and its driver follows an accepted sample.
problem_directory = problems/$(word 2,$(subst /, ,$<))
forced_includes = $(wildcard $(problem_directory)/prelude.h) $(if $(filter driver.cpp,$(<F)),\
	$(firstword $(wildcard $(problem_directory)/submissions/accepted/*.cpp)))

build/lint/%.cpp.ok: %.cpp .clang-format .clang-tidy
	@$(call run_clang_tools,-std=gnu++17 $(addprefix -include ,$(forced_includes))) && $(write_stamp)

build/lint/flake8.ok: $(PYTHON_FILES)
	@flake8 --max-line-length 100 $? && $(write_stamp)

# Modules are named by their paths, since file names repeat. A program of several modules, which
# import each other by file name, needs its directory in MYPYPATH.
build/lint/mypy.ok: $(filter-out tests/%,$(PYTHON_FILES))
	@MYPYPATH=$$(printf '%s:' $(wildcard problems/*/submissions/*/*/)) mypy --strict \
		--explicit-package-bases --no-error-summary --cache-dir build/lint/mypy $^ && $(write_stamp)

$(SHELL_FILES:%=build/lint/%.ok): build/lint/%.ok: %
	@shellcheck --external-sources $< && $(write_stamp)

format:
	clang-format-22 -i $(C_FILES)
