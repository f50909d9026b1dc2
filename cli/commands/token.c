#include "cli/service_program.h"

const struct command token_command = {"token", "make a token or personal links for a service",
                                      SECTION_SERVICE, run_in_service_program};
