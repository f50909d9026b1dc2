#include "cli/service_program.h"

const struct command submit_command = {"submit",
                                       "send a submission to a service, and show its result",
                                       SECTION_SERVICE, run_in_service_program};
