# The linters and type checkers for sources that are not C, C++, Python or shell.

JAVA_FILES := $(call files_under,$(CODE_DIRECTORIES),-name '*.java')
OTHER_FILES := $(filter problems/%,$(JAVA_FILES)) \
	$(call files_under,$(CODE_DIRECTORIES),-name '*.rs' -o -name '*.go' -o -name '*.pas')
JAVASCRIPT_FILES := $(call files_under,$(CODE_DIRECTORIES),-name '*.js')
NPM_PREFIX := build/lint/npm

lint-all: $(patsubst %,build/lint/%.ok,eslint tsc-browser tsc-node checkstyle $(OTHER_FILES))

build/lint/npm.ok: $(addprefix tests/lint/,package.json package-lock.json .npmrc)
	@mkdir -p $(NPM_PREFIX) && cp $^ $(NPM_PREFIX)
	@$(call run_quietly,npm ci --prefix $(NPM_PREFIX)) && $(write_stamp)

# The configuration is copied beside node_modules, where its imports resolve.
build/lint/eslint.ok: $(JAVASCRIPT_FILES) build/lint/npm.ok
	@cp tests/lint/eslint.config.js $(NPM_PREFIX)
	@$(NPM_PREFIX)/node_modules/.bin/eslint --config $(NPM_PREFIX)/eslint.config.js --max-warnings 0 \
		$(JAVASCRIPT_FILES) && $(write_stamp)

run_tsc = $(NPM_PREFIX)/node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck \
	--target es2024 $(filter %.js,$^)

build/lint/tsc-browser.ok: $(filter-out problems/% tests/%,$(JAVASCRIPT_FILES)) build/lint/npm.ok
	@$(run_tsc) --module preserve --lib es2024,dom --noUncheckedSideEffectImports false && $(write_stamp)

build/lint/tsc-node.ok: $(filter problems/%,$(JAVASCRIPT_FILES)) build/lint/npm.ok
	@$(run_tsc) --module nodenext --lib es2024 --types node \
		--typeRoots $(NPM_PREFIX)/node_modules/@types && $(write_stamp)

build/lint/checkstyle.ok: $(JAVA_FILES) tests/lint/checkstyle.xml
	@$(call run_quietly,checkstyle -c tests/lint/checkstyle.xml $(JAVA_FILES)) && $(write_stamp)

# A source may use its own directory and the problem's library; a driver also the accepted samples.
java_source_path = $(<D) $(problem_directory)/library $(wildcard \
	$(problem_directory)/submissions/accepted/ $(problem_directory)/submissions/accepted/*/)

build/lint/%.java.ok: %.java
	@mkdir -p $@.classes && javac -Xlint:all,-path,-auxiliaryclass -Werror -d $@.classes \
		-sourcepath "$$(printf '%s:' $(java_source_path))" $< && $(write_stamp)

build/lint/%.rs.ok: %.rs
	@mkdir -p $(@D) && rustfmt --edition 2021 --check $<
	@MAKEFLAGS= clippy-driver --edition 2021 --deny warnings --emit metadata --out-dir $(@D) $< && \
		$(write_stamp)

build/lint/%.go.ok: %.go
	@gofmt $< | diff -u $< - && go vet $< && $(write_stamp)

build/lint/%.pas.ok: %.pas
	@mkdir -p $(@D) && fpc -l- -v0ewn -Sewn -Cn -FE$(@D) $< && $(write_stamp)
