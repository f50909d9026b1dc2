#include "cli/service_program.h"

const struct command worker_command = {"worker", "grade a service's submissions on this machine",
                                       SECTION_SERVICE, run_in_service_program};
