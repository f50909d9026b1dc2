# make messages         brings common/i18n/zh.po up to date with the sources
# make check-messages   fails on a missing or stale translation, or one with other arguments

.PHONY: messages check-messages

# Debian's own Python, which is the one that finds Debian's polib.
messages check-messages:
	@packaging/install-packages test
	@/usr/bin/python3 -B common/i18n/catalogue.py $(if $(filter messages,$@),update,check) \
		common/i18n/zh.po $(LIBRARY_DIRECTORIES) service cli
