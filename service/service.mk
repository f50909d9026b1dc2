# The service is a program of its own, which `tilejudge` executes: its libraries would triple the
# start-up time of every other command.

SERVICE_SOURCES := $(call files_under,service,-name '*.c')
SERVICE_CLI_SOURCES := $(call files_under,cli/service,-name '*.c') cli/command.c \
	cli/start.c cli/terminal_listener.c
SERVICE_LIBRARIES := -lmicrohttpd -lcurl -lpq
LANGUAGE += -isystem /usr/include/postgresql
ASSETS += $(call files_under,service,-name '*.yaml' -o -name '*.html')
PROGRAMS += tilejudge-service

all: build/tilejudge-service

# $(call service_variant,DIRECTORY,COMPILER,FLAGS), as `variant` in the Makefile.
define service_variant
$(1)/libservice.a: $(SERVICE_SOURCES:%.c=$(1)/objects/%.o)
	@rm -f $$@
	@$$(AR) qcs $$@ $$^
$(1)/tilejudge-service: $(SERVICE_CLI_SOURCES:%.c=$(1)/objects/%.o) $(1)/libservice.a \
		$(1)/libtilejudge.a
	@echo '  LD  $$@'
	@$(2) $(3) $$(LINK) $$(LDFLAGS) $$^ $$(SERVICE_LIBRARIES) $$(LIBRARIES) -o $$@
endef

$(eval $(call service_variant,build,$$(CC),$$(HARDENING) $$(CFLAGS)))
$(eval $(call service_variant,build/sanitize,$$(CC),$$(SANITIZERS)))
$(eval $(call service_variant,build/thread,$$(CC),-O1 -g1 -fsanitize=thread))
