# make            builds build/tilejudge, build/tilejudge-run and build/tilejudge-service
# make demo       grades real programs on the 8-puzzle
# make test       runs the tests (ONLY=word picks test files by name)
# make test-full  runs the slow tests too
# make lint       checks format, warnings and static analysis
# make bench      measures speed (ONLY=word picks benchmarks by name)
# make install    honours PREFIX and DESTDIR
#
# docs/internals/development.md lists the other targets. All but make, install, uninstall and dist
# first install the Debian packages that they lack.

CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)

ifneq ($(filter-out clean dist uninstall,$(or $(MAKECMDGOALS),all)),)
CC_VERSION := $(shell echo __GNUC__ | $(CC) -E -P - 2>/dev/null)
ifneq ($(shell test '$(CC_VERSION)' -ge 16 2>/dev/null && echo ok),ok)
$(error tilejudge needs GCC 16 or later, which '$(CC)' is not; set CC, as docs/internals/development.md describes)
endif
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla -Wmissing-prototypes
LANGUAGE := -std=c23 -D_GNU_SOURCE -pthread -I. -Ibuild/generated --embed-dir=.
SANITIZERS := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
LIBRARIES := -lseccomp -lyaml -ljansson -lsodium -lsqlite3 -larchive -lz -lmd4c-html -lmd4c -lutf8proc -lm
HARDENING := -fhardened
LINK := -pthread -Wl,--as-needed

files_under = $(sort $(shell find $(wildcard $(1)) /dev/null -type f \( $(2) \)))

# A main.c starts a program; every other source goes into the library.
LIBRARY_DIRECTORIES := common puzzle reference checker gen sandbox judge setter class lab
LIBRARY_SOURCES := $(filter-out lab/starter/%,\
	$(call files_under,$(LIBRARY_DIRECTORIES),-name '*.c' ! -name main.c))
CLI_SOURCES := $(filter-out cli/service/%,$(call files_under,cli,-name '*.c'))
COMMANDS := $(sort $(basename $(notdir $(wildcard cli/commands/*))))
ASSETS := LICENSE common/i18n/zh.po $(wildcard setter/export/autograder/*.sh) \
	$(wildcard judge/language/build/python/*.py) $(call files_under,judge class lab,\
	-name '*.yaml' -o -name '*.html')
PROGRAMS := tilejudge tilejudge-run

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean demo FORCE

all: $(PROGRAMS:%=build/%)

# Each directory's own targets and additions.
include common/i18n/messages.mk judge/report/pages.mk
include service/service.mk checker/standalone.mk sandbox/sandbox.mk packaging/install.mk
include tests/test.mk tests/lint/lint.mk tests/lint/languages.mk tests/fuzz/fuzz.mk \
	tests/browser.mk tests/sandbox/sandbox.mk

# Touches a generated list only when it changes, so that adding or removing a file rebuilds.
write_if_changed = mkdir -p $(@D) && { echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@; }

build/generated/commands.inc: FORCE
	@$(call write_if_changed,$(foreach name,$(COMMANDS),COMMAND($(name))))
build/generated/files: FORCE
	@$(call write_if_changed,$(LIBRARY_SOURCES) $(ASSETS))
build/generated/assets.inc: build/generated/files
	@printf '{"%s", (const char *)(const unsigned char[]){\n#embed <%s> suffix(,)\n0}},\n' \
		$(foreach path,$(sort $(ASSETS)),$(path) $(path)) >$@

# $(call variant,DIRECTORY,COMPILER,FLAGS): the library and the program, built one way.
define variant
$(1)/objects/%.o: %.c
	@echo '  CC  $$@'
	@mkdir -p $$(@D)
	@$(2) $$(LANGUAGE) $$(WARNINGS) $$(CPPFLAGS) $(3) -pipe -MMD -MP -c $$< -o $$@
$(1)/objects/cli/main.o: build/generated/commands.inc
$(1)/objects/common/assets.o: build/generated/assets.inc
$(1)/libtilejudge.a: $(LIBRARY_SOURCES:%.c=$(1)/objects/%.o)
	@rm -f $$@
	@$$(AR) qcs $$@ $$^
$(1)/tilejudge: $(CLI_SOURCES:%.c=$(1)/objects/%.o) $(1)/libtilejudge.a
	@echo '  LD  $$@'
	@$(2) $(3) $$(LINK) $$(LDFLAGS) $$^ $$(LIBRARIES) -o $$@
endef

$(eval $(call variant,build,$$(CC),$$(HARDENING) $$(CFLAGS)))
$(eval $(call variant,build/sanitize,$$(CC),$$(SANITIZERS)))
$(eval $(call variant,build/thread,$$(CC),-O1 -g1 -fsanitize=thread))

# -fhardened does not apply its linker flags to a static link.
build/tilejudge-run: build/objects/sandbox/cli/main.o build/libtilejudge.a
	@echo '  LD  $@'
	@$(CC) $(CFLAGS) $(LINK) -Wl,-z,relro,-z,now $(LDFLAGS) $^ -lseccomp -lsodium -o $@

DEMO_PROGRAMS := $(addprefix problems/acwing179/submissions/,accepted/solver.cpp accepted/solver.py \
	wrong_answer/tile_moves.py wrong_answer/conflict_pairs.cpp run_time_error/empty_queue.c \
	time_limit_exceeded/no_parity_test.c)

# Some of these programs are wrong on purpose, so status 1 is the demo's success.
demo:
	@packaging/install-packages build
	@echo 'Building tilejudge, then grading six programs on the 8-puzzle.'
	@$(MAKE) --no-print-directory -j$(JOBS) all >/dev/null
	@build/tilejudge grade acwing179 $(DEMO_PROGRAMS); test $$? -le 1

clean:
	rm -rf build

-include $(call files_under,build,-name '*.d')
