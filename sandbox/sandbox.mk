# The system-call filters are compiled once, here, and not at the start of every run.
build/generated/allow-list: sandbox/syscalls/allow_list/main.c sandbox/syscalls/filter.h
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< -lseccomp -o $@
build/generated/filters.inc: build/generated/allow-list
	@$< >$@

$(foreach directory,build build/sanitize build/thread build/fuzz,$(directory)/objects/sandbox/syscalls/filter.o) \
	build/lint/sandbox/syscalls/filter.c.ok: build/generated/filters.inc

# Static linking saves a tenth of a run. RUNNER_LINK= links it dynamically, as is done anyway
# where the static libraries are not installed.
has_archive = $(filter /%,$(shell $(CC) -print-file-name=$(1)))
RUNNER_LINK ?= $(if $(and $(call has_archive,libseccomp.a),$(call has_archive,libsodium.a),\
	$(call has_archive,libc.a)),-static)
build/tilejudge-run: private LINK += $(RUNNER_LINK)
