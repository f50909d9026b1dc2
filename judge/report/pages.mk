# Each page's entry module is bundled, with the modules and the style sheets that it imports, into
# one .js and one .css asset. judge/report/page.c inlines them.

PAGES := judge/report/web/submission class/web/class lab/web/compare lab/web/trace service/web/app
PAGE_SOURCES := $(call files_under,$(sort $(dir $(PAGES))),-name '*.js' -o -name '*.css')
PAGE_BUNDLES := $(foreach page,$(PAGES),build/generated/$(page).js build/generated/$(page).css)
ASSETS += $(PAGE_BUNDLES)

build/generated/assets.inc: $(PAGE_BUNDLES)

# esbuild escapes "</script" and "</style", but not "<!--", which also changes where an HTML parser
# ends a script element.
build/generated/%.js build/generated/%.css: %.js $(PAGE_SOURCES)
	@esbuild $< --bundle --format=esm --charset=utf8 --log-level=warning --outdir=$(@D)
	@! grep -HniE '<!--|</(script|style)' build/generated/$*.js build/generated/$*.css || \
		{ echo '$<: the lines above cannot be inlined in HTML; write "<" as "\x3c"' >&2; false; }
