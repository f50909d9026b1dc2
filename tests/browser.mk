# make test-browser   drives the HTML reports, the lab's pages and the service's in Chromium

.PHONY: test-browser

test-browser:
	@packaging/install-packages build browser
	@$(MAKE) --no-print-directory -j$(JOBS) all build/render-records
	@TILEJUDGE=$(CURDIR)/build/tilejudge tests/run $(BROWSER_TESTS)

test-programs: build/sanitize/render-records

build/render-records: build/objects/tests/support/render_records.o build/libtilejudge.a
	@echo '  LD  $@'
	@$(CC) $(CFLAGS) $(LINK) $(LDFLAGS) $^ $(LIBRARIES) -o $@

build/sanitize/render-records: build/sanitize/objects/tests/support/render_records.o \
		build/sanitize/libtilejudge.a
	@echo '  LD  $@'
	@$(CC) $(SANITIZERS) $(LINK) $^ $(LIBRARIES) -o $@
