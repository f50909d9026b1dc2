# make install    installs under DESTDIR and PREFIX; make uninstall undoes it
# make dist       writes build/tilejudge-VERSION.tar.gz
# make deb        writes build/tilejudge_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*TILEJUDGE_VERSION "\(.*\)"/\1/p' common/version.h)

.PHONY: install uninstall dist deb

# The paths travel in the environment, where spaces and quotes are safe.
install uninstall: export INSTALL_ROOT = $(DESTDIR)$(PREFIX)

install: all
	@packaging/install.sh install "$$INSTALL_ROOT"

uninstall:
	@packaging/install.sh uninstall "$$INSTALL_ROOT"

dist:
	@packaging/dist.sh $(VERSION)

deb:
	@packaging/install-packages build deb
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@packaging/deb.sh $(VERSION)
